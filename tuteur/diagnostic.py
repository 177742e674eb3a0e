"""Nommer la cause probable d'un échec, sans donner la solution.

Une hypothèse n'est retenue que si elle explique tous les essais. Il y en a de trois sortes : une
retouche qui rendrait les résultats justes, un autre calcul qui les reproduit, un signe lu dans
le code.
"""

import math
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import combinations
from typing import Any

from tuteur.causes import (
    BOUCLE,
    DIFFUSION,
    DIVERGENCE,
    DIVISION,
    DOUBLE,
    MOITIE,
    ORDRE,
    PRODUIT,
    PUISSANCE,
    SIGNE,
    VIRGULE,
)
from tuteur.essai import Essai, appeler, juger
from tuteur.lecture import Lecture
from tuteur.modele import Arguments, Fonction
from tuteur.pannes import expliquer
from tuteur.paresse import np
from tuteur.valeurs import appliquer, feuilles, forme, normaliser, proches


def diagnostiquer(
    exercice: Fonction, lecture: Lecture, essais: list[Essai], rate: Essai
) -> str | None:
    """La cause probable de l'échec de `rate`, au vu de tous les essais."""
    rendus = sorted((e for e in essais if e.erreur is None), key=lambda e: e is not rate)
    confusions = (m for m, f in exercice.confusions.items() if _reproduit(exercice, f, rendus))
    if rate.erreur is not None:
        pannes = (m for m, f in exercice.confusions.items() if _echoue_de_meme(exercice, f, essais))
        return next(confusions, None) or next(pannes, None) or expliquer(rate.erreur, lecture)
    if rate.modifie is not None:
        nom = exercice.noms_des_parametres[rate.modifie]
        return (
            f"Votre fonction modifie son argument `{nom}` : celui qui l'appelle perd ses données. "
            "Travaillez sur une copie."
        )
    if rate.resultat is None:
        if rate.imprime:
            return "Votre fonction affiche avec `print`, mais ne renvoie rien : il faut `return`."
        return "Votre fonction ne renvoie rien pour cet appel : il manque un `return`."
    if confusion := next(confusions, None):
        return confusion
    if lecture.sort_au_premier_tour():
        return BOUCLE
    if any(isinstance(v, float) and not math.isfinite(v) for v in feuilles(rate.resultat)):
        return DIVERGENCE
    for message, retouche in _RETOUCHES.items():
        if all(_repare(exercice, retouche, essai) for essai in rendus):
            return message
    for message, calcul in _autres_calculs(exercice):
        if _reproduit(exercice, calcul, rendus):
            return message
    return _lire_les_signes(exercice, lecture, rendus)


def _effectif(arguments: Arguments) -> int:
    """Le nombre d'exemples : la longueur de la dernière série passée en argument."""
    return next((f[0] for f in map(forme, reversed(arguments)) if f), 1)


_Retouche = Callable[[Any, int], Any]
_RETOUCHES: dict[str, _Retouche] = {
    SIGNE: lambda r, m: appliquer(lambda v: -v, r),
    "Vous calculez une somme là où il faut une moyenne : il manque une division par l'effectif.": (
        lambda r, m: appliquer(lambda v: v / m, r)
    ),
    "Vous calculez une moyenne là où il faut une somme : la division par l'effectif est de trop.": (
        lambda r, m: appliquer(lambda v: v * m, r)
    ),
    "Vous divisez par m − 1 là où il faut diviser par l'effectif m.": (
        lambda r, m: appliquer(lambda v: v * (m - 1) / m, r)
    ),
    MOITIE: lambda r, m: appliquer(lambda v: 2 * v, r),
    DOUBLE: lambda r, m: appliquer(lambda v: v / 2, r),
    "Vous obtenez la racine de la valeur attendue : une norme ou un écart n'est pas au carré.": (
        lambda r, m: appliquer(lambda v: v * v, r)
    ),
    "Vous obtenez le carré de la valeur attendue : il manque une racine carrée.": (
        lambda r, m: appliquer(math.sqrt, r)
    ),
    ORDRE: lambda r, m: r[::-1],
    "Vous obtenez la transposée du résultat attendu : lignes et colonnes sont échangées.": (
        lambda r, m: list(zip(*normaliser(r), strict=True))
    ),
}


def _repare(exercice: Fonction, retouche: _Retouche, essai: Essai) -> bool:
    retouchee = appeler(lambda: retouche(essai.resultat, _effectif(essai.arguments)), ())
    return retouchee.erreur is None and juger(exercice, retouchee.resultat, essai.arguments)[0]


def _reproduit(exercice: Fonction, calcul: Callable[..., Any], rendus: list[Essai]) -> bool:
    """Ce calcul donne-t-il les mêmes résultats que l'étudiant, partout où il est défini ?"""
    explique = False
    for essai in rendus:
        temoin = appeler(calcul, essai.arguments)
        if temoin.erreur is not None:
            continue
        # La comparaison des écritures reconnaît deux NaN.
        memes = proches(essai.resultat, temoin.resultat, exercice.tolerance)
        if not memes and repr(normaliser(essai.resultat)) != repr(normaliser(temoin.resultat)):
            return False
        explique = explique or not essai.juste
    return explique


def _echoue_de_meme(exercice: Fonction, calcul: Callable[..., Any], essais: list[Essai]) -> bool:
    """Ce calcul lève-t-il les mêmes exceptions que l'étudiant, et rend-il ailleurs comme lui ?"""
    return all(
        type(temoin.erreur) is type(essai.erreur)
        and proches(essai.resultat, temoin.resultat, exercice.tolerance)
        for essai in essais
        for temoin in [appeler(calcul, essai.arguments)]
    )


