/**
 * Un exercice dans la page : relie sa saisie, sa fiche et Python.
 * @import {Resultat} from "./python.js"
 */

import { bouton, brancher, creer, message, preformate, trouver } from "./dom.js";
import { avancement, montrer } from "./execution.js";
import { dementir, essayer, mettreEnAvant, recrire, versions } from "./fiches.js";
import { anticiper, lancer } from "./python.js";
import { saisieDeCode, saisieNative } from "./saisie.js";
import { durable, lire, modifier, suivre } from "./stockage.js";
import { installerAvertissement, installerVersions } from "./versions.js";

/** Les issues d'une vérification qui ne disent rien de ce que sait le lecteur. */
const SANS_VERDICT = ["panne", "non_tente", "inconnu", "indisponible"];

/** @param {HTMLElement} bloc */
export function installerExercice(bloc) {
  const cle = `exercice:${bloc.dataset.reponse}`;
  const etat = trouver(bloc, ".reponse-etat");
  const retour = trouver(bloc, ".reponse-retour");
  const champ = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (
    trouver(bloc, "input, textarea")
  );
  const squelette = champ.defaultValue;
  const rappels = { change: retenir, valider: soumettre, executer };
  const saisie =
    champ instanceof HTMLTextAreaElement
      ? saisieDeCode(champ, rappels)
      : saisieNative(champ, rappels);
  /** La réponse de la fiche, telle que cet onglet la connaît. @type {string | null} */
  let vue = null;
  /** Ce que Python est en train de faire pour cet exercice. @type {(Node | string)[]} */
  let activite = [];
  let enCours = false;

  function retenir() {
    const texte = saisie.lire();
    const ancienne = vue;
    vue = texte === squelette ? null : texte;
    if (vue === ancienne) return;
    // Un reproche ou un résultat restent sous les yeux pendant qu'on corrige ; le reste est périmé.
    if (!retour.querySelector('[data-ton="echec"], .sortie')) effacerRetour();
    delete bloc.dataset.etat;
    modifier(cle, (fiche) => recrire(fiche, ancienne, vue));
    anticiper(bloc, texte, avancer);
  }

  function rafraichir() {
    const fiche = lire(cle);
    const { reponse } = fiche;
    if (reponse !== vue) {
      vue = reponse;
      saisie.ecrire(reponse ?? squelette);
      effacerRetour();
    }
    const reussi = versions(fiche).some((v) => v.reussi && v.reponse === reponse);
    bloc.toggleAttribute("data-reussi", reussi);
    const acquis = reussi ? "✓ Réussi" : fiche.reussite ? "✓ Déjà réussi" : "";
    const repos = reussi || durable(cle) ? acquis : "Non enregistré";
    etat.replaceChildren(...(activite.length ? activite : [repos]));
  }

  function effacerRetour() {
    retour.replaceChildren();
    delete bloc.dataset.etat;
  }

  /** @type {import("./python.js").Avancer} */
  function avancer(texte, part) {
    activite = avancement(texte, part);
    rafraichir();
  }

  /** @param {"verifier" | "executer"} action */
  async function confier(action) {
    const lanceur = trouver(bloc, `[data-action="${action}"]`);
    enCours = true;
    delete bloc.dataset.etat;
    lanceur.ariaDisabled = "true";
    const resultat = await lancer(action, bloc, saisie.lire(), avancer);
    enCours = false;
    lanceur.ariaDisabled = null;
    return resultat;
  }

  /** Ni réussite ni essai : la fiche n'en garde rien. */
  async function executer() {
    if (enCours) return;
    const soumise = vue;
    const resultat = await confier("executer");
    const muet = "Votre code n’a rien affiché\u00a0: essayez-le sur un exemple, avec `print(…)`.";
    retour.replaceChildren(...montrer(resultat, muet));
    if (vue === soumise) saisie.signaler(resultat.ligne ?? null);
    bloc.dataset.etat = resultat.etat;
  }

  async function soumettre() {
    if (enCours) return;
    const soumise = vue;
    const resultat = await confier("verifier");
    if (soumise !== null && !SANS_VERDICT.includes(resultat.etat)) noter(soumise, resultat.etat);
    if (lire(cle).reponse !== soumise) {
      const texte = "La réponse a changé pendant la vérification\u00a0: vérifiez-la de nouveau.";
      return afficher({ etat: "perime", message: texte });
    }
    afficher(resultat);
  }

  /**
   * @param {string} reponse
   * @param {string} issue
   */
  function noter(reponse, issue) {
    const date = new Date().toISOString();
    modifier(cle, (avant) => {
      const fiche = essayer(avant, { reponse, reussi: issue === "reussi" }, date);
      // Un code interrompu a pu manquer de temps sur une machine chargée : il n'est pas réfuté.
      return issue === "echec" ? dementir(fiche, reponse) : fiche;
    });
  }

  /** @param {Resultat} resultat */
  function afficher({ etat: issue, message: texte, sortie, ligne }) {
    const neutre = ["non_tente", "indisponible", "perime"].includes(issue);
    retour.replaceChildren(
      message(issue === "reussi" ? issue : neutre ? "neutre" : "echec", texte),
    );
    if (sortie) {
      const titre = creer("p", "reponse-aide", "Votre code a affiché\u00a0:");
      retour.append(titre, preformate("reponse-sortie", sortie));
    }
    saisie.signaler(ligne ?? null);
    bloc.dataset.etat = issue;
  }

  function reinitialiser() {
    const effacee = vue;
    if (effacee === null) return;
    modifier(cle, (fiche) => mettreEnAvant(null, fiche));
    const annuler = bouton("Annuler la réinitialisation", () => {
      modifier(cle, (fiche) => mettreEnAvant(effacee, fiche));
      saisie.cibler();
    });
    const texte = "Exercice réinitialisé. Votre réponse est gardée parmi les autres versions.";
    retour.replaceChildren(message("neutre", texte), annuler);
  }

  brancher(bloc, "verifier", soumettre);
  if (champ instanceof HTMLTextAreaElement) brancher(bloc, "executer", executer);
  brancher(bloc, "reinitialiser", reinitialiser);
  // Une frappe a pu précéder ce script.
  retenir();
  suivre(cle, rafraichir);
  installerVersions(bloc, cle, saisie.cibler);
  installerAvertissement(bloc, cle);
}
