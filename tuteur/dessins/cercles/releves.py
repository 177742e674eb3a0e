"""Les points du plan, élevés à la hauteur d'un attribut."""

from collections.abc import Callable
from typing import Any

import numpy as np
import plotly.graph_objects as go

from tuteur.dessins import relief
from tuteur.dessins.style import GRIS


def _releve(
    X: Any, y: Any, attribut: Callable[[Any], Any], seuil: float, nom: str, maillage: Any
) -> go.Figure:
    """Les points et un maillage du plan, élevés à la hauteur d'un attribut ; le plan du seuil."""

    def elever(points: Any) -> Any:
        return np.column_stack([points, attribut(points)]).round(3)

    fils = [
        np.vstack([elever(np.column_stack([fil.real, fil.imag])), [np.nan] * 3]) for fil in maillage
    ]
    u, v = np.meshgrid(*np.column_stack([X.min(axis=0), X.max(axis=0)]))
    traces = [
        *relief.classes(elever(X), y, taille=2.5),
        relief.surface(u, v, np.full(u.shape, seuil), "plan de décision"),
        relief.ligne(np.vstack(fils), couleur=GRIS, epaisseur=1.5),
    ]
    return relief.vue(traces, ("x₁", "x₂", nom), oeil=(1.6, -1.4, 0.4))


def bol(X: Any, y: Any, seuil: float) -> go.Figure:
    """Le paraboloïde de l'attribut radial, et le cercle où le plan de décision le coupe."""
    tour = np.exp(1j * np.linspace(0, 2 * np.pi, 49))
    rayons = np.linspace(0, np.linalg.norm(X, axis=1).max(), 12)
    maillage = [*np.outer(tour[:-1:4], rayons), rayons[-1] * tour]
    vue = _releve(X, y, lambda points: (points**2).sum(axis=1), seuil, "r", maillage)
    cercle = np.sqrt(seuil) * tour
    coupe = np.column_stack([cercle.real, cercle.imag, np.full(len(tour), seuil)])
    return vue.add_trace(relief.ligne(coupe.round(3), "frontière"))


def selle(X: Any, y: Any, attribut: Callable[[Any], Any], seuil: float) -> go.Figure:
    # Un nombre pair de fils évite les axes, où l'attribut de l'étudiant peut ne pas être défini.
    cotes = np.linspace(-1, 1, 8) * np.abs(X).max()
    grille = cotes + 1j * cotes[:, None]
    return _releve(X, y, attribut, seuil, "attribut", [*grille, *grille.T])
