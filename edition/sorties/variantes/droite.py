"""La droite des moindres carrés de cinq points."""

from dataclasses import dataclass
from itertools import product
from typing import Self

from edition.sorties.variantes.calcul import (
    Calcul,
    Vecteur,
    carres,
    decimal,
    facteur,
    grille,
    scalaire,
    somme,
)
from edition.sorties.variantes.tirage import Tirage

ECARTS = (-2, -1, 0, 1, 2)
# Des résidus de somme nulle et orthogonaux aux abscisses laissent à la droite ses coefficients
# entiers. Au plus un point est sur la droite.
RESIDUS = tuple(
    r
    for r in product(range(-3, 4), repeat=5)
    if sum(r) == 0 and scalaire(r, ECARTS) == 0 and r.count(0) <= 1 and scalaire(r, r) <= 20
)


@dataclass(frozen=True)
class Droite(Calcul):
    """Des abscisses consécutives, des ordonnées distinctes ; les moyennes, a et b sont entiers."""

    titre = "La droite des moindres carrés"
    centre: int
    a: int
    b: int
    residus: Vecteur

    @classmethod
    def tirer(cls, tirage: Tirage) -> Self:
        while True:
            centre, a = tirage.choisir(range(3, 10)), tirage.signer(tirage.choisir((2, 3)))
            b = tirage.choisir(range(7, 15)) - a * centre
            calcul = cls(centre, a, b, tirage.choisir(RESIDUS))
            y = calcul._y()
            if b and len(set(y)) == 5 and min(y) > 0 and max(y) <= 20:
                return calcul

    def _x(self) -> list[int]:
        return [self.centre + ecart for ecart in ECARTS]

    def _predire(self, x: int) -> int:
        return self.a * x + self.b

    def _y(self) -> list[int]:
        return [self._predire(x) + r for x, r in zip(self._x(), self.residus, strict=True)]

    def _mse(self) -> str:
        return decimal(scalaire(self.residus, self.residus), 5)

    def enonce(self) -> str:
        return f"""
{grille({"x": self._x(), "y": self._y()})}
+ Calculez $overline(x)$ et $overline(y)$, puis les coefficients de la droite des moindres carrés
  $hat(y) = a x + b$ de ces cinq points.
+ Calculez les résidus $y - hat(y)$, puis la moyenne de leurs carrés (MSE).
"""

    def corrige(self) -> str:
        moyenne = self._predire(self.centre)
        ecarts = [y - moyenne for y in self._y()]
        produits = [dx * dy for dx, dy in zip(ECARTS, ecarts, strict=True)]
        lignes = {
            "x - overline(x)": ECARTS,
            "y - overline(y)": ecarts,
            "(x - overline(x))(y - overline(y))": produits,
            "y - hat(y)": self.residus,
        }
        return f"""
+ Les moyennes sont $overline(x) = {sum(self._x())} slash 5 = {self.centre}$ et
  $overline(y) = {sum(self._y())} slash 5 = {moyenne}$.
  {grille(lignes)}
  La somme des produits vaut ${sum(produits)}$ et celle des $(x - overline(x))^2$ vaut $10$, d’où
  $a = {sum(produits)} slash 10 = {self.a}$, puis
  $b = overline(y) - a overline(x) = {moyenne} - {facteur(self.a)} times {self.centre} = {self.b}$.
  La droite est $hat(y) = {somme([(self.a, "x"), (self.b, "")])}$.
+ Avec les résidus de la dernière ligne,
  $"MSE" = ({carres(self.residus)}) slash 5 = "{self._mse()}"$.
"""

    def reponses(self) -> dict[str, str]:
        return {"a": str(self.a), "b": str(self.b), "MSE": self._mse()}
