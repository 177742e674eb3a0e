/** Descente de gradient sur la MSE de la droite ax + b. */

import { mean } from "d3-array";
import { moments } from "../commun/points.js";

/**
 * @typedef {{ a: number, b: number, mse: number }} Etape
 * @typedef {"convergence" | "lenteur" | "rebonds" | "oscillation" | "divergence"} Issue
 */

/** La descente a convergé quand sa MSE dépasse le minimum de moins d'un millième. */
const TOLERANCE = 1e-3;
const ARRONDI = 1e-9;

/** La MSE comme fonction de (a, b) : une cuvette dont les lignes de niveau sont des ellipses. */
export class Cuvette {
  /** @param {number[]} x @param {number[]} y @param {boolean} standardiser */
  constructor(x, y, standardiser) {
    const { moyenne, ecart } = standardiser ? moments(x) : { moyenne: 0, ecart: 1 };
    this.standardisee = standardiser;
    /** L'abscisse que voit le modèle. */
    this.reduire = (/** @type {number} */ brut) => (brut - moyenne) / ecart;
    this.x = x.map(this.reduire);
    this.y = y;

    const mx = this.#moyenne((xj) => xj);
    const variance = this.#moyenne((xj) => (xj - mx) ** 2);
    const a = this.#moyenne((xj, yj) => (xj - mx) * yj) / variance;
    this.minimum = this.etape(
      a,
      this.#moyenne((xj, yj) => yj - a * xj),
    );

    // La hessienne vaut 2·[[mxx, mx], [mx, 1]] ; ses directions propres sont les axes des ellipses.
    const mxx = variance + mx ** 2;
    const angle = Math.atan2(2 * mx, mxx - 1) / 2;
    const forte = mxx + 1 + Math.hypot(mxx - 1, 2 * mx);
    this.axes = [
      { courbure: forte, direction: [Math.cos(angle), Math.sin(angle)] },
      { courbure: (4 * variance) / forte, direction: [-Math.sin(angle), Math.cos(angle)] },
    ];
    this.pasLimite = 2 / forte;
    this.conditionnement = forte / this.axes[1].courbure;
  }

  /** @param {(xj: number, yj: number) => number} terme */
  #moyenne(terme) {
    return mean(this.x, (xj, j) => terme(xj, this.y[j])) ?? Number.NaN;
  }

  /** @param {number} a @param {number} b @returns {Etape} */
  etape(a, b) {
    return { a, b, mse: this.#moyenne((xj, yj) => (a * xj + b - yj) ** 2) };
  }

  /** Le trajet depuis (0, 0), coupé si la MSE déborde. @param {number} pas @param {number} iterations */
  descendre(pas, iterations) {
    const trajet = [this.etape(0, 0)];
    while (trajet.length <= iterations) {
      const { a, b } = trajet[trajet.length - 1];
      const suivante = this.etape(
        a - pas * this.#moyenne((xj, yj) => 2 * (a * xj + b - yj) * xj),
        b - pas * this.#moyenne((xj, yj) => 2 * (a * xj + b - yj)),
      );
      if (!Number.isFinite(suivante.mse)) break;
      trajet.push(suivante);
    }
    return trajet;
  }

  /** Les (a, b) où la MSE dépasse son minimum de `exces`. @param {number} exces */
  ellipse(exces, points = 120) {
    const [u, v] = this.axes.map(({ courbure, direction }) =>
      direction.map((d) => d * Math.sqrt((2 * exces) / courbure)),
    );
    return Array.from({ length: points + 1 }, (_, k) => {
      const t = (2 * Math.PI * k) / points;
      const centre = [this.minimum.a, this.minimum.b];
      return centre.map((c, i) => c + u[i] * Math.cos(t) + v[i] * Math.sin(t));
    });
  }

  /**
   * Le long de chaque axe, une itération multiplie l'écart au minimum par 1 − pas × courbure.
   * @param {number} pas @param {number} iterations
   * @returns {{ issue: Issue, facteur: number, necessaires: number }} le facteur est celui de
   *   l'axe le plus courbé ; `necessaires` compte les itérations qui mènent à la convergence
   */
  diagnostiquer(pas, iterations) {
    const facteurs = this.axes.map(({ courbure }) => 1 - pas * courbure);
    const [facteur] = facteurs;
    if (facteur < -1 + ARRONDI) {
      const issue = facteur < -1 - ARRONDI ? "divergence" : "oscillation";
      return { issue, facteur, necessaires: Number.POSITIVE_INFINITY };
    }
    const exces = (/** @type {number} */ k) =>
      this.axes.map(({ courbure, direction }, i) => {
        const ecart = direction[0] * this.minimum.a + direction[1] * this.minimum.b;
        return (courbure / 2) * ecart ** 2 * facteurs[i] ** (2 * k);
      });
    let [tropPeu, necessaires] = [0, Number.MAX_SAFE_INTEGER];
    while (necessaires - tropPeu > 1) {
      const milieu = tropPeu + Math.floor((necessaires - tropPeu) / 2);
      const [travers, fond] = exces(milieu);
      if (travers + fond <= TOLERANCE * this.minimum.mse) necessaires = milieu;
      else tropPeu = milieu;
    }
    if (necessaires <= iterations) return { issue: "convergence", facteur, necessaires };
    const reste = exces(iterations);
    const rebondit = facteurs.some((f, i) => f < 0 && reste[i] >= reste[1 - i]);
    return { issue: rebondit ? "rebonds" : "lenteur", facteur, necessaires };
  }
}
