"""Un plan dans l'espace : en relief, ou sur un cube en perspective cavalière."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import plotly.graph_objects as go
from matplotlib.axes import Axes
from scipy.spatial import ConvexHull

from tuteur.dessins import relief, style
from tuteur.dessins.separation_lineaire.carres import NOMS
from tuteur.dessins.separation_lineaire.traits import ecrire, exiger_attributs, relier
from tuteur.separabilite import Separateur, decider, mot, sommets

SOMMETS = np.array(sommets(3))
ARETES = np.array([(u, v) for u, v in combinations(SOMMETS, 2) if np.abs(u - v).sum() == 1])
# x₁ vers le lecteur, x₂ vers la droite, x₃ vers le haut.
PERSPECTIVE = np.array([[-0.52, -0.24], [1, 0], [0, 1]])
# Les noms que traverserait une arête ou une diagonale, décalés en points typographiques.
DECALAGES = {"000": (-18, 9), "001": (-18, 9), "110": (18, -9), "111": (-8, 12)}


def _section(w: Any, b: float, aretes: Any = ARETES) -> Any:
    """Le polygone selon lequel le plan coupe un pavé ; il est vide si le plan ne le tranche pas."""
    exiger_attributs(w, 3)
    scores = aretes @ np.asarray(w) + b
    if not scores.min() < 0 < scores.max():
        return np.empty((0, 3))
    coupees = scores[:, 0] * scores[:, 1] < 0
    traversees = [
        (t * u - s * v) / (t - s)
        for (u, v), (s, t) in zip(aretes[coupees], scores[coupees], strict=True)
    ]
    points = np.vstack([*traversees, np.unique(aretes[scores == 0], axis=0)])
    rayons = points - points.mean(axis=0)
    normal = np.cross(w, rayons[0])
    return points[np.argsort(np.arctan2(rayons @ normal, rayons @ rayons[0]))]


def _plan(polygone: Any) -> list[Any]:
    if not len(polygone):
        raise ValueError("Ces poids ne définissent aucun plan qui tranche le volume dessiné.")
    x, y, z = polygone.round(4).T.tolist()
    rangs = list(range(1, len(polygone) - 1))
    face = go.Mesh3d(
        x=x,
        y=y,
        z=z,
        i=[0] * len(rangs),
        j=rangs,
        k=[rang + 1 for rang in rangs],
        color=style.GRIS,
        opacity=0.4,
        name="frontière",
        showlegend=True,
        hoverinfo="skip",
    )
    return [face, relief.ligne([*polygone, polygone[0]], epaisseur=3)]


def _noms(points: Any, textes: Sequence[str]) -> go.Scatter3d:
    x, y, z = np.asarray(points).T.tolist()
    return go.Scatter3d(
        x=x,
        y=y,
        z=z,
        mode="text",
        text=list(textes),
        textposition="middle center",
        showlegend=False,
        hoverinfo="skip",
    )


def quatre_exemples(X: Any, y: Any, w: Any) -> go.Figure:
    exiger_attributs(X, 3)
    bas, haut = np.minimum(X.min(axis=0) - [0.5, 1, 0], 0), np.maximum(X.max(axis=0) + 0.5, 0)
    aplombs = [point for x in X for point in (x, x * [1, 1, 0], [np.nan] * 3)]
    traces = [
        *relief.classes(X, y, taille=7),
        *_plan(_section(w, 0, bas + ARETES * (haut - bas))),
        relief.ligne(aplombs, couleur=style.GRIS, epaisseur=2),
        _noms(X + np.array([-0.15, -0.25, 0.2]), [f"j = {j}" for j in range(1, len(X) + 1)]),
        relief.points(np.zeros((1, 3)), "origine", style.ENCRE, 4, "square"),
    ]
    return relief.vue(traces, ("x₁", "x₂", "x₃"), oeil=(1.75, -1.3, 0.9))


def cube_en_relief(w: Any, b: float) -> go.Figure:
    aretes = [point for u, v in ARETES for point in (u, v, [np.nan] * 3)]
    section = _section(w, b)
    plan, vrais = _plan(section), SOMMETS @ w + b > 0
    morceau = ConvexHull(np.vstack([SOMMETS[vrais], section]))
    x, y, z = morceau.points.round(4).T.tolist()
    i, j, k = morceau.simplices.T.tolist()
    decalages = (SOMMETS - 0.5) * [0.1, 0, 0.26]
    decalages[0b101] = (0.09, 0, -0.06)  # au-dessus, une arête traverserait ce nom
    traces = [
        *relief.classes(SOMMETS, vrais, NOMS, taille=8),
        go.Mesh3d(x=x, y=y, z=z, i=i, j=j, k=k, color=style.BLEU, opacity=0.2, hoverinfo="skip"),
        relief.ligne(aretes, couleur=style.GRIS, epaisseur=3),
        *plan,
        _noms(SOMMETS + decalages, [mot(x) for x in SOMMETS]),
    ]
    figure = relief.vue(traces, ("x₁", "x₂", "x₃"), oeil=(0.8, -1.85, 0.6))
    return figure.update_scenes({f"{axe}axis": {"tickvals": []} for axe in "xyz"})


def _cube(axes: Axes, valeurs: Sequence[int]) -> None:
    if len(valeurs) != 8:
        raise ValueError(f"Un cube a 8 sommets ; vous donnez {len(valeurs)} valeurs.")
    axes.set(xlim=(-0.9, 1.38), ylim=(-0.44, 1.2))
    axes.set_axis_off()
    for arete in ARETES:
        cachee = [0, 0, 0] in arete.tolist()
        axes.plot(*(arete @ PERSPECTIVE).T, color=style.GRIS, lw=1, ls=":" if cachee else "-")
    style.classes(axes, SOMMETS @ PERSPECTIVE, valeurs, NOMS, taille=12)
    for x in SOMMETS:
        ecrire(axes, mot(x), x @ PERSPECTIVE, DECALAGES.get(mot(x), (20 if x[1] else -20, 0)))


def cube(valeurs: Sequence[int]) -> None:
    axes = style.repere("", "", hauteur=3.4, orthonorme=True)
    _cube(axes, valeurs)
    style.legende_dessous(axes)


def deux_cubes(*fonctions: Sequence[int]) -> None:
    """Chaque fonction sur son cube, avec la preuve qui la concerne."""
    reperes = style.panneaux([""] * len(fonctions), "", "", hauteur=3.4, orthonorme=True)
    for axes, valeurs in zip(reperes, fonctions, strict=True):
        _cube(axes, valeurs)
        preuve = decider(valeurs)
        if isinstance(preuve, Separateur):
            contour = _section(preuve.poids, preuve.biais) @ PERSPECTIVE
            axes.fill(*contour.T, fc=f"{style.GRIS}55", ec=style.ENCRE, ls="-")
            axes.set_title("un plan" if len(contour) else "un plan, hors du cube")
        else:
            for classe, points in enumerate((preuve.faux, preuve.vrais)):
                relier(axes, np.array(points) @ PERSPECTIVE, classe)
            axes.set_title(" = ".join(" + ".join(map(mot, p)) for p in (preuve.vrais, preuve.faux)))
    style.legende_dessous(reperes[0])
