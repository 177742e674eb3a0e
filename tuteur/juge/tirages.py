"""Les cas d'une vérification : ceux de la graine 0, puis d'autres, tirés d'après la réponse.

Recopier les résultats attendus dans une table change la réponse, donc les cas. La même réponse,
elle, reçoit les mêmes cas sous toute version de Python : sa graine ne dépend que des noms de ses
variables et des valeurs qu'elle contient, et non des instructions, que chaque version remanie.
"""

import inspect
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from tuteur.juge.enveloppes import fonctions_de
from tuteur.juge.lecture import CONSTANTES, Lecture, instructions
from tuteur.modele import Arguments, Fonction, Hasard
from tuteur.numpy_differe import elargir
from tuteur.valeurs import normaliser

TIRAGES = 4


def hasard_de(reponse: Any, fournis: Container[str]) -> Hasard:
    """Les noms `fournis` n'y comptent pas : le tuteur ou l'étudiant a pu les définir."""
    vus: dict[int, Any] = {}

    def traits(objet: Any) -> Iterator[str]:
        if isinstance(objet, bool | type | ModuleType) or id(objet) in vus:
            return
        if isinstance(objet, int | float):
            yield hex(objet) if isinstance(objet, int) else repr(float(objet))
        elif isinstance(objet, str | bytes):
            if not str(objet).isidentifier():  # Le nom d'un argument n'est pas toujours chargé.
                yield ascii(objet)
        else:
            vus[id(objet)] = objet
            if isinstance(objet, CodeType):
                yield from filter(str.isidentifier, objet.co_varnames + objet.co_cellvars)
            for element in _contenu(objet, fournis):
                yield from traits(element)

    return Hasard(" ".join(sorted(set(traits(reponse)))))


def _contenu(objet: Any, fournis: Container[str]) -> list[Any]:
    """Tout ce qui, dans cet objet, peut tenir une table."""
    match objet:
        case FunctionType() if not objet.__module__ or not objet.__module__.startswith("tuteur."):
            lecture = Lecture(objet, sauf=fournis)
            contenu: list[Any] = [c for c in lecture.codes if _est_une_fonction(c)]
            contenu += [lecture.espace.get(n) for n in lecture.globales() if n not in fournis]
            for cellule in objet.__closure__ or ():
                with suppress(ValueError):  # une variable qui n'a pas encore de valeur
                    contenu.append(cellule.cell_contents)
            # Une fonction de bibliothèque change avec sa version.
            propres = [
                c for c in contenu if getattr(c, "__globals__", lecture.espace) is lecture.espace
            ]
            return [*propres, objet.__defaults__, list((objet.__kwdefaults__ or {}).values())]
        case CodeType():
            chargees = (i.argval for i in instructions(objet) if i.opname in CONSTANTES)
            return [valeur for valeur in chargees if not isinstance(valeur, CodeType)]
        case Mapping():
            return list(objet.items())
        case list() | tuple() | set() | frozenset():
            return list(objet)
        case slice():
            return [objet.start, objet.stop, objet.step]
        case partial():
            return [objet.func, objet.args, objet.keywords]
    if hasattr(type(objet), "tolist"):
        return [objet.tolist()]
    propre = type(objet).__module__ == "__main__" and hasattr(objet, "__dict__")
    return [*fonctions_de(objet), vars(objet) if propre else None]


def _est_une_fonction(code: CodeType) -> bool:
    """Le corps d'une classe et les annotations portent des constantes propres à une version."""
    return bool(code.co_flags & inspect.CO_OPTIMIZED) and code.co_name != "__annotate__"


def cas_fixes(exercice: Fonction) -> list[Arguments]:
    return [elargir(tuple(arguments)) for arguments in exercice.cas(Hasard(0))]


def cas_tires(exercice: Fonction, hasard: Hasard, fixes: list[Arguments]) -> list[Arguments]:
    vus, tires = set(map(_cle, fixes)), []
    for _ in range(TIRAGES):
        for arguments in exercice.cas(hasard):
            if (cle := _cle(arguments)) not in vus:
                vus.add(cle)
                # Un tirage malchanceux (matrice singulière, vecteur nul) n'a pas de bonne réponse.
                with suppress(ValueError, ZeroDivisionError):
                    exercice.oracle(*deepcopy(arguments))
                    tires.append(elargir(tuple(arguments)))
    return tires


def _cle(arguments: Arguments) -> str:
    return repr([getattr(a, "__name__", None) or normaliser(a) for a in arguments])
