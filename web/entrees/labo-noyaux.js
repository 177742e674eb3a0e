/** Laboratoire des noyaux. */

import { installer } from "../labos/commun/atelier.js";
import { Boucle } from "../labos/commun/boucle.js";
import { Carte } from "../labos/commun/carte.js";
import { creerCourbes } from "../labos/commun/courbes.js";
import { ecrire, element, mesures } from "../labos/commun/elements.js";
import { bruiter, cadrer, quadriller } from "../labos/commun/points.js";
import { pourcent } from "../labos/commun/texte.js";
import { bilan, formule } from "../labos/noyaux/bilan.js";
import { essayer, parametreBalaye } from "../labos/noyaux/essai.js";

/**
 * @typedef {import("../labos/commun/points.js").Jeu} Jeu
 * @typedef {import("../labos/commun/reglage.js").Reglage} Reglage
 * @typedef {import("../labos/commun/courbes.js").Releve} Releve
 */

// Une grille grossière suit le curseur ; la fine la remplace dès qu'il s'arrête.
const GRILLES = [40, 160];

installer("noyaux", (atelier, /** @type {Record<string, Jeu>} */ jeux) => {
  const carte = new Carte({
    "classe-0": "classe −1",
    "classe-1": "classe +1",
    tirets: "bande",
    cercle: "vecteur de support",
  });
  const courbes = creerCourbes("Exactitude selon un seul réglage", "carree");
  const tableau = mesures({
    supports: "Vecteurs de support",
    entrainement: "Exactitude d'entraînement",
    test: "Exactitude de test",
  });
  const definition = element("p", { class: "labo-formule" });
  atelier.barre.append(definition);
  atelier.disposer({ principale: carte.racine, mesures: tableau.racine, autres: [courbes.racine] });
  const boucle = new Boucle(atelier.racine);
  /** Le balayage en cours, gardé tant que seul le paramètre balayé change. */
  let balayage = { cle: "", faits: 0, releves: /** @type {Releve[]} */ ([]) };

  /** @param {Reglage} reglage */
  function* explorer(reglage) {
    const jeu = bruiter(jeux[reglage.donnees], +reglage.bruit);
    const cadre = cadrer(jeu);
    const essai = yield* essayer(jeu, reglage);
    const { supports } = essai;

    const nom = parametreBalaye(reglage);
    const { libelle, crans } = atelier.parametres[nom];
    const cle = JSON.stringify({ ...reglage, [nom]: "" });
    if (balayage.cle !== cle) balayage = { cle, faits: 0, releves: [] };
    const relever = (
      /** @type {number} */ x,
      /** @type {typeof essai} */ { entrainement, test },
    ) => ({
      x,
      entrainement: 100 * entrainement,
      test: 100 * test,
    });
    function tracer() {
      const actuel = relever(+reglage[nom], essai);
      const autres = balayage.releves.filter(({ x }) => x !== actuel.x);
      const releves = [...autres, actuel].sort((u, v) => u.x - v.x);
      const pire = Math.min(80, ...releves.flatMap((r) => [r.entrainement, r.test]));
      const domaine = [crans[0], crans[crans.length - 1]];
      courbes.montrer(
        { titre: libelle, domaine, ...(nom === "degre" ? { entier: true } : { echelle: "log" }) },
        { titre: "exactitude (%)", domaine: [10 * Math.floor(pire / 10), 101] },
        releves,
        actuel,
      );
    }

    tracer();
    tableau.afficher({
      supports: `${supports.length} sur ${jeu.entrainement.y.length}`,
      entrainement: pourcent(essai.entrainement),
      test: pourcent(essai.test),
    });
    for (const n of GRILLES) {
      carte.montrer({ jeu, cadre, supports, scores: yield* essai.noter(quadriller(cadre, n)) });
    }
    atelier.conclure(...bilan(essai));
    for (const x of crans.slice(balayage.faits)) {
      const voisin = yield* essayer(jeu, { ...reglage, [nom]: String(x) });
      balayage.faits++;
      if (voisin.optimale) balayage.releves.push(relever(x, voisin));
      tracer();
    }
  }

  return (reglage) => {
    const polynomial = reglage.noyau === "polynomial";
    atelier.activer({
      gamma: reglage.noyau !== "lineaire",
      degre: polynomial,
      constante: polynomial,
    });
    ecrire(definition, formule(reglage));
    atelier.conclure("en-cours", "Calcul en cours…");
    const calcul = explorer(reglage);
    boucle.lancer((_, resteDuTemps) => {
      while (resteDuTemps()) if (calcul.next().done) return false;
      return true;
    });
  };
});
