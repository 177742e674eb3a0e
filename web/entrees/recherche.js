// La page de recherche. La requête tient dans l'adresse : « Précédent » la retrouve.
import { Moteur } from "../recherche/moteur.js";
import { presenter } from "../recherche/resultat.js";

const PAR_PAGE = 20;
// Safari limite le nombre de réécritures de l'adresse par seconde.
const DELAI_ADRESSE_MS = 300;

const moteur = new Moteur(/** @type {any} */ (self).fiches);
const champ = /** @type {HTMLInputElement} */ (document.getElementById("requete"));
const compte = /** @type {HTMLElement} */ (document.getElementById("compte"));
const liste = /** @type {HTMLElement} */ (document.getElementById("resultats"));
const suite = /** @type {HTMLElement} */ (document.getElementById("suite"));
let reponse = moteur.chercher("");
let minuterie = 0;

/** @param {number} nombre */
function montrerJusqua(nombre) {
  const { resultats, racines } = reponse;
  liste.append(...resultats.slice(liste.children.length, nombre).map((r) => presenter(r, racines)));
  suite.hidden = nombre >= resultats.length;
}

function annoncer() {
  const { resultats, racines, corrigee } = reponse;
  if (!champ.value.trim()) return "";
  if (!racines.size) return "Ajoutez un mot plus précis.";
  if (!resultats.length)
    return `Aucun résultat${champ.value.trim().includes(" ") ? "\u00a0: essayez avec moins de mots." : ""}`;
  const nombre = `${resultats.length} résultat${resultats.length > 1 ? "s" : ""}`;
  return corrigee ? `${nombre} pour «\u00a0${corrigee}\u00a0»` : nombre;
}

function chercher(nombre = PAR_PAGE) {
  reponse = moteur.chercher(champ.value);
  compte.textContent = annoncer();
  liste.replaceChildren();
  montrerJusqua(nombre);
}

function retenir() {
  clearTimeout(minuterie);
  const adresse = new URL(location.href);
  if (champ.value) adresse.searchParams.set("q", champ.value);
  else adresse.searchParams.delete("q");
  history.replaceState({ montres: liste.children.length }, "", adresse);
}

champ.addEventListener("input", () => {
  chercher();
  clearTimeout(minuterie);
  minuterie = window.setTimeout(retenir, DELAI_ADRESSE_MS);
});
champ.form?.addEventListener("submit", (envoi) => {
  envoi.preventDefault();
  retenir();
  // Sur un téléphone, cela range aussi le clavier.
  liste.querySelector("a")?.focus();
});
liste.addEventListener("click", retenir);
suite.addEventListener("click", () => {
  const montres = liste.children.length;
  montrerJusqua(montres + PAR_PAGE);
  liste.children[montres].querySelector("a")?.focus();
  retenir();
});

compte.classList.remove("attente");
// Ce que le lecteur a tapé pendant que l'index arrivait passe avant l'adresse.
if (champ.value) retenir();
else champ.value = (new URLSearchParams(location.search).get("q") ?? "").slice(0, champ.maxLength);
chercher(Math.max(PAR_PAGE, history.state?.montres ?? 0));
