"""Les réseaux de neurones, sans TensorFlow : compter, fusionner, propager, s'arrêter."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise, product
from typing import Any

from tuteur.causes import PRODUIT
from tuteur.exercices import (
    Cas,
    Fonction,
    Hasard,
    Nombre,
    Valeur,
    declarer,
    forme,
    montrer,
    np,
    plat,
)
from tuteur.exercices.cercles.tirages import anneaux, mesurer, tirer
from tuteur.valeurs import proches


def _architectures(hasard: Hasard) -> Cas:
    for tailles in ([2, 1], [2, 3, 1], [2, 4, 4, 1], [5, 3], [64, 32, 1]):
        yield (tailles,)
    for tailles in ([1, 1], [3, 1, 2], [3, 3, 3, 3], [4, 2, 4, 3], [300, 20, 10]):
        yield (tailles,)
    for profondeur in (3, 5, 6, 14):
        yield ([hasard.randint(1, 9) for _ in range(profondeur)],)


def _liaisons(tailles: Sequence[int]) -> int:
    """Les traits du schéma, comptés un à un."""
    return sum(1 for avant, apres in pairwise(tailles) for _ in product(range(avant), range(apres)))


def _poids(hasard: Hasard, tailles: Sequence[int]) -> list[Any]:
    """[W1, b1, W2, b2, …]"""
    return [tirer(hasard, *d) for n, u in pairwise(tailles) for d in ((n, u), (u,))]


def _deux_couches(hasard: Hasard) -> Cas:
    yield np.array([[2.0]]), np.array([1.0]), np.array([[3.0]]), np.array([5.0])
    for tailles in ((2, 2, 2), (2, 4, 1), (3, 3, 3), (4, 2, 5), (11, 12, 11)):
        yield tuple(_poids(hasard, tailles))
    for echelle in (1e-4, 1e4):
        W1, b1, W2, b2 = (mesurer(hasard, *d) for d in ((3, 2), (2,), (2, 3), (3,)))
        yield W1 * echelle, b1 * echelle, W2 / 10, b2


def _fusion(W1: Any, b1: Any, W2: Any, b2: Any) -> tuple[Any, Any]:
    """Une application affine se lit sur les images de l'origine et des vecteurs de base."""
    images = (np.eye(len(W1) + 1, len(W1)) @ W1 + b1) @ W2 + b2
    return images[:-1] - images[-1], images[-1]


def _juger_fusion(resultat: Any, *couches: Any) -> str | None:
    """Un biais rangé en ligne s'ajoute aussi bien qu'un vecteur ; en colonne, non."""
    (W, b), (W_attendu, b_attendu) = resultat, _fusion(*couches)
    if not proches(W, W_attendu, 1e-6):
        return f"`W` devrait valoir `{montrer(W_attendu)}`."
    if not proches(b, b_attendu, 1e-6) or forme(b)[:-1] not in ((), (1,)):
        return f"`W` est juste, mais `b` devrait valoir `{montrer(b_attendu)}`."
    return None


