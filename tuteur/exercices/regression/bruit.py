"""Le bruit : le simuler, le rendre vraisemblable, l'encadrer."""

import math
import statistics
from collections.abc import Callable
from itertools import combinations
from typing import Any

from tuteur.exercices import Cas, Fonction, Hasard, declarer, forme, np, plat
from tuteur.exercices.regression.tirages import nuage_etale, nuage_repete, nuages_extremes, quart

# À cet effectif, chaque marge du juge dépasse six erreurs types : le hasard ne fait pas échouer.
ECHANTILLON = 5000


def _simuler(f: Callable[[Any], Any], x: Any, sigma: float, graine: int) -> Any:
    return f(x) + sigma * np.random.default_rng(graine).standard_normal(len(x))


def _simulations(hasard: Hasard) -> Cas:
    graine = hasard.randint(2, 999)
    yield np.square, np.array([1.0, 2.0, 3.0]), 0, graine
    yield np.square, np.array([0.001, 200.0]), 0, graine
    for g in (graine, graine, graine + 1, 0, 0):
        yield np.sin, np.array([0, 1, 1, 2]), 0.5, g
    for f, sigma in ((np.sin, 0.3), (np.exp, hasard.randint(3, 9)), (np.square, 1e-4)):
        yield f, np.linspace(-2, 2, ECHANTILLON), sigma, hasard.randint(0, 999)


def _juger_bruit(
    resultat: Any, f: Callable[[Any], Any], x: Any, sigma: float, _: int
) -> str | None:
    valeurs = plat(resultat)
    if forme(resultat) != x.shape:
        return "Il faut un tableau à une dimension, avec une valeur par abscisse."
    bruit = valeurs - f(x)
    if sigma == 0:
        return (
            None
            if np.allclose(valeurs, f(x), atol=0)
            else "Avec `sigma` nul, on doit retrouver `f(x)`."
        )
    if np.abs(bruit).max() < 1e-6 * sigma:
        return "Vous renvoyez `f(x)` sans bruit : il est oublié, ou effacé par un arrondi."
    if np.ptp(bruit) < 1e-6 * sigma:
        return (
            "Tous vos points s'écartent autant de `f(x)` : il faut un tirage par abscisse, avec "
            "un générateur créé une seule fois."
        )
    if len(set(valeurs)) < len(x) < ECHANTILLON:
        return "Deux de vos valeurs sont égales : une abscisse répétée reçoit un nouveau bruit."
    return _juger_loi(bruit / sigma) if len(x) == ECHANTILLON else None


def _juger_loi(bruit: Any) -> str | None:
    """Ce bruit, divisé par sigma, suit-il la loi normale centrée réduite ?"""
    if abs(bruit.mean()) > 0.1 * max(1, bruit.std()):
        return "Vos écarts à `f(x)` ne sont pas nuls en moyenne."
    if abs(bruit.std() - 1) > 0.07:
        sens = "grand" if bruit.std() > 1 else "petit"
        return f"L'écart-type de vos écarts à `f(x)` est plus {sens} que `sigma`."
    if abs(np.mean(np.abs(bruit) < 1) - math.erf(0.5**0.5)) > 0.045:
        return "Votre bruit a le bon écart-type, mais il ne suit pas la loi normale."
    if abs(np.mean(bruit[1:] * bruit[:-1])) > 0.1:
        return "Les bruits de deux points voisins sont liés : il faut des tirages indépendants."
    return None


def _juger_graines(appels: list[tuple[Any, tuple[Any, ...]]]) -> str | None:
    petits = [(plat(y), graine) for y, (_, x, sigma, graine) in appels if sigma and len(x) < 10]
    for (un, graine), (autre, seconde) in combinations(petits, 2):
        if graine == seconde and un != autre:
            return f"Deux appels avec la graine {graine} donnent des bruits différents."
        if graine != seconde and un == autre:
            return "Deux graines différentes donnent le même bruit : servez-vous de `graine`."
    return None


def _log_vraisemblance(y: Any, y_pred: Any, sigma: float) -> float:
    """Le logarithme de la densité est une parabole : son sommet et sa courbure suffisent."""
    sommet = math.log(statistics.NormalDist(0, sigma).pdf(0))
    return len(y) * sommet - (math.dist(y, y_pred) / sigma) ** 2 / 2


def _densites(y: Any, y_pred: Any, sigma: float) -> Any:
    return np.array([statistics.NormalDist(0, sigma).pdf(e) for e in y - y_pred])


def _predictions(hasard: Hasard) -> Cas:
    yield np.array([1.0]), np.array([3.0]), 2
    yield np.array([1, 2, 2]), np.array([1, 4, 4]), 1
    yield np.array([0.0, 50.0]), np.array([0.0, 1.0]), 0.5
    for m, echelle in ((5, 1), (5, 1e-9), (5, 1e6), (1000, 1)):
        y, y_pred = (echelle * np.array([quart(hasard) for _ in range(m)]) for _ in range(2))
        yield y, y_pred, echelle * hasard.choice([0.5, 2, 3])


