"""NumPy, importé au premier usage : dans le navigateur, il ne se télécharge qu'au besoin."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["EnTableaux", "elargir", "np", "numpy_manque", "tableaux"]


class _NumPy:
    def __getattr__(self, nom: str) -> Any:
        return getattr(import_module("numpy"), nom)


if TYPE_CHECKING:
    import numpy as np
else:
    np = _NumPy()


def numpy_manque(erreur: BaseException) -> bool:
    """Dans le navigateur, cette erreur déclenche le téléchargement de NumPy : elle doit monter."""
    return isinstance(erreur, ModuleNotFoundError) and erreur.name == "numpy"


def elargir(valeur: Any) -> Any:
    """Dans le navigateur, les entiers de NumPy ont 32 bits : on leur en rend 64, comme ailleurs."""
    if sys.maxsize > 2**32:
        return valeur
    if type(valeur) in (list, tuple):
        larges = [elargir(element) for element in valeur]
        inchange = all(a is b for a, b in zip(larges, valeur, strict=True))
        return valeur if inchange else type(valeur)(larges)
    etroit = hasattr(type(valeur), "astype") and valeur.dtype == "int32"
    return valeur.astype("int64") if etroit else valeur


def tableaux(*arguments: Any) -> tuple[Any, ...]:
    """Un cas écrit à la main, ses listes changées en tableaux de flottants."""
    return tuple(np.array(a, dtype=float) if isinstance(a, list) else a for a in arguments)


class EnTableaux(Sequence[Any]):
    """Des cas convertis à la lecture, pour ne pas charger NumPy avec le catalogue."""

    def __init__(self, *cas: tuple[Any, ...]) -> None:
        self._cas = cas

    def __len__(self) -> int:
        return len(self._cas)

    def __getitem__(self, rang: Any) -> Any:
        return tableaux(*self._cas[rang])