def _historiques(hasard: Hasard) -> Cas:
    yield [0.7], 1
    yield [0.7, 0.5, 0.4], 2
    yield [0.7, 0.8, 0.9, 0.6], 2
    yield [0.7, 0.5, 0.5, 0.5, 0.4], 2
    yield [0.7, 0.8, 0.6, 0.9, 0.5, 0.6], 2
    yield [2.5, 4.0, 3.5, 3.0, 2.8, 1.5], 3
    yield [3.0, 2.0, 2.5, 2.2], 2
    yield [5e12, 4e12, 6e12], 1
    yield [3e-12, 2e-12, 4e-12, 1e-12], 2
    yield [0.7, 0.6999999, 0.8, 0.9], 2
    yield [0.4, 0.0, 0.0, 0.1, 0.0], 3
    yield [0.7, 0.5, 0.6], 5
    # Un long entraînement, où le record tombe une fois après 39 époques de patience.
    creux = hasard.randint(105, 130)
    yield [*range(200, 200 - creux, -1), *[150] * 39, 1, *[2] * 45], 40
    for patience in (1, 2, 3, 4, 10):
        yield [(hasard.randint(12, 20) - t // 2) / 20 for t in range(14)], patience


def _arret(pertes: Sequence[Any], patience: int) -> tuple[int, int]:
    """Le plus court début de la liste dont le premier minimum est assez ancien."""
    bilans = [(pertes.index(min(pertes[: t + 1])), t) for t in range(len(pertes))]
    return next(((record, t) for record, t in bilans if t - record >= patience), bilans[-1])


def _arret_sans_remise_a_zero(pertes: Sequence[float], patience: int) -> tuple[int, int]:
    sans_record = [t for t in range(1, len(pertes)) if pertes[t] >= min(pertes[:t])]
    derniere = sans_record[patience - 1] if len(sans_record) >= patience else len(pertes) - 1
    return _arret(pertes[: derniere + 1], len(pertes))


def _arret_sur_la_precedente(pertes: Sequence[float], patience: int) -> tuple[int, int]:
    baisses = [0] + [t for t in range(1, len(pertes)) if pertes[t] < pertes[t - 1]]
    return _arret([-t if t in baisses else 1 for t in range(len(pertes))], patience)


def _reseaux(hasard: Hasard) -> Cas:
    yield np.array([[1.0], [-2.0]]), _poids(hasard, (1, 1, 1))
    for m, tailles in ((3, (2, 3, 1)), (4, (3, 1)), (2, (2, 2, 2, 1)), (5, (3, 4, 2, 3, 1))):
        yield tirer(hasard, m, tailles[0]), _poids(hasard, tailles)
    for couches in ([2, 1, 2, 1], [2] * 8 + [1]):
        yield mesurer(hasard, 3, 2), _poids(hasard, couches)
    # Des entrées grandes ou minuscules, puis des scores de sortie de ±8.
    for unite in (1e4, 1e-4):
        W, *suite = _poids(hasard, (2, 3, 1))
        yield mesurer(hasard, 3, 2) * unite, [W / unite, *suite]
    yield np.array([[2.0], [2.0], [-2.0]]), [np.array([[4.0]]), np.zeros(1)]
    yield anneaux()[0][:30], _poids(hasard, (2, 4, 4, 1))


def _sigmoide(s: float) -> float:
    return (1 + math.tanh(s / 2)) / 2


def _propager(
    X: Any,
    poids: Sequence[Any],
    cachee: Callable[[float], float] = math.tanh,
    sortie: Callable[[float], float] = _sigmoide,
) -> Any:
    """Exemple par exemple et unité par unité, sans produit matriciel."""

    def probabilite(entrees: Any, restants: Sequence[Any]) -> float:
        W, b, *suite = restants
        scores = [math.fsum(entrees * w) + float(biais) for w, biais in zip(W.T, b, strict=True)]
        return probabilite(np.array([*map(cachee, scores)]), suite) if suite else sortie(scores[0])

    return np.array([probabilite(x, poids) for x in X])


def _juger_relu(reponse: Any) -> str | None:
    W, v = reponse
    if forme(W) != (2, 4) or len(plat(W)) != 8 or len(plat(v)) != 4:
        return "Il faut le couple `(W, v)` : `W` à 2 lignes et 4 colonnes, `v` de 4 nombres."
    W, v = np.reshape(plat(W), (2, 4)), np.array(plat(v))
    # Sans biais, le score est linéaire entre les axes et les plis des unités : il suffit de le
    # connaître sur les plis et tout près des axes. Les points simples passent en premier.
    plis = [(signe * w2, -signe * w1) for w1, w2 in W.T for signe in (1, -1) if w1 and w2]
    simples = [(1, 1), (1, 2), (2, 1), (1, 100), (100, 1), (1, 10**6), (10**6, 1)]
    points = [(a * x1, b * x2) for x1, x2 in simples for a, b in product((1, -1), repeat=2)]
    for x1, x2 in points + plis:
        score, classe_1 = float(np.maximum(0, [x1, x2] @ W) @ v), x1 * x2 > 0
        if not (score > 0 if classe_1 else score < 0):
            return (
                f"Le point `{montrer((x1, x2))}` est de classe {classe_1:d} : son score doit être "
                f"strictement {'positif' if classe_1 else 'négatif'}, et vaut `{montrer(score)}`."
            )
    return None


def _pli() -> tuple[float, float]:
    """La première unité donne la pente de gauche ; la seconde, ce qui lui manque à droite."""
    gauche, milieu, droite = (1 - abs(2 * x - 1) for x in (0, 0.5, 1))
    return 2 * (milieu - gauche), 2 * (droite - milieu) - 2 * (milieu - gauche)


declarer(
    Nombre(
        "pli_par_relu",
        oracle=_pli,
        confusions={
            "Après ½, la première unité continue de monter : votre courbe y reste plate.": (2, -2),
            "La forme est la bonne, mais votre sommet est à la hauteur ½ au lieu de 1.": (1, -2),
        },
        indices=[
            "Avant ½, seule la première unité est active. Quelle pente faut-il ?",
            "Après ½, les pentes des deux unités s'ajoutent, et leur somme doit valoir −2.",
        ],
    ),
    Fonction(
        "nombre_de_parametres",
        parametres="tailles",
        oracle=lambda tailles: _liaisons(tailles) + sum(tailles[1:]),
        cas=_architectures,
        confusions={
            "Vous comptez les poids, mais pas les biais.": _liaisons,
            "Les entrées ne sont pas des unités : elles n'ont pas de biais.": (
                lambda tailles: _liaisons(tailles) + sum(tailles)
            ),
            "Il y a un biais par unité, et non un par couche.": (
                lambda tailles: _liaisons(tailles) + len(tailles) - 1
            ),
            "Une couche a un biais par unité, et non un par entrée.": (
                lambda tailles: _liaisons(tailles) + sum(tailles[:-1])
            ),
        },
        indices=[
            "Combien de paramètres a une seule unité qui lit n entrées ?",
            "Les entrées d'une couche sont les unités de la précédente : parcourez les paires de "
            "tailles voisines.",
        ],
    ),
    Fonction(
        "fusionner_couches",
        parametres="W1, b1, W2, b2",
        oracle=_fusion,
        juge=_juger_fusion,
        cas=_deux_couches,
        confusions={
            "Les biais ne s'additionnent pas tels quels : `b1` traverse la seconde couche.": (
                lambda W1, b1, W2, b2: (W1 @ W2, b1 + b2)
            ),
            "`b1` a disparu de votre biais.": lambda W1, b1, W2, b2: (W1 @ W2, b2),
            "Le produit matriciel n'est pas commutatif : `X` rencontre `W1` avant `W2`.": (
                lambda W1, b1, W2, b2: (W2 @ W1, _fusion(W1, b1, W2, b2)[1])
            ),
            "Les exemples sont des lignes : chaque couche multiplie à droite, `W1` puis `W2`.": (
                lambda W1, b1, W2, b2: (W2 @ W1, W2 @ b1 + b2)
            ),
            PRODUIT: lambda W1, b1, W2, b2: (W1 * W2, b1 * W2 + b2),
            "Comme un exemple, `b1` est une ligne : il se place à gauche de la matrice.": (
                lambda W1, b1, W2, b2: (W1 @ W2, W2 @ b1 + b2)
            ),
        },
        indices=[
            "Développez le produit, puis regroupez ce qui dépend de X et ce qui n'en dépend pas.",
            "Pour trouver le biais, regardez ce que calculent les deux couches quand X est nul.",
        ],
    ),
    Fonction(
        "arret_precoce",
        parametres="pertes, patience",
        oracle=_arret,
        cas=_historiques,
        confusions={
            "Vous lisez toute la liste, alors que les époques d'après l'arrêt n'ont pas lieu.": (
                lambda pertes, patience: _arret(pertes, len(pertes))
            ),
            "Vous attendez une époque de trop avant de vous arrêter.": (
                lambda pertes, patience: _arret(pertes, patience + 1)
            ),
            "Égaler le record n'est pas le battre : l'inégalité est stricte.": (
                lambda pertes, patience: _arret(
                    [(perte, -t) for t, perte in enumerate(pertes)], patience
                )
            ),
            "Seules comptent les époques consécutives : un record remet l'attente à zéro.": (
                _arret_sans_remise_a_zero
            ),
            "Vous comparez chaque perte à la précédente, et non au record.": (
                _arret_sur_la_precedente
            ),
            "Les indices se comptent à partir de 0.": (
                lambda pertes, patience: tuple(t + 1 for t in _arret(pertes, patience))
            ),
        },
        indices=[
            "Parcourez les époques en retenant l'indice du record.",
            "Comparez chaque perte au record, et non à la perte précédente.",
            "Depuis combien d'époques le record tient-il ? N'oubliez pas le cas où la liste finit "
            "avant la patience.",
        ],
    ),
    Valeur(
        "quadrants_par_relu",
        oracle=lambda: ([[1, 1, -1, -1], [1, -1, 1, -1]], [1, -1, -1, 1]),
        juge=_juger_relu,
        indices=[
            "Que vaut ReLU(s) + ReLU(−s) ?",
            "Comparez |x₁ + x₂| et |x₁ − x₂| dans chaque quadrant.",
            "Chaque colonne de W contient les deux poids d'une unité.",
        ],
    ),
    Fonction(
        "propagation",
        parametres="X, poids",
        oracle=_propager,
        cas=_reseaux,
        tolerance=1e-5,
        prerequis=["probabilites_logistiques"],
        confusions={
            "La dernière couche utilise la sigmoïde, et non tanh.": (
                partial(_propager, sortie=math.tanh)
            ),
            "Vous renvoyez les scores de la dernière couche : il manque la sigmoïde.": (
                partial(_propager, sortie=float)
            ),
            "La dernière couche passe par tanh avant la sigmoïde : traitez-la à part.": (
                partial(_propager, sortie=lambda s: _sigmoide(math.tanh(s)))
            ),
            "Les couches cachées n'ont pas d'activation.": partial(_propager, cachee=float),
            "Les couches cachées utilisent tanh, et non la sigmoïde.": (
                partial(_propager, cachee=_sigmoide)
            ),
        },
        indices=[
            "Partez de `H = X`, et remplacez `H` par la sortie de chaque couche.",
            "La couche numéro i, comptée à partir de 0, a pour matrice `poids[2 * i]` et pour "
            "biais `poids[2 * i + 1]`.",
            "Arrêtez la boucle avant les deux derniers tableaux, qui sont ceux de la sortie.",
        ],
    ),
)
