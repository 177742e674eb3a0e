// Les mots d'un texte, ramenés à ce qui compte : ni accents, ni casse, ni terminaison.

// Un numéro comme 1.5 reste entier. Une lettre grecque est un mot ; l'indice de x₁ n'en est pas.
export const MOT = /\d+(?:[.,]\d+)+|\p{Script=Greek}|[\p{Script=Latin}\p{M}\d]+|[\p{L}\p{M}]+/gu;

const VIDES = new Set(
  `a au aux c ca ce ces cet cette comment d dans de des du elle en est et il j je l la le les ne on
  ou par pour pourquoi qu que quel quelle qui quoi s se sont sur the of un une`.split(/\s+/),
);
const EQUIVALENTS = new Map(
  Object.entries({
    ...{ α: "alpha", β: "beta", γ: "gamma", ε: "epsilon", θ: "theta", λ: "lambda" },
    ...{ μ: "mu", ρ: "rho", σ: "sigma", φ: "phi", ϕ: "phi" },
    ...{ ex: "exercice", exo: "exercice", fig: "figure", chap: "chapitre", quizz: "quiz" },
  }),
);
/** Dans l'ordre : le pluriel, puis ce qui distingue un nom de son verbe ou de son adjectif. */
const TERMINAISONS = /** @type {const} */ ([
  [/(...)[sx]$/, "$1"],
  [/(...)bilite$/, "$1ble"],
  [/(.....)ite$/, "$1"],
  [/(.....)(ation|ant|ante|er|ez)$/, "$1"],
  [/(....)ee?$/, "$1"],
]);

/** @param {string} mot */
export function plier(mot) {
  const nu = mot.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return EQUIVALENTS.get(nu) ?? nu.replaceAll("œ", "oe").replaceAll(",", ".");
}

/** @type {Map<string, string>} */
const racines = new Map();

/** « séparabilité » et « Séparables » ont la même. Vide pour un mot-outil. @param {string} mot */
export function racine(mot) {
  let connue = racines.get(mot);
  if (connue === undefined) {
    connue = plier(mot);
    if (VIDES.has(connue)) connue = "";
    for (const [fin, reste] of TERMINAISONS) connue = connue.replace(fin, reste);
    racines.set(mot, connue);
  }
  return connue;
}

/** @param {string} texte @returns {string[]} */
export const mots = (texte) => (texte.match(MOT) ?? []).filter(racine);
