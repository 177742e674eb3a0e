"""Comparer et montrer des valeurs, quel que soit leur emballage : liste, tuple ou tableau."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from numbers import Number, Real
from typing import Any

LONGUEUR_MONTREE = 200
# Un générateur peut être infini : on n'en lit que le début.
ELEMENTS_LUS = 100_000
# Aucun exercice n'attend un résultat plus gros ou plus imbriqué.
TAILLE_MAX, PROFONDEUR_MAX = 10_000, 20


class ResultatDemesure(Exception):
    """Un résultat trop gros pour être lu : générateur sans fin, liste qui se contient."""


def figer(resultat: Any) -> Any:
    """Le résultat, ses générateurs déroulés : le tuteur le lit plusieurs fois."""
    reste = TAILLE_MAX

    def parcourir(valeur: Any, profondeur: int) -> Any:
        nonlocal reste
        taille = getattr(valeur, "size", 1)
        reste -= taille if isinstance(taille, int) else 1
        if reste < 0 or profondeur > PROFONDEUR_MAX:
            raise ResultatDemesure
        if not isinstance(valeur, list | tuple | range | Iterator):
            return valeur
        elements = [parcourir(element, profondeur + 1) for element in valeur]
        return tuple(elements) if isinstance(valeur, tuple) else elements

    return parcourir(resultat, 0)


def normaliser(valeur: Any) -> Any:
    """Ramène une valeur à des listes imbriquées de nombres Python ; laisse le reste tel quel."""
    if isinstance(valeur, float | int | str | type):
        return valeur
    if hasattr(valeur, "tolist"):
        return valeur.tolist()
    if isinstance(valeur, list | tuple | range | Iterator):
        return [normaliser(v) for v in islice(valeur, ELEMENTS_LUS)]
    if isinstance(valeur, Number) and not isinstance(valeur, complex):
        with suppress(OverflowError, ValueError):
            return float(valeur)  # type: ignore[arg-type]
    return valeur


def feuilles(valeur: Any) -> list[Any]:
    """Les éléments d'une valeur, mis à plat."""
    pile, trouvees = [normaliser(valeur)], []
    while pile:
        element = pile.pop()
        if isinstance(element, list):
            pile.extend(reversed(element))
        else:
            trouvees.append(element)
    return trouvees


class ReponseIllisible(ValueError):
    """La réponse n'a pas la forme voulue ; le message s'adresse à l'étudiant."""


def plat(valeur: Any) -> list[float]:
    """Les nombres d'une réponse, mis à plat. Un autre contenu devient un reproche."""
    elements = feuilles(valeur)
    for element in elements:
        if not isinstance(element, Real) or not math.isfinite(element):
            raise ReponseIllisible(f"`{montrer(element)}` n'est pas un nombre fini.")
    return [float(element) for element in elements]


def forme(valeur: Any) -> tuple[int, ...]:
    """La forme au sens de NumPy, lue sur les premiers éléments."""
    valeur, dimensions = normaliser(valeur), []
    while isinstance(valeur, list):
        dimensions.append(len(valeur))
        valeur = valeur[0] if valeur else None
    return tuple(dimensions)


def appliquer(fonction: Callable[[Any], Any], valeur: Any) -> Any:
    """Applique une fonction à chaque nombre d'une valeur."""
    valeur = normaliser(valeur)
    if isinstance(valeur, list):
        return [appliquer(fonction, v) for v in valeur]
    return fonction(valeur)


def proches(obtenu: Any, attendu: Any, tolerance: float) -> bool:
    """Égalité aux arrondis près. Une ligne ou une colonne vaut un vecteur, `[x]` vaut `x`."""
    return _proches(normaliser(obtenu), normaliser(attendu), tolerance, souple=True)


def _proches(obtenu: Any, attendu: Any, tolerance: float, souple: bool = False) -> bool:
    if isinstance(attendu, list):
        if not isinstance(obtenu, list):
            return False
        vecteur = not any(isinstance(a, list) for a in attendu)
        if souple and vecteur and len(obtenu) == 1 and isinstance(obtenu[0], list):
            obtenu = obtenu[0]
        return len(obtenu) == len(attendu) and all(
            _proches(o, a, tolerance, souple and vecteur)
            for o, a in zip(obtenu, attendu, strict=True)
        )
    if souple and isinstance(obtenu, list) and len(obtenu) == 1:
        return _proches(obtenu[0], attendu, tolerance, souple)
    if isinstance(attendu, int | float) and isinstance(obtenu, int | float):
        if isinstance(attendu, int) and isinstance(obtenu, int):
            return obtenu == attendu
        try:
            return math.isclose(obtenu, attendu, rel_tol=tolerance, abs_tol=tolerance)
        except OverflowError:
            return False
    return not isinstance(obtenu, list) and _egaux(obtenu, attendu)


def _egaux(un: Any, autre: Any) -> bool:
    """`==`, qui échoue sur une table de pandas, un dictionnaire de tableaux, un entier géant."""
    try:
        return bool(un == autre)
    except (TypeError, ValueError, ArithmeticError):
        return False


def identiques(un: Any, autre: Any) -> bool:
    """Égalité exacte de deux valeurs normalisées, où NaN vaut NaN."""
    if isinstance(un, list) and isinstance(autre, list):
        return len(un) == len(autre) and all(map(identiques, un, autre))
    if isinstance(un, list) or isinstance(autre, list):
        return False
    if isinstance(un, float) and isinstance(autre, float) and math.isnan(un):
        return math.isnan(autre)
    return _egaux(un, autre)


def montrer(valeur: Any) -> str:
    """La valeur en notation Python, arrondie et abrégée."""
    texte = _montrer(valeur, profondeur=4)
    return texte if len(texte) <= LONGUEUR_MONTREE else texte[:LONGUEUR_MONTREE] + "…"


def _montrer(valeur: Any, profondeur: int) -> str:
    if isinstance(valeur, float):
        return repr(float(f"{valeur:.7g}"))
    if isinstance(valeur, int) and valeur.bit_length() > 200:
        return "un entier de plus de 60 chiffres"
    if hasattr(valeur, "tolist") and not isinstance(valeur, type):
        contenu = _montrer(valeur.tolist(), profondeur)
        return f"np.array({contenu})" if contenu.startswith("[") else contenu
    if isinstance(valeur, list | tuple):
        contenu = _enumerer(valeur, profondeur - 1) if profondeur else "…"
        return f"[{contenu}]" if isinstance(valeur, list) else f"({contenu})"
    if callable(valeur):
        return str(getattr(valeur, "__name__", "une fonction"))
    try:
        return repr(valeur)
    except Exception:  # Ce `__repr__` peut être celui de l'étudiant.
        return f"un objet de type {type(valeur).__name__}"


def _enumerer(valeurs: Sequence[Any], profondeur: int) -> str:
    debut = [_montrer(v, profondeur) for v in valeurs[:12]]
    return ", ".join(debut + ["…"] * (len(valeurs) > len(debut)))
