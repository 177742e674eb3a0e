"""Donner à NumPy, dans la page, les entiers de 64 bits qu'il a dans un carnet.

WebAssembly est une machine de 32 bits : `np.vander([150, 195], 6)` y déborde sans rien dire, et
NumPy n'a pas de réglage pour cela. Le code de l'étudiant est donc réécrit : chaque fonction ou
méthode de NumPy qu'il nomme est enveloppée, et un calcul fait sur 32 bits est refait sur 64.
"""

import ast
from contextlib import suppress
from types import ModuleType
from typing import Any

from tuteur.numpy_differe import elargir, np


def _passer_a(crochet: str, noeud: ast.expr) -> ast.expr:
    fonction = ast.copy_location(ast.Name(crochet, ast.Load()), noeud)
    return ast.copy_location(ast.Call(fonction, [noeud], []), noeud)


class _Reecriture(ast.NodeTransformer):
    def __init__(self, arbre: ast.AST) -> None:
        imports = (n for n in ast.walk(arbre) if isinstance(n, ast.ImportFrom))
        self.numpy = any(n in ast.dump(arbre) for n in ("'np'", "'numpy"))
        self.importes = {
            alias.asname or alias.name
            for noeud in imports
            if (noeud.module or "").startswith("numpy")
            for alias in noeud.names
        }

    def _envelopper(self, noeud: ast.Attribute | ast.Name) -> ast.expr:
        return _passer_a("_en_64_bits", noeud) if isinstance(noeud.ctx, ast.Load) else noeud

    def visit_Attribute(self, noeud: ast.Attribute) -> ast.expr:
        self.generic_visit(noeud)
        return self._envelopper(noeud)

    def visit_Name(self, noeud: ast.Name) -> ast.expr:
        return self._envelopper(noeud) if self.importes & {noeud.id, "*"} else noeud

    def visit_BinOp(self, noeud: ast.BinOp) -> ast.expr:
        """Des booléens et un entier de Python donnent des entiers de 32 bits : `(x > 0) * 2`."""
        compare = isinstance(noeud.left, ast.Compare) or isinstance(noeud.right, ast.Compare)
        self.generic_visit(noeud)
        # Des constantes restent nues : Python les calcule d'avance, et la graine en dépend.
        variable = any(isinstance(n, ast.Name) for n in ast.walk(noeud))
        return _passer_a("_elargir", noeud) if variable and (self.numpy or compare) else noeud

    def visit_MatchValue(self, noeud: ast.MatchValue) -> ast.MatchValue:
        return noeud


def reecrire(arbre: ast.Module) -> ast.Module:
    return _Reecriture(arbre).visit(arbre)


def _en_64_bits(objet: Any) -> Any:
    """L'objet lui-même, sauf s'il calcule pour NumPy."""
    if isinstance(objet, type):
        return np.int64 if objet.__module__ == "numpy" and objet is np.int_ else objet
    if not callable(objet):
        grille = type(objet).__module__ == "numpy.lib._index_tricks_impl"  # `np.c_`, `np.r_`
        return _Enveloppe(objet) if grille else objet
    return _Enveloppe(objet) if _module(objet).startswith("numpy") else objet


def _module(fonction: Any) -> str:
    porteur = getattr(fonction, "__self__", None)
    if porteur is None or isinstance(porteur, ModuleType):
        return getattr(fonction, "__module__", None) or type(fonction).__module__
    return type(porteur).__module__


class _Enveloppe:
    def __init__(self, objet: Any) -> None:
        self.__wrapped__ = objet

    def __getattr__(self, nom: str) -> Any:
        return getattr(object.__getattribute__(self, "__wrapped__"), nom)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __getitem__(self, cle: Any) -> Any:
        return elargir(self.__wrapped__[cle])

    def __call__(self, *arguments: Any, **nommes: Any) -> Any:
        fonction = self.__wrapped__
        arguments = tuple(map(_type_large, arguments))
        nommes = {nom: _type_large(valeur) for nom, valeur in nommes.items()}
        try:
            resultat = fonction(*arguments, **nommes)
        except TypeError as erreur:
            # `bincount` et `repeat` veulent des entiers de la taille d'une adresse.
            if "Cannot cast" not in str(erreur) or "int32" not in str(erreur):
                raise
            etroits = {nom: _retrecir(valeur) for nom, valeur in nommes.items()}
            resultat = fonction(*map(_retrecir, arguments), **etroits)
        large = elargir(resultat)
        if large is not resultat and not _module(fonction).startswith("numpy.random"):
            # Un argument qui n'est pas une donnée (forme, axe) peut refuser la conversion.
            with suppress(TypeError, ValueError):
                return elargir(fonction(*map(_donnee_large, arguments), **nommes))
        return large


def _type_large(valeur: Any) -> Any:
    return np.int64 if valeur is int or (isinstance(valeur, str) and valeur == "int") else valeur


def _donnee_large(valeur: Any) -> Any:
    if type(valeur) is int:
        return np.int64(valeur)
    return elargir(np.asarray(valeur)) if isinstance(valeur, list | tuple | range) else valeur


def _retrecir(valeur: Any) -> Any:
    return valeur.astype(np.intp) if getattr(valeur, "dtype", None) == np.int64 else valeur


# Ce que le code réécrit doit trouver dans son espace de noms.
CROCHETS = {"_en_64_bits": _en_64_bits, "_elargir": elargir}
