/**
 * Côté page : démarre le worker de Python, lui confie une tâche à la fois et l'arrête s'il le faut.
 * @typedef {object} Resultat
 * @property {string} etat celui de tuteur/page/reponses.py, ou `panne` si rien n'a pu être jugé
 * @property {string} message
 * @property {string} [sortie]
 * @property {number | null} [ligne]
 * @property {boolean} [relancer] le code a pu modifier Python
 * @typedef {object} Tache sans `nom`, ne fait que charger
 * @property {boolean} numpy
 * @property {string} [nom]
 * @property {string} [reponse]
 * @property {Record<string, string>} [reussies] les réponses que celle-ci peut appeler
 * @typedef {{etape: string, part?: number, execution?: boolean}} Avancement
 * @typedef {Avancement | {resultat: Resultat}} Nouvelle
 * @typedef {(texte: string, part?: number) => void} Avancer texte vide : c'est fini
 */

import { RACINE } from "../outils/charger.js";
import { reponsesReussies } from "./stockage.js";

// Le worker s'interrompt de lui-même plus tôt ; ceci vaut pour le code qui ne l'écoute pas.
const EXECUTION_MAX_MS = 8000;
const SILENCE_MAX_MS = 60_000;
const UTILISE_NUMPY = /^[^#\n]*\bnp\.\w|^\s*(import|from)\s+numpy\b/m;

/** @type {Worker | null} */
let interprete = null;
/** @type {Promise<unknown>} */
let file = Promise.resolve();
/** @type {Set<boolean>} */
const anticipes = new Set();
/** Les exercices qui attendent Python en voient tous l'avancement. @type {Avancer[]} */
const spectateurs = [];

/** @param {string} cause */
const panne = (cause) => ({
  etat: "panne",
  message: `${cause} Votre réponse est gardée\u00a0: appuyez sur «\u00a0Vérifier\u00a0» pour réessayer.`,
});
const INJOIGNABLE = "Le téléchargement de Python a échoué. Vérifiez votre connexion.";
const SANS_FIN = {
  etat: "interrompu",
  message:
    `✗ Votre code a été arrêté au bout de ${EXECUTION_MAX_MS / 1000}\u00a0secondes. ` +
    "Cherchez une boucle sans fin ou un calcul démesuré.",
};

/**
 * @param {Tache} tache
 * @returns {Promise<Resultat>}
 */
function confier(tache) {
  return new Promise((rendre) => {
    interprete ??= new Worker(new URL("_static/pratique-python.module.js", RACINE), {
      type: "module",
    });
    let minuterie = setTimeout(finir, SILENCE_MAX_MS, panne(INJOIGNABLE));
    /** @param {Resultat} resultat */
    function finir(resultat) {
      clearTimeout(minuterie);
      if (resultat.etat === "panne" || resultat === SANS_FIN || resultat.relancer) {
        interprete?.terminate();
        interprete = null;
        // La prochaine frappe recharge Python, sauf si c'est son chargement qui échoue.
        if (resultat.etat !== "panne") anticipes.clear();
      }
      rendre(resultat);
    }
    interprete.onerror = (erreur) => {
      erreur.preventDefault();
      finir(panne(INJOIGNABLE));
    };
    interprete.onmessage = (/** @type {MessageEvent<Nouvelle>} */ { data }) => {
      if ("resultat" in data) {
        const { resultat } = data;
        return finir(resultat.etat === "panne" ? panne(resultat.message) : resultat);
      }
      clearTimeout(minuterie);
      minuterie = data.execution
        ? setTimeout(finir, EXECUTION_MAX_MS, SANS_FIN)
        : setTimeout(finir, SILENCE_MAX_MS, panne(INJOIGNABLE));
      for (const avancer of spectateurs) avancer(data.etape, data.part);
    };
    interprete.postMessage(tache);
  });
}

/**
 * @param {Tache} tache
 * @param {Avancer} avancer
 * @returns {Promise<Resultat>}
 */
function enfiler(tache, avancer) {
  spectateurs.push(avancer);
  avancer(tache.nom ? "Vérification…" : "Chargement…");
  const suite = file
    .then(() => confier(tache))
    .catch(() => panne("Ce navigateur refuse de démarrer Python."))
    .finally(() => {
      spectateurs.shift();
      if (!spectateurs.includes(avancer)) avancer("");
    });
  file = suite;
  return suite;
}

/**
 * Charge Python pendant que le lecteur écrit. Un échec attendra la vérification pour se dire.
 * @param {string} reponse
 * @param {Avancer} avancer
 */
export function anticiper(reponse, avancer) {
  const numpy = UTILISE_NUMPY.test(reponse);
  const econome = Reflect.get(navigator, "connection")?.saveData;
  if (anticipes.has(numpy) || econome || location.protocol === "file:") return;
  anticipes.add(numpy).add(false);
  enfiler({ numpy }, avancer);
}

/**
 * @param {string} nom
 * @param {string} reponse
 * @param {Avancer} avancer
 * @returns {Promise<Resultat>}
 */
export async function verifier(nom, reponse, avancer) {
  if (location.protocol === "file:") {
    return {
      etat: "panne",
      message:
        "Le navigateur ne lance pas Python sur un site ouvert depuis le disque. Lancez " +
        "`python -m http.server --bind 127.0.0.1` dans le dossier du site, puis ouvrez " +
        "l’adresse affichée.",
    };
  }
  return enfiler({ nom, reponse, reussies: reponsesReussies(), numpy: false }, avancer);
}
