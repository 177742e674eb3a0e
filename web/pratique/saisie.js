/**
 * Là où l'on tape : un champ, ou une zone de texte que CodeMirror remplace à l'approche.
 * @typedef {object} Saisie
 * @property {() => string} lire
 * @property {(texte: string) => void} ecrire sans déclencher `change`
 * @property {() => void} cibler y place le curseur
 * @property {(ligne: number | null) => void} signaler surligne une ligne fautive
 * @typedef {{change: () => void, valider: () => void, executer?: () => void}} Rappels
 * @typedef {(zone: HTMLTextAreaElement, rappels: Rappels) => Saisie} CreerEditeur
 */

import { aLApproche, charger } from "../outils/charger.js";

const LIGNES_MAX = 32;

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} champ
 * @param {Rappels} rappels
 * @returns {Saisie}
 */
export function saisieNative(champ, { change, valider, executer = valider }) {
  champ.addEventListener("input", change);
  /** @type {HTMLElement} */ (champ).addEventListener("keydown", (touche) => {
    const suffit = champ instanceof HTMLInputElement || touche.ctrlKey || touche.metaKey;
    if (touche.key !== "Enter" || touche.isComposing) return;
    if (suffit) valider();
    else if (touche.altKey) executer();
  });
  return {
    lire: () => champ.value,
    ecrire(texte) {
      champ.value = texte;
    },
    cibler: () => champ.focus(),
    signaler() {},
  };
}

/**
 * Le cadre fixe la hauteur : l'éditeur prend la place de la zone sans rien déplacer.
 * @param {HTMLTextAreaElement} zone
 * @param {Rappels} rappels
 * @returns {Saisie}
 */
export function saisieDeCode(zone, { change, ...lanceurs }) {
  const cadre = /** @type {HTMLElement} */ (zone.parentElement);
  const minimum = Number(cadre.style.getPropertyValue("--lignes"));
  function ajuster() {
    const lignes = Math.min(saisie.lire().split("\n").length + 1, LIGNES_MAX);
    cadre.style.setProperty("--lignes", String(Math.max(minimum, lignes)));
  }
  const rappels = {
    change() {
      ajuster();
      change();
    },
    ...lanceurs,
  };
  let saisie = saisieNative(zone, rappels);

  async function enrichir() {
    try {
      await charger("pratique-editeur");
    } catch {
      return; // La zone de texte fait l'affaire ; le prochain clic retentera.
    }
    /** @type {CreerEditeur} */
    const creerEditeur = Reflect.get(globalThis, "creerEditeur");
    if (zone.isConnected) saisie = creerEditeur(zone, rappels);
  }
  aLApproche(cadre, enrichir);
  zone.addEventListener("focus", enrichir);

  return {
    lire: () => saisie.lire(),
    ecrire(texte) {
      saisie.ecrire(texte);
      ajuster();
    },
    cibler: () => saisie.cibler(),
    signaler: (ligne) => saisie.signaler(ligne),
  };
}
