/**
 * Sous une question : ses autres versions, et l'avertissement quand rien n'est enregistré.
 * @import {Version} from "./fiches.js"
 */

import { bouton, compter, creer, message, preformate } from "./dom.js";
import { exporter } from "./echange.js";
import { mettreEnAvant } from "./fiches.js";
import { durable, lire, modifier } from "./stockage.js";

export const SANS_STOCKAGE =
  "Ce navigateur n’enregistre pas vos réponses (stockage désactivé ou plein). Tout fonctionne, " +
  "mais elles seront perdues en quittant la page d’un chapitre\u00a0: exportez-les avant.";

/**
 * Renvoie la fonction qui remet cette annexe à jour.
 * @param {HTMLElement} bloc
 * @param {string} cle
 * @param {{decrire: (reponse: string) => string, recentrer: () => void}} question
 */
export function installerVersions(bloc, cle, { decrire, recentrer }) {
  const panneau = creer("details", "reponse-versions");
  const avertissement = creer(
    "div",
    "reponse-avertissement",
    message("neutre", SANS_STOCKAGE),
    bouton("Exporter mes réponses", exporter),
  );
  let affichees = "[]";

  /** @param {Version} version */
  function presenter({ reponse, reussi }) {
    const reprendre = bouton("Reprendre cette version", () => {
      modifier(cle, (fiche) => mettreEnAvant(reponse, fiche));
      recentrer();
    });
    const supprimer = bouton("Supprimer", () => {
      if (!confirm("Supprimer définitivement cette version\u202f?")) return;
      modifier(cle, (f) => ({ ...f, autres: f.autres.filter((v) => v.reponse !== reponse) }));
      recentrer();
    });
    const actions = creer("div", "reponse-actions", reprendre, supprimer);
    if (reussi) actions.append(creer("span", "reponse-reussie", "✓ Réussie"));
    return creer("div", "", preformate("reponse-sortie", decrire(reponse)), actions);
  }

  return () => {
    const { reponse, autres } = lire(cle);
    if (durable(cle) || (reponse === null && !autres.length)) avertissement.remove();
    else if (!avertissement.isConnected) bloc.append(avertissement);

    const etat = JSON.stringify(autres);
    if (etat === affichees) return;
    affichees = etat;
    const titre = compter(autres.length, "autre version gardée", "autres versions gardées");
    panneau.replaceChildren(creer("summary", "", titre), ...autres.map(presenter));
    if (!autres.length) panneau.remove();
    else if (!panneau.isConnected) bloc.append(panneau);
  };
}
