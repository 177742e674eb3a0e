// Une vue 3D : Plotly par-dessus l'image fixe, qui reste seule si WebGL manque.
import { charger } from "../outils/charger.js";

/** @typedef {{x: number, y: number, z: number}} Oeil */
const page = /** @type {any} */ (self);
const contexte = document.createElement("canvas").getContext("webgl");
contexte?.getExtension("WEBGL_lose_context")?.loseContext();

/** Pour chaque touche : azimut, élévation, facteur de distance. @type {Record<string, number[]>} */
const MOUVEMENTS = {
  ArrowLeft: [0.2, 0, 1],
  ArrowRight: [-0.2, 0, 1],
  ArrowUp: [0, -0.15, 1],
  ArrowDown: [0, 0.15, 1],
  "+": [0, 0, 0.85],
  "-": [0, 0, 1 / 0.85],
};

/** @param {Oeil} oeil @param {number[]} mouvement @returns {Oeil} */
function deplacer({ x, y, z }, [tour, montee, facteur]) {
  const distance = Math.min(6, Math.max(0.6, Math.hypot(x, y, z) * facteur));
  const azimut = Math.atan2(y, x) + tour;
  const elevation = Math.min(1.5, Math.max(-1.5, Math.atan2(z, Math.hypot(x, y)) + montee));
  const rayon = distance * Math.cos(elevation);
  return {
    x: rayon * Math.cos(azimut),
    y: rayon * Math.sin(azimut),
    z: distance * Math.sin(elevation),
  };
}

/** @param {string} classe @param {Element} parent */
function ajouter(classe, parent) {
  return parent.appendChild(Object.assign(document.createElement("div"), { className: classe }));
}

/** @param {HTMLElement} figure */
page.animerVue = async (figure) => {
  if (!contexte) return;
  const nom = /** @type {string} */ (figure.dataset.vue);
  await Promise.all([charger("plotly"), charger(nom)]);
  const { data, layout } = page.vues[nom];
  const cadre = /** @type {HTMLElement} */ (figure.querySelector(".cadre"));
  const scene = ajouter("scene", cadre);
  const depart = structuredClone(layout.scene.camera);
  await page.Plotly.newPlot(
    scene,
    data,
    { ...layout, height: undefined },
    // La molette fait défiler la page ; nos commandes remplacent la barre de Plotly.
    {
      displayModeBar: false,
      scrollZoom: false,
      showSendToCloud: false,
      showTips: false,
      responsive: true,
    },
  );
  scene.addEventListener("wheel", (e) => e.stopPropagation(), { capture: true, passive: true });
  scene.tabIndex = 0;
  scene.role = "application";
  scene.ariaLabel =
    "Vue 3D\u00a0: les flèches la font tourner, + et − la rapprochent et l’éloignent";

  /** @param {string} touche */
  const bouger = (touche) => {
    const oeil = /** @type {any} */ (scene).layout.scene.camera.eye;
    page.Plotly.relayout(scene, { "scene.camera.eye": deplacer(oeil, MOUVEMENTS[touche]) });
  };
  scene.addEventListener("keydown", (evenement) => {
    if (
      !(evenement.key in MOUVEMENTS) ||
      evenement.ctrlKey ||
      evenement.metaKey ||
      evenement.altKey
    )
      return;
    evenement.preventDefault();
    bouger(evenement.key);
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
  bouton("+", "Rapprocher", () => bouger("+"));
  bouton("−", "Éloigner", () => bouger("-"));
  bouton("↺", "Revenir à l’angle de départ", () =>
    page.Plotly.relayout(scene, { "scene.camera": structuredClone(depart) }),
  );
  ajouter("consigne", cadre).textContent = "Faites glisser pour tourner";
  figure.classList.add("animee");
};
