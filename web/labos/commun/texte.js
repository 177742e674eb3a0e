/** Nombres et phrases à la française. */

const DECIMAL = new Intl.NumberFormat("fr", { maximumSignificantDigits: 15 });
const CHIFFRES_EN_EXPOSANT = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {number} n */
export function exposant(n) {
  const chiffres = [...String(Math.abs(n))].map((chiffre) => CHIFFRES_EN_EXPOSANT[+chiffre]);
  return (n < 0 ? "⁻" : "") + chiffres.join("");
}

/**
 * Écrit « 0,8315 » ou « 3·10⁻⁵ ».
 * @param {number} valeur @param {number} chiffres significatifs
 * @returns {string}
 */
export function nombre(valeur, chiffres = 4) {
  if (!Number.isFinite(valeur)) return "hors limites";
  if (valeur < 0) return `−${nombre(-valeur, chiffres)}`;
  const [mantisse, puissance] = valeur
    .toExponential(chiffres - 1)
    .split("e")
    .map(Number);
  if (puissance > -4 && puissance < 5) return DECIMAL.format(+valeur.toPrecision(chiffres));
  return `${mantisse === 1 ? "" : `${DECIMAL.format(mantisse)}·`}10${exposant(puissance)}`;
}

/**
 * Relit ce qu'écrit `nombre`, ou ce qu'un clavier permet : « 3e-5 », « 3×10^-5 ». Sinon, NaN.
 * @param {string} texte
 */
export function lireNombre(texte) {
  const simple = texte
    .replace(/[⁻⁺]?[⁰¹²³⁴-⁹]+/, "^$&")
    .normalize("NFKC")
    .replace(/\s/g, "")
    .replace(/[−–]/g, "-")
    .replace(",", ".")
    .replace(/^([-+]?)(?=10(\^|\*\*))/, (signe) => `${signe}1·`)
    .replace(
      /[·⋅×x*]10(?:\^|\*\*)([-+]?\d+|\([-+]?\d+\))$/,
      (_, n) => `e${n.replace(/[()]/g, "")}`,
    );
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(simple) ? Number(simple) : Number.NaN;
}

/** @param {number} valeur positive @param {number} decimales */
export const fixe = (valeur, decimales) => valeur.toFixed(decimales).replace(".", ",");

/** @param {number} part entre 0 et 1 */
export const pourcent = (part) => `${fixe(100 * part, 1)}\u202f%`;

/** Écrit « 1 époque », « 2 époques ». @param {number} n @param {string} nom */
export const compte = (n, nom) => `${DECIMAL.format(n)}\u00a0${nom}${n > 1 ? "s" : ""}`;

/** Écrit « 2x₁ − x₂ + 3 ». @param {[number, string][]} termes coefficient et symbole */
export function combinaison(termes) {
  const ecrits = termes
    .filter(([coefficient]) => coefficient !== 0)
    .map(([coefficient, symbole], rang) => {
      const signe = (rang ? [" + ", " − "] : ["", "−"])[+(coefficient < 0)];
      const facteur = nombre(Math.abs(coefficient));
      return signe + (facteur === "1" && symbole ? "" : facteur) + symbole;
    });
  return ecrits.join("") || "0";
}

/** Pose les espaces insécables et les apostrophes courbes. @param {string} phrase */
export function typographier(phrase) {
  return phrase
    .replace(/ ([:;?!»=])/g, "\u00a0$1")
    .replace(/([«=]) /g, "$1\u00a0")
    .replaceAll("'", "’");
}
