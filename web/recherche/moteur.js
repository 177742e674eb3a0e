// Trouver et classer : d'abord ce qui porte le nom cherché, ensuite ce qui en parle.
import { Lexique } from "./lexique.js";
import { mots, racine } from "./mots.js";

/**
 * L'index qu'écrit edition/sorties/site/recherche.py. Un passage donne son ancre, son texte, puis
 * 1 si c'est du code, ou les termes du glossaire qu'il introduit.
 * @typedef {[ancre: string, texte: string, marque?: 1 | string[]]} Passage
 * @typedef {[genre: string, ancre: string, etiquette: string, titre: string, noms: string[], passages: Passage[]]} Entree
 * @typedef {[adresse: string, lieu: string, entrees: Entree[]][]} Index
 *
 * @typedef {{racines: string[], poids: number, passage?: Passage}} Nom
 * @typedef {object} Rubrique
 * @property {string} genre
 * @property {string} adresse
 * @property {string} ancre
 * @property {string} lieu
 * @property {string} etiquette
 * @property {string} titre
 * @property {Nom[]} noms
 * @property {string[]} entete les racines de son titre et de ses autres noms
 * @property {{passage: Passage, racines: string[]}[]} corps
 * @typedef {{rubrique: Rubrique, passage?: Passage, score: number}} Resultat
 * @typedef {Set<string>[]} Demande pour chaque mot, les racines qui lui répondent
 */

/** Ce que vaut un nom, selon ce qu'il nomme. @type {Record<string, number>} */
const POIDS = { terme: 10, definition: 9, theoreme: 6, section: 6, exercice: 4 };
const POIDS_DU_NUMERO = 20;
const POIDS_DE_LA_PREMIERE_MENTION = 6.5;

/** @param {Demande} demande @param {string[]} racines */
const contient = (demande, racines) => demande.every((mot) => racines.some((r) => mot.has(r)));

/** Entre 0 et 2 : les mots reviennent, dans un texte court, et se suivent. @param {Demande} demande @param {string[]} racines */
function pertinence(demande, racines) {
  const lenteur = 0.6 + racines.length / 50;
  let somme = 0;
  for (const mot of demande) {
    const fois = racines.filter((r) => mot.has(r)).length;
    somme += fois / (fois + lenteur);
  }
  const suivis = racines.some((_, k) => demande.every((mot, j) => mot.has(racines[k + j])));
  return somme / demande.length + +suivis;
}

/** @param {Rubrique} rubrique @param {Demande} demande @returns {Resultat[]} */
function juger(rubrique, demande) {
  const { noms, entete, corps } = rubrique;
  // Le titre peut fournir une partie des mots ; celui de la leçon ou du chapitre, jamais.
  const restants = demande.filter((mot) => !entete.some((r) => mot.has(r)));
  const trouves = corps
    .filter(({ racines }) => contient(restants, racines))
    .map(({ passage, racines }) => ({ passage, score: pertinence(demande, racines) }))
    .sort((a, b) => b.score - a.score);
  const fond = (trouves[0]?.score ?? 0) + 0.1 * Math.log1p(trouves.filter((t) => t.score).length);
  const [nomme] = noms
    .filter(({ racines }) => contient(demande, racines))
    .map(({ racines, poids, passage }) => ({
      passage,
      score: poids * (demande.length >= racines.length ? 1 : 0.5 + 0.3 / racines.length),
    }))
    .sort((a, b) => b.score - a.score);
  if (nomme) return [{ rubrique, passage: nomme.passage, score: nomme.score + fond / 4 }];
  if (!restants.length && !trouves[0]?.score) return [{ rubrique, score: 0 }];
  return trouves.length ? [{ rubrique, passage: trouves[0].passage, score: fond }] : [];
}

export class Moteur {
  /** @type {Rubrique[]} */
  #rubriques;
  #lexique;

  /** @param {Index} index */
  constructor(index) {
    /** @type {Map<string, number>} */
    const frequences = new Map();
    /** @param {string} texte */
    const lire = (texte) =>
      mots(texte).map((mot) => {
        frequences.set(mot, (frequences.get(mot) ?? 0) + 1);
        return racine(mot);
      });
    this.#rubriques = index.flatMap(([adresse, lieu, entrees]) =>
      entrees.map(([genre, ancre, etiquette, titre, autres, passages]) => {
        /** @type {Nom[]} */
        const noms = [titre, ...autres].map((nom) => ({ racines: lire(nom), poids: POIDS[genre] }));
        const entete = noms.flatMap((nom) => nom.racines);
        for (const passage of passages) {
          for (const terme of Array.isArray(passage[2]) ? passage[2] : []) {
            noms.push({ racines: lire(terme), poids: POIDS_DE_LA_PREMIERE_MENTION, passage });
          }
        }
        const corps = passages.map((passage) => ({ passage, racines: lire(passage[1]) }));
        lire(etiquette);
        return { genre, adresse, ancre, lieu, etiquette, titre, noms, entete, corps };
      }),
    );
    this.#lexique = new Lexique(frequences);
  }

  /**
   * @param {string} requete
   * @returns {{resultats: Resultat[], racines: Set<string>, corrigee?: string}}
   */
  chercher(requete) {
    const tapes = [
      ...new Map(mots(this.#lexique.souder(requete)).map((mot) => [racine(mot), mot])).values(),
    ];
    const compris = tapes.map((mot) => this.#lexique.comprendre(mot));
    const demande = compris.map(({ racines }) => new Set(racines));
    const corrigee = compris.some(({ correction }) => correction)
      ? compris.map(({ correction }, rang) => correction ?? tapes[rang]).join(" ")
      : undefined;
    const resultats = demande.length
      ? this.#rubriques.flatMap((r) => numerotee(r, demande) ?? juger(r, demande))
      : [];
    return {
      resultats: resultats.sort((a, b) => b.score - a.score),
      racines: new Set(compris.flatMap(({ racines }) => racines)),
      corrigee,
    };
  }
}

/** « exercice 1.5 » désigne cette rubrique, et « 1.5 » aussi. @param {Rubrique} rubrique @param {Demande} demande */
function numerotee(rubrique, demande) {
  const etiquette = mots(rubrique.etiquette).map(racine);
  const designee =
    demande.some((mot) => mot.has(etiquette[1])) &&
    contient(demande, [...etiquette, ...rubrique.entete]);
  return designee ? [{ rubrique, score: POIDS_DU_NUMERO }] : null;
}
