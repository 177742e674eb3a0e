"""Exécuter chaque chapitre une fois, en parallèle, et garder ses sorties.

Le cache de Jupyter Book ne voit pas qu'un module importé a changé. Le nôtre note les fichiers du
projet que le noyau a importés ou ouverts, et expire dès que l'un d'eux change.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from edition import ErreurEdition
from edition.fichiers import PROJET, ecrire, resumer, resumer_fichiers
from edition.livre import Chapitre, Livre, lire_texte

DELAI_PAR_CELLULE = 600  # secondes
_ENVIRONNEMENT = {
    "PLOTLY_RENDERER": "plotly_mimetype",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    # Un cœur par chapitre : sur de si petits calculs, les fils de BLAS ne font que se gêner.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
# On enveloppe `open` : un crochet d'audit verrait tout, mais ralentirait Keras d'un cinquième.
_PROLOGUE = """
import builtins as _builtins, io as _io, os as _os, sys as _sys
_ouverts = set()
def open(file, *arguments, _open=_io.open, **options):
    if isinstance(file, (str, _os.PathLike)):
        _ouverts.add(_os.fspath(file))
    return _open(file, *arguments, **options)
_builtins.open = _io.open = open
"""
_EPILOGUE = """
import json as _json
_ouverts |= {vars(m).get("__file__") for m in list(_sys.modules.values()) if type(m) is type(_sys)}
# Un chemin par ligne : nbclient traite chaque ligne en temps quadratique.
print(_json.dumps([chemin for chemin in list(_ouverts) if chemin], indent=0))
"""


@dataclass(frozen=True)
class Cellule:
    source: str
    ligne: int
    etiquettes: list[str]
    sorties: list[dict[str, Any]]


class Executions:
    """Lance dès sa création les chapitres périmés ; `cellules` attend le résultat."""

    def __init__(self, livre: Livre) -> None:
        self.livre = livre
        self._carnets = {chapitre.nom: lire_carnet(chapitre) for chapitre in livre.chapitres}
        self._resultats: dict[str, Future[dict[str, Any]]] = {}
        self._fils = ThreadPoolExecutor(os.cpu_count())
        self._abandon = False
        # Keras d'abord : le plus long chapitre ne doit pas finir seul.
        self.ordre = sorted(livre.chapitres, key=lambda c: "# Keras" not in lire_texte(c.chemin))
        self.en_cache: dict[str, dict[str, Any]] = {}
        for chapitre in self.ordre:
            if garde := self._relire(chapitre):
                self.en_cache[chapitre.nom] = garde
            else:
                self._resultats[chapitre.nom] = self._fils.submit(self._executer, chapitre)

    def resultat(self, chapitre: Chapitre) -> dict[str, Any]:
        return self.en_cache.get(chapitre.nom) or self._resultats[chapitre.nom].result()

    def cellules(self, chapitre: Chapitre) -> dict[int, Cellule]:
        """Les cellules de code et leurs sorties, par rang dans le carnet."""
        carnet, sorties = self._carnets[chapitre.nom], iter(self.resultat(chapitre)["sorties"])
        lignes = carnet.metadata.source_map
        return {
            rang: Cellule(c.source, lignes[rang], list(c.metadata.get("tags", [])), next(sorties))
            for rang, c in enumerate(carnet.cells)
            if c.cell_type == "code"
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._abandon = True
        self._fils.shutdown(cancel_futures=True)

    def _code(self, chapitre: Chapitre) -> list[tuple[int, str]]:
        carnet = self._carnets[chapitre.nom]
        paires = zip(carnet.metadata.source_map, carnet.cells, strict=True)
        return [(ligne, cellule.source) for ligne, cellule in paires if cellule.cell_type == "code"]

    def _cle(self, chapitre: Chapitre, fichiers: list[str]) -> str:
        outils = [PROJET / "requirements.txt", Path(__file__)]
        chemins = [*outils, *(self.livre.racine / fichier for fichier in fichiers)]
        sources = (source for _, source in self._code(chapitre))
        return resumer(sys.version, resumer_fichiers(chemins), *sources)

    def _fichier(self, chapitre: Chapitre) -> Path:
        return self.livre.construction / "executions" / f"{chapitre.nom}.json"

    def _relire(self, chapitre: Chapitre) -> dict[str, Any] | None:
        if not self._fichier(chapitre).exists():
            return None
        garde: dict[str, Any] = json.loads(self._fichier(chapitre).read_bytes())
        return garde if garde["cle"] == self._cle(chapitre, garde["fichiers"]) else None

    def _executer(self, chapitre: Chapitre) -> dict[str, Any]:
        print(f"Exécution de {chapitre.docname}.md…", flush=True)
        debut = time.time()
        code = [(0, _PROLOGUE), *self._code(chapitre), (0, _EPILOGUE)]
        _, *cellules, releve = self._lancer(chapitre, code)
        dossier, racines = chapitre.chemin.parent, (self.livre.racine, PROJET)
        lus = {Path(os.path.abspath(dossier / nom)) for nom in json.loads(releve.outputs[0].text)}
        sources = sorted(
            chemin
            for chemin in lus
            if any(map(chemin.is_relative_to, racines))
            and not {".venv", "__pycache__"} & set(chemin.parts)
            and chemin.is_file()
        )
        fichiers = [os.path.relpath(chemin, self.livre.racine) for chemin in sources]
        # Un fichier enregistré pendant l'exécution a pu être lu dans sa version précédente.
        stable = all(not debut <= chemin.stat().st_mtime <= time.time() for chemin in sources)
        resultat = {
            "cle": self._cle(chapitre, fichiers) if stable else f"instable-{debut}",
            "fichiers": fichiers,
            "duree": time.time() - debut,
            "durees": [cellule.duree for cellule in cellules],
            "sorties": [[s for s in c.outputs if s.get("name") != "stderr"] for c in cellules],
        }
        ecrire(self._fichier(chapitre), json.dumps(resultat))
        print(f"{chapitre.docname}.md exécuté en {time.time() - debut:.0f} s.", flush=True)
        return resultat

    def _lancer(self, chapitre: Chapitre, code: list[tuple[int, str]]) -> list[Any]:
        from jupyter_client.manager import AsyncKernelManager
        from nbclient import NotebookClient
        from nbclient.exceptions import CellTimeoutError, DeadKernelError
        from nbformat.v4 import new_code_cell, new_notebook

        carnet = new_notebook(cells=[new_code_cell(source) for _, source in code])
        with tempfile.TemporaryDirectory() as temporaire:
            # Des sockets de fichier : deux noyaux lancés ensemble ne se disputent aucun port.
            canal = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{temporaire}/canal"}
            client = NotebookClient(
                carnet,
                km=AsyncKernelManager(kernel_name="python3", **canal),
                timeout=DELAI_PAR_CELLULE,
                allow_errors=True,
                coalesce_streams=True,
                shutdown_kernel="immediate",
                extra_arguments=["--InlineBackend.figure_formats=svg"],
                resources={"metadata": {"path": str(chapitre.chemin.parent)}},
            )
            environnement = {**os.environ, **_ENVIRONNEMENT, "IPYTHONDIR": temporaire}
            with client.setup_kernel(env=environnement, stderr=subprocess.DEVNULL, cleanup_kc=True):
                for rang, (ligne, _) in enumerate(code):
                    if self._abandon:
                        raise ErreurEdition("Exécution abandonnée.")
                    debut = time.time()
                    try:
                        faute = _faute(client.execute_cell(carnet.cells[rang], rang).outputs)
                    except CellTimeoutError:
                        faute = f"dure plus de {DELAI_PAR_CELLULE} s."
                    except DeadKernelError:
                        faute = "a fait tomber le noyau Python."
                    if faute:
                        raise ErreurEdition(f"{chapitre.docname}.md:{ligne} : la cellule {faute}")
                    carnet.cells[rang].duree = time.time() - debut
        return list(carnet.cells)


def _faute(sorties: list[Any]) -> str | None:
    for sortie in sorties:
        if sortie.output_type == "error":
            trace = re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(sortie.traceback[2:]))
            return f"lève {sortie.ename}.\n{trace[-3000:]}"
        # Le reste de la sortie d'erreur dépend de la machine : cache de polices, journal de TF.
        if sortie.get("name") == "stderr" and re.search(r"\wWarning: ", sortie.text):
            return f"émet un avertissement.\n{sortie.text}"
        if sortie.get("metadata", {}).get("tuteur") in ("echec", "non_tente", "inconnu"):
            return f"ne passe pas sa vérification.\n{sortie.data['text/plain']}"
    return None


def lire_carnet(chapitre: Chapitre) -> Any:
    from myst_nb.core.read import (
        MystMetadataParsingError,
        is_myst_markdown_notebook,
        read_myst_markdown_notebook,
    )
    from myst_parser.config.main import MdParserConfig

    texte = lire_texte(chapitre.chemin)
    if not is_myst_markdown_notebook(texte):
        raise ErreurEdition(
            f"{chapitre.docname}.md:1 : il manque l'en-tête d'un carnet (voir docs/rediger.md)."
        )
    try:
        syntaxe = MdParserConfig(enable_extensions={"colon_fence", "dollarmath"})
        return read_myst_markdown_notebook(
            texte, syntaxe, add_source_map=True, path=chapitre.chemin
        )
    except MystMetadataParsingError as erreur:
        raise ErreurEdition(f"{chapitre.docname}.md : options illisibles ({erreur}).") from None
