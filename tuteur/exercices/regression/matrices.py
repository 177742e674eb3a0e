"""La boîte à outils : matrices en listes de listes, puis en tableaux NumPy."""

import math
import operator
from itertools import accumulate
from typing import Any

from tuteur import donnees
from tuteur.causes import DIFFUSION
from tuteur.exercices import Cas, Fonction, Hasard, Nombre, declarer, np
from tuteur.exercices.regression.droite import droites_sur_nuages, mse
from tuteur.exercices.regression.oracles import (
    Lignes,
    Matrice,
    Serie,
    fois,
    residus,
    resoudre,
    transposee,
)
from tuteur.exercices.regression.tirages import inversible, matrice, nuage_repete, quart

# Les points de la projection à la main.
_X, _Y = (0, 1, 3), (6, 0, 2)


def _vandermonde(x: Serie, degre: int) -> Lignes:
    return [list(accumulate([v] * degre, operator.mul, initial=1)) for v in x]


def _produit(A: Matrice, B: Matrice) -> Lignes:
    """Chaque ligne de AB est une combinaison des lignes de B."""
    if not all(hasattr(M[0], "__len__") for M in (A, B)):
        raise TypeError("Il faut deux listes de lignes : une colonne s'écrit [[1], [2], [3]].")
    if len(A[0]) != len(B):
        raise ValueError("A doit avoir autant de colonnes que B a de lignes.")
    combinaisons = ([[c * v for v in B[k]] for k, c in enumerate(ligne)] for ligne in A)
    return [[sum(termes) for termes in transposee(lignes)] for lignes in combinaisons]


def _inverse(A: Matrice) -> Lignes:
    return transposee([resoudre(A, [1, 0]), resoudre(A, [0, 1])])


def _abscisses(hasard: Hasard) -> Cas:
    yield from (([2, 3], 2), ([5, 0, 2], 0), ([0, -2, 0.5], 3), ([4, 4, -1], 1))
    yield from (([1, -1], 4), ([0.01, 300.0], 2), ([quart(hasard)], 12))
    yield nuage_repete(hasard, 4)[0], hasard.randint(2, 5)
    yield donnees.sinus()[0], 5


def _a_transposer(hasard: Hasard) -> Cas:
    yield ([[1, 2], [3, 4]],)
    yield from (([[7]],), ([[1, 1, 2], [0, 3, 3], [1, 1, 2]],), ([[0, 0], [0, 5], [0, 0]],))
    for dimensions in ((2, 3), (1, 4), (5, 1), (4, 3), (6, 7)):
        yield (matrice(hasard, *dimensions),)
    yield ([[2e-9, 3e6]],)


def _a_multiplier(hasard: Hasard) -> Cas:
    yield [[1, 2], [3, 4]], [[0, 1], [2, 5]]
    yield [[2, 2, 0], [0, 1, 3], [2, 2, 0]], [[1, 1], [4, 4], [5, 5]]
    yield [[2e-9, 1e-9], [4, -5]], [[3e9, 1], [-1e9, 2]]
    yield [[2e-9, 1e-9]], [[3], [-1]]
    for m, n, p in ((2, 3, 2), (1, 4, 1), (4, 1, 5), (3, 3, 3), (4, 2, 1), (6, 7, 6)):
        yield matrice(hasard, m, n), matrice(hasard, n, p)


def _a_inverser(hasard: Hasard) -> Cas:
    for A in ([[1, 2], [3, 4]], [[0, 2], [-1, 0]], [[2.5, -1], [0.5, 3]], [[3, 1], [5, 2]]):
        yield (A,)
    yield ([[10, 1725], [1725, 299625]],)
    yield from (([[0.002, 0.001], [0, 0.004]],), ([[2, 2], [2, 2.001]],))
    for echelle in (1, 1, 1e-15, 1e6):
        yield (fois(echelle, inversible(hasard, 2)),)


def _colonnes(hasard: Hasard) -> Cas:
    for x, y, a, b in droites_sur_nuages(hasard):
        yield np.array(x).reshape(-1, 1), np.array(y), a, b


def _tableaux(hasard: Hasard) -> Cas:
    yield np.array([[0], [1], [3]]), np.array([4, 1, 2])
    yield np.array([[0, 1], [1, 0], [1, 1], [1, 1], [0, 0]]), np.array([2.5, 1, 4, 4, 0.5])
    for n, echelle in ((2, 1), (3, 1), (1, 1), (5, 1), (2, 1e-3), (2, 100)):
        # Avec l'origine, les n lignes d'une matrice inversible rendent la solution unique.
        lignes = [[0.0] * n, *inversible(hasard, n), *matrice(hasard, hasard.randint(1, 6), n)]
        X = echelle * np.array(hasard.sample(lignes, len(lignes)))
        yield X, np.array([quart(hasard) for _ in X])
    mesures = donnees.mesures_manchots()[0]
    yield mesures[:, [2, 0]], mesures[:, 3]


def _multiple(X: Any, y: Any) -> Any:
    """Sur des données centrées, le terme constant se déduit des pentes."""
    centre = np.mean(X, axis=0)
    pentes = np.linalg.lstsq(X - centre, y - np.mean(y), rcond=None)[0]
    return np.array([np.mean(y) - centre @ pentes, *pentes])


def _projete() -> list[float]:
    return [round(y - e, 12) for y, e in zip(_Y, residus(_X, _Y, 1), strict=True)]


