"""Les traits communs aux figures du chapitre."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from tuteur.dessins import style

# Les styles de trait des classes 0 et 1.
TRAITS = ("--", "-")


def exiger_attributs(X: Any, n: int) -> None:
    if np.shape(X)[-1] != n:
        raise ValueError(f"Cette figure montre {n} attributs ; vous en donnez {np.shape(X)[-1]}.")


def cadrer(axes: Axes, points: Any, bord: Any) -> None:
    """Un cadre qui contient tous ces points du plan."""
    exiger_attributs(points, 2)
    x, y = zip(np.min(points, axis=0) - bord, np.max(points, axis=0) + bord, strict=True)
    axes.set(xlim=x, ylim=y)


def demi_plans(axes: Axes, w: Any, b: float) -> None:
    """Teinte les deux côtés de la droite ; le score étant affine, quatre coins suffisent."""
    exiger_attributs(w, 2)
    style.frontiere(axes, lambda points: points @ np.asarray(w) + b, finesse=2)


def droite(axes: Axes, w: Any, b: float, **trait: Any) -> None:
    """La droite w·x + b = 0, sans changer le cadre. Des poids nuls n'en définissent pas."""
    w = np.asarray(w, dtype=float)
    if not w.any():
        return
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


def entourer(axes: Axes, points: Any, taille: float = 17, forme: str = "o", nom: str = "") -> None:
    x, y = np.reshape(points, (-1, 2)).T
    axes.plot(x, y, forme, ls="none", ms=taille, mfc="none", mec=style.ENCRE, mew=1.3, label=nom)


def relier(axes: Axes, points: Any, classe: int) -> None:
    """Le segment entre deux points d'une même classe."""
    x, y = np.asarray(points).T
    axes.plot(x, y, color=style.COULEURS[classe], ls=TRAITS[classe], lw=2.2, zorder=1.9)
