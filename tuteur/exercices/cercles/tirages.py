"""Les tableaux d'essai communs aux exercices du chapitre."""

import math
from typing import Any

from tuteur import donnees
from tuteur.exercices import Hasard, np


def tirer(hasard: Hasard, *dimensions: int) -> Any:
    """Un tableau de quarts non nuls entre −2 et 2 : lisibles, et exacts en machine."""
    quarts = [hasard.choice((-1, 1)) * hasard.randint(1, 8) for _ in range(math.prod(dimensions))]
    return np.reshape(quarts, dimensions) / 4


def anneaux() -> tuple[Any, Any]:
    """Assez de points du cours pour juger une réponse, assez peu pour le faire vite."""
    X, y = donnees.cercles()
    return X[:120], y[:120]
