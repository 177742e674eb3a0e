/** Les questions d'un laboratoire, rappelées une à une au bas de l'écran tant qu'il s'y trouve. */

import { bouton, ecrire, element } from "./elements.js";

const LIENS = "a.reglage:not(:is(.solution, .indice, .explication, .labo) *)";

/** @param {Element} lien */
const questionDe = (lien) => lien.closest("li") ?? lien.closest("p") ?? lien;

export class Questions {
  #liens = /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(LIENS)]);
  #questions = [...new Set(this.#liens.map(questionDe))];
  #rang = 0;
  #titre = element("summary");
  #texte = element("div", { class: "labo-enonce", tabindex: "0", "aria-live": "polite" });
  #volet = element("details", {}, this.#titre, this.#texte);
  racine = element("div", { class: "labo-question" }, this.#volet);

  constructor() {
    this.racine.hidden = !this.#questions.length;
    if (this.#questions.length > 1) {
      this.racine.append(
        this.#fleche("‹", "Question précédente", -1),
        this.#fleche("›", "Question suivante", 1),
      );
    }
    if (this.#questions.length) this.#montrer(0);
    const suivi = this.#liens.find((lien) => lien.search === location.search);
    if (suivi) this.rappeler(suivi);
  }

  /** Ouvre la question qui porte ce lien, s'il en est une. @param {Element} lien */
  rappeler(lien) {
    const rang = this.#questions.indexOf(questionDe(lien));
    if (rang < 0) return;
    this.#montrer(rang);
    this.#volet.open = true;
  }

  /** @param {string} signe @param {string} nom @param {number} pas */
  #fleche(signe, nom, pas) {
    const fleche = bouton(signe, () => {
      this.#montrer((this.#rang + pas + this.#questions.length) % this.#questions.length);
      this.#volet.open = true;
    });
    fleche.setAttribute("aria-label", nom);
    return fleche;
  }

  /** @param {number} rang */
  #montrer(rang) {
    this.#rang = rang;
    ecrire(this.#titre, `Question ${rang + 1} sur ${this.#questions.length}`);
    this.#texte.replaceChildren(...this.#questions[rang].cloneNode(true).childNodes);
    for (const copie of this.#texte.querySelectorAll("[id]")) copie.removeAttribute("id");
  }
}
