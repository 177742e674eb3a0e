"""`make pdf` : les polycopiés, dont le site ne reprend que la part publiable."""

import os
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from edition.document import Document
from edition.fichiers import ecrire, resumer
from edition.pdf import presse
from edition.pdf.sources import COURS, rediger


def construire(document: Document) -> Path:
    """Écrit le jeu complet de l'enseignant, et renvoie son dossier."""
    fichiers = _composer(document)
    dossier = document.livre.construction / "pdf"
    print(f"{len(fichiers)} polycopiés dans {dossier}")
    return dossier


def publier(document: Document, dossier_html: Path) -> None:
    """Copie les énoncés, les feuilles et les seuls corrigés publiés ; retire tout le reste."""
    livre, dossier = document.livre, dossier_html / "pdf"
    retenus = [c.nom for c in livre.chapitres if not livre.solutions_publiees(c.nom)]
    secrets = {f"{nom}-corrige.pdf" for nom in retenus + [COURS] * bool(retenus)}
    for nom in secrets:  # Avant de composer : un échec ne doit pas les laisser en ligne.
        (dossier / nom).unlink(missing_ok=True)
    publics = [fichier for fichier in _composer(document) if fichier.name not in secrets]
    _ne_garder_que(dossier, {fichier.name for fichier in publics})
    for fichier in publics:
        copie, contenu = dossier / fichier.name, fichier.read_bytes()
        if not copie.exists() or copie.read_bytes() != contenu:
            ecrire(copie, contenu)


def _composer(document: Document) -> list[Path]:
    """Compile les polycopiés dont la source a changé, les plus longs d'abord."""
    livre, sources = document.livre, rediger(document)
    dossier = livre.construction / "pdf"
    outils = version("typst"), version("matplotlib"), Path(presse.__file__).read_bytes()

    def composer(nom: str) -> Path:
        pdf, temoin = dossier / nom, livre.construction / "typst" / f"{nom}.empreinte"

        def empreinte() -> str:
            return resumer(*outils, sources[nom], pdf.read_bytes())

        if not (pdf.exists() and temoin.exists() and temoin.read_text() == empreinte()):
            ecrire(pdf, presse.Presse(livre.racine).imprimer(sources[nom]))
            ecrire(temoin, empreinte())
        return pdf

    _ne_garder_que(dossier, set(sources))
    # Typst rend la main à Python pendant qu'il compile ; chaque fil coûte sa mémoire.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as fils:
        return list(fils.map(composer, sorted(sources, key=lambda nom: -len(sources[nom]))))


def _ne_garder_que(dossier: Path, noms: set[str]) -> None:
    for fichier in dossier.glob("*"):
        if fichier.is_file() and fichier.name not in noms:
            fichier.unlink()
