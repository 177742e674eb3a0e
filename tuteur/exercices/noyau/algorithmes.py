"""D'autres algorithmes à noyau : le perceptron, la régression ridge et son réglage."""

import math
from collections.abc import Callable
from typing import Any

from tuteur import donnees
from tuteur.exercices import Cas, Fonction, Hasard, declarer, np
from tuteur.exercices.noyau.outils import gram, tirer
from tuteur.paresse import tableaux

_PAIRS, _IMPAIRS, _TOUS = slice(0, None, 2), slice(1, None, 2), slice(None)


def _perceptron(
    K: Any, y: Any, epoques: int, fautif: Callable[[float], bool] = lambda t: t <= 0
) -> Any:
    """Tient à jour les scores de tous les exemples, au lieu de les tirer des compteurs."""
    scores, corriges = np.zeros(len(y)), []
    for j in list(range(len(y))) * epoques:
        if fautif(y[j] * scores[j]):
            scores += y[j] * K[:, j]
            corriges.append(j)
    return np.array([corriges.count(j) for j in range(len(y))])


def _problemes(hasard: Hasard) -> Cas:
    # Des noyaux aux valeurs exactes en flottants : un score nul l'est pour toutes les méthodes.
    yield *tableaux([[2, 1], [1, 2]], [1, 1]), 1
    yield *tableaux([[1, 2], [2, 5]], [1, -1]), 2
    yield *tableaux([[1, 0, 1], [0, 1, 1], [1, 1, 2]], [1, -1, 1]), 3
    for m, epoques in ((6, 1), (10, 5)):
        X = tirer(hasard, m, 2) / 2
        y = np.array([hasard.choice((-1, 1)) for _ in range(m)])
        yield (0.5 + X @ X.T) ** 2, y, epoques


def _ridge(X: Any, y: Any, X_nouveaux: Any, gamma: float, lam: float) -> Any:
    """Décompose y sur les vecteurs propres de K, où le système est diagonal."""
    valeurs, vecteurs = np.linalg.eigh(gram(X, X, gamma))
    return gram(X_nouveaux, X, gamma) @ vecteurs @ (vecteurs.T @ y / (valeurs + lam))


def _sinus() -> tuple[Any, Any]:
    x, y = donnees.sinus()
    return np.array(x)[:, None], np.array(y)


def _regressions(hasard: Hasard) -> Cas:
    yield tableaux([[0], [1]], [1, 3], [[0.5], [2], [-1]], 0.5, 0.1)
    yield tirer(hasard, 4, 2), np.array([1, -2, 0.5, 3]), tirer(hasard, 3, 2), 0.3, 2
    yield *_sinus(), np.array([[0.1], [1.5], [3.7], [6]]), 2, 0.001


def _choix(apprendre: slice, juger: slice, retenir: Any = min) -> Callable[..., float]:
    def choisir(X: Any, y: Any, gammas: list[float], lam: float) -> float:
        ecarts = {
            g: math.dist(_ridge(X[apprendre], y[apprendre], X[juger], g, lam), y[juger])
            for g in gammas
        }
        return float(retenir(ecarts, key=ecarts.get))

    return choisir


def _rang(X: Any, y: Any, gammas: list[float], lam: float) -> int:
    return gammas.index(_choix(_PAIRS, _IMPAIRS)(X, y, gammas, lam))


def _plus_petite_erreur(X: Any, y: Any, gammas: list[float], lam: float) -> float:
    predictions = (_ridge(X[_PAIRS], y[_PAIRS], X[_IMPAIRS], g, lam) for g in gammas)
    return float(min(np.mean((p - y[_IMPAIRS]) ** 2) for p in predictions))


def _reglages(hasard: Hasard) -> Cas:
    yield *tableaux([[0], [1], [2], [3], [4]], [0, 1, 2, 1, 0]), [0.01, 0.5, 20], 0.01
    gammas = [3, 0.01, 0.03, 0.1, 0.3, 1, 10, 30]
    for m in (6, 7, 8, 9, 10, 11):
        X = np.array([[hasard.uniform(0, 4)] for _ in range(m)]).round(2)
        y = np.array([math.sin(2 * x) + hasard.gauss(0, 0.3) for (x,) in X]).round(2)
        yield X, y, gammas, 0.1
    yield *_sinus(), gammas, 0.001


