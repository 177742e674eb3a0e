"""De la moyenne à la droite des moindres carrés."""

import math
import statistics
from collections.abc import Iterator

from tuteur import donnees
from tuteur.exercices import Cas, Fonction, Hasard, Nombre, declarer
from tuteur.exercices.regression.oracles import (
    QUATRE_X,
    QUATRE_Y,
    Serie,
    droite,
    moyenne,
    valeurs_du_polynome,
)
from tuteur.exercices.regression.tirages import nuages, nuages_de_toute_echelle, quart

SANS_CARRE = "Vous faites la moyenne des écarts sans les élever au carré : ils se compensent."
VALEUR_ABSOLUE = "Vous prenez la valeur absolue des écarts ; la MSE en prend le carré."
ORDONNEE = "La pente est juste, mais la droite doit passer par le point moyen : revoyez b."
ORIGINE = "Cette droite passe par l'origine : vous oubliez l'ordonnée b, et de centrer les données."


def _moyenne_de_liste(valeurs: Serie) -> float:
    if isinstance(valeurs, Iterator):
        raise TypeError("moyenne attend une liste : mettez la compréhension entre crochets.")
    return moyenne(valeurs)


def predire(x: Serie, a: float, b: float) -> list[float]:
    return valeurs_du_polynome([b, a], x)


def mse(x: Serie, y: Serie, a: float, b: float) -> float:
    return math.dist(predire(x, a, b), y) ** 2 / len(y)


def _ecarts(x: Serie, y: Serie, a: float, b: float) -> list[float]:
    return [p - yj for p, yj in zip(predire(x, a, b), y, strict=True)]


def _compter(x: Serie, y: Serie) -> int:
    if len(x) != len(y) or len(set(x)) < 2:
        raise ValueError("Il faut autant de x que de y, et deux x distincts.")
    return len(x)


def _series(hasard: Hasard) -> Cas:
    yield from (([1, 2],), ([7],), ([2, 2, 8],), ([-6, 0, 1.5, 3],))
    yield ([0, 0, 0],)
    for _, y in nuages_de_toute_echelle(hasard):
        yield (y,)
    yield ([quart(hasard) for _ in range(130)],)


def droites_sur_nuages(hasard: Hasard) -> Cas:
    """x, y, a, b, où la droite n'est pas celle des moindres carrés."""
    yield [1, 3], [2, 4], 2, 1
    yield [0, 1, 2], [3, -1, 2], 0, 0
    yield [1, 2, 4], [3, 5, 6], 2, 1  # seul le dernier point est hors de la droite
    yield [-1, 0, 2], [3, 1, 2], 0, -1.5
    for x, y in nuages(hasard):
        yield x, y, quart(hasard), quart(hasard)
    yield [1e-9, 3e-9], [2e-9, -4e-9], 0.5, 2e-9
    yield [0.001, 0.003], [0.02, -0.01], 0.5, 0.004
    yield [2e6, -1e6, 4e6], [1e6, 5e6, 3e6], quart(hasard), 2.5e5


def _avec_un_seul_point(hasard: Hasard) -> Cas:
    yield from droites_sur_nuages(hasard)
    yield [3], [2], 2, 1


def _a_ajuster(hasard: Hasard) -> Cas:
    yield from nuages_de_toute_echelle(hasard)
    yield [1, 2, 4], [0, 0, 0]
    yield [2, 2, 2, 5], [1, 3, 2, 8]
    yield [-1, 0, 1], [2, 5, 2]
    yield [1e-9, 2e-9, 4e-9], [5, 6, 9]
    yield [1, 2, 4], [1e6, 3e6, 2e6]
    yield donnees.bieres_notes()


def _a_compter(hasard: Hasard) -> Cas:
    yield from _a_ajuster(hasard)
    yield [1, 1, 2, 1], [0, 1, 2, 3]
    yield [-2, 2], [0, 0]
    yield [3] * 11 + [4], [1] * 12
    yield [4e-17, 5e-17, 7e-17], [1, 2, 3]
    yield [10**12, 10**12 + 1], [1, 2]


def _par_l_origine(x: Serie, y: Serie) -> tuple[float, float]:
    return statistics.linear_regression(x, y, proportional=True).slope, 0


def _ordonnee_ajoutee(x: Serie, y: Serie) -> tuple[float, float]:
    a, b = droite(x, y)
    return a, 2 * moyenne(y) - b


def _diviseurs_meles(x: Serie, y: Serie) -> tuple[float, float]:
    a = statistics.covariance(x, y) / statistics.pvariance(x)
    return a, moyenne(y) - a * moyenne(x)


_A_LA_MAIN = (QUATRE_X, QUATRE_Y, 1, 1)

