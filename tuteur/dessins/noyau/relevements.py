"""Trois relèvements, avant et après : la droite, le disque, les deux paraboles."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from tuteur.dessins import relief, style


def ligne(x: Any, y: Any) -> None:
    axes = style.repere("x", "", hauteur=1.5)
    style.classes(axes, np.column_stack([x, np.zeros_like(x)]), y, taille=6)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    style.legende_dessous(axes)


def ligne_relevee(Z: Any, y: Any) -> None:
    """Les points relevés et, s'il existe, le couloir horizontal qui sépare les classes."""
    if np.shape(Z)[1:] != (2,):
        raise ValueError("Cette figure est plane : il lui faut un relèvement à deux attributs.")
    axes = style.repere("x", "x²" if np.allclose(Z[:, 1], Z[:, 0] ** 2) else "z₂")
    axes.plot(*Z[Z[:, 0].argsort()].T, "-", color=style.GRIS, lw=0.8)
    style.classes(axes, Z, y, taille=6)
    basse, haute = sorted((Z[y > 0, 1], Z[y <= 0, 1]), key=np.mean)
    if basse.max() < haute.min():
        couloir = basse.max(), haute.min()
        axes.axhspan(*couloir, color=style.GRIS, alpha=0.25, lw=0, label="couloir vide")
    else:
        axes.set_title("Aucun couloir horizontal ne sépare les classes")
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


def paraboles(x: Any, y: Any, classes: Any, frontiere: tuple[Any, Any] | None = None) -> None:
    """La frontière est un couple (abscisses, ordonnées) ; à défaut, une parabole ajustée."""
    if frontiere is None:
        frontiere = np.polynomial.Polynomial.fit(x, y, 2).linspace()
    axes = style.repere("x", "y")
    style.classes(axes, np.column_stack([x, y]), classes)
    axes.plot(*frontiere, "-", color=style.ENCRE, lw=1, label="frontière")
    axes.legend(loc="upper center")


def bons_axes(x: Any, y: Any, classes: Any) -> go.Figure:
    # La parabole ajustée sur les deux classes passe à mi-chemin de l'une et de l'autre.
    parabole = np.polynomial.Polynomial.fit(x, y, 2).convert()
    separe = np.all(classes * (y - parabole(x)) > 0)
    u, carre = np.meshgrid([x.min(), x.max()], [0, np.max(x**2)])
    plan = parabole.coef[0] + parabole.coef[1] * u + parabole.coef[2] * carre
    nom = "plan séparateur" if separe else "plan moyen, qui ne sépare pas"
    coins = np.stack([u, plan, carre], axis=-1).reshape(4, 3)
    return relief.vue(
        [
            relief.surface(u, plan, carre, nom, opacite=0.35),
            relief.ligne(coins[[0, 1, 3, 2, 0]], couleur=style.GRIS, epaisseur=2),
            *relief.classes(np.column_stack([x, y, x**2]), classes, taille=2.5),
        ],
        ["x", "y", "x²"],
        oeil=(1.8, 0.13, 1.0),
    )


def mauvais_axes(x: Any, y: Any, classes: Any) -> go.Figure:
    u, v = np.meshgrid([x.min(), x.max()], np.linspace(y.min(), y.max(), 20))
    return relief.vue(
        [
            relief.surface(u, v, v**2 / 1000, "", opacite=0.12),
            *relief.classes(np.column_stack([x, y, y**2 / 1000]), classes, taille=2.5),
        ],
        ["x", "y", "y² (milliers)"],
        oeil=(0.9, -1.6, 1.1),
    )
