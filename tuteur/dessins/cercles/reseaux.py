"""L'anatomie d'un réseau : son schéma, ses activations, ce que calculent ses unités."""

from collections.abc import Callable, Sequence
from itertools import pairwise, product
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import plotly.graph_objects as go
from matplotlib.ticker import MaxNLocator
from scipy.special import expit

from tuteur.dessins import relief, style
from tuteur.dessins.cercles.plan import X1, X2, exiger_le_plan, quadriller
from tuteur.dessins.style import ENCRE, GRIS

UNITES_MONTREES = 12


def schema(tailles: Sequence[int], activation: str = "tanh") -> None:
    """Un réseau à sortie sigmoïde. Une couche trop large est abrégée par des points."""
    if len(tailles) < 2 or min(tailles) < 1:
        raise ValueError("Il faut le nombre d'entrées, puis au moins une couche : `[2, 4, 1]`.")
    _, axes = plt.subplots(figsize=(style.LARGEUR, 3.3))
    hauteurs = [min(n, 7) for n in tailles]
    echelle = min(1, 4 / max(hauteurs), 6 / len(tailles))
    couches = [[(c, (n - 1) / 2 - i) for i in range(n)] for c, n in enumerate(hauteurs)]
    for c, couche in enumerate(couches):
        if tailles[c] > len(couche):
            axes.text(*couche.pop(), f"… {tailles[c]} en tout", ha="center", va="center")
    for avant, apres in pairwise(couches):
        for trait in product(avant, apres):
            axes.plot(*np.transpose(trait), color=GRIS, ls="-", lw=0.8)
    sortie, bas = len(tailles) - 1, -(max(hauteurs) + 1) / 2
    for c, couche in enumerate(couches):
        fond = "0.9" if c else "white"
        for i, centre in enumerate(couche, start=1):
            axes.plot(*centre, "o", ms=34 * echelle, mfc=fond, mec=ENCRE)
            texte = {0: f"$x_{i}$", sortie: r"$\sigma$"}.get(c, activation)
            axes.text(*centre, texte, ha="center", va="center", size=11 * echelle)
        titre = {0: "entrées", sortie: "sortie $p$"}.get(c, f"couche $H_{{{c}}}$")
        axes.text(c, bas + 0.15, titre, ha="center", size=min(11, 66 / len(tailles)))
    axes.set(xlim=(-0.35, sortie + 0.35), ylim=(bas, -bas - 0.5))
    axes.set_axis_off()


def activations() -> None:
    axes = style.repere("score $s$", "sortie de l'unité", hauteur=3.2)
    s = np.linspace(-4, 4, 81)
    for nom, sorties in (("tanh", np.tanh(s)), ("sigmoïde", expit(s)), ("ReLU", s.clip(0))):
        axes.plot(s, sorties, lw=2, label=nom)
    axes.set(ylim=(-1.2, 2.2), yticks=[-1, 0, 1, 2])
    axes.legend()


def _rangs_des_denses(reseau: Any) -> list[int]:
    rangs = [rang for rang, couche in enumerate(reseau.layers) if hasattr(couche, "units")]
    if len(rangs) < 2:
        raise ValueError("Ce réseau n'a pas de couche cachée : il n'y a pas d'unité à montrer.")
    return rangs


def _traverser(reseau: Any, rang: int, points: Any) -> Any:
    """Ce que reçoit la couche de ce rang."""
    for couche in reseau.layers[:rang]:
        if type(couche).__name__ != "InputLayer":
            points = couche(points)
    return np.asarray(points, dtype=float)


def _poids(couche: Any) -> tuple[Any, Any]:
    W, *biais = couche.get_weights()
    return W.astype(float), biais[0].astype(float) if biais else np.zeros(couche.units)


def unites(W: Any, b: Any, X: Any, y: Any) -> None:
    """Les unités tanh de poids W et de biais b."""
    _vignettes(len(b), lambda points: (points @ W + b, np.tanh(points @ W + b)), X, y)


def unites_du_reseau(reseau: Any, X: Any, y: Any) -> None:
    """Les unités de la première couche cachée, quelle que soit leur activation."""
    premiere, seconde, *_ = _rangs_des_denses(reseau)
    W, b = _poids(reseau.layers[premiere])

    def calculer(points: Any) -> tuple[Any, Any]:
        return _traverser(reseau, premiere, points) @ W + b, _traverser(reseau, seconde, points)

    _vignettes(len(b), calculer, X, y)


