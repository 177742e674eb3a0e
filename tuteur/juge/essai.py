"""Appeler la fonction d'un étudiant sans toucher à ses variables, et noter ce qui se passe."""

import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from types import FunctionType
from typing import Any, NoReturn

from tuteur.exercices import trouver
from tuteur.juge.lecture import Lecture, est_squelette
from tuteur.modele import Arguments, Fonction
from tuteur.parcours import parcours
from tuteur.valeurs import ReponseIllisible, figer, identiques, montrer, normaliser, proches

LONGUEUR_IMPRIMEE = 600


class _Imprime(io.StringIO):
    def write(self, texte: str) -> int:
        super().write(texte[: max(0, LONGUEUR_IMPRIMEE - self.tell())])
        return len(texte)


@dataclass
class Essai:
    arguments: Arguments
    resultat: Any = None
    erreur: BaseException | None = None
    imprime: str = ""
    modifie: int | None = None  # rang du premier argument que l'appel a changé
    juste: bool = False
    reproche: str | None = None


def _sans_clavier(*_: Any) -> NoReturn:
    raise EOFError("aucune saisie pendant une vérification")


# Dans un carnet, `input` attendrait une frappe à chaque essai, et `exit` arrêterait le noyau.
_INTERACTIFS = {"input": _sans_clavier, "exit": sys.exit, "quit": sys.exit}


def isoler(exercice: Fonction, fonction: Any) -> tuple[Callable[..., Any], list[str]]:
    """Une copie de la fonction, branchée sur des prérequis sûrs, et les noms suppléés.

    La copie vit dans un double de l'espace de noms : rien n'est redéfini chez l'étudiant, et ce
    qu'il y change ensuite n'atteint pas une réponse déjà réussie.
    """
    if not isinstance(fonction, FunctionType):
        return fonction, []
    origine = fonction.__globals__
    espace = dict(origine)
    espace.update({nom: f for nom, f in _INTERACTIFS.items() if callable(origine.get(nom, f))})

    def copier(f: FunctionType) -> FunctionType:
        copie = FunctionType(f.__code__, espace, f.__name__, f.__defaults__, f.__closure__)
        copie.__kwdefaults__ = f.__kwdefaults__
        copie.__dict__.update(f.__dict__)
        return copie

    for nom, objet in origine.items():
        if isinstance(objet, FunctionType) and objet.__globals__ is origine:
            espace[nom] = copier(objet)
    requis = [
        nom
        for nom in sorted(Lecture(fonction).globales() - {exercice.nom})
        if nom in exercice.prerequis or (est_squelette(origine.get(nom)) and trouver(nom))
    ]
    espace.update({nom: parcours.fournir(nom) for nom in requis})
    return copier(fonction), [nom for nom in requis if nom not in parcours.reponses]


def appeler(fonction: Callable[..., Any], arguments: Arguments) -> Essai:
    essai, copies, sortie = Essai(arguments), deepcopy(arguments), _Imprime()
    with redirect_stdout(sortie), warnings.catch_warnings(action="ignore"):
        try:
            essai.resultat = figer(fonction(*copies))
        except (Exception, SystemExit) as erreur:
            if numpy_manque(erreur):
                raise
            essai.erreur = erreur
    essai.imprime = sortie.getvalue()
    for rang, (avant, apres) in enumerate(zip(arguments, copies, strict=True)):
        avant, apres = normaliser(avant), normaliser(apres)
        if isinstance(avant, list) and avant != apres and not identiques(avant, apres):
            essai.modifie = rang
            break
    return essai


def numpy_manque(erreur: BaseException) -> bool:
    """Dans le navigateur, cette erreur déclenche le téléchargement de NumPy : elle doit monter."""
    return isinstance(erreur, ModuleNotFoundError) and erreur.name == "numpy"


def consulter(juge: Callable[..., str | None], reponse: Any, *arguments: Any) -> str | None:
    """Le reproche d'un juge, même pour une réponse si mal formée qu'il ne peut pas la lire."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return juge(reponse, *arguments)
    except ReponseIllisible as erreur:
        return str(erreur)
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError):
        return f"`{montrer(reponse)}` n'a pas la forme que demande l'énoncé."


def juger(exercice: Fonction, resultat: Any, arguments: Arguments) -> tuple[bool, str | None]:
    """Le résultat convient-il ? Sinon, le reproche du juge, s'il y en a un."""
    if exercice.juge is None:
        return proches(resultat, exercice.oracle(*deepcopy(arguments)), exercice.tolerance), None
    reproche = consulter(exercice.juge, resultat, *deepcopy(arguments))
    return reproche is None, reproche


def essayer(exercice: Fonction, fonction: Callable[..., Any], arguments: Arguments) -> Essai:
    essai = appeler(fonction, arguments)
    if essai.erreur is None and essai.modifie is None:
        essai.juste, essai.reproche = juger(exercice, essai.resultat, arguments)
    return essai


def situer(erreur: BaseException, lecture: Lecture) -> str:
    """« à la ligne 3, `…` » : la dernière ligne de l'étudiant que l'exception a traversée."""
    lieu = ""
    for cadre, numero in traceback.walk_tb(erreur.__traceback__):
        if cadre.f_code in lecture.codes:
            ligne = linecache.getline(cadre.f_code.co_filename, numero).strip()
            lieu = f" à la ligne {numero}" + (f", `{ligne[:120]}`" if ligne else "")
    return lieu
