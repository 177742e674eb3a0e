/** Le tableau de progression de la page d'accueil. */

import { brancher, message, trouver } from "./dom.js";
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
