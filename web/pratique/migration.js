/**
 * Les fiches de la version 1 : `{reponse, reussi, autres}`, où un quiz se notait par son rang.
 * @import {Fiche, Version} from "./fiches.js"
 */

import { estVersion, mettreEnAvant, reunir, VIERGE } from "./fiches.js";

/**
 * Renvoie la fiche dans le format actuel, ou `null` si elle est abîmée.
 * @param {string} cle
 * @param {any} ancienne
 * @returns {Fiche | null}
 */
export function convertir(cle, ancienne) {
  const sansReponse = ancienne?.reponse === null && ancienne.reussi === false;
  if (!(sansReponse || estVersion(ancienne))) return null;
  if (!Array.isArray(ancienne.autres) || !ancienne.autres.every(estVersion)) return null;
  /** @type {Version[]} */
  const toutes = sansReponse ? ancienne.autres : [ancienne, ...ancienne.autres];
  const reussie = toutes.find((version) => version.reussi);
  // Les options ont pu changer d'ordre : d'un quiz, seul le verdict garde un sens.
  const quiz = cle.startsWith("quiz:");
  const fiche = {
    ...VIERGE,
    reussite: reussie ? { reponse: quiz ? null : reussie.reponse, date: null, depuis: null } : null,
    premier: { date: null, reussi: null },
    dernier: reussie || quiz ? { date: null, reussi: Boolean(reussie) } : null,
  };
  return quiz ? fiche : mettreEnAvant(ancienne.reponse, { ...fiche, autres: toutes });
}

/**
 * Reporte dans `fiche` ce qui a changé dans sa clé de version 1, qu'un onglet resté ouvert sur
 * l'ancien site écrit encore.
 * @param {Fiche} fiche
 * @param {Fiche} avant
 * @param {Fiche} apres
 */
export function rattraper(fiche, avant, apres) {
  const tapee = apres.reponse !== avant.reponse ? apres.reponse : null;
  const nouveautes = {
    ...apres,
    reponse: tapee,
    autres: apres.autres.filter((v) => !avant.autres.some(({ reponse }) => reponse === v.reponse)),
  };
  // Une frappe dans l'ancien onglet remplace la précédente, comme dans le nouveau.
  const suivie = tapee !== null && fiche.reponse === avant.reponse;
  return reunir(suivie ? { ...fiche, reponse: null } : fiche, nouveautes, tapee ?? fiche.reponse);
}
