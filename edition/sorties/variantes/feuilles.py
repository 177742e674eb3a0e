"""Tire les feuilles d'une graine et écrit leur source Typst."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass

from edition.sorties.pdf.presse import chaine, formule
from edition.sorties.variantes.calcul import Calcul
from edition.sorties.variantes.droite import Droite
from edition.sorties.variantes.gradient import Gradient
from edition.sorties.variantes.noyau import Noyau
from edition.sorties.variantes.separation import Separation
from edition.sorties.variantes.tirage import Tirage

# Chaque sorte doit offrir nettement plus de MAXIMUM énoncés, car aucun ne sert deux fois.
SORTES: tuple[type[Calcul], ...] = (Droite, Gradient, Separation, Noyau)
MAXIMUM = 999


@dataclass(frozen=True)
class Feuille:
    rang: int
    calculs: tuple[Calcul, ...]

    @property
    def identifiant(self) -> str:
        """Le rang et un condensé des données imprimées : il n'apprend rien sur la graine."""
        code = hashlib.sha256(repr(self.calculs).encode()).hexdigest()[:4].upper()
        return f"F{self.rang:03d}-{code}"

    def reponses(self) -> dict[str, str]:
        return {
            f"{numero}. {intitule}": valeur
            for numero, calcul in enumerate(self.calculs, 1)
            for intitule, valeur in calcul.reponses().items()
        }

    def sujet(self) -> str:
        return f"#sujet({chaine(self.identifiant)})[{self._corps(_enonce_et_cases)}]\n"

    def corrige(self) -> str:
        corps = self._corps(lambda calcul: calcul.corrige())
        return f"#corrige({chaine(self.identifiant)})[{corps}]\n"

    def _corps(self, texte: Callable[[Calcul], str]) -> str:
        source = "".join(
            f"\n== Exercice {numero} — {calcul.titre}\n{texte(calcul)}"
            for numero, calcul in enumerate(self.calculs, 1)
        )
        return re.sub(r"\$([^$]+)\$", lambda m: formule(m[1], m[1], m[1][0] == " ") + ";", source)


def _enonce_et_cases(calcul: Calcul) -> str:
    cases = ", ".join(chaine(f"{intitule}\u00a0:") for intitule in calcul.reponses())
    return f"{calcul.enonce()}\n#cases({cases})\n"


def tirer(graine: str, nombre: int) -> list[Feuille]:
    """Renvoie les `nombre` premières feuilles de la graine ; aucune ne dépend des suivantes."""
    series = []
    for sorte in SORTES:
        tirage = Tirage(graine, sorte.__name__)
        distincts: dict[Calcul, None] = {}
        while len(distincts) < nombre:
            distincts[sorte.tirer(tirage)] = None
        series.append(distincts)
    return [Feuille(rang, calculs) for rang, calculs in enumerate(zip(*series, strict=True), 1)]
