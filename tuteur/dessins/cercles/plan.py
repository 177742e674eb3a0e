"""Les données, et ce qu'un modèle prédit dans le plan."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from tuteur.dessins import style
from tuteur.dessins.style import COULEURS, ENCRE

X1, X2 = "$x_1$", "$x_2$"
TEINTES = LinearSegmentedColormap.from_list("classes", ["#f9dda4", "white", "#9fcae8"])


def exiger_le_plan(X: Any) -> None:
    if np.shape(X)[1:] != (2,):
        raise ValueError(
            f"Cette figure se trace dans le plan : il lui faut deux attributs par exemple, et non "
            f"un tableau de forme {np.shape(X)}."
        )


def probabilite(modele: Any, points: Any) -> Any:
    """p(y = 1), d'un modèle de scikit-learn, d'un réseau Keras ou d'une simple fonction."""
    # Sur une grille, appeler un réseau est bien plus rapide que sa méthode `predict`.
    p = np.reshape(getattr(modele, "predict_proba", modele)(points), (len(points), -1))
    if p.shape[1] > 2 or (p.shape[1] == 2 and not np.allclose(p.sum(axis=1), 1, atol=1e-4)):
        raise ValueError(
            f"Ce modèle a {p.shape[1]} sorties, où la figure ne sait pas lire la probabilité de la "
            "classe 1 : terminez-le par une seule unité sigmoïde."
        )
    if not np.isfinite(p).all():
        raise ValueError("Ce modèle renvoie `nan` ou l'infini : son entraînement a-t-il divergé ?")
    if p.min() < 0 or p.max() > 1:
        raise ValueError(
            "Les sorties de ce modèle ne sont pas toutes entre 0 et 1, donc pas des probabilités : "
            "terminez-le par une unité sigmoïde."
        )
    return p[:, -1]


def nuage(X: Any, y: Any) -> None:
    axes = style.repere(X1, X2, hauteur=4.4, orthonorme=True)
    style.classes(axes, X, y, taille=4.5)
    style.legende_dessous(axes)


def nuages(jeux: Mapping[str, tuple[Any, Any]]) -> None:
    reperes = style.panneaux(list(jeux), X1, X2, hauteur=3.6, orthonorme=True)
    for axes, (X, y) in zip(reperes, jeux.values(), strict=True):
        style.classes(axes, X[:400], y[:400], taille=3.5)
        axes.plot(0, 0, "+", color=ENCRE, ms=13, mew=2, ls="none", label="origine")
    style.legende_dessous(reperes[0])


def polaires(X: Any, y: Any) -> None:
    axes = style.repere(r"angle $\theta$ (degrés)", r"rayon $\rho$", hauteur=3.4)
    z = X[:, 0] + 1j * X[:, 1]
    style.classes(axes, np.column_stack([np.angle(z, deg=True), np.abs(z)]), y, taille=4)
    axes.set(xticks=range(-180, 181, 90), ylim=(0, None))
    style.legende_dessous(axes)


def frontieres(modeles: Mapping[str, Any], X: Any, y: Any) -> None:
    """Les points et la frontière p = ½ de chaque modèle, sous son titre."""
    exiger_le_plan(X)
    seul = len(modeles) == 1
    reperes = style.panneaux(list(modeles), X1, X2, hauteur=4.2 if seul else 3.7, orthonorme=True)
    for axes, modele in zip(reperes, modeles.values(), strict=True):
        montres = slice(None if seul else 180)
        style.classes(axes, X[montres], y[montres], taille=5.5 if seul else 4.5)
        style.frontiere(axes, partial(probabilite, modele), seuil=0.5, finesse=120 if seul else 90)
    reperes[0].plot([], [], color=ENCRE, ls="-", label="frontière")
    style.legende_dessous(reperes[0])


def frontiere(modele: Any, X: Any, y: Any) -> None:
    frontieres({"": modele}, X, y)


def quadriller(axes: Axes, finesse: int) -> tuple[Any, Any, Any]:
    """Une grille qui couvre le repère : ses abscisses, ses ordonnées, et ses points en lignes."""
    u, v = np.meshgrid(*(np.linspace(*b, finesse) for b in (axes.get_xlim(), axes.get_ylim())))
    axes.grid(False)
    return u, v, np.column_stack([u.ravel(), v.ravel()])


def cartes(modeles: Mapping[str, Any], X: Any, y: Any, noms: tuple[str, str] = (X1, X2)) -> None:
    """La probabilité que chaque modèle donne à la classe 1, sous son titre, et sa frontière."""
    exiger_le_plan(X)
    colonnes = min(len(modeles), 3)
    hauteur = {1: 4.3, 2: 3.4, 3: 2.7}[colonnes]
    reperes = style.panneaux(
        list(modeles), *noms, colonnes=colonnes, hauteur=hauteur, orthonorme=noms == (X1, X2)
    )
    for axes, modele in zip(reperes, modeles.values(), strict=True):
        montres = slice(None if colonnes == 1 else 200)
        style.classes(axes, X[montres], y[montres], taille=6 - 0.7 * colonnes)
        u, v, points = quadriller(axes, 90 if colonnes == 1 else 70)
        p = probabilite(modele, points).reshape(u.shape)
        niveaux = [0, 0.1, 0.25, 0.4, 0.6, 0.75, 0.9, 1]
        fond = axes.contourf(u, v, p, levels=niveaux, cmap=TEINTES, zorder=0)
        if p.min() < 0.5 < p.max():
            axes.contour(u, v, p, levels=[0.5], colors=ENCRE, linewidths=1.5)
    for axes in reperes[1:]:
        axes.tick_params(labelleft=bool(axes.get_ylabel()))
    barre = reperes[0].figure.colorbar(fond, ax=reperes, label="probabilité $p$", shrink=0.85)
    barre.set_ticks(niveaux, labels=[f"{niveau:g}".replace(".", ",") for niveau in niveaux])
    reperes[0].plot([], [], color=ENCRE, ls="-", label="frontière")
    style.legende_dessous(reperes[0])


def chiffres(X: Any, valeurs: Any) -> None:
    """L'image la plus typique de chaque chiffre : la classe 0 en haut, la classe 1 en bas."""
    _, grille = plt.subplots(2, 5, figsize=(style.LARGEUR, 2.6))
    for chiffre, axes in enumerate(grille.flat):
        images = X[valeurs == chiffre]
        typique = images[np.linalg.norm(images - images.mean(axis=0), axis=1).argmin()]
        axes.imshow(typique.reshape(8, 8), cmap="gray_r", interpolation="none")
        axes.set(xticks=[], yticks=[], ylabel="" if chiffre % 5 else f"classe {chiffre // 5}")
        axes.spines[:].set(visible=True, color=COULEURS[chiffre // 5], linewidth=2)
