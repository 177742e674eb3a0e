"""Empreintes et écritures sûres, pour les caches de la construction."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

# Le dossier du projet, qui n'est pas toujours celui du livre : les tests ont leur livret.
PROJET = Path(__file__).resolve().parents[1]


def resumer(*contenus: str | bytes) -> str:
    condense = hashlib.sha256()
    for contenu in contenus:
        condense.update(contenu.encode() if isinstance(contenu, str) else contenu)
        condense.update(b"\0")
    return condense.hexdigest()[:16]


def resumer_fichiers(chemins: Iterable[Path]) -> str:
    return resumer(*(c.read_bytes() if c.is_file() else b"absent" for c in sorted(chemins)))


def ecrire(chemin: Path, contenu: str | bytes) -> None:
    """Tout ou rien : une construction interrompue ne laisse pas un demi-fichier."""
    chemin.parent.mkdir(parents=True, exist_ok=True)
    provisoire = chemin.with_name(f".{chemin.name}.{os.getpid()}")
    provisoire.write_bytes(contenu.encode() if isinstance(contenu, str) else contenu)
    provisoire.replace(chemin)
