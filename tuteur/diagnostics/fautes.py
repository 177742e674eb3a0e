"""Les fautes communes à tous les exercices, décrites par ce qu'elles font au résultat."""

import math
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from tuteur.causes import DIFFUSION, DOUBLE, MOITIE, ORDRE, SIGNE
from tuteur.modele import Arguments, Fonction
from tuteur.numpy_differe import np
from tuteur.valeurs import appliquer, forme, normaliser


def effectif(arguments: Arguments) -> int:
    """Le nombre d'exemples : la longueur de la dernière série passée en argument."""
    return next((f[0] for f in map(forme, reversed(arguments)) if f), 1)


Retouche = Callable[[Any, int], Any]
_SOMME = (
    "Vous calculez une somme là où il faut une moyenne : il manque une division par l'effectif."
)
RETOUCHES: dict[str, Retouche] = {
    SIGNE: lambda r, m: appliquer(lambda v: -v, r),
    _SOMME: lambda r, m: appliquer(lambda v: v / m, r),
    "Vous calculez une moyenne là où il faut une somme : la division par l'effectif est de trop.": (
        lambda r, m: appliquer(lambda v: v * m, r)
    ),
    "Vous divisez par m − 1 là où il faut diviser par l'effectif m.": (
        lambda r, m: appliquer(lambda v: v * (m - 1) / m, r)
    ),
    MOITIE: lambda r, m: appliquer(lambda v: 2 * v, r),
    DOUBLE: lambda r, m: appliquer(lambda v: v / 2, r),
    f"{SIGNE} De plus, un facteur 2 s'est perdu.": lambda r, m: appliquer(lambda v: -2 * v, r),
    f"{_SOMME} De plus, un facteur 2 s'est perdu.": lambda r, m: appliquer(lambda v: 2 * v / m, r),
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


def recoller(signe: int) -> Retouche:
    """Rend au dernier nombre les décimales qu'une virgule en a détachées : `b + 0,5`."""

    def retouche(resultat: Any, _: int) -> Any:
        *debut, partie_entiere, decimales = resultat
        return (*debut, partie_entiere + signe * float(f"0.{decimales:d}"))

    return retouche


def autres_calculs(exercice: Fonction) -> Iterator[tuple[str, Callable[..., Any]]]:
    """L'oracle, appelé sur des arguments échangés, tronqués ou croisés, ou bien arrondi."""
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
            m = effectif(arguments)
            if m < 2:
                raise ValueError
            resultat = oracle(*(a[tranche] if forme(a)[:1] == (m,) else a for a in arguments))
            part = len(range(m)[tranche]) / m
            return appliquer(lambda v: v * part, resultat) if meme_effectif else resultat

        return calcul

    def arrondir(decimales: int) -> Callable[..., Any]:
        return lambda *arguments: appliquer(lambda v: round(v, decimales), oracle(*arguments))

    def croiser(*arguments: Any) -> Any:
        m = effectif(arguments)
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
    for message, tranche in (
        ("Le premier élément est oublié : vérifiez les bornes de votre boucle.", slice(1, None)),
        ("Le dernier élément est oublié : vérifiez les bornes de votre boucle.", slice(-1)),
        ("Seul le premier élément compte : un `return` est-il dans la boucle ?", slice(1)),
        ("Seul le dernier élément compte : pour accumuler, il faut `+=`.", slice(-1, None)),
    ):
        for meme_effectif in (False, True):
            yield message, tronquer(tranche, meme_effectif)
    yield DIFFUSION, croiser
    for decimales in range(1, 6):
        yield "Votre résultat est arrondi : renvoyez-le sans `round`.", arrondir(decimales)
