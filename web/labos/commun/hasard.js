/** Tirages reproductibles. */

import { randomLcg, randomNormal } from "d3-random";

// Deux graines voisines donnent d'abord des tirages voisins.
const TIRAGES_ECARTES = 8;

/** @param {number} graine entière */
export function hasard(graine) {
  const uniforme = randomLcg(graine);
  for (let i = 0; i < TIRAGES_ECARTES; i++) uniforme();
  return { uniforme, normal: randomNormal.source(uniforme)() };
}
