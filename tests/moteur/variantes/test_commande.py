"""`make variantes`, du point de vue de l'enseignant."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from edition import ErreurEdition
from edition.reglages import Livre
from edition.sorties import variantes
from edition.sorties.variantes import construire, feuilles

GRAINE = "groupe-été-B"


@pytest.fixture
def livre(tmp_path):
    (tmp_path / "_config.yml").write_text("title: Livret", encoding="utf-8")
    (tmp_path / "_toc.yml").write_text("root: index", encoding="utf-8")
    (tmp_path / "index.md").write_text("# Livret", encoding="utf-8")
    return Livre(tmp_path)


def contenu(dossier):
    return {f.relative_to(dossier): f.read_bytes() for f in dossier.rglob("*") if f.is_file()}


def pages(pdf):
    """Sans les blancs, que pypdf devine mal."""
    return ["".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def table(dossier):
    with open(dossier / "reponses.csv", encoding="utf-8-sig", newline="") as fichier:
        return list(csv.DictReader(fichier, delimiter=";"))


def portent_la_graine(dossier):
    def lisible(fichier):
        texte = f"{fichier.name} {fichier.read_bytes()}"
        if fichier.suffix == ".pdf":
            texte += f"{pages(fichier)} {PdfReader(fichier).metadata}"
        return texte

    return sorted(f.name for f in contenu(dossier) if dossier.name in lisible(dossier / f))


def test_une_serie_complete(livre):
    dossier = construire(livre, "3", GRAINE)
    assert dossier == livre.racine / "variantes" / GRAINE
    lignes, liasse = table(dossier), pages(dossier / "a-imprimer.pdf")
    assert len(lignes) == len(set(liasse)) == 3
    (table_imprimee,) = pages(dossier / "reponses.pdf")
    for ligne, page in zip(lignes, liasse, strict=True):
        nom = ligne["feuille"]
        assert pages(dossier / f"sujets/{nom}.pdf") == [page]
        (corrige,) = pages(dossier / f"corriges/{nom}.pdf")
        assert nom in page and nom in corrige and nom in table_imprimee
        assert "n’estpasséparable" in corrige and "n’estpasséparable" not in page


def test_la_graine_ne_figure_dans_aucun_fichier(livre, capsys):
    dossier = construire(livre, "2", None)
    assert re.fullmatch(r"[0-9a-f]{20}", dossier.name.replace("-", ""))
    assert f"GRAINE={dossier.name}" in capsys.readouterr().out
    assert construire(livre, "1", "") != dossier
    assert len(contenu(dossier)) == 8
    assert portent_la_graine(dossier) == []


def test_une_serie_publiee_avec_sa_graine_la_perd_et_se_prolonge(livre):
    """`serie-v1` : une feuille tirée par la version qui imprimait la graine. Figée."""
    dossier = livre.racine / "variantes" / "serie-v1"
    shutil.copytree(Path(__file__).with_name("serie-v1"), dossier)
    (corrige,) = dossier.glob("corriges/*")
    (avant,) = table(dossier)
    assert portent_la_graine(dossier) == [corrige.name, "reponses.csv"]

    construire(livre, "2", "serie-v1")
    assert portent_la_graine(dossier) == []
    premiere, _seconde = table(dossier)
    assert {**premiere, "graine": "serie-v1"} == avant


def test_un_corrige_annote_reste_sans_bloquer_les_autres(livre, capsys):
    dossier = construire(livre, "1", "7")
    (corrige,) = dossier.glob("corriges/*")
    corrige.write_bytes(annote := corrige.read_bytes() + b"% vu")
    construire(livre, "2", "7")
    assert corrige.read_bytes() == annote
    assert len(list(dossier.glob("corriges/*"))) == 2
    assert f"corriges/{corrige.name} a été annoté" in capsys.readouterr().out


def test_meme_graine_memes_fichiers(livre):
    dossier = construire(livre, "2", "7")
    avant = contenu(dossier)
    shutil.rmtree(dossier)
    assert contenu(construire(livre, " 2 ", "7")) == avant


def test_changer_n_garde_les_feuilles_deja_tirees(livre, capsys):
    dossier = construire(livre, "2", "7")
    deux = contenu(dossier / "sujets").items()
    construire(livre, "4", "7")
    quatre = contenu(dossier / "sujets"), contenu(dossier / "corriges"), table(dossier)
    assert deux < quatre[0].items()
    construire(livre, "1", "7")
    assert (contenu(dossier / "sujets"), contenu(dossier / "corriges"), table(dossier)) == quatre
    assert len(pages(dossier / "a-imprimer.pdf")) == 1
    assert "Les 4 feuilles déjà tirées restent" in capsys.readouterr().out


def test_une_table_annotee_n_est_pas_ecrasee(livre):
    dossier = construire(livre, "1", "7")
    with open(dossier / "reponses.csv", "a", encoding="utf-8") as fichier:
        fichier.write("note;15\n")
    avant = contenu(dossier)
    with pytest.raises(ErreurEdition, match=r"reponses\.csv a été modifié"):
        construire(livre, "2", "7")
    assert contenu(dossier) == avant
    notes = (dossier / "reponses.csv").rename(dossier / "notes.csv")
    assert len(table(construire(livre, "2", "7"))) == 2
    assert notes.read_text(encoding="utf-8").endswith("note;15\n")


def test_des_feuilles_d_une_autre_version_ne_sont_pas_ecrasees(livre, monkeypatch):
    dossier = construire(livre, "1", "7")
    avant = contenu(dossier)
    monkeypatch.setattr(feuilles, "SORTES", feuilles.SORTES[:3])
    with pytest.raises(ErreurEdition, match="ne redonne pas"):
        construire(livre, "1", "7")
    assert contenu(dossier) == avant


def test_une_ecriture_interrompue_se_reprend(livre, monkeypatch):
    ecrire = variantes.dossier.ecrire

    def tomber_en_panne(fichier, octets):
        if fichier.name == "a-imprimer.pdf":
            raise OSError(28, "No space left on device")
        ecrire(fichier, octets)

    dossier = construire(livre, "1", "7")
    with monkeypatch.context() as panne, pytest.raises(ErreurEdition, match="Impossible d'écrire"):
        panne.setattr(variantes.dossier, "ecrire", tomber_en_panne)
        construire(livre, "2", "7")
    construire(livre, "2", "7")
    assert len(pages(dossier / "a-imprimer.pdf")) == len(table(dossier)) == 2


@pytest.mark.parametrize(
    "n", ["", "0", "-3", "2,5", "2.0", "trente", "1000", "1e2", "²", "9" * 5000]
)
def test_n_refuse(livre, n):
    with pytest.raises(ErreurEdition, match="un entier de 1 à 999"):
        construire(livre, n, "7")
    assert not (livre.racine / "variantes").exists()


@pytest.mark.parametrize("graine", ["..", "../x", "a/b", "a b", "-x", "a" * 41])
def test_graine_refusee(livre, graine):
    with pytest.raises(ErreurEdition, match="GRAINE nomme un dossier"):
        construire(livre, "1", graine)
    assert not (livre.racine / "variantes").exists()
