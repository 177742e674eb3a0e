"""Ce que partagent les vérificateurs du chapitre."""

import math
from functools import partial
from typing import Any

from tuteur.causes import VIRGULE
from tuteur.exercices import np
from tuteur.exercices.communs import demi_entiers

# Assez petits pour qu'un noyau ne s'y éteigne pas.
tirer = partial(demi_entiers, borne=2)


def mauvais_compte(voulus: int, lesquels: str, donnes: int) -> str:
    reproche = f"Il faut {voulus} nombres, {lesquels} ; vous en donnez {donnes}."
    return f"{reproche} {VIRGULE}" if donnes > voulus else reproche


def gaussien(x: Any, z: Any, gamma: float) -> float:
    return math.exp(-gamma * math.dist(x, z) ** 2)


def exponentiel(x: Any, z: Any, gamma: float) -> float:
    return math.exp(-gamma * math.dist(x, z))


def gram(U: Any, V: Any, gamma: float, noyau: Any = gaussien) -> Any:
    return np.array([[noyau(u, v, gamma) for v in V] for u in U])
