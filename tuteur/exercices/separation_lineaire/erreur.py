"""L'erreur quadratique : son développement, son gradient, son minimum et son défaut."""

import math
from fractions import Fraction
from itertools import combinations, count
from statistics import linear_regression
from typing import Any

from tuteur.exercices import Cas, Fonction, Hasard, Nombre, declarer, np
from tuteur.exercices.separation_lineaire.hyperplans import etiquettes, tirer

X_TD = ((1, 2, 1), (-1, -1, 2), (-1, 2, 2), (-1, 0, 0))
Y_TD = (1, -1, 1, -1)


def _erreur(w: Any, X: Any = X_TD, y: Any = Y_TD) -> Any:
    """Exacte sur des entiers ou des fractions."""
    scores = (sum(wi * xi for wi, xi in zip(w, x, strict=True)) for x in X)
    return sum((score - etiquette) ** 2 for score, etiquette in zip(scores, y, strict=True))


def _decaler(w: Any, i: int, h: Any) -> list[Any]:
    return [wk + h * (k == i) for k, wk in enumerate(w)]


def _pentes(w: Any, X: Any = X_TD, y: Any = Y_TD) -> list[Any]:
    """Sur un polynôme de degré 2, une différence centrée est exacte, quel que soit son pas."""
    return [
        (_erreur(_decaler(w, i, 1), X, y) - _erreur(_decaler(w, i, -1), X, y)) / 2
        for i in range(len(w))
    ]


def _coefficients(croises: float = 1, lineaires: float = 1) -> list[float]:
    """Lit les coefficients de E sur ses pentes ; les deux facteurs servent aux confusions."""
    origine = _pentes((0, 0, 0))
    H = [
        [p - origine[k] for k, p in enumerate(_pentes(_decaler((0, 0, 0), i, 1)))] for i in range(3)
    ]
    return [
        *(H[i][i] / 2 for i in range(3)),
        *(croises * H[i][k] for i, k in combinations(range(3), 2)),
        *(lineaires * pente for pente in origine),
        _erreur((0, 0, 0)),
    ]


def _minimum() -> list[float]:
    """Minimise E poids après poids, jusqu'à la précision des flottants."""
    w, carres = [0.0] * 3, _coefficients()
    for tour in range(240):
        i = tour % 3
        w[i] -= _pentes(w)[i] / (2 * carres[i])
    return [*w, _erreur(w)]


def _premier_echec() -> int:
    """Éloigne le cinquième point jusqu'à ce que le score de x = 1 cesse d'être positif."""
    return next(
        t for t in count(3) if sum(linear_regression([-2, -1, 1, 2, t], [-1, -1, 1, 1, 1])) < 1e-12
    )


def _echantillons(hasard: Hasard) -> Cas:
    yield np.array([1, 2]), np.array([[1, 0], [2, 1], [0, -1]]), np.array([1, -1, 1])
    yield np.array([0.5, -1]), np.array([[1, 2]]).repeat(4, axis=0), np.array([1, 1, 1, -1])
    yield np.array([2, 2, -1]), np.array([[1, 3, 0.5]]), np.array([-1])
    # Des écarts minuscules, puis énormes.
    for poids in (1 + 2.0**-8, 2.0**20):
        yield np.array([poids]), np.array([[1], [-1], [1], [-1], [1]]), np.array([1, -1, 1, -1, 1])
    for m, n in ((3, 3), (2, 5), (10, 1), (7, 4), (30, 6)):
        yield tirer(hasard, n) + 0.25, tirer(hasard, m, n), etiquettes(hasard, m)
    for w in ([0, 0, 0], [1, 1, 0]):
        yield np.array(w), np.array(X_TD), np.array(Y_TD)


def _ecarts(w: Any, X: Any, y: Any) -> Any:
    return np.inner(X, w) - y


