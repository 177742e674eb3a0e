/**
 * Côté worker : fait tourner tuteur/page/reponses.py dans Pyodide.
 * @import {Nouvelle, Resultat, Tache} from "./python.js"
 */

import { DOSSIER, EchecDeTelechargement, lireManifeste, telecharger } from "./telechargement.js";

const BATTEMENT_MS = 50;
const PAQUETS = "/paquets";

/** @param {Nouvelle} nouvelle */
const annoncer = (nouvelle) => postMessage(nouvelle);

let echeance = Number.POSITIVE_INFINITY;
// Pyodide consulte sans cesse cette case, prévue pour un SharedArrayBuffer que GitHub Pages ne
// permet pas. Y lire 2 (SIGINT) donne la main à tuteur/juge/garde.py, qui regarde sa montre.
const signal = {
  get 0() {
    if (Date.now() < echeance) return 0;
    echeance = Date.now() + BATTEMENT_MS;
    return 2;
  },
  set 0(_acquitte) {},
};

/** @param {ArrayBuffer} octets */
function importerModule(octets) {
  return import(URL.createObjectURL(new Blob([octets], { type: "text/javascript" })));
}

/**
 * Démarre Pyodide sur les fichiers déjà reçus. Laissé à lui-même, il les téléchargerait sans dire
 * où il en est, et attendrait sans fin en cas d'échec.
 * @param {Record<string, ArrayBuffer>} recus
 * @param {import("pyodide").LockfileInfo} info
 */
async function amorcer(recus, info) {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await importerModule(recus["pyodide.mjs"]);
  const reseau = fetch;
  globalThis.fetch = async (adresse) =>
    new Response(recus[String(adresse).slice(DOSSIER.length)], {
      headers: { "Content-Type": "application/wasm" },
    });
  try {
    return await loadPyodide({
      indexURL: DOSSIER,
      packageBaseUrl: DOSSIER,
      lockFileContents: { info, packages: {} },
      createPyodideModule: (await importerModule(recus["pyodide.asm.mjs"])).default,
      env: { PYTHONPATH: PAQUETS },
      jsglobals: {},
    });
  } finally {
    globalThis.fetch = reseau;
  }
}

async function demarrer() {
  const manifeste = await lireManifeste();
  const { numpy, ...socle } = manifeste.fichiers;
  const recus = await telecharger("Python", socle, annoncer);
  annoncer({ etape: "Démarrage de Python…" });
  const pyodide = await amorcer(recus, manifeste.pyodide);
  /** @param {ArrayBuffer} archive */
  function installer(archive) {
    pyodide.unpackArchive(archive, "zip", { extractDir: PAQUETS });
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  }
  installer(recus.tuteur);
  const reponses = pyodide.pyimport("tuteur.page.reponses");
  reponses.preparer();
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (signal)));
  let avecNumpy = false;

  return {
    async ajouterNumpy() {
      if (avecNumpy) return;
      const archives = await telecharger("NumPy", { numpy }, annoncer);
      annoncer({ etape: "Démarrage de NumPy…" });
      installer(archives.numpy);
      pyodide.runPython("import numpy");
      avecNumpy = true;
    },
    /**
     * @param {string} nom
     * @param {string} reponse
     * @param {Record<string, string>} reussies
     * @returns {Resultat}
     */
    juger(nom, reponse, reussies) {
      annoncer({ etape: "Vérification…", execution: true });
      echeance = Date.now() + BATTEMENT_MS;
      try {
        return JSON.parse(reponses.repondre(nom, reponse, JSON.stringify(reussies)));
      } finally {
        echeance = Number.POSITIVE_INFINITY;
      }
    },
  };
}

/** @type {Awaited<ReturnType<typeof demarrer>> | undefined} */
let python;

/**
 * @param {Tache} tache
 * @returns {Promise<Resultat>}
 */
async function accomplir(tache) {
  const { nom, reponse = "", reussies = {}, numpy } = tache;
  python ??= await demarrer();
  if (numpy) await python.ajouterNumpy();
  if (!nom) return { etat: "pret", message: "" };
  const resultat = python.juger(nom, reponse, reussies);
  return resultat.etat === "numpy" && !numpy ? accomplir({ ...tache, numpy: true }) : resultat;
}

/** @param {MessageEvent<Tache>} demande */
export async function servir({ data }) {
  const resultat = await accomplir(data).catch((erreur) => {
    if (erreur instanceof EchecDeTelechargement) return { etat: "panne", message: erreur.message };
    const cause = String(erreur).trim().split("\n").at(-1);
    const message = python
      ? `Python s’est arrêté (\`${cause}\`). Cherchez une récursion sans fin ou un objet démesuré.`
      : `Python n’a pas pu démarrer dans ce navigateur (\`${cause}\`).`;
    return { etat: "panne", message };
  });
  annoncer({ resultat });
}
