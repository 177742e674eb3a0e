"""La géométrie d'une droite, sur le papier et parmi les manchots."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tuteur.dessins import style
from tuteur.dessins.separation_lineaire.traits import (
    TRAITS,
    demi_plans,
    droite,
    ecrire,
    entourer,
    fleche,
)

ESPECES = ("autres manchots (−1)", "papous (+1)")


def papous(X: Any, y: Any, w: Any, b: float) -> None:
    axes = style.repere("x₁ : hauteur du bec (mm)", "x₂ : masse (g)")
    style.classes(axes, X, y, ESPECES, taille=5.5)
    demi_plans(axes, w, b)
    style.legende_dessous(axes)


def hyperplan(w: Any, b: float) -> None:
    axes = style.repere("x₁", "x₂", orthonorme=True)
    axes.set(xlim=(-2, 7), ylim=(-1, 4.5))
    demi_plans(axes, w, b)
    for score, x1 in ((-4, -0.6), (0, -0.6), (4, 5.2), (8, 5.2)):
        if score:
            droite(axes, w, b - score, color=style.GRIS, ls="--", lw=1)
        pente = np.degrees(np.arctan2(-w[0], w[1]))
        position = (x1, (score - b - w[0] * x1) / w[1])
        ecrire(axes, f"score {style.nombre(score)}", position, (4, 8), rotation=pente)
    pied = np.array([2, (-b - 2 * w[0]) / w[1]])
    fleche(axes, pied, pied + w)
    ecrire(axes, "w", pied + np.array(w) / 2, (-11, 4), weight="bold")
    _angle_droit(axes, pied, w)
    ecrire(axes, "classe +1", (1.2, 4.1), weight="bold")
    ecrire(axes, "classe −1", (2.9, -0.6), weight="bold")


def _angle_droit(axes: Any, pied: Any, w: Any) -> None:
    u = 0.25 * np.array(w) / np.linalg.norm(w)
    v = np.array([u[1], -u[0]])
    axes.plot(*(pied + np.array([u, u + v, v])).T, color=style.ENCRE, ls="-", lw=1)


def distance(w: Any, b: float, x: Any) -> None:
    axes = style.repere("x₁", "x₂", hauteur=3.4, orthonorme=True)
    axes.set(xlim=(-0.5, 7), ylim=(-0.5, 3.8))
    demi_plans(axes, w, b)
    w, x = np.array(w), np.array(x)
    unitaire = w / np.linalg.norm(w)
    d = (w @ x + b) / np.linalg.norm(w)
    pied = x - d * unitaire
    axes.plot(*np.array([x, pied]).T, color=style.ENCRE, ls="--")
    _angle_droit(axes, pied, w)
    style.classes(axes, [x], [1], taille=10)
    ecrire(axes, "x", x, (12, 6))
    ecrire(axes, f"d = {style.nombre(d)}", (x + pied) / 2, (28, -4))
    depart = pied + 2 * np.array([-unitaire[1], unitaire[0]])
    fleche(axes, depart, depart + unitaire)
    ecrire(axes, "w / ‖w‖", depart + unitaire, (6, 10))


def marge(Z: Any, y: Any, w: Any, b: float, largeur: float) -> None:
    axes = style.repere(
        "hauteur du bec (écarts-types)", "masse (écarts-types)", hauteur=4.6, orthonorme=True
    )
    style.classes(axes, Z, y, ESPECES, taille=5.5)
    demi_plans(axes, w, b)
    for signe in (-1, 1):
        decalage = signe * largeur * np.linalg.norm(w)
        droite(axes, w, b + decalage, color=style.ENCRE, ls=":", lw=1)
    entourer(axes, Z[np.argmin(y * (Z @ w + b))], taille=13)
    style.legende_dessous(axes)


def becs(X: Any, y: Any, temoins: Mapping[str, tuple[float, float]]) -> None:
    """`temoins` nomme deux points de la classe −1, puis deux de la classe +1."""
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
