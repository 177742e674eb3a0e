"""Les fonctions booléennes à plat : sur le carré, en mots, en réseau."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle

from tuteur.dessins import style
from tuteur.dessins.separation_lineaire.traits import demi_plans, droite, ecrire, fleche, relier
from tuteur.separabilite import Certificat, Separateur, Sommet, decider, mot, sommets

NOMS = ("f = 0", "f = 1")


def _carre(axes: Axes, valeurs: Sequence[int], taille: float = 12, nommer: bool = True) -> None:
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
    titres = ["f = 1 : uns consécutifs", "f = 0 : au moins un trou"]
    reperes = style.panneaux(titres, "", "", hauteur=3.1, orthonorme=True)
    for axes, classe in zip(reperes, (1, 0), strict=True):
        axes.set(xlim=(-1, 2 * n + 1.5), ylim=(8.2, -0.8))
        axes.set_axis_off()
        for rang, x in enumerate(x for x in sommets(n) if f(x) == classe):
            for i, chiffre in enumerate(x):
                fond = style.COULEURS[classe] if chiffre else "white"
                encre = "white" if chiffre and classe else style.ENCRE
                u = i + (n + 1.5) * (rang // 6 if classe else 0.5)
                v = 1.5 * (rang % 6)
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


def espace_cache(cachees: Mapping[Sommet, Sommet], sorties: Mapping[Sommet, int]) -> None:
    """Le carré des entrées, découpé par chaque unité cachée, puis son image par la couche."""
    avant, apres = style.panneaux(["entrées", "couche cachée"], "x₁", "x₂", hauteur=3.9)
    valeurs = [sorties[x] for x in sommets(2)]
    _carre(avant, valeurs)
    for k, nom in enumerate(("h₁ = 1", "h₂ = 1")):
        unite = decider([cachees[x][k] for x in sommets(2)])
        assert isinstance(unite, Separateur)
        droite(avant, unite.poids, unite.biais, color=style.ENCRE, ls="--", lw=1.2)
        ecrire(avant, nom, next(x for x in cachees if cachees[x][k]), (0, -32 if k else 30))
    style.classes(apres, [cachees[x] for x in sommets(2)], valeurs, NOMS, taille=12)
    for h in sorted(set(cachees.values())):
        ecrire(apres, ", ".join(mot(x) for x in cachees if cachees[x] == h), h, (0, -17))
    for axes in (avant, apres):
        axes.set(xlim=(-0.5, 1.5), ylim=(-0.5, 1.5), xticks=(0, 1), yticks=(0, 1), aspect="equal")
        axes.set_axis_on()
        axes.grid(False)
    apres.set(xlabel="h₁", ylabel="h₂")
    demi_plans(apres, (1, 1), -0.5)
    style.legende_dessous(avant)
