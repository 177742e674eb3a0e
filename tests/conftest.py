"""Les supports communs : le vrai site, un livret d'essai, un navigateur sans accès extérieur."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from edition.fichiers import PROJET
from edition.lecture import executee, lire
from edition.reglages import Livre
from tuteur.parcours import parcours

pytest_plugins = [f"tests.supports.{nom}" for nom in ("ailleurs", "pdf", "reponse")]
SOUS_DOSSIER = "/depot/"


@pytest.fixture(autouse=True)
def _parcours_neuf():
    parcours.oublier()


@pytest.fixture(scope="session")
def livre():
    """Le vrai cours ; LIVRE en désigne une copie."""
    return Livre(Path(os.environ.get("LIVRE", PROJET)))


@pytest.fixture(scope="session")
def site(livre):
    dossier = livre.construction / "html"
    assert (dossier / "index.html").exists(), "Lancez d'abord « make site »."
    return dossier


@pytest.fixture(scope="session")
def document(livre, site):
    return lire(livre)


@pytest.fixture(scope="session")
def cellules(livre, site):
    """`cellules(chapitre)` : ses cellules de code (`source`, `ligne`, `sorties`), même retirées."""
    return cache(lambda chapitre: executee(livre, f"chapitres/{chapitre}").cellules())


@pytest.fixture(scope="session")
def affiche(cellules):
    """`affiche(chapitre, extrait)` : les nombres qu'imprime la cellule contenant l'extrait."""

    def nombres(chapitre, extrait):
        (sorties,) = (c.sorties for c in cellules(chapitre) if extrait in c.source)
        textes = [s.get("text") or s["data"].get("text/plain", "") for s in sorties]
        texte = "\n".join(t for t in textes if not t.startswith("<Figure"))
        texte = texte.replace("−", "-").replace("\u202f", "")
        trouves = re.findall(r"(?<![\w.])-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?", texte)
        return [float(nombre.replace(",", ".")) for nombre in trouves]

    return nombres


def _editer(racine, *commande, **environnement):
    return subprocess.run(
        [sys.executable, "-m", "edition", *commande, "--racine", racine],
        cwd=PROJET,
        env={**os.environ, "DEPOT": "", **environnement},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.fixture(scope="session")
def editer():
    """`editer(racine, "site", "--sans-pdf", DEPOT=…)` lance une commande, sans juger son issue."""
    return _editer


def _copier_livret(racine):
    shutil.copytree(PROJET / "tests/livret", racine)
    return racine


@pytest.fixture(scope="session")
def livret_construit(tmp_path_factory):
    """Le livret, son site construit sans PDF. À ne pas modifier."""
    racine = _copier_livret(tmp_path_factory.mktemp("modele") / "livret")
    resultat = _editer(racine, "site", "--sans-pdf")
    assert resultat.returncode == 0, resultat.stderr
    return racine


@pytest.fixture
def livret(livret_construit, tmp_path):
    """Une copie du livret à modifier, ses cellules déjà exécutées."""
    racine = _copier_livret(tmp_path / "livret")
    for dossier in ("cache", "fichiers"):
        shutil.copytree(livret_construit / "_build" / dossier, racine / "_build" / dossier)
    return racine


class _Fichiers(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        dedans = path.startswith(SOUS_DOSSIER)
        return super().translate_path(path[len(SOUS_DOSSIER) - 1 :] if dedans else "/hors-du-site")

    def log_message(self, *_):
        pass


@contextmanager
def _servir(dossier):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Fichiers, directory=dossier)) as serveur:
        threading.Thread(target=serveur.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{serveur.server_port}{SOUS_DOSSIER}"
        serveur.shutdown()


@pytest.fixture(scope="session")
def servir():
    """`servir(dossier)` : l'adresse locale d'un site, sous un sous-dossier, finie par « / »."""
    with ExitStack() as serveurs:
        yield lambda dossier: serveurs.enter_context(_servir(dossier))


@pytest.fixture(scope="session")
def adresse(servir, site):
    return servir(site)


@pytest.fixture(scope="session")
def navigateur():
    from outils.chromium import chromium

    with chromium() as lance:
        yield lance


@pytest.fixture
def ouvrir(navigateur):
    """`ouvrir(**options)` : un onglet neuf. Le test échoue s'il reste quoi que ce soit dans
    `onglet.incidents` : erreur de console, requête en échec ou vers l'extérieur."""
    contextes, incidents = [], []

    def refuser(route):
        incidents.append(f"requête extérieure : {route.request.url}")
        route.abort()

    def nouvel_onglet(**options):
        contexte = navigateur.new_context(locale="fr-FR", **options)
        contextes.append(contexte)
        contexte.route(re.compile(r"^(?!http://127\.0\.0\.1:|file:|blob:|data:)"), refuser)
        contexte.on("weberror", lambda e: incidents.append(str(e.error)))
        contexte.on("console", lambda m: m.type == "error" and incidents.append(m.text))
        contexte.on("response", lambda r: r.status >= 400 and incidents.append(r.url))
        onglet = contexte.new_page()
        onglet.incidents = incidents
        return onglet

    yield nouvel_onglet
    for contexte in contextes:
        contexte.close()
    assert not incidents


@pytest.fixture
def page(ouvrir):
    return ouvrir()
