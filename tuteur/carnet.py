"""Ce dont un carnet a besoin : sa mise en route et ses tableaux."""

import html
import os
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from tuteur.exercices import charger
from tuteur.francais import ecrire_nombre
from tuteur.parcours import acquis, parcours
from tuteur.valeurs import normaliser

MIME_TABLEAU = "application/vnd.tuteur.tableau+json"


def demarrer(chapitre: str) -> None:
    """Prépare le carnet d'un chapitre : style des figures, bilan, cellules Keras."""
    from tuteur.dessins.style import appliquer

    parcours.chapitre = chapitre
    alleger_nbformat()
    charger(chapitre)
    appliquer()
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and _garder_keras not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_garder_keras)
        shell.events.register("pre_run_cell", acquis._nouvelle_cellule)
        acquis._nouvelle_cellule()


def alleger_nbformat() -> None:
    """Plotly et l'édition importent nbformat, donc jsonschema, qui passe plus d'une seconde à
    compiler une grammaire facultative (celle des IRI) dont aucun des deux ne se sert."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _garder_keras(lignes: list[str]) -> list[str]:
    """Sans TensorFlow, remplace une cellule « # Keras » par l'explication."""
    if lignes and lignes[0].startswith("# Keras") and (cause := _panne_de_tensorflow()):
        message = (
            f"Cette cellule demande TensorFlow, qui ne se charge pas ({cause}).\n"
            "Le reste du chapitre s'en passe ; la page « Installation » du site donne les remèdes."
        )
        return [f"print({message!r})\n"]
    return lignes


@cache
def _panne_de_tensorflow() -> str | None:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # oneDNN s'annonce sur la sortie d'erreur et ne fait rien gagner sur de si petits réseaux.
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
    try:
        import_module("tensorflow")
    except Exception as erreur:  # Une installation abîmée lève toutes sortes d'exceptions.
        return f"{type(erreur).__name__}: {str(erreur).strip()[:200]}"
    return None


class Tableau:
    """Des lignes de texte, que chaque support met en page à sa façon."""

    def __init__(self, lignes: list[list[str]]) -> None:
        self.lignes = lignes

    def __repr__(self) -> str:
        largeurs = [max(map(len, colonne)) for colonne in zip(*self.lignes, strict=True)]
        return "\n".join("  ".join(map(str.rjust, ligne, largeurs)) for ligne in self.lignes)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        rangees = "".join(
            "<tr>" + "".join(f"<{b}>{html.escape(case)}</{b}>" for case in ligne) + "</tr>"
            for rang, ligne in enumerate(self.lignes)
            for b in ["td" if rang else "th"]
        )
        return {
            "text/plain": repr(self),
            "text/html": f"<table>{rangees}</table>",
            MIME_TABLEAU: {"lignes": self.lignes},
        }


def tableau(
    entetes: Sequence[str], lignes: Iterable[Iterable[Any]], decimales: int | Sequence[int] = 3
) -> Tableau:
    """Un tableau aux nombres écrits à la française ; `decimales` peut varier par colonne."""
    precisions = [decimales] * len(entetes) if isinstance(decimales, int) else decimales

    def ecrire(case: Any, precision: int) -> str:
        case = normaliser(case)
        if isinstance(case, bool):
            return "oui" if case else "non"
        return ecrire_nombre(case, precision) if isinstance(case, int | float) else str(case)

    corps = [[ecrire(*paire) for paire in zip(ligne, precisions, strict=True)] for ligne in lignes]
    return Tableau([[str(entete) for entete in entetes], *corps])
