"""La méthode de Gauss-Jordan et ses fautes classiques."""

from functools import partial

from tuteur.exercices import Cas, Fonction, Hasard, declarer
from tuteur.exercices.regression.oracles import (
    SEUIL,
    SINGULIERE,
    Matrice,
    Serie,
    fois,
    resoudre,
    transposee,
)
from tuteur.exercices.regression.tirages import inversible, quart


def _eliminer(A: Matrice, v: Serie, fautes: set[str]) -> list[float]:
    """Ce que rend une élimination qui commet ces fautes."""
    M, n = [[*ligne, vi] for ligne, vi in zip(A, v, strict=True)], len(A)
    seuil = float(SEUIL) * max(abs(c) for ligne in (M if "seuil" in fautes else A) for c in ligne)
    for k in range(n):
        tailles = [ligne[k] if "signe" in fautes else abs(ligne[k]) for ligne in M[k:]]
        rang = k if "echange" in fautes else k + tailles.index(max(tailles))
        M[k], M[rang] = M[rang], M[k]
        if abs(M[k][k]) <= seuil:
            raise ValueError(SINGULIERE)
        # Un coefficient relu après avoir été écrasé n'agit plus sur la suite de sa ligne.
        fin = k + 1 if "pivot" in fautes else n + 1
        M[k][:fin] = [c / M[k][k] for c in M[k][:fin]]
        fin = k + 1 if "facteur" in fautes else n + 1
        for ligne in M[k + 1 :] + ([] if "dessous" in fautes else M[:k]):
            ligne[:fin] = [ligne[j] - ligne[k] * M[k][j] for j in range(fin)]
    return [ligne[n] for ligne in M]


def _systemes(hasard: Hasard) -> Cas:
    yield [[2, 1], [1, 3]], [4, 7]
    yield [[0, 1], [-2, 1]], [3, 1]
    yield [[-4, 0], [0, -2]], [2, 3]
    yield [[1e-20, 1], [1, 1]], [1, 2]
    yield [[2e-20, 1e-20], [1e-20, 3e-20]], [4e-20, 7e-20]
    yield [[1, 0], [0, 1.1e-12]], [2, 3.3e-12]
    yield [[0, 0, 2], [0, 3, 1], [4, 1, 1]], [2, 7, 0]
    yield [[1, 1, 0], [1, -1, 1], [1, 1, 2]], [0, 0, 4]
    yield [[1, 5, 1], [1, 5, 2], [1, 6, 4]], [2, 1, 0]
    yield [[2, 1], [1, 3]], [4e15, 7e15]
    yield [[4]], [2]
    for n in (3, 4, 6):
        yield inversible(hasard, n), [quart(hasard) for _ in range(n)]


_DE_RANG_2 = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]

declarer(
    Fonction(
        "gauss_jordan",
        parametres="A, v",
        oracle=resoudre,
        cas=_systemes,
        refus=[
            ([[1, 2], [2, 4]], [1, 1]),
            ([[0, 0], [0, 0]], [1, 1]),
            (_DE_RANG_2, [1, 0, 0]),
            (fois(-1e6 / 7, _DE_RANG_2), [1, 0, 0]),
            ([[1, 0], [0, 9e-13]], [1, 1]),
            ([[9e-13, 0], [0, -1]], [1, 1]),
            ([[0, 9e-13], [1, 0]], [1, 1]),
            ([[1, 2], [2, 4]], [0, 0]),
            ([[0]], [1]),
        ],
        confusions={
            "Le pivot change pendant que vous divisez sa ligne : rangez-le d'abord dans une "
            "variable.": partial(_eliminer, fautes={"pivot"}),
            "Le facteur `M[i][k]` devient nul pendant que vous modifiez sa ligne : rangez-le "
            "d'abord dans une variable.": partial(_eliminer, fautes={"facteur"}),
            "Le pivot et le facteur changent pendant que vous modifiez leur ligne : rangez-les "
            "d'abord dans des variables.": partial(_eliminer, fautes={"pivot", "facteur"}),
            "Vous n'éliminez que sous le pivot : il faut aussi traiter les lignes du dessus.": (
                partial(_eliminer, fautes={"dessous"})
            ),
            "Vous n'échangez pas les lignes : un zéro sur la diagonale ne rend pas la matrice "
            "singulière.": partial(_eliminer, fautes={"echange"}),
            "Le pivot est le plus grand coefficient en valeur absolue : il peut être négatif.": (
                partial(_eliminer, fautes={"signe"})
            ),
            "Le seuil se calcule sur les seuls coefficients de `A`, sans ceux de `v`.": (
                partial(_eliminer, fautes={"seuil"})
            ),
            "Vous résolvez le système transposé : `A[i]` est la ligne i.": (
                lambda A, v: resoudre(transposee(A), v)
            ),
        },
        indices=[
            "Construisez une matrice augmentée faite de lignes neuves, et calculez le seuil une "
            "fois, au début. Affichez la matrice après chaque colonne sur l'exemple de la leçon.",
            "Cherchez le pivot en valeur absolue, dans les lignes k et suivantes seulement. "
            "`M[k], M[p] = M[p], M[k]` échange deux lignes.",
            "Rangez le pivot, puis chaque facteur `M[i][k]`, dans une variable avant de modifier "
            "la ligne : sinon ils changent en cours de route.",
        ],
    ),
)