declarer(
    Nombre(
        "projection_a_la_main",
        oracle=_projete,
        confusions={
            "Ce sont les résidus : il reste à les retrancher de y.": lambda: residus(_X, _Y, 1),
            "Comme e = y − ŷ, les résidus se retranchent de y.": (
                lambda: [2 * y - p for y, p in zip(_Y, _projete(), strict=True)]
            ),
        },
        indices=[
            "Cherchez u tel que u₁ + u₂ + u₃ = 0 et u₂ + 3u₃ = 0. Le résidu en est un multiple.",
            "Écrivez y = ŷ + k u, et prenez le produit scalaire des deux membres avec u.",
        ],
    ),
    Fonction(
        "vandermonde",
        parametres="x, degre",
        oracle=_vandermonde,
        cas=_abscisses,
        confusions={
            "Il manque la dernière puissance : `range(n)` s'arrête à n − 1.": (
                lambda x, d: [ligne[:-1] for ligne in _vandermonde(x, d)]
            ),
            "Il manque la colonne de 1, celle du terme constant.": (
                lambda x, d: [ligne[1:] for ligne in _vandermonde(x, d)]
            ),
            "Les puissances doivent être croissantes, de gauche à droite.": (
                lambda x, d: [ligne[::-1] for ligne in _vandermonde(x, d)]
            ),
        },
        indices=[
            "Écrivez d'abord la ligne d'une seule abscisse. Combien a-t-elle d'éléments ?",
            "Il faut deux boucles : l'une sur les abscisses, l'autre sur les puissances.",
        ],
    ),
    Fonction(
        "transposee",
        parametres="A",
        oracle=transposee,
        cas=_a_transposer,
        confusions={
            "Toutes vos lignes sont une seule et même liste : `[ligne] * n` ne la copie pas.": (
                lambda A: transposee(A)[-1:] * len(A[0])
            ),
        },
        indices=[
            "Essayez `T = [[0, 0]] * 3`, puis `T[0][0] = 1`, et affichez `T`.",
            "Chaque ligne du résultat doit être une liste neuve, créée dans une boucle.",
        ],
    ),
    Fonction(
        "produit_matriciel",
        parametres="A, B",
        oracle=_produit,
        cas=_a_multiplier,
        prerequis=["transposee"],
        refus=[
            ([[1, 2]], [[1, 2]]),
            ([[1, 2], [3, 4]], [[1], [2], [3]]),
            ([[2]], [[1], [3]]),
            ([[1, 2]], [[3]]),
        ],
        confusions={
            "Vous multipliez terme à terme ; il faut combiner une ligne et une colonne.": (
                lambda A, B: [
                    [math.prod(paire) for paire in zip(u, v, strict=True)]
                    for u, v in zip(A, B, strict=True)
                ]
            ),
            "Vous combinez les lignes de A avec les lignes de B, au lieu de ses colonnes.": (
                lambda A, B: _produit(A, transposee(B))
            ),
        },
        indices=[
            "Le résultat a autant de lignes que A, et autant de colonnes que B.",
            "Trois boucles : la ligne i, la colonne k, puis l'indice l de la somme.",
            "Avant de calculer, comparez `len(A[0])` et `len(B)`.",
        ],
    ),
    Fonction(
        "inverse_2x2",
        parametres="A",
        oracle=_inverse,
        cas=_a_inverser,
        confusions={
            "Il reste à diviser par le déterminant.": (
                lambda A: fois(A[0][0] * A[1][1] - A[0][1] * A[1][0], _inverse(A))
            ),
            "Les deux termes de la diagonale doivent être échangés.": (
                lambda A: _inverse([[A[1][1], A[0][1]], [A[1][0], A[0][0]]])
            ),
            "Les deux termes hors de la diagonale changent de signe.": (
                lambda A: _inverse([[A[0][0], -A[0][1]], [-A[1][0], A[1][1]]])
            ),
        },
        indices=[
            "Nommez les quatre coefficients, puis calculez le déterminant.",
            "Une liste ne se divise pas par un nombre : divisez chacun des quatre termes.",
        ],
    ),
    Fonction(
        "mse_numpy",
        parametres="X, y, a, b",
        oracle=lambda X, y, a, b: mse(X.ravel(), y, a, b),
        cas=_colonnes,
        sans_boucle=True,
        confusions={
            DIFFUSION: lambda X, y, a, b: np.mean([mse(X.ravel(), [v] * len(y), a, b) for v in y])
        },
        indices=[
            "Affichez la forme de `a * X + b`, puis celle de `a * X + b - y`.",
            "Donnez la même forme aux prédictions et à `y` avant de les soustraire.",
        ],
    ),
    Fonction(
        "regression_multiple",
        parametres="X, y",
        oracle=_multiple,
        cas=_tableaux,
        confusions={
            "Vous oubliez le terme constant w₀ : il lui faut sa colonne.": (
                lambda X, y: np.linalg.lstsq(X, y, rcond=None)[0]
            ),
            "`np.linalg.solve` attend une matrice carrée, comme celle des équations normales.": (
                lambda X, y: np.linalg.solve(np.insert(X, 0, 1, axis=1), y)
            ),
            "Le terme constant doit venir en premier.": lambda X, y: np.roll(_multiple(X, y), -1),
        },
        indices=[
            "De quel attribut w₀ est-il le coefficient ? Pensez à la matrice de Vandermonde.",
            "Ajoutez cette colonne à gauche de `X`, avec `np.ones` et `np.column_stack`.",
            "Traduisez les équations normales avec `.T`, `@` et `np.linalg.solve`.",
        ],
    ),
)
