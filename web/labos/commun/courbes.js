/** Deux courbes face à face : l'entraînement et le test. */

import { legende, vue } from "./elements.js";
import { Repere } from "./repere.js";
import { Toile } from "./toile.js";

/**
 * @typedef {import("./repere.js").Axe} Axe
 * @typedef {{ x: number, entrainement: number, test: number }} Releve
 */

/** @param {string} titre @param {string} forme fixe les proportions de la toile */
export function creerCourbes(titre, forme) {
  const toile = new Toile(forme, `${titre}, à l'entraînement et au test`);
  return {
    racine: vue(
      titre,
      toile.racine,
      legende({ "tirets discret": "entraînement", "plein accent": "test" }),
    ),
    /** @param {Axe} abscisses @param {Axe} ordonnees @param {Releve[]} releves @param {Releve} actuel */
    montrer(abscisses, ordonnees, releves, actuel) {
      toile.peindre(() => {
        const repere = new Repere(toile, abscisses, ordonnees);
        const { discret, accent } = toile.palette;
        const courbe = (/** @type {"entrainement" | "test"} */ part) =>
          releves.map((releve) => repere.placer([releve.x, releve[part]]));
        repere.encadrer(() => {
          toile.tracer(courbe("entrainement"), discret, { epaisseur: 1.5, tirets: [5, 3] });
          toile.tracer(courbe("test"), accent, { epaisseur: 2.2 });
        });
        toile.disque(repere.placer([actuel.x, actuel.entrainement]), 3.5, discret);
        toile.disque(repere.placer([actuel.x, actuel.test]), 4.5, accent);
      });
    },
  };
}
