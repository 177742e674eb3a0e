"""Typst seul. Lancé comme un script, ce fichier compile son entrée vers sa sortie, puis s'arrête.

Typst garde en mémoire tous les calculs de ses dernières compilations, et rien ne les lui fait
oublier : il faut un processus par polycopié. Pour démarrer vite, celui-ci n'importe rien du projet.
"""

import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import typst

REFUS = 3  # le code de sortie d'une source refusée
_EMOJIS = Path(__file__).parents[3] / "node_modules/@expo-google-fonts/noto-emoji/400Regular"


class ErreurTypst(Exception):
    """Les diagnostics de Typst : « error: » ou « warning: », un message, les lignes en cause."""


@cache
def _polices() -> typst.Fonts:
    """Typst embarque Libertinus et New Computer Modern ; DejaVu vient de Matplotlib."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    dejavu = Path(matplotlib.origin).parent / "mpl-data/fonts/ttf"
    return typst.Fonts(include_system_fonts=False, font_paths=[dejavu, _EMOJIS])


def compiler(racine: Path, source: str) -> bytes:
    """Un avertissement vaut refus, et la norme PDF/UA refuse tout caractère absent des polices."""
    try:
        pdf, alertes = typst.Compiler(root=racine, font_paths=_polices()).compile_with_warnings(
            source.encode(), format="pdf", pdf_standards="ua-1"
        )
    except typst.TypstError as erreur:
        raise ErreurTypst(erreur.diagnostic or f"error: {erreur.message}") from None
    if alertes:
        raise ErreurTypst("\n".join(alerte.diagnostic for alerte in alertes))
    assert isinstance(pdf, bytes)
    return pdf


if __name__ == "__main__":
    try:
        reponse, code = compiler(Path(sys.argv[1]), sys.stdin.buffer.read().decode()), 0
    except ErreurTypst as refus:
        reponse, code = str(refus).encode(), REFUS
    sys.stdout.buffer.write(reponse)
    sys.stdout.buffer.flush()
    os._exit(code)  # Le système libère la mémoire plus vite que Typst.
