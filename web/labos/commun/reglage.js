/** Le réglage d'un laboratoire, lu et écrit dans l'adresse de la page. */

/**
 * Déclaré dans edition/document/laboratoires.py.
 * @typedef {object} Parametre
 * @property {"liste" | "cases" | "curseur" | "saisie" | "sommets"} commande
 * @property {string} libelle
 * @property {string} defaut
 * @property {string} motif expression régulière que vérifie toute valeur
 * @property {string} attendu les valeurs permises, en toutes lettres
 * @property {Record<string, string>} options libellé de chaque valeur d'une liste ou de cases
 * @property {number[]} crans positions d'un curseur ; les deux extrêmes bornent la valeur
 *
 * @typedef {Record<string, Parametre>} Parametres
 * @typedef {Record<string, string>} Reglage
 */

/** @param {Parametre} parametre @param {string} valeur */
export function accepte({ motif, crans }, valeur) {
  if (!new RegExp(`^(?:${motif})$`).test(valeur)) return false;
  return !crans.length || (+valeur >= crans[0] && +valeur <= crans[crans.length - 1]);
}

/**
 * Une valeur refusée cède la place à la valeur par défaut, et laisse un reproche.
 * @param {Parametres} parametres @param {string} requete
 */
export function lireReglage(parametres, requete) {
  const demande = new URLSearchParams(requete);
  /** @type {Reglage} */
  const reglage = {};
  const reproches = [];
  for (const [nom, parametre] of Object.entries(parametres)) {
    const valeur = demande.get(nom) ?? parametre.defaut;
    const permise = accepte(parametre, valeur);
    reglage[nom] = permise ? valeur : parametre.defaut;
    if (!permise) {
      reproches.push(
        `Dans l'adresse, « ${nom}=${valeur.slice(0, 30)} » est ignoré : ` +
          `il faut ${parametre.attendu}.`,
      );
    }
  }
  return { reglage, reproches };
}

/**
 * Renvoie la requête où figurent les seuls écarts aux valeurs par défaut ; ce qui ne regarde pas
 * le laboratoire y reste.
 * @param {Parametres} parametres @param {Reglage} reglage @param {string} requete
 */
export function ecrireReglage(parametres, reglage, requete) {
  const suite = new URLSearchParams(requete);
  for (const [nom, { defaut }] of Object.entries(parametres)) {
    if (reglage[nom] === defaut) suite.delete(nom);
    else suite.set(nom, reglage[nom]);
  }
  return suite.toString().replaceAll("%2C", ",");
}
