/**
 * Une cellule de la leçon, que l'on modifie, exécute et rétablit sur place.
 * @import {Saisie} from "./saisie.js"
 */

import { bouton, brancher, creer, message, trouver } from "./dom.js";
import { avancement, montrer } from "./execution.js";
import { mettreEnAvant, recrire } from "./fiches.js";
import { anticiper, lancer } from "./python.js";
import { saisieDeCode } from "./saisie.js";
import { lire, modifier, suivre } from "./stockage.js";
import { installerAvertissement, installerVersions } from "./versions.js";

const AIDE =
  "Vos modifications sont gardées dans ce navigateur. Elles ne changent pas les autres cellules.";

/** @param {HTMLElement} actions la barre de boutons, qui suit le code */
export function installerCellule(actions) {
  const cle = `cellule:${actions.dataset.cellule}`;
  const cellule = /** @type {HTMLElement} */ (actions.closest(".cellule"));
  const publie = trouver(cellule, ".highlight");
  const origine = (publie.textContent ?? "").replace(/\n+$/, "");
  const etat = creer("span", "reponse-etat");
  const retour = Object.assign(creer("div", "cellule-retour"), { role: "status" });
  const atelier = creer("div", "reponse");
  const retablisseur = Object.assign(bouton("Rétablir", retablir), { className: "discret" });
  /** @type {Saisie | null} */
  let saisie = null;
  /** Le code de la fiche, tel que cet onglet le connaît. @type {string | null} */
  let vue = null;

  /** @type {import("./python.js").Avancer} */
  const avancer = (texte, part) => etat.replaceChildren(...avancement(texte, part));

  function ouvrir() {
    if (!saisie) {
      const aide = Object.assign(creer("p", "reponse-aide", AIDE), { id: `aide-${cle}` });
      const zone = Object.assign(creer("textarea", ""), {
        id: `saisie-${cle}`,
        value: vue ?? origine,
        ariaLabel: "Code de la cellule",
        wrap: "off",
        autocapitalize: "off",
        spellcheck: false,
      });
      zone.setAttribute("aria-describedby", aide.id);
      const cadre = creer("div", "reponse-code", zone);
      cadre.style.setProperty("--lignes", "2");
      atelier.append(cadre, aide);
      publie.after(atelier);
      saisie = saisieDeCode(zone, { change: retenir, valider: executer });
      saisie.ecrire(vue ?? origine);
    }
    montrerLEditeur(true);
    return saisie;
  }

  /** @param {boolean} ouvert */
  function montrerLEditeur(ouvert) {
    publie.hidden = ouvreur.hidden = ouvert;
    atelier.hidden = retablisseur.hidden = !ouvert;
  }

  /** @param {Node[] | null} resultat sans lui, la sortie publiée reprend sa place */
  function afficher(resultat) {
    cellule.toggleAttribute("data-execute", resultat !== null);
    const ancienne = vue !== null && cellule.querySelector(":scope > :is(.sortie, .tableau)");
    const note = ancienne ? [creer("p", "reponse-aide", "Le code d’origine affichait\u00a0:")] : [];
    retour.replaceChildren(...(resultat ?? note));
  }

  function retenir() {
    const texte = saisie?.lire() ?? origine;
    const ancienne = vue;
    vue = texte === origine ? null : texte;
    if (vue === ancienne) return;
    if (!cellule.hasAttribute("data-execute") && !(vue && ancienne)) afficher(null);
    modifier(cle, (fiche) => recrire(fiche, ancienne, vue));
    anticiper(actions, texte, avancer);
  }

  function rafraichir() {
    const { reponse } = lire(cle);
    if (reponse === vue) return;
    vue = reponse;
    ouvrir().ecrire(vue ?? origine);
    afficher(null);
  }

  async function executer() {
    if (lanceur.ariaDisabled) return;
    const soumise = vue;
    lanceur.ariaDisabled = "true";
    delete actions.dataset.etat;
    const resultat = await lancer("executer", actions, vue ?? origine, avancer);
    lanceur.ariaDisabled = null;
    retablisseur.hidden = false;
    if (vue === soumise) {
      afficher(montrer(resultat, "La cellule s’est exécutée sans rien afficher."));
      saisie?.signaler(resultat.ligne ?? null);
    } else {
      afficher([message("neutre", "Le code a changé entre-temps\u00a0: exécutez-le de nouveau.")]);
    }
    actions.dataset.etat = resultat.etat;
  }

  /** La version abandonnée reste sous la cellule. */
  function retablir() {
    modifier(cle, (fiche) => mettreEnAvant(null, fiche));
    afficher(null);
    montrerLEditeur(false);
    ouvreur.focus();
  }

  const lanceur = brancher(actions, "executer", executer);
  const ouvreur = brancher(actions, "modifier", () => {
    ouvrir().cibler();
    anticiper(actions, origine, avancer);
  });
  retablisseur.hidden = true;
  actions.prepend(etat, retablisseur);
  actions.after(retour);
  suivre(cle, rafraichir);
  installerVersions(cellule, cle, () => (vue === null ? ouvreur.focus() : ouvrir().cibler()));
  installerAvertissement(cellule, cle);
}
