"""Les tableaux d'essai communs aux exercices du chapitre."""

import math
from typing import Any

from tuteur import donnees
from tuteur.exercices import Hasard, np


def tirer(hasard: Hasard, *dimensions: int) -> Any:
    """Un tableau de quarts non nuls entre −2 et 2 : lisibles, et exacts en machine."""
    quarts = [hasard.choice((-1, 1)) * hasard.randint(1, 8) for _ in range(math.prod(dimensions))]
    return np.reshape(quarts, dimensions) / 4


def mesurer(hasard: Hasard, *dimensions: int) -> Any:
    """Un tableau de réels entre −2 et 2, sur lesquels tout arrondi se voit."""
    return np.reshape([hasard.uniform(-2, 2) for _ in range(math.prod(dimensions))], dimensions)


def etiqueter(hasard: Hasard, m: int) -> list[int]:
    """m ≥ 2 étiquettes en désordre, où figurent les deux classes."""
    return hasard.sample([0, 1, *(hasard.randint(0, 1) for _ in range(m - 2))], m)


def anneaux() -> tuple[Any, Any]:
    """Assez de points du cours pour juger une réponse, assez peu pour le faire vite."""
    X, y = donnees.cercles()
    return X[:120], y[:120]
