"""Un livre écrit pour Jupyter Book, sur le site et dans les carnets."""

import json
import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from docutils import nodes
from nbclient import NotebookClient

from edition import construction
from edition.document import noeuds

SECRETS = {
    "chapitres/refroidir": [
        "soustrait-deux-valeurs",
        "note-du-corrige",
        "repere-du-corrige",
        "trois-demi-vies",
    ],
    "annexes/corrections": ["Plus-vite-encore"],
}


def soupe(racine, page):
    """Une page et, pour un chapitre, ses leçons."""
    site = racine / "_build/html"
    fichiers = [site / f"{page}.html", *sorted((site / page).glob("*.html"))]
    return BeautifulSoup("".join(f.read_text(encoding="utf-8") for f in fichiers), "html.parser")


def textes(elements):
    return [" ".join(element.get_text().split()) for element in elements]


@pytest.fixture(scope="module")
def page(ordinaire):
    return soupe(ordinaire, "chapitres/refroidir")


@pytest.mark.parametrize(
    ("selecteur", "attendus"),
    [
        (".equation > span", ["(1.1)", "(1.2)", "(1.3)"]),
        ("a[href*='#equation-']", ["(1.1)", "(1.2)", "(1.3)"]),
        (".theoreme > .titre", ["Définition"]),
        ("a[href$='#thm-demi-vie']", ["Théorème 1.1"]),
        (".preuve > .titre", ["Démonstration"]),
        (".attention > .titre", ["Avertissement"]),
        (
            "details.bloc:not([open]) > summary",
            ["Pour les curieux", "Un repli en HTML", "Voir le code"],
        ),
        ("details.bloc[open] > summary", ["Deux façons de calculer"]),
        (".onglets > label", ["En Python", "À la main"]),
        (".marge > .titre", ["En marge"]),
        ("figcaption", ["Figure 1.1. La sole, vue de dessus."]),
        ("a[href$='#fig-damier']", ["figure 1.1", "planche n° 1.1"]),
        ("a[href$='#fig-courbe']", ["figure 1.2"]),
        ("caption", ["Tableau 1.1. Durées de cuisson", "Tableau 1.2. Par groupes"]),
        ("td.text-right", ["220", "141", "93"]),
        ("th[rowspan='2']", ["True"]),
        (".cellule strong, .cellule em", ["Trois", "Quatre"]),
        ("a[href*='#ref-']", ["Fourier, 1822", "Atelier de physique et al. (2026)"]),
        (
            "u, s, sub, kbd, abbr, .couleur, .maison",
            ["souligné", "barré", "2", "Entrée", "CO", "teinté", "maison"],
        ),
        ("details .sortie", ["sortie-repliee", "cellule-repliee"]),
        (".sortie", ["ValueError: could not convert string to float: 'tiède'"]),
        (".exercice .numero", ["Exercice 1.1", "Exercice 1.2"]),
        ("#menu .partie", ["Thermique", "Compléments"]),
        ("#menu a[href^='https']", ["L’atelier"]),
        ("footer a[href^='https']", ["Dépôt du cours"]),
    ],
)
def test_chaque_construction_parait(page, selecteur, attendus):
    assert set(attendus) <= set(textes(page.select(selecteur)))


def test_rien_de_brut_ni_de_retire_ne_parait(ordinaire):
    page = soupe(ordinaire, "chapitres/refroidir")
    for annotation in page.select("annotation, .highlight"):
        annotation.extract()
    texte = " ".join(textes(page.select("article")))
    assert "sort à 220 degrés" in texte and "four à sole" in texte and texte.count("$") == 1
    interdits = ("\\", "{{", "<", "commentaire-cache", "sortie-retiree", "cellule-inutile")
    assert [mot for mot in interdits if mot in texte] == []


def test_chaque_lien_et_chaque_image_mene_quelque_part(ordinaire):
    site = ordinaire / "_build/html"
    pages = {f: BeautifulSoup(f.read_bytes(), "html.parser") for f in site.rglob("*.html")}
    for fichier, page in pages.items():
        for element in page.select("[href], [src]"):
            chemin, _, ancre = (element.get("href") or element["src"]).partition("#")
            if not chemin.startswith("https:"):
                cible = (fichier.parent / chemin).resolve() if chemin else fichier
                assert cible.is_file(), (fichier, chemin)
                assert not ancre or pages[cible].find(id=ancre), (fichier, chemin, ancre)
        assert all(image.get("alt") is not None for image in page.select("img"))


def test_la_bibliographie_l_index_et_le_carnet_source(ordinaire):
    notices = textes(soupe(ordinaire, "annexes/corrections").select("li[id^='ref-']"))
    assert len(notices) == 2 and notices[1].startswith("Joseph Fourier (1822). Théorie analytique")
    assert textes(soupe(ordinaire, "genindex").select("dt")) == [
        "croûte",
        "refroidissement, loi de",
    ]
    mesurer = soupe(ordinaire, "chapitres/mesurer")
    assert "Chapitre 2 Mesurer la température" in textes(mesurer.select("h1"))
    assert textes(mesurer.select(".sortie")) == ["LinearRegression()"]
    assert mesurer.select("img[alt='La grille']")


