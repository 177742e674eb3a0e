// La page suivante se télécharge quand le lecteur approche de la fin de celle-ci.
import { aLApproche } from "../outils/charger.js";

export function anticiperLaSuite() {
  const econome = Reflect.get(navigator, "connection")?.saveData;
  if (econome || location.protocol === "file:") return;
  for (const lien of document.querySelectorAll(".voisines .next a")) {
    aLApproche(lien, () => {
      if (!navigator.onLine) return;
      // Safari ignore `<link rel=prefetch>` ; une requête ordinaire remplit le même cache.
      fetch(/** @type {HTMLAnchorElement} */ (lien).href, { priority: "low" })
        .then((reponse) => reponse.blob())
        .catch(() => {});
    });
  }
}
