"""Les fonctions booléennes à plat : sur le carré, en mots, en réseau."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle

from tuteur.dessins import style
from tuteur.dessins.separation_lineaire.traits import demi_plans, droite, ecrire, fleche, relier
from tuteur.separabilite import VARIABLES_MAX, Certificat, Separateur, Sommet, decider, mot, sommets

NOMS = ("f = 0", "f = 1")
Unite = tuple[Sequence[float], float]


def _carre(axes: Axes, valeurs: Sequence[int], taille: float = 12, nommer: bool = True) -> None:
    if len(valeurs) != 4:
        raise ValueError(f"Un carré a 4 sommets ; vous donnez {len(valeurs)} valeurs.")
    axes.set(xlim=(-0.45, 1.45), ylim=(-0.45, 1.45))
    axes.set_axis_off()
    axes.plot([0, 1, 1, 0, 0], [0, 0, 1, 1, 0], color=style.GRIS, ls="-", lw=1)
    style.classes(axes, sommets(2), valeurs, NOMS, taille)
    for x in sommets(2) if nommer else ():
        ecrire(axes, mot(x), x, (0, 15 if x[1] else -17))


def _croiser(axes: Axes, certificat: Certificat) -> None:
    relier(axes, certificat.faux, 0)
    relier(axes, certificat.vrais, 1)


def carres(fonctions: Mapping[str, Sequence[int]]) -> None:
    """Chaque fonction sur son carré, avec une droite séparatrice s'il y en a une."""
    reperes = style.panneaux(list(fonctions), "", "", colonnes=3, hauteur=2.7, orthonorme=True)
    for axes, valeurs in zip(reperes, fonctions.values(), strict=True):
        _carre(axes, valeurs)
        if isinstance(preuve := decider(valeurs), Separateur):
            demi_plans(axes, preuve.poids, preuve.biais)
    style.legende_dessous(reperes[0])


def diagonales() -> None:
    axes = style.repere("", "", hauteur=3.2, orthonorme=True)
    _carre(axes, (0, 1, 1, 0), taille=14)
    axes.set(ylim=(-0.25, 1.25))
    _croiser(axes, Certificat(((0, 1), (1, 0)), ((0, 0), (1, 1))))
    axes.plot(0.5, 0.5, marker="s", color=style.ENCRE)
    ecrire(axes, "(½, ½)", (0.5, 0.5), (36, 0))
    style.legende_dessous(axes)


def seize_fonctions() -> None:
    tables = sorted(product((0, 1), repeat=4), key=sum)
    reperes = style.panneaux([""] * 16, "", "", colonnes=4, hauteur=1.25, orthonorme=True)
    for axes, valeurs in zip(reperes, tables, strict=True):
        _carre(axes, valeurs, taille=10, nommer=False)
        if isinstance(preuve := decider(valeurs), Separateur):
            demi_plans(axes, preuve.poids, preuve.biais)
        else:
            _croiser(axes, preuve)
    style.legende_dessous(reperes[1])


def proportions(comptes: Mapping[int, tuple[int, int]]) -> None:
    """`comptes[n]` donne le nombre de fonctions séparables, puis le nombre de fonctions."""
    axes = style.repere("nombre n de variables", "fonctions séparables (%)", hauteur=3.2)
    barres = axes.bar(list(comptes), [100 * k / total for k, total in comptes.values()], width=0.6)
    textes = [" sur ".join(map(style.nombre, compte)) for compte in comptes.values()]
    axes.bar_label(barres, textes, padding=3)
    axes.set(xticks=list(comptes), ylim=(0, 112))
    axes.grid(False, axis="x")


