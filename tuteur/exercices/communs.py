"""Les tirages et les scores que partagent les vérificateurs de plusieurs chapitres."""

import math
from collections.abc import Sequence
from typing import Any

from tuteur.modele import Hasard
from tuteur.numpy_differe import np


def demi_entiers(hasard: Hasard, *dimensions: int, borne: int) -> Any:
    """Un tableau de demi-entiers de −borne à borne : les calculs y sont exacts, les zéros aussi."""
    valeurs = [hasard.randint(-2 * borne, 2 * borne) / 2 for _ in range(math.prod(dimensions))]
    return np.reshape(valeurs, dimensions)


def _termes(w: Any, b: float, x: Any) -> list[float]:
    return [b, *(wi * xi for wi, xi in zip(w, x, strict=True))]


def scores(w: Any, b: float, X: Any) -> list[float]:
    """w·x + b pour chaque ligne de X, sans produit matriciel."""
    return [math.fsum(_termes(w, b, x)) for x in X]


def score_net(w: Sequence[float], b: float, x: Sequence[float]) -> float:
    """0,1 + 0,2 − 0,3 est nul pour l'étudiant : un résidu d'arrondi ne décide pas de la classe."""
    termes = _termes(w, b, x)
    score = math.fsum(termes)
    return score if abs(score) > 1e-15 * sum(map(abs, termes)) else 0.0
