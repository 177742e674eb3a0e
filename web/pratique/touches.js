/**
 * L'éditeur sur un téléphone : les touches que son clavier cache, et des lignes qui se replient.
 * web/styles/execution.css décide des écrans où cela se voit.
 */

import { indentLess, indentMore } from "@codemirror/commands";
import { Decoration, EditorView, showPanel } from "@codemirror/view";
import { creer } from "./dom.js";

/**
 * Comme une frappe, pour que `else:` se remette en place.
 * @param {string} signe
 * @returns {(vue: EditorView) => void}
 */
const taper = (signe) => (vue) =>
  vue.dispatch(vue.state.replaceSelection(signe), { userEvent: "input.type" });

/** @type {[string, string, (vue: EditorView) => void][]} */
const TOUCHES = [
  ["←", "Désindenter", indentLess],
  ["→", "Indenter", indentMore],
  [":", "Deux-points", taper(":")],
  ["(", "Parenthèse ouvrante", taper("(")],
  [")", "Parenthèse fermante", taper(")")],
  ["[", "Crochet ouvrant", taper("[")],
  ["]", "Crochet fermant", taper("]")],
  ["*", "Étoile", taper("*")],
];

const touches = showPanel.of((vue) => {
  const boutons = TOUCHES.map(([signe, ariaLabel, agir]) => {
    const touche = Object.assign(creer("button", "", signe), { type: "button", ariaLabel });
    // Si l'éditeur perdait le curseur, le clavier se refermerait.
    touche.addEventListener("mousedown", (appui) => appui.preventDefault());
    touche.addEventListener("click", () => {
      agir(vue);
      vue.focus();
    });
    return touche;
  });
  const dom = creer("div", "touches", ...boutons);
  return { dom: Object.assign(dom, { role: "group", ariaLabel: "Touches de Python" }) };
});

/** La suite d'une ligne repliée se range sous son début : l'indentation reste lisible. */
const retraits = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lignes = Array.from({ length: doc.lines }, (_, rang) => doc.line(rang + 1));
  return Decoration.set(
    lignes.map(({ from, text }) => {
      const style = `--retrait:${Math.min(text.search(/[^ ]|$/), 16) + 2}ch`;
      return Decoration.line({ attributes: { style } }).range(from);
    }),
  );
});

export const surTelephone = [touches, retraits];
