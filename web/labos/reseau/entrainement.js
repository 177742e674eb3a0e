/** L'entraînement d'un réseau selon un réglage, lot par lot. */

import { range, shuffler } from "d3-array";
import { hasard } from "../commun/hasard.js";
import { exactitude, standardiseur } from "../commun/points.js";
import { entropieCroisee, Reseau } from "./modele.js";

/** @typedef {import("../commun/points.js").Nuage} Nuage */

/** @type {Record<string, (x: number[]) => number>} */
const ATTRIBUTS = {
  x1: ([x1]) => x1,
  x2: ([, x2]) => x2,
  x1carre: ([x1]) => x1 ** 2,
  x2carre: ([, x2]) => x2 ** 2,
  x1x2: ([x1, x2]) => x1 * x2,
  r: ([x1, x2]) => x1 ** 2 + x2 ** 2,
};

const TAILLE_DU_LOT = 64;

export class Entrainement {
  #lotsFaits = 0;
  #lotsParEpoque;
  #ordre;
  #melanger;
  #pas;
  #nuages;

  /** @param {import("../commun/points.js").Jeu} jeu @param {import("../commun/reglage.js").Reglage} reglage */
  constructor(jeu, reglage) {
    const choisis = reglage.attributs.split(",");
    this.attributs = Object.keys(ATTRIBUTS).filter((nom) => choisis.includes(nom));
    const decrire = (/** @type {number[]} */ x) => this.attributs.map((nom) => ATTRIBUTS[nom](x));
    const standardiser = standardiseur(jeu.entrainement.X.map(decrire));
    /** Les entrées du réseau pour un point du plan. */
    this.representer = (/** @type {number[]} */ x) => standardiser(decrire(x));
    this.#nuages = [jeu.entrainement, jeu.test].map(({ X, y }) => ({
      X: X.map(this.representer),
      y,
    }));

    const { uniforme } = hasard(+reglage.graine);
    const cachees = range(+reglage.couches).map(() => +reglage.unites);
    this.reseau = new Reseau([this.attributs.length, ...cachees], reglage.activation, uniforme);
    this.#pas = +reglage.pas;
    this.#melanger = shuffler(uniforme);
    this.#ordre = range(jeu.entrainement.y.length);
    this.#lotsParEpoque = Math.ceil(this.#ordre.length / TAILLE_DU_LOT);
    /** Un relevé au départ, puis un à la fin de chaque époque. */
    this.historique = [this.#relever()];
  }

  #relever() {
    const [entrainement, test] = this.#nuages.map(({ X, y }) => {
      const scores = X.map((x) => this.reseau.score(x));
      return { perte: entropieCroisee(scores, y), exactitude: exactitude(scores, y) };
    });
    return { entrainement, test };
  }

  /** Renvoie l'époque atteinte. @param {number} epoque peut être fractionnaire @param {() => boolean} resteDuTemps */
  avancer(epoque, resteDuTemps = () => true) {
    while (this.#lotsFaits + 1 <= epoque * this.#lotsParEpoque) {
      if (!resteDuTemps()) return this.#lotsFaits / this.#lotsParEpoque;
      const debut = (this.#lotsFaits % this.#lotsParEpoque) * TAILLE_DU_LOT;
      if (debut === 0) this.#melanger(this.#ordre);
      const lot = this.#ordre.slice(debut, debut + TAILLE_DU_LOT);
      this.reseau.apprendre(this.#nuages[0], lot, this.#pas);
      if (++this.#lotsFaits % this.#lotsParEpoque === 0) this.historique.push(this.#relever());
    }
    return epoque;
  }
}
