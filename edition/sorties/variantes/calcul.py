"""Ce qu'une feuille attend d'un exercice, et l'écriture de ses nombres en Typst."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import ClassVar, Self

from edition.sorties.variantes.tirage import Tirage

Vecteur = tuple[int, ...]


class Calcul(ABC):
    """Un exercice à données tirées au sort ; deux calculs sont égaux si leurs données le sont."""

    titre: ClassVar[str]

    @classmethod
    @abstractmethod
    def tirer(cls, tirage: Tirage) -> Self:
        """Tire des données de difficulté constante."""

    @abstractmethod
    def enonce(self) -> str:
        """L'énoncé, en Typst."""

    @abstractmethod
    def corrige(self) -> str:
        """Le calcul détaillé, en Typst."""

    @abstractmethod
    def reponses(self) -> dict[str, str]:
        """Les résultats en texte, par intitulé : cases du sujet et colonnes de la table."""


def scalaire(u: Sequence[int], v: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(u, v, strict=True))


def uplet(valeurs: Iterable[object]) -> str:
    return f"({', '.join(map(str, valeurs))})"


def decimal(numerateur: int, denominateur: int) -> str:
    """Écrit exactement, avec une virgule, une fraction dont le dénominateur divise 10."""
    return str(Decimal(numerateur) / denominateur).replace(".", ",")


def facteur(valeur: int) -> str:
    return f"({valeur})" if valeur < 0 else str(valeur)


def somme(termes: Iterable[tuple[int, str]]) -> str:
    """Écrit une somme de couples (coefficient, monôme), sans terme nul ni coefficient 1."""
    morceaux = [
        f"{'-' if c < 0 else '+'} {'' if abs(c) == 1 and monome else abs(c)} {monome}"
        for c, monome in termes
        if c
    ]
    return " ".join(" ".join(morceaux).removeprefix("+").split())


def carres(valeurs: Iterable[int]) -> str:
    return " + ".join(f"{facteur(valeur)}^2" for valeur in valeurs)


def grille(lignes: Mapping[str, Sequence[object]]) -> str:
    """Un tableau de nombres, une ligne par intitulé."""
    rangs = [[intitule, *valeurs] for intitule, valeurs in lignes.items()]
    cases = ", ".join(f"[${case}$]" for rang in rangs for case in rang)
    return f"#tableau((center,) + (right,) * {len(rangs[0]) - 1}, (), {cases})"
