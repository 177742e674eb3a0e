"""L'erreur sur des points neufs, et sa décomposition."""

import math
import statistics
from collections.abc import Callable
from typing import Any

from tuteur.exercices import Cas, Fonction, Hasard, declarer, np
from tuteur.exercices.regression.oracles import moyenne, polynome, valeurs_du_polynome
from tuteur.exercices.regression.tirages import nuage_etale, nuage_repete, nuages_extremes, quart

Couple = tuple[float, float]


def _erreur(w: list[float], x: Any, y: Any) -> float:
    return math.dist(valeurs_du_polynome(w, x), y) ** 2 / len(y)


def _deux_erreurs(x_vu: Any, y_vu: Any, x_neuf: Any, y_neuf: Any, degre: int) -> Couple:
    w = polynome(x_vu, y_vu, degre)
    return _erreur(w, x_vu, y_vu), _erreur(w, x_neuf, y_neuf)


def _reajuste(x_vu: Any, y_vu: Any, x_neuf: Any, y_neuf: Any, degre: int) -> Couple:
    return (
        _erreur(polynome(x_vu, y_vu, degre), x_vu, y_vu),
        _erreur(polynome(x_neuf, y_neuf, degre), x_neuf, y_neuf),
    )


def _tout_appris(x_vu: Any, y_vu: Any, x_neuf: Any, y_neuf: Any, degre: int) -> Couple:
    w = polynome([*x_vu, *x_neuf], [*y_vu, *y_neuf], degre)
    return _erreur(w, x_vu, y_vu), _erreur(w, x_neuf, y_neuf)


def _vus_et_neufs(hasard: Hasard) -> Cas:
    for vus, neufs, degre in (
        (([0, 1, 3], [4, 1, 2]), ([2, 4, 5], [1, 3, 0]), 1),
        (([0, 1, 3], [4, 1, 2]), ([1, 2, 4, 4], [2, 0, 5, 6]), 2),
        (nuage_etale(hasard, 4), nuage_etale(hasard, 5), 0),
        (nuage_repete(hasard, 6), nuage_repete(hasard, 5), 3),
        (nuage_etale(hasard, 12), nuage_etale(hasard, 11), 6),
        *zip(nuages_extremes(hasard), nuages_extremes(hasard), (1, 1), strict=True),
    ):
        yield *(np.array(serie) for serie in (*vus, *neufs)), degre


def _decomposer(
    predictions: Any, vraies: Any, variance: Callable[[Any], float] = statistics.pvariance
) -> Couple:
    colonnes = np.transpose(predictions).astype(float).tolist()
    biais = [moyenne(colonne) - f for colonne, f in zip(colonnes, vraies, strict=True)]
    return moyenne([b * b for b in biais]), moyenne(map(variance, colonnes))


def _ajustements(hasard: Hasard) -> Cas:
    yield np.array([[1, 4], [3, 8]]), np.array([0, 7])
    yield np.array([[1, 2, 5], [1, 2, 5]]), np.array([2, 0, 5])
    yield np.array([[1], [1], [4]]), np.array([2])
    for tirages, m, echelle in ((3, 5, 1), (4, 4, 1), (25, 2, 1), (3, 2, 0.01), (3, 2, 1e6)):
        lignes = echelle * np.array([[quart(hasard) for _ in range(m)] for _ in range(tirages + 1)])
        yield lignes[1:], lignes[0]


declarer(
    Fonction(
        "deux_erreurs",
        parametres="x_vu, y_vu, x_neuf, y_neuf, degre",
        oracle=_deux_erreurs,
        cas=_vus_et_neufs,
        prerequis=["moyenne", "vandermonde", "regression_multiple"],
        confusions={
            "Vous réajustez sur les points neufs : ils doivent seulement juger le polynôme.": (
                _reajuste
            ),
            "Vous ajustez le polynôme sur tous les points : les neufs ne le sont plus.": (
                _tout_appris
            ),
            "Ce sont des sommes de carrés : divisez chacune par son nombre de points.": (
                lambda x, y, u, v, d: np.multiply(_deux_erreurs(x, y, u, v, d), (len(x), len(u)))
            ),
        },
        indices=[
            "Un seul appel à `Polynomial.fit`, sur les points vus.",
            "Si `p` est le polynôme ajusté, `p(x_neuf) - y_neuf` est le tableau de ses écarts.",
        ],
    ),
    Fonction(
        "biais_et_variance",
        parametres="predictions, vraies",
        oracle=_decomposer,
        cas=_ajustements,
        confusions={
            "Le biais est l'écart de la prédiction moyenne : faites la moyenne sur les tirages "
            "avant d'élever au carré.": lambda P, f: (sum(_decomposer(P, f)), _decomposer(P, f)[1]),
            "Élevez le biais au carré en chaque abscisse : sinon, les écarts se compensent.": (
                lambda P, f: (np.mean(P - f) ** 2, _decomposer(P, f)[1])
            ),
            "Vous prenez une seule moyenne pour tout le tableau : il en faut une par colonne.": (
                lambda P, f: (np.mean((P.mean() - f) ** 2), np.var(P))
            ),
            "Vous renvoyez une valeur par abscisse : il reste à en faire la moyenne.": (
                lambda P, f: ((P.mean(axis=0) - f) ** 2, P.var(axis=0))
            ),
            "La variance se calcule en chaque abscisse, donc colonne par colonne.": (
                lambda P, f: (_decomposer(P, f)[0], np.var(P))
            ),
            "La variance mesure l'écart à la prédiction moyenne, et non à f.": (
                lambda P, f: (_decomposer(P, f)[0], sum(_decomposer(P, f)))
            ),
            "La variance est ici une moyenne : divisez par le nombre de tirages, sans retirer 1.": (
                lambda P, f: _decomposer(P, f, statistics.variance)
            ),
        },
        indices=[
            "Commencez par la courbe moyenne : `predictions.mean(axis=0)`.",
            "Le biais la compare à `vraies` ; la variance lui compare chaque ligne.",
        ],
    ),
)
