"""De tout petits livres, écrits par le test et lus dans son processus."""

import shutil

import pytest

from edition import ErreurEdition, construction
from edition.fichiers import PROJET

TABLE = "format: jb-book\nroot: index\nchapters:\n  - file: chapitres/essai\n"


class Brouillon:
    def __init__(self, racine):
        self.racine = racine
        self.ecrire({"_config.yml": "title: Essai\n", "_toc.yml": TABLE, "index.md": "# Accueil\n"})
        self.chapitre("")

    def ecrire(self, fichiers):
        for nom, contenu in fichiers.items():
            (self.racine / nom).parent.mkdir(parents=True, exist_ok=True)
            octets = contenu.encode() if isinstance(contenu, str) else contenu
            (self.racine / nom).write_bytes(octets)
        return self

    def chapitre(self, texte):
        """Le texte commence à la ligne 3."""
        return self.ecrire({"chapitres/essai.md": f"# Essai\n\n{texte}\n"})

    def lire(self):
        return construction.lire(self.racine)

    def arbre(self):
        return self.lire().arbres["chapitres/essai"]

    def fautes(self):
        with pytest.raises(ErreurEdition) as refus:
            construction.site(self.racine, avec_pdf=False)
        assert not (self.racine / "_build/html").exists()
        return str(refus.value)


@pytest.fixture
def essai(tmp_path):
    return Brouillon(tmp_path.resolve() / "livre")


@pytest.fixture(scope="session")
def ordinaire(tmp_path_factory, editer):
    """Le livre qui emploie tout le MyST accepté, son site construit. À ne pas modifier."""
    racine = tmp_path_factory.mktemp("ordinaire") / "livre"
    shutil.copytree(PROJET / "tests/ordinaire", racine, ignore=shutil.ignore_patterns("_build"))
    resultat = editer(racine, "site", "--sans-pdf")
    assert resultat.returncode == 0, resultat.stderr
    return racine
