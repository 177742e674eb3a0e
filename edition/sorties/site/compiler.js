/**
 * Compile sur place les fichiers `.py` d'un dossier, avec le Python du navigateur : lui seul produit
 * un bytecode qu'il sait relire. Arguments : le niveau d'optimisation, puis le dossier.
 */

import { loadPyodide } from "pyodide";

const [optimisation, dossier = ""] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const compiler = pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

def compiler(dossier, optimisation):
    for source in sorted(Path(dossier).rglob("*.py")):
        nom = str(source.relative_to(dossier))
        compile(source, f"{source}c", nom, True, optimisation, PycInvalidationMode.UNCHECKED_HASH)
        source.unlink()

compiler
`);
pyodide.mountNodeFS("/sources", dossier);
compiler("/sources", Number(optimisation));