def test_seules_les_pages_qui_s_en_servent_chargent_les_complements(ordinaire, livret_construit):
    assert soupe(ordinaire, "chapitres/refroidir").select("link[href$='complements.css']")
    assert not soupe(livret_construit, "chapitres/alpha").select("link[href$='complements.css']")
    assert soupe(ordinaire, "accueil").select("link[href$='maison.css']")


def test_le_carnet_telecharge_s_execute_seul(ordinaire, tmp_path):
    carnet = nbformat.read(ordinaire / "_build/html/carnets/refroidir.ipynb", as_version=4)
    nbformat.validate(carnet)
    NotebookClient(carnet, resources={"metadata": {"path": tmp_path}}).execute()
    assert [f.name for f in tmp_path.rglob("*.*")] == ["releves.csv"]
    assert "[220, 141, 93]" in json.dumps(carnet)
    texte = "\n".join(c.source for c in carnet.cells if c.cell_type == "markdown")
    assert texte.count('src="data:image/') == 4 and r"\tag{1.2}" in texte
    assert r"\def\Tair" in texte and r"$\vert \ell\vert $" in texte
    assert not re.search(r"```\{|:::|\{(ref|eq|cite)\}|inutile", json.dumps(carnet))


@pytest.mark.parametrize("publiees", [[], ["refroidir"], ["corrections"]])
def test_une_solution_suit_le_sort_de_son_exercice(ordinaire, tmp_path, publiees):
    racine = shutil.copytree(ordinaire, tmp_path.resolve() / "livre")
    with (racine / "_config.yml").open("a", encoding="utf-8") as config:
        config.write(f"cours:\n  solutions: {publiees}\n")
    construction.site(racine, avec_pdf=False)
    fichiers = (f for f in (racine / "_build/html").rglob("*") if f.is_file())
    octets = b"".join(fichier.read_bytes() for fichier in fichiers)
    for page, secrets in SECRETS.items():
        assert {s.encode() in octets for s in secrets} == {page.split("/")[1] in publiees}


@pytest.mark.parametrize(
    ("texte", "formules"),
    [
        ("Soit $$a\n$$ puis\n$$\nb\n- c\n$$\nfin", ["a", "b\n- c"]),
        ("$$a &= b \\\\ &= c$$", [r"\begin{aligned}a &= b \\ &= c\end{aligned}"]),
        ("> $$\n> a % un commentaire\n> $$", ["a"]),
        ("Soit \\[ a \\] et \\[1\\].", ["a"]),
        ("\\begin{equation}\na \\tag{P}\n\\end{equation}", ["a"]),
    ],
)
def test_les_formules_telles_qu_on_les_tape(essai, texte, formules):
    arbre = essai.chapitre(texte).arbre()
    assert [formule.astext() for formule in arbre.findall(nodes.math_block)] == formules
    assert "$" not in arbre.astext()


def test_une_solution_qui_demande_plus_que_numpy_va_au_carnet(essai):
    modele = """::::{exercice} moyenne\n:titre: T\n:niveau: 1\nÉnoncé.\n::::
```{solution-debut}\n```\n```{code-cell} python
from tuteur import verifier
def moyenne(valeurs):
    "La moyenne."
    import %s
    return sum(valeurs) / len(valeurs)
verifier("moyenne", moyenne)\n```\n```{solution-fin}\n```"""
    for module, dans_la_page in (("statistics", True), ("yaml", False)):
        reponse = essai.chapitre(modele % module).arbre().next_node(noeuds.reponse)
        assert reponse["dans_la_page"] is dans_la_page


@pytest.mark.parametrize(
    ("texte", "attendu"),
    [
        ('<font color="red">\n\n- un\n- deux\n\n</font>', 'couleur="red"'),
        ('<p align="center">Un</p>', 'classes="text-center"'),
        ("<table><tr><th>A<th>B<tr><td>1<td>$x$</table>", '<row entete="False">'),
        ("(ici)=\n<div>Un</div>\n\n{ref}`Voir <ici>`", 'ancre="ici"'),
        ("```{figure} a.svg\n:figclass: margin\n:name: f\nT\n```\n{numref}`f`", 'genre="marge"'),
        ('+++ {"tags": ["hide-cell"]}\n\nUn', 'ouvert="False"'),
    ],
)
def test_des_ecritures_moins_courantes(essai, texte, attendu):
    essai.ecrire({"chapitres/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"/>'})
    assert attendu in essai.chapitre(texte).arbre().pformat()


def test_une_solution_cachee_ne_parait_nulle_part(essai):
    exercice = "```{exercise}\n:label: a\nUn\n```\n```{solution} a\n:hidden:\nsecret\n```\n"
    suite = "```{solution-start} a\n:hidden:\n```\nsecret\n```{solution-end}\n```\nFin"
    assert essai.chapitre(exercice + suite).arbre().astext().split() == ["Essai", "Un", "Fin"]
