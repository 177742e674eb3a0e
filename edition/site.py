"""`make site` : les pages, et tout ce qu'elles proposent."""

import shutil
from pathlib import Path

from edition import carnets, interprete, laboratoires, lancement, ressources
from edition.document import Document, resoudre
from edition.execution import Executions
from edition.fichiers import ecrire
from edition.livre import Livre


def construire(livre: Livre, avec_pdf: bool = True) -> None:
    dossier, conseil = livre.construction / "html", lancement.conseil(livre)
    with Executions(livre) as executions:
        preparer(livre, dossier)
        print("Lecture et écriture des pages…", flush=True)
        document = resoudre(executions, html=True, avec_pdf=avec_pdf)
    completer(document, dossier, avec_pdf)
    print(f"Site construit : {dossier / 'index.html'}")
    if conseil:
        print(conseil)


def preparer(livre: Livre, dossier: Path) -> None:
    """Ce qui ne dépend pas du document, et se fait donc pendant que les chapitres s'exécutent."""
    # Un chapitre retiré ou des solutions retenues ne doivent rien laisser de l'ancien site.
    temoin, perimetre = livre.construction / "perimetre", repr((livre.pages, livre.reglages))
    if not temoin.exists() or temoin.read_bytes() != perimetre.encode():
        shutil.rmtree(dossier, ignore_errors=True)
        ecrire(temoin, perimetre)
    laboratoires.publier(livre, dossier)
    ressources.publier(livre, dossier / "_static")


def completer(document: Document, dossier: Path, avec_pdf: bool) -> None:
    carnets.publier(document, dossier)
    interprete.publier(dossier / "python")
    if avec_pdf:
        from edition import pdf

        print("Polycopiés…", flush=True)
        pdf.publier(document, dossier)
    else:
        shutil.rmtree(dossier / "pdf", ignore_errors=True)
