"""Le catalogue des exercices vérifiés : un dossier par chapitre, découvert d'office."""

import pkgutil
import sys
from functools import cache
from importlib import import_module

from tuteur.modele import Cas, Exercice, Fonction, Hasard, Nombre, Valeur
from tuteur.paresse import np
from tuteur.valeurs import forme, montrer, normaliser, plat, proches

__all__ = [
    "Cas",
    "Fonction",
    "Hasard",
    "Nombre",
    "Valeur",
    "catalogue",
    "chapitre_de",
    "declarer",
    "forme",
    "montrer",
    "normaliser",
    "np",
    "plat",
    "proches",
]

_exercices: dict[str, Exercice] = {}
_chapitres: dict[str, str] = {}


def declarer(*exercices: Exercice) -> None:
    """Inscrit des exercices au chapitre dont le dossier contient le fichier appelant."""
    module = sys._getframe(1).f_globals["__name__"]
    for exercice in exercices:
        if exercice.nom in _exercices:
            raise ValueError(f"{module} : l'exercice « {exercice.nom} » est déjà déclaré.")
        _exercices[exercice.nom] = exercice
        dossier = module.removeprefix(f"{__name__}.").partition(".")[0]
        _chapitres[exercice.nom] = dossier.replace("_", "-")


@cache
def catalogue() -> dict[str, Exercice]:
    """Tous les exercices vérifiés, par nom."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    return _exercices


def chapitre_de(nom: str) -> str:
    catalogue()
    return _chapitres[nom]
