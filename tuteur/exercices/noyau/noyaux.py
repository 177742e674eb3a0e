"""Évaluer un noyau : sur deux points, sur toutes les paires, dans le score d'une SVM."""

import math
from typing import Any

from tuteur.exercices import Cas, Fonction, Hasard, declarer
from tuteur.exercices.noyau.outils import exponentiel, gaussien, gram, tirer
from tuteur.paresse import tableaux

_NORME = "La distance doit être au carré : sans cela, c'est le noyau exponentiel."


def _paires(hasard: Hasard) -> Cas:
    yield tableaux([1, 0], [0, 2], 0.5)
    yield tableaux([1, 2], [1, 2], 3)
    yield tableaux([-1, 0.5], [1, -1], 0.1)
    for n, gamma in ((3, 0.2), (6, 0.05)):
        yield tirer(hasard, n), tirer(hasard, n), gamma


def _laplacien(x: Any, z: Any, gamma: float) -> float:
    """Le produit des noyaux exponentiels de chaque coordonnée."""
    return math.prod(exponentiel([a], [b], gamma) for a, b in zip(x, z, strict=True))


def _score(x: Any, supports: Any, c: Any, b: float, gamma: float) -> float:
    return math.fsum([b, *(cj * gaussien(s, x, gamma) for s, cj in zip(supports, c, strict=True))])


def _avec_biais_repete(x: Any, supports: Any, c: Any, b: float, gamma: float) -> float:
    return _score(x, supports, c, b * len(c), gamma)


def _sans_coefficients(x: Any, supports: Any, c: Any, b: float, gamma: float) -> float:
    return _score(x, supports, [1] * len(c), b, gamma)


def _modeles(hasard: Hasard) -> Cas:
    yield tableaux([0, 0], [[1, 0], [0, 2]], [2, -2], 0.5, 0.25)
    yield tableaux([1, 1], [[1, 1], [2, 0], [0, 0.5]], [-3, 1, 2], -1, 2)
    yield tableaux([50, 50], [[1, 0], [0, 2], [1, 1]], [1, 1, -2], 0.75, 1)
    yield tirer(hasard, 3), tirer(hasard, 7, 3), tirer(hasard, 7), 0.2, 0.3


def _deux_nuages(hasard: Hasard) -> Cas:
    yield tableaux([[0, 0], [1, 2]], [[1, 0], [2, 2], [0, 0]], 0.5)
    for p, q, n in ((4, 4, 2), (1, 5, 3), (9, 6, 1)):
        yield tirer(hasard, p, n), tirer(hasard, q, n), 0.3


declarer(
    Fonction(
        "noyau_gaussien",
        parametres="x, z, gamma",
        oracle=gaussien,
        cas=_paires,
        confusions={
            _NORME: exponentiel,
            "Il manque le signe moins : la ressemblance doit décroître avec la distance.": (
                lambda x, z, gamma: gaussien(x, z, -gamma)
            ),
            "Vous oubliez `gamma`.": lambda x, z, gamma: gaussien(x, z, 1),
            "`gamma` n'est pas un écart-type σ : il multiplie le carré de la distance.": (
                lambda x, z, gamma: gaussien(x, z, 1 / (2 * gamma**2))
            ),
            "Vous renvoyez un vecteur, comme le ferait φ. Un noyau k renvoie un seul nombre : "
            "additionnez les carrés avant l'exponentielle.": lambda x, z, gamma: [
                gaussien([a], [b], gamma) for a, b in zip(x, z, strict=True)
            ],
            "Vous élevez la somme des écarts au carré : il faut la somme de leurs carrés.": (
                lambda x, z, gamma: gaussien([sum(x)], [sum(z)], gamma)
            ),
            "Vous faites la moyenne des carrés des écarts : la norme en fait la somme.": (
                lambda x, z, gamma: gaussien(x, z, gamma / len(x))
            ),
        },
        indices=[
            "‖x − z‖² est la somme des carrés des écarts, coordonnée par coordonnée.",
            "Calculez d'abord ce nombre, puis passez à `math.exp`. Pour x = z, on trouve 1.",
        ],
    ),
    Fonction(
        "noyau_laplacien",
        parametres="x, z, gamma",
        oracle=_laplacien,
        cas=_paires,
        confusions={
            "Le bogue est toujours là : des écarts de signes opposés se compensent.": (
                lambda x, z, gamma: _laplacien([sum(x)], [sum(z)], gamma)
            ),
            "Vous employez la norme euclidienne : c'est le noyau exponentiel.": exponentiel,
            "Vous additionnez les carrés des écarts : c'est le noyau gaussien.": gaussien,
        },
        indices=[
            "Dans l'essai de l'énoncé, quel est le signe de chaque écart ? Est-ce toujours ainsi ?",
            "Pour calculer ‖u‖₁, dans quel ordre viennent la somme et la valeur absolue ?",
        ],
    ),
    Fonction(
        "score_svm",
        parametres="x, supports, c, b, gamma",
        oracle=_score,
        cas=_modeles,
        prerequis=["noyau_gaussien"],
        confusions={
            "Vous ajoutez `b` une fois par vecteur de support : il ne compte qu'une fois.": (
                _avec_biais_repete
            ),
            "Vous renvoyez la classe prédite. On demande le score, avant d'en prendre le signe.": (
                lambda *arguments: math.copysign(1, _score(*arguments))
            ),
            "Chaque noyau doit être multiplié par le coefficient de son vecteur de support.": (
                _sans_coefficients
            ),
        },
        indices=[
            "Calculez d'abord le noyau entre `x` et chaque ligne de `supports`.",
            "Le score est le produit scalaire de ces nombres avec `c`, plus un dernier terme.",
        ],
    ),
    Fonction(
        "gram_gaussienne",
        parametres="U, V, gamma",
        oracle=lambda U, V, gamma: gram(U, V, gamma),
        cas=_deux_nuages,
        prerequis=["noyau_gaussien"],
        confusions={
            _NORME: lambda U, V, gamma: gram(U, V, gamma, exponentiel),
            "Vous comparez `U` à lui-même : les colonnes doivent venir de `V`.": (
                lambda U, V, gamma: gram(U, U, gamma)
            ),
        },
        indices=[
            "Développez ‖u − v‖² en trois produits scalaires.",
            "`U @ V.T` contient tous les u·v, et `(U**2).sum(axis=1)` tous les ‖u‖².",
            "`t[:, None]` change un vecteur en colonne, que NumPy répète sur toute la largeur.",
        ],
    ),
)
