"""Le gradient, la descente et la standardisation."""

import statistics

from tuteur import donnees
from tuteur.exercices import Cas, Fonction, Hasard, Nombre, declarer
from tuteur.exercices.regression.droite import droites_sur_nuages
from tuteur.exercices.regression.oracles import QUATRE_X, Serie, droite, flottants
from tuteur.exercices.regression.tirages import ECHELLES, nuages, nuages_de_toute_echelle, quart

Couple = tuple[float, float]
DECALE = (
    "La dérivée par rapport à b est calculée avec un a déjà modifié : les deux dérivées doivent "
    "être prises au même point."
)
CONTRESENS = "Vous suivez le gradient, donc vous montez : il faut le retrancher."


def _gradient(x: Serie, y: Serie, a: float, b: float) -> Couple:
    """Par accroissement imaginaire : si f est de degré 2, f'(t) est la partie imaginaire de
    f(t + i)."""
    points = list(zip(flottants(x), flottants(y), strict=True))

    def derivee(p: complex, q: complex) -> float:
        ecarts = (p * u + q - v for u, v in points)
        return sum((e * e).imag for e in ecarts) / len(points)

    return derivee(complex(a, 1), complex(b)), derivee(complex(a), complex(b, 1))


def _pas(x: Serie, y: Serie, a: float, b: float, alpha: float, decale: bool = False) -> Couple:
    nouveau = a - alpha * _gradient(x, y, a, b)[0]
    return nouveau, b - alpha * _gradient(x, y, nouveau if decale else a, b)[1]


def _trajet(
    x: Serie, y: Serie, alpha: float, iterations: int, decale: bool = False
) -> list[Couple]:
    trajet = [(0.0, 0.0)]
    while len(trajet) <= iterations:
        trajet.append(_pas(x, y, *trajet[-1], alpha, decale))
    return trajet


def _epoque(x: Serie, y: Serie, a: float, b: float, alpha: float, decale: bool = False) -> Couple:
    for xj, yj in zip(x, y, strict=True):
        a, b = _pas([xj], [yj], a, b, alpha, decale)
    return a, b


def _standardiser(x: Serie) -> list[float]:
    valeurs = flottants(x)
    if len(set(valeurs)) < 2:
        raise ValueError("Il faut au moins deux valeurs distinctes.")
    loi = statistics.NormalDist(statistics.fmean(valeurs), statistics.pstdev(valeurs))
    return [loi.zscore(v) for v in valeurs]


def _retour(a_std: float, b_std: float, centre: float, sigma: float) -> Couple:
    """La droite qui passe par les points x' = 0 et x' = 1."""
    return droite([centre, centre + sigma], [b_std, a_std + b_std])


def _seuil(x: Serie) -> float:
    """La plus grande courbure s'obtient en itérant la hessienne sur un vecteur."""
    direction, courbure = (1.0, 1.0), 1.0
    for _ in range(30):
        u, v = _gradient(x, [0] * len(x), *direction)
        courbure = max(u, v)
        direction = (u / courbure, v / courbure)
    return 2 / courbure


def _pas_sur_parabole() -> Couple:
    """Depuis 0, les pas qui mènent au sommet de 5(a − 2)², puis au point symétrique."""
    pente = (5 * (1j - 2) ** 2).imag
    return -2 / pente, -4 / pente


def _gradients(hasard: Hasard) -> Cas:
    yield from droites_sur_nuages(hasard)
    yield [2, 2], [5, 5], 2, 1


def _pas_prudent(hasard: Hasard, x: Serie) -> float:
    """Un pas qui n'amplifie pas les arrondis, à un seul chiffre significatif."""
    return float(f"{hasard.uniform(0.1, 0.4) / (1 + max(v * v for v in x)):.0e}")


def _descentes(hasard: Hasard) -> Cas:
    yield [1, 2], [2, 5], 0.1, 1
    yield [1, 2], [2, 5], 0.1, 0
    yield [-1, 1], [2, 5], 0.5, 3  # le minimum est atteint dès la première itération
    yield [-1, 1], [2, 5], 1.5, 3
    yield [1, 2], [0, 0], 0.1, 2
    for x, y in nuages(hasard):
        yield x, y, _pas_prudent(hasard, x), hasard.randint(2, 8)
    yield [0, 1, 3], [4, 1, 2], 0.002, 120
    for echelle in ECHELLES:
        yield [0, 1, 3], [4 * echelle, echelle, 2 * echelle], 0.1, 2
    yield *donnees.tailles_masses(), 1e-4, 4


