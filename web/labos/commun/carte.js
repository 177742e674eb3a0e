/** Le plan colorié par un classifieur : frontière, marges et points. */

import { rgb } from "d3-color";
import { contours } from "d3-contour";
import { element, legende, vue } from "./elements.js";
import { Repere } from "./repere.js";
import { Toile } from "./toile.js";

/**
 * @typedef {import("./points.js").Jeu} Jeu
 * @typedef {object} Decision
 * @property {Jeu} jeu
 * @property {number[][]} cadre
 * @property {number[]} scores sur la grille de `quadriller` ; positifs pour la classe 1
 * @property {number[]} [supports] rangs des vecteurs de support ; les marges sont alors tracées
 */

const OPACITE_DU_FOND = 0.3;
const brouillon = element("canvas");
const pinceau = /** @type {CanvasRenderingContext2D} */ (
  brouillon.getContext("2d", { willReadFrequently: true })
);

/**
 * Peint une grille carrée aux couleurs des classes, d'autant plus vives qu'une valeur est loin de 0.
 * @param {Toile} toile @param {ArrayLike<number>} valeurs
 * @param {number[]} rectangle gauche, haut, largeur, hauteur @param {number} opacite maximale
 */
export function colorier(toile, valeurs, [gauche, haut, largeur, hauteur], opacite) {
  const n = Math.sqrt(valeurs.length);
  if (brouillon.height < n) brouillon.width = brouillon.height = n;
  const teintes = toile.palette.classes.map((couleur) => rgb(couleur));
  const image = pinceau.createImageData(n, n);
  for (let k = 0; k < valeurs.length; k++) {
    const { r, g, b } = teintes[+(valeurs[k] > 0)];
    image.data[4 * k] = r;
    image.data[4 * k + 1] = g;
    image.data[4 * k + 2] = b;
    image.data[4 * k + 3] = 255 * opacite * Math.min(1, Math.abs(valeurs[k]));
  }
  pinceau.putImageData(image, 0, 0);
  toile.ctx.drawImage(brouillon, 1, 1, n - 2, n - 2, gauche, haut, largeur, hauteur);
}

/** @param {Repere} repere @param {number[]} scores @param {number} niveau */
function lignesDeNiveau({ gauche, haut, largeur, hauteur }, scores, niveau) {
  const n = Math.sqrt(scores.length);
  const anneaux = contours().size([n, n]).contour(scores, niveau).coordinates.flat();
  return anneaux.map((anneau) =>
    anneau.map(([i, j]) => [
      gauche + ((i - 1) * largeur) / (n - 2),
      haut + ((j - 1) * hauteur) / (n - 2),
    ]),
  );
}

export class Carte {
  #toile = new Toile("carree", "Les points des deux classes et la frontière de décision");
  #montrerTest = element("input", { type: "checkbox" });
  /** @type {Decision | undefined} */
  #decision;

  /** @param {Record<string, string>} signes ce que la légende ajoute aux classes et à la frontière */
  constructor(signes = {}) {
    this.racine = vue(
      "Frontière de décision",
      this.#toile.racine,
      legende({ "classe-0": "classe 0", "classe-1": "classe 1", plein: "frontière", ...signes }),
      element("label", { class: "labo-option" }, this.#montrerTest, "Voir les points de test"),
    );
    this.#montrerTest.addEventListener("change", () => {
      if (this.#decision) this.montrer(this.#decision);
    });
  }

  /** @param {Decision} decision */
  montrer(decision) {
    this.#decision = decision;
    this.#toile.peindre(() => this.#dessiner(decision));
  }

  /** @param {Decision} decision */
  #dessiner({ jeu, cadre, scores, supports }) {
    const toile = this.#toile;
    const { texte } = toile.palette;
    const repere = new Repere(
      toile,
      { titre: "x₁", domaine: cadre[0] },
      { titre: "x₂", domaine: cadre[1] },
    );
    const nuage = this.#montrerTest.checked ? jeu.test : jeu.entrainement;
    const rayon = (repere.largeur / 300) * (nuage.y.length > 400 ? 2 : 2.8);
    repere.encadrer(() => {
      const rectangle = [repere.gauche, repere.haut, repere.largeur, repere.hauteur];
      colorier(toile, scores.map(Math.tanh), rectangle, OPACITE_DU_FOND);
      toile.calquer(nuage, () => {
        for (const [j, x] of nuage.X.entries()) toile.marquer(repere.placer(x), rayon, nuage.y[j]);
      });
      if (supports) {
        for (const marge of [-1, 1].flatMap((niveau) => lignesDeNiveau(repere, scores, niveau))) {
          toile.tracer(marge, texte, { tirets: [4, 3], opacite: 0.75 });
        }
        for (const j of nuage === jeu.entrainement ? supports : []) {
          toile.cercler(repere.placer(nuage.X[j]), rayon + 2.2, texte, 0.8);
        }
      }
      for (const frontiere of lignesDeNiveau(repere, scores, 0)) {
        toile.tracer(frontiere, texte, { epaisseur: 2 });
      }
    });
  }
}
