"""`make apercu` rafraîchit la page ouverte quand on enregistre."""

import os
import re
import subprocess
import sys

from playwright.sync_api import expect

from edition.fichiers import PROJET


def test_la_page_suit_le_fichier(livret, page):
    commande = [sys.executable, "-m", "outils.apercu", "--racine", livret]
    options = {"cwd": PROJET, "env": {**os.environ, "PORT": "0"}, "encoding": "utf-8"}
    with subprocess.Popen(commande, stdout=subprocess.PIPE, **options) as apercu:
        try:
            annonce = next(ligne for ligne in apercu.stdout if ligne.startswith("Aperçu"))
            page.goto(re.search(r"http://127\.0\.0\.1:\d+/", annonce)[0] + "chapitres/beta.html")
            source = livret / "chapitres/beta.md"
            source.write_bytes(source.read_bytes().replace(b"Second", b"Nouveau"))
            expect(page.locator("h1")).to_contain_text("Nouveau chapitre", timeout=90_000)
        finally:
            page.close()  # avant le serveur, dont l'arrêt ferait échouer ses requêtes
            apercu.terminate()
    assert not (livret / "_build/pdf").exists()
