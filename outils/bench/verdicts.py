"""Ce qu'attend un étudiant entre sa première frappe et son verdict."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from outils.bench.lecture import PASSES, visiter
from outils.bench.mesure import Mesure
from outils.chromium import chromium

FRAPPE = 10  # secondes
_MOYENNE = "def moyenne(valeurs):\n    return sum(valeurs) / len(valeurs)"
_AVEC_NUMPY = "def moyenne(valeurs):\n    return np.mean(valeurs)"
_OCCUPE = "zone => /[…%]/.test(zone.querySelector('.reponse-etat').textContent)"
_CHRONOMETRE = """zone => new Promise(rendre => {
  const debut = performance.now();
  new MutationObserver(() => zone.dataset.etat && rendre((performance.now() - debut) / 1000))
    .observe(zone, {attributeFilter: ["data-etat"]});
  zone.querySelector('[data-action="verifier"]').click();
})"""


def _lecons(site: Path, marque: str) -> list[str]:
    pages = sorted(site.glob("chapitres/**/*.html"))
    return [p.relative_to(site).as_posix() for p in pages if marque.encode() in p.read_bytes()]


def _editeur(zone: Locator) -> Locator:
    zone.scroll_into_view_if_needed()
    zone.locator(".cm-content").wait_for()
    return zone


def _repondre(page: Page, site: Path, code: str) -> float:
    """La réponse, collée d'un coup, est vérifiée aussitôt."""
    marque = 'data-reponse="moyenne"'
    page.goto(_lecons(site, marque)[0])
    zone = _editeur(page.locator(f"[{marque}]"))
    debut = time.perf_counter()
    zone.locator(".cm-content").fill(code)
    zone.evaluate(_CHRONOMETRE)
    duree = time.perf_counter() - debut
    assert zone.get_attribute("data-etat") == "reussi", zone.inner_text()
    return duree


def _premier_verdict(navigateur: Browser, site: Path, code: str, bride: bool) -> float:
    with visiter(navigateur, site, bride) as (page, _):
        return _repondre(page, site, code)


def _apres_la_frappe(navigateur: Browser, site: Path) -> Iterator[float]:
    """Chaque exercice de code de chaque leçon, avec sa solution. Une fois Python au repos, il
    est inutile d'attendre la fin des dix secondes."""
    marque = 'data-sorte="code"'
    with visiter(navigateur, site, bride=False) as (page, _):
        _repondre(page, site, _AVEC_NUMPY)  # pour remplir le cache
        for lecon in _lecons(site, marque):
            page.goto(lecon)
            for exercice in page.locator(f"[data-exercice]:has([{marque}])").all():
                zone = _editeur(exercice.locator(f"[{marque}]"))
                solution = exercice.locator(".cellule:not(:has(.cellule-actions)) .highlight")
                fin = time.monotonic() + FRAPPE
                for code in ("#", solution.first.text_content() or ""):
                    zone.locator(".cm-content").fill(code)
                    while time.monotonic() < fin and zone.evaluate(_OCCUPE):
                        page.wait_for_timeout(100)
                yield zone.evaluate(_CHRONOMETRE)
                assert zone.get_attribute("data-etat") == "reussi", zone.inner_text()


def mesurer(notre: Path, precedent: Path) -> Iterator[Mesure]:
    with chromium() as navigateur:

        def comparer(code: str, bride: bool, passes: int) -> list[float]:
            return [
                median(_premier_verdict(navigateur, site, code, bride) for _ in range(passes))
                for site in (notre, precedent)
            ]

        libelle = "De la première frappe à un verdict avec NumPy, sans bridage"
        yield Mesure(libelle, "s", *comparer(_AVEC_NUMPY, False, PASSES))
        durees = list(_apres_la_frappe(navigateur, notre))
        libelle = f"Verdict après {FRAPPE} s de frappe"
        yield Mesure(f"{libelle}, exercice médian", "s", median(durees))
        yield Mesure(f"{libelle}, le plus lent des {len(durees)}", "s", max(durees))
        for sorte, code in (("sans", _MOYENNE), ("avec", _AVEC_NUMPY)):
            libelle = f"Premier verdict {sorte} NumPy, cache vide, téléphone bridé"
            yield Mesure(libelle, "s", *comparer(code, True, 1))
