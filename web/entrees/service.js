/**
 * Le service worker, inscrit seulement à la demande du lecteur. edition/sorties/site/hors_ligne.py
 * le publie à la racine du site, précédé de l'inventaire.
 * @import {Fichier} from "../hors-ligne/protocole.js"
 */

import { PrecacheController } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { copier } from "../hors-ligne/copie.js";
import { nommer } from "../hors-ligne/protocole.js";
import { auPlusFrais } from "../hors-ligne/reponses.js";

const service = /** @type {any} */ (self);
const racine = new URL(".", location.href).href;
const cacheName = nommer(racine);
const avecPdf = new URLSearchParams(location.search).has("pdf");
/** @type {Fichier[]} */
const inventaire = service.inventaire;
const fichiers = new Map(
  inventaire
    .filter(({ url }) => avecPdf || !url.startsWith("pdf/"))
    .map((f) => [racine + f.url, f]),
);
const copie = new PrecacheController({ cacheName });
copie.addToCacheList([...fichiers.values()]);
const arret = new AbortController();

/** Ne rouvre pas le cache : le lecteur vient peut-être de le supprimer. @param {Fichier} fichier */
const lire = ({ url }) =>
  caches.match(copie.getCacheKeyForURL(url) ?? "", { cacheName }).catch(() => undefined);

/** La page ne dépend pas de sa requête : recherche et laboratoires la lisent. @param {URL} url */
function designer({ origin, pathname }) {
  const adresse = origin + pathname;
  const formes = [adresse, `${adresse}index.html`, `${adresse}.html`];
  return formes.map((forme) => fichiers.get(forme)).find(Boolean);
}

// La nouvelle copie prend la place de l'ancienne dès qu'elle est entière : un onglet oublié ne doit
// pas retenir une solution que l'enseignant a retirée.
service.addEventListener("install", (/** @type {any} */ evenement) =>
  evenement.waitUntil(
    copier(cacheName, fichiers, evenement, arret).then(() => void service.skipWaiting()),
  ),
);
service.addEventListener("activate", (/** @type {any} */ evenement) =>
  evenement.waitUntil(copie.activate(evenement).then(() => service.clients.claim())),
);
service.addEventListener("message", async (/** @type {MessageEvent} */ { data, ports }) => {
  if (data === "arreter") return arret.abort("arret");
  if (data === "relever") return service.skipWaiting();
  const gardes = await Promise.all([...fichiers.values()].map(lire));
  ports[0].postMessage(gardes.every(Boolean));
});

registerRoute(
  ({ url }) => Boolean(designer(url)),
  async ({ url, request }) => {
    const fichier = /** @type {Fichier} */ (designer(url));
    const gardee = await lire(fichier);
    if (!gardee) return fetch(request);
    return fichier.immuable ? gardee : auPlusFrais(request, gardee);
  },
);
registerRoute(
  ({ url, request }) => request.mode === "navigate" && url.href.startsWith(`${racine}pdf/`),
  ({ request }) => fetch(request).catch(() => Response.redirect(`${racine}hors-ligne.html#absent`)),
);
