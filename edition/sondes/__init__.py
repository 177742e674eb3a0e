"""Les sondes : des processus qui essaient le code du livre avec les seuls moyens du navigateur.

Elles importent NumPy et les vérificateurs, qu'une retouche de prose n'a pas à attendre.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from edition.cache import version
from edition.fichiers import PROJET, ecrire

# Dans l'environnement virtuel, que « make clean » épargne.
RESERVE = Path(sys.prefix) / "pyodide"


def exports() -> Path:
    """Le dossier dont `exports/` contient les données que le navigateur ne sait pas calculer."""
    dossier = RESERVE / f"donnees-{version('tuteur/donnees.py')}"
    if not (dossier / "complet").exists():
        from tuteur import donnees

        with tempfile.TemporaryDirectory() as brouillon:
            donnees.exporter(Path(brouillon))
            for fichier in Path(brouillon).iterdir():
                ecrire(dossier / "exports" / fichier.name, fichier)
        ecrire(dossier / "complet", "")
    return dossier


def interroger(sonde: str, demande: Any, delai: float | None = None) -> tuple[Any, list[Path]]:
    """La réponse d'une sonde, et les modules du tuteur dont elle dépend."""
    environnement = {"PYTHONPATH": str(PROJET), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as vide:
        subprocess.run(
            [sys.executable, "-P", "-m", f"{__name__}.{sonde}", exports()],
            input=json.dumps(demande).encode(),
            cwd=vide,
            env={**os.environ, **environnement, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            capture_output=True,
            check=True,
            timeout=delai,
        )
        reponse, modules = json.loads(Path(vide, "reponse.json").read_bytes())
    return reponse, [Path(module) for module in modules]


def servir(sonder: Callable[[Any], Any]) -> None:
    """Le programme d'une sonde."""
    from tuteur import donnees

    vars(donnees)["files"] = lambda _: Path(
        sys.argv[1]
    )  # Comme dans la page, elles sont exportées.
    destination = Path("reponse.json").resolve()
    reponse = sonder(json.load(sys.stdin))
    modules = [m.__file__ for nom, m in sys.modules.items() if nom.partition(".")[0] == "tuteur"]
    destination.write_text(json.dumps([reponse, modules]))


class _Navigateur:
    permis = frozenset({*sys.stdlib_module_names, "numpy", "tuteur", "edition"})

    def find_spec(self, nom: str, *_: Any) -> None:
        racine = nom.partition(".")[0]
        permis = racine in self.permis or PathFinder.find_spec(racine, [os.getcwd()])
        if not permis or nom.startswith("tuteur.dessins"):
            raise ModuleNotFoundError(f"No module named {nom!r}", name=nom)


def imiter_le_navigateur() -> None:
    """Ne s'importent plus que Python, NumPy, le tuteur sans ses dessins et les modules voisins."""
    for nom in list(sys.modules):
        if nom.partition(".")[0] not in _Navigateur.permis and not nom.startswith("_"):
            del sys.modules[nom]
    sys.meta_path.insert(0, _Navigateur())
