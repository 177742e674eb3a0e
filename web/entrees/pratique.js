/** Exercices, quiz et progression. L'éditeur et Python ne sont chargés qu'au besoin. */

import { installerExercice } from "../pratique/exercice.js";
import { installerProgression } from "../pratique/progression.js";
import { installerQuiz } from "../pratique/quiz.js";

const INSTALLATEURS = {
  "[data-reponse]": installerExercice,
  "[data-quiz]": installerQuiz,
  "#progression": installerProgression,
};

for (const [selecteur, installer] of Object.entries(INSTALLATEURS)) {
  for (const bloc of document.querySelectorAll(selecteur)) {
    installer(/** @type {HTMLElement} */ (bloc));
  }
}
