"""`make lab` tient travail/ à jour sans jamais perdre ce que l'étudiant a écrit."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from edition import ErreurEdition
from edition.travail import empreinte, est_modifie, preparer


def publier(racine, source):
    carnet = new_notebook(cells=[new_code_cell(source)])
    carnet.metadata["cours"] = {"empreinte": empreinte(carnet)}
    (racine / "exercices").mkdir(exist_ok=True)
    nbformat.write(carnet, racine / "exercices/un.ipynb")


def repondre(chemin, source):
    carnet = nbformat.read(chemin, 4)
    carnet.cells[0].source = source
    nbformat.write(carnet, chemin)


def copies(racine):
    return {c.stem: nbformat.read(c, 4).cells[0].source for c in (racine / "travail").iterdir()}


@pytest.fixture
def copie(tmp_path):
    publier(tmp_path, "été = 1\nv = 1")
    assert preparer(tmp_path) == ["travail/un.ipynb : créé."]
    return tmp_path / "travail/un.ipynb"


def test_executer_un_carnet_ne_le_modifie_pas_et_ses_sorties_restent(copie, tmp_path):
    carnet = nbformat.read(copie, 4)
    carnet.cells[0].outputs = [new_output("stream", text="1")]
    carnet.cells.append(new_code_cell(""))
    nbformat.write(carnet, copie)
    assert not est_modifie(copie)
    assert preparer(tmp_path) == []
    assert nbformat.read(copie, 4).cells[0].outputs


def test_crlf_et_bom_ne_comptent_pas(copie):
    copie.write_bytes(b"\xef\xbb\xbf" + copie.read_bytes().replace(b"\n", b"\r\n"))
    assert not est_modifie(copie)


def test_un_fichier_absent_n_a_rien_a_perdre(tmp_path):
    assert not est_modifie(tmp_path / "absent.ipynb")


def test_une_copie_intacte_suit_le_cours(copie, tmp_path):
    publier(tmp_path, "v = 2")
    assert preparer(tmp_path) == ["travail/un.ipynb : mis à jour."]
    assert copies(tmp_path) == {"un": "v = 2"}


def test_la_nouvelle_version_se_range_a_cote_des_reponses(copie, tmp_path):
    repondre(copie, "ma réponse")
    assert preparer(tmp_path) == []
    for version in ("v = 2", "v = 3"):
        publier(tmp_path, version)
        (phrase,) = preparer(tmp_path)
        assert "travail/un-version-2.ipynb" in phrase
        assert copies(tmp_path) == {"un": "ma réponse", "un-version-2": version}

    repondre(copie.with_stem("un-version-2"), "ma seconde réponse")
    assert preparer(tmp_path) == []
    publier(tmp_path, "v = 4")
    preparer(tmp_path)
    assert copies(tmp_path) == {
        "un": "ma réponse",
        "un-version-2": "ma seconde réponse",
        "un-version-3": "v = 4",
    }


@pytest.mark.parametrize("contenu", [b"", b"{", b"[]", b"\xff\xfe", b'{"cells":[],"metadata":{}}'])
def test_un_carnet_abime_ou_etranger_est_garde(copie, tmp_path, contenu):
    copie.write_bytes(contenu)
    assert est_modifie(copie)
    preparer(tmp_path)
    assert copie.read_bytes() == contenu
    assert not est_modifie(copie.with_stem("un-version-2"))


def test_une_source_abimee_ne_remplace_pas_la_copie(copie, tmp_path):
    (tmp_path / "exercices/un.ipynb").write_text("<<<<<<< HEAD")
    (phrase,) = preparer(tmp_path)
    assert "exercices/un.ipynb est illisible" in phrase
    assert copies(tmp_path) == {"un": "été = 1\nv = 1"}


def test_sans_carnets_la_commande_dit_quoi_faire(tmp_path):
    with pytest.raises(ErreurEdition, match="make carnets"):
        preparer(tmp_path)
