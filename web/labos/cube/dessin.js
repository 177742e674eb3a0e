/** Le cube, que l'on fait tourner, et ses huit sommets, qui sont de vrais boutons. */

import { element, legende, vue } from "../commun/elements.js";
import { Toile, voiler } from "../commun/toile.js";
import { ARETES, camera, centre, SOMMETS, scalaire, score, section, traversee } from "./modele.js";

/** @typedef {import("./modele.js").Preuve} Preuve */

const RADIANS_PAR_DEGRE = Math.PI / 180;
const ELEVATION = 14 * RADIANS_PAR_DEGRE;
const AZIMUT_INITIAL = 29;
const DEGRES_PAR_PIXEL = 0.6;
/** Longueur d'une arête, en part de la largeur de la vue. */
const ARETE = 0.56;

export class Cube {
  #toile = new Toile("cube", "Le cube, avec le plan séparateur ou les sommets de même somme");
  #azimut = element("input", { type: "range", min: "-180", max: "180", step: "1" });
  #camera = camera(0, ELEVATION);
  /** @type {Preuve | undefined} */
  #preuve;
  #boutons;

  /** @param {(rang: number) => void} basculer */
  constructor(basculer) {
    this.#boutons = SOMMETS.map((sommet, rang) => {
      const mot = sommet.join("");
      const attributs = { type: "button", class: "labo-sommet", "aria-label": `Sommet ${mot}` };
      const bouton = element("button", attributs, element("span", {}, mot));
      bouton.addEventListener("click", () => basculer(rang));
      return bouton;
    });
    this.#toile.racine.append(...this.#boutons);
    this.#azimut.valueAsNumber = AZIMUT_INITIAL;
    this.#azimut.addEventListener("input", () => this.#dessiner());
    this.#suivreLeDoigt();
    this.racine = vue(
      "Choisissez un sommet pour changer sa valeur",
      this.#toile.racine,
      legende({ "classe-0": "f = 0", "classe-1": "f = 1" }),
      element("label", { class: "labo-option" }, "Tourner le cube", this.#azimut),
    );
  }

  /** @param {string} f les huit valeurs @param {Preuve} preuve */
  montrer(f, preuve) {
    this.#preuve = preuve;
    const temoins = "vrais" in preuve ? [...preuve.vrais, ...preuve.faux].map(String) : [];
    for (const [rang, bouton] of this.#boutons.entries()) {
      bouton.setAttribute("aria-pressed", String(f[rang] === "1"));
      bouton.classList.toggle("temoin", temoins.includes(String(SOMMETS[rang])));
    }
    this.#dessiner();
  }

  #suivreLeDoigt() {
    const { canevas } = this.#toile;
    let origine = 0;
    canevas.addEventListener("pointerdown", ({ pointerId, clientX }) => {
      canevas.setPointerCapture(pointerId);
      origine = this.#azimut.valueAsNumber + clientX * DEGRES_PAR_PIXEL;
    });
    canevas.addEventListener("pointermove", ({ pointerId, clientX }) => {
      if (!canevas.hasPointerCapture(pointerId)) return;
      const degres = origine - clientX * DEGRES_PAR_PIXEL;
      this.#azimut.valueAsNumber = degres - 360 * Math.round(degres / 360);
      this.#dessiner();
    });
  }

  /** Position en parts de la vue. @param {number[]} x */
  #projeter(x) {
    const centree = x.map((xi) => xi - 0.5);
    const { droite, haut } = this.#camera;
    return [0.5 + ARETE * scalaire(centree, droite), 0.5 - ARETE * scalaire(centree, haut)];
  }

  #placer = (/** @type {number[]} */ x) => this.#projeter(x).map((p) => p * this.#toile.largeur);

  #dessiner() {
    const preuve = this.#preuve;
    if (!preuve) return;
    this.#camera = camera(this.#azimut.valueAsNumber * RADIANS_PAR_DEGRE, ELEVATION);
    this.#azimut.setAttribute("aria-valuetext", `${this.#azimut.value} degrés`);
    for (const [rang, { style }] of this.#boutons.entries()) {
      [style.left, style.top] = this.#projeter(SOMMETS[rang]).map((p) => `${100 * p}%`);
      style.zIndex = String(Math.round(10 * (2 + scalaire(SOMMETS[rang], this.#camera.oeil))));
    }
    this.#toile.peindre(() => {
      if ("poids" in preuve) this.#dessinerPlan(preuve);
      else this.#dessinerCertificat(preuve);
      for (const [i, nom] of ["x₁", "x₂", "x₃"].entries()) {
        this.#toile.ecrire(nom, this.#placer([0, 1, 2].map((k) => (k === i ? 0.5 : -0.08))));
      }
    });
  }

  /** Une arête de l'arrière du cube est en tirets. @param {number[][]} segment */
  #dessinerArete(segment) {
    const milieu = centre(segment);
    const devant = milieu.some((c, i) => c === +(this.#camera.oeil[i] > 0));
    const trait = devant ? { epaisseur: 1.8 } : { tirets: [5, 4] };
    this.#toile.tracer(segment.map(this.#placer), this.#toile.palette.discret, trait);
  }

  /** Ce qui est derrière le plan est peint avant lui. @param {import("./modele.js").Separateur} plan */
  #dessinerPlan(plan) {
    const toile = this.#toile;
    const segments = ARETES.flatMap((arete) => {
      const coin = traversee(plan, arete);
      return coin ? arete.map((sommet) => [sommet, coin]) : [arete];
    });
    const face = scalaire(plan.poids, this.#camera.oeil);
    const derriere = (/** @type {number[][]} */ [sommet]) => score(plan, sommet) * face < 0;
    for (const segment of segments.filter(derriere)) this.#dessinerArete(segment);
    const coins = section(plan).map(this.#placer);
    toile.remplir(coins, voiler(toile.palette.fond, 0.5));
    toile.remplir(coins, voiler(toile.palette.discret, 0.25));
    toile.tracer([...coins, ...coins.slice(0, 1)], toile.palette.texte, { epaisseur: 2 });
    for (const segment of segments.filter((s) => !derriere(s))) this.#dessinerArete(segment);
    for (const coin of coins) toile.disque(coin, 3, toile.palette.texte);
  }

  /** @param {import("./modele.js").Certificat} certificat */
  #dessinerCertificat({ vrais, faux }) {
    const toile = this.#toile;
    for (const arete of ARETES) this.#dessinerArete(arete);
    const commun = this.#placer(centre(vrais));
    for (const [classe, sommets] of [faux, vrais].entries()) {
      for (const sommet of sommets) {
        toile.tracer([this.#placer(sommet), commun], toile.palette.classes[classe], {
          epaisseur: 4,
        });
      }
    }
    toile.disque(commun, 6, toile.palette.texte);
  }
}
