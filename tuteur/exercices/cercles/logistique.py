"""La régression logistique : probabilités, exactitude, perte et gradient."""

import math
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Any

from tuteur.exercices import Cas, Fonction, Hasard, Nombre, declarer, np
from tuteur.exercices.cercles.tirages import anneaux, etiqueter, mesurer, tirer


def _modeles(hasard: Hasard) -> Cas:
    """Des quadruplets (w, b, X, y)."""
    yield np.array([1.0]), 0.5, np.array([[1.0], [-2.0]]), np.array([1, 1])
    for m, n in ((3, 2), (1, 2), (3, 3), (5, 1), (7, 4)):
        y = np.array(etiqueter(hasard, m) if m > 1 else [0])
        yield tirer(hasard, n), float(tirer(hasard)), tirer(hasard, m, n), y
    # Des exemples répétés et un score nul ; des scores presque nuls, puis de ±12.
    yield np.array([2.0]), -1.0, np.array([[0.5], [1.0], [1.0], [1.0]]), np.array([1, 0, 0, 1])
    yield np.array([0.001, 0.0]), 0.0, np.array([[1.0, 3.0], [-2.0, 1.0]]), np.array([0, 0])
    yield np.array([4.0]), 0.0, np.array([[3.0], [-3.0], [1.0]]), np.array([0, 1, 1])
    for n, unite in ((2, 1e4), (2, 1e-4), (12, 1)):
        w, X = mesurer(hasard, n) / unite / n, mesurer(hasard, 4, n) * unite
        yield w, hasard.uniform(-2, 2), X, np.array(etiqueter(hasard, 4))
    yield np.array([1.5, -2.0]), 0.25, *anneaux()


def _probabilites(w: Any, b: float, X: Any) -> Any:
    return (1 + np.tanh((np.dot(X, w) + b) / 2)) / 2


def _predictions(hasard: Hasard) -> Cas:
    yield [1, 0, 0], [0.9, 0.2, 0.7]
    yield [0], [0.5]
    yield [1, 1], [0.5, 0.51]
    yield [0, 1], [0.49, 0.25]
    yield [1, 0, 1], [0.500001, 0.499999, 0.0]
    yield [1, 0], [0.5 + 2**-24, 0.5 - 2**-24]
    yield [1, 1, 1, 0], [0.8, 0.8, 0.8, 0.8]
    yield [0, 1], [0.0, 1.0]
    yield etiqueter(hasard, 211), [hasard.random() for _ in range(211)]
    for m in (4, 7, 12, 25):
        yield (
            [hasard.randint(0, 1) for _ in range(m)],
            [hasard.randint(0, 10) / 10 for _ in range(m)],
        )


def _exactitude(y: Sequence[int], p: Sequence[float]) -> float:
    # `round` envoie ½ sur 0, comme le veut l'énoncé.
    return 1 - math.dist(y, [round(v) for v in p]) ** 2 / len(y)


def _r_de_confiance() -> float:
    """Le r où p vaut 9/10, par dichotomie."""
    bas, haut = 0.0, 1.0
    for _ in range(50):
        r = (bas + haut) / 2
        bas, haut = (r, haut) if 1 / (1 + math.exp(10 * r - 5)) >= 0.9 else (bas, r)
    return bas


def _perte(w: Any, b: Any, X: Any, y: Any) -> Any:
    """La perte écrite avec des étiquettes ±1 ; elle accepte des poids complexes."""
    return np.log1p(np.exp((1 - 2 * y) * (np.inner(X, w) + b))).mean()


def _perte_naive(w: Any, b: float, X: Any, y: Any, borne: float = 0) -> Any:
    p = np.clip(1 / (1 + np.exp(-np.inner(X, w) - b)), borne, 1 - borne)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def _modeles_tres_surs(hasard: Hasard) -> Cas:
    yield from _modeles(hasard)
    yield np.array([25.0]), 0.0, np.array([[2.0], [-2.0], [2.0], [-2.0]]), np.array([0, 1, 1, 0])
    yield np.array([25.0]), 0.0, np.array([[2.0], [-2.0], [2.0]]), np.array([1, 0, 1])


def _gradient(w: Any, b: float, X: Any, y: Any) -> tuple[Any, float]:
    """Des différences finies à pas imaginaire, qui ne souffrent d'aucune soustraction."""
    h = 1e-9
    dw = [_perte(w + 1j * h * e, b, X, y).imag / h for e in np.eye(len(w))]
    return np.array(dw), float(_perte(w, b + 1j * h, X, y).imag / h)


def _gradient_des_erreurs(erreurs: Any, X: Any) -> tuple[Any, float]:
    return erreurs @ X / len(X), erreurs.mean()


