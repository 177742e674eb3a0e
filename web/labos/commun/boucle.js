/** Boucle d'animation, en sommeil tant que le laboratoire est hors de l'écran. */

// Part d'une image laissée au calcul ; le reste va au dessin et aux gestes du lecteur.
const CALCUL_MS = 10;
const IMAGE_MAX_MS = 100;

export class Boucle {
  /** @type {((secondes: number, resteDuTemps: () => boolean) => boolean) | null} */
  #image = null;
  #visible = false;
  #demande = 0;

  /** @param {Element} zone */
  constructor(zone) {
    new IntersectionObserver((entrees) => {
      this.#visible = entrees[entrees.length - 1].isIntersecting;
      this.#planifier();
    }).observe(zone);
  }

  get active() {
    return this.#image !== null;
  }

  /**
   * @param {(secondes: number, resteDuTemps: () => boolean) => boolean} image reçoit la durée
   *   écoulée depuis l'image précédente, et renvoie vrai tant qu'il faut continuer
   */
  lancer(image) {
    this.#image = image;
    this.#planifier();
  }

  arreter() {
    this.#image = null;
  }

  #planifier(avant = performance.now()) {
    if (this.#demande || !this.#image || !this.#visible) return;
    this.#demande = requestAnimationFrame(() => {
      this.#demande = 0;
      const debut = performance.now();
      const secondes = Math.min(debut - avant, IMAGE_MAX_MS) / 1000;
      if (this.#image?.(secondes, () => performance.now() - debut < CALCUL_MS)) {
        this.#planifier(debut);
      } else this.arreter();
    });
  }
}
