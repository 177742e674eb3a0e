"""Un noyau polynomial calculé de deux façons, puis un noyau gaussien."""

from dataclasses import dataclass
from typing import Self

from edition.sorties.variantes.calcul import (
    Calcul,
    Vecteur,
    carres,
    decimal,
    facteur,
    scalaire,
    somme,
    uplet,
)
from edition.sorties.variantes.tirage import Tirage


@dataclass(frozen=True)
class Noyau(Calcul):
    """Aucune coordonnée nulle ni commune, et un produit scalaire de 2 à 12 en valeur absolue."""

    titre = "Deux noyaux"
    u: Vecteur
    v: Vecteur

    @classmethod
    def tirer(cls, tirage: Tirage) -> Self:
        while True:
            a, b, c, d = (tirage.signer(tirage.choisir(range(1, 5))) for _ in range(4))
            if a != c and b != d and 2 <= abs(a * c + b * d) <= 12:
                return cls((a, b), (c, d))

    def _difference(self) -> list[int]:
        return [a - b for a, b in zip(self.u, self.v, strict=True)]

    def _distance2(self) -> int:
        return scalaire(self._difference(), self._difference())

    def _exposant(self) -> str:
        return decimal(self._distance2(), 10)

    def enonce(self) -> str:
        return f"""
Soient $u = {uplet(self.u)}$, $v = {uplet(self.v)}$ et $phi(x) = (x_1^2, x_2^2, sqrt(2) x_1 x_2)$.
+ Calculez $phi(u)$, $phi(v)$ et $phi(u) dot phi(v)$. Retrouvez ce nombre sans passer par $phi$.
+ Donnez la valeur exacte du noyau gaussien $k(u, v) = exp(-gamma norm(u - v)_2^2)$ pour
  $gamma = "0,1"$.
"""

    def corrige(self) -> str:
        (a, b), (c, d), s = self.u, self.v, scalaire(self.u, self.v)
        images = [uplet([p * p, q * q, somme([(p * q, "sqrt(2)")])]) for p, q in (self.u, self.v)]
        termes = somme((terme, "") for terme in ((a * c) ** 2, (b * d) ** 2, 2 * a * b * c * d))
        return f"""
+ $phi(u) = {images[0]}$ et $phi(v) = {images[1]}$, donc $phi(u) dot phi(v) = {termes} = {s * s}$.
  Sans $phi$~: $u dot v = {somme([(a * c, ""), (b * d, "")])} = {s}$, et
  $(u dot v)^2 = {facteur(s)}^2 = {s * s}$.
+ $norm(u - v)_2^2 = {carres(self._difference())} = {self._distance2()}$, donc
  $k(u, v) = exp(-"{self._exposant()}")$.
"""

    def reponses(self) -> dict[str, str]:
        return {
            "φ(u)·φ(v)": str(scalaire(self.u, self.v) ** 2),
            "k(u, v)": f"exp(-{self._exposant()})",
        }
