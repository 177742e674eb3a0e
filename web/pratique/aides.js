/** Note les indices et la solution qu'ouvre le lecteur, que l'exercice soit vérifié ou rédigé. */

import { aider } from "./fiches.js";
import { modifier } from "./stockage.js";

/** @param {HTMLElement} exercice */
export function installerAides(exercice) {
  /**
   * @param {Element} volet
   * @param {string} aide
   */
  function guetter(volet, aide) {
    function noter() {
      if (!volet.hasAttribute("open")) return;
      const date = new Date().toISOString();
      modifier(`exercice:${exercice.dataset.exercice}`, (fiche) => aider(fiche, aide, date));
    }
    volet.addEventListener("toggle", noter);
    // Un clic a pu précéder ce script.
    noter();
  }
  for (const [rang, volet] of exercice.querySelectorAll("details.indice").entries()) {
    guetter(volet, `indice-${rang + 1}`);
  }
  for (const volet of exercice.querySelectorAll("details.solution")) guetter(volet, "solution");
}
