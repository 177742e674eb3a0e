// La page suivante se télécharge quand le lecteur approche de la fin de celle-ci.
import { aLApproche } from "../outils/charger.js";

/** Les polices qu'une page ne réclame qu'une fois mise en page, et ce qui les y annonce. */
const POLICES = {
  'italic 1em "Source Sans 3"': /<em>/,
  "bold 1em KaTeX_Main": /mathbf/,
  "1em KaTeX_AMS": /mathbb|amsrm/,
  "1em KaTeX_Size1": /small-op|delim[\w -]*size1/,
  "1em KaTeX_Size2": /large-op|delimsizing size2/,
  "1em KaTeX_Size3": /delimsizing size3/,
  "1em KaTeX_Size4": /delim[\w -]*size4/,
};

/** @param {string} page */
function anticiperLesPolices(page) {
  const utiles = Object.entries(POLICES).filter(([, signe]) => signe.test(page));
  return Promise.all(utiles.map(([police]) => document.fonts.load(police)));
}

export function anticiperLaSuite() {
  const econome = Reflect.get(navigator, "connection")?.saveData;
  if (econome || location.protocol === "file:") return;
  for (const lien of document.querySelectorAll(".voisines .next a")) {
    aLApproche(lien, () => {
      if (!navigator.onLine) return;
      // Safari ignore `<link rel=prefetch>` ; une requête ordinaire remplit le même cache.
      fetch(/** @type {HTMLAnchorElement} */ (lien).href, { priority: "low" })
        .then((reponse) => reponse.text())
        .then(anticiperLesPolices)
        .catch(() => {});
    });
  }
}
