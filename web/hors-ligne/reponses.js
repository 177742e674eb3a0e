/** Côté service worker : choisit entre le réseau et la copie. */

const PATIENCE_MS = 1500;
// Tant que le réseau ne répond pas à temps, chaque page ne repaie pas toute l'attente.
const PATIENCE_REDUITE_MS = 300;
let patience = PATIENCE_MS;

/** @param {Request} requete */
async function demander(requete) {
  const reponse = await fetch(requete, { cache: "no-cache" });
  if (reponse.status >= 500) throw new Error(reponse.statusText);
  // Sur un mauvais réseau, les en-têtes arrivent et la suite se fait attendre. Un PDF est trop
  // long pour qu'on l'attende en entier.
  if (!new URL(requete.url).pathname.endsWith(".pdf")) await reponse.clone().arrayBuffer();
  return reponse;
}

/**
 * La version en ligne, ou la copie si le réseau manque ou tarde. Une page retirée du site (404)
 * n'est pas remplacée par sa copie.
 * @param {Request} requete
 * @param {Response} copie
 * @returns {Promise<Response>}
 */
export function auPlusFrais(requete, copie) {
  const debut = Date.now();
  return new Promise((rendre) => {
    const minuterie = setTimeout(() => {
      patience = PATIENCE_REDUITE_MS;
      rendre(copie);
    }, patience);
    demander(requete)
      .then((reponse) => {
        if (Date.now() - debut < PATIENCE_MS) patience = PATIENCE_MS;
        rendre(reponse);
      })
      .catch(() => rendre(copie))
      .finally(() => clearTimeout(minuterie));
  });
}
