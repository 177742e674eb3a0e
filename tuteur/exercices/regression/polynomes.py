"""Évaluer, ajuster et valider un polynôme."""

import math
import statistics
from typing import Any

from tuteur import donnees
from tuteur.exercices import Cas, Fonction, Hasard, declarer, plat
from tuteur.exercices.regression.oracles import (
    Serie,
    leviers,
    moyenne,
    polynome,
    polynome_prudent,
    residus,
    valeurs_du_polynome,
)
from tuteur.exercices.regression.tirages import (
    ECHELLES,
    nuage_etale,
    nuage_repete,
    nuages_extremes,
    quart,
)

DECROISSANTES = (
    "Les coefficients sont dans l'ordre inverse : il les faut par puissances croissantes."
)
_OUTILS = ["vandermonde", "transposee", "produit_matriciel", "gauss_jordan"]
_AJUSTER = ["moyenne", "standardiser", "retour_aux_unites", "regression_polynomiale", *_OUTILS]


def _evaluer(coefficients: Serie, x: float) -> float:
    return valeurs_du_polynome(coefficients, [x])[0]


def _erreurs_cachees(x: Serie, y: Serie, degre: int) -> list[float]:
    """Sans réajuster : cacher un point divise son résidu par 1 − h, où h est son levier."""
    return [e / (1 - h) for e, h in zip(residus(x, y, degre), leviers(x, degre), strict=True)]


def _retirer_par_valeur(x: Serie, y: Serie, degre: int) -> float:
    carres = []
    for xj, yj in zip(x, y, strict=True):
        u, v = list(x), list(y)
        u.remove(xj)
        v.remove(yj)
        carres.append((_evaluer(polynome(u, v, degre), xj) - yj) ** 2)
    return moyenne(carres)


def _polynomes(hasard: Hasard) -> Cas:
    yield from (([1, 3], 2), ([1, 0, 3], 2), ([4, 1, 2], 0), ([7], 5))
    yield from (([2, 2, 5, 2], 3), ([0, 0, 1, 0], -2), ([3, -4, 2], 2), ([1, 2, 3], 1))
    yield from (([1, 2e9, 3e18], 1e-9), ([1, 2e-9, 3e-18], 1e9), ([5, -2, 1], 2))
    yield from (([3, -2], 1e6), ([0, 2], 1e-9))
    for longueur in (3, 4, 6, 13):
        yield [quart(hasard) for _ in range(longueur)], hasard.choice([-1.5, -0.5, 0.75, 1.25])


def _bien_conditionnes(hasard: Hasard) -> Cas:
    yield [1, 3], [2, 8], 1
    yield [0, 1, 3], [4, 1, 2], 2
    yield [2, -1, 2, 0.5], [1.5, 4, -3, 1.5], 1
    yield [-1, 0, 1, 2], [1, 3, 5, 7], 2  # le dernier coefficient est nul
    yield [0.01, 0.02, 0.04], [4, 1, 2], 1
    for echelle in ECHELLES:
        yield [0, 1, 3], [4 * echelle, echelle, 2 * echelle], 1
    yield *nuage_etale(hasard, 5), 0
    yield *nuage_etale(hasard, 8), 3
    yield *nuage_repete(hasard, 5), 2
    yield *donnees.tailles_masses(), 1
    yield *donnees.entrainement(), 2
    yield *donnees.sinus(), 5


def _mal_conditionnes(hasard: Hasard) -> Cas:
    yield from _bien_conditionnes(hasard)
    yield [2020, 2021, 2022, 2024], [3, 1, 2, 6], 2
    for echelle in (1e-9, 1e4):
        x, y = nuage_etale(hasard, 7)
        yield [echelle * (v - 3) for v in x], y, 3
    yield *donnees.tailles_masses(), 6
    yield *donnees.sinus(), 12


def _a_valider(hasard: Hasard) -> Cas:
    yield [0, 1, 3], [4, 1, 2], 1
    yield [0, 1, 2], [1, 1, 4], 0
    yield [0, 1, 2, 3], [1, 5, 2, 1], 1
    yield [1, 1, 2, 3, 5], [2, 3, 3, -1, 0.5], 1
    yield [0, 1, 2, 4], [1, 3, 5, 0], 1  # seul le dernier point est hors de l'alignement
    for x, y in nuages_extremes(hasard):
        yield x, y, 1
    yield *nuage_etale(hasard, 12), 2
    yield *nuage_repete(hasard, 4), 1
    yield *donnees.tailles_masses(), 3


