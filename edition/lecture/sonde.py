"""Le script que lance `fiches.py` : il essaie des solutions avec les seuls moyens du navigateur."""

import json
import sys
from pathlib import Path
from typing import Any


class _Navigateur:
    """Refuse d'importer ce que Pyodide n'a pas, sauf pour les données que le site lui exporte."""

    permis = frozenset({*sys.stdlib_module_names, "numpy", "tuteur"})

    def find_spec(self, nom: str, *_: Any) -> None:
        racine = nom.partition(".")[0]
        if racine not in self.permis or nom.startswith("tuteur.dessins"):
            raise ModuleNotFoundError(f"No module named {nom!r}", name=nom)


def main() -> None:
    sys.path[0] = sys.argv[1]
    from tuteur import donnees
    from tuteur.exercices import catalogue
    from tuteur.modele import Nombre, Valeur
    from tuteur.page import reponses

    codes = {nom: code for nom, code in json.load(sys.stdin).items() if nom in catalogue()}
    fiches = {}
    for nom in codes:
        exercice = catalogue()[nom]
        sortes = {Nombre: "nombre", Valeur: "valeur"}
        fiches[nom] = {
            "sorte": next((s for c, s in sortes.items() if isinstance(exercice, c)), "fonction"),
            "indices": list(exercice.indices),
            "contexte": list(exercice.contexte()),
            "prerequis": list(exercice.prerequis),
            "dans_la_page": exercice.dans_la_page,
        }
    donnees.exporter(Path("exports"))  # Calculées une fois, elles se passent de scikit-learn.
    navigateur = _Navigateur()
    for nom in list(sys.modules):
        if nom.partition(".")[0] not in navigateur.permis and not nom.startswith("_"):
            del sys.modules[nom]
    sys.meta_path.insert(0, navigateur)
    for nom, code in codes.items():
        if fiches[nom]["dans_la_page"] and fiches[nom]["sorte"] != "nombre":
            fiches[nom]["dans_la_page"] = reponses.juger(nom, code).etat == "reussi"
    modules = [m.__file__ for nom, m in sys.modules.items() if nom.partition(".")[0] == "tuteur"]
    Path("fiches.json").write_text(json.dumps([fiches, modules]))


if __name__ == "__main__":
    main()
