"""Le tuteur juge le code que l'étudiant exécuterait. Il ne remplace qu'un prérequis absent, resté
à l'état de squelette ou faux, et le dit."""

import sys
from collections.abc import Callable, Collection, Iterator
from types import FunctionType
from typing import Any, NoReturn

from tuteur.exercices import trouver
from tuteur.juge.lecture import Lecture, est_squelette
from tuteur.modele import Exercice
from tuteur.parcours import parcours
from tuteur.valeurs import figer


def _sans_clavier(*_: Any) -> NoReturn:
    raise EOFError("aucune saisie pendant une vérification")


# Dans un carnet, `input` attendrait une frappe à chaque essai, et `exit` arrêterait le noyau.
INTERACTIFS = {"input": _sans_clavier, "exit": sys.exit, "quit": sys.exit}


def prerequis(exercice: Exercice) -> dict[str, Exercice]:
    """Les prérequis de l'exercice, chacun précédé des siens."""
    tous: dict[str, Exercice] = {}
    for requis in filter(None, map(trouver, exercice.prerequis)):
        tous |= {**prerequis(requis), requis.nom: requis}
    return tous


def manquants(exercice: Exercice, espace: dict[str, Any]) -> list[str]:
    ecrits = ((nom, espace.get(nom, ...)) for nom in prerequis(exercice))
    return [nom for nom, objet in ecrits if objet is ... or est_squelette(objet)]


def isoler(exercice: Exercice, fonction: Any, faux: Collection[str] = ()) -> Callable[..., Any]:
    """Une copie de la fonction, où les prérequis manquants ou `faux` sont remplacés.

    La copie vit dans un double de l'espace de noms : rien n'est redéfini chez l'étudiant, et ce
    qu'il y change ensuite n'atteint pas une réponse déjà réussie.
    """
    lecture = Lecture(fonction)
    origine, nommes = lecture.espace, lecture.globales()
    pretes = {nom: f for nom, f in INTERACTIFS.items() if callable(origine.get(nom, f))}
    pretes |= {n: parcours.fournir(n) for n in manquants(exercice, origine) if n in nommes}
    pretes |= {nom: parcours.suppleer(nom) for nom in faux}
    if lecture.enveloppee:
        auxiliaires = {nom: origine[nom] for nom in nommes if callable(origine.get(nom))}
        return _preter_pendant_l_appel(fonction, origine, auxiliaires | pretes)
    if not isinstance(fonction, FunctionType):
        return fonction
    espace = dict(origine)

    def copier(f: FunctionType) -> FunctionType:
        copie = FunctionType(f.__code__, espace, f.__name__, f.__defaults__, f.__closure__)
        copie.__kwdefaults__ = f.__kwdefaults__
        copie.__dict__.update(f.__dict__)
        return copie

    for nom, objet in origine.items():
        if isinstance(objet, FunctionType) and objet.__globals__ is origine:
            espace[nom] = copier(objet)
    espace.update(pretes)
    return copier(fonction)


def _preter_pendant_l_appel(
    fonction: Callable[..., Any], espace: dict[str, Any], pretes: dict[str, Any]
) -> Callable[..., Any]:
    """Une classe ou un décorateur ne se copie pas : son espace de noms change, puis se rétablit."""

    def appel(*arguments: Any, **nommes: Any) -> Any:
        avant = {nom: espace[nom] for nom in pretes if nom in espace}
        try:
            espace.update(pretes)
            resultat = fonction(*arguments, **nommes)
            return figer(resultat) if isinstance(resultat, Iterator) else resultat
        finally:
            for nom in pretes:
                espace.pop(nom, None)
            espace.update(avant)

    return appel
