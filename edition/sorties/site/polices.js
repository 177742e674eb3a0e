// Lit en JSON, sur l'entrée standard, les polices à réduire ; écrit chacune à sa destination.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const reduire = createRequire(import.meta.url)("subset-font");
const keepFeatures = ["ccmp", "kern", "liga", "locl", "mark", "tnum"];

for (const { source, destination, texte, axes } of JSON.parse(readFileSync(0, "utf8"))) {
  const options = { targetFormat: "woff2", noHinting: true, keepFeatures, variationAxes: axes };
  writeFileSync(destination, await reduire(readFileSync(source), texte, options));
}
