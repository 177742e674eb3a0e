"""Les valeurs qu'affiche le TD sur la séparation linéaire, et ce que son texte affirme."""

from functools import partial
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tuteur import donnees
from tuteur.exercices import catalogue
from tuteur.separabilite import Separateur, decider, mot, sommets

X_TD = np.array([[1, 2, 1], [-1, -1, 2], [-1, 2, 2], [-1, 0, 0]])
Y_TD = np.array([1, -1, 1, -1])


@pytest.fixture
def sortie(affiche):
    return partial(affiche, "separation-lineaire")


@pytest.mark.parametrize(
    ("extrait", "attendus"),
    [
        ('"faute sur"', [0, 342]),
        ("X_papous_std = ", [3, 0]),
        ("reference = ", [0.802]),
        ("detecteur = ", [68, 1, 7, 10, 0.907, 0.909, 0.588]),
        ("mal classés par le perceptron", [0]),
        ("X_td = ", [1, 1, 0, 3, -2, 1, -1]),
        ("pentes mesurées", [-14, -11, 23] * 2),
        ("pas limite", [0.075518]),
        ("X_sept = ", [6, 0, 7, 2]),
        ("comptes = ", [1, 4, 4, 4, 2, 16, 14, 14, 3, 256, 104, 104, 4, 65536, 1882, 1882]),
        ("brutes, reduites", [0, 6353, 3, 1, 1687, 3, 2, 6776, 5]),
        ("marge obtenue", [0.133]),
        ("def unite", [0, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 0, 1]),
    ],
)
def test_valeurs_affichees(sortie, extrait, attendus):
    assert sortie(extrait) == attendus


@pytest.mark.parametrize(
    ("nom", "attendu"),
    [
        ("developper_erreur", [4, 9, 9, 2, -6, 8, -4, -10, -2, 4]),
        ("gradient_en_zero", [-4, -10, -2]),
        ("minimum_erreur", [28 / 73, 37 / 73, 1 / 73, 50 / 73]),
        ("perceptron_a_la_main", [3, -2, 0, -5, -11]),
        ("lire_confusion", [0.92, 0.96, 0.3, 0.75]),
        ("point_lointain", 20),
        ("consecutifs_petits_cas", [4, 3]),
        ("segments_croises", [34 / 159, 122 / 159]),
    ],
)
def test_reponses_attendues(nom, attendu):
    assert catalogue()[nom].oracle() == pytest.approx(attendu, abs=1e-12)


def test_calculs_cites_sur_les_quatre_exemples():
    assert list(X_TD @ [4, 10, 2]) == [26, -10, 20, -4]
    assert list(X_TD @ [28, 37, 1] - 73 * Y_TD) == [30, 10, -25, 45]


def separable(vrais, n=3):
    return isinstance(decider([mot(x) in vrais for x in sommets(n)]), Separateur)


def test_reponses_aux_questions_du_laboratoire():
    cube = set(map(mot, sommets(3)))
    majorite, parite = {"011", "101", "110", "111"}, {"001", "010", "100", "111"}
    assert {x for x in cube if not separable(majorite ^ {x})} == {"000", "111"}
    assert {x for x in cube - {"000"} if separable({"000", x})} == {"001", "010", "100"}
    assert not any(separable(parite ^ {x}) for x in cube)
    assert separable(parite ^ {"000", "111"})
    assert {mot(x) for x in sommets(3) if np.dot((4, 2, 2), x) > 5} == majorite - {"011"}
    assert {mot(x) for x in sommets(3) if np.dot((4, 2, 2), x) > 3} == majorite | {"100"}


def test_l_enigme_n_est_pas_separable_mais_ses_faces_le_sont():
    table = np.array([0, 0, 1, 1, 1, 0, 1, 0]).reshape(2, 2, 2)
    assert not isinstance(decider(table.flat), Separateur)
    for axe, cote in product(range(3), (0, 1)):
        assert isinstance(decider(table.take(cote, axe).flat), Separateur)


def test_les_quatre_temoins_sont_de_vrais_manchots():
    X, especes = donnees.mesures_manchots()
    becs = set(zip(especes, X[:, 0], X[:, 1], strict=True))
    assert {("Adélie", 44.1, 18), ("Adélie", 46, 21.5)} <= becs
    assert {("Jugulaire", 40.9, 16.6), ("Jugulaire", 45.6, 19.4)} <= becs


def test_les_mesures_brutes_ont_un_grand_rayon_et_une_petite_marge():
    X, especes = donnees.mesures_manchots()
    papous, autres = X[especes == "Papou"][:, [1, 3]], X[especes != "Papou"][:, [1, 3]]
    assert papous[:, 1].max() > 6000
    assert cdist(papous, autres).min() == pytest.approx(2.6)
    assert (papous.min(axis=0) < autres.max(axis=0)).all()
    assert (autres.min(axis=0) < papous.max(axis=0)).all()
