"""NumPy, importé au premier usage : dans le navigateur, il ne se télécharge qu'au besoin."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["EnTableaux", "np", "tableaux"]


class _NumPy:
    def __getattr__(self, nom: str) -> Any:
        return getattr(import_module("numpy"), nom)


if TYPE_CHECKING:
    import numpy as np
else:
    np = _NumPy()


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