def mots(f: Callable[[Sommet], bool], n: int) -> None:
    """Les sommets écrits case par case, les vrais d'un côté, les faux de l'autre."""
    if not 1 <= n <= VARIABLES_MAX:
        raise ValueError(f"Cette figure écrit les 2ⁿ sommets pour n de 1 à {VARIABLES_MAX}.")
    groupes = [[x for x in sommets(n) if bool(f(x)) == classe] for classe in (0, 1)]
    lignes = -(-max(map(len, groupes)) // 2)
    reperes = style.panneaux(NOMS[::-1], "", "", hauteur=0.7 + 1.6 * lignes / n, orthonorme=True)
    for axes, classe in zip(reperes, (1, 0), strict=True):
        axes.set(xlim=(-1, 2 * n + 1.5), ylim=(1.5 * lignes - 0.8, -0.8))
        axes.set_axis_off()
        for rang, x in enumerate(groupes[classe]):
            colonne = rang // lignes if len(groupes[classe]) > lignes else 0.5
            for i, chiffre in enumerate(x):
                fond = style.COULEURS[classe] if chiffre else "white"
                encre = "white" if chiffre and classe else style.ENCRE
                u, v = i + (n + 1.5) * colonne, 1.5 * (rang % lignes)
                axes.add_patch(Rectangle((u - 0.5, v - 0.5), 1, 1, fc=fond, ec=style.GRIS, lw=0.5))
                axes.text(u, v, str(chiffre), ha="center", va="center_baseline", color=encre)


def reseau() -> None:
    axes = style.repere("", "", hauteur=2.6, orthonorme=True)
    axes.set(xlim=(-0.8, 4.8), ylim=(-1.05, 1.35))
    axes.set_axis_off()
    couches = {
        "entrées": {"x₁": (0, 0.6), "x₂": (0, -0.6)},
        "couche cachée": {"h₁": (2, 0.6), "h₂": (2, -0.6)},
        "sortie": {"ŷ": (4, 0.0)},
    }
    precedents: list[Any] = []
    for titre, unites in couches.items():
        for nom, centre in unites.items():
            fond = style.FONDS[1] if precedents else "white"
            axes.add_patch(Circle(centre, 0.28, fc=fond, ec=style.ENCRE))
            axes.text(*centre, nom, ha="center", va="center", size=13)
            for depart in precedents:
                fleche(axes, depart, centre, retrait=23)
        ecrire(axes, titre, (centre[0], 1.2))
        precedents = list(unites.values())


def _unite(reponses: set[tuple[Sommet, int]]) -> Unite:
    """Une unité à seuil qui donne ces réponses en ces sommets du carré."""
    for valeurs in product((0, 1), repeat=4):
        table = set(zip(sommets(2), valeurs, strict=True))
        if reponses <= table and isinstance(unite := decider(valeurs), Separateur):
            return unite.poids, unite.biais
    raise ValueError("Aucun réseau de trois unités à seuil ne donne ces valeurs.")


def espace_cache(cachees: Mapping[Sommet, Sommet], sorties: Mapping[Sommet, int]) -> None:
    """La figure de `deux_couches`, d'après (h₁, h₂) et la sortie en chaque sommet."""
    unites = [_unite({(x, h[k]) for x, h in cachees.items()}) for k in (0, 1)]
    deux_couches(unites, _unite({(h, sorties[x]) for x, h in cachees.items()}))


def deux_couches(cachees: Sequence[Unite], sortie: Unite) -> None:
    """Le carré des entrées, découpé par chaque unité cachée, puis son image par la couche."""
    if len(cachees) != 2 or any(np.shape(unite[0]) != (2,) for unite in (*cachees, sortie)):
        raise ValueError(
            "Cette figure montre le plan (h₁, h₂) : il lui faut deux unités cachées et une "
            "sortie, écrites chacune ((w₁, w₂), b)."
        )
    images = {x: tuple(int(np.dot(w, x) + b > 0) for w, b in cachees) for x in sommets(2)}
    valeurs = [int(np.dot(sortie[0], h) + sortie[1] > 0) for h in images.values()]
    avant, apres = style.panneaux(["entrées", "couche cachée"], "x₁", "x₂", hauteur=3.9)
    _carre(avant, valeurs)
    style.classes(apres, list(images.values()), valeurs, NOMS, taille=12)
    for h in sorted(set(images.values())):
        ecrire(apres, ", ".join(mot(x) for x in images if images[x] == h), h, (0, -17))
    for axes in (avant, apres):
        axes.set(xlim=(-0.5, 1.5), ylim=(-0.5, 1.5), xticks=(0, 1), yticks=(0, 1), aspect="equal")
        axes.set_axis_on()
        axes.grid(False)
    for (w, b), nom, trait in zip(cachees, ("h₁", "h₂"), ("--", ":"), strict=True):
        droite(avant, w, b, color=style.ENCRE, ls=trait, lw=1.3, label=f"seuil de {nom}")
    apres.set(xlabel="h₁", ylabel="h₂")
    demi_plans(apres, *sortie)
    style.legende_dessous(avant, colonnes=4)
