/** Le carnet d'un chapitre, rempli avec les réponses données dans la page. */

import { RACINE } from "../outils/charger.js";
import { compter, enregistrerJson } from "./dom.js";
import { lire } from "./stockage.js";

/**
 * Fait télécharger le carnet et renvoie le compte rendu.
 * @param {string} chapitre
 * @param {string[]} exercices
 * @param {string[]} nombres ceux des exercices dont la réponse est un texte et non du code
 */
export async function telechargerCarnet(chapitre, exercices, nombres) {
  if (location.protocol === "file:") throw new Error("le site est ouvert depuis le disque");
  /** @type {{cells: {id: string, source: string | string[]}[]}} */
  const carnet = await fetch(new URL(`carnets/${chapitre}.ipynb`, RACINE), { cache: "no-cache" })
    .then((recu) => recu.json())
    .catch(() => {
      throw new Error("le téléchargement a échoué. Vérifiez la connexion, puis réessayez");
    });
  let reportees = 0;
  for (const nom of exercices) {
    const { reponse } = lire(`exercice:${nom}`);
    if (reponse === null) continue;
    const cellule = carnet.cells.find(({ id }) => id === `reponse-${nom}`);
    if (!cellule) throw new Error("le cours a changé. Rechargez cette page, puis réessayez");
    const verification = [cellule.source].flat().join("").trimEnd().split("\n").at(-1);
    // Une chaîne JSON est aussi une chaîne Python, que `tuteur` lit comme dans la page.
    const code = nombres.includes(nom) ? `${nom} = ${JSON.stringify(reponse)}` : reponse.trimEnd();
    cellule.source = `${code}\n\n\n${verification}`;
    reportees += 1;
  }
  const fichier = `${chapitre}-mes-reponses.ipynb`;
  enregistrerJson(fichier, carnet);
  return `Le carnet \`${fichier}\` contient ${compter(reportees, "réponse", "réponses")}.`;
}
