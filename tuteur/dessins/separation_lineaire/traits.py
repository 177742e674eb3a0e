"""Les traits communs aux figures du chapitre."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from tuteur.dessins import style

# Les styles de trait des classes 0 et 1.
TRAITS = ("--", "-")


def demi_plans(axes: Axes, w: Any, b: float) -> None:
    """Teinte les deux côtés de la droite ; le score étant affine, quatre coins suffisent."""
    style.frontiere(axes, lambda points: points @ np.asarray(w) + b, finesse=2)


def droite(axes: Axes, w: Any, b: float, **trait: Any) -> None:
    """La droite w·x + b = 0, sans changer le cadre."""
    w = np.asarray(w, dtype=float)
    pied = -b * w / (w @ w)
    axes.set_autoscale_on(False)
    axes.axline(pied, pied + np.array([-w[1], w[0]]), **trait)


def ecrire(
    axes: Axes, texte: str, point: Any, decalage: tuple[float, float] = (0, 0), **police: Any
) -> None:
    """Un texte détouré de blanc, décalé en points typographiques."""
    axes.annotate(
        texte,
        point,
        xytext=decalage,
        textcoords="offset points",
        path_effects=[withStroke(linewidth=2.5, foreground="white")],
        **{"ha": "center", "va": "center", "color": style.ENCRE, **police},
    )


def fleche(axes: Axes, depart: Any, arrivee: Any, retrait: float = 0) -> None:
    trait = {"arrowstyle": "-|>", "color": style.ENCRE, "lw": 1.6}
    axes.annotate("", arrivee, depart, arrowprops=trait | {"shrinkA": retrait, "shrinkB": retrait})


def entourer(axes: Axes, points: Any, taille: float = 17) -> None:
    x, y = np.reshape(points, (-1, 2)).T
    axes.plot(x, y, ls="none", marker="o", ms=taille, mfc="none", mec=style.ENCRE, mew=1.3)


def relier(axes: Axes, points: Any, classe: int) -> None:
    """Le segment entre deux points d'une même classe."""
    x, y = np.asarray(points).T
    axes.plot(x, y, color=style.COULEURS[classe], ls=TRAITS[classe], lw=2.2, zorder=1.9)
