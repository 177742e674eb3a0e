// La définition d'un terme se lit sur place. Faute de mieux, son lien mène au glossaire.
import { charger, RACINE } from "../outils/charger.js";
import { fermable } from "./menus.js";

const MARGE = 12;

export function installerTermes() {
  const bulle = document.createElement("div");
  bulle.className = "bulle";
  bulle.tabIndex = -1;
  bulle.setAttribute("role", "dialog");
  bulle.setAttribute("aria-labelledby", "terme-defini");
  /** Le terme de la page d'où la bulle s'est ouverte. @type {HTMLElement | null} */
  let source = null;

  function fermer() {
    bulle.remove();
    source?.setAttribute("aria-expanded", "false");
    source = null;
  }

  function revenir() {
    source?.focus({ preventScroll: true });
    fermer();
  }

  /** @param {HTMLAnchorElement} lien @param {[string, string]} entree du HTML de la construction */
  function remplir(lien, [terme, definition]) {
    const modele = document.createElement("template");
    modele.innerHTML = `<header><b>${terme}</b><a href="${lien.hash}">Glossaire</a><button type="button" class="icone" aria-label="Fermer"><svg viewBox="0 0 24 24" aria-hidden="true"><path d="m6 6 12 12M18 6 6 18"/></svg></button></header>${definition}`;
    for (const element of modele.content.querySelectorAll("[href], [src], [id]")) {
      element.removeAttribute("id");
      for (const nom of ["href", "src"]) {
        const adresse = element.getAttribute(nom);
        if (adresse) element.setAttribute(nom, new URL(adresse, lien.href).href);
      }
    }
    modele.content.querySelector("b")?.setAttribute("id", "terme-defini");
    modele.content.querySelector("button")?.addEventListener("click", revenir);
    bulle.replaceChildren(modele.content);
  }

  /** @param {HTMLElement} terme */
  function placer(terme) {
    const colonne = /** @type {HTMLElement} */ (document.querySelector("main"));
    colonne.append(bulle);
    const { left, top, bottom } = terme.getBoundingClientRect();
    const { offsetWidth: largeur, offsetHeight: hauteur } = bulle;
    const gauche = Math.min(left, colonne.getBoundingClientRect().right - largeur - MARGE);
    const dessus = bottom + hauteur + MARGE > innerHeight && top - hauteur > 6 * MARGE;
    bulle.style.left = `${scrollX + Math.max(MARGE, gauche)}px`;
    bulle.style.top = `${scrollY + (dessus ? top - hauteur - MARGE / 2 : bottom + MARGE / 2)}px`;
  }

  /** @param {HTMLAnchorElement} lien */
  async function ouvrir(lien) {
    await charger("definitions").catch(() => {});
    const entree = Reflect.get(self, "definitions")?.[lien.href.slice(RACINE.length)];
    if (!entree) return location.assign(lien.href);
    const terme = (bulle.contains(lien) && source) || lien;
    fermer();
    source = terme;
    source.setAttribute("aria-expanded", "true");
    remplir(lien, entree);
    placer(source);
    bulle.focus();
  }

  document.addEventListener("click", (clic) => {
    const lien = /** @type {Element} */ (clic.target).closest("a");
    if (!lien || clic.ctrlKey || clic.metaKey || clic.shiftKey || clic.altKey) return;
    // Dans le glossaire, un terme reste un simple lien.
    if (!lien.matches(".terme") || lien.pathname === location.pathname) return fermer();
    clic.preventDefault();
    if (lien === source) fermer();
    else ouvrir(lien);
  });
  // La bulle est en fin de page : en sortir au clavier ramène au terme.
  bulle.addEventListener("keydown", (touche) => {
    const arrets = [...bulle.querySelectorAll("a, button")];
    const bords = touche.shiftKey ? [bulle, arrets[0]] : [arrets.at(-1)];
    if (touche.key !== "Tab" || !bords.some((bord) => bord === touche.target)) return;
    touche.preventDefault();
    revenir();
  });
  addEventListener("resize", () => source && placer(source));
  fermable(bulle, () => source, fermer);
}