declarer(
    Fonction(
        "perceptron_noyau",
        parametres="K, y, epoques",
        oracle=lambda K, y, epoques: _perceptron(K, y, epoques),
        cas=_problemes,
        confusions={
            "Aucune correction n'a lieu : un score nul doit compter pour une erreur.": (
                lambda K, y, epoques: _perceptron(K, y, epoques, lambda t: t < 0)
            ),
            "Vous ne faites qu'un passage, ou vous remettez les compteurs à zéro à chacun.": (
                lambda K, y, epoques: _perceptron(K, y, 1)
            ),
            "Dans le score, chaque terme βᵢ·K[i, j] doit être multiplié par son étiquette yⁱ.": (
                lambda K, y, epoques: _perceptron(K * y, y, epoques)
            ),
            "Vous testez le score seul : c'est son produit par yʲ qui révèle une erreur.": (
                lambda K, y, epoques: _perceptron(y[:, None] * K, y, epoques)
            ),
            "Vous ajoutez 1 à `K` : employez-la telle quelle.": (
                lambda K, y, epoques: _perceptron(K + 1, y, epoques)
            ),
            "Vous renvoyez les coefficients βⱼ·yʲ. Un compteur n'est jamais négatif.": (
                lambda K, y, epoques: y * _perceptron(K, y, epoques)
            ),
        },
        indices=[
            "Reportez l'expression de w dans w·φ(xʲ) : il ne reste que des coefficients de `K`.",
            "Le score de l'exemple j est la somme des βᵢ·yⁱ·K[i, j]. N'oubliez pas yⁱ.",
            "Ajouter yʲ·φ(xʲ) à w ne change qu'un compteur. Lequel, et de combien ?",
        ],
    ),
    Fonction(
        "ridge_noyau",
        parametres="X, y, X_nouveaux, gamma, lam",
        oracle=_ridge,
        cas=_regressions,
        prerequis=["gram_gaussienne", "noyau_gaussien"],
        confusions={
            "Vous ajoutez `lam` à toute la matrice : il ne s'ajoute qu'à sa diagonale.": (
                lambda X, y, N, gamma, lam: (
                    gram(N, X, gamma) @ np.linalg.solve(gram(X, X, gamma) + lam, y)
                )
            ),
            "Vous oubliez la pénalité `lam`.": lambda X, y, N, gamma, lam: _ridge(
                X, y, N, gamma, 0
            ),
            "Vous prédisez sur les exemples d'entraînement, et non sur `X_nouveaux`.": (
                lambda X, y, N, gamma, lam: _ridge(X, y, X, gamma, lam)
            ),
        },
        indices=[
            "Deux étapes : résoudre le système pour obtenir c, puis former les prédictions.",
            "La matrice identité de taille m s'écrit `np.eye(m)`.",
            "Pour prédire, il faut une matrice à une ligne par point nouveau et une colonne par "
            "exemple.",
        ],
    ),
    Fonction(
        "choisir_gamma",
        parametres="X, y, gammas, lam",
        oracle=_choix(_PAIRS, _IMPAIRS),
        cas=_reglages,
        prerequis=["ridge_noyau", "gram_gaussienne", "noyau_gaussien"],
        confusions={
            "Vous mesurez encore l'erreur sur les exemples d'entraînement.": _choix(_TOUS, _TOUS),
            "Vous apprenez sur les indices pairs, mais c'est aussi sur eux que vous mesurez "
            "l'erreur.": _choix(_PAIRS, _PAIRS),
            "Vous apprenez sur tous les exemples, y compris ceux qui servent à juger.": (
                _choix(_TOUS, _IMPAIRS)
            ),
            "Les deux moitiés sont échangées : on apprend sur les indices 0, 2, 4…": (
                _choix(_IMPAIRS, _PAIRS)
            ),
            "Vous retenez la plus grande erreur.": _choix(_PAIRS, _IMPAIRS, max),
            "Vous renvoyez le rang du meilleur γ dans `gammas`, et non sa valeur.": _rang,
            "Vous renvoyez la plus petite erreur, et non le γ qui la donne.": _plus_petite_erreur,
        },
        indices=[
            "Sur quels exemples la fonction fautive apprend-elle ? Sur lesquels se juge-t-elle ?",
            "`X[::2]` garde les lignes d'indices pairs, `X[1::2]` les autres. De même pour `y`.",
        ],
    ),
)
