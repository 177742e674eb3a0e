"""Les noyaux eux-mêmes, et ce que l'on mesure sur eux : scores, durées, erreurs."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, NullLocator

from tuteur.dessins import style

_DECIMAL = FuncFormatter(lambda valeur, _: style.nombre(float(valeur)))


def _noyaux(U: Any, v: Any) -> dict[str, Any]:
    """Les cinq noyaux entre chaque point de U et v, pour γ = 1."""
    distance = np.linalg.norm(U - v, axis=-1)
    return {
        "linéaire": U @ v,
        "polynomial (d = 2, c = 1)": (U @ v + 1) ** 2,
        "gaussien": np.exp(-(distance**2)),
        "exponentiel": np.exp(-distance),
        "laplacien": np.exp(-np.abs(U - v).sum(axis=-1)),
    }


def profils() -> None:
    u = np.linspace(-2, 4, 121)
    courbes = list(_noyaux(u[:, None], np.ones(1)).items())
    reperes = style.panneaux(["", ""], "u", "k(u, 1)")
    for axes, paire in zip(reperes, (courbes[:2], courbes[2:4]), strict=True):
        for nom, k in paire:
            axes.plot(u, k, label=nom)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False)


def lignes_de_niveau() -> None:
    u1, u2 = np.meshgrid(np.linspace(-1, 3, 41), np.linspace(-1.5, 2.5, 41))
    v = np.array([1, 0.5])
    cartes = _noyaux(np.stack([u1, u2], axis=-1), v)
    titres = [nom.split()[0] for nom in cartes]
    reperes = style.panneaux(titres, "u₁", "u₂", colonnes=3, hauteur=2.35, orthonorme=True)
    for axes, k in zip(reperes, cartes.values(), strict=True):
        niveaux = np.linspace(k.min(), k.max(), 8)
        axes.contourf(u1, u2, k, levels=niveaux, cmap="Blues")
        axes.plot(*v, "*", ms=11, color=style.ROUGE, mec="white", mew=0.6)
        axes.grid(False)
    reperes[-1].text(1.2, 0.5, "Plus c'est foncé,\nplus k est grand.", transform=axes.transAxes)
    reperes[-1].texts[0].set_in_layout(False)


def scores_selon_gamma(gammas: Any, entrainement: Sequence[float], test: Sequence[float]) -> None:
    axes = style.repere("γ (échelle logarithmique)", "exactitude", hauteur=3.4)
    axes.semilogx(gammas, entrainement, marker="o", ms=4, label="entraînement")
    axes.semilogx(gammas, test, marker="s", ms=4, label="test")
    axes.xaxis.set_major_formatter(_DECIMAL)
    axes.legend(loc="lower left")


def grams(matrices: Mapping[float, Any]) -> None:
    titres = [f"γ = {style.nombre(gamma)}" for gamma in matrices]
    reperes = style.panneaux(titres, "exemple j", "exemple i", colonnes=3, hauteur=2.4)
    for axes, K in zip(reperes, matrices.values(), strict=True):
        image = axes.imshow(K, cmap="Blues", vmin=0, vmax=1, interpolation="none")
        axes.grid(False)
    axes.figure.colorbar(image, ax=reperes, shrink=0.65, label="noyau")


def ridge(x: Any, y: Any, grille: Any, courbes: Mapping[float, Any]) -> None:
    axes = style.repere("x", "y")
    for gamma, predictions in courbes.items():
        axes.plot(grille, predictions, lw=1.4, label=f"γ = {style.nombre(gamma)}")
    axes.plot(grille, np.sin(grille), ":", color=style.GRIS, label="sin x")
    axes.plot(x, y, "o", ms=4, color=style.ENCRE, label="exemples")
    axes.legend(loc="lower left")


def grille_de_reglages(recherche: Any) -> None:
    """Les scores d'un `GridSearchCV` sur `C` et `gamma`."""
    tarifs, gammas = recherche.param_grid["C"], recherche.param_grid["gamma"]
    scores = recherche.cv_results_["mean_test_score"].reshape(len(tarifs), len(gammas))
    axes = style.repere("γ", "C", hauteur=3.4)
    axes.imshow(scores, cmap="Blues", origin="lower", aspect="auto", interpolation="none")
    axes.set_xticks(range(len(gammas)), map(style.nombre, gammas))
    axes.set_yticks(range(len(tarifs)), map(style.nombre, tarifs))
    axes.grid(False)
    for (i, j), score in np.ndenumerate(scores):
        fonce = score - scores.min() > 0.6 * np.ptp(scores)
        couleur = "white" if fonce else "black"
        axes.text(j, i, style.nombre(score, 2), ha="center", va="center", color=couleur)
    i, j = divmod(recherche.best_index_, len(gammas))
    axes.add_patch(Rectangle((j - 0.47, i - 0.45), 0.94, 0.9, fill=False, ec=style.ORANGE, lw=3))


def couts(selon_n: Mapping[int, Any], selon_m: Mapping[int, Any]) -> None:
    reperes = style.panneaux(["exemples fixés", "attributs fixés"], "", "durée (ms)", hauteur=3.5)
    abscisses = ("nombre d'attributs n", "nombre d'exemples m")
    for axes, durees, nom in zip(reperes, (selon_n, selon_m), abscisses, strict=True):
        explicite, noyau = 1000 * np.array(list(durees.values())).T
        axes.loglog(list(durees), explicite, marker="o", label="attributs explicites")
        axes.loglog(list(durees), noyau, marker="s", label="noyau")
        axes.set_xticks(list(durees), map(style.nombre, durees))
        axes.set_xlabel(nom)
        axes.yaxis.set_major_formatter(_DECIMAL)
        axes.xaxis.set_minor_locator(NullLocator())
        axes.yaxis.set_minor_locator(NullLocator())
    reperes[1].sharey(reperes[0])
    reperes[0].autoscale()
    style.legende_dessous(reperes[0])


def chiffres_mal_lus(images: Any, vrais: Any, lus: Any) -> None:
    erreurs = np.flatnonzero(vrais != lus)
    _, reperes = plt.subplots(1, len(erreurs), figsize=(style.LARGEUR, 1.9), squeeze=False)
    for axes, j in zip(reperes[0], erreurs, strict=True):
        axes.imshow(images[j].reshape(8, 8), cmap="gray_r", interpolation="none")
        axes.set_title(f"un {vrais[j]}, lu {lus[j]}")
        axes.axis("off")
