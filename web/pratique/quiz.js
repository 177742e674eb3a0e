/** Retient l'option choisie dans un quiz ; l'explication, elle, ne dépend que du CSS. */

import { lire, modifier, suivre } from "./stockage.js";
import { installerVersions } from "./versions.js";

/** @param {HTMLElement} bloc */
export function installerQuiz(bloc) {
  const cle = `quiz:${bloc.dataset.quiz}`;
  const options = [...bloc.querySelectorAll("input")];
  const choisie = () => options.find((option) => option.checked);
  const rafraichirVersions = installerVersions(bloc, cle, {
    decrire(reponse) {
      const rang = options.findIndex((option) => option.value === reponse);
      return rang < 0 ? reponse : `Option n°\u00a0${rang + 1}`;
    },
    recentrer: () => choisie()?.focus(),
  });

  function retenir() {
    const option = choisie();
    if (!option) return;
    const reussi = option.hasAttribute("data-juste");
    modifier(cle, (fiche) => ({ ...fiche, reponse: option.value, reussi }));
  }

  bloc.addEventListener("change", retenir);
  // Un clic a pu précéder ce script.
  if (lire(cle).reponse === null) retenir();
  suivre(cle, () => {
    const { reponse } = lire(cle);
    for (const option of options) option.checked = option.value === reponse;
    rafraichirVersions();
  });
}
