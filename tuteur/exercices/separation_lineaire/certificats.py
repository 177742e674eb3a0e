"""Les preuves d'impossibilité : on contrôle les hypothèses du lemme des sommes égales."""

import re
from collections.abc import Callable
from itertools import combinations, count
from typing import Any

from tuteur.exercices import Fonction, Nombre, Valeur, declarer, montrer, normaliser
from tuteur.separabilite import Sommet, mot, somme, sommets
from tuteur.valeurs import ReponseIllisible

Booleenne = Callable[[Sommet], bool]
Listes = tuple[list[Sommet], list[Sommet]]


def _enigme(x: Sommet) -> bool:
    return mot(x) in ("010", "011", "100", "110")


def _consecutifs(x: Sommet) -> bool:
    return not re.search("10+1", mot(x))


def _lire_sommet(sommet: Any, n: int) -> Sommet:
    """Accepte (1, 0, 1) comme "101"."""
    if not isinstance(sommet, list | str) or any(
        chiffre not in (0, 1, "0", "1") for chiffre in sommet
    ):
        raise ReponseIllisible(
            f"`{montrer(sommet)}` n'est pas un sommet : il faut un tuple de {n} chiffres 0 ou 1."
        )
    if len(sommet) != n:
        raise ReponseIllisible(f"Un sommet compte ici {n} chiffres ; le vôtre en a {len(sommet)}.")
    return tuple(map(int, sommet))


def _juger(reponse: Any, n: int, f: Booleenne) -> str | None:
    listes = normaliser(reponse)
    if not isinstance(listes, list) or len(listes) != 2:
        return "Il faut deux listes : celle des sommets vrais, puis celle des sommets faux."
    vrais, faux = ([_lire_sommet(normaliser(x), n) for x in liste] for liste in listes)
    if not vrais or not faux:
        return "Le lemme demande p ≥ 1 : aucune des deux listes ne peut être vide."
    if not any(map(f, vrais)) and all(map(f, faux)):
        return "Vos deux listes sont échangées : les sommets vrais viennent en premier."
    for liste, valeur, rang in ((vrais, 1, "première"), (faux, 0, "seconde")):
        for x in liste:
            if f(x) != valeur:
                return (
                    f"f vaut {1 - valeur} en {mot(x)}, qui ne peut pas être dans la {rang} liste."
                )
    if len(vrais) != len(faux):
        return f"Les listes doivent avoir la même longueur, et non {len(vrais)} et {len(faux)}."
    if somme(vrais) != somme(faux):
        return f"Les sommes diffèrent : {somme(vrais)} pour les vrais, {somme(faux)} pour les faux."
    return None


def _chercher(n: int, f: Booleenne) -> Listes | None:
    """Essaie toutes les paires ; jusqu'à n = 4, elles réfutent toute fonction non séparable."""
    fausses = {somme(p): p for p in combinations((x for x in sommets(n) if not f(x)), 2)}
    for paire in combinations(filter(f, sommets(n)), 2):
        if somme(paire) in fausses:
            return list(paire), list(fausses[somme(paire)])
    return None


def _certificat_consecutifs(n: int) -> Listes:
    """Le certificat trouvé en dimension 4, précédé de zéros."""
    listes = _chercher(4, _consecutifs)
    assert listes is not None
    vrais, faux = ([(0,) * (n - 4) + x for x in liste] for liste in listes)
    return vrais, faux


def _premieres_dimensions() -> list[int]:
    conventions: list[Booleenne] = [_consecutifs, lambda x: any(x) and _consecutifs(x)]
    return [next(n for n in count(1) if _chercher(n, f)) for f in conventions]


declarer(
    Valeur(
        "certificat_cube",
        oracle=lambda: _chercher(3, _enigme),
        juge=lambda reponse: _juger(reponse, 3, _enigme),
        indices=[
            "Cherchez deux segments de même milieu, l'un vrai aux deux bouts, l'autre faux.",
            "Si ce milieu n'est pas le centre d'une face, où peut-il être ?",
        ],
    ),
    Fonction(
        "certificat_consecutifs",
        parametres="n",
        oracle=_certificat_consecutifs,
        # n reste petit : chercher le certificat parmi les 2ⁿ sommets est une réponse valable.
        cas=lambda hasard: ((n,) for n in (*range(4, 11), hasard.randint(11, 12))),
        juge=lambda reponse, n: _juger(reponse, n, _consecutifs),
        indices=[
            "Commencez par n = 4, avec deux sommets de chaque sorte.",
            "Additionnez deux sommets faux, puis cherchez à répartir autrement les mêmes uns.",
            "Pour n > 4, que peut-on ajouter au bout d'un sommet sans changer la valeur de f ?",
        ],
    ),
    Nombre(
        "consecutifs_petits_cas",
        oracle=_premieres_dimensions,
        confusions={
            "Quand le sommet nul est faux, il peut entrer dans un certificat.": (4, 4),
            "Quand le sommet nul est vrai, comptez les sommets faux du cube de dimension 3.": (
                3,
                3,
            ),
        },
        indices=[
            "Dressez la liste des sommets faux pour n = 1, 2 et 3, avec chaque convention.",
            "Un plan peut toujours détacher un seul coin du cube. Et deux coins d'une même face, "
            "placés en diagonale ?",
        ],
    ),
)
