/**
 * L'éditeur de code, sur CodeMirror. Son apparence est dans web/styles/pratique.css.
 * @import {CreerEditeur} from "./saisie.js"
 * @import {DecorationSet} from "@codemirror/view"
 * @import {StateEffectType} from "@codemirror/state"
 */

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { surTelephone } from "./touches.js";

/** @type {StateEffectType<number | null>} */
const signalement = StateEffect.define();

/** @type {StateField<DecorationSet>} */
const ligneFautive = StateField.define({
  create: () => Decoration.none,
  update(marques, { effects, docChanged, newDoc }) {
    const effet = effects.find((e) => e.is(signalement));
    if (!effet) return docChanged ? Decoration.none : marques;
    if (!effet.value) return Decoration.none;
    const { from } = newDoc.line(Math.min(effet.value, newDoc.lines));
    return Decoration.set(Decoration.line({ class: "ligne-fautive" }).range(from));
  },
  provide: (champ) => EditorView.decorations.from(champ),
});

/** Tab n'indente qu'après un clic ou une frappe : qui ne fait que traverser la page passe. */
function tabulation() {
  let engage = false;
  return [
    EditorView.domEventObservers({
      pointerdown() {
        engage = true;
      },
      keydown({ key }) {
        if (key !== "Tab" && key !== "Shift") engage = key !== "Escape";
      },
      blur() {
        if (document.hasFocus()) engage = false;
      },
    }),
    keymap.of([
      {
        key: "Tab",
        run: (vue) => engage && indentMore(vue),
        shift: (vue) => engage && indentLess(vue),
      },
    ]),
  ];
}

/** @type {CreerEditeur} */
export function creerEditeur(zone, { change, valider, executer = valider }) {
  const lanceurs = Object.entries({ Ctrl: valider, Meta: valider, Shift: valider, Alt: executer });
  const raccourcis = lanceurs.map(([touche, lancer]) => ({
    key: `${touche}-Enter`,
    run() {
      lancer();
      return true;
    },
  }));
  const etiquette = zone.labels[0];
  const avaitLeCurseur = document.activeElement === zone;
  const annulations = new Compartment();
  const vue = new EditorView({
    doc: zone.value,
    selection: { anchor: zone.selectionStart, head: zone.selectionEnd },
    extensions: [
      keymap.of(raccourcis),
      tabulation(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      annulations.of(history()),
      lineNumbers(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      // L'espace insécable, vite tapée sur un clavier français, est une erreur de syntaxe.
      highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
      ligneFautive,
      surTelephone,
      EditorState.phrases.of({
        "Control character": "Caractère invisible",
        "Selection deleted": "Sélection supprimée",
      }),
      EditorView.contentAttributes.of({
        id: zone.id,
        tabindex: "0",
        "aria-label": zone.ariaLabel ?? "Votre code",
        "aria-describedby": zone.getAttribute("aria-describedby") ?? "",
      }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((t) => t.docChanged && !t.annotation(Transaction.remote))) change();
      }),
    ],
  });
  zone.replaceWith(vue.dom);
  etiquette?.removeAttribute("for");
  etiquette?.addEventListener("click", () => vue.focus());
  if (avaitLeCurseur) vue.focus();

  return {
    lire: () => vue.state.doc.toString(),
    ecrire(insert) {
      // Ce texte vient d'ailleurs : l'historique repart de lui, sans quoi Ctrl+Z l'effacerait.
      vue.dispatch({
        changes: { from: 0, to: vue.state.doc.length, insert },
        annotations: Transaction.remote.of(true),
        effects: annulations.reconfigure([]),
      });
      vue.dispatch({ effects: annulations.reconfigure(history()) });
    },
    cibler: () => vue.focus(),
    signaler: (ligne) => vue.dispatch({ effects: signalement.of(ligne) }),
  };
}
