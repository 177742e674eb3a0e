/** Le tableau de progression de la page d'accueil, et la grille des exercices d'un chapitre. */

import { brancher, compter, message, trouver } from "./dom.js";
import { exporter, importer } from "./echange.js";
import { durable, lire, suivre } from "./stockage.js";
import { SANS_STOCKAGE } from "./versions.js";

/** @param {HTMLElement} bloc */
export function installerProgression(bloc) {
  const retour = trouver(bloc, ".reponse-retour");
  const choix = /** @type {HTMLInputElement} */ (trouver(bloc, "input"));
  brancher(bloc, "exporter", exporter);
  brancher(bloc, "importer", () => choix.click());
  choix.addEventListener("change", async () => {
    const fichier = choix.files?.[0];
    if (!fichier) return;
    const bilan = await importer(fichier).then(
      (texte) => message("reussi", texte),
      ({ message: cause }) =>
        message("echec", `Import refusé\u00a0: ${cause}. Vos réponses n’ont pas changé.`),
    );
    retour.replaceChildren(bilan);
    choix.value = "";
  });
  if (!durable()) retour.append(message("neutre", SANS_STOCKAGE));
}

/** @param {HTMLElement} jauge */
export function installerJauge(jauge) {
  /** @type {string[]} */
  const noms = JSON.parse(jauge.dataset.noms ?? "[]");
  suivre(null, () => {
    const reussies = noms.filter((nom) => lire(`${jauge.dataset.jauge}:${nom}`).reussite).length;
    trouver(jauge, "b").textContent = String(reussies);
    trouver(jauge, "progress").setAttribute("value", String(reussies));
  });
}

const ETATS = { reussi: "réussi", "a-revoir": "à revoir", intact: "pas commencé" };

/** @param {import("./fiches.js").Fiche} fiche */
function etat({ reussite, reponse, dernier, aides }) {
  if (reussite) return "reussi";
  return reponse !== null || dernier || aides.solution ? "a-revoir" : "intact";
}

/** @param {HTMLElement} grille */
export function installerGrille(grille) {
  const cases = [...grille.querySelectorAll("a")].filter(({ dataset }) => dataset.case);
  if (!cases.length) return;
  suivre(null, () => {
    const comptes = { reussi: 0, "a-revoir": 0, intact: 0 };
    for (const lien of cases) {
      const sien = etat(lire(`exercice:${lien.dataset.case}`));
      comptes[sien] += 1;
      lien.dataset.etat = sien;
      lien.setAttribute("aria-label", `${lien.title}\u00a0: ${ETATS[sien]}`);
    }
    trouver(grille, "[data-compte]").textContent = compter(comptes.reussi, "réussi", "réussis");
    const aRevoir = comptes["a-revoir"];
    trouver(grille, "[data-revoir]").textContent = aRevoir ? ` · ${aRevoir}\u00a0à revoir` : "";
  });
}
