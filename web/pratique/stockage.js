/**
 * Les fiches dans `localStorage` : une clé chacune, pour que deux onglets ne s'écrasent pas.
 * Une fiche se désigne par `exercice:NOM` ou `quiz:NOM`.
 * @import {Fiche} from "./fiches.js"
 */

import { RACINE } from "../outils/charger.js";
import { estFiche, FORMAT, VERSION, VIERGE } from "./fiches.js";

// Les sites GitHub Pages d'un même compte partagent leur origine, donc leur stockage.
const PREFIXE = `${FORMAT}:${VERSION}:${new URL(RACINE).pathname}:`;

/** Ce que le navigateur a refusé d'enregistrer. @type {Map<string, Fiche>} */
const enMemoire = new Map();
/** @type {((cle: string | null) => void)[]} */
const abonnes = [];

const magasin = (() => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();

/**
 * @param {string} cle
 * @param {string | null} texte
 */
function deposer(cle, texte) {
  try {
    if (texte === null) magasin?.removeItem(PREFIXE + cle);
    else magasin?.setItem(PREFIXE + cle, texte);
    return Boolean(magasin);
  } catch {
    return false;
  }
}

/** @param {string} cle */
function brut(cle) {
  try {
    return magasin?.getItem(PREFIXE + cle) ?? null;
  } catch {
    return null;
  }
}

const ouvert = deposer("essai", "1") && deposer("essai", null);

/**
 * Dit si la fiche survivra à la fermeture de la page ; sans clé, si le stockage accepte d'écrire.
 * @param {string} [cle]
 */
export function durable(cle = "") {
  return ouvert && !enMemoire.has(cle);
}

/**
 * @param {string} cle
 * @returns {Fiche}
 */
export function lire(cle) {
  const gardee = enMemoire.get(cle);
  if (gardee) return gardee;
  const texte = brut(cle);
  if (texte === null) return VIERGE;
  try {
    const fiche = JSON.parse(texte);
    if (estFiche(fiche)) return fiche;
  } catch {
    // Une fiche abîmée contient peut-être du travail : elle devient une « autre version ».
  }
  return { ...VIERGE, autres: [{ reponse: texte, reussi: false }] };
}

/**
 * @param {string} cle
 * @param {(fiche: Fiche) => Fiche} changement
 */
export function modifier(cle, changement) {
  const fiche = changement(lire(cle));
  const vide = fiche.reponse === null && fiche.autres.length === 0;
  if (deposer(cle, vide ? null : JSON.stringify(fiche))) enMemoire.delete(cle);
  else enMemoire.set(cle, fiche);
  prevenir(cle);
}

/**
 * Enregistre toutes les fiches, ou aucune ; renvoie `false` dans ce cas.
 * @param {Map<string, Fiche>} fiches
 */
export function ecrireEnBloc(fiches) {
  /** @type {[string, string | null][]} */
  const anciennes = [];
  for (const [cle, fiche] of fiches) {
    anciennes.push([cle, brut(cle)]);
    if (!deposer(cle, JSON.stringify(fiche))) {
      for (const ancienne of anciennes.reverse()) deposer(...ancienne);
      return false;
    }
  }
  prevenir(null);
  return true;
}

/** Renvoie les clés des fiches de ce site. */
export function cles() {
  const stockees = Object.keys(magasin ?? {})
    .filter((cle) => cle.startsWith(PREFIXE))
    .map((cle) => cle.slice(PREFIXE.length));
  return [...new Set([...stockees, ...enMemoire.keys()])].sort();
}

/**
 * Appelle `rappel` tout de suite, puis quand la fiche change, ici ou dans un autre onglet.
 * @param {string | null} cle `null` pour toutes les fiches
 * @param {() => void} rappel
 */
export function suivre(cle, rappel) {
  abonnes.push((changee) => {
    if (cle === null || changee === null || changee === cle) rappel();
  });
  rappel();
}

/** @param {string | null} cle */
function prevenir(cle) {
  for (const abonne of abonnes) abonne(cle);
}

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIXE)) prevenir(key.slice(PREFIXE.length));
});
// Une page rendue par le bouton « Précédent » a manqué les événements.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) prevenir(null);
});
