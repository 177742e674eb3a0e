"""Ce que le tuteur sait des exercices d'une page, et si leur solution tourne dans le navigateur.

Un autre processus le lui demande : les vérificateurs importent NumPy, parfois scikit-learn, et une
retouche de prose n'a pas à les attendre.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from edition import ErreurEdition
from edition.cache import Cache, version
from edition.fichiers import PROJET
from edition.lecture.sources import Source
from edition.reglages import Livre

VERIFICATION = re.compile(r"""\s*^verifier\(["'](\w+)["'], .*\)\s*\Z""", re.MULTILINE)
_SONDE = Path(__file__).with_name("sonde.py")


def lire(livre: Livre, page: str, source: Source) -> dict[str, dict[str, Any]]:
    """Par exercice vérifié : `sorte`, `indices`, `contexte`, `prerequis`, `dans_la_page`."""
    codes = {v[1]: c.source for c in source.code if (v := VERIFICATION.search(c.source))}
    if not codes:
        return {}
    demande = json.dumps(codes)
    cache = Cache(livre.racine, f"fiches/{page}", version("edition/lecture/sonde.py"), demande)
    if (garde := cache.lire()) is not None:
        return garde
    with tempfile.TemporaryDirectory() as vide:
        commande = [sys.executable, str(_SONDE), str(PROJET)]
        sonde = subprocess.run(commande, input=demande.encode(), cwd=vide, capture_output=True)
        if sonde.returncode:
            cause = sonde.stderr.decode(errors="replace")[-2000:]
            raise ErreurEdition(f"{source.nom} : un vérificateur ne se charge pas.\n{cause}")
        fiches, modules = json.loads(Path(vide, "fiches.json").read_bytes())
    return cache.garder(fiches, map(Path, modules))
