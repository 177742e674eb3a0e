"""Les tableaux des leçons, aux nombres écrits à la française."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

from tuteur.francais import ecrire_nombre
from tuteur.valeurs import normaliser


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
        return {"text/plain": repr(self), "text/html": f"<table>{rangees}</table>"}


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
