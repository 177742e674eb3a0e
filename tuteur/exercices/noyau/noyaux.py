"""Évaluer un noyau : sur deux points, sur toutes les paires, dans le score d'une SVM."""

import math
from typing import Any

from tuteur.exercices import Cas, Fonction, Hasard, declarer
from tuteur.exercices.noyau.outils import exponentiel, gaussien, gram, tirer, tirer_reglage
from tuteur.numpy_differe import tableaux

_NORME = "La distance doit être au carré : sans cela, c'est le noyau exponentiel."


def _paires(hasard: Hasard) -> Cas:
    yield tableaux([1, 0], [0, 2], 0.5)
    yield tableaux([1, 2], [1, 2], 3)
    yield tableaux([-1, 0.5], [1, -1], 0.1)
    yield tableaux([1, 1, 2, 2], [2, 2, 1, 1], 0.25)
    yield tableaux([1, 1, 1, 1, 1], [1, 1, 1, 1, 3], 0.5)
    yield tableaux([0, 0], [1, -1], 5)
    # γ compense l'échelle des points, pour le noyau laplacien puis pour le gaussien.
    for echelle, gamma in ((1e-9, 1e8), (1e-9, 1e17), (1e5, 1e-6), (1e5, 1e-11)):
        yield tableaux([echelle, 2 * echelle], [3 * echelle, -echelle], gamma)
    for n in (2, 3, 6, 12):
        yield tirer(hasard, n), tirer(hasard, n), tirer_reglage(hasard) / n


def _laplacien(u: Any, v: Any, gamma: float) -> float:
    """Le produit des noyaux exponentiels de chaque coordonnée."""
    return math.prod(exponentiel([a], [b], gamma) for a, b in zip(u, v, strict=True))


def _score(x: Any, supports: Any, a: Any, b: float, gamma: float) -> float:
    return math.fsum([b, *(aj * gaussien(u, x, gamma) for u, aj in zip(supports, a, strict=True))])


def _avec_biais_repete(x: Any, supports: Any, a: Any, b: float, gamma: float) -> float:
    return _score(x, supports, a, b * len(a), gamma)


def _un_seul_noyau(x: Any, supports: Any, a: Any, b: float, gamma: float) -> float:
    return sum(a) * math.prod(gaussien(u, x, gamma) for u in supports) + b


def _sans_coefficients(x: Any, supports: Any, a: Any, b: float, gamma: float) -> float:
    return _score(x, supports, [1] * len(a), b, gamma)


def _modeles(hasard: Hasard) -> Cas:
    yield tableaux([0, 0], [[1, 0], [0, 2]], [2, -2], 0.5, 0.25)
    yield tableaux([1, 1], [[1, 1], [2, 0], [0, 0.5]], [-3, 1, 2], -1, 2)
    yield tableaux([50, 50], [[1, 0], [0, 2], [1, 1]], [1, 1, -2], 0.75, 1)
    yield tableaux([0, 1], [[1, 1], [0, 0], [1, 1], [2, 1]], [1, 0, 2, 2], 0, 0.5)
    yield tableaux([0, 0], [[3, 2], [0, 1], [1, 0]], [1e6, 5e-4, -2e-4], 0.25, 1)
    yield tableaux([1, 0], [[1, 1], [0, 2]], [4e5, -4e5], -3e4, 0.5)
    for echelle in (1e-9, 1e5):
        yield tableaux(
            [echelle, 0], [[0, echelle], [2 * echelle, 0]], [3, -1], -0.5, 0.5 / echelle**2
        )
    for m, n in ((1, 5), (7, 3), (25, 2)):
        x, supports, a = tirer(hasard, n), tirer(hasard, m, n), tirer(hasard, m)
        yield x, supports, a, hasard.randint(-99, 99) / 100, tirer_reglage(hasard)


def _deux_nuages(hasard: Hasard) -> Cas:
    yield tableaux([[0, 0], [1, 2]], [[1, 0], [2, 2], [0, 0]], 0.5)
    yield tableaux([[1, 1], [0, 2], [1, 1]], [[1, 1], [0, 2], [1, 1]], 0.25)
    yield tableaux([[0, 0], [1, 1]], [[3, 1], [1, 1.01], [3, 1]], 1)
    for echelle in (1e-9, 1e5):
        U, V = tableaux([[0, 1], [2, 0]], [[1, 1], [0, 1], [3, -1]])
        yield echelle * U, echelle * V, 0.5 / echelle**2
    for p, q, n in ((4, 4, 2), (1, 5, 3), (5, 1, 6), (9, 6, 1)):
        yield tirer(hasard, p, n), tirer(hasard, q, n), tirer_reglage(hasard)


declarer(
    Fonction(
        "noyau_gaussien",
        parametres="u, v, gamma",
        oracle=gaussien,
        cas=_paires,
        confusions={
            _NORME: exponentiel,
            "Il manque le signe moins : la ressemblance doit décroître avec la distance.": (
                lambda u, v, gamma: gaussien(u, v, -gamma)
            ),
            "Vous oubliez `gamma`.": lambda u, v, gamma: gaussien(u, v, 1),
            "`gamma` n'est pas un écart-type σ : il multiplie le carré de la distance.": (
                lambda u, v, gamma: gaussien(u, v, 1 / (2 * gamma**2))
            ),
            "Vous renvoyez un vecteur, comme le ferait φ. Un noyau k renvoie un seul nombre : "
            "additionnez les carrés avant l'exponentielle.": lambda u, v, gamma: [
                gaussien([a], [b], gamma) for a, b in zip(u, v, strict=True)
            ],
            "Vous élevez la somme des écarts au carré : il faut la somme de leurs carrés.": (
                lambda u, v, gamma: gaussien([sum(u)], [sum(v)], gamma)
            ),
            "Vous faites la moyenne des carrés des écarts : la norme en fait la somme.": (
                lambda u, v, gamma: gaussien(u, v, gamma / len(u))
            ),
        },
        indices=[
            "‖u − v‖² est la somme des carrés des écarts, coordonnée par coordonnée.",
            "Calculez d'abord ce nombre, puis passez à `math.exp`. Pour u = v, on trouve 1.",
        ],
    ),
    Fonction(
        "noyau_laplacien",
        parametres="u, v, gamma",
        oracle=_laplacien,
        cas=_paires,
        confusions={
            "Le bogue est toujours là : des écarts de signes opposés se compensent.": (
                lambda u, v, gamma: _laplacien([sum(u)], [sum(v)], gamma)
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
        parametres="x, supports, a, b, gamma",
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
            "Vous calculez un seul noyau, entre `x` et tout le tableau `supports` : il en faut un "
            "par ligne.": _un_seul_noyau,
        },
        indices=[
            "Calculez d'abord le noyau entre `x` et chaque ligne de `supports`.",
            "Le score est le produit scalaire de ces nombres avec `a`, plus un dernier terme.",
        ],
    ),
    Fonction(
        "gram_gaussienne",
        parametres="U, V, gamma",
        oracle=lambda U, V, gamma: gram(U, V, gamma),
        cas=_deux_nuages,
        prerequis=["noyau_gaussien"],
        confusions={
            _NORME: lambda U, V, gamma: gram(U, V, gamma, puissance=1),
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
