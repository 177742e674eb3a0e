/** Lecture, pause et pas à pas d'un apprentissage. */

import { Boucle } from "./boucle.js";
import { bouton, ecrire } from "./elements.js";

/**
 * Une position se compte en itérations ou en époques, et peut être fractionnaire.
 * @typedef {object} Film
 * @property {number} duree dernière position
 * @property {() => void} rembobiner
 * @property {(cible: number, resteDuTemps: () => boolean) => number} avancer renvoie la position
 *   atteinte : la cible, sauf si le temps a manqué
 * @property {(position: number) => void} montrer
 * @property {(position: number) => void} conclure appelé à chaque arrêt
 */

const PROJECTION_S = 4;

/**
 * Ajoute ses boutons à l'atelier, et renvoie la fonction qui projette un film.
 * @param {import("./atelier.js").Atelier} atelier
 * @param {string} unPas libellé du bouton qui avance d'une position
 * @param {string} attente phrase affichée pendant la lecture
 */
export function creerLecteur(atelier, unPas, attente) {
  const boucle = new Boucle(atelier.racine);
  const sobre = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Film} */
  let film;
  let position = 0;

  function rembobiner() {
    film.rembobiner();
    position = 0;
  }

  /** S'arrête sur une position entière. @param {number} cible */
  function arreter(cible) {
    boucle.arreter();
    position = film.avancer(cible, () => true);
    film.montrer(position);
    film.conclure(position);
    ecrire(marche, position < film.duree ? "Reprendre" : "Rejouer");
  }

  function jouer() {
    if (position >= film.duree) rembobiner();
    ecrire(marche, "Pause");
    atelier.conclure("en-cours", attente);
    film.montrer(position);
    boucle.lancer((secondes, resteDuTemps) => {
      // Le temps s'écoule en échelle logarithmique : presque tout se joue aux premiers pas.
      const suite = (position + 1) * (film.duree + 1) ** (secondes / PROJECTION_S) - 1;
      const cible = sobre.matches ? film.duree : Math.min(suite, film.duree);
      position = film.avancer(cible, resteDuTemps);
      if (position >= film.duree) arreter(position);
      else if (!sobre.matches) film.montrer(position);
      return boucle.active;
    });
  }

  const marche = bouton("Pause", () => (boucle.active ? arreter(Math.ceil(position)) : jouer()));
  marche.classList.add("principal", "labo-marche");
  atelier.barre.append(
    marche,
    bouton(unPas, () => {
      if (position >= film.duree) rembobiner();
      arreter(Math.floor(position) + 1);
    }),
  );

  return (/** @type {Film} */ nouveau) => {
    film = nouveau;
    rembobiner();
    jouer();
  };
}
