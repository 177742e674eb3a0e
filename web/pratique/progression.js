/** Le tableau de progression de la page d'accueil. */

import { telechargerCarnet } from "./carnet.js";
import { brancher, message, trouver } from "./dom.js";
import { exporter, importer } from "./echange.js";
import { durable, lire, suivre } from "./stockage.js";
import { SANS_STOCKAGE } from "./versions.js";

/** @param {string | undefined} attribut */
const noms = (attribut) => attribut?.match(/\S+/g) ?? [];

/** @param {HTMLElement} bloc */
export function installerProgression(bloc) {
  const retour = trouver(bloc, ".reponse-retour");
  /**
   * @param {Promise<string>} tache
   * @param {(cause: string) => string} refus
   */
  async function rendreCompte(tache, refus) {
    retour.replaceChildren(
      await tache.then(
        (texte) => message("reussi", texte),
        (erreur) => message("echec", refus(erreur.message)),
      ),
    );
  }

  for (const ligne of bloc.querySelectorAll("li")) {
    const { nom = "", exercices, nombres, quizDuChapitre } = ligne.dataset;
    suivre(null, () => {
      jauger(ligne, "exercice", noms(exercices));
      jauger(ligne, "quiz", noms(quizDuChapitre));
    });
    brancher(ligne, "carnet", () =>
      rendreCompte(
        telechargerCarnet(nom, noms(exercices), noms(nombres)),
        (cause) => `Carnet indisponible\u00a0: ${cause}.`,
      ),
    );
  }

  const choix = /** @type {HTMLInputElement} */ (trouver(bloc, "input"));
  brancher(bloc, "exporter", exporter);
  brancher(bloc, "importer", () => choix.click());
  choix.addEventListener("change", async () => {
    const fichier = choix.files?.[0];
    if (!fichier) return;
    await rendreCompte(
      importer(fichier),
      (cause) => `Import refusé\u00a0: ${cause}. Vos réponses n’ont pas changé.`,
    );
    choix.value = "";
  });
  if (!durable()) retour.append(message("neutre", SANS_STOCKAGE));
}

/**
 * @param {HTMLElement} ligne
 * @param {"exercice" | "quiz"} sorte
 * @param {string[]} questions
 */
function jauger(ligne, sorte, questions) {
  if (!questions.length) return;
  const reussies = String(questions.filter((nom) => lire(`${sorte}:${nom}`).reussi).length);
  trouver(ligne, `[data-jauge="${sorte}"] b`).textContent = reussies;
  trouver(ligne, `[data-jauge="${sorte}"] progress`).setAttribute("value", reussies);
}
