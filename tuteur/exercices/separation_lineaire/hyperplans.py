"""Classer avec un hyperplan, mesurer sa marge, l'apprendre par le perceptron."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import le, lt
from typing import Any

from tuteur.exercices import Cas, Fonction, Hasard, Nombre, declarer, np
from tuteur.exercices.communs import demi_entiers, scores
from tuteur.numpy_differe import EnTableaux


def _classer(positif: int, nul: int, negatif: int) -> Callable[..., Any]:
    return lambda w, b, X: np.array(
        [positif if s > 0 else negatif if s < 0 else nul for s in scores(w, b, X)]
    )


tirer = partial(demi_entiers, borne=3)
# Des puissances de 2 : changer d'échelle n'ajoute aucun arrondi, et un score nul le reste.
PETIT, GRAND = 2.0**-40, 2.0**40


def etiquettes(hasard: Hasard, m: int) -> Any:
    return np.array([hasard.choice((-1, 1)) for _ in range(m)])


def _cas_classer(hasard: Hasard) -> Cas:
    yield np.array([1, 2]), -4, np.array([[3, 1], [1, 1], [0, 3]])
    yield np.array([1, 2]), -4, np.array([[2, 1], [0, 0], [4, 4]])
    yield np.array([0.5, -1]), 0.25, np.array([[0, 0], [1, 1], [2, 1], [-1, 0]])
    yield np.array([1, 0, -2]), 1, np.array([[1, 5, 2]])
    yield np.array([2, 2]), -3, np.array([[1, 1], [0, 1], [1, 1], [0, 1], [1, 0]])
    yield np.array([0, 0]), 1, np.array([[1, 2], [-3, 0], [0, 0]])
    for echelle in (2.0**-7, PETIT, GRAND):
        yield np.array([echelle, -echelle]), 0, np.array([[2, 1], [1, 2], [1, 1], [0, 3]])
    yield (
        np.array([1.0]),
        -GRAND,
        GRAND + np.array([[1], [0], [-1], [2], [-2], [-3], [1], [0], [4]]),
    )
    for m, n in ((4, 4), (9, 1), (12, 3), (40, 7)):
        yield tirer(hasard, n), hasard.randint(-4, 4) / 2, tirer(hasard, m, n)


def _distances(w: Any, b: float, X: Any, y: Any) -> list[float]:
    """Mesure l'écart entre chaque exemple et son projeté sur l'hyperplan."""
    if not any(w):
        raise ValueError("Un vecteur w nul ne définit pas d'hyperplan.")
    w, distances = np.asarray(w), []
    for x, etiquette, score in zip(X, y, scores(w, b, X), strict=True):
        projete = x - score * w / math.fsum(w * w)
        distances.append(math.copysign(math.dist(x, projete), etiquette * score))
    return distances


def _marge_trop_prudente(w: Any, b: float, X: Any, y: Any) -> float:
    return min(_distances(w * (math.hypot(*w) > 1e-9), b, X, y))


def _cas_marge(hasard: Hasard) -> Cas:
    yield np.array([3, 4]), -2, np.array([[4, 0], [-1, 0], [1, 6]]), np.array([1, -1, 1])
    yield np.array([0, 2]), 1, np.array([[1, 2], [0, -3], [5, 1]]), np.array([1, -1, -1])
    yield np.array([1, -1]), 0, np.array([[2, 2], [3, 1], [0, 4]]), np.array([1, 1, -1])
    yield np.array([-1.0]), 0.5, np.array([[2], [3], [-4], [1], [-2]]), np.array([-1, -1, 1, -1, 1])
    # Le pire exemple est seul, puis le premier, puis le dernier, après d'autres fautes.
    w, X, y = np.array([4, 3]), np.array([[1, 1], [-1, 0], [1, 1], [-2, -3]]), np.ones(4, int)
    yield w, 1, X[:1], y[:1]
    yield w, 1, X[::-1], y
    yield w, 1, X, y
    for echelle in (PETIT, GRAND):
        yield w * echelle, echelle, X, np.array([1, -1, 1, -1])
    yield w, 1, X * GRAND, np.array([1, -1, 1, -1])
    for m, n in ((5, 5), (8, 3), (30, 2)):
        w, b = tirer(hasard, n) + 0.25, hasard.randint(-4, 4) / 2
        yield w, b, tirer(hasard, m, n), etiquettes(hasard, m)


def _perceptron(
    X: Any, y: Any, epoques: int, faute: Callable[[float, int], bool] = le, constante: int = 1
) -> tuple[Any, float, int]:
    """La forme duale : on ne tient que le compte des corrections et les scores des exemples."""
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    influences = np.outer(y, y) * (X @ X.T + constante)
    fois, accords = np.zeros(len(y)), np.zeros(len(y))
    for _ in range(epoques):
        if not faute(accords.min(), 0):
            break
        for j in range(len(y)):
            if faute(accords[j], 0):
                fois[j] += 1
                accords += influences[j]
    return (fois * y) @ X, float(constante * fois @ y), int(fois.sum())


def _derniere_epoque(X: Any, y: Any, epoques: int) -> tuple[Any, float, int]:
    w, b, total = _perceptron(X, y, epoques)
    return w, b, total - _perceptron(X, y, epoques - 1)[2]


def _scores_perimes(X: Any, y: Any, epoques: int) -> tuple[Any, float, int]:
    fois = np.zeros(len(y))
    for _ in range(epoques):
        fois += y * ((X @ X.T + 1) @ (fois * y)) <= 0
    return (fois * y) @ X, float(fois @ y), int(fois.sum())


def _arret_premature(X: Any, y: Any, epoques: int) -> tuple[Any, float, int]:
    w, b, corrections = np.zeros(X.shape[1]), 0, 0
    for x, etiquette in list(zip(X, y, strict=True)) * epoques:
        if etiquette * (w @ x + b) > 0:
            break
        w, b, corrections = w + etiquette * x, b + etiquette, corrections + 1
    return w, b, corrections


def _cas_perceptron(hasard: Hasard) -> Cas:
    yield np.array([[2, 1]]), np.array([-1]), 1
    yield np.array([[1, 0], [2, 1]]), np.array([-1, 1]), 1
    for epoques in (2, 3, 50):
        yield np.array([[1], [2], [3], [4]]), np.array([-1, -1, 1, 1]), epoques
    yield np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, -1]), 5
    yield np.array([[0.5], [-0.25], [0.25], [-1], [2]]), np.array([1, -1, 1, -1, 1]), 20
    yield np.array([[1, 2], [1, 2], [0, 1], [1, 2]]), np.array([1, 1, -1, -1]), 3
    # Des scores minuscules, mais du bon signe ; puis des centaines d'époques, toutes utiles.
    # Ces cas sont longs, pour qu'un verdict en cite de préférence un autre, plus lisible.
    for echelle in (2.0**-20, 2.0**20):
        x = np.array([1, -1, 2, -2, 3, -3, 4, -4, 5])
        yield echelle * x[:, None], np.sign(x), 4
    yield np.array([[9], [10], [12], [11]]), np.array([-1, 1, 1, 1]), 400
    for m, n in ((6, 3), (8, 2), (5, 5), (20, 3)):
        yield tirer(hasard, m, n), etiquettes(hasard, m), hasard.randint(2, 9)


def _corriger(sur_w: int = -1, sur_b: int = -1) -> list[float]:
    """La correction de l'énoncé ; d'autres facteurs que l'étiquette servent aux confusions."""
    w, b, x = [1, 2], -4, (3, 2)
    (perte,) = scores(w, b, [x])
    w, b = [wi + sur_w * xi for wi, xi in zip(w, x, strict=True)], b + sur_b
    return [perte, *w, b, *scores(w, b, [x])]


