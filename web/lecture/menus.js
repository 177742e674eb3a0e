// Tout menu se ferme par Échap, ou d'un clic ailleurs.

/**
 * @param {Element} menu
 * @param {() => HTMLElement | null} ouvreur ce qui l'a ouvert, ou `null` s'il est fermé
 * @param {() => void} fermer
 */
export function fermable(menu, ouvreur, fermer) {
  /** @param {Event} evenement */
  function ailleurs(evenement) {
    const [source, chemin] = [ouvreur(), evenement.composedPath()];
    if (source && !chemin.includes(menu) && !chemin.includes(source)) fermer();
  }
  document.addEventListener("click", ailleurs);
  // Un menu laissé ouvert cacherait ce que la tabulation vient d'atteindre.
  document.addEventListener("keyup", (touche) => touche.key === "Tab" && ailleurs(touche));
  document.addEventListener("keydown", ({ key }) => {
    const source = ouvreur();
    if (key !== "Escape" || !source) return;
    fermer();
    source.focus({ preventScroll: true });
  });
  addEventListener("pagehide", () => ouvreur() && fermer());
}

export function installerMenus() {
  const menu = /** @type {HTMLElement} */ (document.getElementById("menu"));
  const bouton = /** @type {HTMLElement} */ (document.querySelector("button.ouvre-menu"));
  // Sous iOS, toucher du texte ne donne un clic que si un élément, dans `body`, l'écoute.
  document.querySelector("main")?.addEventListener("click", () => {});
  const ouvert = () => menu.classList.contains("ouvert");

  function montrerLaPage() {
    const courante = /** @type {HTMLElement | null} */ (menu.querySelector("[aria-current]"));
    if (courante && courante.offsetTop > menu.clientHeight * 0.8) {
      menu.scrollTop = courante.offsetTop - menu.clientHeight / 2;
    }
  }

  /** @param {boolean} ouvrir */
  function basculer(ouvrir) {
    menu.classList.toggle("ouvert", ouvrir);
    bouton.setAttribute("aria-expanded", `${ouvrir}`);
    if (!ouvrir) return;
    montrerLaPage();
    const lien = menu.querySelector("[aria-current]") ?? menu.querySelector("a");
    /** @type {HTMLElement} */ (lien).focus({ preventScroll: true });
  }

  bouton.addEventListener("click", () => basculer(!ouvert()));
  fermable(
    menu,
    () => (ouvert() ? bouton : null),
    () => basculer(false),
  );
  requestAnimationFrame(montrerLaPage);

  for (const volet of document.querySelectorAll(".emporter details")) {
    fermable(
      volet,
      () => (volet.hasAttribute("open") ? volet.querySelector("summary") : null),
      () => volet.removeAttribute("open"),
    );
  }
}
