/**
 * Ce dont conviennent les pages et le service worker. Tout nom porte l'adresse du site : une même
 * origine peut en héberger plusieurs.
 * @typedef {{url: string, revision: string, taille: number, immuable: boolean}} Fichier
 * @typedef {"reseau" | "place" | "version" | "arret"} Cause
 * @typedef {{recus: number, total: number} | {cause: Cause}} Nouvelle
 */

/**
 * Le nom du cache, du canal des nouvelles, et de la clé qui retient le choix du lecteur.
 * @param {string} racine
 */
export const nommer = (racine) => `de-la-droite-au-noyau:hors-ligne:${new URL(racine).pathname}`;

/** @param {string} html */
export const versionDe = (html) => html.match(/<html[^>]* data-version="?(\w+)/)?.[1];
