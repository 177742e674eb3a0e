/** Laboratoire de la descente de gradient. */

import { installer } from "../labos/commun/atelier.js";
import { legende, mesures, vue } from "../labos/commun/elements.js";
import { creerLecteur } from "../labos/commun/lecteur.js";
import { compte, nombre } from "../labos/commun/texte.js";
import { Toile } from "../labos/commun/toile.js";
import { bilan } from "../labos/descente/bilan.js";
import { dessinerCuvette, dessinerDroite, dessinerMse } from "../labos/descente/dessin.js";
import { Cuvette } from "../labos/descente/modele.js";

/** @typedef {Record<string, import("../labos/descente/dessin.js").Serie>} Series */

/** Un reste d'arrondi, tel que 10⁻¹⁴, s'écrit 0. @param {number} valeur */
const coefficient = (valeur) => nombre(Math.abs(valeur) < 1e-10 ? 0 : valeur);

installer("descente", (atelier, /** @type {Series} */ series) => {
  const droite = new Toile("paysage", "Le nuage de points, la droite en cours et ses résidus");
  const niveaux = new Toile("paysage", "Le trajet de la descente sur les lignes de niveau");
  const courbe = new Toile("bandeau", "La MSE en fonction de l'itération");
  const tableau = mesures({
    iteration: "Itération",
    a: "Pente a",
    b: "Ordonnée b",
    mse: "MSE",
    limite: "Pas limite",
  });
  atelier.disposer({
    principale: vue(
      "Lignes de niveau de la MSE",
      niveaux.racine,
      legende({ "plein accent": "trajet", cercle: "minimum" }),
    ),
    mesures: tableau.racine,
    autres: [
      vue(
        "La droite et ses résidus",
        droite.racine,
        legende({ "plein accent": "en cours", "tirets discret": "moindres carrés" }),
      ),
      vue("La MSE, en échelles logarithmiques", courbe.racine),
    ],
  });
  const projeter = creerLecteur(atelier, "Un pas", "Descente en cours…");

  return (reglage) => {
    const [serie, pas, iterations] = [series[reglage.donnees], +reglage.pas, +reglage.iterations];
    const cuvette = new Cuvette(serie.x, serie.y, reglage.standardiser === "oui");
    const trajet = cuvette.descendre(pas, iterations);
    const duree = trajet.length - 1;
    projeter({
      duree,
      rembobiner() {},
      avancer: (cible) => cible,
      montrer(position) {
        const k = Math.floor(position);
        const [{ a, b, mse }, suivante] = [trajet[k], trajet[Math.ceil(position)]];
        const part = position - k;
        const parcouru = trajet.slice(0, k + 1);
        if (part)
          parcouru.push(cuvette.etape(a + part * (suivante.a - a), b + part * (suivante.b - b)));
        const instant = { serie, cuvette, trajet, parcouru, position };
        droite.peindre(() => dessinerDroite(droite, instant));
        niveaux.peindre(() => dessinerCuvette(niveaux, instant));
        courbe.peindre(() => dessinerMse(courbe, instant));
        tableau.afficher({
          iteration: nombre(k, 5),
          a: coefficient(a),
          b: coefficient(b),
          mse: nombre(mse),
          limite: nombre(cuvette.pasLimite, 5),
        });
      },
      conclure(k) {
        if (k === duree) return atelier.conclure(...bilan(cuvette, trajet, pas, iterations));
        const { a, b, mse } = trajet[k];
        atelier.conclure(
          "pause",
          `Après ${compte(k, "itération")} : a = ${coefficient(a)} ; b = ${coefficient(b)} ; ` +
            `MSE = ${nombre(mse)}.`,
        );
      },
    });
  };
});
