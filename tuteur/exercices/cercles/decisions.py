"""Des probabilités aux décisions : seuil, courbe ROC, incertitude d'un score."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from tuteur.exercices import Cas, Fonction, Hasard, declarer
from tuteur.exercices.cercles.tirages import etiqueter


def _depistages(hasard: Hasard) -> Cas:
    """Des quadruplets (y, p, seuil, prix)."""
    yield [1, 0, 0], [0.1, 0.3, 0.4], 0.2, 5
    yield [1], [0.2], 0.2, 3
    yield [0], [0.2], 0.2, 3
    yield [1, 0], [0.9, 0.1], 0.5, 10
    yield [1, 0, 0], [0.200001, 0.199999, 0.200001], 0.2, 4
    yield [1, 1, 0, 0, 0], [0.3, 0.3, 0.8, 0.8, 0.8], 0.7, 0.25
    yield [1, 0, 0], [2e-9, 2e-9, 0.0], 1e-9, 1000
    yield [1, 0, 1], [0.0, 1.0, 0.1], 0, 2
    yield [1, 0], [1.0, 1.0], 1, 1_000_000
    yield [0] * 150 + [1], [0.1] * 151, 0.4, 7
    for m in (5, 12, 40):
        p = [hasard.randint(0, 20) / 20 for _ in range(m)]
        yield etiqueter(hasard, m), p, hasard.randint(2, 18) / 20, hasard.randint(2, 9)


def _erreurs(y: Sequence[int], p: Sequence[float], seuil: float) -> tuple[int, int]:
    """Les nombres de faux positifs et de faux négatifs."""
    cases = Counter(zip(y, (v > seuil for v in p), strict=True))
    return cases[0, True], cases[1, False]


def _cout(y: Sequence[int], p: Sequence[float], seuil: float, prix: float) -> float:
    FP, FN = _erreurs(y, p, seuil)
    return FP + prix * FN


def _classements(hasard: Hasard) -> Cas:
    yield [0, 1], [0.2, 0.7]
    yield [1, 0], [0.2, 0.7]
    yield [0, 1], [0.5, 0.5]
    yield [1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.1]
    yield [1, 1, 0, 0, 1, 0], [3, 3, 3, 1, -2, 1]
    yield [0, 1, 1], [1e-12, 2e-12, 3e-12]
    yield [0, 1, 0], [1e6, 1e6 + 1, -1e6]
    for m in (6, 11, 131):
        y = etiqueter(hasard, m)
        yield y, [(hasard.randint(0, 12) + 3 * classe) / 20 for classe in y]


def _aire(y: Sequence[int], s: Sequence[float], egalite: float = 0.5) -> float:
    """La moyenne, sur les positifs, de leur rang parmi les négatifs."""
    negatifs = sorted(v for v, classe in zip(s, y, strict=True) if not classe)
    return fmean(
        (1 - egalite) * bisect_left(negatifs, v) + egalite * bisect_right(negatifs, v)
        for v, classe in zip(s, y, strict=True)
        if classe
    ) / len(negatifs)


def _comptes(hasard: Hasard) -> Cas:
    yield from ((8, 10), (10, 10), (0, 10), (1, 1), (1, 2), (53, 53), (136, 143), (90_000, 100_000))
    for plafond in (9, 60, 3000):
        m = hasard.randint(3, plafond)
        yield hasard.randint(0, m), m


def _wilson(k: int, m: int, ecarts: float = 1.96) -> tuple[float, float]:
    """Par dichotomie, de part et d'autre de k/m."""

    def borne(dehors: float) -> float:
        dedans = k / m
        for _ in range(50):
            q = (dedans + dehors) / 2
            compatible = abs(k / m - q) <= ecarts * math.sqrt(q * (1 - q) / m)
            dedans, dehors = (q, dehors) if compatible else (dedans, q)
        return dedans

    return borne(0), borne(1)


def _intervalle_simple(k: int, m: int) -> tuple[float, float]:
    marge = 1.96 * math.sqrt(k * (m - k) / m**3)
    return k / m - marge, k / m + marge


declarer(
    Fonction(
        "cout_au_seuil",
        parametres="y, p, seuil, prix",
        oracle=_cout,
        cas=_depistages,
        confusions={
            "Vous échangez les deux erreurs : `prix` est celui d'un exemple de classe 1 que "
            "l'on prédit 0.": lambda y, p, seuil, prix: prix * _cout(y, p, seuil, 1 / prix),
            "Pour une probabilité égale au seuil, l'énoncé demande de prédire 0.": (
                lambda y, p, seuil, prix: _cout(y, p, math.nextafter(seuil, -1), prix)
            ),
            "Une probabilité égale au seuil fait prédire 0 : en classe 1, c'est un faux négatif.": (
                lambda y, p, seuil, prix: _cout(
                    y, [q + (q == seuil) * c for c, q in zip(y, p, strict=True)], seuil, prix
                )
            ),
            "Vous comparez les probabilités à ½, et non à `seuil`.": (
                lambda y, p, seuil, prix: _cout(y, p, 0.5, prix)
            ),
            "Vous comptez les erreurs, mais un faux négatif coûte `prix`, et non 1.": (
                lambda y, p, seuil, prix: _cout(y, p, seuil, 1)
            ),
            "Les faux positifs manquent à votre total : chacun coûte 1.": (
                lambda y, p, seuil, prix: prix * _erreurs(y, p, seuil)[1]
            ),
        },
        indices=[
            "Un faux positif est un exemple de classe 0 dont la probabilité dépasse le seuil.",
            "Parcourez `zip(y, p)` : selon le cas, un exemple ajoute 0, 1 ou `prix` au total.",
        ],
    ),
    Fonction(
        "aire_roc",
        parametres="y, scores",
        oracle=_aire,
        cas=_classements,
        confusions={
            "Une paire de scores égaux compte pour ½, et non pour 0.": partial(_aire, egalite=0),
            "Une paire de scores égaux compte pour ½, et non pour 1.": partial(_aire, egalite=1),
            "Vous comptez les paires mal rangées : le positif doit avoir le plus grand score.": (
                lambda y, s: 1 - _aire(y, s)
            ),
            "Il reste à diviser par le nombre de paires.": (
                lambda y, s: _aire(y, s) * sum(y) * (len(y) - sum(y))
            ),
            "Vous divisez par le nombre d'exemples, et non par le nombre de paires.": (
                lambda y, s: _aire(y, s) * sum(y) * (len(y) - sum(y)) / len(y)
            ),
            "Vous changez les scores en prédictions au seuil ½ : comparez-les tels quels.": (
                lambda y, s: _aire(y, [v > 0.5 for v in s])
            ),
        },
        indices=[
            "Séparez d'abord les scores en deux listes, selon l'étiquette.",
            "Deux boucles imbriquées parcourent toutes les paires. Combien y en a-t-il ?",
        ],
    ),
    Fonction(
        "intervalle_de_wilson",
        parametres="k, m",
        oracle=_wilson,
        cas=_comptes,
        confusions={
            "C'est l'intervalle simple. Sous la racine figure l'inconnue q, et non k/m.": (
                _intervalle_simple
            ),
            "Prenez 1,96 erreur type, et non 2.": partial(_wilson, ecarts=2),
            "En élevant au carré, 1,96 devient 1,96².": partial(_wilson, ecarts=math.sqrt(1.96)),
        },
        indices=[
            "Élevez les deux membres au carré : vous obtenez un trinôme en q.",
            "Avec h = 1,96²/m, le coefficient de q² est 1 + h. Les bornes sont les deux racines.",
        ],
    ),
)