def _autres_calculs(exercice: Fonction) -> Iterator[tuple[str, Callable[..., Any]]]:
    """L'oracle, appelé sur des arguments échangés, tronqués ou croisés."""
    noms, oracle = exercice.noms_des_parametres, exercice.oracle

    def echanger(i: int, j: int) -> Callable[..., Any]:
        def calcul(*arguments: Any) -> Any:
            echanges = list(arguments)
            if bool(forme(echanges[i])) != bool(forme(echanges[j])):
                raise TypeError
            echanges[i], echanges[j] = echanges[j], echanges[i]
            return oracle(*echanges)

        return calcul

    def tronquer(tranche: slice, meme_effectif: bool) -> Callable[..., Any]:
        def calcul(*arguments: Any) -> Any:
            m = _effectif(arguments)
            if m < 2:
                raise ValueError
            resultat = oracle(*(a[tranche] if forme(a)[:1] == (m,) else a for a in arguments))
            return appliquer(lambda v: v * (m - 1) / m, resultat) if meme_effectif else resultat

        return calcul

    def croiser(*arguments: Any) -> Any:
        m = _effectif(arguments)
        *premieres, derniere = [i for i, a in enumerate(arguments) if forme(a)[:1] == (m,)]
        if not premieres or m > 40:
            raise ValueError
        croises = list(arguments)
        for i in (*premieres, derniere):
            serie = normaliser(arguments[i])
            paires = serie * m if i == derniere else [v for v in serie for _ in range(m)]
            croises[i] = paires if isinstance(arguments[i], list) else np.array(paires)
        return oracle(*croises)

    for i, j in combinations(range(len(noms)), 2):
        yield f"Les rôles de `{noms[i]}` et de `{noms[j]}` sont échangés.", echanger(i, j)
    if "b" in noms:
        rang = noms.index("b")
        yield (
            "Vous oubliez `b`, le terme constant (ordonnée à l'origine ou biais).",
            lambda *a: oracle(*a[:rang], appliquer(lambda v: 0.0, a[rang]), *a[rang + 1 :]),
        )
    for lequel, tranche in (("premier", slice(1, None)), ("dernier", slice(-1))):
        for meme_effectif in (False, True):
            message = f"Le {lequel} élément est oublié : vérifiez les bornes de votre boucle."
            yield message, tronquer(tranche, meme_effectif)
    yield DIFFUSION, croiser


def _lire_les_signes(exercice: Fonction, lecture: Lecture, rendus: list[Essai]) -> str | None:
    """Les indices plus faibles : la forme du résultat, les opérateurs employés."""
    rate = rendus[0]
    attendu = exercice.oracle(*deepcopy(rate.arguments))
    voulue, obtenue = forme(attendu), forme(rate.resultat)
    if lecture.emploie("^"):
        return PUISSANCE
    if isinstance(rate.resultat, tuple) and len(rate.resultat) == (voulue or (1,))[0] + 1:
        entiers = any(type(v) is int for v in rate.resultat)
        if entiers and (not voulue or isinstance(attendu, tuple)):
            return VIRGULE
    decimal = any(v % 1 for v in feuilles(attendu) if isinstance(v, float))
    if lecture.emploie("//") and decimal and exercice.juge is None:
        return DIVISION
    if len(obtenue) > len(voulue):
        if lecture.nomme("reshape", "newaxis", "atleast_2d", "expand_dims") or not (
            lecture.emploie("*")
        ):
            return DIFFUSION if len(obtenue) == 2 else _formes(voulue, obtenue)
        if lecture.etoile_seule() and any(hasattr(a, "shape") for a in rate.arguments):
            return PRODUIT
        m = _effectif(rate.arguments)
        if len(obtenue) == 2 and m in obtenue:
            return f"{_formes(voulue, obtenue)} {PRODUIT} {DIFFUSION}"
    if exercice.juge is not None:
        return None
    # Un couple de la bonne longueur se juge composante par composante, plus bas.
    if voulue != obtenue and not (isinstance(attendu, tuple) and voulue[:1] == obtenue[:1]):
        return _formes(voulue, obtenue)
    if all(proches(e.resultat, rate.resultat, 0) for e in rendus) and len(rendus) > 2:
        if isinstance(attendu, bool):
            return "Votre fonction renvoie toujours la même chose : revoyez sa condition."
        return "Votre fonction renvoie toujours la même chose : elle doit utiliser ses arguments."
    if isinstance(attendu, tuple) and len(attendu) == 2:
        for rang, ordinal in enumerate(("première", "seconde")):
            if all(_composante_juste(exercice, essai, rang) for essai in rendus):
                return f"La {ordinal} valeur renvoyée est juste ; revoyez l'autre."
    return None


def _composante_juste(exercice: Fonction, essai: Essai, rang: int) -> bool:
    attendu = exercice.oracle(*deepcopy(essai.arguments))
    obtenu = normaliser(essai.resultat)
    return forme(obtenu)[:1] == (2,) and proches(obtenu[rang], attendu[rang], exercice.tolerance)


def _formes(voulue: tuple[int, ...], obtenue: tuple[int, ...]) -> str:
    def dire(dimensions: tuple[int, ...]) -> str:
        if len(dimensions) == 1:
            return f"une suite de {dimensions[0]} élément{'s' * (dimensions[0] > 1)}"
        return f"un tableau de forme {dimensions}" if dimensions else "une seule valeur"

    return f"Il faut {dire(voulue)} ; vous renvoyez {dire(obtenue)}."