def _croisement() -> tuple[Fraction, Fraction]:
    """Chaque segment est coupé dans le rapport des aires que ses bouts font avec l'autre."""
    A, B, C, D = (441, 180), (460, 215), (409, 166), (456, 194)

    def aire(P: tuple[int, int], Q: tuple[int, int], R: tuple[int, int]) -> int:
        return (Q[0] - P[0]) * (R[1] - P[1]) - (Q[1] - P[1]) * (R[0] - P[0])

    return (
        Fraction(aire(C, D, A), aire(C, D, A) - aire(C, D, B)),
        Fraction(aire(A, B, C), aire(A, B, C) - aire(A, B, D)),
    )


declarer(
    Fonction(
        "classer_lineaire",
        parametres="w, b, X",
        oracle=_classer(1, -1, -1),
        cas=_cas_classer,
        confusions={
            "Un score nul donne ici 0, qui n'est pas une classe : relisez la définition.": (
                _classer(1, 0, -1)
            ),
            "Sur la frontière, le score est nul : l'inégalité de la définition est stricte.": (
                _classer(1, 1, -1)
            ),
            "Les classes sont ici +1 et −1, et non 1 et 0 (ou `True` et `False`).": (
                _classer(1, 0, 0)
            ),
            "Un score strictement positif donne +1, si petit soit-il : comparez-le à 0, sans "
            "tolérance.": lambda w, b, X: [1 if s > 1e-9 else -1 for s in scores(w, b, X)],
            "Vous renvoyez les scores : il reste à en tirer les classes.": scores,
            "Vous oubliez `b` : le biais fait partie du score.": (
                lambda w, b, X: _classer(1, -1, -1)(w, 0, X)
            ),
        },
        indices=[
            "Calculez d'abord tous les scores, en un seul produit.",
            "Comparer un tableau à un nombre donne un tableau de booléens, que `np.where` "
            "convertit en deux valeurs de votre choix.",
        ],
    ),
    Fonction(
        "marge_geometrique",
        parametres="w, b, X, y",
        oracle=lambda w, b, X, y: min(_distances(w, b, X, y)),
        cas=_cas_marge,
        refus=EnTableaux(
            ([0.0, 0.0], 1.0, [[1.0, 2.0]], [1]), ([0, 0, 0], 0, [[1, 2, 3], [0, 1, 0]], [1, -1])
        ),
        confusions={
            "Un score n'est pas une distance : il double quand on double w et b.": (
                lambda w, b, X, y: min(_distances(w, b, X, y)) * math.hypot(*w)
            ),
            "Vous divisez par w·w : la norme en est la racine carrée.": (
                lambda w, b, X, y: min(_distances(w, b, X, y)) / math.hypot(*w)
            ),
            "Un exemple du mauvais côté doit compter négativement : pas de valeur absolue.": (
                lambda w, b, X, y: min(map(abs, _distances(w, b, X, y)))
            ),
            "Des poids minuscules définissent un hyperplan comme les autres : ne refusez que le "
            "vecteur nul.": _marge_trop_prudente,
            "Le bon côté dépend de l'étiquette : `y` doit intervenir.": (
                lambda w, b, X, y: min(_distances(w, b, X, abs(y)))
            ),
        },
        indices=[
            "Partez de la distance signée de la leçon, pour tous les exemples à la fois.",
            "Quel est le signe du produit de l'étiquette par le score, pour un exemple bien "
            "classé ? `np.linalg.norm` calcule une norme.",
        ],
    ),
    Fonction(
        "perceptron",
        parametres="X, y, epoques",
        oracle=lambda X, y, epoques: _perceptron(X, y, epoques),
        cas=_cas_perceptron,
        confusions={
            "Rien ne bouge : au départ tous les scores sont nuls, et un score nul doit déclencher "
            "une correction.": lambda X, y, epoques: _perceptron(X, y, epoques, faute=lt),
            "Le biais reste nul : il se corrige en même temps que w.": (
                lambda X, y, epoques: _perceptron(X, y, epoques, constante=0)
            ),
            "Vous ne faites qu'une époque : vérifiez la place de `return` et de `break`.": (
                lambda X, y, epoques: _perceptron(X, y, 1)
            ),
            "Vous ne comptez que les corrections de la dernière époque : il faut leur total.": (
                _derniere_epoque
            ),
            "Vous calculez les scores une fois par époque : après une correction, l'exemple "
            "suivant doit être jugé avec les nouveaux poids.": _scores_perimes,
            "Vous vous arrêtez au premier exemple bien classé : il faut une époque entière sans "
            "correction.": _arret_premature,
            "Vous faites une époque de trop.": lambda X, y, epoques: _perceptron(X, y, epoques + 1),
        },
        indices=[
            "Il faut deux boucles : l'une sur les époques, l'autre sur `zip(X, y)`.",
            "Partez de `np.zeros(X.shape[1])`. Une correction s'applique aussitôt, avant de passer "
            "à l'exemple suivant.",
            "Le compteur court sur toutes les époques. S'il n'a pas bougé pendant l'une d'elles, "
            "vous pouvez vous arrêter.",
        ],
    ),
    Nombre(
        "perceptron_a_la_main",
        oracle=_corriger,
        confusions={
            "L'étiquette vaut −1 : la correction retranche l'exemple, elle ne l'ajoute pas.": (
                lambda: _corriger(sur_w=1, sur_b=1)
            ),
            "Le biais se corrige en même temps que w.": lambda: _corriger(sur_b=0),
            "Le biais reçoit l'étiquette, avec son signe.": lambda: _corriger(sur_b=1),
            "Seule la perte est fausse : elle vaut −ys, et non ys, quand l'exemple est mal "
            "classé.": lambda: [-_corriger()[0], *_corriger()[1:]],
            "Seule la perte est fausse : on la demande avant la correction, quand l'exemple est "
            "encore mal classé.": lambda: [0, *_corriger()[1:]],
            "Seul le nouveau score est faux : on demande s = w·x + b, et non le produit ys.": (
                lambda: [*_corriger()[:-1], -_corriger()[-1]]
            ),
        },
        indices=[
            "Calculez le score s, puis le produit ys : l'exemple est-il du bon côté ?",
            "La correction ajoute yx à w, et y à b. Recalculez ensuite le score du même exemple.",
        ],
    ),
    Nombre(
        "segments_croises",
        oracle=lambda: tuple(map(float, _croisement())),
        decimales=3,
        confusions={
            "Vous donnez les coefficients de A et de B ; t et t′ sont ceux de A′ et de B′.": (
                lambda: [1 - part for part in _croisement()]
            )
        },
        indices=[
            "L'égalité porte sur deux coordonnées : c'est un système de deux équations.",
            "Écrivez-la t(A′ − A) − t′(B′ − B) = B − A. Pour conclure, comparez le score du point "
            "commun à ceux des extrémités.",
        ],
    ),
)
