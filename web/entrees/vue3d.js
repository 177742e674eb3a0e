// Une vue 3D : Plotly par-dessus l'image fixe, qui reste seule si WebGL manque.
import { MOUVEMENTS, Vue } from "../figures/vue.js";
import { charger } from "../outils/charger.js";

const page = /** @type {any} */ (self);
const contexte = document.createElement("canvas").getContext("webgl");
contexte?.getExtension("WEBGL_lose_context")?.loseContext();

/** @param {string} classe @param {Element} parent */
function ajouter(classe, parent) {
  return parent.appendChild(Object.assign(document.createElement("div"), { className: classe }));
}

/** @param {HTMLElement} figure */
page.animerVue = async (figure) => {
  if (!contexte) return;
  const nom = /** @type {string} */ (figure.dataset.vue);
  await Promise.all([charger("plotly"), charger(nom)]);
  const cadre = /** @type {HTMLElement} */ (figure.querySelector(".cadre"));
  const scene = ajouter("scene", cadre);
  const vue = new Vue(scene, page.vues[nom]);
  await vue.dessiner();
  document.addEventListener("theme", () => vue.dessiner());
  new ResizeObserver(() => vue.ajuster()).observe(scene);
  scene.addEventListener("wheel", (e) => e.stopPropagation(), { capture: true, passive: true });
  scene.tabIndex = 0;
  scene.role = "application";
  scene.ariaLabel =
    "Vue 3D\u00a0: les flèches la font tourner, + et − la rapprochent et l’éloignent";
  scene.addEventListener("keydown", (evenement) => {
    const { key, ctrlKey, metaKey, altKey } = evenement;
    if (!(key in MOUVEMENTS) || ctrlKey || metaKey || altKey) return;
    evenement.preventDefault();
    vue.bouger(key);
  });

  const commandes = ajouter("commandes", cadre);
  /** @param {string} texte @param {string} titre @param {() => unknown} action */
  const bouton = (texte, titre, action) =>
    commandes.appendChild(
      Object.assign(document.createElement("button"), {
        textContent: texte,
        title: titre,
        ariaLabel: titre,
        onclick: action,
      }),
    );
  // Au doigt, la vue ne prend la main sur le défilement qu'à la demande.
  const prise = bouton("Tourner", "Tourner au doigt", () => {
    prise.ariaPressed = `${cadre.classList.toggle("en-main")}`;
  });
  Object.assign(prise, { className: "prise", ariaPressed: "false" });
  bouton("+", "Rapprocher", () => vue.bouger("+"));
  bouton("−", "Éloigner", () => vue.bouger("-"));
  bouton("↺", "Revenir à l’angle de départ", () => vue.revenir());
  ajouter("consigne", cadre).textContent = "Faites glisser pour tourner";
  figure.classList.add("animee");
};
