"""Les calculs à la main sur les noyaux : valeurs, coût, unités, contre-exemple, problème dual."""

import math
from fractions import Fraction
from itertools import product
from typing import Any

from tuteur.exercices import Nombre, Valeur, declarer, plat
from tuteur.exercices.noyau.outils import mauvais_compte
from tuteur.francais import ecrire_nombre

# Les γ des panneaux A à D de la figure à interpréter.
GAMMAS_MASQUES = (10, 0.03, 300, 1)
_SITUATIONS = ((2_000, 100, 4), (500_000, 10, 2))


def _cinq_attributs(u: tuple[int, int], v: tuple[int, int]) -> int:
    """φ(u)·φ(v), coordonnée par coordonnée."""
    (a, b), (c, d) = u, v
    return a * c + b * d + a * a * c * c + 2 * a * b * c * d + b * b * d * d


def _megaoctets(octets: int = 8, monomes: Any = lambda n, d: math.comb(n + d, d)) -> list[float]:
    return [octets * m * p / 1e6 for m, n, d in _SITUATIONS for p in (monomes(n, d), m)]


def _juger_faux_noyau(reponse: Any) -> str | None:
    a = plat(reponse)
    if len(a) != 2:
        return mauvais_compte(2, "a₁ et a₂", len(a))
    # Seul le rapport des deux nombres décide du signe, si grands ou petits soient-ils.
    echelle = max(map(abs, a)) or 1
    a = [coefficient / echelle for coefficient in a]
    somme = sum(a[u - 1] * a[v - 1] * math.tanh(u * v) for u, v in product((1, 2), repeat=2))
    if somme < 0:
        return None
    conseil = (
        "Les signes conviennent ; rapprochez les deux valeurs absolues."
        if a[0] * a[1] < 0
        else "Avec ces signes, aucun de ses quatre termes n'est négatif."
    )
    valeur = ecrire_nombre(somme * echelle * echelle)
    return f"La somme vaut {valeur} : elle doit être strictement négative. {conseil}"


def _dual_xor(facteur: int = 1) -> tuple[Fraction, Fraction]:
    """β se lit sur s(1, 1) = 1, avec b = 0 par symétrie."""

    def somme(x1: int, x2: int) -> int:
        return sum(u * v * (1 + u * x1 + v * x2) ** 2 for u, v in product((-1, 1), repeat=2))

    beta = Fraction(1, facteur * somme(1, 1))
    return beta, beta * somme(2, -3)


def _carres_des_distances(bec: int = 5, masse: int = 500) -> list[Fraction]:
    """Entre les deux manchots : en grammes, en kilogrammes, puis dans les unités données."""
    unites = ((1, 1), (1, 1000), (bec, masse))
    return [Fraction(49 - 39, mm) ** 2 + Fraction(3750 - 3700, g) ** 2 for mm, g in unites]


declarer(
    Nombre(
        "noyau_cinq_attributs",
        oracle=lambda: [_cinq_attributs((1, 2), v) for v in ((3, 4), (1, -1))],
        confusions={
            "Ce sont les valeurs de (1 + u·v)², la formule que l'énoncé met en doute.": (144, 0),
            "Vous ne comptez que les trois attributs de degré 2.": (121, 1),
            "Vous trouvez 2t + t² : ici, aucun facteur √2 ne précède u₁ et u₂.": (143, -1),
            "Ce sont les valeurs de t, le produit scalaire avant relèvement.": (11, -1),
        },
        indices=[
            "Séparez les deux attributs de degré 1 des trois attributs de degré 2.",
            "La leçon a déjà calculé ce qu'apportent les trois derniers au produit scalaire.",
        ],
    ),
    Nombre(
        "prix_astuce",
        oracle=_megaoctets,
        decimales=0,
        confusions={
            "Vous comptez des millions de nombres : chacun occupe 8 octets.": _megaoctets(octets=1),
            "Vous ne comptez que les monômes de degré exactement d.": (
                _megaoctets(monomes=lambda n, d: math.comb(n + d - 1, d))
            ),
            "Vous ne comptez les monômes que d'un exemple : le tableau a m lignes.": [
                8 * p / 1e6 for m, n, d in _SITUATIONS for p in (math.comb(n + d, d), m * m)
            ],
            "Il n'y a pas nᵈ monômes : x₁x₂ et x₂x₁ n'en font qu'un.": _megaoctets(monomes=pow),
        },
        indices=[
            "Les deux tableaux ont m lignes. Combien chacun a-t-il de colonnes ?",
            "`math.comb(n + d, d)` compte les monômes ; la matrice de Gram est carrée.",
        ],
    ),
    Valeur(
        "faux_noyau",
        oracle=lambda: (-1.1, 1),
        juge=_juger_faux_noyau,
        indices=[
            "Écrivez les quatre termes de la somme : tanh 1 ≈ 0,76, tanh 2 ≈ 0,96 et tanh 4 ≈ 1.",
            "Quels a₁ et a₂ feraient de ‖a₁φ(1) + a₂φ(2)‖² le carré d'une distance ?",
        ],
    ),
    Nombre(
        "lire_gamma",
        oracle=lambda: GAMMAS_MASQUES,
        confusions={
            "Vous lisez γ comme une largeur. C'est l'inverse : plus γ est grand, plus vite le "
            "noyau s'éteint.": (1, 300, 0.03, 10),
        },
        indices=[
            "Pour chaque valeur, calculez la portée 1/√γ et comparez-la à la taille du nuage.",
            "Des bosses étroites peuvent entourer un point isolé ; des bosses très larges, non.",
        ],
    ),
    Nombre(
        "poids_des_unites",
        oracle=_carres_des_distances,
        confusions={
            "Vous divisez les carrés des écarts par l'écart-type : divisez les écarts, avant de "
            "les élever au carré.": (*_carres_des_distances()[:2], 10**2 / 5 + 50**2 / 500),
            "Vous additionnez les écarts : il faut additionner leurs carrés.": (60, 10.05, 2.1),
            "Ce sont les distances : on demande leurs carrés.": (
                lambda: [carre**0.5 for carre in _carres_des_distances()]
            ),
        },
        indices=[
            "Écrivez les deux écarts dans les unités voulues, puis additionnez leurs carrés.",
            "Après standardisation, un écart se compte en écarts-types : 10 mm en font 2.",
        ],
    ),
    Nombre(
        "dual_xor",
        oracle=_dual_xor,
        confusions={
            "Votre β est deux fois trop petit : le terme quadratique de D porte un facteur ½.": (
                _dual_xor(facteur=2)
            ),
            "β est juste, mais on demande le score s(2, −3), et pas seulement son signe.": (
                Fraction(1, 8),
                -1,
            ),
        },
        indices=[
            "Écrivez la matrice de Gram : elle ne contient que deux valeurs distinctes.",
            "Avec quatre coefficients égaux, D est un trinôme en β. Où est son sommet ?",
            "Si 0 < β < C, chaque exemple est sur le bord de la bande : cela donne b.",
        ],
    ),
)