def _juger_stable(resultat: Any, x: Serie, y: Serie, degre: int) -> str | None:
    """Deux listes de coefficients voisines peuvent tracer des courbes très différentes."""
    w = plat(resultat)
    if len(w) != degre + 1:
        return f"Au degré {degre}, la liste des coefficients est de longueur {degre + 1}."
    ecart = math.dist(valeurs_du_polynome(w, x), valeurs_du_polynome(polynome(x, y, degre), x))
    if ecart > 1e-5 * math.hypot(*y):
        return "Évalué sur `x`, ce polynôme n'est pas celui des moindres carrés."
    return None


def _en_standardise(x: Serie, y: Serie, degre: int) -> list[float]:
    centre, sigma = moyenne(x), statistics.pstdev(x)
    return polynome([(v - centre) / sigma for v in x], y, degre)


declarer(
    Fonction(
        "horner",
        parametres="coefficients, x",
        oracle=_evaluer,
        cas=_polynomes,
        confusions={
            "Les coefficients sont lus dans l'ordre inverse : le premier est la constante.": (
                lambda w, x: _evaluer(w[::-1], x)
            ),
            "Il y a une multiplication par x de trop : multipliez avant d'ajouter.": (
                lambda w, x: x * _evaluer(w, x)
            ),
        },
        indices=[
            "Dans quel ordre calculeriez-vous les parenthèses à la main ?",
            "`reversed(coefficients)` parcourt la liste à l'envers.",
            "Tenez une valeur courante : à chaque tour, une multiplication, puis une addition.",
        ],
    ),
    Fonction(
        "regression_polynomiale",
        parametres="x, y, degre",
        oracle=polynome_prudent,
        cas=_bien_conditionnes,
        prerequis=_OUTILS,
        confusions={
            DECROISSANTES: lambda x, y, degre: polynome(x, y, degre)[::-1],
            "Il manque un coefficient : un polynôme de degré d en a d + 1.": (
                lambda x, y, degre: polynome(x, y, degre - 1)
            ),
        },
        indices=[
            "Construisez X, sa transposée, puis les deux membres des équations normales.",
            "Pour le produit, écrivez `y` en colonne : une liste de listes à un élément.",
            "`gauss_jordan` attend un second membre plat : ressortez les nombres de leur colonne.",
        ],
    ),
    Fonction(
        "regression_stable",
        parametres="x, y, degre",
        oracle=polynome,
        cas=_mal_conditionnes,
        juge=_juger_stable,
        prerequis=_AJUSTER,
        confusions={
            "Ce sont les coefficients des puissances de x' : il reste à revenir à x.": (
                _en_standardise
            ),
            DECROISSANTES: lambda x, y, degre: polynome(x, y, degre)[::-1],
        },
        indices=[
            "Ajustez le polynôme sur les abscisses standardisées x'. Centrer compte autant que "
            "réduire.",
            "Il reste à développer la somme des vₖ × ((x − x̄)/σ)ᵏ selon les puissances de x.",
            "Par la formule du binôme (`math.comb`), le terme k apporte "
            "vₖ × C(k, i) × (−x̄)ᵏ⁻ⁱ / σᵏ au coefficient de xⁱ.",
        ],
    ),
    Fonction(
        "erreur_loo",
        parametres="x, y, degre",
        oracle=lambda x, y, degre: math.hypot(*_erreurs_cachees(x, y, degre)) ** 2 / len(x),
        cas=_a_valider,
        prerequis=["regression_stable", "horner", *_AJUSTER],
        confusions={
            "Vous mesurez l'erreur sur les données d'apprentissage : le point testé ne doit pas "
            "servir à l'ajustement.": lambda x, y, degre: moyenne(
                [e * e for e in residus(x, y, degre)]
            ),
            "`remove` retire la première valeur égale, qui n'est pas toujours celle d'indice j.": (
                _retirer_par_valeur
            ),
            "Il faut la moyenne des carrés des erreurs, et non de leurs valeurs absolues.": (
                lambda x, y, degre: moyenne([abs(e) for e in _erreurs_cachees(x, y, degre)])
            ),
        },
        indices=[
            "Bouclez sur l'indice j du point caché, et refaites l'ajustement à chaque tour.",
            "`x[:j]` contient les éléments avant j, `x[j + 1 :]` ceux d'après ; `+` les réunit.",
            "Évaluez le polynôme en `x[j]` et comparez à `y[j]`.",
        ],
    ),
)
