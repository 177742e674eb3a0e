"""Les attributs faits main, et ce qu'une droite ou un seuil en tirent."""

import math
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import Any

from tuteur import donnees
from tuteur.exercices import Cas, Fonction, Hasard, Nombre, Valeur, declarer, montrer, np, plat
from tuteur.exercices.cercles.tirages import anneaux, etiqueter, mesurer, tirer

PETIT_RAYON = 0.35
LIGNE_OU_COLONNE = (
    "`X[0]` est la première ligne, c'est-à-dire un exemple ; la première colonne s'écrit `X[:, 0]`."
)
_TRANSFORMATIONS: dict[str, Callable[[complex], complex]] = {
    "a": lambda z: z * (1 + 1j) / math.sqrt(2),
    "b": lambda z: z + 1,
    "c": lambda z: 3 * z,
    "d": lambda z: z + z.real,
    "e": lambda z: z + 3 * z.real,
    "f": lambda z: z + 0.2,
}


def _cercle(m: int) -> list[complex]:
    """m points régulièrement espacés sur le cercle unité."""
    return [1j ** (4 * k / m) for k in range(m)]


def _meilleure_droite() -> float:
    """On essaie tous les seuils utiles, en comptant les points de chaque côté."""
    m = 6000
    grand = sorted(z.real for z in _cercle(m))
    petit = [x / 2 for x in grand]
    return max(bisect_right(petit, d) + m - bisect_right(grand, d) for d in petit) / (2 * m)


def _points(hasard: Hasard) -> Cas:
    yield (np.array([[3.0, 4.0], [-1.0, 2.0]]),)
    yield (np.array([[0.0, 0.0], [0.5, -1.5], [-2.0, -3.0]]),)
    yield (np.array([[1.0, 2.0], [1.0, 2.0], [-2.0, 1.0], [3.0, 3.0]]),)
    yield (np.array([[0.003, 0.004], [3e5, -4e5], [0.0, 7.0]]),)
    for m in (4, 5, 9):
        yield (tirer(hasard, m, 2),)
    yield (mesurer(hasard, 2, 2),)
    yield (anneaux()[0],)


def _partages(hasard: Hasard) -> Cas:
    """Des quadruplets (r_app, y_app, r_test, y_test)."""
    yield np.array([1.0, 3.0]), np.array([1, 0]), np.array([2.5, 6.0, 7.0]), np.array([1, 0, 0])
    yield np.array([1.0, 5.0]), np.array([1, 0]), np.array([1.0, 3.0, 4.0]), np.array([1, 0, 0])
    # La règle ne se retourne pas quand la classe 1 a les plus grands r.
    yield np.array([5.0, 1.0]), np.array([1, 0]), np.array([2.0, 4.0, 6.0]), np.array([1, 0, 1])
    # Deux points serrent le seuil, qui vaut 5 unités : ni médiane ni dédoublonnage ne le donnent.
    r_app, y_app = np.array([1, 1, 4, 6, 6, 6, 14.0]), np.array([1, 1, 1, 0, 0, 0, 0])
    for unite in (1, 1e-9, 1e9):
        yield r_app * unite, y_app, np.array([4.99999, 5.00001, 9]) * unite, np.array([1, 0, 1])
    for m in (4, 9, 15, 20):
        # Les classes, d'effectifs inégaux, se recouvrent : le moindre écart de seuil se voit.
        y_app, y_test = (
            np.array(hasard.sample([1, 1, 0, 0, 0, 0], 6)),
            np.array(etiqueter(hasard, m)),
        )
        yield tirer(hasard, 6) + 4 - 2 * y_app, y_app, tirer(hasard, m) + 4 - 2 * y_test, y_test
    X, y = anneaux()
    r = _radial(X)
    yield r[:90], y[:90], r[90:], y[90:]


def _radial(X: Any) -> Any:
    return np.linalg.norm(X, axis=1) ** 2


def _score(r_app: Any, y_app: Any, r_test: Any, y_test: Any, large: bool = False) -> float:
    seuil = fmean(fmean(r_app[y_app == classe]) for classe in (0, 1))
    if large:
        seuil = math.nextafter(seuil, math.inf)
    return 1 - fmean(abs(int(r < seuil) - int(y)) for r, y in zip(r_test, y_test, strict=True))


