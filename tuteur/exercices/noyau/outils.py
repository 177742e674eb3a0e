"""Ce que partagent les vérificateurs du chapitre."""

import math
from collections.abc import Sequence
from typing import Any

from tuteur.exercices import Hasard, np


def tirer(hasard: Hasard, *forme: int) -> Any:
    """Un tableau de demi-entiers de −2 à 2, assez petits pour qu'un noyau ne s'y éteigne pas."""
    return np.reshape([hasard.randint(-4, 4) / 2 for _ in range(math.prod(forme))], forme)


def tableaux(*arguments: Any) -> tuple[Any, ...]:
    """Un cas écrit à la main, ses listes changées en tableaux de flottants."""
    return tuple(np.array(a, dtype=float) if isinstance(a, list) else a for a in arguments)


class EnTableaux(Sequence[Any]):
    """Des cas convertis à la lecture, pour ne pas charger NumPy avec le catalogue."""

    def __init__(self, *cas: tuple[Any, ...]) -> None:
        self._cas = cas

    def __len__(self) -> int:
        return len(self._cas)

    def __getitem__(self, rang: Any) -> Any:
        return tableaux(*self._cas[rang])


def gaussien(x: Any, z: Any, gamma: float) -> float:
    return math.exp(-gamma * math.dist(x, z) ** 2)


def exponentiel(x: Any, z: Any, gamma: float) -> float:
    return math.exp(-gamma * math.dist(x, z))


def gram(U: Any, V: Any, gamma: float, noyau: Any = gaussien) -> Any:
    return np.array([[noyau(u, v, gamma) for v in V] for u in U])
