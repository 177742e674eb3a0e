"""D'autres algorithmes à noyau : le perceptron, la régression ridge et son réglage."""

import math
from collections.abc import Callable
from typing import Any

from tuteur import donnees
from tuteur.exercices import Cas, Fonction, Hasard, declarer, np, plat, proches
from tuteur.exercices.communs import demi_entiers
from tuteur.exercices.noyau.outils import gram, tirer, tirer_reglage, tirer_signes
from tuteur.numpy_differe import tableaux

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
    # Deux exemples identiques, d'étiquettes opposées : les corrections ne cessent jamais.
    yield *tableaux([[1, 1, 0], [1, 1, 0], [0, 0, 1]], [1, -1, 1]), 150
    K, y = tableaux([[2, 3, 4], [3, 5, 7], [4, 7, 10]], [-1, 1, 1])
    for echelle in (2.0**-40, 2.0**40):
        yield echelle * K, y, 12
    for m, epoques in ((6, 1), (10, 5), (15, 3)):
        X = demi_entiers(hasard, m, 2, borne=2) / 2
        yield (0.5 + X @ X.T) ** 2, tirer_signes(hasard, m), epoques


def _ridge(X: Any, y: Any, X_nouveaux: Any, gamma: float, lam: float) -> Any:
    """Décompose y sur les vecteurs propres de K, où le système est diagonal."""
    valeurs, vecteurs = np.linalg.eigh(gram(X, X, gamma))
    return gram(X_nouveaux, X, gamma) @ vecteurs @ (vecteurs.T @ y / (valeurs + lam))


def _ridge_fautive(X: Any, y: Any, X_nouveaux: Any, gamma: float, ajout: float) -> Any:
    """`ajout` va à tous les termes de K. Presque singulier, le système ne se reconnaît plus."""
    A = gram(X, X, gamma) + ajout
    if np.linalg.cond(A) > 1e6:
        raise ArithmeticError
    return gram(X_nouveaux, X, gamma) @ np.linalg.solve(A, y)


def _sinus() -> tuple[Any, Any]:
    x, y = donnees.sinus()
    return np.array(x)[:, None], np.array(y)


def _regressions(hasard: Hasard) -> Cas:
    yield tableaux([[0], [1]], [1, 3], [[0.5], [2], [-1]], 0.5, 0.1)
    yield tableaux([[0], [1], [1], [3]], [1, 2, 4, 2], [[1], [1], [2], [40]], 1, 2)
    yield tableaux([[0], [0.01], [1]], [1, 2, 0], [[0.005], [0.3], [2]], 1, 1e-5)
    yield tableaux([[0], [2e4], [5e4]], [3e6, -1e6, 2e6], [[1e4], [6e4]], 1e-9, 500)
    yield tableaux([[0], [2e-6], [5e-6]], [3e-3, -1e-3, 2e-3], [[1e-6], [6e-6]], 1e11, 0.1)
    for m, q, n in ((4, 3, 2), (6, 6, 3), (9, 1, 5)):
        X, y, nouveaux = tirer(hasard, m, n), tirer(hasard, m), tirer(hasard, q, n)
        yield X, y, nouveaux, tirer_reglage(hasard), tirer_reglage(hasard)
    yield *_sinus(), np.array([[0.1], [1.5], [3.7], [6]]), 2, 0.001


def _erreurs(
    X: Any,
    y: Any,
    gammas: list[float],
    lam: float,
    apprendre: slice = _PAIRS,
    juger: slice = _IMPAIRS,
) -> list[float]:
    predictions = (_ridge(X[apprendre], y[apprendre], X[juger], g, lam) for g in gammas)
    return [math.dist(p, y[juger]) ** 2 / len(p) for p in predictions]


def _choix(apprendre: slice, juger: slice, retenir: Any = min) -> Callable[..., float]:
    def choisir(X: Any, y: Any, gammas: list[float], lam: float) -> float:
        erreurs = _erreurs(X, y, gammas, lam, apprendre, juger)
        return float(gammas[erreurs.index(retenir(erreurs))])

    return choisir