def _transformations() -> list[str]:
    cercle = _cercle(72)
    return [
        lettre
        for lettre, f in _TRANSFORMATIONS.items()
        if max(abs(f(PETIT_RAYON * z)) for z in cercle) < min(abs(f(z)) for z in cercle)
    ]


def _juger_transformations(reponse: Any) -> str | None:
    lettres = {lettre.lower() for lettre in reponse} - {" ", ",", ";"}
    if not lettres <= _TRANSFORMATIONS.keys():
        return 'Répondez par des lettres de a à f, entre guillemets : `["g", "h"]`.'
    justes = set(_transformations())
    if lettres == justes:
        return None
    if lettres - justes:
        return (
            "Après l'une au moins de vos transformations, un point du petit cercle est plus loin "
            "de l'origine qu'un point du grand."
        )
    return (
        "Aucune de vos lettres n'est fausse, mais il en manque. Le seuil a le droit de changer, et "
        "les classes n'ont pas à rester des cercles centrés."
    )


def _damiers(hasard: Hasard) -> Cas:
    signes = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
    yield (signes * np.array([1.0, 2.0]),)
    yield (np.vstack([signes * [0.5, 0.25], signes * [1.0, 5.0]]),)
    yield (np.vstack([signes * [0.001, 0.002], signes * [5.5, 0.01], signes * [4.0, 5.0]]),)
    extremes = ([1e-6, 2e-6], [1e-6, 5.9], [5.9, 1e-6], [5.9, 5.9], [5.9, 5.9])
    yield (np.vstack([signes * point for point in extremes]),)
    yield (np.array(hasard.sample([*signes, *2.9 * mesurer(hasard, 30, 2)], 34)),)
    yield (donnees.quadrants()[0][:200],)


def _juger_attribut(resultat: Any, X: Any) -> str | None:
    valeurs = np.array(plat(resultat))
    if len(valeurs) != len(X):
        return f"Il faut une valeur par ligne de `X`, soit {len(X)}, et non {len(valeurs)}."
    classe_1 = (X[:, 0] > 0) == (X[:, 1] > 0)
    uns, zeros = valeurs[classe_1], valeurs[~classe_1]
    if uns.min() > zeros.max() or zeros.min() > uns.max():
        return None
    return (
        f"Votre attribut va de `{montrer(uns.min())}` à `{montrer(uns.max())}` sur la classe 1, et "
        f"de `{montrer(zeros.min())}` à `{montrer(zeros.max())}` sur la classe 0 : aucun seuil ne "
        "les sépare."
    )


def _cercle_appris() -> tuple[float, float, float]:
    """Le centre est le sommet du score, que trois de ses valeurs situent sur chaque axe."""

    def score(z: complex) -> float:
        return 12 * z.real - 4 * z.imag - 2 * (z * z.conjugate()).real - 12

    def sommet(axe: complex) -> float:
        return (score(axe) - score(-axe)) / (2 * (2 * score(0) - score(axe) - score(-axe)))

    centre = complex(sommet(1), sommet(1j))
    return centre.real, centre.imag, math.sqrt(score(centre) / (score(centre) - score(centre + 1)))


