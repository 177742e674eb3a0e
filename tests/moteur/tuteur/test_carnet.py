"""Le tuteur dans un vrai noyau Jupyter."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

JUSTE = 'def moyenne(v):\n    return np.mean(v)\n\n\nverifier("moyenne", moyenne)'
DEBUT = """
import numpy as np
from tuteur import acquis, verifier
from tuteur.carnet import cellules
cellules.DELAI = 0.2
"""
CELLULES = {
    "ligne_ajoutee": JUSTE + "\nprint('suite')\nmoyenne([1, 2]).item()",
    "point_virgule": JUSTE + ";",
    "affectation": 'v = verifier("moyenne", moyenne)',
    "message": 'print(verifier("moyenne", moyenne).message)',
    "deux_fois": JUSTE + '\nverifier("moyenne", moyenne)',
    "erreur_apres": JUSTE + "\n1 / 0",
    "syntaxe": JUSTE.replace("mean(v)", "mean(v"),
    "erreur_avant": "nq.mean\n" + JUSTE,
    "sortie": "exit()\n" + JUSTE,
    "boucle": "while True: print('encore')\n" + JUSTE,
    "boucle_et_print": 'while True: pass\nprint(verifier(\n    "moyenne", moyenne))',
    "emprunt": 'd = list(acquis.droite_a_la_main)\nverifier("droite_a_la_main", d)',
    "prerequis": 'print(predire([1], 2, 3))\nverifier("mse", ...)',
    "apres_le_prerequis": "predire",
    "contexte": 'def separe(w, b, f): ...\nprint(product.__name__)\nverifier("separe", separe)',
    "hors_reponse": "x = (1; 2)",
    "dans_une_fonction": "def f(valeurs):\n    return sum(valeur)\nf([1])",
    "noyau_neuf": "del verifier\n" + JUSTE,
}


@pytest.fixture(scope="module")
def sorties():
    carnet = new_notebook(cells=list(map(new_code_cell, [DEBUT, *CELLULES.values()])))
    NotebookClient(carnet, allow_errors=True, coalesce_streams=True).execute()
    assert not carnet.cells[0].outputs
    return {nom: c.outputs for nom, c in zip(CELLULES, carnet.cells[1:], strict=True)}


def etats(sorties):
    return [s.metadata.tuteur for s in sorties if "tuteur" in s.get("metadata", {})]


def texte(sorties):
    return "\n".join(s.get("text") or s.get("data", {}).get("text/plain", "") for s in sorties)


@pytest.mark.parametrize(
    "nom", ["ligne_ajoutee", "point_virgule", "affectation", "message", "deux_fois", "erreur_apres"]
)
def test_le_verdict_s_affiche_une_fois(sorties, nom):
    assert texte(sorties[nom]).count("✓ Réussi") == 1
    assert etats(sorties[nom]) == ["reussi"] * (nom != "message")


def test_ce_qui_suit_le_verdict_s_affiche_aussi(sorties):
    assert "suite" in texte(sorties["ligne_ajoutee"]) and "1.5" in texte(sorties["ligne_ajoutee"])
    assert "dénominateur" in texte(sorties["erreur_apres"])


@pytest.mark.parametrize(
    ("nom", "cause"),
    [
        ("syntaxe", "sans se refermer"),
        ("erreur_avant", "`nq` n'est pas défini"),
        ("sortie", "`exit` arrête"),
        ("boucle", "boucle sans fin"),
        ("boucle_et_print", "boucle sans fin"),
        ("emprunt", "`acquis.droite_a_la_main`"),
    ],
)
def test_une_reponse_cassee_recoit_un_verdict_sans_arreter_le_carnet(sorties, nom, cause):
    assert etats(sorties[nom]) == ["echec"] and cause in texte(sorties[nom])
    assert "error" not in [s.output_type for s in sorties[nom]]
    assert len(texte(sorties[nom])) < 10_000


def test_dans_un_noyau_neuf_une_reponse_juste_n_est_pas_dite_fausse(sorties):
    assert not etats(sorties["noyau_neuf"])
    assert "Exécuter toutes les cellules" in texte(sorties["noyau_neuf"])


def test_une_reponse_dispose_de_ce_que_lui_donne_la_page(sorties):
    assert "[5.0]" in texte(sorties["prerequis"]) and "product" in texte(sorties["contexte"])
    assert sorties["apres_le_prerequis"][0].ename == "NameError"
    assert "Exécuter toutes les cellules" in texte(sorties["apres_le_prerequis"])


@pytest.mark.parametrize(
    ("nom", "cause"), [("hors_reponse", "par des virgules"), ("dans_une_fonction", "`valeurs` ?")]
)
def test_une_erreur_ordinaire_reste_une_erreur_et_recoit_sa_cause(sorties, nom, cause):
    assert sorties[nom][0].output_type == "error" and cause in texte(sorties[nom])


def test_tout_executer_reprend_un_carnet_dont_une_reponse_est_cassee(livret, editer):
    resultat = editer(livret, "carnets")
    assert resultat.returncode == 0, resultat.stderr
    carnet = nbformat.read(livret / "exercices/alpha.ipynb", 4)
    assert carnet.cells[0].source == "# 1. Premier chapitre"
    assert "corriges/alpha.ipynb" in carnet.cells[1].source
    next(c for c in carnet.cells if c.id == "reponse-moyenne").source = JUSTE.replace(":", "")
    NotebookClient(carnet, resources={"metadata": {"path": livret / "chapitres"}}).execute()
    assert texte(carnet.cells[-1].outputs).splitlines() == [
        "Exercices réussis : 0 sur 1",
        "✗ 1.1 · La moyenne (`moyenne`) : à revoir",
    ]
