"""Ce que le code d'une fonction laisse voir. On lit le bytecode : le source peut manquer."""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

_ATTRIBUTS = ("LOAD_ATTR", "LOAD_METHOD")
_PROPRES_A_NUMPY = {"T", "astype", "dot", "mean", "ndim", "shape", "size", "std", "sum", "var"}


class Lecture:
    """Les instructions d'une fonction, de ses compréhensions et de ses auxiliaires."""

    def __init__(self, fonction: Any) -> None:
        self.codes: list[CodeType] = []
        self._espace: dict[str, Any] = {}
        if isinstance(fonction, FunctionType):
            self._espace = fonction.__globals__
            self._parcourir(fonction.__code__, fonction.__globals__)

    def _parcourir(self, code: CodeType, espace: dict[str, Any]) -> None:
        if code in self.codes:
            return
        self.codes.append(code)
        for constante in code.co_consts:
            if isinstance(constante, CodeType):
                self._parcourir(constante, espace)
        for nom in code.co_names:
            voisine = espace.get(nom)
            if isinstance(voisine, FunctionType) and voisine.__globals__ is espace:
                self._parcourir(voisine.__code__, espace)

    def _instructions(self) -> Iterator[dis.Instruction]:
        for code in self.codes:
            yield from dis.get_instructions(code)

    def globales(self) -> set[str]:
        return {i.argval for i in self._instructions() if i.opname == "LOAD_GLOBAL"}

    def nomme(self, *noms: str) -> bool:
        return any(nom in code.co_names for code in self.codes for nom in noms)

    def emploie(self, operateur: str) -> bool:
        return any(
            i.opname == "BINARY_OP" and i.argrepr.removesuffix("=") == operateur
            for i in self._instructions()
        )

    def vise_numpy(self) -> bool:
        methodes = {i.argval for i in self._instructions() if i.opname in _ATTRIBUTS}
        if methodes & _PROPRES_A_NUMPY or self.nomme("np", "numpy") or self.emploie("@"):
            return True
        return any(_vient_de_numpy(self._espace.get(nom)) for nom in self.globales())

    def ecrit_une_globale(self) -> bool:
        return any(i.opname == "STORE_GLOBAL" for i in self._instructions())

    def etoile_seule(self) -> bool:
        """Le code multiplie, mais ne fait aucun produit matriciel."""
        produit = self.emploie("@") or self.nomme("dot", "matmul", "einsum", "inner")
        return self.emploie("*") and not produit

    def sort_au_premier_tour(self) -> bool:
        """Une boucle `for` vers laquelle rien ne revient ne fait qu'un tour."""
        for code in self.codes:
            instructions = list(dis.get_instructions(code))
            retours = {i.argval for i in instructions if "BACKWARD" in i.opname}
            for i in instructions:
                # Le saut vise l'instruction ou son éventuel préfixe EXTENDED_ARG.
                if i.opname == "FOR_ITER" and not retours & {i.offset, i.offset - 2}:
                    return True
        return False


def _vient_de_numpy(objet: Any) -> bool:
    """NumPy sous un autre nom, ou l'une de ses fonctions, importée seule."""
    module = objet.__name__ if isinstance(objet, ModuleType) else type(objet).__module__
    return module.partition(".")[0] == "numpy"


def est_squelette(fonction: Any) -> bool:
    """Vrai si le corps se réduit à une docstring, `...`, `pass` ou `return ...`."""
    return isinstance(fonction, FunctionType) and all(
        i.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or (i.opname in ("LOAD_CONST", "RETURN_CONST") and i.argval in (None, ...))
        for i in dis.get_instructions(fonction)
    )
