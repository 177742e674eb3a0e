"""Les formules, jugées sur ce que Typst imprime."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from edition import ErreurEdition
from edition.fichiers import PROJET
from edition.reglages import Livre
from edition.sorties.pdf import formules, presse

IMPRIME = {
    r"0{,}83": "0,83",
    r"(Xw - y)^\top X v": "(Xw−y)⊤Xv",
    r"\|u\|^2 \; \bigl(a\bigr) \! b": "‖u‖2(a)b",
    r"\left[0, 1\right[ \cap A": "[0,1[∩A",
    r"\left(\begin{array}{cc|c} 1 & 2 & 3 \end{array}\right)": "(123)",
    r"\text{si } x \text{ et } y": "sixety",
    r"\text{déjà \#1 \$ */} \not\in \operatorname{rg} A": "déjà#1$*/∉rgA",
    r"p i \, s i n, a; b": "pisin,a;b",  # ni π, ni sinus, ni arguments
    r"\phantom{u} v \message{w}": "v",
}
ESSAIS = Path(__file__).with_name("formules.tex").read_text(encoding="utf-8").splitlines()


def katex(textes, bloc=True):
    demande = json.dumps([(tex, bloc) for tex in textes]).encode()
    commande = ["node", PROJET / "edition/lecture/formules.js"]
    return json.loads(subprocess.run(commande, input=demande, capture_output=True).stdout)


@pytest.fixture(scope="module")
def composer(relire, tmp_path_factory):
    """`composer(formules)` : les morceaux de texte de chacune, seule sur sa page."""
    debut = presse.preambule(Livre(PROJET / "tests/livret")) + presse.gabarit("formules")

    def composer(textes, bloc=True, saut="#pagebreak()"):
        sources = (formules.traduire(rendu["html"]) for rendu in katex(textes, bloc))
        corps = saut.join(presse.formule(source, "essai", bloc) for source in sources)
        source = f'{debut}\n#show: mise-en-page.with("essai")\n{corps}'
        imprime = relire(presse.Presse(tmp_path_factory.getbasetemp()).imprimer(source))
        return [[m for m in imprime.morceaux if m.page == rang] for rang in range(len(textes))]

    return composer


def test_formules_imprimees(composer):
    lus = ["".join(m.texte for m in morceaux) for morceaux in composer(list(IMPRIME))]
    assert lus == list(IMPRIME.values())


def test_un_exposant_n_avale_pas_le_facteur_suivant(composer):
    (morceaux,) = composer(["(a)^2 3"])
    assert [m.texte for m in morceaux if m.corps < 9] == ["2"]


def test_les_signes_sont_espaces_comme_en_tex(composer):
    """En cadratins, ce que la première écriture a de plus large que la seconde."""
    ecarts = {
        ("1, 5", "1{,}5"): 3 / 18,
        ("a - b", "a {-} b"): 8 / 18,
        ("a = b", "a {=} b"): 10 / 18,
        (r"a \quad + b", "a + b"): 1,
        (r"a = \quad -b", "a = -b"): 1,
        (r"a \! b", "a b"): -3 / 18,
        (r"2 \lVert -u \rVert v", r"2 \| {-} u \| v"): 0,
        (r"\ln 2", r"\mathrm{ln} 2"): 6 / 18,
    }
    textes = [rf"\mathrm{{A}} {tex} \text{{\texttt{{Z}}}}" for paire in ecarts for tex in paire]
    fins = [morceaux[-1].x for morceaux in composer(textes, bloc=False)]
    mesures = [(a - b) / 11 for a, b in zip(fins[::2], fins[1::2], strict=True)]
    assert mesures == pytest.approx(list(ecarts.values()), abs=0.02)


def test_un_systeme_sans_esperluette_tient_dans_son_accolade(composer):
    (morceaux,) = composer([r"\begin{cases} 1 = 1 \\ 2 + 2 = 4 \\ 3 \end{cases}"])
    lignes = [next(m for m in morceaux if m.texte.startswith(chiffre)) for chiffre in "123"]
    assert lignes[0].y > lignes[1].y > lignes[2].y
    assert [m.x for m in lignes] == pytest.approx([lignes[0].x] * 3, abs=0.1)
    assert morceaux[0].texte.startswith("{") and morceaux[0].x < lignes[0].x


def test_couleur_et_limites(composer):
    rouge, somme = composer([r"\color{red} 7", r"\sum_{1}^{2}"])
    assert [m.encre for m in rouge] == [(1, 0, 0)]
    bas, haut = (next(m for m in somme if m.texte == chiffre) for chiffre in "12")
    assert haut.y - bas.y > 20 and haut.x == pytest.approx(bas.x, abs=0.5)


def test_chaque_filet_d_un_tableau_est_a_sa_place():
    tableau = r"\begin{array}{|cc|c} a & b & c \\ \hline d & e & f \\ g \\ \hline \end{array}"
    assert "hline: (1,3,), vline: (0,2,)" in formules.traduire(katex([tableau])[0]["html"])


@pytest.mark.parametrize("bloc", [True, False])
def test_les_formules_d_essai_gardent_leurs_chiffres(composer, bloc):
    essais = [tex for tex in ESSAIS if bloc or "{CD}" not in tex]
    for tex, rendu, morceaux in zip(
        essais, katex(essais, bloc), composer(essais, bloc), strict=True
    ):
        visible = re.sub(r"<mphantom>.*?</mphantom>", "", rendu["html"].partition("<annotation")[0])
        attendus = re.findall("[0-9]", re.sub(r"<[^>]*>|&#\w+;", "", visible))
        lus = re.findall("[0-9]", "".join(m.texte for m in morceaux))
        assert morceaux and sorted(lus) == sorted(attendus), tex


def test_toute_commande_que_katex_accepte_s_imprime(composer):
    """Leur liste vient de sa source : une nouvelle version est mise à l'épreuve d'elle-même."""
    source = (PROJET / "node_modules/katex/dist/katex.mjs").read_text(encoding="utf-8")
    noms = sorted(set(re.findall(r"""["']\\(\\[a-zA-Z]+)["']""", source)))
    formes = ("@{a}{b}{c}", "@{1em}{2em}x", r"\left@ x \right@", r"\text{@{a}}")
    essais = [forme.replace("@", nom) for nom in noms for forme in formes]
    for nom in ("aligned", "gathered", "cases", "pmatrix", "smallmatrix", "equation", "CD"):
        corps = ("", "a", r"a & b \\ c", r"\\ \\ a", r"\hline a \\ \hline")
        essais += [rf"\begin{{{nom}}}{texte}\end{{{nom}}}" for texte in corps]
    admis = [tex for tex, rendu in zip(essais, katex(essais), strict=True) if "html" in rendu]
    assert len(admis) > 2000
    assert composer(admis, saut=" ")[0]  # Typst refuse tout le document pour une seule formule.


@pytest.mark.parametrize("tex", [r"\inconnue x", r"\href{https://exemple.invalid}{x}"])
def test_une_formule_refusee_est_nommee(imprimer, tex):
    with pytest.raises(ErreurEdition, match=r"^chapitres/essai\.md:3 : ") as erreur:
        imprimer(f"# Titre\n\n${tex}$\n")
    assert tex in str(erreur.value)
