/**
 * Côté worker : fait tourner tuteur/page/reponses.py dans Pyodide.
 * @import {Nouvelle, Resultat, Tache} from "./python.js"
 */

import {
  DOSSIER,
  EchecDeTelechargement,
  lireLecon,
  lireManifeste,
  telecharger,
} from "./telechargement.js";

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

/** @param {ArrayBuffer} archive voir edition/sorties/site/interprete.py */
function decomprimer(archive) {
  const flux = new Blob([archive]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(flux).arrayBuffer();
}

/** @param {boolean} avecNumpy il se télécharge alors pendant que Python démarre */
async function demarrer(avecNumpy) {
  const manifeste = await lireManifeste();
  const { numpy, ...socle } = manifeste.fichiers;
  const recus = await telecharger("Python", socle, annoncer);
  const recevoirNumpy = async () =>
    decomprimer((await telecharger("NumPy", { numpy }, annoncer)).numpy);
  const enRoute = avecNumpy ? recevoirNumpy() : null;
  enRoute?.catch(() => {}); // Son échec se dira quand on l'attendra.
  annoncer({ etape: "Démarrage de Python…" });
  const [standard, tuteur] = await Promise.all([recus.python, recus.tuteur].map(decomprimer));
  const pyodide = await amorcer({ ...recus, "python_stdlib.zip": standard }, manifeste.pyodide);
  /** @param {ArrayBuffer} archive */
  function installer(archive) {
    const octets = new Uint8Array(archive);
    let debut = octets.indexOf(10) + 1;
    const tailles = JSON.parse(new TextDecoder().decode(octets.subarray(0, debut)));
    for (const [nom, taille] of Object.entries(tailles)) {
      const chemin = `${PAQUETS}/${nom}`;
      pyodide.FS.mkdirTree(chemin.slice(0, chemin.lastIndexOf("/")));
      pyodide.FS.writeFile(chemin, octets.subarray(debut, debut + taille));
      debut += taille;
    }
    pyodide.runPython(`import sys; sys.path_importer_cache.pop("${PAQUETS}", None)`);
  }
  installer(tuteur);
  const reponses = pyodide.pyimport("tuteur.page.reponses");
  reponses.preparer();
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (signal)));
  let numpyInstalle = false;

  return {
    async ajouterNumpy() {
      if (numpyInstalle) return;
      const archive = await (enRoute ?? recevoirNumpy());
      annoncer({ etape: "Démarrage de NumPy…" });
      installer(archive);
      pyodide.runPython("import numpy");
      numpyInstalle = true;
    },
    /**
     * @param {object} demande
     * @returns {Resultat}
     */
    repondre(demande) {
      annoncer({ execution: true });
      echeance = Date.now() + BATTEMENT_MS;
      try {
        return JSON.parse(reponses.repondre(JSON.stringify(demande)));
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
  const { adresses, ...place } = tache.lecon;
  const [pret, lecon] = await Promise.all([python ?? demarrer(tache.numpy), lireLecon(adresses)]);
  python = pret;
  if (tache.numpy) await python.ajouterNumpy();
  if (tache.action === "charger") return { etat: "pret", message: "" };
  const resultat = python.repondre({ ...tache, lecon: { ...lecon, ...place } });
  if (resultat.complements?.length) {
    annoncer({ etape: "Chargement des données…" });
    return accomplir({
      ...tache,
      lecon: { ...place, adresses: [...adresses, ...resultat.complements] },
    });
  }
  const manque = resultat.etat === "numpy" && !tache.numpy;
  return manque ? accomplir({ ...tache, numpy: true }) : resultat;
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
