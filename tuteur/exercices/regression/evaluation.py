"""Juger un ajustement : corrélation, R², résidus."""

import math
import statistics
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from tuteur import donnees
from tuteur.exercices import Cas, Fonction, Hasard, Nombre, Valeur, declarer, plat
from tuteur.exercices.regression.oracles import (
    QUATRE_X,
    QUATRE_Y,
    Serie,
    droite,
    flottants,
    moyenne,
)
from tuteur.exercices.regression.tirages import nuages, nuages_de_toute_echelle, quart
from tuteur.francais import lire_nombres

# Pour chaque diagnostic de l'énoncé, son graphique et ce qu'il faut y chercher.
_DIAGNOSTICS = (
    (2, "(a) : cherchez une bande sans forme, de largeur constante."),
    (4, "(b) : cherchez des résidus dont le signe dépend de x."),
    (3, "(c) : cherchez un point qui ne ressemble à aucun autre."),
    (1, "(d) : cherchez des résidus dont la dispersion change avec x."),
)
_REMEDES = (
    (3, "(a) : les deux erreurs sont voisines, mais sont-elles proches du plancher du bruit ?"),
    (5, "(b) : jusqu'où l'erreur de validation pourrait-elle descendre ?"),
    (1, "(c) : que signifie une erreur d'apprentissage bien inférieure au bruit ?"),
    (4, "(d) : un pas plus petit irait plus lentement encore. Quelle forme a le relief ?"),
    (2, "(e) : le relief est déjà une cuvette ronde."),
)


def _correlation(x: Serie, y: Serie) -> float:
    if len(set(x)) < 2 or len(set(y)) < 2:
        raise ValueError("La corrélation d'une série constante n'est pas définie.")
    return statistics.correlation(flottants(x), flottants(y))


def _r2(y: Serie, y_pred: Serie) -> float:
    return 1 - math.dist(y, y_pred) ** 2 / (len(y) * statistics.pvariance(flottants(y)))


def _correles(hasard: Hasard) -> Cas:
    yield from nuages_de_toute_echelle(hasard)
    yield [1, 2, 4], [9, 7, 3]
    yield [1, 2, 3, 4], [5, 5, 5, 6]
    yield [1, 2, 3], [1, 2.01, 3]
    yield [-1, 0, 1], [1, 0, 1]
    yield donnees.bieres_notes()


def _predictions(hasard: Hasard) -> Cas:
    yield [1, 5], [2, 5]
    yield [1, 2, 6], [1, 2, 6]
    yield [1, 2, 6], [3, 3, 3]
    yield [1, 2, 6], [1, 2, 6.1]
    yield [0, 0, 3], [40, -20, 3]
    for x, y in nuages_de_toute_echelle(hasard):
        yield y, x
    for _, y in nuages(hasard):
        yield y, [v + quart(hasard) / 4 for v in y]


def _equation() -> tuple[int, int, int]:
    a, b = (Fraction(v).limit_denominator(1000) for v in droite(*donnees.bieres_notes()))
    commun = math.lcm(a.denominator, b.denominator)
    return int(-a * commun), commun, int(b * commun)


def _lire(reponse: Any, combien: int) -> list[float]:
    return plat(lire_nombres(reponse, combien) if isinstance(reponse, str) else reponse)


def _juger_equation(reponse: Any) -> str | None:
    nombres = _lire(reponse, 3)
    if len(nombres) != 3:
        return "Il faut trois entiers, `(p, q, t)`."
    if not all(v.is_integer() for v in nombres):
        return "Il faut des entiers : gardez les fractions, puis chassez les dénominateurs."
    p, q, t = map(int, nombres)
    if q == 0:
        return "Avec q = 0, l'équation ne dit plus rien de y."
    vrai_p, vrai_q, vrai_t = _equation()
    if p * vrai_q == -vrai_p * q:
        return "Le signe de p est faux : il change quand le terme en x passe à gauche."
    if p * vrai_q != vrai_p * q:
        return "Votre droite, de pente −p/q, n'a pas exactement la pente Sxy/Sxx."
    if t * vrai_q != vrai_t * q:
        return "La pente est juste, mais la droite ne passe pas par le point moyen : revoyez t."
    return None


def _apparier(attendus: Sequence[tuple[int, str]], reponse: Any) -> str | None:
    numeros, n = _lire(reponse, len(attendus)), len(attendus)
    if sorted(numeros) != list(range(1, n + 1)):
        return f"Donnez les numéros de 1 à {n}, une fois chacun, dans l'ordre des lettres."
    for numero, (attendu, conseil) in zip(numeros, attendus, strict=True):
        if numero != attendu:
            return f"Revoyez le cas {conseil}"
    return None


def _juger_jumeaux(reponse: Any) -> str | None:
    nombres = _lire(reponse, 2)
    if len(nombres) != 2:
        return "Il faut deux nombres, `(w1, w2)`."
    w1, w2 = nombres
    if not math.isclose(w1 + 10 * w2, 2, rel_tol=1e-6):
        return "Pour une longueur de 1 cm, soit 10 mm, votre modèle ne prédit pas 5."
    if w1 >= 0:
        return "Les prédictions sont les bonnes, mais l'énoncé demande un w₁ strictement négatif."
    return None


