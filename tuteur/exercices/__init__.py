"""Le catalogue des exercices vérifiés : un dossier par chapitre, découvert d'office."""

import pkgutil
import sys
from functools import cache
from importlib import import_module

from tuteur.modele import Cas, Exercice, Fonction, Hasard, Nombre, Valeur
from tuteur.numpy_differe import np
from tuteur.valeurs import forme, montrer, normaliser, plat, proches

__all__ = [
    "Cas",
    "Fonction",
    "Hasard",
    "Nombre",
    "Valeur",
    "catalogue",
    "chapitre_de",
    "charger",
    "declarer",
    "forme",
    "montrer",
    "normaliser",
    "np",
    "plat",
    "proches",
    "trouver",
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
def charger(chapitre: str = "") -> None:
    """Importe les vérificateurs d'un chapitre ou, sans argument, de tous."""
    prefixe = f"{__name__}.{chapitre.replace('-', '_')}"
    for dossier in pkgutil.iter_modules(__path__, f"{__name__}."):
        if not chapitre or dossier.name == prefixe:
            chemins = getattr(import_module(dossier.name), "__path__", [])
            for module in pkgutil.iter_modules(chemins, f"{dossier.name}."):
                import_module(module.name)


def catalogue() -> dict[str, Exercice]:
    """Tous les exercices vérifiés, par nom."""
    charger()
    return _exercices


def trouver(nom: object) -> Exercice | None:
    """L'exercice de ce nom. Les autres chapitres ne sont chargés qu'au besoin : modifier l'un
    de leurs vérificateurs n'oblige donc pas à réexécuter celui-ci."""
    return (_exercices.get(nom) or catalogue().get(nom)) if isinstance(nom, str) else None


def chapitre_de(nom: str) -> str:
    catalogue()
    return _chapitres[nom]
