"""Le style commun des vues 3D.

Une vue ne contient que des `Scatter3d`, des `Surface` et des `Mesh3d` aux triangles explicites :
c'est ce que l'édition sait redessiner en image fixe.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import plotly.io as pio

from tuteur.dessins.style import COULEURS, ENCRE, GRIS, masques, noms_des_classes

# Dans un carnet, la barre de Plotly est en anglais et propose d'envoyer la figure en ligne.
for _rendu in ("plotly_mimetype", "colab"):
    pio.renderers[_rendu].config = {"displayModeBar": False}

# Plotly n'a pas de triangle en 3D : le losange en tient lieu.
SYMBOLES = ("diamond", "circle", "square")


def _alleger(valeurs: Any) -> list[Any]:
    """Cinq chiffres suffisent à l'œil, et pèsent trois fois moins."""
    arrondir = np.vectorize(lambda v: float(f"{v:.5g}"), otypes=[float])
    return list(arrondir(np.asarray(valeurs, dtype=float)).tolist())


def _coordonnees(P: Any) -> dict[str, list[Any]]:
    return dict(zip("xyz", _alleger(np.asarray(P).T), strict=True))


def points(
    P: Any, nom: str, couleur: str = ENCRE, taille: float = 3, symbole: str = "circle"
) -> go.Scatter3d:
    marqueur = {"size": taille, "color": couleur, "symbol": symbole}
    return go.Scatter3d(**_coordonnees(P), mode="markers", marker=marqueur, name=nom)


def classes(
    P: Any, y: Any, noms: Sequence[str] | None = None, taille: float = 3
) -> list[go.Scatter3d]:
    """Les points de P (trois colonnes), une couleur et un symbole par classe."""
    noms = noms or noms_des_classes(y)
    return [
        points(np.asarray(P)[masque], noms[rang], COULEURS[rang], taille, SYMBOLES[rang])
        for rang, masque in masques(y)
    ]


def ligne(P: Any, nom: str = "", couleur: str = ENCRE, epaisseur: float = 4) -> go.Scatter3d:
    """Une ligne brisée ; une rangée de NaN l'interrompt. Sans nom, elle n'a pas de légende."""
    trait = {"color": couleur, "width": epaisseur}
    return go.Scatter3d(**_coordonnees(P), mode="lines", line=trait, name=nom, showlegend=bool(nom))


def surface(
    x: Any, y: Any, z: Any, nom: str, couleur: str | None = GRIS, opacite: float = 0.45
) -> go.Surface:
    """Une nappe sur une grille : unie, ou colorée selon z si `couleur` vaut None."""
    return go.Surface(
        x=_alleger(x),
        y=_alleger(y),
        z=_alleger(z),
        name=nom,
        colorscale=[[0, couleur], [1, couleur]] if couleur else "Cividis",
        opacity=opacite,
        showscale=False,
        showlegend=bool(nom and couleur),
        hoverinfo="skip",
    )


def vue(
    traces: Sequence[Any],
    axes: Sequence[str],
    oeil: tuple[float, float, float] = (1.5, -1.5, 0.7),
) -> go.Figure:
    """La figure, vue depuis `oeil`. Terminez la cellule par elle pour l'afficher."""
    scene: dict[str, Any] = {
        f"{lettre}axis": {
            "title": {"text": titre},
            "gridcolor": "#d9dee3",
            "zeroline": False,
            "showspikes": False,
            "nticks": 6,
            "exponentformat": "none",
        }
        for lettre, titre in zip("xyz", axes, strict=True)
    }
    scene["camera"] = {"eye": dict(zip("xyz", oeil, strict=True)), "center": {"z": -0.15}}
    scene["aspectmode"] = "cube"
    return go.Figure(
        list(traces),
        layout={
            "template": "none",
            "scene": scene,
            "height": 480,
            "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
            "legend": {"orientation": "h", "x": 0, "y": 0, "itemsizing": "constant"},
            "separators": ",\u202f",
            "paper_bgcolor": "white",
            "font": {"color": ENCRE},
        },
    )
