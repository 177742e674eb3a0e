"""Le tuteur dans un carnet : sa mise en route, et ce qu'il ajoute aux cellules."""

import math
import os
from functools import cache
from importlib import import_module
from typing import Any

from tuteur.carnet import cellules
from tuteur.carnet.avancement import bilan, sommaire
from tuteur.carnet.tableaux import tableau
from tuteur.exercices import charger
from tuteur.parcours import parcours

__all__ = ["bilan", "demarrer", "load_ipython_extension", "sommaire", "tableau"]


def demarrer(chapitre: str) -> None:
    """Prépare le carnet d'un chapitre : style des figures, bilan, verdicts, cellules Keras."""
    from tuteur.dessins.style import appliquer

    parcours.chapitre = chapitre
    charger(chapitre)
    appliquer()
    if shell := cellules.shell():
        # Ce dont toute réponse dispose dans la page.
        shell.user_ns.setdefault("math", math)
        shell.user_ns.setdefault("np", import_module("numpy"))


def load_ipython_extension(shell: Any) -> None:
    """`make lab` la charge dans chaque noyau : la première erreur est déjà expliquée."""
    if _garder_keras not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_garder_keras)
        cellules.brancher(shell)


def _garder_keras(lignes: list[str]) -> list[str]:
    """Sans TensorFlow, remplace une cellule « # Keras » par l'explication."""
    if lignes and lignes[0].startswith("# Keras") and (cause := panne_de_tensorflow()):
        message = (
            f"Cette cellule demande TensorFlow, qui ne se charge pas ({cause}).\n"
            "Le reste du chapitre s'en passe ; la page « Installation » du site donne les remèdes."
        )
        return [f"print({message!r})\n"]
    return lignes


@cache
def panne_de_tensorflow() -> str | None:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # oneDNN s'annonce sur la sortie d'erreur et ne fait rien gagner sur de si petits réseaux.
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
    try:
        import_module("tensorflow")
    except Exception as erreur:  # Une installation abîmée lève toutes sortes d'exceptions.
        return f"{type(erreur).__name__}: {str(erreur).strip()[:200]}"
    return None
