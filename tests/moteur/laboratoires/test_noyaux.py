"""La SVM du laboratoire `noyaux`, comparée à celle de scikit-learn."""

from itertools import product

import numpy as np
import pytest
from sklearn.metrics import pairwise
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from edition.document.laboratoires import PARAMETRES

DEFAUTS = {nom: parametre.defaut for nom, parametre in PARAMETRES["noyaux"].items()}
CAS = [
    *(
        {"donnees": donnees, "noyau": noyau, "gamma": "0.5"}
        for donnees, noyau in product(
            *(PARAMETRES["noyaux"][p].options for p in ("donnees", "noyau"))
        )
    ),
    {"donnees": "cercles", "noyau": "polynomial", "degre": "3", "constante": "0"},
    {"donnees": "spirale", "gamma": "100", "C": "1000"},
    {"donnees": "lunes", "noyau": "lineaire", "C": "100"},
    {"donnees": "lunes", "gamma": "2", "C": "0.01"},
]
ESSAYER = """
    import { bruiter } from "./commun/points.js";
    import { essayer } from "./noyaux/essai.js";
    function achever(calcul) {
      for (;;) {
        const { done, value } = calcul.next();
        if (done) return value;
      }
    }
    const sortie = entree.reglages.map((reglage) => {
      const jeu = bruiter(entree.jeux[reglage.donnees], +reglage.bruit);
      const essai = achever(essayer(jeu, reglage));
      return { ...essai, jeu, scores: achever(essai.noter(jeu.test.X)) };
    });
"""


def gram(reglage, U, V):
    gamma = float(reglage["gamma"])
    return {
        "lineaire": pairwise.linear_kernel(U, V),
        "polynomial": pairwise.polynomial_kernel(
            U, V, int(reglage["degre"]), gamma, int(reglage["constante"])
        ),
        "gaussien": pairwise.rbf_kernel(U, V, gamma),
        "exponentiel": np.exp(-gamma * pairwise.euclidean_distances(U, V)),
        "laplacien": pairwise.laplacian_kernel(U, V, gamma),
    }[reglage["noyau"]]


@pytest.fixture(scope="module")
def essais(node, contenu):
    return node(ESSAYER, {"jeux": contenu("noyaux"), "reglages": [DEFAUTS | cas for cas in CAS]})


@pytest.mark.parametrize("cas", CAS, ids=lambda cas: "-".join(cas.values()))
def test_la_svm_est_celle_de_scikit_learn(essais, cas):
    reglage, page = DEFAUTS | cas, essais[CAS.index(cas)]
    entrainement, test = page["jeu"]["entrainement"], page["jeu"]["test"]
    echelle = StandardScaler().fit(entrainement["X"])
    X, X_test = echelle.transform(entrainement["X"]), echelle.transform(test["X"])
    K, K_test = gram(reglage, X, X), gram(reglage, X_test, X)
    temoin = SVC(kernel="precomputed", C=float(reglage["C"]), tol=1e-6).fit(K, entrainement["y"])

    assert page["optimale"]
    assert page["scores"] == pytest.approx(temoin.decision_function(K_test), abs=0.02, rel=0.01)
    assert page["entrainement"] == pytest.approx(temoin.score(K, entrainement["y"]), abs=0.011)
    assert page["test"] == pytest.approx(temoin.score(K_test, test["y"]), abs=0.011)
    # Un point posé sur une marge peut être support ou non ; les autres n'ont pas le choix.
    marges = (2 * np.array(entrainement["y"]) - 1) * temoin.decision_function(K)
    assert (
        {*np.flatnonzero(marges < 0.98)} <= {*page["supports"]} <= {*np.flatnonzero(marges < 1.02)}
    )


def test_un_probleme_trop_raide_s_arrete_et_le_dit(node, contenu):
    raide = {"noyau": "polynomial", "degre": "5", "gamma": "100", "C": "1000", "bruit": "0.6"}
    [essai] = node(ESSAYER, {"jeux": contenu("noyaux"), "reglages": [DEFAUTS | raide]})
    assert not essai["optimale"]
    assert np.isfinite(essai["scores"]).all()


def test_les_experiences_du_chapitre_donnent_ce_qu_il_annonce(node, contenu):
    spirale = {"donnees": "spirale", "bruit": "0", "C": "100"}
    experiences = [
        *({}, {"gamma": "100"}, {"C": "0.1"}, {"C": "1000"}),
        *(spirale | {"noyau": "polynomial"}, spirale | {"gamma": "5"}),
    ]
    base, etroit, petit_c, grand_c, conique, gaussien = node(
        ESSAYER, {"jeux": contenu("noyaux"), "reglages": [DEFAUTS | e for e in experiences]}
    )
    assert etroit["entrainement"] > base["entrainement"]
    assert etroit["test"] < base["test"] - 0.05
    assert len(etroit["supports"]) > 180
    assert len(petit_c["supports"]) > 5 * len(grand_c["supports"])
    assert conique["entrainement"] < 0.8
    assert gaussien["test"] > 0.98
