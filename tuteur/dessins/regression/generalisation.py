"""Un modèle face à des points qu'il n'a pas vus."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.polynomial import Polynomial

from tuteur.dessins.style import (
    BLEU,
    ENCRE,
    FONDS,
    GRIS,
    ORANGE,
    ROUGE,
    legende_dessous,
    panneaux,
    repere,
)

COURBES_MONTREES = 20


def _cadrer(reperes: Sequence[Axes], valeurs: Any, marge: float) -> None:
    """Le même cadre partout, réglé sur ces valeurs : un polynôme qui s'emballe en sort."""
    jeu = marge * (np.ptp(valeurs) or 1)
    for axes in reperes:
        axes.set_ylim(np.min(valeurs) - jeu, np.max(valeurs) + jeu)
        axes.label_outer()


def points_neufs(x_vu: Any, y_vu: Any, x_neuf: Any, y_neuf: Any, degres: Sequence[int]) -> None:
    reperes = panneaux([f"degré {d}" for d in degres], "x", "y", colonnes=3, hauteur=3.2)
    abscisses = np.concatenate([x_vu, x_neuf])
    t = np.linspace(abscisses.min(), abscisses.max(), 200)
    for axes, degre in zip(reperes, degres, strict=True):
        axes.plot(x_neuf, y_neuf, ".", ms=2.5, color=GRIS, alpha=0.6, label="points neufs")
        axes.plot(t, Polynomial.fit(x_vu, y_vu, degre)(t), "-", color=ROUGE, label="polynôme")
        axes.plot(x_vu, y_vu, "o", ms=5, color=BLEU, mec="white", mew=0.5, label="points vus")
    _cadrer(reperes, np.concatenate([y_vu, y_neuf]), 0.15)
    legende_dessous(reperes[0])


def tirages_repetes(x: Any, vraies: Any, courbes: Mapping[str, Any]) -> None:
    """Pour chaque modèle, ses prédictions en x, à une ligne par tirage."""
    reperes = panneaux(list(courbes), "x", "y", colonnes=3, hauteur=3.2)
    ordre = np.argsort(x)
    gardes = ordre[np.linspace(0, len(x) - 1, min(len(x), 90)).round().astype(int)]
    t = np.asarray(x)[gardes]
    for axes, predictions in zip(reperes, courbes.values(), strict=True):
        lignes = np.asarray(predictions)[:, gardes]
        faisceau = axes.plot(t, lignes[:COURBES_MONTREES].T, "-", color=BLEU, lw=0.6, alpha=0.45)
        faisceau[0].set_label("un tirage")
        axes.plot(t, lignes.mean(axis=0), "-", color=ROUGE, lw=2.2, label="moyenne")
        axes.plot(t, np.asarray(vraies)[gardes], "--", color=ENCRE, lw=1.3, label="f")
    _cadrer(reperes, vraies, 0.6)
    legende_dessous(reperes[0])


def plis(nombre: int) -> None:
    if nombre < 2:
        raise ValueError("Une validation croisée demande au moins deux plis.")
    axes, tours = repere("", "", hauteur=2.6), range(1, nombre + 1)
    for tour in tours:
        autres = [pli for pli in tours if pli != tour]
        axes.barh(tour, 0.94, 0.75, np.subtract(autres, 0.47), color=FONDS[1], ec=BLEU)
        axes.barh(tour, 0.94, 0.75, tour - 0.47, color=ORANGE, ec=ENCRE, hatch="//")
    axes.containers[0].set_label("apprendre")
    axes.containers[1].set_label("valider")
    axes.barh((nombre + 1) / 2, 1.2, nombre - 0.25, nombre + 0.9, color="white", ec=GRIS)
    axes.text(nombre + 1.5, (nombre + 1) / 2, "jeu\nde test", ha="center", va="center")
    axes.set_xticks(tours, [f"pli {pli}" for pli in tours])
    axes.set_yticks(tours, [f"tour {tour}" for tour in tours])
    axes.set(xlim=(0.45, nombre + 2.2), ylim=(nombre + 0.5, 0.5), frame_on=False)
    axes.tick_params(length=0)
    axes.grid(False)
    legende_dessous(axes)


def bande(x: Any, y: Any, predictions: Any, q: float) -> None:
    axes, ordre = repere("x", "y"), np.argsort(x)
    x, y, p = (np.asarray(serie)[ordre] for serie in (x, y, predictions))
    dedans = np.abs(y - p) <= q
    axes.fill_between(x, p - q, p + q, color=FONDS[1], lw=0, label="ŷ ± q")
    axes.plot(x[dedans], y[dedans], ".", ms=4, color=BLEU, label="couverts")
    axes.plot(x[~dedans], y[~dedans], "x", ms=5, color=ROUGE, label="hors de la bande")
    axes.plot(x, p, "-", color=ENCRE)
    legende_dessous(axes)
