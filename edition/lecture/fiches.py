"""Ce que le tuteur sait des exercices d'une page, et si leur solution tourne dans le navigateur."""

import json
import re
from subprocess import CalledProcessError
from typing import Any

from edition import ErreurEdition, sondes
from edition.cache import Cache, version
from edition.lecture.sources import Source
from edition.reglages import Livre

VERIFICATION = re.compile(r"""\s*^verifier\(["'](\w+)["'], .*\)\s*\Z""", re.MULTILINE)


def lire(livre: Livre, page: str, source: Source) -> dict[str, dict[str, Any]]:
    """Par exercice vérifié : `sorte`, `indices`, `contexte`, `prerequis`, `dans_la_page`."""
    codes = {v[1]: c.source for c in source.code if (v := VERIFICATION.search(c.source))}
    if not codes:
        return {}
    cache = Cache(livre.racine, f"fiches/{page}", version("edition/sondes"), json.dumps(codes))
    if (garde := cache.lire()) is not None:
        return garde
    try:
        return cache.garder(*sondes.interroger("exercices", codes))
    except CalledProcessError as echec:
        cause = echec.stderr.decode(errors="replace")[-2000:]
        raise ErreurEdition(f"{source.nom} : un vérificateur ne se charge pas.\n{cause}") from None
