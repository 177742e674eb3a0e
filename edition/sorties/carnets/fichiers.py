"""La cellule qui apporte à l'étudiant les fichiers de son carnet, où qu'il l'ouvre."""

import base64
import zlib
from collections.abc import Iterable
from pathlib import Path

from edition import ErreurEdition

TAILLE_MAX = 10_000_000
_DEBUT = """\
# Cette cellule écrit les fichiers du chapitre à côté du carnet. Elle n'en remplace aucun.
def _deposer(fichiers):
    import base64
    import pathlib
    import zlib

    for nom, code in fichiers.items():
        chemin, octets = pathlib.Path(nom), zlib.decompress(base64.b64decode(code))
        if not chemin.exists():
            chemin.parent.mkdir(parents=True, exist_ok=True)
            chemin.write_bytes(octets)
        elif chemin.read_bytes() != octets:
            print(f"{nom} diffère de celui du cours : renommez-le pour recevoir l'autre.")


_deposer({
"""


def cellule(page: Path, noms: Iterable[str]) -> str:
    """`noms` : des chemins relatifs au dossier de la page."""
    lignes, taille = [], 0
    for nom in sorted(noms):
        fichier = page.parent / nom
        trop = fichier.stat().st_size > 20 * TAILLE_MAX
        octets = b"" if trop else zlib.compress(fichier.read_bytes(), 6)
        if trop or (taille := taille + len(octets)) > TAILLE_MAX:
            raise ErreurEdition(
                f"{page.name} : avec {nom}, les fichiers de ce carnet dépassent "
                f"{TAILLE_MAX // 10**6} Mo compressés. Réduisez ces données."
            )
        lignes.append(
            f"    {Path(nom).as_posix()!r}: {base64.b64encode(octets).decode()!r},  # noqa\n"
        )
    return f"{_DEBUT}{''.join(lignes)}}})"
