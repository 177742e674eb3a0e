/**
 * Ce que montre un code exécuté sans être jugé, dans un exercice comme dans une cellule.
 * @import {Resultat} from "./python.js"
 */

import { creer, message, preformate } from "./dom.js";

/** @param {string[][]} lignes */
function tableau([entetes = [], ...lignes]) {
  /**
   * @param {string[]} cases
   * @param {"th" | "td"} balise
   */
  const rangee = (cases, balise) => creer("tr", "", ...cases.map((c) => creer(balise, "", c)));
  const corps = creer("tbody", "", ...lignes.map((ligne) => rangee(ligne, "td")));
  const table = creer("table", "", creer("thead", "", rangee(entetes, "th")), corps);
  return Object.assign(creer("div", "tableau defile", table), { tabIndex: 0 });
}

/**
 * @param {Resultat} resultat
 * @param {string} muet ce que l'on dit d'un code qui n'a rien affiché
 */
export function montrer({ etat, message: texte, sortie, valeur }, muet) {
  const blocs = [sortie, valeur].flatMap((contenu) => {
    if (!contenu) return [];
    return typeof contenu === "string" ? preformate("sortie", contenu) : tableau(contenu);
  });
  const abouti = etat === "execute";
  const dit = [abouti && !blocs.length ? muet : "", texte].filter(Boolean).join("\n");
  const ton = abouti || etat === "indisponible" ? "neutre" : "echec";
  return dit ? [...blocs, message(ton, dit)] : blocs;
}

/**
 * Ce que Python est en train de faire.
 * @param {string} texte
 * @param {number} [part]
 * @returns {(Node | string)[]}
 */
export function avancement(texte, part) {
  if (part === undefined) return texte ? [texte] : [];
  const jauge = Object.assign(creer("progress", ""), { value: part, ariaLabel: texte });
  return [texte, `\u00a0: ${Math.floor(100 * part)}\u00a0%`, jauge];
}
