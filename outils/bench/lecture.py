"""Ce que reçoit un lecteur : poids des pages, délai du premier écran, décalages."""

import gzip
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from edition.reglages import Livre
from outils.bench.mesure import Mesure
from outils.chromium import chromium

# Le profil mobile de Lighthouse : 1,6 Mbit/s, 150 ms, processeur quatre fois plus lent.
RESEAU = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
RALENTISSEMENT = 4
PASSES = 3
# Le premier écran est prêt quand il est peint, la première formule composée, les polices arrivées.
_GUETTEUR = """
self.decalage = 0;
new PerformanceObserver(l => l.getEntries().forEach(e => self.decalage += e.value))
  .observe({type: "layout-shift", buffered: true});
(function guetter() {
  const pret = performance.getEntriesByName("first-contentful-paint").length
    && document.querySelector("article :is(.katex, mjx-container)")?.offsetWidth
    && document.fonts.status === "loaded";
  if (pret) self.pret = performance.now(); else requestAnimationFrame(guetter);
})();
"""


@cache
def _comprimer(fichier: Path) -> bytes:
    return gzip.compress(fichier.read_bytes(), 6)


class _Serveur(ThreadingHTTPServer):
    envoyes: dict[str, int]


class _Comprime(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: _Serveur

    def do_GET(self) -> None:
        fichier = Path(self.translate_path(self.path))
        if not fichier.is_file():
            return self.send_error(404)
        contenu = _comprimer(fichier)
        self.server.envoyes[self.path] = len(contenu)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(fichier))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(contenu)))
        self.end_headers()
        self.wfile.write(contenu)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def visiter(
    navigateur: Browser, livre: Livre, bride: bool
) -> Iterator[tuple[Page, dict[str, int]]]:
    """Un téléphone au cache vide, et les octets que le site lui envoie."""
    requete = partial(_Comprime, directory=str(livre.construction / "html"))
    with _Serveur(("127.0.0.1", 0), requete) as serveur:
        serveur.envoyes = {}
        threading.Thread(target=serveur.serve_forever, args=[0.05], daemon=True).start()
        with navigateur.new_context(
            viewport={"width": 360, "height": 740},
            is_mobile=True,
            base_url=f"http://127.0.0.1:{serveur.server_port}/",
        ) as contexte:
            contexte.set_default_timeout(300_000)
            contexte.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda r: r.abort())
            page = contexte.new_page()
            if bride:
                protocole = contexte.new_cdp_session(page)
                protocole.send("Network.enable")
                protocole.send("Network.emulateNetworkConditions", RESEAU)
                protocole.send("Emulation.setCPUThrottlingRate", {"rate": RALENTISSEMENT})
            yield page, serveur.envoyes
        serveur.shutdown()


def _poids(navigateur: Browser, livre: Livre, docname: str, tout_lire: bool) -> float:
    with visiter(navigateur, livre, bride=False) as (page, envoyes):
        page.goto(f"{docname}.html", wait_until="networkidle")
        if tout_lire:
            page.evaluate(
                "document.querySelectorAll('article details').forEach(d => d.open = true)"
            )
            for element in page.locator("figure, .exercice").all():
                element.scroll_into_view_if_needed()
            page.wait_for_function("!document.querySelector('.vue3d:not(.animee)')")
            page.wait_for_function("[...document.images].every(i => i.complete || !i.offsetWidth)")
        return sum(envoyes.values()) / 1000


def _premier_ecran(navigateur: Browser, livre: Livre, docname: str) -> tuple[float, float]:
    with visiter(navigateur, livre, bride=True) as (page, _):
        page.add_init_script(_GUETTEUR)
        page.goto(f"{docname}.html")
        page.wait_for_function("self.pret")
        return page.evaluate("[self.pret / 1000, self.decalage]")


def mesurer(notre: Livre, temoin: Livre) -> Iterator[Mesure]:
    with chromium() as navigateur:
        for chapitre in notre.chapitres:
            nom, docname = f"`{chapitre.nom}`", chapitre.docname
            poids = [_poids(navigateur, livre, docname, False) for livre in (notre, temoin)]
            yield Mesure(f"{nom} : première vue", "ko", *poids)
            yield Mesure(f"{nom} : lu en entier", "ko", _poids(navigateur, notre, docname, True))
            passes = [_premier_ecran(navigateur, notre, docname) for _ in range(PASSES)]
            delai, decalage = _premier_ecran(navigateur, temoin, docname)
            yield Mesure(f"{nom} : premier écran", "s", median(p[0] for p in passes), delai)
            yield Mesure(f"{nom} : décalage", "", max(p[1] for p in passes), decalage)
