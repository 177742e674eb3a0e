"""`make pdf` et la publication, sur le livret d'essai."""

import dataclasses
import io
import shutil

import pytest
from docutils import nodes
from pypdf import PdfReader

from edition import ErreurEdition, noeuds, pdf
from edition.document import Document, lire
from edition.reglages import Livre
from edition.sorties.pdf.presse import Presse
from edition.sorties.pdf.sources import rediger

TOUS = {f"{nom}-{v}.pdf" for nom in ("alpha", "beta", "cours") for v in ("enonce", "corrige")}
TOUS |= {"alpha-feuille.pdf", "beta-feuille.pdf"}
SECRETS = ["cardinal", "total_secret", "confidentielle", "réservée au corrigé", "est linéaire", "☒"]


@pytest.fixture(scope="module")
def modele(livret_construit, tmp_path_factory):
    racine = tmp_path_factory.mktemp("pdf") / "livret é"
    shutil.copytree(livret_construit, racine, ignore=shutil.ignore_patterns("html", ".doctrees"))
    document = lire(Livre(racine))
    pdf.construire(document)
    return document


@pytest.fixture
def document(modele, tmp_path):
    """Une copie à modifier, ses PDF déjà composés."""
    shutil.copytree(modele.livre.racine, tmp_path / "livret")
    return Document(Livre(tmp_path / "livret"), {p: modele.page(p) for p in modele.pages})


def regler(document, **reglages):
    document.livre.reglages = dataclasses.replace(document.livre.reglages, **reglages)


def ajouter(document, noeud):
    noeud.source, noeud.line = str(document.livre.racine / "chapitres/beta.md"), 42
    document.arbres["chapitres/beta"].next_node(nodes.section).append(noeud)


def ouvrir(document, nom):
    return PdfReader(document.livre.construction / "pdf" / f"{nom}.pdf")


def composer(document, nom):
    source = rediger(document)[f"{nom}.pdf"]
    return PdfReader(io.BytesIO(Presse(document.livre.racine).imprimer(source)))


def texte(lecteur):
    return " ".join(" ".join(page.extract_text() for page in lecteur.pages).split())


def noms(dossier):
    return {fichier.name for fichier in dossier.iterdir()}


def test_le_jeu_complet(modele):
    assert noms(modele.livre.construction / "pdf") == TOUS
    for nom in ("alpha", "cours"):
        enonce, corrige = (texte(ouvrir(modele, f"{nom}-{v}")) for v in ("enonce", "corrige"))
        assert [s for s in SECRETS if s in enonce or s not in corrige] == []
        assert "Exercice 1.1 La moyenne" in enonce and "Version interactive" in enonce
        assert "fantome" not in corrige


def test_la_feuille_ne_garde_que_les_enonces_et_ce_qu_ils_citent(document):
    feuille = texte(ouvrir(document, "alpha-feuille"))
    assert "Exercice 1.1" in feuille
    assert [s for s in [*SECRETS, "Quiz", "Figure", "Indices", "Objectifs"] if s in feuille] == []
    exercice = document.arbres["chapitres/alpha"].next_node(noeuds.exercice)
    exercice.insert(1, nodes.paragraph("", "", nodes.reference("", "Voir", refid="fig-relief")))
    assert "Le plan sépare les classes" in texte(composer(document, "alpha-feuille"))


def test_un_paragraphe_cite_vient_sur_la_feuille_avec_sa_formule(document):
    section = document.arbres["chapitres/alpha"].next_node(nodes.section)
    section += nodes.paragraph("", "On pose", ids=["def-somme"])
    section += [nodes.math_block("", "123 + 456"), nodes.paragraph("", "Une digression")]
    section += nodes.math_block("", "789")
    renvoi = nodes.reference("", "Voir", refid="def-somme")
    section.next_node(noeuds.exercice).insert(1, nodes.paragraph("", "", renvoi))
    feuille = texte(composer(document, "alpha-feuille"))
    assert "On pose" in feuille and "456" in feuille
    assert "digression" not in feuille and "789" not in feuille