declarer(
    Nombre(
        "developper_erreur",
        oracle=_coefficients,
        confusions={
            "Dans le carré d'une somme, chaque produit de deux termes différents compte deux "
            "fois.": lambda: _coefficients(0.5, 0.5),
            "Les termes en w₁w₂, w₁w₃ et w₂w₃ sont des doubles produits.": (
                lambda: _coefficients(croises=0.5)
            ),
            "Revoyez le signe des étiquettes : on les soustrait au score.": (
                lambda: _coefficients(lineaires=-1)
            ),
            "E est une somme : ne divisez pas par le nombre d'exemples.": (
                lambda: [c / len(Y_TD) for c in _coefficients()]
            ),
        },
        indices=[
            "Le premier exemple fournit le terme (w₁ + 2w₂ + w₃ − 1)². Écrivez les trois autres.",
            "Le carré d'une somme est la somme des carrés et de tous les doubles produits.",
            "En w = (1, 1, 1), la somme de vos dix coefficients doit valoir celle des quatre "
            "carrés.",
        ],
    ),
    Nombre(
        "gradient_en_zero",
        oracle=lambda: _pentes((0, 0, 0)),
        confusions={
            "Dérivez d'abord, remplacez w par 0 ensuite : les termes de degré 1 laissent une "
            "constante.": (0, 0, 0),
            "E est une somme : ne divisez pas par le nombre d'exemples.": (
                lambda: [p / len(Y_TD) for p in _pentes((0, 0, 0))]
            ),
        },
        indices=[
            "Par rapport à w₁, la dérivée de w₁w₂ est w₂, et celle de w₂w₃ est nulle.",
            "Après dérivation, quels termes survivent quand w₁ = w₂ = w₃ = 0 ?",
        ],
    ),
    Fonction(
        "gradient_erreur",
        parametres="w, X, y",
        oracle=lambda w, X, y: np.array(_pentes(w, X, y), dtype=float),
        sans_boucle=True,
        cas=_echantillons,
        confusions={
            "Vous renvoyez A, qui a un coefficient par exemple : il en faut un par poids.": (
                lambda w, X, y: 2 * _ecarts(w, X, y)
            ),
            "Vous renvoyez l'erreur E, et non son gradient.": _erreur,
            "Les étiquettes n'interviennent pas : ce sont les écarts qui comptent.": (
                lambda w, X, y: _pentes(w, X, 0 * y)
            ),
            "E est une somme, pas une moyenne, et la dérivée d'un carré apporte un facteur 2.": (
                lambda w, X, y: [p / (2 * len(y)) for p in _pentes(w, X, y)]
            ),
            "Vous additionnez les composantes du gradient : gardez-en une par poids.": (
                lambda w, X, y: sum(_pentes(w, X, y))
            ),
        },
        indices=[
            "Calculez d'abord les m écarts entre scores et étiquettes, en un seul tableau.",
            "Suivez les formes : `(m, n) @ (n,)` donne `(m,)`, et `(m,) @ (m, n)` donne `(n,)`.",
        ],
    ),
    Fonction(
        "erreur_quadratique",
        parametres="w, X, y",
        oracle=lambda w, X, y: float(_erreur(w, X, y)),
        cas=_echantillons,
        confusions={
            "Vous élevez au carré la somme des écarts : il faut la somme de leurs carrés.": (
                lambda w, X, y: math.fsum(_ecarts(w, X, y)) ** 2
            )
        },
        indices=[
            "Calculez d'abord les m écarts entre scores et étiquettes, en un seul tableau.",
            "Élevez-les au carré case par case, puis additionnez-les avec `np.sum`.",
        ],
    ),
    Nombre(
        "minimum_erreur",
        oracle=_minimum,
        decimales=4,
        confusions={
            "Les poids sont justes, mais E est une somme, pas une moyenne.": (
                lambda: [*_minimum()[:3], _minimum()[3] / len(Y_TD)]
            )
        },
        indices=[
            "Annulez les trois dérivées partielles : c'est un système linéaire, à résoudre par "
            "substitution.",
            "Les quatre fractions ont le même dénominateur, un nombre premier à deux chiffres.",
        ],
    ),
    Nombre(
        "point_lointain",
        oracle=_premier_echec,
        confusions={
            "Un point situé sur la frontière a un score nul : il est déjà classé −1.": (
                lambda: _premier_echec() + 1
            ),
            "C'est la limite de la frontière ; on demande la valeur de t.": Fraction(3, 2),
        },
        indices=[
            "Exprimez les deux moyennes, puis w, en fonction de t.",
            "La frontière est le point −b/w = x̄ − ȳ/w. Les termes en t² s'y simplifient.",
            "Elle se déplace vers la droite : quel point atteint-elle en premier ?",
        ],
    ),
)
