"""`make bench` : nos chapitres, construits à notre façon et par Jupyter Book d'origine.

La méthode et les derniers résultats sont dans docs/performances.md.
"""

import os
import platform
import tempfile
from pathlib import Path

from edition.fichiers import ecrire
from edition.reglages import Livre
from outils.bench import attentes, constructions, lecture


def lancer(livre: Livre) -> None:
    lignes: list[str] = []

    def noter(*cases: str) -> None:
        lignes.append(f"| {' | '.join(cases)} |")
        print(lignes[-1], flush=True)

    print(f"{platform.machine()}, {os.cpu_count()} cœurs. Comptez dix minutes.\n")
    noter("Mesure", "Ce cours", "Témoin", "Rapport")
    noter(*["---"] * 4)
    with tempfile.TemporaryDirectory() as temporaire:
        notre = constructions.copier(livre, Path(temporaire) / "cours")
        temoin = constructions.copier_pour_le_temoin(livre, Path(temporaire) / "temoin")
        for mesures in (
            constructions.mesurer(notre, temoin),
            lecture.mesurer(notre, temoin),
            attentes.mesurer(notre),
        ):
            for mesure in mesures:
                noter(*mesure.cases())
    ecrire(livre.construction / "bench.md", "\n".join(lignes) + "\n")
