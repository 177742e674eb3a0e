"""Quelles cellules s'exécutent dans la page, et ce que le site publie pour les rejouer."""

import json

import pytest

from edition.document import noeuds, selections
from tuteur.page.lecon import Lecon
from tuteur.page.reponses import executer, juger


def _cellule(code, *etiquettes):
    return f"```{{code-cell}} python\n:tags: [{', '.join(etiquettes)}]\n{code}\n```\n"


# « oui » et « non » disent si la page peut exécuter la cellule.
CHAPITRE = [
    _cellule("import random\nimport h5py\nimport numpy as np\nliste = [1]\nalias = liste  # non"),
    _cellule("random.seed(1)\nalias.append(2)\ninutile = 'coulisses'", "remove-cell"),
    _cellule("hasard = np.random.default_rng(0)\nhasard.random(3)\nw = 1", "remove-input"),
    _cellule("def f(x):\n    return x * k\nfor _ in range(3):\n    w = w + 1  # oui"),
    _cellule("k, ancien = 2, 0\nrandom.random()  # oui"),
    _cellule("k, ancien = 3, 1\nancien = 2  # oui"),
    "## Suite\n",
    _cellule("print(liste, f(w), hasard.random(), random.random())  # oui"),
    _cellule("open('../mesures.csv').read()  # oui"),
    _cellule("print(np.random.default_rng().random())  # non"),
    _cellule("ancienne = h5py.__name__\nliste.append(h5py.__name__)  # non"),
    _cellule("len(liste)  # non"),
    _cellule("releve = np.arange(3) * len(h5py.__name__)  # non"),
    _cellule("releve.sum()  # oui"),
    _cellule("%precision 3\n1  # non"),
    _cellule("1 / 0  # oui", "raises-exception"),
    "::::{exercice} libre\n:titre: Libre\n:niveau: 1\n\nCherchez.\n::::\n",
    "```{solution-debut}\n```\n",
    _cellule("import numpy as np\nsecret = 6 * k", "remove-cell"),
    _cellule("fuite = secret + 1\nprint(fuite)  # oui"),
    "```{solution-fin}\n```\n",
    _cellule("print(fuite)  # non"),
    _cellule("np.ones(k)  # oui"),
]


def test_la_page_rejoue_ce_qu_il_faut_et_rien_d_une_solution(essai):
    essai.ecrire({"mesures.csv": "1;2"}).chapitre("\n".join(CHAPITRE))
    document = essai.lire()
    arbre = document.arbres["chapitres/essai"]
    cellules = [c for c in arbre.findall(noeuds.cellule) if c["code"].endswith(("oui", "non"))]
    assert [c["code"] for c in cellules if "identite" in c] == [
        c["code"] for c in cellules if c["code"].endswith("oui")
    ]
    assert "secret" in json.dumps(arbre.next_node(noeuds.solution)["instructions"])
    retenu = selections.sans_solutions(document).arbres["chapitres/essai"]
    publie = json.dumps([n.get("instructions") for n in retenu.findall(noeuds.nodes.Element)])
    assert "alias.append" in publie
    assert not [mot for mot in ("secret", "fuite", "coulisses") if mot in publie]

    lecon = Lecon(arbre["instructions"], cellules[-1]["rang"], dossier="chapitres")
    assert executer("", "f(k), ancien", {}, lecon).valeur == "(9, 2)"
    absent = executer("", "liste", {}, lecon)
    assert (absent.etat, "carnet" in absent.message) == ("indisponible", True)


def _lecon(*codes):
    instructions = [
        {"numero": n, "rang": n, "code": c, "ecrit": c.split()[:1], "requis": [], "fichiers": {}}
        for n, c in enumerate(codes)
    ]
    return Lecon(instructions, len(codes))


@pytest.mark.parametrize(
    ("reussies", "valeur", "suppleee"),
    [({}, "3.0", True), ({"moyenne": "x = [x[0]]\nmoyenne = lambda v: -x[0]"}, "-2", False)],
)
def test_acquis_est_la_reponse_de_l_etudiant_ou_le_dit(reussies, valeur, suppleee):
    resultat = executer(
        "", "m + len(x) - 2", reussies, _lecon("x = [2, 4]", "m = acquis.moyenne([2, 4])")
    )
    assert (resultat.valeur, "le tuteur le remplace" in resultat.message) == (valeur, suppleee)


def test_la_lecon_ne_repond_pas_a_la_place_de_l_etudiant():
    lecon = _lecon("m = 10", "moyenne = acquis.moyenne")
    assert "`m` n" in juger("moyenne", "def moyenne(v): return sum(v) / m", {}, lecon).message
    assert juger("moyenne", "print(moyenne([m]))", {}, lecon).etat == "echec"
