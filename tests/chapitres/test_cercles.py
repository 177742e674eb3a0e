"""Ce que le chapitre des cercles affiche, et ce que son texte en dit."""

import math
import re
from functools import partial

import numpy as np
import pytest
from edition.execution import lire_carnet
from sklearn.model_selection import train_test_split

from tuteur import donnees
from tuteur.dessins import cercles as dessins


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
    exactitude, x1, x2, _, carre_1, croise, _, carre_2 = lire("def quadratique")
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
    epoques, perte, exactitude = lire("reseau, historique = ")
    assert epoques == 60 and perte < 0.05 and exactitude >= 0.99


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
    assert np.min(logistiques) < 0.5
    assert reseau.min() >= 0.95


def test_sur_les_chiffres_les_attributs_appris_battent_les_notres(lire):
    _, main, _, pixels, _, monomes, quadratique, _, appris = lire("for nom, resultat in")
    assert main < pixels < 0.95 < appris
    assert monomes == math.comb(66, 2) - 1 == 2144
    assert quadratique == pytest.approx(appris, abs=0.025)


def test_la_vue_3d_montre_les_points_releves_et_le_plan():
    X, y = donnees.cercles()
    dehors, dedans, plan, _, cercle = dessins.bol(X, y, 0.545).data
    assert len(dehors.z) == len(dedans.z) == 600
    assert max(dedans.z) < np.unique(plan.z).item() == 0.545 < min(dehors.z)
    assert dehors.z == pytest.approx(np.hypot(dehors.x, dehors.y) ** 2, abs=0.003)
    assert np.hypot(cercle.x, cercle.y) == pytest.approx(0.738, abs=0.002)


@pytest.mark.filterwarnings("error")
def test_la_selle_accepte_un_attribut_qui_n_est_pas_defini_sur_les_axes():
    fils = dessins.selle(*donnees.quadrants(), lambda X: X[:, :1] / X[:, 1:], 0).data[-1]
    assert fils.z == pytest.approx(np.divide(fils.x, fils.y), abs=0.01, nan_ok=True)


@pytest.mark.parametrize("w, b, sommets", [((1, 1, 1), -2, 3), ((3, -2, 2.5), 0.2, 6)])
def test_le_plan_de_l_espace_cache_est_celui_de_l_unite_de_sortie(w, b, sommets):
    plan = dessins.espace_cache(np.eye(3), [0, 1, 1], np.reshape(w, (3, 1)), [b]).data[-1]
    points = np.column_stack([plan.x, plan.y, plan.z])
    assert points @ w + b == pytest.approx(np.zeros(sommets), abs=0.01)
    assert np.abs(points).max(axis=1) == pytest.approx(1)


@pytest.mark.long
def test_relu_echoue_de_l_ordre_d_une_fois_sur_dix(livre):
    carnet = lire_carnet(livre.chapitre("chapitres/cercles"))
    (source,) = (c.source for c in carnet.cells if "def entrainer" in c.source)
    espace = {"train_test_split": train_test_split}
    exec(source, espace)
    X_ent, X_test, y_ent, y_test = donnees.decouper(*donnees.cercles())
    echecs = []
    for graine in range(40):
        reseau, _ = espace["entrainer"](X_ent, y_ent, activation="relu", graine=graine)
        p = np.ravel(reseau(X_test))
        echecs.append(np.mean((p > 0.5) == y_test) < 0.95)
        if graine == 0:  # celle que cite le texte
            assert p == pytest.approx(0.5, abs=0.02)
    assert 1 <= sum(echecs) <= 10


@pytest.mark.long
def test_la_forme_courte_de_l_entrainement_s_execute_et_apprend(livre):
    carnet = lire_carnet(livre.chapitre("chapitres/cercles"))
    texte = "\n".join(c.source for c in carnet.cells)
    (source,) = re.findall(r"```python\n(import keras.*?)```", texte, re.DOTALL)
    X_ent, X_test, y_ent, y_test = donnees.decouper(*donnees.cercles())
    espace = {"X_ent": X_ent, "y_ent": y_ent}
    exec("import keras; keras.utils.set_random_seed(42)\n" + source, espace)
    assert np.mean((np.ravel(espace["reseau"](X_test)) > 0.5) == y_test) >= 0.95
