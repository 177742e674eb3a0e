/**
 * Ce que l'on retient d'un exercice ou d'un quiz. Format décrit dans docs/pratique.md.
 * @typedef {{reponse: string, reussi: boolean}} Version
 * @typedef {{reponse: string | null, reussi: boolean, autres: Version[]}} Fiche
 */

export const FORMAT = "de-la-droite-au-noyau";
export const VERSION = 1;

/** @type {Fiche} */
export const VIERGE = { reponse: null, reussi: false, autres: [] };

/**
 * @param {any} valeur
 * @returns {valeur is Version}
 */
function estVersion(valeur) {
  return typeof valeur?.reponse === "string" && typeof valeur.reussi === "boolean";
}

/**
 * @param {any} valeur
 * @returns {valeur is Fiche}
 */
export function estFiche(valeur) {
  const sansReponse = valeur?.reponse === null && valeur.reussi === false;
  return (
    (sansReponse || estVersion(valeur)) &&
    Array.isArray(/** @type {Fiche} */ (valeur).autres) &&
    /** @type {Fiche} */ (valeur).autres.every(estVersion)
  );
}

/**
 * Met `courante` en avant et garde une fois chaque autre réponse des fiches.
 * @param {string | null} courante
 * @param {...Fiche} fiches
 * @returns {Fiche}
 */
export function mettreEnAvant(courante, ...fiches) {
  /** @type {Map<string, boolean>} */
  const versions = new Map();
  for (const { reponse, reussi } of fiches.flatMap((fiche) => [fiche, ...fiche.autres])) {
    if (reponse !== null) versions.set(reponse, reussi || versions.get(reponse) === true);
  }
  return {
    reponse: courante,
    reussi: courante !== null && versions.get(courante) === true,
    autres: [...versions]
      .filter(([reponse]) => reponse !== courante)
      .map(([reponse, reussi]) => ({ reponse, reussi })),
  };
}

/**
 * La réponse locale reste en avant, sauf si elle manque ou que seule l'autre est réussie.
 * @param {Fiche} locale
 * @param {Fiche} importee
 */
export function fusionner(locale, importee) {
  const cede = locale.reponse === null || (importee.reussi && !locale.reussi);
  return mettreEnAvant((cede ? importee : locale).reponse, locale, importee);
}

/**
 * Remplace la réponse `vue` par `reponse`, qui reste à vérifier. Si la fiche en tient une autre,
 * c'est qu'un second onglet l'a écrite entre-temps : elle est gardée.
 * @param {Fiche} fiche
 * @param {string | null} vue
 * @param {string | null} reponse
 * @returns {Fiche}
 */
export function recrire(fiche, vue, reponse) {
  const { autres } = fiche.reponse === vue ? fiche : mettreEnAvant(null, fiche);
  return { reponse, reussi: false, autres };
}
