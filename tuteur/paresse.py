"""NumPy, importé au premier usage : dans le navigateur, il ne se télécharge qu'au besoin."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["np"]


class _NumPy:
    def __getattr__(self, nom: str) -> Any:
        return getattr(import_module("numpy"), nom)


if TYPE_CHECKING:
    import numpy as np
else:
    np = _NumPy()
