// Ce que toute page exécute : le thème, le menu, et le chargement du reste à la demande.
import { assombrirLesImages } from "../figures/sombre.js";
import { surveiller } from "../hors-ligne/fraicheur.js";
import { entretenir } from "../hors-ligne/inscription.js";
import { installerMenus } from "../lecture/menus.js";
import { installerRetour } from "../lecture/retour.js";
import { anticiperLaSuite } from "../lecture/suite.js";
import { installerTermes } from "../lecture/termes.js";
import { aLApproche, charger } from "../outils/charger.js";

const racine = document.documentElement;
const bascule = /** @type {HTMLElement} */ (document.getElementById("theme"));

/** @param {string} selecteur @returns {HTMLElement[]} */
const tous = (selecteur) => Array.from(document.querySelectorAll(selecteur));
const annoncerTheme = () =>
  bascule.setAttribute("aria-pressed", `${racine.dataset.theme === "sombre"}`);

annoncerTheme();
bascule.addEventListener("click", () => {
  racine.dataset.theme = racine.dataset.theme === "sombre" ? "clair" : "sombre";
  annoncerTheme();
  document.dispatchEvent(new Event("theme"));
  try {
    localStorage.setItem("noyau-theme", racine.dataset.theme);
  } catch {
    // Sans stockage, le choix ne vaut que pour cette page.
  }
});

installerMenus();
assombrirLesImages();
installerTermes();
anticiperLaSuite();
surveiller();
entretenir();

// Ce qui défile de côté doit s'atteindre au clavier ; le reste ne doit pas encombrer la tabulation.
const debordements = new ResizeObserver((entrees) => {
  for (const { target } of entrees) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
for (const element of tous("pre, .defile")) debordements.observe(element);

/**
 * @param {HTMLElement} figure
 * @param {() => Promise<unknown>} animer
 */
function animerALApproche(figure, animer) {
  const tenter = () =>
    animer().catch(() => {
      const bouton = document.createElement("button");
      bouton.className = "bouton";
      bouton.textContent = "La version interactive ne s’est pas chargée\u00a0: réessayer";
      bouton.onclick = () => {
        bouton.remove();
        tenter();
      };
      figure.lastElementChild?.before(bouton);
    });
  aLApproche(figure, tenter);
}

for (const labo of tous(".labo"))
  animerALApproche(labo, () => charger(`labo-${labo.dataset.labo}`));
for (const vue of tous(".vue3d")) {
  animerALApproche(vue, async () => {
    await charger("vue3d");
    await /** @type {any} */ (self).animerVue(vue);
  });
}
installerRetour(charger("pratique"));
