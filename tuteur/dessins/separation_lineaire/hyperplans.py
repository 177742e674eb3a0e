"""La géométrie d'une droite, sur le papier et parmi les manchots."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tuteur.dessins import style
from tuteur.dessins.separation_lineaire.traits import (
    TRAITS,
    cadrer,
    demi_plans,
    droite,
    ecrire,
    entourer,
    exiger_attributs,
    fleche,
)

ESPECES = ("autres manchots (−1)", "papous (+1)")


def papous(X: Any, y: Any, w: Any, b: float) -> None:
    exiger_attributs(X, 2)
    axes = style.repere("x₁ : hauteur du bec (mm)", "x₂ : masse (g)")
    style.classes(axes, X, y, ESPECES, taille=5.5)
    demi_plans(axes, w, b)
    style.legende_dessous(axes)


def _normale(w: Any) -> Any:
    """Le vecteur unitaire de même sens que w."""
    exiger_attributs(w, 2)
    if not np.any(w):
        raise ValueError("Un vecteur w nul ne définit pas de droite : il n'y a rien à tracer.")
    return np.array(w) / np.linalg.norm(w)


def hyperplan(w: Any, b: float) -> None:
    """La frontière et trois de ses parallèles, dans un cadre à l'échelle de w."""
    u, norme = _normale(w), float(np.linalg.norm(w))
    v = np.array([u[1], -u[0]])
    pied = -b / norme * u + 0.6 * norme * v
    axes = style.repere("x₁", "x₂", orthonorme=True)
    cadrer(axes, pied + 0.25 * norme * u + norme * np.array([[-2, -1.3], [2, 1.3]]), 0)
    demi_plans(axes, w, b)
    ecart = float(f"{0.8 * norme**2:.1g}")
    pente = (np.degrees(np.arctan2(v[1], v[0])) + 90) % 180 - 90
    for score in ecart * np.arange(-1, 3):
        if score:
            droite(axes, w, b - score, color=style.GRIS, ls="--", lw=1)
        position = pied + score / norme * u + (0.7 if score > 0 else -0.7) * norme * v
        ecrire(axes, f"s = {style.nombre(score)}", position, tuple(9 * u), rotation=pente)
    fleche(axes, pied, pied + w)
    ecrire(axes, "w", pied + np.array(w) / 2, tuple(-11 * v), weight="bold")
    _angle_droit(axes, pied, w, 0.11 * norme)
    for signe, nom in ((1, "classe +1"), (-1, "classe −1")):
        ecrire(axes, nom, pied + signe * norme * (0.4 * u - 1.1 * v), weight="bold", rotation=pente)


def _angle_droit(axes: Any, pied: Any, w: Any, cote: float = 0.25) -> None:
    u = cote * _normale(w)
    v = np.array([u[1], -u[0]])
    axes.plot(*(pied + np.array([u, u + v, v])).T, color=style.ENCRE, ls="-", lw=1)


def distance(w: Any, b: float, x: Any) -> None:
    exiger_attributs(x, 2)
    unitaire, x = _normale(w), np.array(x)
    d = (x @ w + b) / np.linalg.norm(w)
    pied = x - d * unitaire
    depart = pied + 2 * np.array([-unitaire[1], unitaire[0]])
    axes = style.repere("x₁", "x₂", hauteur=3.4, orthonorme=True)
    cadrer(axes, [x, pied, depart, depart + unitaire], np.array([1.8, 0.9]))
    demi_plans(axes, w, b)
    axes.plot(*np.array([x, pied]).T, color=style.ENCRE, ls="--")
    _angle_droit(axes, pied, unitaire if d >= 0 else -unitaire)
    style.classes(axes, [x], [int(d > 0)], taille=10)
    ecrire(axes, "x", x, (12, 6))
    ecrire(axes, f"d = {style.nombre(d)}", (x + pied) / 2, (28, -4))
    fleche(axes, depart, depart + unitaire)
    ecrire(axes, "w / ‖w‖", depart + unitaire, (6, 10))


def marge(X: Any, y: Any, w: Any, b: float, largeur: float) -> None:
    exiger_attributs(X, 2)
    axes = style.repere(
        "hauteur du bec (écarts-types)", "masse (écarts-types)", hauteur=4.6, orthonorme=True
    )
    style.classes(axes, X, y, ESPECES, taille=5.5)
    demi_plans(axes, w, b)
    for signe in (-1, 1):
        decalage = signe * largeur * np.linalg.norm(w)
        droite(axes, w, b + decalage, color=style.ENCRE, ls=":", lw=1)
    entourer(axes, X[np.argmin(y * (X @ w + b))], taille=13)
    style.legende_dessous(axes)


def fautes(modele: Any, X: Any, y: Any) -> None:
    """La frontière d'un classifieur de scikit-learn, ses faux positifs et ses faux négatifs."""
    exiger_attributs(X, 2)
    axes = style.repere("longueur du bec (mm)", "longueur de la nageoire (mm)", hauteur=4.2)
    style.classes(axes, X, y, ("autres manchots (−1)", "à jugulaire (+1)"), taille=6)
    style.frontiere(axes, getattr(modele, "decision_function", modele.predict))
    predit = modele.predict(X)
    for masque, forme, nom in ((predit > y, "o", "positifs"), (predit < y, "s", "négatifs")):
        entourer(axes, X[masque], 12, forme, f"faux {nom} : {masque.sum()}")
    style.legende_dessous(axes, colonnes=2)


def becs(X: Any, y: Any, temoins: Mapping[str, tuple[float, float]]) -> None:
    """`temoins` nomme deux points de la classe −1, puis deux de la classe +1."""
    exiger_attributs(X, 2)
    if len(temoins) != 4:
        raise ValueError(f"Il faut quatre témoins pour deux segments, et non {len(temoins)}.")
    axes = style.repere("longueur du bec (mm)", "hauteur du bec (mm)", hauteur=4.2)
    style.classes(axes, X, y, ("Adélie (−1)", "à jugulaire (+1)"), taille=5.5)
    points = np.array(list(temoins.values()))
    for trait, segment in zip(TRAITS, (points[:2], points[2:]), strict=True):
        axes.plot(*segment.T, color=style.ENCRE, ls=trait, lw=1.3)
    entourer(axes, points, taille=11)
    decalages = ((7, -13), (13, 0), (11, -9), (10, 10))
    for (nom, point), decalage in zip(temoins.items(), decalages, strict=True):
        ecrire(axes, nom, point, decalage, weight="bold")
    style.legende_dessous(axes)
