"""Exécuter des instructions une à une, en notant ce que chacune lit, écrit et modifie."""

import ast
import base64
import builtins
import hashlib
import io
import os
import pickle
import random
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from edition.document import dependances
from edition.fichiers import PROJET
from tuteur.juge.garde import Sortie, limiter
from tuteur.page.atelier import espace_neuf
from tuteur.page.lecon import AFFICHAGE, HASARD, Instruction, oublier_les_modules
from tuteur.page.modules import ABSENTS

# Secondes de calcul. La page va trois fois moins vite, et en accorde cinq.
DELAI = 1.0
TAILLE_D_UN_FICHIER = 1_000_000
_MODIFIE = {"add", "append", "extend", "fill", "insert", "pop", "remove", "sort", "update"}
_SUR_UN_FICHIER = {"open", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "shutil.rmtree"}
_BIBLIOTHEQUES = (sys.prefix, sys.base_prefix, str(PROJET / "tuteur"))
_HORS_DE_LA_PAGE = ("socket.", "subprocess.", "os.system", "os.fork", "_thread.start")


class _Espace(dict[str, Any]):
    """Vidé avant chaque instruction, il ne se remplit qu'à la demande : on sait ce qui est lu."""

    def __init__(self) -> None:
        self.valeurs: dict[str, Any] = {}
        self.lus: dict[str, Any] = {}
        self._fournis = vars(builtins) | espace_neuf()

    def __missing__(self, nom: str) -> Any:
        self[nom] = self.lus[nom] = (self.valeurs if nom in self.valeurs else self._fournis)[nom]
        return self[nom]


class _Empreinte(pickle.Pickler):
    def reducer_override(self, objet: Any) -> Any:
        par_identite = isinstance(objet, FunctionType | ModuleType | type) and objet is not int
        de_la_lecon = getattr(objet, "__module__", "__main__") == "__main__"
        if par_identite and (de_la_lecon or "<" in getattr(objet, "__qualname__", "")):
            return int, (id(objet),)
        return NotImplemented


def _empreinte(objet: Any) -> object:
    """Change avec l'état de l'objet ; à chaque appel, s'il ne se laisse pas lire."""
    tampon = io.BytesIO()
    try:
        _Empreinte(tampon).dump(objet)
    except Exception:
        return object()
    return hashlib.md5(tampon.getbuffer()).digest()


def _etats_caches() -> dict[str, object]:
    hasard = hash(random.getstate()), _empreinte(np.random.get_state())
    return {HASARD: hasard, AFFICHAGE: repr(np.get_printoptions())}


