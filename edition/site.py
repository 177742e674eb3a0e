"""`make site` : les pages, puis tout ce qu'elles proposent."""

import shutil

from edition import carnets, laboratoires, lancement, pratique
from edition.document import Document, lire
from edition.fichiers import ecrire
from edition.livre import Livre


def construire(livre: Livre, avec_pdf: bool = True) -> Document:
    dossier = livre.construction / "html"
    # Un chapitre retiré ou des solutions retenues ne doivent rien laisser de l'ancien site.
    temoin, perimetre = livre.construction / "perimetre", repr((livre.pages, livre.reglages))
    if not temoin.exists() or temoin.read_bytes() != perimetre.encode():
        shutil.rmtree(dossier, ignore_errors=True)
        ecrire(temoin, perimetre)
    conseil = lancement.conseil(livre)
    print("Lecture des pages…", flush=True)
    document = lire(livre, ecrire_les_pages=True, avec_pdf=avec_pdf)
    print("Carnets, exercices en ligne et laboratoires…", flush=True)
    carnets.publier(document, dossier)
    pratique.publier(document, dossier)
    laboratoires.publier(livre, dossier)
    if avec_pdf:
        from edition import pdf

        print("Polycopiés…", flush=True)
        pdf.publier(document, dossier)
    else:
        shutil.rmtree(dossier / "pdf", ignore_errors=True)
    print(f"Site construit : {dossier / 'index.html'}")
    if conseil:
        print(conseil)
    return document
