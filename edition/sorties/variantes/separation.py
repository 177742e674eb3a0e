"""Deux fonctions booléennes : séparer l'une, réfuter l'autre."""

from dataclasses import dataclass
from typing import Self

from edition.sorties.variantes.calcul import Calcul, Vecteur, grille, scalaire, somme, uplet
from edition.sorties.variantes.tirage import Tirage
from tuteur.separabilite import mot, sommets

SOMMETS = sommets(3)
MOTS = [mot(sommet) for sommet in SOMMETS]
# Toute feuille reçoit l'image de ces deux fonctions par une symétrie du cube, d'où une difficulté
# égale. La première vaut 1 là où 4x₁ + 2x₂ + 2x₃ − 5 > 0 ; la seconde vaut 1 sur une arête et sur
# un sommet isolé, et ses témoins sont deux points de chaque classe, de même somme.
POIDS, BIAIS = (4, 2, 2), -5
ARETE_ET_SOMMET = ((0, 0, 0), (0, 0, 1), (1, 1, 0))
TEMOINS = (((0, 0, 0), (1, 1, 0)), ((1, 0, 0), (0, 1, 0)))


@dataclass(frozen=True)
class Separable:
    poids: Vecteur
    biais: int

    @classmethod
    def tirer(cls, tirage: Tirage) -> Self:
        poids = tirage.melanger(map(tirage.signer, POIDS))
        # Remplacer xᵢ par 1 − xᵢ change le signe de wᵢ et reporte |wᵢ| dans le biais.
        biais = BIAIS - sum(w for w in poids if w < 0)
        signe = tirage.signer(1)
        return cls(tuple(signe * w for w in poids), signe * biais)

    def _scores(self) -> list[int]:
        return [scalaire(self.poids, x) + self.biais for x in SOMMETS]

    def table(self) -> Vecteur:
        return tuple(int(score > 0) for score in self._scores())

    def temoin(self) -> str:
        return f"w = {uplet(self.poids)}, b = {self.biais}"

    def preuve(self, nom: str) -> str:
        score = somme([*zip(self.poids, ("x_1", "x_2", "x_3"), strict=True), (self.biais, "")])
        return f"""
*${nom}$ est séparable*, par exemple avec $w = {uplet(self.poids)}$ et $b = {self.biais}$~: le
score $s(x) = {score}$ est strictement positif exactement là où ${nom}$ vaut~1. D’autres poids
conviennent~; ils se contrôlent de même sur les huit points.
{grille({"x": MOTS, "s(x)": self._scores(), f"{nom}(x)": self.table()})}
"""


@dataclass(frozen=True)
class Inseparable:
    valeurs: Vecteur
    positifs: tuple[Vecteur, ...]
    negatifs: tuple[Vecteur, ...]

    @classmethod
    def tirer(cls, tirage: Tirage) -> Self:
        axes, masque = tirage.melanger(range(3)), tirage.choisir(SOMMETS)

        def images(points: tuple[Vecteur, ...]) -> tuple[Vecteur, ...]:
            return tuple(sorted(tuple(x[i] ^ masque[i] for i in axes) for x in points))

        inverse = tirage.choisir((0, 1))
        valeurs = tuple((x in images(ARETE_ET_SOMMET)) ^ inverse for x in SOMMETS)
        return cls(valeurs, images(TEMOINS[inverse]), images(TEMOINS[1 - inverse]))

    def table(self) -> Vecteur:
        return self.valeurs

    def temoin(self) -> str:
        return " = ".join(" + ".join(map(mot, cote)) for cote in (self.positifs, self.negatifs))

    def preuve(self, nom: str) -> str:
        (p, q), (r, s) = map(uplet, self.positifs), map(uplet, self.negatifs)
        total = uplet(map(sum, zip(*self.positifs, strict=True)))
        return f"""
*${nom}$ n’est pas séparable.* Elle vaut~1 en ${p}$ et ${q}$, et~0 en ${r}$ et ${s}$. Or les deux
paires ont la même somme $t = {total}$. Si $w$ et $b$ convenaient, l’addition des scores donnerait
$w dot t + 2 b > 0$ pour la première et $w dot t + 2 b <= 0$ pour la seconde, ce qui est absurde.
"""


@dataclass(frozen=True)
class Separation(Calcul):
    titre = "Séparer ou réfuter"
    f: Separable | Inseparable
    g: Separable | Inseparable

    @classmethod
    def tirer(cls, tirage: Tirage) -> Self:
        fonctions: list[Separable | Inseparable] = [
            Separable.tirer(tirage),
            Inseparable.tirer(tirage),
        ]
        return cls(*tirage.melanger(fonctions))

    def enonce(self) -> str:
        return f"""
Une fonction de ${{0, 1}}^3$ dans ${{0, 1}}$ est linéairement séparable s’il existe $w$ et $b$ tels
que $w dot x + b > 0$ exactement là où elle vaut~1. Une seule des fonctions $f$ et $g$ l’est.
{grille({"x_1 x_2 x_3": MOTS, "f(x)": self.f.table(), "g(x)": self.g.table()})}
Donnez $w$ et $b$ pour celle qui l’est. Pour l’autre, trouvez deux points où elle vaut~1 et deux
points où elle vaut~0 qui ont la même somme, et concluez.
"""

    def corrige(self) -> str:
        return f"{self.f.preuve('f')}\n{self.g.preuve('g')}"

    def reponses(self) -> dict[str, str]:
        nom, oui, non = "f", self.f, self.g
        if isinstance(self.g, Separable):
            nom, oui, non = "g", self.g, self.f
        return {"séparable": nom, "w et b": oui.temoin(), "sommes égales": non.temoin()}