class Traceur:
    def __init__(self, racine: Path) -> None:
        self.instructions: list[Instruction] = []
        self._racine, self._espace = racine, _Espace()
        self._origines: dict[str, int] = {}
        self._empreintes: dict[str, object] = {}
        self._caches = _etats_caches()
        self._ouverts: dict[str, bool] | None = None  # par chemin, vrai s'il est écrit
        sys.addaudithook(self._surveiller)

    def _surveiller(self, evenement: str, arguments: tuple[Any, ...]) -> None:
        """Ce que la page ne pourrait pas faire échoue : aucun effet ne se produit deux fois."""
        if self._ouverts is None:
            return
        if evenement.startswith(_HORS_DE_LA_PAGE):
            raise PermissionError(evenement)
        if evenement in _SUR_UN_FICHIER and not isinstance(arguments[0], int):
            chemin = Path(os.path.abspath(os.fsdecode(arguments[0])))
            ecrit = evenement != "open" or bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))
            if chemin.is_relative_to(self._racine):
                nom = chemin.relative_to(self._racine).as_posix()
                self._ouverts[nom] = ecrit or self._ouverts.get(nom, False)
            elif ecrit or not any(chemin.is_relative_to(dossier) for dossier in _BIBLIOTHEQUES):
                raise PermissionError(chemin)

    def jouer(self, rang: int, code: str, arbre: ast.Module) -> tuple[set[str], str | None]:
        """Ajoute une instruction. Renvoie les noms qu'elle a lus et, s'il y a lieu, son erreur."""
        espace, erreur = self._espace, None
        espace.clear()
        espace.lus, self._ouverts = {}, {}
        espace["__name__"] = espace.lus["__name__"] = "__main__"
        try:
            self._preparer(arbre)
            with redirect_stdout(Sortie()):
                self._executer(arbre)
        except BaseException as levee:
            erreur = type(levee).__name__
        ouverts, self._ouverts = self._ouverts, None
        fichiers = self._lire(ouverts)
        if fichiers is None:
            erreur = erreur or "fichier trop lourd"
        if any(nom.endswith(".py") for nom in ouverts):
            oublier_les_modules(str(self._racine))  # Le prochain import rouvrira ses fichiers.
        lus = {nom for nom in (*espace.lus, *(f"/{n}" for n in ouverts)) if nom in self._origines}
        ecrits = {n for n, v in espace.items() if n not in espace.lus or espace.lus[n] is not v}
        ecrits = ecrits - {"__builtins__"} | (espace.lus.keys() - espace.keys())
        modifies = self._modifies(lus - ecrits if erreur else lus, ecrits)
        # Une graine rend le hasard indépendant de ce qui précède.
        lus |= (modifies & self._origines.keys()) - ({HASARD} if ".seed(" in code else set())
        ecrits |= modifies | {f"/{nom}" for nom, ecrit in ouverts.items() if ecrit}
        requis = sorted({self._origines[nom] for nom in lus})
        if any(self.instructions[numero]["code"] is None for numero in requis):
            erreur = erreur or "dépendance perdue"
        if erreur:
            ecrits |= self._inacheves(arbre)
        numero = len(self.instructions)
        for nom in ecrits:
            self._origines[nom] = numero
            if erreur or not (nom in espace or nom in modifies):
                espace.valeurs.pop(nom, None)
            elif nom in espace:
                espace.valeurs[nom], self._empreintes[nom] = espace[nom], _empreinte(espace[nom])
        self.instructions.append(
            Instruction(
                numero=numero,
                rang=rang,
                code=None if erreur else code,
                ecrit=sorted(ecrits),
                requis=requis,
                fichiers=fichiers or {},
            )
        )
        return lus, erreur

    def perdus(self) -> set[str]:
        """Les noms que la page ne sait pas calculer."""
        return {nom for nom, n in self._origines.items() if self.instructions[n]["code"] is None}

    def _executer(self, arbre: ast.Module) -> None:
        ouverts, self._ouverts = self._ouverts, None  # La garde a besoin d'un fil.
        with limiter(DELAI):
            self._ouverts = ouverts
            exec(compile(arbre, "<cellule>", "exec"), self._espace)

    def _preparer(self, arbre: ast.Module) -> None:
        for noeud in ast.walk(arbre):
            if isinstance(noeud, ast.Import | ast.ImportFrom):
                modules = [getattr(noeud, "module", None) or alias.name for alias in noeud.names]
                if ABSENTS & {module.partition(".")[0] for module in modules}:
                    raise ModuleNotFoundError
            elif isinstance(noeud, ast.ClassDef | ast.Delete):  # Ils ignorent `__missing__`.
                for nom in {n.id for n in ast.walk(noeud) if isinstance(n, ast.Name)}:
                    if nom in self._espace.valeurs:
                        self._espace[nom]

    def _lire(self, ouverts: dict[str, bool]) -> dict[str, str] | None:
        """Les fichiers du livre qui ont été ouverts ; None si l'un d'eux est trop lourd."""
        chemins = {nom: self._racine / nom for nom, ecrit in ouverts.items() if not ecrit}
        lus = {n: c for n, c in chemins.items() if c.is_file() and f"/{n}" not in self._origines}
        if any(chemin.stat().st_size > TAILLE_D_UN_FICHIER for chemin in lus.values()):
            return None
        return {nom: base64.b64encode(chemin.read_bytes()).decode() for nom, chemin in lus.items()}

    def _modifies(self, lus: set[str], ecrits: set[str]) -> set[str]:
        """Les noms dont l'objet a changé sur place, y compris ceux qui le partagent."""
        valeurs, avant, self._caches = self._espace.valeurs, self._caches, _etats_caches()
        modifies = {nom for nom in avant if avant[nom] != self._caches[nom]}
        touches = {n for n in lus & valeurs.keys() if _empreinte(valeurs[n]) != self._empreintes[n]}
        for nom in valeurs.keys() - ecrits if touches else ():
            empreinte = _empreinte(valeurs[nom])
            if nom in touches or (
                isinstance(empreinte, bytes) and empreinte != self._empreintes[nom]
            ):
                self._empreintes[nom] = empreinte
                modifies.add(nom)
        return modifies

    def _inacheves(self, arbre: ast.Module) -> set[str]:
        """Ce qu'une instruction arrêtée en route aurait défini ou modifié."""
        noms, valeurs = set[str](), self._espace.valeurs
        for noeud in ast.walk(arbre):
            match noeud:
                case ast.Attribute(value=ast.Name(id=nom), attr=methode, ctx=contexte):
                    if methode in _MODIFIE or isinstance(contexte, ast.Store):
                        noms.add(nom)
                case ast.Subscript(value=ast.Name(id=nom), ctx=ast.Store()):
                    noms.add(nom)
                case ast.Name(id=nom):
                    if isinstance(valeurs.get(nom), random.Random | np.random.Generator):
                        noms.add(nom)
        modules = {nom for nom in noms if isinstance(valeurs.get(nom), ModuleType)}
        return noms - modules | dependances.noms(ast.unparse(arbre))[1]
