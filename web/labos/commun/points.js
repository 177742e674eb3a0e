/** Les nuages à deux classes des laboratoires `reseau` et `noyaux`. */

import { deviation, extent, mean } from "d3-array";
import { hasard } from "./hasard.js";

/**
 * @typedef {{ X: number[][], y: number[] }} Nuage une ligne de X par point ; y vaut 0 ou 1
 * @typedef {{ entrainement: Nuage, test: Nuage }} Jeu
 */

const GRAINE_DU_BRUIT = 42;

/** Moyenne et écart-type de population. @param {number[]} valeurs */
export function moments(valeurs) {
  const m = valeurs.length;
  return { moyenne: mean(valeurs) ?? 0, ecart: (deviation(valeurs) ?? 0) * Math.sqrt((m - 1) / m) };
}

/** @param {number[][]} X */
const momentsParColonne = (X) => X[0].map((_, i) => moments(X.map((x) => x[i])));

/** Renvoie la fonction qui centre et réduit une ligne comme celles de X. @param {number[][]} X */
export function standardiseur(X) {
  const colonnes = momentsParColonne(X);
  return (/** @type {number[]} */ x) => colonnes.map((c, i) => (x[i] - c.moyenne) / c.ecart);
}

/**
 * Les tirages sont toujours les mêmes : quand le bruit croît, chaque point s'éloigne tout droit.
 * @param {Jeu} jeu @param {number} bruit en écarts-types de chaque coordonnée
 * @returns {Jeu}
 */
export function bruiter({ entrainement, test }, bruit) {
  const { normal } = hasard(GRAINE_DU_BRUIT);
  const colonnes = momentsParColonne(entrainement.X);
  const secouer = (/** @type {Nuage} */ { X, y }) => ({
    X: X.map((x) => x.map((xi, i) => xi + bruit * colonnes[i].ecart * normal())),
    y,
  });
  return { entrainement: secouer(entrainement), test: secouer(test) };
}

/** Part des points dont le score est du bon signe. @param {number[]} scores @param {number[]} y */
export function exactitude(scores, y) {
  return scores.filter((score, j) => +(score > 0) === y[j]).length / y.length;
}

/** Un carré qui contient tous les points, avec un peu d'air. @param {Jeu} jeu */
export function cadrer({ entrainement, test }) {
  const X = [...entrainement.X, ...test.X];
  const bornes = [0, 1].map((i) => /** @type {number[]} */ (extent(X, (x) => x[i])));
  const cote = 1.08 * Math.max(...bornes.map(([min, max]) => max - min));
  return bornes.map(([min, max]) => [(min + max - cote) / 2, (min + max + cote) / 2]);
}

/**
 * Centres des n × n cases d'une grille, ligne par ligne depuis le haut. Elle dépasse du cadre
 * d'une case, pour que les lignes de niveau se referment hors de la vue.
 * @param {number[][]} cadre @param {number} n
 */
export function quadriller([[gauche, droite], [, haut]], n) {
  const pas = (droite - gauche) / (n - 2);
  return Array.from({ length: n * n }, (_, k) => [
    gauche + ((k % n) - 0.5) * pas,
    haut - (Math.floor(k / n) - 0.5) * pas,
  ]);
}
