/** Laboratoire des attributs et des réseaux. */

import { installer } from "../labos/commun/atelier.js";
import { Carte } from "../labos/commun/carte.js";
import { creerCourbes } from "../labos/commun/courbes.js";
import { element, legende, mesures, vue } from "../labos/commun/elements.js";
import { creerLecteur } from "../labos/commun/lecteur.js";
import { bruiter, cadrer, quadriller } from "../labos/commun/points.js";
import { compte, fixe, nombre, pourcent } from "../labos/commun/texte.js";
import { Toile } from "../labos/commun/toile.js";
import { dessinerReseau, sonder } from "../labos/reseau/dessin.js";
import { Entrainement } from "../labos/reseau/entrainement.js";

/** @typedef {Record<string, import("../labos/commun/points.js").Jeu>} Jeux */

const CASES_DE_LA_CARTE = 60;
const CASES_D_UNE_VIGNETTE = 22;

installer("reseau", (atelier, /** @type {Jeux} */ jeux) => {
  const carte = new Carte();
  const schema = new Toile("carree", "Le réseau, avec ce que chaque unité calcule sur le plan");
  const courbes = creerCourbes("Entropie croisée moyenne", "bandeau");
  const tableau = mesures({
    epoque: "Époque",
    parametres: "Poids et biais",
    perte: "Perte de test",
    test: "Exactitude de test",
  });
  const unites = vue(
    "Ce que calcule chaque unité",
    schema.racine,
    legende({ "plein positif": "poids positif", "tirets negatif": "poids négatif" }),
    element(
      "p",
      { class: "labo-legende" },
      "Vignettes : valeurs basses en orange, hautes en bleu.",
    ),
  );
  atelier.disposer({
    principale: carte.racine,
    mesures: tableau.racine,
    autres: [unites, courbes.racine],
  });
  const projeter = creerLecteur(atelier, "Une époque", "Entraînement en cours…");

  return (reglage) => {
    const cache = +reglage.couches > 0;
    atelier.activer({ unites: cache, activation: cache });
    const jeu = bruiter(jeux[reglage.donnees], +reglage.bruit);
    const cadre = cadrer(jeu);
    const duree = +reglage.epoques;
    let entrainement = new Entrainement(jeu, reglage);
    const noms = entrainement.attributs.map((nom) => atelier.parametres.attributs.options[nom]);
    const [grille, miniature] = [CASES_DE_LA_CARTE, CASES_D_UNE_VIGNETTE].map((n) =>
      quadriller(cadre, n).map(entrainement.representer),
    );
    projeter({
      duree,
      rembobiner() {
        entrainement = new Entrainement(jeu, reglage);
      },
      avancer: (cible, resteDuTemps) => entrainement.avancer(cible, resteDuTemps),
      montrer() {
        const { reseau, historique } = entrainement;
        carte.montrer({ jeu, cadre, scores: grille.map((x) => reseau.score(x)) });
        schema.peindre(() => dessinerReseau(schema, reseau, sonder(reseau, miniature), noms));
        const pertes = historique.map((releve, x) => ({
          x,
          entrainement: releve.entrainement.perte,
          test: releve.test.perte,
        }));
        const epoque = historique.length - 1;
        const pire = Math.max(...pertes.map((p) => Math.max(p.entrainement, p.test)));
        courbes.montrer(
          { titre: "époque", domaine: [0, duree], entier: true },
          { titre: "perte", domaine: [0, 1.08 * pire] },
          pertes,
          pertes[epoque],
        );
        tableau.afficher({
          epoque: nombre(epoque),
          parametres: nombre(reseau.couches.reduce((n, { poids }) => n + poids.length, 0)),
          perte: fixe(pertes[epoque].test, 3),
          test: pourcent(historique[epoque].test.exactitude),
        });
      },
      conclure(epoque) {
        const { entrainement: appris, test } = entrainement.historique[epoque];
        const droite =
          entrainement.attributs.every((nom) => nom === "x1" || nom === "x2") &&
          (!cache || reglage.activation === "identite");
        atelier.conclure(
          epoque === duree ? "termine" : "pause",
          `Après ${compte(epoque, "époque")}, le modèle classe bien ${pourcent(test.exactitude)} ` +
            `des points de test (perte ${fixe(test.perte, 3)}) et ${pourcent(appris.exactitude)} ` +
            `des points d'entraînement (perte ${fixe(appris.perte, 3)}).` +
            (droite ? " Son score est affine en x₁ et x₂ : sa frontière reste une droite." : ""),
        );
      },
    });
  };
});
