/** Géométrie du cube {0, 1}³. Les preuves, elles, viennent de tuteur.separabilite. */

/**
 * @typedef {{ poids: number[], biais: number }} Separateur
 * @typedef {{ vrais: number[][], faux: number[][] }} Certificat
 * @typedef {Separateur | Certificat} Preuve
 */

/** Dans l'ordre des tables de vérité : 000, 001, 010… */
export const SOMMETS = Array.from({ length: 8 }, (_, k) => [k >> 2, (k >> 1) & 1, k & 1]);

export const ARETES = SOMMETS.flatMap((sommet, k) =>
  [1, 2, 4].filter((bit) => !(k & bit)).map((bit) => [sommet, SOMMETS[k | bit]]),
);

/** @param {number[]} u @param {number[]} v */
export const scalaire = (u, v) => u.reduce((total, ui, i) => total + ui * v[i], 0);

/** @param {number[][]} points */
export const somme = (points) => [0, 1, 2].map((i) => points.reduce((t, x) => t + x[i], 0));

/** @param {number[][]} points */
export const centre = (points) => somme(points).map((total) => total / points.length);

/** @param {Separateur} plan @param {number[]} x */
export const score = ({ poids, biais }, x) => scalaire(poids, x) + biais;

/** Le point où le plan traverse l'arête, s'il existe. @param {Separateur} plan @param {number[][]} arete */
export function traversee(plan, [u, v]) {
  const [su, sv] = [score(plan, u), score(plan, v)];
  return su * sv < 0 ? u.map((ui, i) => ui + (su / (su - sv)) * (v[i] - ui)) : null;
}

/** Les coins, dans l'ordre, du polygone que le plan découpe dans le cube. @param {Separateur} plan */
export function section(plan) {
  const coins = ARETES.map((arete) => traversee(plan, arete)).filter((coin) => coin !== null);
  // Vu le long d'un axe qui ne lui est pas parallèle, le polygone reste convexe.
  const axe = plan.poids.findIndex((w) => w !== 0);
  const [i, j] = [(axe + 1) % 3, (axe + 2) % 3];
  const milieu = centre(coins);
  const angle = (/** @type {number[]} */ x) => Math.atan2(x[j] - milieu[j], x[i] - milieu[i]);
  return coins.sort((u, v) => angle(u) - angle(v));
}

/** Les directions de l'écran (droite, haut) et celle de l'œil. @param {number} azimut @param {number} elevation en radians */
export function camera(azimut, elevation) {
  const [ca, sa] = [Math.cos(azimut), Math.sin(azimut)];
  const [ce, se] = [Math.cos(elevation), Math.sin(elevation)];
  return { droite: [-sa, ca, 0], haut: [-ca * se, -sa * se, ce], oeil: [ca * ce, sa * ce, se] };
}
