"""Des nuages de points et leurs droites."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from tuteur.dessins.style import BLEU, ENCRE, ROUGE, nombre, panneaux, repere

TAILLE, MASSE = "taille (cm)", "masse (kg)"


def points(axes: Axes, x: Any, y: Any, taille: float = 6) -> None:
    axes.plot(
        x, y, "o", ms=taille, color=BLEU, mec="white", mew=0.5, zorder=3, label="observations"
    )


def droite(axes: Axes, x: Any, a: float, b: float, **trait: Any) -> None:
    """La droite, sur l'étendue de x."""
    bornes = np.array([np.min(x), np.max(x)])
    axes.plot(bornes, a * bornes + b, **{"color": ENCRE, "ls": "-", **trait})


def _point_moyen(axes: Axes, x: Any, y: Any) -> None:
    moyen = np.mean(x), np.mean(y)
    axes.plot(*moyen, "X", ms=11, color=ROUGE, mec="white", zorder=4, label="point moyen")


def nuage(tailles: Any, masses: Any) -> None:
    points(repere(TAILLE, MASSE, hauteur=3.3), tailles, masses)


def deux_droites(tailles: Any, masses: Any, *droites: tuple[float, float]) -> None:
    titres = [f"a = {nombre(a)} ; b = {nombre(b)}" for a, b in droites]
    for axes, (a, b) in zip(panneaux(titres, TAILLE, MASSE), droites, strict=True):
        axes.vlines(tailles, masses, a * np.array(tailles) + b, color=ROUGE)
        droite(axes, tailles, a, b)
        points(axes, tailles, masses)


def droite_ajustee(tailles: Any, masses: Any, a: float, b: float) -> None:
    axes = repere(TAILLE, MASSE)
    points(axes, tailles, masses)
    droite(axes, tailles, a, b, label="moindres carrés")
    droite(axes, [min(tailles) - 10, max(tailles) + 10], a, b, ls=":", label="extrapolation")
    _point_moyen(axes, tailles, masses)
    axes.legend()


def _titre_r(x: Any, y: Any) -> str:
    return f"r = {nombre(float(np.corrcoef(x, y)[0, 1]), 3)}"


def correlations(heures: tuple[Any, Any], bieres: tuple[Any, Any]) -> None:
    reperes = panneaux([_titre_r(*heures), _titre_r(*bieres)], "", "note (sur 20)")
    noms = ("révision (heures)", "bières bues (nombre)")
    for axes, (x, y), nom in zip(reperes, (heures, bieres), noms, strict=True):
        points(axes, x, y)
        droite(axes, x, *np.polyfit(x, y, 1))
        axes.set(xlabel=nom, xticks=x, yticks=range(0, 21, 5), ylim=(min(0, *y), max(20, *y)))


def pieges_de_la_correlation() -> None:
    hasard, x = np.random.default_rng(3), np.linspace(0, 10, 21)
    amas = np.vstack([hasard.normal(1.5, 0.3, (20, 2)), [9.5, 9.5]])
    nuages = {
        "pente faible": (x, 4.5 + x / 10),
        "nuage dispersé": (x, 2.5 + x / 2 + hasard.uniform(-2.5, 2.5, len(x))),
        "parabole": (x, 1 + (x - 5) ** 2 / 3),
        "un point isolé": tuple(amas.T),
    }
    titres = [f"{nom} : {_titre_r(*xy)}" for nom, xy in nuages.items()]
    for axes, (u, v) in zip(panneaux(titres, "x", "y", hauteur=2.3), nuages.values(), strict=True):
        points(axes, u, v, taille=5)
        axes.set(xlim=(-0.5, 10.5), ylim=(-0.5, 10.5), xticks=[0, 5, 10], yticks=[0, 5, 10])
        axes.label_outer()


def ordinaires_et_totaux() -> None:
    nuage = np.array([[1, 2.5], [2, 1], [3, 5], [4.5, 2], [5, 7], [6.5, 4], [7, 8], [8, 5.5]])
    x, y = nuage.T
    centre = nuage.mean(axis=0)
    direction = np.linalg.svd(nuage - centre)[2][0]
    pieds = (
        np.column_stack([x, np.polyval(np.polyfit(x, y, 1), x)]),
        centre + np.outer((nuage - centre) @ direction, direction),
    )
    reperes = panneaux(["", ""], "x", "y", hauteur=3.8, orthonorme=True)
    for axes, projetes, nom in zip(reperes, pieds, ("ordinaires", "totaux"), strict=True):
        a, b = np.polyfit(projetes[:, 0], projetes[:, 1], 1)
        axes.plot([x, projetes[:, 0]], [y, projetes[:, 1]], color=ROUGE, ls="-")
        droite(axes, [0, 9], a, b)
        points(axes, x, y)
        _point_moyen(axes, x, y)
        axes.set(title=f"{nom} : a = {nombre(float(a), 2)}", xlim=(0, 9), ylim=(0, 9))
