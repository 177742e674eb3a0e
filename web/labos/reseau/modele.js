/** Un réseau dense à sortie sigmoïde, et Adam sur son entropie croisée moyenne. */

const sigmoide = (/** @type {number} */ z) => 1 / (1 + Math.exp(-z));

/**
 * Chaque dérivée s'exprime par la sortie h de l'unité.
 * @type {Record<string, { valeur: (z: number) => number, derivee: (h: number) => number }>}
 */
const ACTIVATIONS = {
  // Plus rapide que Math.tanh.
  tanh: { valeur: (z) => 2 * sigmoide(2 * z) - 1, derivee: (h) => 1 - h * h },
  relu: { valeur: (z) => Math.max(z, 0), derivee: (h) => (h > 0 ? 1 : 0) },
  sigmoide: { valeur: sigmoide, derivee: (h) => h * (1 - h) },
  identite: { valeur: (z) => z, derivee: () => 1 },
};

// Les constantes de Keras.
const [BETA_1, BETA_2, EPSILON] = [0.9, 0.999, 1e-7];

class Couche {
  /** @param {number} n entrées @param {number} unites @param {() => number} uniforme */
  constructor(n, unites, uniforme) {
    this.n = n;
    const borne = Math.sqrt(6 / (n + unites));
    /** Pour chaque unité, ses n poids (tirage de Glorot) puis son biais (nul). */
    this.poids = Float64Array.from({ length: unites * (n + 1) }, (_, k) =>
      k % (n + 1) === n ? 0 : borne * (2 * uniforme() - 1),
    );
    this.gradient = new Float64Array(this.poids.length);
    this.elan = new Float64Array(this.poids.length);
    this.carres = new Float64Array(this.poids.length);
    this.sorties = new Float64Array(unites);
    /** Dérivée de la perte par rapport à chaque unité, avant son activation. */
    this.erreurs = new Float64Array(unites);
  }
}

export class Reseau {
  #activation;
  #misesAJour = 0;
  #entree;

  /**
   * @param {number[]} tailles le nombre d'attributs, puis celui des unités de chaque couche cachée
   * @param {string} activation @param {() => number} uniforme
   */
  constructor(tailles, activation, uniforme) {
    this.#activation = ACTIVATIONS[activation];
    this.#entree = new Float64Array(tailles[0]);
    this.couches = tailles.map((n, c) => new Couche(n, tailles[c + 1] ?? 1, uniforme));
  }

  /** Le score z, avant la sigmoïde ; chaque couche garde ses sorties. @param {number[]} x */
  score(x) {
    const { couches } = this;
    let entrees = this.#entree;
    for (let i = 0; i < entrees.length; i++) entrees[i] = x[i];
    for (let c = 0; c < couches.length; c++) {
      const { n, poids, sorties } = couches[c];
      for (let u = 0, k = 0; u < sorties.length; u++) {
        let z = 0;
        for (let i = 0; i < n; i++) z += poids[k++] * entrees[i];
        z += poids[k++];
        sorties[u] = c < couches.length - 1 ? this.#activation.valeur(z) : z;
      }
      entrees = sorties;
    }
    return entrees[0];
  }

  /** Ajoute au gradient celui de la perte d'un exemple. @param {number[]} x @param {number} y */
  #retropropager(x, y) {
    const { couches } = this;
    couches[couches.length - 1].erreurs[0] = sigmoide(this.score(x)) - y;
    for (let c = couches.length - 1; c >= 0; c--) {
      const { n, poids, gradient, erreurs } = couches[c];
      const entrees = c ? couches[c - 1].sorties : this.#entree;
      for (let u = 0, k = 0; u < erreurs.length; u++) {
        for (let i = 0; i < n; i++) gradient[k++] += erreurs[u] * entrees[i];
        gradient[k++] += erreurs[u];
      }
      for (let i = 0; c && i < n; i++) {
        let retour = 0;
        for (let u = 0; u < erreurs.length; u++) retour += erreurs[u] * poids[u * (n + 1) + i];
        couches[c - 1].erreurs[i] = retour * this.#activation.derivee(entrees[i]);
      }
    }
  }

  /** Un pas d'Adam. @param {import("../commun/points.js").Nuage} nuage @param {number[]} lot rangs des exemples @param {number} pas */
  apprendre({ X, y }, lot, pas) {
    for (const j of lot) this.#retropropager(X[j], y[j]);
    const t = ++this.#misesAJour;
    const pasCorrige = (pas * Math.sqrt(1 - BETA_2 ** t)) / (1 - BETA_1 ** t);
    for (const { poids, gradient, elan, carres } of this.couches) {
      for (let k = 0; k < poids.length; k++) {
        const g = gradient[k] / lot.length;
        elan[k] = BETA_1 * elan[k] + (1 - BETA_1) * g;
        carres[k] = BETA_2 * carres[k] + (1 - BETA_2) * g * g;
        poids[k] -= (pasCorrige * elan[k]) / (Math.sqrt(carres[k]) + EPSILON);
      }
      gradient.fill(0);
    }
  }
}

/** Entropie croisée moyenne, sans débordement. @param {number[]} scores @param {number[]} y */
export function entropieCroisee(scores, y) {
  const perte = (/** @type {number} */ z, /** @type {number} */ j) =>
    Math.max(z, 0) - z * y[j] + Math.log1p(Math.exp(-Math.abs(z)));
  return scores.reduce((total, z, j) => total + perte(z, j), 0) / y.length;
}