declarer(
    Nombre(
        "meilleure_droite",
        oracle=_meilleure_droite,
        decimales=3,
        confusions={
            "On demande une exactitude, et non une valeur de d ; on peut faire mieux que ½.": 0.5,
            "Il faut une proportion entre 0 et 1, et non un pourcentage.": 66.7,
            "C'est la part bien classée du grand cercle seul : comptez aussi le petit.": (
                lambda: 2 * _meilleure_droite() - 1
            ),
            "Les points sont répartis le long des cercles : mesurez des arcs, pas des abscisses.": (
                (1 + 1 / 4) / 2
            ),
        },
        indices=[
            "Dessinez les deux cercles et la droite x₁ = d. Qui change de côté quand d augmente ?",
            "Sur un cercle de rayon a, les points où x₁ > d forment un arc de demi-angle "
            "arccos(d/a).",
            "Faites la moyenne des exactitudes des deux classes, puis distinguez d ≤ ½ et d ≥ ½. "
            "La dérivée de arccos t est −1/√(1 − t²).",
        ],
    ),
    Fonction(
        "attribut_radial",
        parametres="X",
        oracle=_radial,
        cas=_points,
        confusions={
            "Vous calculez le rayon ρ ; r est son carré, sans racine.": (
                lambda X: np.linalg.norm(X, axis=1)
            ),
            "Vous additionnez les lignes entre elles : il faut un résultat par exemple, donc une "
            "somme sur les colonnes (`axis=1`).": lambda X: _radial(X.T),
            "Vous additionnez tout le tableau : il faut une somme par ligne.": (
                lambda X: _radial(X).sum()
            ),
            "Il faut la somme des carrés, et non le carré de la somme.": (
                lambda X: X.sum(axis=1) ** 2
            ),
            LIGNE_OU_COLONNE: lambda X: _radial(X[[0, 1]].T),
        },
        indices=[
            "`X[:, 0]` contient l'abscisse de tous les points.",
            "Sur des tableaux NumPy, `**` et `+` agissent terme à terme.",
        ],
    ),
    Fonction(
        "score_du_seuil",
        parametres="r_app, y_app, r_test, y_test",
        oracle=_score,
        cas=_partages,
        confusions={
            "Vous notez la règle sur les données d'entraînement, celles qui ont servi à la "
            "choisir.": lambda r, y, r_test, y_test: _score(r, y, r, y),
            "Votre seuil est calculé sur le jeu de test, qui ne doit servir qu'à noter.": (
                lambda r, y, r_test, y_test: _score(r_test, y_test, r_test, y_test)
            ),
            "Un point situé exactement sur le seuil doit être prédit en classe 0.": (
                partial(_score, large=True)
            ),
        },
        indices=[
            "Quels arguments la fonction ne lit-elle jamais ?",
            "Elle fait deux choses : choisir un seuil, puis le noter. À quel jeu revient chacune ?",
        ],
    ),
    Valeur(
        "transformations_sans_danger",
        oracle=_transformations,
        juge=_juger_transformations,
        indices=[
            "Un seuil sur r, c'est un cercle centré à l'origine. Peut-on en glisser un entre les "
            "classes ?",
            "Pour chaque transformation, comparez le point du petit cercle le plus éloigné de "
            "l'origine au point du grand cercle qui en est le plus proche.",
        ],
    ),
    Fonction(
        "attribut_xor",
        parametres="X",
        oracle=lambda X: np.prod(X, axis=1),
        juge=_juger_attribut,
        cas=_damiers,
        confusions={
            "C'est l'attribut radial : il oublie les signes, dont dépend la classe.": _radial,
            "Cet attribut est linéaire : un seuil sur lui trace encore une droite.": (
                lambda X: X.sum(axis=1)
            ),
            "La valeur absolue efface le signe, qui était justement l'information.": (
                lambda X: np.abs(np.prod(X, axis=1))
            ),
            LIGNE_OU_COLONNE: lambda X: X[0] * X[1],
            "Vous ne reconnaissez qu'un des deux quadrants de la classe 1.": (
                lambda X: np.all(X > 0, axis=1)
            ),
        },
        indices=[
            "Écrivez, pour chaque quadrant, le signe de x₁, celui de x₂ et la classe.",
            "Quelle opération sur deux nombres obéit à cette table des signes ?",
        ],
    ),
    Nombre(
        "cercle_appris",
        oracle=_cercle_appris,
        confusions={
            "Le centre est juste ; votre troisième nombre est le carré du rayon.": (3, -1, 4),
            "Attention aux signes : un centre en (a, c) donne (x₁ − a)² + (x₂ − c)².": ((-3, 1, 2)),
        },
        indices=[
            "Remplacez r par x₁² + x₂² dans s = 0, puis divisez par le poids de r.",
            "Complétez les carrés : x² − 2ax = (x − a)² − a².",
        ],
    ),
)