def _ecart_de_rang(ecarts: Any, rang: float) -> float:
    """Le plus petit écart qui en majore au moins `rang`."""
    assez = [float(q) for q in ecarts if np.sum(ecarts <= q) >= rang]
    if not assez:
        raise ValueError("Il y a trop peu d'exemples pour ce pourcentage.")
    return min(assez)


def _demi_largeur(y: Any, y_pred: Any, p: int) -> float:
    return _ecart_de_rang(np.abs(y - y_pred), p * (len(y) + 1) / 100)


def _mis_de_cote(hasard: Hasard) -> Cas:
    # Dans ces cas, l'ordre des opérations de p × (m + 1) / 100 ne change pas le rang.
    yield np.array([5, 1, 4]), np.array([3, 8, 3]), 50
    yield np.array([5, 1, 4]), np.array([3, 8, 3]), 75
    yield np.array([5, 1, 4]), np.array([3, 8, 3]), 51
    yield np.array([2, 2, 2, 0, 9]), np.array([1, 1, 3, 5, 1]), 40
    yield np.array([5.0, 1.0]), np.array([3.0, 8.0]), 1
    for (y, y_pred), p in ((nuage_repete(hasard, 7), 80), (nuage_etale(hasard, 25), 90)):
        yield np.array(y), np.array(y_pred), p
    for y, y_pred in nuages_extremes(hasard):
        yield np.array(y), np.array(y_pred), 70
    yield np.array(hasard.sample(range(-200, 0), 30)) / 4, np.zeros(30), hasard.randint(60, 95)


declarer(
    Fonction(
        "simuler",
        parametres="f, x, sigma, graine",
        oracle=_simuler,
        cas=_simulations,
        juge=_juger_bruit,
        coherence=_juger_graines,
        indices=[
            "Créez le générateur dans la fonction, à partir de la graine reçue.",
            "Tirez `len(x)` valeurs de moyenne 0, et ajoutez ce tableau à `f(x)`.",
        ],
    ),
    Fonction(
        "log_vraisemblance_normale",
        parametres="y, y_pred, sigma",
        oracle=_log_vraisemblance,
        cas=_predictions,
        confusions={
            "Il manque le terme constant, celui qui ne dépend que de m et de σ.": (
                lambda y, p, sigma: (
                    _log_vraisemblance(y, p, sigma) - _log_vraisemblance(y, y, sigma)
                )
            ),
            "`… / 2 * sigma**2` multiplie par σ² : le dénominateur demande des parenthèses.": (
                lambda y, p, sigma: (
                    _log_vraisemblance(y, y, sigma) - (math.dist(y, p) * sigma) ** 2 / 2
                )
            ),
            "Dans le second terme, la MSE est multipliée par m.": lambda y, p, sigma: (
                _log_vraisemblance(y, y, sigma) - (math.dist(y, p) / sigma) ** 2 / (2 * len(y))
            ),
            "Le produit des densités est trop petit pour la machine, qui l'arrondit à zéro : "
            "additionnez les logarithmes, sans calculer les densités.": (
                lambda y, p, sigma: np.log(_densites(y, p, sigma).prod())
            ),
            "La densité d'un grand écart est un nombre trop petit pour la machine, qui l'arrondit "
            "à zéro : simplifiez son logarithme sur le papier.": (
                lambda y, p, sigma: np.log(_densites(y, p, sigma)).sum()
            ),
        },
        indices=[
            "Partez de l'expression de ln V, et non du produit des densités.",
            "Il vous faut m, la MSE des prédictions, `np.sqrt` et `np.pi`.",
        ],
    ),
    Fonction(
        "demi_largeur",
        parametres="y, y_pred, p",
        oracle=_demi_largeur,
        cas=_mis_de_cote,
        confusions={
            "Le rang se calcule avec m + 1 : le point neuf compte aussi.": (
                lambda y, y_pred, p: _ecart_de_rang(np.abs(y - y_pred), p * len(y) / 100)
            ),
            "Il faut trier les valeurs absolues des écarts.": (
                lambda y, y_pred, p: _ecart_de_rang(y - y_pred, p * (len(y) + 1) / 100)
            ),
            "Le k-ième élément d'un tableau est à l'indice k − 1.": lambda y, y_pred, p: np.sort(
                np.abs(y - y_pred)
            )[math.ceil(p * (len(y) + 1) / 100)],
            "`np.percentile` et `np.quantile` interpolent entre deux écarts : il faut le k-ième.": (
                lambda y, y_pred, p: np.percentile(np.abs(y - y_pred), p)
            ),
        },
        indices=[
            "Calculez d'abord k, et comparez-le au nombre d'exemples.",
            "Triez les valeurs absolues des écarts. Attention : Python numérote à partir de 0.",
        ],
    ),
)
