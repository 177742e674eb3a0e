"""`make lab` : JupyterLab, en français, sur les copies de l'étudiant dans `travail/`.

Un carnet engendré porte l'empreinte de ses cellules. Tant qu'elle leur correspond, personne n'y a
rien écrit et on peut le remplacer ; sinon, aucune commande n'y touche.
"""

import argparse
import itertools
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from edition import ErreurEdition
from edition.fichiers import PROJET, ecrire, resumer

REGLAGES_JUPYTERLAB = Path(__file__).with_name("jupyterlab")


def empreinte(carnet: Mapping[str, Any]) -> str:
    """Résume les sources des cellules, à ranger dans `metadata["cours"]["empreinte"]`.

    Exécuter un carnet ne change rien : ni les sorties ne comptent, ni la cellule vide que
    JupyterLab ajoute à la fin.
    """
    sources = [(cellule["cell_type"], "".join(cellule["source"])) for cellule in carnet["cells"]]
    pleines = [(sorte, source) for sorte, source in sources if source]
    return resumer(json.dumps(pleines))


def _etat(chemin: Path) -> tuple[str | None, bool]:
    """Renvoie la version du cours dont vient le carnet, et s'il a été modifié depuis."""
    try:
        carnet = json.loads(chemin.read_text(encoding="utf-8-sig"))
        version = carnet["metadata"]["cours"]["empreinte"]
        return version, version != empreinte(carnet)
    except (ValueError, KeyError, TypeError):
        return None, True


def est_modifie(chemin: Path) -> bool:
    """Dit si écraser ce fichier perdrait un travail. Illisible ou sans empreinte, il est gardé."""
    return chemin.exists() and _etat(chemin)[1]


def _actualiser(source: Path, dossier: Path) -> str | None:
    """Met cette version du carnet à la première place libre ou intacte, et dit laquelle."""
    version, _ = _etat(source)
    if version is None:
        return f"exercices/{source.name} est illisible ou sans empreinte : il n'est pas copié."
    cible = dossier / source.name
    rangs = itertools.count(2)
    while cible.exists():
        sienne, modifiee = _etat(cible)
        if sienne == version:
            return None
        if not modifiee:
            break
        cible = dossier / f"{source.stem}-version-{next(rangs)}.ipynb"
    verbe = "mis à jour" if cible.exists() else "créé"
    ecrire(cible, source.read_bytes())
    if cible.name == source.name:
        return f"travail/{cible.name} : {verbe}."
    return (
        f"Le cours a changé : votre travail/{source.name} reste tel quel, "
        f"la nouvelle version est travail/{cible.name}."
    )


def preparer(racine: Path) -> list[str]:
    """Met `travail/` à jour d'après `exercices/` et renvoie une phrase par changement."""
    sources = sorted((racine / "exercices").glob("*.ipynb"))
    if not sources:
        raise ErreurEdition(f"Aucun carnet dans {racine / 'exercices'} : lancez « make carnets ».")
    dossier = racine / "travail"
    return [phrase for source in sources if (phrase := _actualiser(source, dossier))]


def ouvrir(dossier: Path, options: list[str]) -> None:
    # Si Node est là, JupyterLab lui confie ses scripts dès l'import : sans cette borne, ils
    # hériteraient du « type: module » de notre package.json et empliraient l'écran d'erreurs.
    if (venv := Path(sys.prefix).resolve()).is_relative_to(PROJET):
        ecrire(venv / "package.json", "{}\n")
    from jupyterlab.labapp import LabApp

    # Jupyter refuse le compte root, le seul qu'aient bien des conteneurs.
    conteneur = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={dossier}",
            f"--LabApp.app_settings_dir={REGLAGES_JUPYTERLAB}",
            "--LabApp.extension_manager=readonly",  # l'autre interroge PyPI
            *conteneur,
            *options,
        ]
    )


def main() -> None:
    analyseur = argparse.ArgumentParser(
        prog="python -m edition.travail",
        description="Ouvre vos carnets dans JupyterLab, qui reçoit les autres options.",
    )
    analyseur.add_argument("--racine", type=Path, default=PROJET)
    arguments, options = analyseur.parse_known_args()
    racine = arguments.racine.resolve()
    try:
        for phrase in preparer(racine):
            print(phrase)
    except ErreurEdition as erreur:
        raise SystemExit(str(erreur)) from None
    except OSError as erreur:
        raise SystemExit(f"Impossible de préparer travail/ : {erreur}") from None
    print("JupyterLab démarre ; pour l'arrêter, tapez deux fois Ctrl+C ici.", flush=True)
    ouvrir(racine / "travail", options)


if __name__ == "__main__":
    main()
