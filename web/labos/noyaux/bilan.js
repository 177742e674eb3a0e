/** Le noyau choisi et son résultat, en mots. */

import { compte, exposant, nombre, pourcent } from "../commun/texte.js";

/** Écart d'exactitude, entre l'entraînement et le test, que le hasard du partage n'explique plus. */
const ECART_NOTABLE = 0.08;
const EXACTITUDE_FAIBLE = 0.8;

/** @param {import("../commun/reglage.js").Reglage} reglage */
export function formule({ noyau, gamma, degre, constante }) {
  const facteur = +gamma === 1 ? "" : `${nombre(+gamma, 6)} `;
  const expression = {
    lineaire: "u·v",
    polynomial: `(${facteur}u·v${+constante ? ` + ${constante}` : ""})${exposant(+degre)}`,
    gaussien: `exp(−${facteur}‖u − v‖₂²)`,
    exponentiel: `exp(−${facteur}‖u − v‖₂)`,
    laplacien: `exp(−${facteur}‖u − v‖₁)`,
  }[noyau];
  return `k(u, v) = ${expression}`;
}

/**
 * @param {{ supports: number[], optimale: boolean, entrainement: number, test: number }} essai
 * @returns {[string, string]} le verdict et sa phrase
 */
export function bilan({ supports, optimale, entrainement, test }) {
  const constat =
    `Avec ${compte(supports.length, "vecteur")} de support, la SVM classe bien ` +
    `${pourcent(entrainement)} des points d'entraînement et ${pourcent(test)} des points de test.`;
  if (!optimale) {
    return [
      "inacheve",
      `${constat} Le solveur s'est arrêté avant l'optimum, et ce résultat n'est qu'approché : ` +
        "diminuez C, ou γ et le degré.",
    ];
  }
  if (entrainement < EXACTITUDE_FAIBLE) {
    return [
      "echec",
      `${constat} Elle échoue déjà sur ce qu'elle a vu : ce modèle est trop rigide, ou les classes trop mêlées.`,
    ];
  }
  if (entrainement - test > ECART_NOTABLE) {
    return [
      "surapprentissage",
      `${constat} Elle réussit bien mieux sur ce qu'elle a vu : surapprentissage.`,
    ];
  }
  return ["termine", constat];
}
