"""Des scores aux probabilités, aux pertes et aux décisions."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from tuteur.dessins import style
from tuteur.dessins.cercles.plan import probabilite
from tuteur.dessins.style import BLEU, COULEURS, ENCRE, GRIS, ORANGE, VERT

R = "$r = x_1^2 + x_2^2$"
POINTILLE: dict[str, Any] = {"color": GRIS, "ls": ":", "lw": 1.2}


def sigmoide() -> None:
    axes = style.repere("score $s$", r"probabilité $\sigma(s)$", hauteur=3.1)
    s = np.linspace(-6, 6, 121)
    axes.plot(s, expit(s), color=ENCRE, lw=2)
    axes.axhline(0.5, **POINTILLE)
    for classe, bord in enumerate((-6, 6)):
        axes.axvspan(0, bord, color=style.FONDS[classe], zorder=0)
        axes.text(0.6 * bord, 0.56, f"on prédit {classe}", ha="center")
    axes.set(xlim=(-6, 6), yticks=[0, 0.5, 1])
    axes.grid(False)


def entropie_croisee() -> None:
    axes = style.repere("probabilité $p$ donnée à la classe 1", "perte d'un exemple", hauteur=3.3)
    p = np.linspace(0.01, 0.99, 99)
    axes.plot(p, -np.log(p), color=BLEU, ls="-", lw=2, label=r"$y = 1$ : $-\ln\,p$")
    axes.plot(p, -np.log(1 - p), color=ORANGE, ls="--", lw=2, label=r"$y = 0$ : $-\ln(1 - p)$")
    axes.plot(0.5, np.log(2), "o", color=ENCRE)
    axes.text(0.5, 0.95, "ln 2", ha="center")
    axes.set(xlim=(0, 1), ylim=(0, 4.5))
    axes.legend(loc="upper center")


def deux_pertes() -> None:
    """Ce que coûte un exemple de classe 1, selon son score."""
    axes = style.repere("score $s$ d'un exemple de classe 1", "perte", hauteur=3.2)
    s = np.linspace(-6, 6, 121)
    axes.plot(s, -np.log(expit(s)), lw=2, label=r"entropie croisée $-\ln\,p$")
    axes.plot(s, expit(-s) ** 2, lw=2, label="carré de l'écart $(1 - p)^2$")
    axes.set(xlim=(-6, 6), ylim=(0, 4))
    axes.legend()


def _marquer(axes: Axes, seuil: float | None) -> None:
    if seuil is not None:
        axes.axvline(seuil, color=ENCRE, ls="--", label=f"seuil $r^*$ = {style.nombre(seuil, 3)}")


def histogramme(r: Any, y: Any, seuil: float | None = None) -> None:
    axes = style.repere(R, "nombre de points", hauteur=3.3)
    bords = np.linspace(0, r.max(), 25 if seuil is None else 51)
    for classe, masque in style.masques(y):
        effectifs, _ = np.histogram(r[masque], bords)
        couleur = COULEURS[classe]
        axes.stairs(
            effectifs,
            bords,
            fill=True,
            # En SVG, des hachures ne se voient pas sur un fond translucide de même couleur.
            fc=(couleur, 0.3) if classe else "none",
            ec=couleur,
            lw=1.5,
            ls="-",
            hatch="" if classe else "///",
            label=f"classe {classe}",
        )
    _marquer(axes, seuil)
    axes.legend()


def probabilites(modeles: Mapping[str, Any], r: Any, y: Any, seuil: float | None = None) -> None:
    """La probabilité que chaque modèle à un attribut donne à la classe 1."""
    axes = style.repere(R, "probabilité de la classe 1", hauteur=3.4)
    grille = np.linspace(0, r.max(), 150)[:, None]
    for (nom, modele), trait, couleur in zip(
        modeles.items(), cycle(("-", "--", "-.", ":")), cycle((ENCRE, style.ROUGE, VERT))
    ):
        axes.plot(grille, probabilite(modele, grille), color=couleur, ls=trait, lw=2, label=nom)
    style.classes(axes, np.column_stack([r, y])[:200], y[:200])
    axes.axhline(0.5, **POINTILLE)
    _marquer(axes, seuil)
    axes.set_yticks([0, 0.5, 1])
    axes.legend(loc="upper right")


def erreurs_selon_le_seuil(y: Any, p: Any, prix: float) -> None:
    """Les deux sortes d'erreurs et leur coût, quand un faux négatif vaut `prix` faux positifs."""
    axes = style.repere("seuil de décision $t$", "nombre d'erreurs, ou coût", hauteur=3.5)
    seuils = np.linspace(0.02, 0.98, 97)
    alertes = p > seuils[:, None]
    FP, FN = (alertes & (y == 0)).sum(axis=1), (~alertes & (y == 1)).sum(axis=1)
    axes.plot(seuils, FP, color=ORANGE, ls="--", lw=2, label="faux positifs")
    axes.plot(seuils, FN, color=BLEU, ls="-.", lw=2, label="faux négatifs")
    axes.plot(seuils, FP + prix * FN, color=ENCRE, ls="-", lw=2, label=f"coût FP + {prix:g} FN")
    axes.set(xlim=(0, 1), ylim=(0, 200))
    style.legende_dessous(axes)


def intervalles(centres: Any, marges: Any, vraie: float) -> None:
    """Un intervalle par jeu de test ; ceux qui manquent la vraie valeur ressortent."""
    axes = style.repere("numéro du jeu de test", "exactitude", hauteur=3.4)
    rangs, contient = np.arange(1, len(centres) + 1), np.abs(centres - vraie) <= marges
    for choisis, couleur, marque, nom in (
        (contient, BLEU, "o", "la contient"),
        (~contient, style.ROUGE, "X", "la manque"),
    ):
        axes.errorbar(
            rangs[choisis],
            centres[choisis],
            marges[choisis],
            ls="none",
            marker=marque,
            ms=5,
            color=couleur,
            label=nom,
        )
    axes.axhline(vraie, color=ENCRE, ls="--", lw=1.2, label="vraie exactitude")
    style.legende_dessous(axes)


def courbes(pertes: Mapping[str, Sequence[float]]) -> None:
    """Des pertes, époque par époque, et le repère ln 2."""
    axes = style.repere("époque", "entropie croisée moyenne", hauteur=3.5)
    for nom, valeurs in pertes.items():
        axes.plot(range(1, len(valeurs) + 1), valeurs, lw=2, label=nom)
    axes.axhline(np.log(2), label="ln 2", **POINTILLE)
    axes.set(xlim=(0, None), ylim=(0, None))
    style.legende_dessous(axes, colonnes=4)
