"""Retrouver les fonctions de l'étudiant sous un décorateur, un `partial` ou une classe."""

import inspect
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any


def fonctions_de(objet: Any) -> list[FunctionType]:
    """Les fonctions, écrites dans un carnet ou dans la page, que cet objet est ou enveloppe."""
    vus = [objet]
    for courant in vus:
        for contenu in _enveloppes(courant):
            if callable(contenu) and not any(contenu is vu for vu in vus):
                vus.append(contenu)
    return [
        f
        for f in vus
        if isinstance(f, FunctionType) and f.__globals__.get("__name__", "__main__") == "__main__"
    ]


def _enveloppes(objet: Any) -> list[Any]:
    match objet:
        case FunctionType():
            contenus = list(objet.__defaults__ or ())
            for cellule in objet.__closure__ or ():
                with suppress(ValueError):  # une variable qui n'a pas encore de valeur
                    contenus.append(cellule.cell_contents)
            return contenus
        case partial():
            return [objet.func, *objet.args, *objet.keywords.values()]
        case MethodType():
            return [objet.__func__, type(objet.__self__)]
        case type():
            propres = (c for c in objet.__mro__ if c.__module__ in ("__main__", "builtins"))
            membres = (m for classe in propres for m in vars(classe).values())
            return [
                m if isinstance(m, FunctionType) else m.__func__
                for m in membres
                if isinstance(m, FunctionType | staticmethod | classmethod)
            ]
        case ModuleType() | None:
            return []
    return [inspect.getattr_static(objet, "__wrapped__", None), type(objet)]