declarer(
    Fonction(
        "correlation",
        parametres="x, y",
        oracle=_correlation,
        cas=_correles,
        prerequis=["moyenne", "standardiser"],
        confusions={
            "Vous calculez r², qui a perdu le signe de r.": lambda x, y: _correlation(x, y) ** 2,
            "r a un signe : il est négatif quand y décroît avec x.": (
                lambda x, y: abs(_correlation(x, y))
            ),
            "C'est la pente de la droite : le dénominateur de r fait aussi intervenir Syy.": (
                lambda x, y: droite(x, y)[0]
            ),
            "C'est toute la matrice des corrélations : r est à l'indice `[0, 1]`.": (
                lambda x, y: [[_correlation(u, v) for v in (x, y)] for u in (x, y)]
            ),
            "Votre covariance divise par m − 1 (comme `np.cov`), et vos écarts-types par m.": (
                lambda x, y: _correlation(x, y) * len(x) / (len(x) - 1)
            ),
            "Il manque la racine carrée au dénominateur.": lambda x, y: (
                _correlation(x, y) / (len(x) * statistics.pstdev(x) * statistics.pstdev(y))
            ),
        },
        indices=[
            "Vous avez déjà calculé Sxx et Sxy pour la droite ; il ne manque que Syy.",
            "La racine porte sur le produit Sxx × Syy, et s'écrit `** 0.5`.",
        ],
    ),
    Valeur(
        "equation_cartesienne",
        oracle=_equation,
        juge=_juger_equation,
        indices=[
            "Comme les écarts en x ont une somme nulle, Sxy est aussi la somme des (x − x̄) × y.",
            "Écrivez la pente et l'ordonnée à l'origine sur un même dénominateur.",
            "Multipliez l'équation par ce dénominateur, puis passez le terme en x à gauche.",
        ],
    ),
    Fonction(
        "r2",
        parametres="y, y_pred",
        oracle=_r2,
        cas=_predictions,
        prerequis=["moyenne"],
        confusions={
            "R² peut être négatif : ne le ramenez pas à zéro.": lambda y, p: max(0, _r2(y, p)),
            "R² peut être négatif : gardez son signe.": lambda y, p: abs(_r2(y, p)),
            "Vous calculez r², le carré de la corrélation, qui ignore un décalage des "
            "prédictions. R² compare deux erreurs.": lambda y, p: _correlation(y, p) ** 2,
            "C'est la part d'erreur qui reste : R² en est le complément à 1.": (
                lambda y, p: 1 - _r2(y, p)
            ),
            "L'étalon répond la moyenne des observations, et non celle des prédictions.": (
                lambda y, p: 1 - (math.dist(y, p) / math.dist(y, [moyenne(p)] * len(y))) ** 2
            ),
            "La variance des écarts les recentre : il faut la moyenne de leurs carrés.": (
                lambda y, p: _r2(y, [v + moyenne(y) - moyenne(p) for v in p])
            ),
            "Le numérateur et le dénominateur doivent être deux sommes, ou deux moyennes.": (
                lambda y, p: 1 - (1 - _r2(y, p)) / len(y)
            ),
        },
        indices=[
            "Calculez deux sommes de carrés : celle du modèle et celle de l'étalon.",
            "L'étalon prédit partout la moyenne de `y`, et non celle de `y_pred`.",
        ],
    ),
    Valeur(
        "lire_les_residus",
        oracle=lambda: tuple(numero for numero, _ in _DIAGNOSTICS),
        juge=partial(_apparier, _DIAGNOSTICS),
        indices=[
            "Parcourez chaque graphique de gauche à droite : le niveau change-t-il ? la largeur ?",
            "Le diagnostic (a) est celui du graphique où rien ne change et où rien ne dépasse.",
        ],
    ),
    Valeur(
        "choisir_le_remede",
        oracle=lambda: tuple(numero for numero, _ in _REMEDES),
        juge=partial(_apparier, _REMEDES),
        indices=[
            "De (a) à (c), comparez les deux erreurs entre elles, puis à la variance du bruit.",
            "En (d) et (e), demandez-vous si c'est le relief ou le pas qui est en cause.",
        ],
    ),
    Valeur(
        "coefficients_jumeaux",
        oracle=lambda: (-3, 0.5),
        juge=_juger_jumeaux,
        indices=[
            "Exprimez x₂ en fonction de x₁, puis mettez x₁ en facteur.",
            "Choisissez un w₁ négatif, et déduisez-en w₂.",
        ],
    ),
    Nombre(
        "pente_inverse",
        oracle=lambda: 1 / droite(QUATRE_Y, QUATRE_X)[0],
        confusions={
            "C'est la pente de y selon x. Les écarts horizontaux donnent une autre droite.": (
                droite(QUATRE_X, QUATRE_Y)[0]
            ),
            "C'est le coefficient de y dans l'expression de x : revenez au repère habituel.": (
                droite(QUATRE_Y, QUATRE_X)[0]
            ),
        },
        indices=[
            "Appliquez le théorème en échangeant x et y : il vous faut Syy.",
            "Vous obtenez x = a'y + b'. Exprimez y en fonction de x pour lire la pente.",
        ],
    ),
)
