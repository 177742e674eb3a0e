/**
 * Le nom sous lequel un fichier est publié : edition/sorties/site/empreintes.py en écrit la table
 * en tête de `site.js` et des workers.
 * @param {string} adresse depuis la racine du site
 * @returns {string}
 */
export const publie = (adresse) => Reflect.get(self, "empreintes")?.[adresse] ?? adresse;

/** Un fichier qui ne se charge pas vient peut-être d'être remplacé sur le serveur. */
export const ECHEC = "echec-de-chargement";
