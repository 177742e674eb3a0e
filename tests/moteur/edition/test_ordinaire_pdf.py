"""Le livre qui emploie tout le MyST accepté, sur le papier."""

import io
import re
import shutil
import unicodedata

import pytest
from docutils import nodes
from pypdf import PdfReader

from edition.lecture import lire
from edition.reglages import Livre
from edition.sorties import pdf

SECRETS = ["trois-demi-vies", "Plus-vite-encore", "soustrait-deux", "note-du-corrige", "repere-du"]


def lettres(texte):
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", texte)).lower()


@pytest.fixture(scope="module")
def document(ordinaire, tmp_path_factory):
    return lire(Livre(shutil.copytree(ordinaire, tmp_path_factory.mktemp("pdf") / "livre")))


@pytest.fixture(scope="module")
def pages(document):
    lecteurs = {nom: PdfReader(io.BytesIO(o)) for nom, o in pdf.composer(document).items()}
    return {nom: [lettres(p.extract_text()) for p in lu.pages] for nom, lu in lecteurs.items()}


def test_tout_le_texte_s_imprime(document, pages):
    imprime = "".join(pages["cours-corrige.pdf"])
    textes = [
        ligne
        for page in document.pages[1:]
        for texte in document.arbres[page].findall(nodes.Text)
        if "tex" not in texte.parent and not texte.startswith("Voir ")  # les boutons des replis
        for ligne in texte.splitlines()
    ]
    assert len(textes) > 200
    assert [texte for texte in textes if lettres(texte) not in imprime] == []


@pytest.mark.parametrize(
    "extrait",
    [
        "Théorème 1.1 (Demi-vie",
        "CO (monoxyde de carbone)",
        "Figure 1.1 — La sole",
        "Tableau 1.1 — Durées",
        "Fichier releves.csv, à télécharger",
        "Exercice 1.1 Attendre Quand",
        "Solution de l’exercice 1.1 Après",
        "croûte — Un pain qui refroidit, p. 3",
    ],
)
def test_ce_que_le_papier_ajoute(pages, extrait):
    assert lettres(extrait) in "".join(pages["cours-corrige.pdf"])


def test_la_couverture_et_les_parties(document, pages):
    couverture, table, *_ = pages["cours-enonce.pdf"]
    assert "atelierdephysique2027" in couverture
    assert re.search("thermique1unpain.*2mesurer.*complémentscorrections", table)
    for nom in ("cours-enonce.pdf", "mesurer-feuille.pdf"):
        assert len(PdfReader(io.BytesIO(pdf.composer(document)[nom])).pages[0].images) == 1


def test_aucune_solution_hors_des_corriges(pages):
    def trouves(nom):
        return [secret for secret in SECRETS if lettres(secret) in "".join(pages[nom])]

    assert trouves("cours-corrige.pdf") == SECRETS
    assert [nom for nom in pages if "corrige" not in nom and trouves(nom)] == []
