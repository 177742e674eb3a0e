/** Petites briques HTML des laboratoires. Un texte y reste toujours du texte. */

import { typographier } from "./texte.js";

/**
 * @template {keyof HTMLElementTagNameMap} Balise
 * @param {Balise} balise @param {Record<string, string>} attributs @param {(Node | string)[]} enfants
 */
export function element(balise, attributs = {}, ...enfants) {
  const cree = document.createElement(balise);
  for (const [nom, valeur] of Object.entries(attributs)) cree.setAttribute(nom, valeur);
  cree.append(...enfants.map((e) => (typeof e === "string" ? typographier(e) : e)));
  return cree;
}

/** Ne réécrit pas un texte inchangé. @param {Element} cible @param {string} texte */
export function ecrire(cible, texte) {
  const soigne = typographier(texte);
  if (cible.textContent !== soigne) cible.textContent = soigne;
}

/** @param {string} libelle @param {() => void} action */
export function bouton(libelle, action) {
  const cree = element("button", { type: "button", class: "bouton" }, libelle);
  cree.addEventListener("click", action);
  return cree;
}

/** Un panneau titré. @param {string} titre @param {Node[]} contenu */
export function vue(titre, ...contenu) {
  const entete = element("p", { class: "labo-titre" }, titre);
  return element("div", { class: "labo-vue" }, entete, ...contenu);
}

/** @param {Record<string, string>} entrees le libellé de chaque signe de labos-vues.css */
export function legende(entrees) {
  const lignes = Object.entries(entrees).map(([signe, libelle]) =>
    element("span", {}, element("span", { "data-signe": signe }), libelle),
  );
  return element("p", { class: "labo-legende" }, ...lignes);
}

/** Une rangée de valeurs étiquetées. @param {Record<string, string>} libelles */
export function mesures(libelles) {
  const racine = element("dl", { class: "labo-mesures" });
  const cases = Object.entries(libelles).map(([nom, libelle]) => {
    const valeur = element("dd", { "data-mesure": nom });
    racine.append(element("div", {}, element("dt", {}, libelle), valeur));
    return { nom, valeur };
  });
  return {
    racine,
    /** @param {Record<string, string>} valeurs */
    afficher(valeurs) {
      for (const { nom, valeur } of cases) ecrire(valeur, valeurs[nom]);
    },
  };
}
