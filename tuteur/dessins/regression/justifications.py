"""Deux regards sur les moindres carrés : la vraisemblance et la projection."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from tuteur.dessins import relief
from tuteur.dessins.regression.droites import droite, points
from tuteur.dessins.style import BLEU, ENCRE, GRIS, ROUGE, VERT, nombre, panneaux


def cloches(x: Any, y: Any, droites: Sequence[tuple[float, float]], sigma: float) -> None:
    """En chaque abscisse, la densité du bruit autour de la droite, couchée vers la droite."""
    if sigma <= 0:
        raise ValueError("L'écart-type du bruit doit être strictement positif.")
    x, y, t = np.asarray(x), np.asarray(y), np.linspace(-3, 3, 41)
    largeur = 0.8 * (np.ptp(x) or 1) / len(x)
    titres = [f"a = {nombre(a)} ; b = {nombre(b)}" for a, b in droites]
    reperes = panneaux(titres, "x", "y", hauteur=3.6)
    for axes, (a, b) in zip(reperes, droites, strict=True):
        for u in x:
            axes.plot(u + largeur * np.exp(-(t**2) / 2), a * u + b + sigma * t, "-", color=GRIS)
        hauteurs = largeur * np.exp(-(((y - a * x - b) / sigma) ** 2) / 2)
        axes.hlines(y, x, x + hauteurs, color=ROUGE, lw=2.5)
        droite(axes, x, a, b)
        points(axes, x, y)
    limites = [borne for axes in reperes for borne in axes.get_ylim()]
    for axes in reperes:
        axes.set_ylim(min(limites), max(limites))


def projection(x: Any, y: Any) -> go.Figure:
    if len(x) != 3 or len(y) != 3 or len(set(x)) < 2:
        raise ValueError("Il faut trois exemples, un par axe, et deux abscisses distinctes.")
    X, y, origine = np.column_stack([np.ones(3), x]), np.asarray(y), np.zeros(3)
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    pied = X @ w
    b, a = np.meshgrid(*([min(0, v) - 0.5, max(1, v) + 0.8] for v in w))
    nappe = np.multiply.outer(X[:, 0], b) + np.multiply.outer(X[:, 1], a)
    traces = [
        relief.surface(nappe[0], nappe[1], nappe[2], "les droites", opacite=0.3),
        relief.ligne([X[:, 0], origine, X[:, 1]], "colonnes de X", VERT, 6),
        relief.ligne([y, origine, pied], couleur=GRIS, epaisseur=2),
        relief.ligne([y, pied], "résidu e", ROUGE, 6),
        relief.points([y], "y", BLEU, 6),
        relief.points([pied], "ŷ", ENCRE, 5, "square"),
    ]
    figure = relief.vue(traces, [f"exemple {j}" for j in (1, 2, 3)], oeil=(2.1, 0.2, 0.35))
    # L'angle droit ne se voit que si les trois axes ont la même échelle.
    tous = np.column_stack([nappe.reshape(3, -1), y])
    centres, rayon = (tous.min(1) + tous.max(1)) / 2, np.ptp(tous, axis=1).max() / 2
    for lettre, centre in zip("xyz", centres, strict=True):
        figure.update_scenes({f"{lettre}axis_range": [centre - rayon, centre + rayon]})
    return figure
