"""La traduction des formules, jugée sur ce que Typst imprime."""

import io
import unicodedata

import pytest
from pypdf import PdfReader

from edition import ErreurEdition
from edition.sorties.pdf import formules
from edition.sorties.pdf.presse import Presse, formule, preambule

IMPRIME = {
    r"0{,}83": "0,83",
    r"(Xw - y)^\top X v": "(Xw−y)⊤Xv",
    r"\|u\|^2 \; \bigl(a\bigr) \! b": "‖u‖2(a)b",
    r"\left[0, 1\right[ \cap A": "[0,1[∩A",
    r"\left(\begin{array}{cc|c} 1 & 2 & 3 \end{array}\right)": "(123)",
    r"\text{si } x \text{ et } y": "sixety",
}
EXPOSANT = "(a)^2 3"


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    chemin = tmp_path_factory.mktemp("formules") / "cache.json"
    formules.traduire(dict.fromkeys([*IMPRIME, EXPOSANT], "page.md:1"), chemin)
    return chemin


def imprimer(tex, cache, livre, **options):
    typst = formules.traduire({tex: "page.md:1"}, cache)[tex]
    source = f'{preambule(livre)}\n#set document(title: "essai")\n{formule(typst, tex)}'
    page = PdfReader(io.BytesIO(Presse(cache.parent).imprimer(source))).pages[0]
    return "".join(unicodedata.normalize("NFKC", page.extract_text(**options)).split())


@pytest.mark.parametrize("tex", IMPRIME)
def test_formule_imprimee(tex, cache, livre):
    assert imprimer(tex, cache, livre) == IMPRIME[tex]


def test_un_exposant_n_avale_pas_le_facteur_suivant(cache, livre):
    petits = []
    imprimer(EXPOSANT, cache, livre, visitor_text=lambda t, *e: e[-1] < 9 and petits.append(t))
    assert "".join(petits).strip() == "2"


def test_une_formule_connue_ne_relance_pas_pandoc(cache, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert formules.traduire({EXPOSANT: "page.md:1"}, cache)[EXPOSANT]
    with pytest.raises(ErreurEdition, match="Node"):
        formules.traduire({"z": "page.md:1"}, cache)


@pytest.mark.parametrize("tex", [r"\inconnue x", r"x \tag{1}"])
def test_une_formule_intraduisible_est_nommee(tex, cache):
    with pytest.raises(ErreurEdition) as erreur:
        formules.traduire({"y": "page.md:1", tex: "page.md:12"}, cache)
    assert str(erreur.value).startswith(f"page.md:12 : la formule « {tex} »")
