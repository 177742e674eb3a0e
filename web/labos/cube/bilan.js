/** La preuve, en mots et en table de vérité. */

import { element } from "../commun/elements.js";
import { combinaison, nombre } from "../commun/texte.js";
import { SOMMETS, score, somme } from "./modele.js";

/** @typedef {import("./modele.js").Preuve} Preuve */

/** @param {Preuve} preuve @returns {[string, string]} le verdict et sa phrase */
export function bilan(preuve) {
  if ("poids" in preuve) {
    const [w1, w2, w3] = preuve.poids;
    const forme = combinaison([
      [w1, "x₁"],
      [w2, "x₂"],
      [w3, "x₃"],
      [preuve.biais, ""],
    ]);
    return [
      "separable",
      preuve.poids.some(Boolean)
        ? `Séparable : f vaut 1 exactement là où ${forme} > 0. Le plan coupe toutes les arêtes ` +
          "dont les deux bouts diffèrent, et elles seules."
        : `Séparable : f est constante, et il suffit de prendre w = 0 et b = ${forme}.`,
    ];
  }
  const [vrais, faux] = [preuve.vrais, preuve.faux].map((sommets) =>
    sommets.map((sommet) => sommet.join("")).join(" + "),
  );
  return [
    "non-separable",
    `Non séparable. Certificat : ${vrais} (où f = 1) et ${faux} (où f = 0) ont la même somme, ` +
      `(${somme(preuve.vrais).join(", ")}). Les deux segments ont donc le même milieu, ` +
      "qui devrait se trouver des deux côtés du plan à la fois.",
  ];
}

/** La table de vérité, avec la part de chaque sommet dans la preuve. @param {string} f @param {Preuve} preuve */
export function table(f, preuve) {
  const role = (/** @type {number[]} */ sommet) => {
    if ("poids" in preuve) return nombre(score(preuve, sommet));
    return [...preuve.vrais, ...preuve.faux].map(String).includes(String(sommet)) ? "oui" : "–";
  };
  const entetes = ["x₁x₂x₃", "f", "poids" in preuve ? "w·x + b" : "certificat"];
  const lignes = SOMMETS.map((sommet, rang) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, sommet.join("")),
      element("td", {}, element("span", { "data-signe": `classe-${f[rang]}` }), f[rang]),
      element("td", {}, role(sommet)),
    ),
  );
  return [
    element(
      "thead",
      {},
      element("tr", {}, ...entetes.map((e) => element("th", { scope: "col" }, e))),
    ),
    element("tbody", {}, ...lignes),
  ];
}
