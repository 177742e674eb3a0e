"""Les jeux d'essai du chapitre. Quel que soit le tirage, le calcul demandé y est bien posé."""

from collections.abc import Iterator

from tuteur import donnees
from tuteur.exercices import Hasard
from tuteur.exercices.regression.oracles import Lignes

Nuage = tuple[list[float], list[float]]
ECHELLES = (1e-9, 1e6)


def quart(hasard: Hasard) -> float:
    """Un multiple non nul d'un quart : les calculs restent exacts, et lisibles dans un message."""
    return hasard.choice([-1, 1]) * hasard.randint(1, 24) / 4


def nuage_etale(hasard: Hasard, m: int) -> Nuage:
    """m points en désordre, aux abscisses distinctes et réparties de part et d'autre de zéro."""
    x = [(j - m // 2) / 2 + hasard.choice([0, 0.25]) for j in range(m)]
    return hasard.sample(x, m), [v / 4 for v in hasard.sample(range(-20, 30), m)]


def nuage_repete(hasard: Hasard, m: int) -> Nuage:
    """Aux m points s'ajoutent un doublon, une abscisse déjà vue et une ordonnée déjà vue."""
    x, y = nuage_etale(hasard, m)
    return [*x, x[0], x[1], max(x) + 1], [*y, y[0], y[1] + quart(hasard), y[2]]


def nuages(hasard: Hasard) -> Iterator[Nuage]:
    """Des couples de séries non constantes, du plus lisible aux données du cours."""
    yield [1, 3], [2, 8]
    yield [0, 1, 3], [4, 1, 2]
    yield [2, -1, 2, 0.5], [1.5, 4, -3, 1.5]
    yield nuage_etale(hasard, hasard.randint(4, 7))
    yield nuage_repete(hasard, hasard.randint(4, 7))
    yield nuage_etale(hasard, hasard.randint(21, 26))
    yield donnees.tailles_masses()


def nuages_extremes(hasard: Hasard) -> Iterator[Nuage]:
    """Un seuil fixe, un arrondi ou un ε ajouté à un dénominateur ne se voit qu'à ces échelles."""
    for echelle in ECHELLES:
        x, y = nuage_etale(hasard, 5)
        yield [v * echelle for v in x], [v * echelle for v in y]


def nuages_de_toute_echelle(hasard: Hasard) -> Iterator[Nuage]:
    yield from nuages(hasard)
    yield from nuages_extremes(hasard)


def matrice(hasard: Hasard, lignes: int, colonnes: int) -> Lignes:
    return [[hasard.randint(-9, 9) / 2 for _ in range(colonnes)] for _ in range(lignes)]


def inversible(hasard: Hasard, n: int) -> Lignes:
    """Une matrice à diagonale dominante, donc loin d'être singulière, aux lignes mélangées."""
    A = [[quart(hasard) for _ in range(n)] for _ in range(n)]
    for i, ligne in enumerate(A):
        ligne[i] = hasard.choice([-1, 1]) * (sum(map(abs, ligne)) + hasard.randint(1, 4))
    return hasard.sample(A, n)
