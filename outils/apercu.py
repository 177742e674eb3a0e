"""`make apercu` : sert le site sur la boucle locale, le reconstruit et rafraîchit la page."""

import argparse
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from watchfiles import watch

from edition.fichiers import HORS_DU_LIVRE, PROJET, parcourir
from edition.reglages.config import EXTENSIONS

# Ajouté aux pages servies, jamais à celles du disque.
_RAFRAICHIR = b"""<script>self.apercu=1;{let vu;new EventSource("/_versions").onmessage=({data})=>{
if((vu??=data)!==data)location.reload()}}</script>"""
_ATTENDRE = f"""
import gc, importlib, runpy, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
gc.disable()
import bs4, jinja2, pybtex.richtext, pygments.lexers.python, sphinx.application
for module in (*sphinx.application.builtin_extensions, *{EXTENSIONS}, "myst_nb.sphinx_ext"):
    importlib.import_module(module)
gc.freeze()
gc.enable()
if sys.stdin.readline():
    runpy.run_module("edition", run_name="__main__")
"""


class _Serveur(ThreadingHTTPServer):
    version = 0
    changement = threading.Condition()


class _Requete(SimpleHTTPRequestHandler):
    server: _Serveur

    def do_GET(self) -> None:
        chemin = Path(self.translate_path(self.path))
        page = chemin / "index.html" if chemin.is_dir() else chemin
        try:
            if self.path == "/_versions":
                self._suivre()
            elif page.suffix == ".html" and page.is_file():
                self._ouvrir("text/html; charset=utf-8")
                self.wfile.write(page.read_bytes() + _RAFRAICHIR)
            else:
                super().do_GET()
        except ConnectionError:  # l'onglet s'est fermé ou rechargé
            pass

    def _ouvrir(self, sorte: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", sorte)
        self.end_headers()

    def _suivre(self) -> None:
        self._ouvrir("text/event-stream")
        with self.server.changement:
            while True:
                self.wfile.write(f"data: {self.server.version}\n\n".encode())
                self.server.changement.wait()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


def _preparer(racine: Path) -> subprocess.Popen[bytes]:
    """La prochaine construction. Un processus neuf relit le code du projet ; lancé d'avance, il a
    déjà importé les bibliothèques quand on enregistre."""
    commande = [sys.executable, "-c", _ATTENDRE, "site", "--sans-pdf", "--racine", str(racine)]
    return subprocess.Popen(commande, cwd=PROJET, stdin=subprocess.PIPE)


def lancer(racine: Path) -> None:
    port = os.environ.get("PORT") or "8000"
    try:
        requete = partial(_Requete, directory=str(racine / "_build/html"))
        serveur = _Serveur(("127.0.0.1", int(port)), requete)
    except (OSError, ValueError, OverflowError):
        raise SystemExit(
            f"Le port « {port} » est pris ou invalide : essayez « make apercu PORT=8001 »."
        ) from None
    threading.Thread(target=serveur.serve_forever, daemon=True).start()

    prochaine = _preparer(racine)

    def reconstruire() -> None:
        nonlocal prochaine
        prochaine.communicate(b"\n")
        reussie, prochaine = prochaine.returncode == 0, _preparer(racine)
        if reussie:
            with serveur.changement:
                serveur.version += 1
                serveur.changement.notify_all()
        print(f"Aperçu sur http://127.0.0.1:{serveur.server_port}/ (Ctrl+C l'arrête).", flush=True)

    code = [f for dossier in ("tuteur", "edition", "web") for f in parcourir(PROJET / dossier)]
    # Des dossiers, pas des fichiers : bien des éditeurs enregistrent en remplaçant le fichier.
    dossiers = {fichier.parent for fichier in (*parcourir(racine, HORS_DU_LIVRE), *code)}
    premier = True
    for changements in watch(
        racine, *dossiers, recursive=False, yield_on_timeout=True, rust_timeout=200
    ):
        if premier or any(Path(chemin).suffix for _, chemin in changements):
            premier = False
            reconstruire()


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(prog="python -m outils.apercu", description=__doc__)
    analyseur.add_argument("--racine", type=Path, default=PROJET, help="le dossier du livre")
    with suppress(KeyboardInterrupt):
        lancer(analyseur.parse_args().racine.resolve())
