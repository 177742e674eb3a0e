"""Ce que partagent les vérificateurs du chapitre."""

import math
from typing import Any

from tuteur.causes import VIRGULE
from tuteur.exercices import Hasard, np


def tirer(hasard: Hasard, *dimensions: int) -> Any:
    """Des nombres à deux décimales, assez petits pour qu'un noyau ne s'y éteigne pas."""
    valeurs = [hasard.randint(-200, 200) / 100 for _ in range(math.prod(dimensions))]
    return np.reshape(valeurs, dimensions)


def tirer_signes(hasard: Hasard, m: int) -> Any:
    return np.array(hasard.choices((-1, 1), k=m))


def tirer_reglage(hasard: Hasard) -> float:
    """Un γ, un λ ou un C, entre 0,05 et 0,5."""
    return hasard.randint(5, 50) / 100


def mauvais_compte(voulus: int, lesquels: str, donnes: int) -> str:
    reproche = f"Il faut {voulus} nombres, {lesquels} ; vous en donnez {donnes}."
    return f"{reproche} {VIRGULE}" if donnes > voulus else reproche


def gaussien(u: Any, v: Any, gamma: float) -> float:
    return math.exp(-gamma * math.dist(u, v) ** 2)


def exponentiel(u: Any, v: Any, gamma: float) -> float:
    return math.exp(-gamma * math.dist(u, v))


def gram(U: Any, V: Any, gamma: float, puissance: int = 2) -> Any:
    """Le noyau gaussien sur toutes les paires ; l'exponentiel pour la puissance 1."""
    distances = np.linalg.norm(np.asarray(U)[:, None] - V, axis=2)
    return np.exp(-gamma * distances**puissance)