def _rang(X: Any, y: Any, gammas: list[float], lam: float) -> int:
    return int(np.argmin(_erreurs(X, y, gammas, lam)))


def _plus_petite_erreur(X: Any, y: Any, gammas: list[float], lam: float) -> float:
    return min(_erreurs(X, y, gammas, lam))


def _juger_gamma(resultat: Any, X: Any, y: Any, gammas: list[float], lam: float) -> str | None:
    """Entre deux γ qui font aussi bien aux arrondis près, le choix est libre."""
    nombres, erreurs = plat(resultat), _erreurs(X, y, gammas, lam)
    rangs = [
        i for i, g in enumerate(gammas) if len(nombres) == 1 and proches(nombres[0] / g, 1.0, 1e-6)
    ]
    if not rangs:
        return "Il faut renvoyer l'un des nombres de `gammas`."
    if erreurs[rangs[0]] > min(erreurs) * (1 + 1e-6):
        return "Un autre γ de la liste prédit mieux les exemples d'indices impairs."
    return None


def _reglages(hasard: Hasard) -> Cas:
    X, y = tableaux([[0], [1], [2], [3], [4]], [0, 1, 2, 1, 0])
    yield X, y, [0.01, 0.5, 20], 0.01
    yield X, y, [0.5, 20, 0.01], 0.01
    for echelle in (1e-7, 1e7):
        yield X, echelle * y, [0.01, 20, 20, 0.5], 0.01
    for echelle in (1e-4, 1e4):
        yield echelle * X, y, [g / echelle**2 for g in (0.01, 0.5, 20)], 0.01
    for m, n, lam in ((6, 1, 0.1), (7, 1, 2), (8, 2, 0.1), (9, 1, 2), (10, 5, 0.1), (13, 1, 0.1)):
        X = tirer(hasard, m, n)
        y = (np.sin(2 * X[:, -1]) + tirer(hasard, m) / 4).round(2)
        yield X, y, hasard.sample([0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30], 8), lam
    yield *_sinus(), [3, 0.01, 0.03, 0.1, 0.3, 1, 10, 30], 0.001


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
            "Dans le score, chaque terme βᵢ·K[i, j] doit être multiplié par son étiquette.": (
                lambda K, y, epoques: _perceptron(K * y, y, epoques)
            ),
            "Vous testez le score seul : c'est son produit par y⁽ʲ⁾ qui révèle une erreur.": (
                lambda K, y, epoques: _perceptron(y[:, None] * K, y, epoques)
            ),
            "Vous ajoutez 1 à `K` : employez-la telle quelle.": (
                lambda K, y, epoques: _perceptron(K + 1, y, epoques)
            ),
            "Vous renvoyez les coefficients βⱼ·y⁽ʲ⁾. Un compteur n'est jamais négatif.": (
                lambda K, y, epoques: y * _perceptron(K, y, epoques)
            ),
        },
        indices=[
            "Reportez l'expression de w dans w·φ(x⁽ʲ⁾) : il ne reste que des coefficients de `K`.",
            "Le score de l'exemple j est la somme des βᵢ·y⁽ⁱ⁾·K[i, j]. N'oubliez pas y⁽ⁱ⁾.",
            "Ajouter y⁽ʲ⁾·φ(x⁽ʲ⁾) à w ne change qu'un compteur. Lequel, et de combien ?",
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
                _ridge_fautive
            ),
            "Vous oubliez la pénalité `lam`.": (
                lambda X, y, N, gamma, lam: _ridge_fautive(X, y, N, gamma, 0)
            ),
            "Vous prédisez sur les exemples d'entraînement, et non sur `X_nouveaux`.": (
                lambda X, y, N, gamma, lam: _ridge(X, y, X, gamma, lam)
            ),
        },
        indices=[
            "Deux étapes : résoudre le système pour obtenir a, puis former les prédictions.",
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
        juge=_juger_gamma,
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