def test_signets_et_renvois(modele):
    cours = ouvrir(modele, "cours-enonce")
    signets = {s.title: s for s in cours.outline if not isinstance(s, list)}
    assert list(signets) == ["1 Premier chapitre", "2 Second chapitre", "Glossaire"]
    pages = [page.extract_text() for page in cours.pages]

    def cibles(extrait):
        (page,) = (cours.pages[rang] for rang, contenu in enumerate(pages) if extrait in contenu)
        destinations = (lien.get_object()["/Dest"].get_object()[0] for lien in page["/Annots"])
        visees = {destination.idnum for destination in destinations}
        return " ".join(
            p.extract_text() for p in cours.pages if p.indirect_reference.idnum in visees
        )

    assert "Écrivez moyenne" in cibles("Relisez")
    assert "Residual" in cibles("Objectifs")
    assert "Relisez l’exercice 1.1" in texte(ouvrir(modele, "beta-enonce"))


def test_les_reglages_s_impriment_tels_quels(document):
    reglages = {
        "titre": 'C# et $x$ <b> "a"',
        "etablissement": r"*IUT* \ @été // _b_ -- ...",
        "enseignant": "#panic() ] d'or",
        "annee": "2026~27 /* `x`",
    }
    regler(document, **reglages)
    cours = composer(document, "cours-enonce")
    assert [valeur for valeur in reglages.values() if valeur not in texte(cours)] == []
    assert cours.metadata.title.startswith(reglages["titre"])


def test_les_signes_du_cours_ont_un_glyphe_et_une_longue_ligne_reste_entiere(document):
    signes, ligne = "θ x₁ x̄ ŷ ≈ ∇ œ ℝ ✓", "x = " + "1" * 300 + " + fin"
    ajouter(document, nodes.paragraph("", signes))
    ajouter(document, nodes.literal_block("", f"# {signes}\n{ligne}", language="python"))
    imprime = "".join(texte(composer(document, "beta-enonce")).split())
    assert all(imprime.count(signe) >= 2 for signe in signes.split())
    assert ligne.replace(" ", "") in imprime


@pytest.mark.parametrize(
    ("noeud", "cause"),
    [
        (nodes.raw("", "<video>", format="html"), "ne sait pas rendre « raw »"),
        (nodes.image(uri="https://exemple.invalid/a.png", alt="a"), "image extérieure"),
        (nodes.paragraph("", "un 漢"), "aucune police des PDF ne contient « 漢 »"),
        (noeuds.sortie("", "🙈"), "aucune police des PDF ne contient « 🙈 »"),
    ],
)
def test_ce_qui_ne_peut_pas_s_imprimer_arrete_tout(document, noeud, cause):
    ajouter(document, noeud)
    with pytest.raises(ErreurEdition, match=rf"^chapitres/beta\.md:42 : .*{cause}"):
        composer(document, "beta-enonce")


def test_retenir_un_corrige_le_retire_du_site(document, tmp_path):
    pdf.publier(document, tmp_path)
    assert noms(tmp_path / "pdf") == TOUS
    (tmp_path / "pdf/gamma-enonce.pdf").write_bytes(b"un chapitre disparu")
    regler(document, solutions=("beta",))
    pdf.publier(document, tmp_path)
    assert noms(tmp_path / "pdf") == TOUS - {"alpha-corrige.pdf", "cours-corrige.pdf"}
    assert noms(document.livre.construction / "pdf") == TOUS


def test_seuls_les_pdf_perimes_sont_recomposes(document):
    def dates():
        dossier = pdf.construire(document)
        return {fichier.name: fichier.stat().st_mtime_ns for fichier in dossier.iterdir()}

    avant = dates()
    assert dates() == avant
    solution = document.arbres["chapitres/beta"].next_node(noeuds.solution)
    solution += nodes.paragraph("", "Une phrase de plus.")
    (document.livre.construction / "pdf/alpha-feuille.pdf").write_bytes(b"abime")
    changes = {nom for nom, date in dates().items() if date != avant[nom]}
    assert changes == {"beta-corrige.pdf", "cours-corrige.pdf", "alpha-feuille.pdf"}
