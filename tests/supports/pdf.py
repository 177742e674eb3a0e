"""Un chapitre écrit par le test, et ce que son PDF montre."""

import io
import unicodedata
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from edition.fichiers import ecrire
from edition.lecture import lire
from edition.reglages import Livre
from edition.sorties import pdf


class Morceau(NamedTuple):
    """Du texte d'un seul tenant : où il commence, en points depuis le coin inférieur gauche."""

    texte: str
    page: int
    x: float
    y: float
    corps: float
    police: str
    encre: tuple[float, ...]


class Imprime:
    """Un PDF relu, sans ses titres courants, que Typst marque comme artefacts."""

    def __init__(self, octets):
        self.lecteur, self.morceaux = PdfReader(io.BytesIO(octets)), []
        for rang, page in enumerate(self.lecteur.pages):
            self._lire(rang, page)
        self.texte = "".join(morceau.texte for morceau in self.morceaux)

    def _lire(self, rang, page):
        marques, encres = [], [(0,)]

        def suivre(operateur, arguments, *_):
            if operateur in (b"BMC", b"BDC"):
                marques.append(arguments[0])
            elif operateur == b"EMC":
                marques.pop()
            elif operateur == b"scn" and not isinstance(arguments[0], str):  # sinon, un motif
                encres.append(tuple(round(float(valeur), 2) for valeur in arguments))

        def noter(texte, repere, position, police, corps):
            texte = "".join(unicodedata.normalize("NFKC", texte).split())
            if texte and "/Artifact" not in marques:
                x, y = position[4] * repere[0] + repere[4], position[5] * repere[3] + repere[5]
                self.morceaux.append(
                    Morceau(texte, rang, x, y, corps, police["/BaseFont"], encres[-1])
                )

        page.extract_text(visitor_operand_before=suivre, visitor_text=noter)

    def __contains__(self, extrait):
        return "".join(unicodedata.normalize("NFKC", extrait).split()) in self.texte

    def __getitem__(self, extrait):
        """Le seul morceau qui contient cet extrait."""
        (morceau,) = (m for m in self.morceaux if extrait in m.texte)
        return morceau


@pytest.fixture(scope="session")
def relire():
    return Imprime


@pytest.fixture(scope="session")
def imprimer(tmp_path_factory):
    """`imprimer(markdown, fichiers)` : le corrigé du livre fait de ce seul chapitre."""

    def imprimer(markdown, fichiers=None, nom="essai-corrige.pdf"):
        racine = tmp_path_factory.mktemp("livre")
        for chemin, contenu in {
            "_config.yml": "title: Essai\n",
            "_toc.yml": "format: jb-book\nroot: index\nchapters:\n  - file: chapitres/essai\n",
            "index.md": "# Accueil\n",
            "chapitres/essai.md": markdown,
            **(fichiers or {}),
        }.items():
            ecrire(racine / chemin, contenu)
        document = lire(Livre(racine))
        return Imprime(pdf.imprimer(document.livre, {nom: pdf.catalogue(document)[nom]})[nom])

    return imprimer
