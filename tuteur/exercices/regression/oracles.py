"""Les calculs de référence du chapitre, sans NumPy.

Tous les ajustements passent par Gram-Schmidt en haute précision : ni équations normales, ni pivot.
"""

import statistics
from collections.abc import Iterable, Sequence
from decimal import Decimal, localcontext

Serie = Sequence[float]
Matrice = Sequence[Serie]
Lignes = list[list[float]]
Colonne = list[Decimal]
CHIFFRES = 60
SEUIL = Decimal("1e-12")
SINGULIERE = "La matrice est singulière, ou presque."
# Les points des calculs à la main.
QUATRE_X, QUATRE_Y = (0, 1, 2, 3), (1, 3, 2, 6)


def flottants(valeurs: Iterable[float]) -> list[float]:
    """Un suppléant reçoit ce que lui passe l'étudiant : il dit quelle forme il attendait."""
    if not isinstance(valeurs, Iterable):
        raise TypeError("Il faut ici une liste de nombres, et non un nombre seul.")
    elements = list(valeurs)
    if any(isinstance(v, list | tuple) for v in elements):
        raise TypeError("Il faut ici une simple liste de nombres, et non une liste de listes.")
    return [float(v) for v in elements]


def moyenne(valeurs: Iterable[float]) -> float:
    # Contrairement à fmean, mean laisse passer les inf d'une descente qui diverge.
    return statistics.mean(flottants(valeurs))


def droite(x: Serie, y: Serie) -> tuple[float, float]:
    pente, ordonnee = statistics.linear_regression(flottants(x), flottants(y))
    return pente, ordonnee


def transposee(A: Matrice) -> Lignes:
    return [list(colonne) for colonne in zip(*A, strict=True)]


def fois(facteur: float, A: Matrice) -> Lignes:
    return [[facteur * c for c in ligne] for ligne in A]


def _decimaux(valeurs: Iterable[float]) -> Colonne:
    return [Decimal(v) for v in flottants(valeurs)]


def _scalaire(u: Colonne, v: Colonne) -> Decimal:
    return sum((p * q for p, q in zip(u, v, strict=True)), Decimal(0))


def _retrancher(u: Colonne, facteur: Decimal, v: Colonne) -> Colonne:
    return [p - facteur * q for p, q in zip(u, v, strict=True)]


def _orthonormer(colonnes: list[Colonne], seuil: Decimal) -> list[tuple[Colonne, Colonne]]:
    """Une base orthonormée, chaque vecteur avec la combinaison des colonnes qui le donne."""
    base: list[tuple[Colonne, Colonne]] = []
    for k, colonne in enumerate(colonnes):
        recette = [Decimal(i == k) for i in range(len(colonnes))]
        for vecteur, poids in base:
            part = _scalaire(colonne, vecteur)
            colonne = _retrancher(colonne, part, vecteur)
            recette = _retrancher(recette, part, poids)
        norme = _scalaire(colonne, colonne).sqrt()
        if norme <= seuil:
            raise ValueError(SINGULIERE)
        base.append(([c / norme for c in colonne], [c / norme for c in recette]))
    return base


def _projeter(colonnes: list[Colonne], y: Serie, seuil: Decimal) -> list[float]:
    w, cible = [Decimal(0)] * len(colonnes), _decimaux(y)
    for vecteur, poids in _orthonormer(colonnes, seuil):
        w = _retrancher(w, -_scalaire(cible, vecteur), poids)
    # L'arrondi ramène à zéro ce qui ne s'en écarte que par les derniers des soixante chiffres.
    return [round(float(c), CHIFFRES - 20) + 0.0 for c in w]


def _puissances(x: Serie, degre: int) -> list[Colonne]:
    if len(set(flottants(x))) <= degre:
        raise ValueError(f"Le degré {degre} demande au moins {degre + 1} abscisses distinctes.")
    return [[v**k if k else Decimal(1) for v in _decimaux(x)] for k in range(degre + 1)]


def resoudre(A: Sequence[Serie], v: Serie) -> list[float]:
    if any(len(ligne) != len(A) for ligne in (*A, v)):
        raise ValueError("A doit être carrée, et v de la même taille.")
    with localcontext(prec=CHIFFRES):
        colonnes = [_decimaux(colonne) for colonne in zip(*A, strict=True)]
        return _projeter(colonnes, v, SEUIL * max(abs(c) for u in colonnes for c in u))


def polynome(x: Serie, y: Serie, degre: int) -> list[float]:
    with localcontext(prec=CHIFFRES):
        return _projeter(_puissances(x, degre), y, Decimal(0))


def polynome_prudent(x: Serie, y: Serie, degre: int) -> list[float]:
    """Refuse, comme les équations normales, les puissances trop mal conditionnées."""
    with localcontext(prec=CHIFFRES):
        colonnes = _puissances(x, degre)
        return _projeter(colonnes, y, (SEUIL * max(_scalaire(u, u) for u in colonnes)).sqrt())


def valeurs_du_polynome(coefficients: Serie, x: Serie) -> list[float]:
    with localcontext(prec=CHIFFRES):
        w = _decimaux(coefficients)
        lignes = ([v**k if k else Decimal(1) for k in range(len(w))] for v in _decimaux(x))
        return [float(_scalaire(w, ligne)) for ligne in lignes]


def residus(x: Serie, y: Serie, degre: int) -> list[float]:
    predits = valeurs_du_polynome(polynome(x, y, degre), x)
    return [yj - pj for yj, pj in zip(y, predits, strict=True)]


def leviers(x: Serie, degre: int) -> list[float]:
    """Le poids de chaque observation dans sa propre prédiction."""
    with localcontext(prec=CHIFFRES):
        base = _orthonormer(_puissances(x, degre), Decimal(0))
        return [float(sum(vecteur[j] ** 2 for vecteur, _ in base)) for j in range(len(x))]
