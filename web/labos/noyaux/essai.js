/** L'essai d'un réglage sur un jeu de données : apprendre, puis noter. */

import { exactitude, standardiseur } from "../commun/points.js";
import { apprendre, creerNoyau } from "./modele.js";

/** @typedef {import("../commun/reglage.js").Reglage} Reglage */

const POINTS_PAR_TRANCHE = 200;

/** @param {import("../commun/points.js").Jeu} jeu @param {Reglage} reglage */
export function* essayer({ entrainement, test }, reglage) {
  const standardiser = standardiseur(entrainement.X);
  const nuage = { X: entrainement.X.map(standardiser), y: entrainement.y };
  const { supports, optimale, score } = yield* apprendre(nuage, creerNoyau(reglage), +reglage.C);

  /** @param {number[][]} X des points bruts */
  function* noter(X) {
    const scores = [];
    for (const x of X) {
      if (scores.push(score(standardiser(x))) % POINTS_PAR_TRANCHE === 0) yield;
    }
    return scores;
  }

  return {
    supports,
    optimale,
    noter,
    entrainement: exactitude(yield* noter(entrainement.X), entrainement.y),
    test: exactitude(yield* noter(test.X), test.y),
  };
}

/** Le paramètre qui règle le mieux la souplesse de ce noyau. @param {Reglage} reglage */
export function parametreBalaye({ noyau }) {
  return { lineaire: "C", polynomial: "degre" }[noyau] ?? "gamma";
}
