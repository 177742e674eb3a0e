// Les mots du cours : de quoi achever un mot commencé, ou corriger une faute de frappe.
import SearchableMap from "minisearch/SearchableMap";
import { plier, racine } from "./mots.js";

export class Lexique {
  /** Par mot plié : sa graphie la plus courante, et sa fréquence. @type {SearchableMap<[string, number]>} */
  #mots = new SearchableMap();
  #racines = new Set();

  /** @param {Map<string, number>} frequences */
  constructor(frequences) {
    for (const [mot, frequence] of frequences) {
      const pli = plier(mot);
      if (frequence > (this.#mots.get(pli)?.[1] ?? 0)) this.#mots.set(pli, [mot, frequence]);
      this.#racines.add(racine(mot));
    }
  }

  /** « sur-apprentissage » devient « surapprentissage », si le cours l'écrit ainsi. @param {string} requete */
  souder(requete) {
    return requete.replace(/([\p{L}\p{M}]+)-([\p{L}\p{M}]+)/gu, (tel, debut, fin) =>
      this.#racines.has(racine(debut + fin)) ? debut + fin : tel,
    );
  }

  /**
   * Les racines que ce mot peut désigner et, s'il a fallu le corriger, le mot retenu.
   * @param {string} mot @returns {{racines: string[], correction?: string}}
   */
  comprendre(mot) {
    const pli = plier(mot);
    if (this.#racines.has(racine(mot)) || /\d/.test(pli)) return { racines: [racine(mot)] };
    const suites = [...this.#mots.atPrefix(pli).values()].map(([suite]) => racine(suite));
    if (suites.length) return { racines: [...new Set(suites)] };
    const correction = this.#corriger(pli);
    return { racines: [racine(correction ?? mot)], correction };
  }

  /** Une faute dès quatre lettres, deux dès neuf ; deux lettres inversées en font une. @param {string} pli */
  #corriger(pli) {
    if (pli.length < 4 || pli.length > 30) return undefined;
    const voisins = [...this.#mots.fuzzyGet(pli, pli.length < 9 ? 1 : 2).values()];
    for (let k = 1; k < pli.length; k++) {
      const inverse = this.#mots.get(pli.slice(0, k - 1) + pli[k] + pli[k - 1] + pli.slice(k + 1));
      if (inverse) voisins.push([inverse, 1]);
    }
    voisins.sort(([[, f], d], [[, g], e]) => d - e || g - f);
    return voisins[0]?.[0][0];
  }
}
