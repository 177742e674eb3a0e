/** Côté page : inscrit et retire le service worker de ce site. */

import { RACINE } from "../outils/charger.js";
import { nommer } from "./protocole.js";

export const NOM = nommer(RACINE);
const RELANCE_MS = 2000;

/**
 * Le script que le lecteur a demandé, ou `null`. Le navigateur, lui, oublie une inscription dont le
 * premier téléchargement a été coupé.
 */
export function demande() {
  try {
    return localStorage.getItem(NOM);
  } catch {
    return null;
  }
}

/** `make apercu` montre toujours la dernière construction. */
export const APERCU = "apercu" in self;

/** `getRegistration` peut rendre celle d'un site logé au-dessus du nôtre. */
export async function inscription() {
  const toutes = await navigator.serviceWorker.getRegistrations();
  return toutes.find(({ scope }) => scope === RACINE);
}

/**
 * Commence le téléchargement, le reprend, ou cherche une mise à jour.
 * @param {string} script
 */
export async function inscrire(script) {
  localStorage.setItem(NOM, script);
  const inscrite = await navigator.serviceWorker.register(RACINE + script);
  if (!inscrite.installing) await inscrite.update();
  return inscrite;
}

/** Supprime la copie, pas les réponses. */
export async function retirer() {
  localStorage.removeItem(NOM);
  const inscrite = await inscription();
  // La désinscription attend la fin du téléchargement en cours.
  inscrite?.installing?.postMessage("arreter");
  await inscrite?.unregister();
  await caches.delete(NOM);
}

/**
 * Une mise à jour déjà en route a pu tomber au milieu d'une publication : si elle échoue, on
 * recommence une fois, sans attendre la page suivante.
 * @param {string} script
 */
async function actualiser(script) {
  const avant = await inscription();
  const enRoute = avant?.active && avant.installing;
  enRoute?.addEventListener("statechange", () => {
    if (enRoute.state === "redundant" && demande() === script) inscrire(script).catch(() => {});
  });
  const inscrite = await inscrire(script);
  // Chromium laisse parfois attendre une copie prête, si l'ancienne servait une page à cet instant.
  while (inscrite.installing || inscrite.waiting) {
    await new Promise((tenir) => setTimeout(tenir, RELANCE_MS));
    inscrite.waiting?.postMessage("relever");
  }
}

/** Sur toute page : ne fait rien pour qui n'a rien demandé. */
export function entretenir() {
  function relancer() {
    const script = demande();
    // Sans réseau, ce sera pour la page suivante.
    if (script) (APERCU ? retirer() : actualiser(script)).catch(() => {});
  }
  addEventListener("load", relancer);
  addEventListener("online", relancer);
}
