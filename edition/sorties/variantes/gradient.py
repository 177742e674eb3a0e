"""Développer l'erreur quadratique E, puis évaluer son gradient."""

from dataclasses import dataclass
from itertools import combinations
from typing import Self

from edition.sorties.variantes.calcul import Calcul, Vecteur, carres, scalaire, somme, uplet
from edition.sorties.variantes.tirage import Tirage

POIDS = ("w_1", "w_2", "w_3")
PAIRES = tuple(combinations(range(3), 2))


@dataclass(frozen=True)
class Gradient(Calcul):
    """Toujours les mêmes valeurs absolues, dix termes dans E et aucun écart nul."""

    titre = "Une erreur et son gradient"
    exemples: tuple[Vecteur, ...]
    etiquettes: Vecteur
    point: Vecteur

    @classmethod
    def tirer(cls, tirage: Tirage) -> Self:
        while True:
            valeurs = tirage.melanger(map(tirage.signer, (0,) * 2 + (1,) * 6 + (2,) * 4))
            calcul = cls(
                exemples=tuple(valeurs[j : j + 3] for j in range(0, 12, 3)),
                etiquettes=tirage.melanger((1, 1, -1, -1)),
                point=tirage.melanger(map(tirage.signer, (0, 1, 1))),
            )
            if (
                all(coefficient for coefficient, _ in calcul._termes())
                and all(calcul._ecarts())
                and len(set(calcul.exemples)) == 4
                and all(x.count(0) <= 1 for x in calcul.exemples)
            ):
                return calcul

    def _colonnes(self) -> list[Vecteur]:
        return list(zip(*self.exemples, strict=True))

    def _termes(self) -> list[tuple[int, str]]:
        c, y = self._colonnes(), self.etiquettes
        return [
            *((scalaire(c[i], c[i]), f"{POIDS[i]}^2") for i in range(3)),
            *((2 * scalaire(c[i], c[k]), f"{POIDS[i]} {POIDS[k]}") for i, k in PAIRES),
            *((-2 * scalaire(c[i], y), POIDS[i]) for i in range(3)),
            (scalaire(y, y), ""),
        ]

    def _derivee(self, colonne: Vecteur) -> str:
        pentes = [2 * scalaire(colonne, autre) for autre in self._colonnes()]
        constante = -2 * scalaire(colonne, self.etiquettes)
        return somme([*zip(pentes, POIDS, strict=True), (constante, "")])

    def _couples(self) -> list[tuple[Vecteur, int]]:
        return list(zip(self.exemples, self.etiquettes, strict=True))

    def _ecarts(self) -> list[int]:
        return [scalaire(self.point, x) - y for x, y in self._couples()]

    def _erreur(self) -> int:
        return scalaire(self._ecarts(), self._ecarts())

    def _gradient(self) -> str:
        return uplet(2 * scalaire(colonne, self._ecarts()) for colonne in self._colonnes())

    def enonce(self) -> str:
        exemples = ", quad ".join(f"x^{j} = {uplet(x)}" for j, x in enumerate(self.exemples, 1))
        y = [f"$y^{j} = {y}$" for j, y in enumerate(self.etiquettes, 1)]
        return f"""
On donne les quatre exemples $ {exemples}, $ d’étiquettes {", ".join(y[:3])} et {y[3]}.
L’erreur est la somme $E(w) = sum_(j=1)^4 (w dot x^j - y^j)^2$.
+ Développez $E(w)$ en fonction de $w_1$, $w_2$ et $w_3$, puis donnez $nabla E(w)$.
+ Calculez $E(w)$ et $nabla E(w)$ au point $w = {uplet(self.point)}$, et reportez-les ici.
"""

    def corrige(self) -> str:
        termes = " + ".join(
            f"({somme([*zip(x, POIDS, strict=True), (-y, '')])})^2" for x, y in self._couples()
        )
        derivees = ", quad ".join(map(self._derivee, self._colonnes()))
        return f"""
+ On écrit un carré par exemple, on développe, puis on dérive par rapport à chaque poids~:
  $ E(w) &= {termes} \\ &= {somme(self._termes())}, \\ nabla E(w) &= ({derivees}). $
+ En $w = {uplet(self.point)}$, les écarts $w dot x^j - y^j$ sont ${uplet(self._ecarts())}$,
  donc $E(w) = {carres(self._ecarts())} = {self._erreur()}$. En remplaçant les poids par leurs
  valeurs dans le gradient, $nabla E(w) = {self._gradient()}$.
"""

    def reponses(self) -> dict[str, str]:
        return {"E(w)": str(self._erreur()), "∇E(w)": self._gradient()}