def _epoques(hasard: Hasard) -> Cas:
    yield [1, 2], [2, 5], 0, 0, 0.1
    for x, y, a, b in droites_sur_nuages(hasard):
        yield x, y, a, b, _pas_prudent(hasard, x)
    yield [0, 1, 3], [4e6, 1e6, 2e6], 0, 0, 0.1


def _retours(hasard: Hasard) -> Cas:
    yield 6, 10, 1, 2
    yield from ((3, 5, 0, 2), (3, 5, -4, 1), (0, 5, 4, 2), (-3, 0, 4, 0.5))
    for echelle in (1, 1, 1, 1e-9, 1e4):
        yield quart(hasard), quart(hasard), echelle * quart(hasard), echelle * abs(quart(hasard))
    for echelle in ECHELLES:
        yield echelle * quart(hasard), echelle * quart(hasard), quart(hasard), 3


def _a_standardiser(hasard: Hasard) -> Cas:
    yield from (([1, 5],), ([-3, 0, 3],), ([2, 2, 2, 6],), ([0.02, 0.01, 0.07],))
    for _, y in nuages_de_toute_echelle(hasard):
        yield (y,)


declarer(
    Fonction(
        "gradient_mse",
        parametres="x, y, a, b",
        oracle=_gradient,
        cas=_gradients,
        prerequis=["moyenne", "predire", "mse"],
        confusions={
            "Dans la dérivée par rapport à a, chaque écart est multiplié par son abscisse.": (
                lambda x, y, a, b: (_gradient(x, y, a, b)[1],) * 2
            ),
            "Dans la dérivée par rapport à b, les écarts ne sont pas multipliés par x.": (
                lambda x, y, a, b: (_gradient(x, y, a, b)[0],) * 2
            ),
        },
        indices=[
            "Les deux formules sont dans la section « Dériver quand il y a deux variables ».",
            "Calculez pour chaque exemple l'écart « prédiction moins observation », sans carré.",
            "Accumulez deux sommes dans la même boucle, puis multipliez-les par 2/m.",
        ],
    ),
    Fonction(
        "descente_gradient",
        parametres="x, y, alpha, iterations",
        oracle=_trajet,
        cas=_descentes,
        prerequis=["gradient_mse"],
        confusions={
            DECALE: lambda x, y, alpha, iterations: _trajet(x, y, alpha, iterations, decale=True),
            CONTRESENS: lambda x, y, alpha, n: _trajet(x, y, -alpha, n),
            "Le trajet doit commencer par le point de départ.": lambda x, y, alpha, iterations: (
                _trajet(x, y, alpha, iterations)[1:]
            ),
            "Il manque la dernière itération.": lambda x, y, alpha, iterations: _trajet(
                x, y, alpha, iterations
            )[: max(iterations, 1)],
            "Renvoyez tout le trajet, et non son dernier point.": lambda x, y, alpha, iterations: (
                _trajet(x, y, alpha, iterations)[-1]
            ),
        },
        indices=[
            "Déroulez une itération à la main. En quel point chaque dérivée est-elle calculée ?",
            "Un seul appel à `gradient_mse` par itération suffit.",
        ],
    ),
    Nombre(
        "pas_sur_parabole",
        oracle=_pas_sur_parabole,
        confusions={
            "Ces pas conviendraient à (a − 2)² : le facteur 5 change la dérivée.": (0.5, 1),
            "La dérivée d'un carré apporte un facteur 2, que vous avez perdu.": (0.2, 0.4),
        },
        indices=[
            "Dérivez deux fois f. Par quel facteur l'écart a − 2 est-il multiplié ?",
            "Que doit valoir ce facteur pour annuler l'écart ? Et pour ne changer que son signe ?",
        ],
    ),
    Fonction(
        "standardiser",
        parametres="x",
        oracle=_standardiser,
        cas=_a_standardiser,
        prerequis=["moyenne"],
        confusions={
            "Votre écart-type divise par m − 1 ; celui de population divise par m.": (
                lambda x: [z * (1 - 1 / len(x)) ** 0.5 for z in _standardiser(x)]
            ),
            "Vous divisez par la variance : il manque la racine carrée.": (
                lambda x: [z / statistics.pstdev(x) for z in _standardiser(x)]
            ),
            "`v ** 1/2` se lit `(v ** 1) / 2` : la racine carrée s'écrit `v ** 0.5`.": (
                lambda x: [2 * z / statistics.pstdev(x) for z in _standardiser(x)]
            ),
            "Seule la moyenne est divisée par l'écart-type : il manque des parenthèses.": (
                lambda x: [v - statistics.fmean(x) / statistics.pstdev(x) for v in x]
            ),
            "Vos valeurs sont centrées, mais pas divisées par l'écart-type.": (
                lambda x: [z * statistics.pstdev(x) for z in _standardiser(x)]
            ),
            "Vos valeurs ne sont pas centrées : retirez la moyenne avant de diviser.": (
                lambda x: [v / statistics.pstdev(x) for v in x]
            ),
        },
        indices=[
            "Trois étapes : la moyenne, l'écart-type, puis une nouvelle liste.",
            "L'écart-type est la racine de la moyenne des carrés des écarts à la moyenne.",
        ],
    ),
    Fonction(
        "retour_aux_unites",
        parametres="a_std, b_std, centre, sigma",
        oracle=_retour,
        cas=_retours,
        confusions={
            "La pente est juste, mais le centrage déplace aussi l'ordonnée à l'origine.": (
                lambda a, b, centre, sigma: _retour(a, b, 0, sigma)
            ),
            "Dans b, la moyenne doit être multipliée par la nouvelle pente, et non par a'.": (
                lambda a, b, centre, sigma: _retour(a, b, centre * sigma, sigma)
            ),
            "Vous multipliez par σ là où il faut diviser.": (
                lambda a, b, centre, sigma: _retour(a, b, centre, 1 / sigma)
            ),
        },
        indices=[
            "Dans ŷ = a'x' + b', remplacez x' par sa définition.",
            "Développez, puis regroupez ce qui multiplie x et ce qui n'en dépend pas.",
        ],
    ),
    Nombre(
        "seuil_de_stabilite",
        oracle=lambda: _seuil(QUATRE_X),
        decimales=3,
        confusions={
            "Vous prenez la courbure selon a ; la direction la plus courbée est oblique.": 2 / 7,
            "C'est la plus grande valeur propre : il reste à en déduire le pas.": (
                2 / _seuil(QUATRE_X)
            ),
            "C'est la plus grande valeur propre qui limite le pas, et non la plus petite.": (
                4 / (9 - 61**0.5)
            ),
        },
        indices=[
            "Écrivez H à partir de la moyenne des x et de celle de leurs carrés.",
            "Calculez T et D, puis la plus grande racine de μ² − Tμ + D.",
        ],
    ),
    Fonction(
        "epoque_stochastique",
        parametres="x, y, a, b, alpha",
        oracle=_epoque,
        cas=_epoques,
        prerequis=["gradient_mse"],
        confusions={
            DECALE: lambda x, y, a, b, alpha: _epoque(x, y, a, b, alpha, decale=True),
            CONTRESENS: lambda x, y, a, b, alpha: _epoque(x, y, a, b, -alpha),
            "Vous faites un seul pas, sur tous les exemples ; il en faut un par exemple.": _pas,
            "La dérivée du carré apporte un facteur 2, que vous avez perdu.": (
                lambda x, y, a, b, alpha: _epoque(x, y, a, b, alpha / 2)
            ),
            "Chaque pas ne concerne qu'un exemple : ne divisez pas par m.": (
                lambda x, y, a, b, alpha: _epoque(x, y, a, b, alpha / len(x))
            ),
            "L'époque doit partir de la droite reçue, et non de (0, 0).": (
                lambda x, y, a, b, alpha: _epoque(x, y, 0, 0, alpha)
            ),
        },
        indices=[
            "Écrivez les deux dérivées de la MSE dans le cas d'un seul exemple.",
            "Dans la boucle, calculez l'écart une fois, puis modifiez a et b.",
        ],
    ),
)
