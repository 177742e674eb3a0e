// Un résultat : son lien, sa place dans le cours, et l'extrait où se lisent les mots trouvés.
import { MOT, racine } from "./mots.js";

const FORMULE = /\ue000([^\ue001]*)\ue001/;
const [AVANT, LONGUEUR, LIGNES] = [70, 260, 3];

/** @param {string} balise @param {(Node | string)[]} enfants */
function creer(balise, ...enfants) {
  const element = document.createElement(balise);
  element.append(...enfants);
  return element;
}

/** @param {string} texte @param {Set<string>} racines */
const trouves = (texte, racines) =>
  [...texte.matchAll(MOT)].filter(([mot]) => racines.has(racine(mot)));

/** @param {string} texte @param {Set<string>} racines */
function surligner(texte, racines) {
  let fin = 0;
  const morceaux = trouves(texte, racines).flatMap(({ 0: mot, index }) => {
    const avant = texte.slice(fin, index);
    fin = index + mot.length;
    return [avant, creer("mark", mot)];
  });
  return [...morceaux, texte.slice(fin)];
}

/** Vide, la formule ne s'écrit pas en une ligne. @param {string} symboles */
function formule(symboles) {
  const morceaux = symboles
    .split(/([a-zA-Z]{3,}|ln|[a-zA-Zα-ω]\p{M}*)/u)
    .map((m, rang) => (rang % 2 && !/^[a-zA-Z]{2}/.test(m) ? creer("var", m) : m));
  const element = symboles ? creer("span", ...morceaux) : creer("span", "[formule]");
  element.className = symboles ? "symboles" : "omise";
  return element;
}

/** @param {string} texte @param {Set<string>} racines */
const composer = (texte, racines) =>
  texte.split(FORMULE).flatMap((m, rang) => (rang % 2 ? [formule(m)] : surligner(m, racines)));

/** Ni un mot ni une formule ne sont coupés. @param {string} texte @param {Set<string>} racines */
function extrait(texte, racines) {
  const premier = trouves(texte, racines)[0]?.index ?? 0;
  const debut = premier < LONGUEUR - AVANT ? 0 : premier - AVANT;
  const blocs = [...texte.matchAll(/(?:\ue000[^\ue001]*\ue001|[^ ])+/g)];
  const gardes = blocs.filter((b) => b.index + b[0].length > debut && b.index < debut + LONGUEUR);
  const [ouvre, ferme] = [gardes[0] !== blocs[0], gardes.at(-1) !== blocs.at(-1)];
  const coupe = `${ouvre ? "… " : ""}${gardes.map(([bloc]) => bloc).join(" ")}${ferme ? " …" : ""}`;
  return creer("p", ...composer(coupe, racines));
}

/** @param {string} code @param {Set<string>} racines */
function extraitDeCode(code, racines) {
  const lignes = code.split("\n").filter((ligne) => ligne.trim());
  const comptes = lignes.map((l) => new Set(trouves(l, racines).map(([m]) => racine(m))).size);
  const debut = comptes.indexOf(Math.max(...comptes));
  return creer("pre", ...surligner(lignes.slice(debut, debut + LIGNES).join("\n"), racines));
}

/** @param {import("./moteur.js").Resultat} resultat @param {Set<string>} racines */
export function presenter({ rubrique, passage }, racines) {
  const { adresse, ancre, lieu, etiquette, titre, corps } = rubrique;
  const nom = [etiquette, titre].filter(Boolean).join(" · ");
  const lien = creer("a", ...composer(nom, racines));
  lien.setAttribute("href", `${adresse}#${encodeURIComponent(passage?.[0] || ancre)}`);
  const [, texte, marque] = passage ?? corps[0]?.passage ?? [];
  return creer(
    "li",
    lien,
    lieu === nom ? "" : creer("small", ...composer(lieu, new Set())),
    texte ? (marque === 1 ? extraitDeCode : extrait)(texte, racines) : "",
  );
}