declarer(
    Fonction(
        "moyenne",
        parametres="valeurs",
        oracle=_moyenne_de_liste,
        cas=_series,
        confusions={
            "C'est la médiane, la valeur du milieu, et non la moyenne.": statistics.median,
            "Une moyenne peut être négative : gardez son signe.": lambda v: abs(moyenne(v)),
            "Vous n'utilisez que les deux valeurs extrêmes.": lambda v: (min(v) + max(v)) / 2,
        },
        indices=[
            "Il vous faut le total des valeurs et leur nombre.",
            "`sum` et `len` s'appliquent à une liste. Renvoyez le résultat avec `return`.",
        ],
    ),
    Fonction(
        "predire",
        parametres="x, a, b",
        oracle=predire,
        cas=lambda hasard: ((x, a, b) for x, _, a, b in _avec_un_seul_point(hasard)),
        confusions={
            "Seul x est multiplié par a : revoyez vos parenthèses.": (
                lambda x, a, b: predire(x, a, a * b)
            ),
        },
        indices=[
            "Le résultat est une liste, avec une prédiction par élément de `x`.",
            "Partez d'une liste vide, parcourez `x` et ajoutez chaque prédiction avec `append`.",
        ],
    ),
    Nombre(
        "mse_a_la_main",
        oracle=lambda: mse(*_A_LA_MAIN),
        confusions={
            "C'est la somme des carrés : la MSE en est la moyenne.": 4 * mse(*_A_LA_MAIN),
            "On divise par le nombre de points, et non par m − 1.": 4 / 3 * mse(*_A_LA_MAIN),
            "C'est la racine de la MSE, qu'on ne demande pas.": round(mse(*_A_LA_MAIN) ** 0.5, 2),
            SANS_CARRE: -moyenne(_ecarts(*_A_LA_MAIN)),
            VALEUR_ABSOLUE: moyenne(map(abs, _ecarts(*_A_LA_MAIN))),
        },
        indices=[
            "Calculez d'abord la prédiction de la droite en chacune des quatre abscisses.",
            "Retranchez chaque prédiction de l'observation, élevez au carré, faites la moyenne.",
        ],
    ),
    Fonction(
        "mse",
        parametres="x, y, a, b",
        oracle=mse,
        cas=_avec_un_seul_point,
        prerequis=["moyenne", "predire"],
        confusions={
            SANS_CARRE: lambda x, y, a, b: moyenne(_ecarts(x, y, a, b)),
            VALEUR_ABSOLUE: lambda x, y, a, b: moyenne([abs(e) for e in _ecarts(x, y, a, b)]),
            "Le carré porte sur chaque écart, et non sur leur moyenne.": (
                lambda x, y, a, b: moyenne(_ecarts(x, y, a, b)) ** 2
            ),
            "Le carré porte sur chaque écart, et non sur leur somme.": (
                lambda x, y, a, b: sum(_ecarts(x, y, a, b)) ** 2 / len(x)
            ),
            "Le signe de b est faux : pour retrancher ax + b, il faut des parenthèses.": (
                lambda x, y, a, b: mse(x, y, a, -b)
            ),
        },
        indices=[
            "Refaites votre calcul à la main : prédiction, écart, carré, puis moyenne.",
            "Accumulez les carrés dans une variable et divisez après la boucle.",
            "Le carré de `e` s'écrit `e ** 2`.",
        ],
    ),
    Nombre(
        "droite_a_la_main",
        oracle=lambda: droite(QUATRE_X, QUATRE_Y),
        confusions={
            ORDONNEE: _ordonnee_ajoutee(QUATRE_X, QUATRE_Y),
            "Vous prédisez x à partir de y : on divise par Sxx.": droite(QUATRE_Y, QUATRE_X),
            "Ce sont Sxx et Sxy : il reste à en déduire a, puis b.": (5, 7),
            "Ce sont Sxy et Sxx : il reste à en déduire a, puis b.": (7, 5),
            "Cette droite joint les deux points extrêmes, et ignore les autres.": (
                droite(QUATRE_X[::3], QUATRE_Y[::3])
            ),
        },
        indices=[
            "Calculez les deux moyennes, puis les écarts de chaque point à ces moyennes.",
            "Sxy est la somme des produits des écarts, Sxx la somme des carrés des écarts en x.",
            "Une fois a connu, écrivez que la droite passe par le point moyen.",
        ],
    ),
    Fonction(
        "compter_exemples",
        parametres="x, y",
        oracle=_compter,
        cas=_a_compter,
        refus=[
            ([2, 2], [1, 3]),
            ([0.1, 0.1, 0.1], [1, 2, 3]),
            ([0, 0, 0], [1, 2, 3]),
            ([-1e9 / 7] * 7, [1, 2, 3, 4, 5, 6, 7]),
            ([1, 2], []),
            ([1, 2, 3], [1, 2]),
            ([1, 2], [1, 2, 3]),
            ([], []),
            ([1], [1]),
        ],
        indices=[
            "Affichez `sum([0.1, 0.1, 0.1]) / 3`. Et que fait la fonction d'une liste vide ?",
            "On peut savoir si des nombres sont tous égaux sans faire aucune opération sur eux.",
            "Testez les longueurs, puis comparez la plus petite et la plus grande abscisse.",
        ],
    ),
    Fonction(
        "regression_lineaire",
        parametres="x, y",
        oracle=droite,
        cas=_a_ajuster,
        prerequis=["moyenne", "compter_exemples"],
        confusions={
            ORIGINE: _par_l_origine,
            "Votre covariance divise par m − 1 (comme `np.cov`), et votre variance par m.": (
                _diviseurs_meles
            ),
            ORDONNEE: _ordonnee_ajoutee,
            "La pente est juste, mais b n'est pas la moyenne des y : il dépend aussi de a.": (
                lambda x, y: (droite(x, y)[0], moyenne(y))
            ),
        },
        indices=[
            "Calculez une fois pour toutes la moyenne de `x` et celle de `y`.",
            "Une boucle sur `zip(x, y)` suffit pour accumuler Sxx et Sxy.",
            "Calculez a, puis b à partir de a. `return a, b` renvoie le couple.",
        ],
    ),
)
