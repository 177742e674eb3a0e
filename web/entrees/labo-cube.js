/** Laboratoire du cube booléen. */

import { installer } from "../labos/commun/atelier.js";
import { bouton, element, vue } from "../labos/commun/elements.js";
import { bilan, table } from "../labos/cube/bilan.js";
import { Cube } from "../labos/cube/dessin.js";

/** @typedef {Record<string, import("../labos/cube/modele.js").Preuve>} Preuves */

installer("cube", (atelier, /** @type {Preuves} */ preuves) => {
  /** @param {(valeur: number, rang: number) => number} transformer */
  function modifier(transformer) {
    const valeurs = [...atelier.reglage.f].map(Number);
    atelier.changer({ f: valeurs.map(transformer).join("") });
  }

  const cube = new Cube((choisi) => modifier((v, rang) => (rang === choisi ? 1 - v : v)));
  const verite = element("table", { class: "labo-table" });
  atelier.disposer({ principale: cube.racine, autres: [vue("Table de vérité", verite)] });
  atelier.barre.append(
    bouton("Tout éteindre", () => modifier(() => 0)),
    bouton("Inverser", () => modifier((v) => 1 - v)),
  );

  return ({ f }) => {
    cube.montrer(f, preuves[f]);
    verite.replaceChildren(...table(f, preuves[f]));
    atelier.conclure(...bilan(preuves[f]));
  };
});
