"""La SVM linéaire : échelle, marge dure, marge souple."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from tuteur.exercices import Cas, Fonction, Hasard, Nombre, declarer, np
from tuteur.exercices.communs import scores
from tuteur.exercices.noyau.outils import tirer, tirer_reglage, tirer_signes
from tuteur.numpy_differe import EnTableaux, tableaux


def _diviser(w: Any, b: float, diviseur: float) -> tuple[Any, float]:
    return w / diviseur, b / diviseur


def _canonique(w: Any, b: float, X: Any, y: Any) -> tuple[Any, float]:
    # L'hyperplan sépare les classes : les étiquettes n'apprennent rien de plus que les scores.
    return _diviser(w, b, min(map(abs, scores(w, b, X))))


def _hyperplans_separateurs(hasard: Hasard) -> Cas:
    yield tableaux([2], -4, [[0], [5]], [-1, 1])
    yield tableaux([1, -1], 0.5, [[0, 3], [1, 1], [4, 0]], [-1, 1, 1])
    yield tableaux([3, 4], -5, [[2, 2], [-1, 0], [1, 0]], [1, -1, -1])
    yield tableaux([1, 1], -4, [[1, 1], [1, 1], [3, 3], [5, 0], [5, 0]], [-1, -1, 1, 1, 1])
    yield tableaux([1, 0], 0, [[-1.002, 0], [1.001, 5], [3, 1]], [-1, 1, 1])
    yield tableaux([2, 1], -4e-6, [[0, 1e-6], [5e-6, 0]], [-1, 1])
    for echelle in (1e-10, 1e10):
        yield tableaux([3 * echelle, -echelle], echelle, [[2, 0], [-1, 4], [0, 4]], [1, -1, -1])
    for m, n in ((6, 2), (9, 3), (30, 5)):
        # Les produits sont des multiples de 0,01 : avec ce biais, aucun score n'est nul.
        w = tirer_signes(hasard, n) * [float(hasard.randint(1, 4)) for _ in range(n)]
        b, X = hasard.randint(-99, 99) / 100 + 0.005, tirer(hasard, m, n)
        yield w, b, X, np.sign(scores(w, b, X))


def _charniere(t: float) -> float:
    return 1 - t if t < 1 else 0.0


def _cout(
    amende: Callable[[float], float] = _charniere,
    total: Callable[[list[float]], float] = math.fsum,
    penalite: Callable[[float], float] = lambda norme: norme**2 / 2,
) -> Callable[..., float]:
    """Le coût J, dont chaque pièce peut être remplacée par une version fautive."""

    def cout(w: Any, b: float, X: Any, y: Any, C: float) -> float:
        amendes = [amende(e * s) for e, s in zip(y, scores(w, b, X), strict=True)]
        return float(penalite(math.hypot(*w)) + C * total(amendes))

    return cout


def _couts(hasard: Hasard) -> Cas:
    yield tableaux([3], -1, [[0.5], [1]], [1, -1], 2)
    yield tableaux([1, 2], 1, [[2, 2], [0, 0], [-1, 0.25]], [1, 1, -1], 10)
    yield tableaux([1, 1], -3, [[0, 0], [4, 4]], [-1, 1], 5)
    yield tableaux([0, 0], 0.5, [[1, 2], [3, 4]], [1, 1], 1)
    yield tableaux([1], 0, [[0.999], [1.001], [-0.001], [0.001]], [1, 1, 1, 1], 100)
    yield tableaux([1, -1], 0, [[2, 0], [2, 0], [0, 3], [2, 0]], [-1, -1, -1, -1], 1)
    yield tableaux([2e-4, 1e-4], -3, [[1e4, 5e4], [3e8, 0], [0, 2e4]], [1, -1, 1], 1e-4)
    yield tableaux([3e3, -4e3], 0.5, [[1e-4, 2e-4], [5e-4, 0], [0, 0]], [1, -1, 1], 1e7)
    for m, n in ((5, 3), (12, 2), (30, 5)):
        w, b = tirer(hasard, n), hasard.randint(-99, 99) / 100
        yield w, b, tirer(hasard, m, n), tirer_signes(hasard, m), tirer_reglage(hasard)


def _deux_points(echelle: Fraction = Fraction(1)) -> list[Fraction]:
    """La médiatrice de (1, 1) et (4, 5), de score ±`echelle` en ces points, puis sa marge."""
    moins, plus = (1, 1), (4, 5)
    distance = Fraction(math.dist(moins, plus))
    w = [2 * echelle * (p - q) / distance**2 for p, q in zip(plus, moins, strict=True)]
    return [*w, echelle - w[0] * plus[0] - w[1] * plus[1], distance / 2]


def _quatre_pertes(t: float, logarithme: Callable[[float], float] = math.log) -> list[float]:
    return [(1 - t) ** 2, max(0, -t), logarithme(1 + math.exp(-t)), _charniere(t)]


declarer(
    Fonction(
        "echelle_canonique",
        parametres="w, b, X, y",
        oracle=_canonique,
        cas=_hyperplans_separateurs,
        confusions={
            "Vous changez `w` sans changer `b` : la frontière se déplace.": (
                lambda w, b, X, y: (_canonique(w, b, X, y)[0], b)
            ),
            "Vous ramenez la norme de `w` à 1. C'est le score de l'exemple le plus proche qui "
            "doit valoir ±1.": lambda w, b, X, y: _diviser(w, b, math.hypot(*w)),
            "Le plus petit score est celui d'un exemple lointain de la classe −1 : tenez compte "
            "des étiquettes.": lambda w, b, X, y: _diviser(w, b, min(scores(w, b, X))),
            "Vous multipliez par le plus petit score, ce qui ne le ramène pas à 1.": (
                lambda w, b, X, y: _diviser(w, b, 1 / min(map(abs, scores(w, b, X))))
            ),
            "Vous réglez l'échelle sur l'exemple le plus éloigné, et non sur le plus proche.": (
                lambda w, b, X, y: _diviser(w, b, max(map(abs, scores(w, b, X))))
            ),
        },
        indices=[
            "Diviser `w` et `b` par un même nombre positif divise tous les scores par ce nombre.",
            "Calculez les produits y⁽ʲ⁾·s(x⁽ʲ⁾). Lequel doit devenir égal à 1 ?",
        ],
    ),
    Nombre(
        "svm_deux_points",
        oracle=_deux_points,
        confusions={
            "Votre dernier nombre est la largeur de la bande. La marge va de la frontière à un "
            "seul bord.": [*_deux_points()[:3], 5],
            "La frontière est la bonne, mais pas l'échelle : le score doit valoir exactement ±1 "
            "aux deux exemples.": _deux_points(Fraction(25, 2)),
            "La frontière est la bonne, mais vous prenez `w` de norme 1 : c'est le score des "
            "deux exemples qui doit valoir ±1.": _deux_points(Fraction(5, 2)),
            "La frontière est la bonne, mais vos scores valent ±½ : d'un bord à l'autre de la "
            "bande, le score varie de 2.": _deux_points(Fraction(1, 2)),
            "Votre score est positif du côté de l'exemple d'étiquette −1.": (
                _deux_points(Fraction(-1))
            ),
        },
        indices=[
            "Faites un dessin : quelle droite passe le plus loin possible des deux points ?",
            "`w` est perpendiculaire à la frontière, donc de la forme t·(3, 4).",
            "Écrivez s(4, 5) = 1 et s(1, 1) = −1 : deux équations, d'inconnues t et b.",
        ],
    ),
    Fonction(
        "cout_svm",
        parametres="w, b, X, y, C",
        oracle=_cout(),
        cas=_couts,
        refus=EnTableaux(
            ([1], 0, [[-1], [2]], [0, 1], 1),
            ([1], 0, [[-1], [2], [3]], [-1, 1, 2], 1),
            ([1], 0, [[-1], [2], [3]], [-1, 0.5, 1], 1),
            ([1], 0, [[-1], [2]], [-2, 1], 1),
            ([1], 0, [[-1], [2]], [-1, 1.01], 1),
        ),
        confusions={
            "Un exemple hors de la bande reçoit chez vous une amende négative : il doit payer "
            "zéro.": _cout(amende=lambda t: 1 - t),
            "Vous ne faites payer que les exemples mal classés, à partir de la frontière. "
            "L'amende commence au bord de la bande.": _cout(amende=lambda t: max(0, -t)),
            "Vous faites la moyenne des amendes : J en fait la somme.": (
                _cout(total=lambda amendes: math.fsum(amendes) / len(amendes))
            ),
            "La norme de `w` doit être au carré.": _cout(penalite=lambda norme: norme / 2),
            "Il manque le facteur ½ devant ‖w‖².": _cout(penalite=lambda norme: norme**2),
            "Il manque le terme qui élargit la bande, celui qui ne dépend que de `w`.": (
                _cout(penalite=lambda norme: 0)
            ),
        },
        indices=[
            "Commencez par le tableau des y⁽ʲ⁾·s(x⁽ʲ⁾), un nombre par exemple.",
            "`np.maximum(0, t)` remplace par zéro les éléments négatifs du tableau `t`.",
            "Pour la garde, une étiquette convient exactement quand sa valeur absolue est 1.",
        ],
    ),
    Nombre(
        "quatre_pertes",
        oracle=lambda: _quatre_pertes(-0.5),
        decimales=2,
        confusions={
            "Ce sont les pertes d'un exemple d'étiquette +1 : t est le produit du score par "
            "l'étiquette.": _quatre_pertes(0.5),
            "Vous prenez le logarithme décimal : ln est le logarithme népérien.": (
                _quatre_pertes(-0.5, math.log10)
            ),
        },
        indices=[
            "Calculez d'abord t = y·s. L'exemple est-il bien classé ?",
            "Reportez t, avec son signe, dans chaque formule : −t est ici positif.",
        ],
    ),
)
