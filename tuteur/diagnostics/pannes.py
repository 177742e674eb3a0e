"""Expliquer en français l'exception qu'a levée le code d'un étudiant."""

import re

from tuteur.causes import CLAVIER, DIVERGENCE, PRODUIT, PUISSANCE, VIRGULE
from tuteur.juge.lecture import Lecture
from tuteur.valeurs import ResultatDemesure

_EXCEPTIONS: dict[type[BaseException], str] = {
    UnboundLocalError: "Cette variable est lue avant d'avoir reçu une valeur : initialisez-la.",
    NameError: "Ce nom n'est pas défini ici : vérifiez son orthographe, ou l'import qui manque.",
    IndexError: "Un indice sort des bornes : une liste de longueur m va de 0 à m − 1.",
    ZeroDivisionError: "Un dénominateur vaut zéro pour cet appel.",
    OverflowError: DIVERGENCE,
    RecursionError: "La fonction s'appelle elle-même sans fin.",
    EOFError: CLAVIER,
    SystemExit: "`exit` arrête tout le programme : une fonction se termine par `return`.",
    ResultatDemesure: "Affichez la taille de ce que vous renvoyez (`len`, `.shape`).",
}


def expliquer(erreur: BaseException, lecture: Lecture) -> str | None:
    texte = str(erreur)
    if lecture.emploie("^") and ("^" in texte or "bitwise_xor" in texte):
        return PUISSANCE
    if "broadcast" in texte or "matmul" in texte or "not aligned" in texte:
        if "broadcast" in texte and lecture.etoile_seule():
            return PRODUIT
        formes = "Les formes de deux tableaux ne s'accordent pas : affichez leur `.shape`."
        return f"{formes} {PRODUIT}" if "broadcast" in texte and lecture.emploie("*") else formes
    if "truth value of an array" in texte:
        return (
            "`if`, `and` et `or` attendent un seul booléen, et reçoivent ici tout un tableau. "
            "`np.where` choisit case par case ; `np.all` et `np.any` résument le tableau. "
            "De même, `max` et `min` deviennent `np.maximum` et `np.minimum`."
        )
    if "scalar index" in texte and lecture.nomme("max", "min"):
        return "`np.max` résume un tableau ; pour comparer case par case, il y a `np.maximum`."
    if "converted to Python scalars" in texte or "same number of dimensions" in texte:
        return (
            "Une fonction prévue pour un seul nombre ou un seul point (celles de `math`, par "
            "exemple) reçoit ici tout un tableau : il manque une somme, ou une boucle. Pour "
            "un calcul case par case, prenez la version de NumPy, comme `np.exp`."
        )
    if "values to unpack" in texte:
        return "Il n'y a pas autant de noms que de valeurs à ranger : la longueur peut varier."
    if any(m in texte for m in ("math domain error", "positive input", "nonnegative input")):
        return "Un logarithme ou une racine sort de son domaine, peut-être à cause d'un arrondi."
    if type(erreur) is ValueError and lecture.nomme("ValueError"):
        return "Cet appel est valable : si l'erreur vient de votre `raise`, revoyez sa condition."
    if "'list' object has no attribute" in texte:
        return "Une liste n'a pas cet attribut. Sa longueur est `len(…)`, sa somme `sum(…)`."
    if isinstance(erreur, TypeError):
        if "not callable" in texte:
            return (
                "Ce qui précède une parenthèse n'est pas une fonction : il manque un `*`, il faut "
                "des crochets, ou une variable a pris le nom d'une fonction (`sum`, `len`…)."
            )
        if re.search(r"(int|float)\d*' object is not (iterable|subscriptable)", texte):
            return (
                "Un nombre seul est traité comme une liste. Pour parcourir des indices, on écrit "
                "`for i in range(len(…))`."
            )
        if "Cannot cast ufunc" in texte:
            return "Un tableau d'entiers ne peut pas recevoir de décimaux : créez-le en `float`."
        if "concatenate tuple" in texte:
            return "Un tuple à un seul élément s'écrit `(0,)`, et un nombre décimal `0.5`."
        if "multiply sequence" in texte and lecture.emploie("/"):
            return (
                "Multiplier une liste la répète, ce qui demande un entier : `n // 2`, et non "
                "`n / 2`. Pour multiplier ses éléments, parcourez-les."
            )
        if "'tuple'" in texte:
            return VIRGULE
        if "NoneType" in texte or "ellipsis" in texte:
            return (
                "Un calcul porte sur une valeur absente : il manque un `return`, ou il reste `...`."
            )
        if "'list'" in texte or "concatenate list" in texte or "multiply sequence" in texte:
            return "Une liste ne se calcule pas comme un nombre : parcourez ses éléments."
    return next((m for sorte, m in _EXCEPTIONS.items() if isinstance(erreur, sorte)), None)
