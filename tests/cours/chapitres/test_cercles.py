"""Ce que le chapitre des cercles affiche, et ce que son texte en dit."""

import math
from functools import partial

import numpy as np
import pytest

from tuteur import donnees


@pytest.fixture
def lire(affiche):
    return partial(affiche, "cercles")


def test_les_donnees_et_leur_partage(lire):
    assert lire("premier exemple")[:5] == [1200, 2, 1200, *donnees.cercles()[0][0].round(3)]
    assert lire("def partager") == [900, 450, 1, 300, 150, 1]


def test_la_droite_echoue_sur_les_anneaux(lire):
    assert lire("modele_brut = ") == [0.483, 0.48, 0.52]


def test_l_attribut_radial_separe_les_anneaux(lire):
    assert lire("def radial") == [1, 0.273423, 0, 0.685192]
    w, _, seuil, rayon, exactitude = lire("modele_radial = ")
    assert w < 0
    assert (seuil, rayon, exactitude) == (0.545, 0.738, 1)


def test_le_modele_quadratique_est_proche_du_radial_sans_lui_etre_egal(lire):
    exactitude, x1, x2, _, carre_1, croise, _, carre_2 = lire("def polynomial")
    assert exactitude == 1
    assert carre_1 == pytest.approx(carre_2, rel=0.02)
    assert max(abs(x1), abs(x2), abs(croise)) < abs(carre_1) / 50
    assert lire("p_radial = ") == [0.05]


def test_sans_penalite_le_poids_grandit_et_le_seuil_reste_dans_le_couloir(lire):
    _, pertes, poids, seuils = np.reshape(lire("etapes = []"), (3, 4)).T
    assert (np.diff(pertes) < 0).all() and (np.diff(poids) < 0).all()
    assert poids[-1] < lire("modele_radial = ")[0]
    assert ((seuils > 0.273423) & (seuils < 0.685192)).all()


def test_le_reseau_separe_les_anneaux_sans_arret_precoce(lire):
    perte, exactitude, au_centre = lire("perte_test, exactitude_test = ")
    assert lire("époques effectuées") == [60]
    assert perte < 0.05 and exactitude >= 0.99 and au_centre > 0.9


def test_la_sigmoide_apprend_plus_lentement_que_tanh_et_relu(lire):
    tanh, sigmoide, relu, exactitude_relu = lire("suivi_compare")
    assert max(tanh, relu) < 0.15 and sigmoide > 0.4
    assert exactitude_relu >= 0.99


def test_les_quadrants_demandent_un_autre_attribut_mais_le_meme_reseau(lire):
    assert lire("radial_quad = ") == [0.52]
    assert lire("def croise") == [0.995, 2, 0.99]
    assert lire("reseau_quad, _ = ")[0] >= 0.95


def test_numpy_retrouve_les_probabilites_de_keras(lire):
    assert lire("p_numpy = ") == [2, 4, 4, 4, 4, 4, 4, 1, 1]
    assert lire("ecart_a_keras")[0] < 1e-5


def test_trois_unites_cachees_suffisent(lire):
    assert lire("petit_reseau, _ = ")[0] >= 0.99


def test_le_grand_reseau_surapprend(lire):
    creux, entrainement, validation, exactitude = lire("validation_bruit = ")
    assert 10 <= creux <= 25
    assert entrainement < 0.25 and validation > math.log(2)
    assert exactitude > 2 / 3


def test_chaque_representation_ne_reussit_que_la_ou_le_texte_le_dit(lire):
    nombres = lire("for nom, exactitudes in")
    nombres.remove(2)  # celui de « degré 2 »
    *logistiques, reseau = np.reshape(nombres, (6, 4))
    reussites = [[0, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0], [1, 1, 1, 1]]
    assert (np.array(logistiques) >= 0.99).tolist() == reussites
    assert logistiques[0][3] == 0.39 and lire("droite_quad = ") == [0.407]
    assert reseau.min() >= 0.95


def test_sur_les_chiffres_les_attributs_appris_battent_les_notres(lire):
    _, main, _, pixels, _, monomes, quadratique, _, appris = lire("for nom, resultat in")
    assert main < pixels < 0.95 < appris
    assert monomes == math.comb(66, 2) - 1 == 2144
    assert quadratique == pytest.approx(appris, abs=0.025)


def test_la_validation_croisee_retient_c_egal_a_1(lire):
    C, apprentissage, validation = np.reshape(lire("X_flou, y_flou = "), (6, 3)).T
    assert (np.diff(apprentissage) < 0).all()
    assert C[validation.argmin()] == 1 and validation[-1] > math.log(2)


def test_standardiser_fait_gagner_trois_points(lire):
    assert lire("tumeurs, benigne") == [587.011, 0.023]
    assert lire("diagnostics = ") == [0.92, 0.95]


def test_le_seuil_retenu_echange_des_erreurs(lire):
    seuils, couts = np.reshape(lire("p_val = cross_val_predict"), (4, 2)).T
    assert seuils[couts.argmin()] == 0.2
    assert lire("p_tum_test = ") == [0.5, 47, 53, 0, 0.2, 53, 53, 7]


def test_les_aires_et_les_intervalles(lire):
    assert lire("classements = ") == [0.98, 0.75]
    assert lire("X_neuf, y_neuf = ") == [0.89, 0.95]
    assert lire("rappel entre") == [0.93, 1]


def test_le_produit_des_probabilites_s_annule_en_machine(lire):
    assert lire("sans_avis = ") == [0, 0.693]
