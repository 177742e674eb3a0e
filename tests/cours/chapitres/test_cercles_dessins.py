"""Les figures du chapitre des cercles, y compris sur d'autres réseaux que ceux de la leçon."""

import keras
import matplotlib.pyplot as plt
import numpy as np
import pytest
from keras.layers import Activation, Dense, Dropout, Rescaling
from scipy.special import expit

from tuteur import donnees
from tuteur.dessins import cercles as dessins

X, Y = (tableau[:200] for tableau in donnees.cercles())


@pytest.fixture(autouse=True)
def _figures_fermees():
    keras.utils.set_random_seed(0)
    yield
    plt.close("all")


def reseau(*couches, entrees=2):
    return keras.Sequential([keras.Input((entrees,)), *couches])


def sortie():
    return Dense(1, "sigmoid")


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


@pytest.mark.parametrize(
    "couches",
    [
        lambda: [Dense(3, "tanh")],
        lambda: [Dense(3, "relu", use_bias=False)],
        lambda: [Rescaling(3.0), Dense(5, "tanh"), Dropout(0.5), Dense(3), Activation("elu")],
    ],
)
def test_l_espace_cache_est_celui_que_lit_l_unite_de_sortie(couches):
    modele = reseau(*couches(), sortie())
    w, b = modele.get_weights()[-2:]
    *classes, plan = dessins.espace_du_reseau(modele, X, Y).data
    for classe, trace in enumerate(classes):
        p = expit(np.column_stack([trace.x, trace.y, trace.z]) @ w + b)
        assert p == pytest.approx(np.asarray(modele(X[classe == Y])), abs=0.002)
    assert len(plan.x) >= 3
    assert np.column_stack([plan.x, plan.y, plan.z]) @ w + b == pytest.approx(0, abs=0.01)


def test_les_poids_d_un_reseau_tanh_donnent_les_memes_figures_que_lui():
    modele = reseau(Dense(3, "tanh"), sortie())
    W, b, *derniers = modele.get_weights()
    par_poids = dessins.espace_cache(np.tanh(X @ W + b), Y, *derniers)
    for trace, attendue in zip(
        par_poids.data, dessins.espace_du_reseau(modele, X, Y).data, strict=True
    ):
        assert trace.z == pytest.approx(attendue.z, abs=0.002)
    dessins.unites(W, b, X, Y)
    niveaux = plt.gca().collections[0].levels
    dessins.unites_du_reseau(modele, X, Y)
    assert niveaux == pytest.approx(plt.gca().collections[0].levels, abs=1e-5)


def test_un_reseau_sans_plan_de_decision_est_explique():
    modele = reseau(Dense(3, "tanh"), Dense(1, "sigmoid", kernel_initializer="zeros"))
    with pytest.raises(ValueError, match="la même classe à tous"):
        dessins.espace_du_reseau(modele, X, Y)


@pytest.mark.parametrize("largeur, montrees", [(1, 1), (4, 4), (32, 12)])
def test_chaque_unite_a_sa_vignette_et_sa_droite(largeur, montrees):
    modele = reseau(Dense(largeur, "relu"), Dense(2, "tanh"), sortie())
    dessins.unites_du_reseau(modele, X, Y)
    figure, W = plt.gcf(), modele.get_weights()[0]
    assert len(figure.axes) == montrees
    assert ("sur 32" in figure.get_suptitle()) == (largeur == 32)
    for axes, w in zip(figure.axes, W.T, strict=False):
        fond, droite = axes.collections
        assert fond.zmin == 0  # ReLU, et non tanh
        assert droite.get_paths()[0].vertices @ w == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize(
    "dessin, couches, cause",
    [
        (dessins.unites_du_reseau, lambda: [sortie()], "pas de couche cachée"),
        (dessins.espace_du_reseau, lambda: [sortie()], "pas de couche cachée"),
        (dessins.espace_du_reseau, lambda: [Dense(4), sortie()], "en a 4"),
        (dessins.espace_du_reseau, lambda: [Dense(3), Dense(2, "softmax")], "lues par 2"),
        (dessins.frontiere, lambda: [Dense(1)], "entre 0 et 1"),
        (dessins.frontiere, lambda: [Dense(3, "softmax")], "3 sorties"),
        (dessins.frontiere, lambda: [Dense(2, "sigmoid")], "2 sorties"),
        (dessins.frontiere, lambda: [Rescaling(np.nan), sortie()], "divergé"),
    ],
)
def test_un_reseau_que_la_figure_ne_peut_pas_montrer_est_explique(dessin, couches, cause):
    with pytest.raises(ValueError, match=cause):
        dessin(reseau(*couches()), X, Y)


@pytest.mark.parametrize("dessin", [dessins.frontiere, dessins.unites_du_reseau])
def test_une_figure_plane_refuse_trois_attributs(dessin):
    with pytest.raises(ValueError, match="deux attributs"):
        dessin(reseau(Dense(3), sortie(), entrees=3), np.ones((200, 3)), Y)


def test_la_carte_lit_la_classe_1_d_une_sortie_softmax():
    modele = reseau(Dense(2, "softmax"))
    modele.set_weights([np.array([[0, 1], [0, 0]]), np.array([0, -0.5])])
    dessins.cartes({"": modele}, X, Y)
    axes = plt.gcf().axes[0]
    fond, frontiere = axes.collections
    assert fond.zmax == pytest.approx(expit(axes.get_xlim()[1] - 0.5))
    assert frontiere.get_paths()[0].vertices[:, 0] == pytest.approx(0.5, abs=0.001)


def test_le_schema_nomme_l_activation_et_abrege_une_couche_large():
    dessins.schema([2, 32, 3, 1], "ReLU")
    textes = [texte.get_text() for texte in plt.gca().texts]
    assert textes.count("ReLU") == 6 + 3 and "… 32 en tout" in textes
