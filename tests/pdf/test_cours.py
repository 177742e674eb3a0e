"""Les polycopiés du vrai cours, relus page à page."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

import pytest
from docutils import nodes
from pypdf import PdfReader

from edition.document import noeuds

BAS, HAUT = 68, 768  # Les limites du texte sur la page, en points.


def lettres(texte):
    """Ni blancs, ni césures, ni ligatures."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", texte))


@pytest.fixture(scope="module")
def pages(livre, site):
    @cache
    def lire(nom):
        return list(map(_corps, PdfReader(livre.construction / "pdf" / f"{nom}.pdf").pages))

    return lire


@pytest.fixture
def imprime(pages):
    return lambda nom: lettres("".join(texte for page in pages(nom) for texte, _ in page))


def _corps(page):
    """Les morceaux de texte et leur hauteur, sans les titres courants, marqués comme artefacts."""
    morceaux, marques = [], []

    def suivre(operateur, arguments, *_):
        if operateur in (b"BMC", b"BDC"):
            marques.append(arguments[0])
        elif operateur == b"EMC":
            marques.pop()

    def noter(texte, repere, position, *_):
        if "/Artifact" not in marques and texte.strip():
            morceaux.append((texte, position[5] * repere[3] + repere[5]))

    page.extract_text(visitor_operand_before=suivre, visitor_text=noter)
    return morceaux


def extraits(noeud):
    """Les lignes de texte et de code du nœud ; l'ordre des signes d'une formule n'est pas sûr."""
    textes = (t for t in noeud.findall(nodes.Text) if "html" not in t.parent)
    coupure = r"\n|.[\u0300-\u036f]"  # pypdf double la lettre d'un x̄
    return {lettres(ligne) for texte in textes for ligne in re.split(coupure, texte)} - {""}


def test_le_corrige_a_tout_et_l_enonce_aucune_solution(document, imprime):
    for chapitre in document.livre.chapitres:
        complet = document.page(chapitre.docname)
        public = noeuds.sans_solutions(document.page(chapitre.docname))
        enonce, corrige, feuille = (
            imprime(f"{chapitre.nom}-{version}") for version in ("enonce", "corrige", "feuille")
        )
        assert [e for e in extraits(complet) if e not in corrige] == []
        assert [e for e in extraits(public) if e not in enonce] == []
        texte_public = lettres(public.astext())
        for sorte in (noeuds.solution, noeuds.explication):
            for noeud in complet.findall(sorte):
                propres = [e for e in extraits(noeud) if len(e) > 15 and e not in texte_public]
                assert [e for e in propres if e in enonce or e in feuille] == []
        for exercice in complet.findall(noeuds.exercice):
            numero = lettres(exercice["numero"])
            assert f"Exercice{numero}" in enonce and f"Exercice{numero}" in feuille
            assert f"Solutiondelexercice{numero}" in corrige
        assert "Solutiondelexercice" not in enonce + feuille


def plus_grand_blanc(page):
    """La plus haute bande sans texte, en part de la page ; un dessin en occupe 45 % au plus."""
    hauteurs = sorted([BAS, HAUT, *(hauteur for _, hauteur in page)])
    return max(b - a for a, b in pairwise(hauteurs)) / (HAUT - BAS)


def test_seule_la_derniere_page_peut_etre_a_moitie_vide(livre, pages):
    blancs = {
        (nom, numero): round(plus_grand_blanc(page), 2)
        for chapitre in livre.chapitres
        for nom in (f"{chapitre.nom}-{v}" for v in ("enonce", "corrige", "feuille"))
        for numero, page in enumerate(pages(nom)[:-1], 1)
    }
    assert blancs
    assert {page: blanc for page, blanc in blancs.items() if blanc > 0.5} == {}


def test_a4_balises_signets_et_polices_incluses(livre, site):
    fichiers = list((livre.construction / "pdf").iterdir())
    assert len(fichiers) == 3 * len(livre.chapitres) + 2
    for lecteur in map(PdfReader, fichiers):
        assert lecteur.root_object["/Lang"] == "fr" and lecteur.root_object["/MarkInfo"]["/Marked"]
        assert lecteur.outline
        page = lecteur.pages[0]
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
        for police in page["/Resources"]["/Font"].values():
            description = police["/DescendantFonts"][0]["/FontDescriptor"]
            assert {"/FontFile2", "/FontFile3"} & set(description)
