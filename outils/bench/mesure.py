"""Une ligne du tableau, et le chronomètre."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from edition import ErreurEdition
from edition.fichiers import PROJET
from edition.reglages import Livre
from tuteur.francais import ecrire_nombre

_DECIMALES = {"ko": 0, "Mo": 0, "s": 2, "": 3, "chapitre(s)": 0}


class Mesure(NamedTuple):
    libelle: str
    unite: str
    notre: float
    temoin: float | None = None

    def cases(self) -> tuple[str, ...]:
        def ecrire(valeur: float) -> str:
            return f"{ecrire_nombre(valeur, _DECIMALES[self.unite])} {self.unite}".strip()

        rapport = ecrire_nombre(self.notre / self.temoin, 2) if self.temoin and self.unite else ""
        temoin = "" if self.temoin is None else ecrire(self.temoin)
        return self.libelle, ecrire(self.notre), temoin, rapport


def python(*arguments: str | Path, dans: Path = PROJET, **environnement: str) -> tuple[float, str]:
    """La durée d'une commande Python, et ce qu'elle imprime."""
    debut = time.perf_counter()
    resultat = subprocess.run(
        [sys.executable, *arguments],
        cwd=dans,
        env={**os.environ, "PYTHONPATH": str(dans), **environnement},
        capture_output=True,
        encoding="utf-8",
    )
    if resultat.returncode:
        raise ErreurEdition(f"Une commande mesurée a échoué :\n{resultat.stderr[-3000:]}")
    return time.perf_counter() - debut, resultat.stdout


def editer(livre: Livre, *commande: str, **environnement: str) -> tuple[float, str]:
    return python(
        "-m", "edition", *commande, "--racine", livre.racine, dans=PROJET, **environnement
    )
