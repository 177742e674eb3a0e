// La page de recherche : ni les accents, ni la casse, ni le pluriel ne comptent.
import MiniSearch from "minisearch";

/** @type {{lien: string, page: string, titre: string, texte: string}[]} */
const fiches = /** @type {any} */ (self).fiches;
const champ = /** @type {HTMLInputElement} */ (document.getElementById("requete"));
const compte = /** @type {HTMLElement} */ (document.getElementById("compte"));
const liste = /** @type {HTMLElement} */ (document.getElementById("resultats"));
const MOT = /[\p{L}\p{M}\p{N}]+/gu;

/** @param {string} mot */
const plier = (mot) =>
  mot
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("œ", "oe")
    .replace(/(?<=...)[sx]$/, "");

const index = new MiniSearch({
  fields: ["page", "titre", "texte"],
  tokenize: (texte) => texte.match(MOT) ?? [],
  processTerm: plier,
  searchOptions: {
    boost: { page: 6, titre: 3 },
    // Le glossaire définit un mot ; c'est le chapitre qui l'enseigne.
    boostDocument: (rang) => (fiches[rang].lien.startsWith("chapitres/") ? 1 : 0.3),
    combineWith: "AND",
    prefix: true,
  },
});
index.addAll(fiches.map((fiche, id) => ({ ...fiche, id })));

/** @param {string} balise @param {(Node | string)[]} enfants */
function creer(balise, ...enfants) {
  const element = document.createElement(balise);
  element.append(...enfants);
  return element;
}

/** Le passage qui entoure le premier mot trouvé. @param {string} texte @param {string[]} termes */
function extrait(texte, termes) {
  const mots = [...texte.matchAll(MOT)];
  const premier = mots.findIndex(([mot]) => termes.includes(plier(mot)));
  const fenetre = mots.slice(Math.max(0, premier - 10)).slice(0, 34);
  const morceaux = fenetre.flatMap(({ 0: mot, index: debut }, rang) => [
    termes.includes(plier(mot)) ? creer("mark", mot) : mot,
    texte.slice(debut + mot.length, fenetre[rang + 1]?.index ?? 0),
  ]);
  return creer("p", premier > 10 ? "… " : "", ...morceaux, "…");
}

function chercher() {
  const requete = champ.value.trim().slice(0, champ.maxLength);
  const trouves = index.search(requete);
  const s = trouves.length > 1 ? "s" : "";
  compte.textContent = requete && `${trouves.length || "Aucun"} résultat${s}`;
  liste.replaceChildren(
    ...trouves.map(({ id, terms }) => {
      const { lien, page, titre, texte } = fiches[id];
      const ancre = Object.assign(creer("a", titre), { href: lien });
      return creer("li", ancre, creer("small", page === titre ? "" : page), extrait(texte, terms));
    }),
  );
}

champ.value = new URLSearchParams(location.search).get("q") ?? "";
champ.addEventListener("input", chercher);
chercher();
