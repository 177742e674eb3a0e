// Lit des formules en JSON sur l'entrée standard ; écrit leur rendu, ou leur erreur.
import { readFileSync } from "node:fs";
import katex from "katex";

/** @type {[string, boolean][]} */
const formules = JSON.parse(readFileSync(0, "utf8"));

const rendus = formules.map(([tex, displayMode]) => {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: "ignore" }) };
  } catch (erreur) {
    return { erreur: erreur instanceof katex.ParseError ? erreur.rawMessage : String(erreur) };
  }
});
process.stdout.write(JSON.stringify(rendus));
