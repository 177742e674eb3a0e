/** Ce qu'il faut conclure d'une descente. */

import { compte, nombre } from "../commun/texte.js";

/**
 * @param {import("./modele.js").Cuvette} cuvette @param {import("./modele.js").Etape[]} trajet
 * @param {number} pas @param {number} iterations demandées
 * @returns {[string, string]} le verdict et sa phrase
 */
export function bilan(cuvette, trajet, pas, iterations) {
  const { issue, facteur, necessaires } = cuvette.diagnostiquer(pas, iterations);
  const mse = nombre(trajet[trajet.length - 1].mse);
  const minimum = nombre(cuvette.minimum.mse);
  const limite = nombre(cuvette.pasLimite, 5);
  const etat = `Après ${compte(iterations, "itération")}, la MSE vaut ${mse}`;
  const retard = `${etat}, pour un minimum de ${minimum} ; il en faudrait ${nombre(necessaires, 2)} environ.`;
  const phrases = {
    convergence:
      `La descente converge : en ${compte(necessaires, "itération")}, la MSE arrive à moins ` +
      `de 0,1\u202f% de son minimum, ${minimum}.`,
    lenteur: `La descente est trop lente. ${retard}`,
    rebonds: `La descente rebondit d'un versant à l'autre, car chaque pas dépasse le fond. ${retard}`,
    oscillation:
      "La descente oscille sans fin : le pas vaut exactement sa limite, et chaque itération " +
      `saute sur le versant opposé, à la même hauteur. ${etat}.`,
    divergence:
      `La descente diverge : le pas dépasse ${limite}, et chaque itération multiplie par ` +
      `${nombre(facteur, 3)} l'écart au fond de la vallée. ` +
      (trajet.length > iterations
        ? `${etat}.`
        : `À l'itération ${trajet.length}, le calcul de la MSE dépasse la capacité des flottants.`),
  };
  return [issue, phrases[issue]];
}
