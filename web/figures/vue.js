// Une figure Plotly : son thème, sa taille et sa caméra.

/**
 * @typedef {{x: number, y: number, z: number}} Oeil
 * @typedef {{data: any[], layout: any, retouches: [(string | number)[], string][]}} Modele
 */
const page = /** @type {any} */ (self);

// La molette fait défiler la page ; nos commandes remplacent la barre de Plotly.
const OPTIONS = {
  displayModeBar: false,
  scrollZoom: false,
  showSendToCloud: false,
  showTips: false,
};
const OEIL_DE_PLOTLY = { x: 1.25, y: 1.25, z: 1.25 };
// Plotly ne cadre qu'en hauteur. Sous ce rapport de la largeur à la hauteur, il couperait les
// titres des axes : l'œil recule d'autant.
const RAPPORT_MIN = 1.25;

/** Pour chaque touche : azimut, élévation, facteur de distance. @type {Record<string, number[]>} */
export const MOUVEMENTS = {
  ArrowLeft: [0.2, 0, 1],
  ArrowRight: [-0.2, 0, 1],
  ArrowUp: [0, -0.15, 1],
  ArrowDown: [0, 0.15, 1],
  "+": [0, 0, 0.85],
  "-": [0, 0, 1 / 0.85],
};

/** @param {Oeil} oeil @param {number[]} mouvement @returns {Oeil} */
function deplacer({ x, y, z }, [tour, montee, facteur]) {
  const distance = Math.min(8, Math.max(0.6, Math.hypot(x, y, z) * facteur));
  const azimut = Math.atan2(y, x) + tour;
  const elevation = Math.min(1.5, Math.max(-1.5, Math.atan2(z, Math.hypot(x, y)) + montee));
  const rayon = distance * Math.cos(elevation);
  return {
    x: rayon * Math.cos(azimut),
    y: rayon * Math.sin(azimut),
    z: distance * Math.sin(elevation),
  };
}

export class Vue {
  #scene;
  #modele;
  #recul = 1;

  /** @param {any} scene @param {Modele} modele */
  constructor(scene, modele) {
    this.#scene = scene;
    this.#modele = modele;
  }

  /** Dessine dans le thème et à la taille du moment, sans défaire ce que le lecteur a réglé. */
  async dessiner() {
    const { clientWidth: width, clientHeight: height } = this.#scene;
    const figure = structuredClone(this.#modele);
    if (document.documentElement.dataset.theme === "sombre") {
      for (const [chemin, couleur] of figure.retouches) {
        const parent = chemin.slice(0, -1).reduce((objet, cle) => objet[cle], Object(figure));
        parent[chemin[chemin.length - 1]] = couleur;
      }
    }
    const camera = this.#camera() ?? this.#depart();
    const recul = width ? Math.max(1, (RAPPORT_MIN * height) / width) : this.#recul;
    camera.eye = deplacer(camera.eye, [0, 0, recul / this.#recul]);
    this.#recul = recul;
    const { data, layout } = figure;
    for (const [rang, { visible }] of this.#scene.data?.entries() ?? []) {
      data[rang].visible = visible;
    }
    const scene = { ...layout.scene, camera };
    // Les marges par défaut de Plotly prendraient la moitié d'un téléphone.
    const margin = { l: 0, r: 0, b: 0, t: layout.title?.text ? 80 : 0 };
    const mise = { ...layout, scene, margin, width, height };
    await page.Plotly.react(this.#scene, data, mise, OPTIONS);
  }

  ajuster() {
    const { clientWidth, clientHeight, layout } = this.#scene;
    const changee = clientWidth !== layout.width || clientHeight !== layout.height;
    if (clientWidth && changee) this.dessiner();
  }

  /** @param {string} touche */
  bouger(touche) {
    const camera = this.#camera();
    this.#placer({ ...camera, eye: deplacer(camera.eye, MOUVEMENTS[touche]) });
  }

  revenir() {
    const camera = this.#depart();
    this.#placer({ ...camera, eye: deplacer(camera.eye, [0, 0, this.#recul]) });
  }

  /** @param {object} camera */
  #placer(camera) {
    page.Plotly.relayout(this.#scene, { "scene.camera": camera });
  }

  #depart() {
    const camera = structuredClone(this.#modele.layout.scene?.camera);
    return { ...camera, eye: { ...OEIL_DE_PLOTLY, ...camera?.eye } };
  }

  /** `layout` ignore une rotation faite au doigt : seule cette partie privée de Plotly la sait. */
  #camera() {
    return this.#scene._fullLayout?.scene._scene.getCamera();
  }
}