def _vignettes(largeur: int, calculer: Callable[[Any], tuple[Any, Any]], X: Any, y: Any) -> None:
    """La sortie de chaque unité, et où son score s'annule ; `calculer` rend scores et sorties."""
    exiger_le_plan(X)
    titres = [f"unité $h_{{{i + 1}}}$" for i in range(min(largeur, UNITES_MONTREES))]
    reperes = style.panneaux(titres, X1, X2, colonnes=3, hauteur=2.8, orthonorme=True)
    for axes in reperes:
        style.classes(axes, X[:150], y[:150], taille=4)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        u, v, points = quadriller(axes, 40)
    scores, sorties = calculer(points)
    niveaux = np.linspace(sorties.min(), sorties.max() + 1e-6, 9)
    gris = [str(ton) for ton in np.linspace(1, 0.8, 8)]
    for axes, s, h in zip(reperes, scores.T, sorties.T, strict=False):
        axes.contourf(u, v, h.reshape(u.shape), levels=niveaux, colors=gris, zorder=0)
        if s.min() < 0 < s.max():
            axes.contour(u, v, s.reshape(u.shape), levels=[0], colors=ENCRE, linewidths=1.5)
    if largeur > len(titres):
        reperes[0].figure.suptitle(f"Les {len(titres)} premières unités, sur {largeur}")
    style.legende_dessous(reperes[0])


def _section(w: Any, b: float, bornes: Any) -> Any:
    """Les sommets, dans l'ordre, du polygone où le plan w·h + b = 0 coupe un pavé."""
    sommets = []
    for axe in np.flatnonzero(w):
        for autres in product(*np.delete(bornes, axe, axis=0)):
            point = np.insert(autres, axe, 0)
            point[axe] = -(w @ point + b) / w[axe]
            if bornes[axe, 0] <= point[axe] <= bornes[axe, 1]:
                sommets.append(point)
    if len(sommets) < 3:
        raise ValueError(
            "Ce réseau donne la même classe à tous les points : aucun plan de décision ne passe "
            "entre eux. Entraînez-le plus longtemps, ou avec une autre graine."
        )
    ecarts = sommets - np.mean(sommets, axis=0)
    angles = np.arctan2(ecarts @ np.cross(w, ecarts[0]), ecarts @ ecarts[0])
    return np.array(sommets)[np.argsort(angles)]


def espace_du_reseau(reseau: Any, X: Any, y: Any) -> go.Figure:
    """L'espace caché que lit la dernière unité de ce réseau."""
    sortie = _rangs_des_denses(reseau)[-1]
    return espace_cache(_traverser(reseau, sortie, X), y, *_poids(reseau.layers[sortie]))


def espace_cache(H: Any, y: Any, w: Any, b: Any) -> go.Figure:
    """Les sorties H de trois unités cachées, et le plan de l'unité (w, b) qui les lit."""
    W, b = np.asarray(w, dtype=float).reshape(len(w), -1), np.ravel(b)
    if W.shape != (3, 1):
        raise ValueError(
            "Cette vue a un axe par unité de la dernière couche cachée : il en faut 3, lues par "
            f"une seule sortie. Ce réseau en a {len(W)}, lues par {len(b)}."
        )
    w = W[:, 0]
    bornes = np.column_stack([H.min(axis=0) - 0.05, H.max(axis=0) + 0.05])
    sommets = _section(w, b[0], bornes).round(3)
    n = len(sommets)
    plan = go.Mesh3d(
        **dict(zip("xyz", sommets.T.tolist(), strict=True)),
        i=[0] * (n - 2),
        j=list(range(1, n - 1)),
        k=list(range(2, n)),
        color=GRIS,
        opacity=0.45,
        name="plan de décision",
        showlegend=True,
        hoverinfo="skip",
    )
    # L'œil est presque dans le plan, pour qu'on le voie passer entre les classes.
    normale = w / np.linalg.norm(w)
    tangente = np.cross(normale, [0, 0, 1] if normale[:2].any() else [1, 0, 0])
    montee = np.cross(tangente, normale)
    regard = tangente + 0.3 * montee + 0.12 * np.sign(normale[2]) * normale
    x1, x2, x3 = (2.25 * regard / np.linalg.norm(regard)).round(2).tolist()
    return relief.vue([*relief.classes(H.round(3), y), plan], ("h₁", "h₂", "h₃"), (x1, x2, x3))


def dents(x: Any, sorties: Sequence[Any]) -> None:
    """La sortie d'un réseau à une entrée après 1, 2, 3… couches, et les classes qu'en tire ½."""
    titres = [f"{k} couche{'s' * (k > 1)}" for k in range(1, len(sorties) + 1)]
    reperes = style.panneaux(titres, "$x$", "sortie", colonnes=2, hauteur=2.1)
    for axes, h in zip(reperes, sorties, strict=True):
        axes.axvspan(0, 1, color=style.FONDS[0], lw=0, label="classe 0")
        axes.fill_between(x, 0, 1, where=h >= 0.5, color=style.FONDS[1], lw=0, label="classe 1")
        axes.plot(x, h, color=ENCRE, ls="-", lw=1.5)
        axes.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        axes.grid(False)
    style.legende_dessous(reperes[0])