def _gradient_trop_derive(w: Any, b: float, X: Any, y: Any) -> tuple[Any, float]:
    p = _probabilites(w, b, X)
    return _gradient_des_erreurs((p - y) * p * (1 - p), X)


def _gradient_moyenne_des_attributs(w: Any, b: float, X: Any, y: Any) -> tuple[float, float]:
    dw, db = _gradient(w, b, X, y)
    return len(X) * dw.mean(), db


def _objectifs(C: float = 1, diviseur: int = 1) -> list[float]:
    """La somme des pertes des exemples x = ±1, divisée au besoin, et la pénalité."""
    return [2 * math.log1p(math.exp(-w)) / diviseur + w * w / (2 * C) for w in (1, 3)]


def _perte_constante(p: float, uns: float = 0.25) -> float:
    return -uns * math.log(p) - (1 - uns) * math.log(1 - p)


def _probabilite_constante() -> tuple[float, float]:
    p = min((k / 1000 for k in range(1, 1000)), key=_perte_constante)
    return p, _perte_constante(p)


declarer(
    Nombre(
        "prix_de_l_assurance",
        oracle=_objectifs,
        decimales=2,
        confusions={
            "C'est la somme des pertes seule : il manque la pénalité.": _objectifs(C=math.inf),
            "Vous ne comptez qu'une perte, ou leur moyenne : il faut la somme des deux.": (
                _objectifs(diviseur=2)
            ),
            "La pénalité est w²/(2C) : il manque le 2.": _objectifs(C=0.5),
        },
        indices=[
            "Quelle probabilité chaque exemple donne-t-il à sa vraie classe ? C'est la même.",
            "Chacun coûte −ln σ(w). Ajoutez les deux pertes, puis w²/2.",
        ],
    ),
    Nombre(
        "probabilite_constante",
        oracle=_probabilite_constante,
        decimales=3,
        confusions={
            "On peut faire mieux que ½ quand les classes sont inégales.": (0.5, math.log(2)),
            "La perte est juste, mais p est la probabilité de la classe 1.": (
                0.75,
                _perte_constante(0.25),
            ),
            "p est juste ; pour la perte, prenez le logarithme népérien, et non décimal.": (
                0.25,
                _perte_constante(0.25) / math.log(10),
            ),
            "p est juste ; on demande la perte moyenne, et non la somme.": (
                0.25,
                20 * _perte_constante(0.25),
            ),
        },
        indices=[
            "Cinq exemples coûtent chacun −ln p, et les quinze autres −ln(1 − p).",
            "Dérivez leur moyenne par rapport à p, et cherchez où la dérivée change de signe.",
        ],
    ),
    Fonction(
        "probabilites_logistiques",
        parametres="w, b, X",
        oracle=_probabilites,
        cas=lambda hasard: (modele[:3] for modele in _modeles(hasard)),
        confusions={
            "C'est la probabilité de la classe 0 : vérifiez le signe dans l'exponentielle.": (
                lambda w, b, X: 1 - _probabilites(w, b, X)
            ),
            "Vous renvoyez les scores : il reste à les changer en probabilités.": (
                lambda w, b, X: np.inner(X, w) + b
            ),
            "Le signe moins porte sur tout le score, `b` compris : il faut des parenthèses.": (
                lambda w, b, X: _probabilites(w, -b, X)
            ),
            "Vos valeurs dépassent 1 : tout le dénominateur doit être entre parenthèses.": (
                lambda w, b, X: 1 / _probabilites(w, b, X)
            ),
            "`b` fait partie du score : ajoutez-le avant la sigmoïde, pas après.": (
                lambda w, b, X: _probabilites(w, 0, X) + b
            ),
        },
        indices=[
            "Calculez d'abord les m scores, puis appliquez-leur la sigmoïde.",
            "Un seul produit matriciel donne le produit scalaire de chaque ligne de `X` avec `w`.",
            "`np.exp` s'applique à tout un tableau, contrairement à `math.exp`.",
        ],
    ),
    Fonction(
        "exactitude_au_seuil",
        parametres="y, p",
        oracle=_exactitude,
        cas=_predictions,
        refus=[([], []), ([1, 0], [0.9]), ([1], [0.9, 0.2]), ([], [0.9]), ([1], [])],
        confusions={
            "Pour une probabilité égale à ½, l'énoncé demande de prédire 0.": (
                lambda y, p: _exactitude(y, [v >= 0.5 for v in p])
            ),
            "Vous calculez la proportion d'erreurs, et non celle des bonnes réponses.": (
                lambda y, p: 1 - _exactitude(y, p)
            ),
            "Il faut une proportion entre 0 et 1, et non un pourcentage.": (
                lambda y, p: 100 * _exactitude(y, p)
            ),
            "Prédire 0 pour un exemple de classe 0 est aussi une bonne réponse.": (
                lambda y, p: fmean(u * round(v) for u, v in zip(y, p, strict=True))
            ),
            "Vous ne trouvez jamais d'accord. Python lit `p > 0.5 == y` comme deux comparaisons "
            "enchaînées : si c'est votre écriture, il y manque des parenthèses.": lambda y, p: 0,
            "Vous comptez les prédictions égales à 1, sans les comparer aux étiquettes.": (
                lambda y, p: fmean(map(round, p))
            ),
        },
        indices=[
            "Changez chaque probabilité en une prédiction, 0 ou 1.",
            "`zip(y, p)` parcourt les deux listes ensemble ; comptez les accords.",
            'Contrôlez les longueurs avant tout calcul, avec `raise ValueError("…")`.',
        ],
    ),
    Nombre(
        "rayon_de_confiance",
        oracle=lambda: math.sqrt(_r_de_confiance()),
        decimales=3,
        confusions={
            "C'est la valeur limite de r, qui est le carré du rayon.": _r_de_confiance,
            "C'est le rayon de la frontière, où p vaut ½ et non 9/10.": math.sqrt(0.5),
            "C'est la probabilité qui doit valoir 9/10, et non le score.": math.sqrt(0.41),
            "La réciproque de l'exponentielle est le logarithme népérien, et non décimal.": (
                math.sqrt((5 - math.log10(9)) / 10)
            ),
            "Sur ce cercle, p vaut 1/10 : vérifiez un signe en inversant la sigmoïde.": (
                lambda: math.sqrt(1 - _r_de_confiance())
            ),
        },
        indices=[
            "Cherchez d'abord le score s pour lequel σ(s) = 9/10.",
            "Isolez e⁻ˢ, puis prenez le logarithme népérien.",
            "Résolvez −10r + 5 = s, et souvenez-vous de ce que représente r.",
        ],
    ),
    Fonction(
        "perte_logistique",
        parametres="w, b, X, y",
        oracle=lambda w, b, X, y: float(_perte(w, b, X, y)),
        cas=_modeles_tres_surs,
        prerequis=["probabilites_logistiques"],
        confusions={
            "Votre formule est juste sur le papier, mais pour un grand score, p est arrondi à 1 et "
            "ln(1 − p) déborde. Exprimez la perte à l'aide du score, sans passer par p.": (
                _perte_naive
            ),
            "Borner p évite le débordement, mais plafonne la perte des grosses erreurs. Exprimez "
            "la perte à l'aide du score, sans passer par p.": partial(_perte_naive, borne=1e-15),
            "ln(1 + exp(−ys)) vaut pour des étiquettes ±1 ; ici, elles valent 0 ou 1.": (
                lambda w, b, X, y: _perte(w, b, X, (y + 1) / 2)
            ),
            "Vous échangez les deux classes : p est la probabilité de la classe 1.": (
                lambda w, b, X, y: _perte(w, b, X, 1 - y)
            ),
        },
        indices=[
            "Écrivez p et 1 − p comme deux fractions de même dénominateur, 1 + eˢ.",
            "Prenez leurs logarithmes et reportez-les dans −y ln p − (1 − y) ln(1 − p).",
            "Il ne reste qu'un logarithme, ln(1 + eˢ), et un terme qui dépend de y.",
        ],
    ),
    Fonction(
        "gradient_logistique",
        parametres="w, b, X, y",
        oracle=_gradient,
        cas=_modeles,
        prerequis=["probabilites_logistiques", "perte_logistique"],
        confusions={
            "Il reste un facteur p(1 − p) : il se simplifie avec la dérivée du logarithme.": (
                _gradient_trop_derive
            ),
            "`dw` doit contenir une dérivée par poids : divisez par m, sans moyenner les "
            "attributs entre eux.": _gradient_moyenne_des_attributs,
            "Vous comparez le score à l'étiquette : la sigmoïde a disparu.": (
                lambda w, b, X, y: _gradient_des_erreurs(np.inner(X, w) + b - y, X)
            ),
            "Le gradient dépend des probabilités, et non des prédictions arrondies à 0 ou 1.": (
                lambda w, b, X, y: _gradient_des_erreurs((np.inner(X, w) + b > 0) - y, X)
            ),
        },
        indices=[
            "Dérivez la forme simplifiée de la perte, celle de l'exercice précédent, et "
            "reconnaissez-y p.",
            "Le score d'un exemple a pour dérivée xᵢ par rapport à wᵢ, et 1 par rapport à b.",
            "Rangez les m dérivées par rapport aux scores dans un vecteur ; un produit par `X.T` "
            "fait les n sommes d'un coup.",
        ],
    ),
)
