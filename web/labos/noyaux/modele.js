/** SVM à noyau sur des points du plan, résolue par optimisation minimale séquentielle (SMO). */

/**
 * @typedef {(u: number[], v: number[]) => number} Noyau
 * @typedef {object} Svm
 * @property {number[]} supports rangs des vecteurs de support
 * @property {(x: number[]) => number} score positif pour la classe 1, égal à ±1 sur les marges
 * @property {boolean} optimale faux si le solveur a épuisé ses itérations
 */

/** @type {Noyau} */
const scalaire = (u, v) => u[0] * v[0] + u[1] * v[1];
/** @type {Noyau} */
const distanceCarree = (u, v) => (u[0] - v[0]) ** 2 + (u[1] - v[1]) ** 2;

/** @param {import("../commun/reglage.js").Reglage} reglage */
export function creerNoyau(reglage) {
  const [gamma, constante, degre] = [+reglage.gamma, +reglage.constante, +reglage.degre];
  /** @type {Record<string, Noyau>} */
  const noyaux = {
    lineaire: scalaire,
    polynomial(u, v) {
      const base = gamma * scalaire(u, v) + constante;
      let puissance = base;
      for (let d = 1; d < degre; d++) puissance *= base;
      return puissance;
    },
    gaussien: (u, v) => Math.exp(-gamma * distanceCarree(u, v)),
    exponentiel: (u, v) => Math.exp(-gamma * Math.sqrt(distanceCarree(u, v))),
    laplacien: (u, v) => Math.exp(-gamma * (Math.abs(u[0] - v[0]) + Math.abs(u[1] - v[1]))),
  };
  return noyaux[reglage.noyau];
}

// La tolérance de scikit-learn.
const TOLERANCE = 1e-3;
const ITERATIONS_MAX = 400_000;
const ITERATIONS_PAR_TRANCHE = 500;
const COURBURE_MIN = 1e-12;

/** Le problème dual, en les coefficients cⱼ = βⱼ yʲ (y = ±1), dont la somme reste nulle. */
class Dual {
  /** @param {import("../commun/points.js").Nuage} nuage @param {Noyau} noyau @param {number} C */
  constructor({ X, y }, noyau, C) {
    this.gram = X.map((u) => new Float64Array(X.map((v) => noyau(u, v))));
    this.diagonale = new Float64Array(X.map((u) => noyau(u, u)));
    this.planchers = Float64Array.from(y, (classe) => (classe ? 0 : -C));
    this.plafonds = Float64Array.from(y, (classe) => (classe ? C : 0));
    this.coefficients = new Float64Array(y.length);
    /** yⱼ − Σ cᵢ k(xⁱ, xʲ) : à l'optimum, c'est le biais pour tout point situé sur une marge. */
    this.residus = Float64Array.from(y, (classe) => 2 * classe - 1);
    this.biais = 0;
  }

  /** Optimise la paire de coefficients qui promet le plus ; renvoie faux à l'optimum. */
  ameliorer() {
    const { diagonale, planchers, plafonds, coefficients: c, residus } = this;
    const m = c.length;
    let i = 0;
    let haut = -Infinity;
    for (let k = 0; k < m; k++) {
      if (residus[k] > haut && c[k] < plafonds[k]) {
        i = k;
        haut = residus[k];
      }
    }
    const ligneI = this.gram[i];
    let j = 0;
    let bas = Infinity;
    let meilleurGain = 0;
    let pas = 0;
    for (let k = 0; k < m; k++) {
      if (c[k] <= planchers[k]) continue;
      if (residus[k] < bas) bas = residus[k];
      const pente = haut - residus[k];
      if (pente <= 0) continue;
      const courbure = Math.max(diagonale[i] + diagonale[k] - 2 * ligneI[k], COURBURE_MIN);
      if (pente * pente > meilleurGain * courbure) {
        j = k;
        pas = pente / courbure;
        meilleurGain = pente * pas;
      }
    }
    this.biais = (haut + bas) / 2;
    if (haut - bas < TOLERANCE) return false;

    const placeI = plafonds[i] - c[i];
    const placeJ = c[j] - planchers[j];
    pas = Math.min(pas, placeI, placeJ);
    // Un coefficient en butée doit valoir exactement sa borne, sans reste d'arrondi.
    c[i] = pas === placeI ? plafonds[i] : c[i] + pas;
    c[j] = pas === placeJ ? planchers[j] : c[j] - pas;
    const ligneJ = this.gram[j];
    for (let k = 0; k < m; k++) residus[k] -= pas * (ligneI[k] - ligneJ[k]);
    return true;
  }
}

/**
 * Le générateur rend la main entre deux tranches de calcul, pour que la page reste vive.
 * @param {import("../commun/points.js").Nuage} nuage @param {Noyau} noyau @param {number} C
 * @returns {Generator<void, Svm>}
 */
export function* apprendre(nuage, noyau, C) {
  const dual = new Dual(nuage, noyau, C);
  let iterations = 0;
  while (iterations < ITERATIONS_MAX && dual.ameliorer()) {
    if (++iterations % ITERATIONS_PAR_TRANCHE === 0) yield;
  }
  const { coefficients, biais } = dual;
  const supports = [...coefficients.keys()].filter((j) => coefficients[j] !== 0);
  return {
    supports,
    optimale: iterations < ITERATIONS_MAX,
    score(x) {
      let total = biais;
      for (const j of supports) total += coefficients[j] * noyau(nuage.X[j], x);
      return total;
    },
  };
}
