/** Les commandes d'un laboratoire, tirées de la déclaration de ses paramètres. */

import { element } from "./elements.js";
import { accepte } from "./reglage.js";
import { lireNombre, nombre } from "./texte.js";

/**
 * @typedef {import("./reglage.js").Parametre} Parametre
 * @typedef {object} Ecoute
 * @property {(valeur: string) => void} changer
 * @property {(reproche: string) => void} refuser la commande revient alors au réglage en cours
 * @typedef {{ racine: HTMLElement, afficher: (valeur: string) => void }} Commande
 * @typedef {(id: string, parametre: Parametre, ecoute: Ecoute) => Commande} Fabrique
 */

/** @param {string} id @param {string} libelle @param {HTMLElement[]} contenu */
function champ(id, libelle, ...contenu) {
  return element(
    "div",
    { class: "labo-champ" },
    element("label", { for: id }, libelle),
    ...contenu,
  );
}

/** @type {Fabrique} */
function liste(id, { libelle, options }, { changer }) {
  const lignes = Object.entries(options).map(([value, nom]) => element("option", { value }, nom));
  const choix = element("select", { id }, ...lignes);
  choix.addEventListener("change", () => changer(choix.value));
  return {
    racine: champ(id, libelle, choix),
    afficher(valeur) {
      choix.value = valeur;
    },
  };
}

/** @type {Fabrique} */
function cases(id, { libelle, options }, { changer, refuser }) {
  const racine = element("fieldset", { id, class: "labo-cases" }, element("legend", {}, libelle));
  const coches = Object.entries(options).map(([value, nom]) => {
    const coche = element("input", { type: "checkbox", value });
    racine.append(element("label", {}, coche, nom));
    return coche;
  });
  racine.addEventListener("change", () => {
    const choisies = coches.filter((coche) => coche.checked).map((coche) => coche.value);
    if (choisies.length) changer(choisies.join());
    else refuser(`${libelle} : gardez au moins une case cochée.`);
  });
  return {
    racine,
    afficher(valeur) {
      for (const coche of coches) coche.checked = valeur.split(",").includes(coche.value);
    },
  };
}

/** @type {Fabrique} */
function curseur(id, { libelle, crans }, { changer }) {
  const glissiere = element("input", { id, type: "range", max: String(crans.length - 1) });
  const lecture = element("span", { class: "labo-valeur", "aria-hidden": "true" });
  glissiere.addEventListener("input", () => changer(String(crans[glissiere.valueAsNumber])));
  return {
    racine: champ(id, libelle, lecture, glissiere),
    afficher(valeur) {
      const ecarts = crans.map((cran) => Math.abs(cran - +valeur));
      glissiere.valueAsNumber = ecarts.indexOf(Math.min(...ecarts));
      lecture.textContent = nombre(+valeur, 6);
      glissiere.setAttribute("aria-valuetext", lecture.textContent);
    },
  };
}

/** Un curseur dont on peut aussi taper la valeur, entre deux crans. @type {Fabrique} */
function saisie(id, parametre, ecoute) {
  const base = curseur(id, parametre, ecoute);
  const texte = element("input", {
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    "aria-label": `${parametre.libelle}, valeur exacte`,
  });
  base.racine.querySelector(".labo-valeur")?.replaceWith(texte);
  texte.addEventListener("change", () => {
    const valeur = String(lireNombre(texte.value));
    if (accepte(parametre, valeur)) ecoute.changer(valeur);
    else
      ecoute.refuser(`${parametre.libelle} : il faut ${parametre.attendu.replaceAll(".", ",")}.`);
  });
  return {
    racine: base.racine,
    afficher(valeur) {
      base.afficher(valeur);
      texte.value = String(+valeur).replace(".", ",");
    },
  };
}

/** Un paramètre dont la commande manque ici est réglé par le laboratoire lui-même. */
export const FABRIQUES = new Map(Object.entries({ liste, cases, curseur, saisie }));
