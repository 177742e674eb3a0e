// Lit sur l'entrée standard un document pandoc en JSON ; écrit sa traduction Typst et les alertes.
import { text } from "node:stream/consumers";
import { convert } from "pandoc-wasm";

const options = { from: "json", to: "typst", wrap: "none" };
const { stdout, stderr, warnings } = await convert(options, await text(process.stdin), {});
process.stdout.write(JSON.stringify({ stdout, stderr, warnings }));
