"""Les manchots de Palmer."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from matplotlib.axes import Axes

from tuteur.dessins import relief
from tuteur.dessins.regression.droites import droite
from tuteur.dessins.style import BLEU, ENCRE, classes, legende_dessous, repere
from tuteur.donnees import ESPECES, MESURES

NAGEOIRE, BEC, MASSE = "nageoire (mm)", "longueur du bec (mm)", "masse (g)"


def _par_espece(x: Any, y: Any, especes: Any, nom_x: str, nom_y: str) -> Axes:
    axes = repere(nom_x, nom_y, hauteur=4.1)
    classes(axes, np.column_stack([x, y]), [ESPECES.index(e) for e in especes], ESPECES, taille=5)
    return axes


def _colonnes(mesures: Any, especes: Any, *noms: str) -> list[Any]:
    """Ces mesures, puis l'espèce : dans une table, ou dans ce que rend `mesures_manchots`."""
    if especes is None:
        return [mesures[nom].to_numpy() for nom in (*noms, "espece")]
    return [*(mesures[:, MESURES.index(nom)] for nom in noms), especes]


def manchots(mesures: Any, especes: Any = None) -> None:
    x, y, especes = _colonnes(mesures, especes, "nageoire", "masse")
    _par_espece(x, y, especes, NAGEOIRE, MASSE).legend()


def residus_par_espece(nageoires: Any, residus: Any, especes: Any) -> None:
    axes = _par_espece(nageoires, residus, especes, NAGEOIRE, "résidu (g)")
    axes.axhline(0, color=ENCRE, lw=1)
    legende_dessous(axes)


def becs(mesures: Any, especes: Any = None) -> None:
    x, y, especes = _colonnes(mesures, especes, "longueur_bec", "hauteur_bec")
    axes = _par_espece(x, y, especes, BEC, "hauteur du bec (mm)")
    for rang, espece in enumerate(np.unique(especes)):
        u, v = x[especes == espece], y[especes == espece]
        droite(axes, u, *np.polyfit(u, v, 1), label="" if rang else "par espèce")
    droite(axes, x, *np.polyfit(x, y, 1), ls="--", lw=2.2, label="toutes espèces")
    legende_dessous(axes)


def plan_des_manchots(X: Any, y: Any, w: Any) -> go.Figure:
    if np.shape(X)[1:] != (2,) or len(w) != 3:
        raise ValueError("Un plan ne se dessine que pour deux attributs et trois coefficients.")
    u, v = np.meshgrid(*(np.linspace(colonne.min(), colonne.max(), 6) for colonne in X.T))
    traces = [
        relief.points(np.column_stack([X, y]), "manchots", BLEU, taille=2.5),
        relief.surface(u, v, w[0] + w[1] * u + w[2] * v, "plan des moindres carrés"),
    ]
    return relief.vue(traces, [NAGEOIRE, "bec (mm)", MASSE], oeil=(-0.9, -1.9, 0.6))
