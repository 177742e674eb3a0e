"""Exécuter une page dans un noyau neuf, et garder ses sorties."""

import json
import os
import re
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from edition.cache import Cache, version
from edition.fichiers import PROJET, resumer, resumer_fichiers
from edition.lecture.sources import Cellule, Source
from edition.reglages import Livre

abandon = threading.Event()
_ENVIRONNEMENT = {
    "PLOTLY_RENDERER": "plotly_mimetype",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    # Un cœur par chapitre : sur de si petits calculs, les fils de BLAS ne font que se gêner.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TF_CPP_MIN_LOG_LEVEL": "3",
}
# Un chemin par ligne : nbclient traite chaque ligne en temps quadratique.
_MODULES = """
import builtins as _b, json as _j, sys as _s
_m = (_b.vars(m).get("__file__") for m in [*_s.modules.values()] if _b.type(m) is _b.type(_s))
_b.print(_j.dumps([c for c in _m if c and "site-packages" not in c], indent=0))
"""
_RELEVE = PROJET / "edition/sondes/releve.py"
# Ces lignes parlent de la machine : le cache des polices, le journal de TensorFlow.
_BRUIT = re.compile(
    r"(?m)^(Matplotlib is building|WARNING: All log|[IWE]\d{4} |[\d-]{10} [\d:.]+: [IWE] ).*\n?"
)


@dataclass
class Execution:
    """Les sorties et les durées des cellules de code, dans l'ordre."""

    sorties: list[list[dict[str, Any]]] = field(default_factory=list)
    durees: list[float] = field(default_factory=list)
    releves: list[str] = field(default_factory=list)  # voir edition/sondes/releve.py
    duree: float = 0
    empreinte: str = ""
    fautes: list[tuple[int, str]] = field(default_factory=list)


def memoire(livre: Livre, page: str, source: Source, donnees: list[Path]) -> Cache:
    # Masquer une cellule ne change pas ce qu'elle calcule.
    actives = {"skip-execution", "raises-exception", "remove-stderr"}
    cle = (f"{c.source}{sorted(actives & set(c.etiquettes))}" for c in source.code)
    outil = version("edition/lecture/execution.py", "edition/sondes/releve.py")
    noms = repr([os.path.relpath(fichier, livre.racine) for fichier in donnees])
    return Cache(livre.racine, f"executions/{page}", outil, noms, resumer_fichiers(donnees), *cle)


def executer(livre: Livre, source: Source, cache: Cache) -> Execution:
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError
    from nbformat.v4 import new_code_cell, new_notebook

    print(f"Exécution de {source.nom}…\n", end="", flush=True)  # d'un bloc, entre deux fils
    debut, execution = time.time(), Execution()
    codes = ["" if "skip-execution" in c.etiquettes else c.source for c in source.code]
    carnet = new_notebook(cells=[new_code_cell(code) for code in (*codes, _MODULES)])
    with tempfile.TemporaryDirectory() as temporaire:
        # Des sockets de fichier : deux noyaux lancés ensemble ne se disputent aucun port.
        canal = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{temporaire}/canal"}
        client = NotebookClient(
            carnet,
            km=AsyncKernelManager(kernel_name="python3", **canal),
            timeout=livre.reglages.delai,
            allow_errors=True,
            coalesce_streams=True,
            shutdown_kernel="immediate",
            extra_arguments=["--InlineBackend.figure_formats=svg"],
            resources={"metadata": {"path": str(source.chemin.parent)}},
        )
        environnement = {**os.environ, **_ENVIRONNEMENT, "IPYTHONDIR": temporaire}
        with client.setup_kernel(env=environnement, stderr=subprocess.DEVNULL, cleanup_kc=True):
            valeurs, noyau = Path(temporaire, "valeurs.json"), client.kc
            assert noyau
            brancher = f"__import__('runpy').run_path({str(_RELEVE)!r})['brancher']"
            noyau.execute(f"{brancher}(get_ipython(), {str(valeurs)!r})", silent=True)
            for rang, cellule in enumerate(source.code):
                valeurs.write_text("{}")
                depart, sorties = time.time(), []
                try:
                    sorties = client.execute_cell(carnet.cells[rang], rang).outputs
                    faute = _faute(cellule, sorties)
                except CellTimeoutError:
                    faute = f"dure plus de {livre.reglages.delai} s : voyez « timeout »."
                except DeadKernelError:
                    faute = "a fait tomber le noyau Python."
                if faute:
                    execution.fautes.append((cellule.ligne, f"la cellule {faute}"))
                if abandon.is_set() or (faute and not faute.startswith(("émet", "ne passe"))):
                    return execution
                execution.sorties.append(_nettoyer(json.loads(json.dumps(sorties))))
                execution.durees.append(time.time() - depart)
                execution.releves.append(valeurs.read_text())
            releve = client.execute_cell(carnet.cells[-1], len(codes)).outputs[0].text
    execution.duree = time.time() - debut
    execution.empreinte = resumer(json.dumps(execution.sorties))
    print(f"{source.nom} exécuté en {execution.duree:.0f} s.", flush=True)
    modules = [source.chemin.parent / chemin for chemin in json.loads(releve)]
    notres = [m for m in modules if m.is_relative_to(PROJET) or m.is_relative_to(livre.racine)]
    return execution if execution.fautes else cache.garder(execution, notres)


def _nettoyer(sorties: list[dict[str, Any]]) -> list[dict[str, Any]]:
    for sortie in sorties:
        if sortie.get("name") == "stderr":
            sortie["text"] = _BRUIT.sub("", sortie["text"])
    return [sortie for sortie in sorties if sortie.get("text") != ""]


def _faute(cellule: Cellule, sorties: list[Any]) -> str | None:
    for sortie in sorties:
        if sortie.output_type == "error" and "raises-exception" not in cellule.etiquettes:
            trace = re.sub(r"\x1b\[[0-9;]*m", "", "\n".join(sortie.traceback[2:]))
            conseil = "si c'est voulu, donnez-lui l'étiquette raises-exception"
            return f"lève {sortie.ename} ; {conseil}.\n{trace[-3000:]}"
        averti = sortie.get("name") == "stderr" and re.search(r"\wWarning: ", sortie.text)
        if averti and "remove-stderr" not in cellule.etiquettes:
            conseil = "corrigez-la, ou donnez-lui l'étiquette remove-stderr"
            return f"émet un avertissement : {conseil}.\n{sortie.text}"
        if sortie.get("metadata", {}).get("tuteur") in ("echec", "non_tente", "inconnu"):
            return f"ne passe pas sa vérification.\n{sortie.data['text/plain']}"
    return None
