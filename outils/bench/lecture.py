"""Ce que reçoit un lecteur : poids des pages, délai du premier écran, décalages."""

import gzip
import posixpath
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from outils.bench.mesure import Mesure
from outils.chromium import chromium

# Le profil mobile de Lighthouse : 1,6 Mbit/s, 150 ms, processeur quatre fois plus lent.
RESEAU = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
RALENTISSEMENT = 4
PASSES = 3
DERNIERES_LIGNES_MS = 2000  # le temps de lire la fin d'une leçon
# Le premier écran est prêt quand il est peint, la première formule composée, les polices arrivées.
_GUETTEUR = """
self.decalage = 0;
new PerformanceObserver(l => l.getEntries().forEach(e => self.decalage += e.value))
  .observe({type: "layout-shift", buffered: true});
(function guetter() {
  const pret = performance.getEntriesByName("first-contentful-paint").length
    && document.readyState !== "loading"
    && document.querySelector("article :is(.katex, mjx-container, .math)")?.offsetWidth !== 0
    && !document.querySelector("article .math:not(:has(mjx-container))")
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

    def handle(self) -> None:
        with suppress(ConnectionError):  # Le navigateur raccroche quand il change de page.
            super().handle()

    def do_GET(self) -> None:
        fichier = Path(self.translate_path(self.path))
        if not (self.path.startswith("/") and fichier.is_file()):
            return self.send_error(404)
        contenu = _comprimer(fichier)
        self.server.envoyes[self.path] = len(contenu)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(fichier))
        self.send_header("Cache-Control", "max-age=600")  # comme GitHub Pages
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(contenu)))
        self.end_headers()
        self.wfile.write(contenu)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def visiter(navigateur: Browser, site: Path, bride: bool) -> Iterator[tuple[Page, dict[str, int]]]:
    """Un téléphone au cache vide, et les octets que le site lui envoie."""
    requete = partial(_Comprime, directory=str(site))
    with _Serveur(("127.0.0.1", 0), requete) as serveur:
        serveur.envoyes = {}
        threading.Thread(target=serveur.serve_forever, args=[0.05], daemon=True).start()
        with navigateur.new_context(
            viewport={"width": 360, "height": 740},
            is_mobile=True,
            # Playwright éteint le cache dès qu'on lui confie le tri des requêtes : ce sont donc
            # les requêtes extérieures qui passent par ce serveur, lequel les refuse.
            proxy={"server": f"http://127.0.0.1:{serveur.server_port}", "bypass": "127.0.0.1"},
            base_url=f"http://127.0.0.1:{serveur.server_port}/",
        ) as contexte:
            contexte.set_default_timeout(300_000)
            page = contexte.new_page()
            if bride:
                protocole = contexte.new_cdp_session(page)
                protocole.send("Network.enable")
                protocole.send("Network.emulateNetworkConditions", RESEAU)
                protocole.send("Emulation.setCPUThrottlingRate", {"rate": RALENTISSEMENT})
            yield page, serveur.envoyes
        serveur.shutdown()


def _poids(navigateur: Browser, site: Path, adresse: str) -> float:
    with visiter(navigateur, site, bride=False) as (page, envoyes):
        page.add_init_script(_GUETTEUR)
        page.goto(adresse, wait_until="networkidle")
        page.wait_for_function("self.pret")
        page.wait_for_timeout(500)  # ce que le premier écran a demandé à son tour
        return sum(envoyes.values()) / 1000


def _tout_lire(navigateur: Browser, site: Path, adresses: list[str]) -> float:
    with visiter(navigateur, site, bride=False) as (page, envoyes):
        for adresse in adresses:
            page.goto(adresse)
            page.evaluate(
                "document.querySelectorAll('article details').forEach(d => d.open = true)"
            )
            for element in page.locator("figure, .exercice").all():
                element.scroll_into_view_if_needed()
            page.wait_for_function("!document.querySelector('.vue3d:not(.animee)')")
            page.wait_for_function("[...document.images].every(i => i.complete || !i.offsetWidth)")
        return sum(envoyes.values()) / 1000


def _premier_ecran(navigateur: Browser, site: Path, adresse: str) -> tuple[float, float]:
    """Le délai, et le décalage de la mise en page."""
    with visiter(navigateur, site, bride=True) as (page, _):
        page.add_init_script(_GUETTEUR)
        page.goto(adresse)
        page.wait_for_function("self.pret")
        return page.evaluate("[self.pret / 1000, self.decalage]")


def _suivantes(navigateur: Browser, site: Path, lecons: list[str]) -> Iterator[float]:
    """Du clic sur « Ensuite » au premier écran de la leçon suivante."""
    with visiter(navigateur, site, bride=True) as (page, _):
        page.add_init_script(_GUETTEUR)
        page.goto(lecons[0])
        for _lecon in lecons[1 : PASSES + 1]:
            page.locator("[rel=next]").scroll_into_view_if_needed()
            page.wait_for_timeout(DERNIERES_LIGNES_MS)
            with page.expect_navigation():
                page.locator("[rel=next]").click()
            yield page.wait_for_function("self.pret").json_value() / 1000


def _lecons(site: Path, chapitre: str) -> list[str]:
    garde = (site / chapitre).read_text(encoding="utf-8")
    liens = re.findall(r'<a data-cle="[^>]* href="([^"]+)"', garde)
    return [posixpath.join(posixpath.dirname(chapitre), lien) for lien in liens] or [chapitre]


def mesurer(notre: Path, temoin: Path, precedent: Path | None = None) -> Iterator[Mesure]:
    """Nos leçons, face aux chapitres du témoin et de la version précédente : trois sites."""
    tous_les_poids, delais_suivants = list[float](), list[float]()
    with chromium() as navigateur:
        for garde in sorted(notre.glob("chapitres/*.html")):
            nom, chapitre = f"`{garde.stem}`", garde.relative_to(notre).as_posix()
            lecons = _lecons(notre, chapitre)
            poids = [_poids(navigateur, notre, lecon) for lecon in lecons]
            tous_les_poids += poids
            # Des leçons réparties dans le chapitre, plutôt que trois fois la plus légère.
            choisies = [lecons[rang * len(lecons) // PASSES] for rang in range(PASSES)]
            passes = [_premier_ecran(navigateur, notre, lecon) for lecon in choisies]
            delai, decalage = median(p[0] for p in passes), max(p[1] for p in passes)
            delais_suivants += _suivantes(navigateur, notre, lecons)

            vue, ecran = f"{nom} : première vue d'une leçon", f"{nom} : premier écran"
            yield Mesure(vue, "ko", median(poids), _poids(navigateur, temoin, chapitre))
            yield Mesure(f"{nom} : lu en entier", "ko", _tout_lire(navigateur, notre, lecons))
            son_delai, son_decalage = _premier_ecran(navigateur, temoin, chapitre)
            yield Mesure(ecran, "s", delai, son_delai)
            yield Mesure(f"{nom} : décalage", "", decalage, son_decalage)
            if precedent and (precedent / chapitre).exists():
                avant = "face à la version précédente"
                son_poids = _poids(navigateur, precedent, chapitre)
                yield Mesure(f"{vue}, {avant}", "ko", median(poids), son_poids)
                delais = [_premier_ecran(navigateur, precedent, chapitre)[0] for _ in choisies]
                yield Mesure(f"{ecran}, {avant}", "s", delai, median(delais))
    yield Mesure("Première vue, médiane de toutes les leçons", "ko", median(tous_les_poids))
    yield Mesure("… la plus lourde", "ko", max(tous_les_poids))
    if delais_suivants:
        yield Mesure("Leçon suivante, médiane", "s", median(delais_suivants))
