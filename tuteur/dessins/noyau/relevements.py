"""Trois relèvements, avant et après : la droite, le disque, les deux paraboles."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from tuteur.dessins import relief, style

_PARABOLE = np.polynomial.Polynomial([1, -5, 2])


def ligne(x: Any, y: Any) -> None:
    axes = style.repere("x", "", hauteur=1.5)
    style.classes(axes, np.column_stack([x, np.zeros_like(x)]), y, taille=6)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    style.legende_dessous(axes)


def ligne_relevee(Z: Any, y: Any) -> None:
    axes = style.repere("x", "x²")
    x = np.linspace(Z[:, 0].min(), Z[:, 0].max(), 60)
    axes.plot(x, x**2, "-", color=style.GRIS, lw=0.8)
    style.classes(axes, Z, y, taille=6)
    couloir = Z[y > 0, 1].max(), Z[y < 0, 1].min()
    axes.axhspan(*couloir, color=style.GRIS, alpha=0.25, lw=0, label="couloir vide")
    axes.legend(loc="upper center")


def _guides() -> list[tuple[str, Any, str, str]]:
    """Le cercle unité et ses diagonales : nom, points, couleur, trait."""
    angles, t = np.linspace(0, 2 * np.pi, 81), np.linspace(-1, 1, 3)
    return [
        ("cercle unité", np.column_stack([np.cos(angles), np.sin(angles)]), style.ENCRE, "-"),
        ("x₂ = x₁", np.column_stack([t, t]), style.VERT, "--"),
        ("x₂ = −x₁", np.column_stack([t, -t]), style.VIOLET, ":"),
    ]


def _relever(X: Any) -> Any:
    return np.column_stack([X**2, np.sqrt(2) * X.prod(axis=1)])


def _avec_guides(X: Any, y: Any, noms: tuple[str, str], puissance: int) -> None:
    axes = style.repere(*noms, orthonorme=True)
    style.classes(axes, X**puissance, y, taille=5)
    for nom, P, couleur, trait in _guides():
        # Une fois les carrés pris, chaque diagonale repasserait sur ses propres tirets.
        points = P[1:] if puissance == 2 else P
        axes.plot(*(points**puissance).T, ls=trait, color=couleur, lw=1.8, label=nom)
    axes.figure.legend(loc="outside right center", frameon=False)


def disque(X: Any, y: Any) -> None:
    _avec_guides(X, y, ("x₁", "x₂"), puissance=1)


def disque_aplati(X: Any, y: Any) -> None:
    _avec_guides(X, y, ("z₁ = x₁²", "z₂ = x₂²"), puissance=2)


def cone(X: Any, y: Any) -> go.Figure:
    rayons, angles = np.meshgrid([0, 1.4], np.linspace(0, np.pi, 33))
    disque = np.column_stack([(rayons * np.cos(angles)).ravel(), (rayons * np.sin(angles)).ravel()])
    nappe = _relever(disque).T.reshape(3, *rayons.shape)
    z1, z3 = np.meshgrid([-0.15, 1.15], [-1.2, 1.2])
    return relief.vue(
        [
            relief.surface(nappe[0], nappe[1], nappe[2], "", opacite=0.1),
            relief.surface(z1, 1 - z1, z3, "z₁ + z₂ = 1", opacite=0.4),
            *relief.classes(_relever(X), y),
            *(relief.ligne(_relever(P), nom, couleur) for nom, P, couleur, _ in _guides()),
        ],
        ["z₁ = x₁²", "z₂ = x₂²", "z₃ = √2 x₁x₂"],
        oeil=(1.0, -1.9, 0.55),
    )


def paraboles(x: Any, y: Any, classes: Any) -> None:
    axes = style.repere("x", "y")
    style.classes(axes, np.column_stack([x, y]), classes)
    abscisses = np.unique(x)
    axes.plot(abscisses, _PARABOLE(abscisses), "-", color=style.ENCRE, lw=1, label="frontière")
    axes.legend(loc="upper center")


def bons_axes(x: Any, y: Any, classes: Any) -> go.Figure:
    u, carre = np.meshgrid([-10, 10], [0, 100])
    plan = _PARABOLE.coef[0] + _PARABOLE.coef[1] * u + _PARABOLE.coef[2] * carre
    coins = np.stack([u, plan, carre], axis=-1).reshape(4, 3)
    return relief.vue(
        [
            relief.surface(u, plan, carre, "plan séparateur", opacite=0.35),
            relief.ligne(coins[[0, 1, 3, 2, 0]], couleur=style.GRIS, epaisseur=2),
            *relief.classes(np.column_stack([x, y, x**2]), classes, taille=2.5),
        ],
        ["x", "y", "x²"],
        oeil=(1.8, 0.13, 1.0),
    )


def mauvais_axes(x: Any, y: Any, classes: Any) -> go.Figure:
    u, v = np.meshgrid([-10, 10], np.linspace(y.min(), y.max(), 20))
    return relief.vue(
        [
            relief.surface(u, v, v**2 / 1000, "", opacite=0.12),
            *relief.classes(np.column_stack([x, y, y**2 / 1000]), classes, taille=2.5),
        ],
        ["x", "y", "y² (milliers)"],
        oeil=(0.9, -1.6, 1.1),
    )
