"""Une figure du chapitre sur les noyaux suit les données qu'on lui change, ou dit pourquoi non."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tuteur.dessins import noyau as dessins

X, Y = make_moons(200, noise=0.2, random_state=0)


@pytest.fixture(autouse=True)
def _fermer():
    yield
    plt.close("all")


def traits():
    return {trait.get_label(): trait for trait in plt.gcf().axes[0].lines}


def test_une_droite_de_plus_meme_verticale():
    droites = {"A": ([1, 1], 0), "B": ([0, 1], 0), "C": ([1, 2], 0), "D": ([2, 0], -1)}
    dessins.trois_droites(droites, X, Y)
    verticale = traits()["droite D"]
    assert verticale.get_xy1()[0] == verticale.get_xy2()[0] == 0.5


def test_la_marge_d_un_pipeline_montre_tous_les_points():
    modele = make_pipeline(StandardScaler(), SVC()).fit(X, Y)
    dessins.marge(modele, X, Y)
    effectifs = [len(trait.get_xdata()) for trait in traits().values()]
    assert effectifs == [100, 100, len(modele[-1].support_)]


def test_un_modele_sans_score_a_sa_frontiere_et_un_nuage_eclairci_le_dit():
    dessins.frontieres({"voisins": KNeighborsClassifier().fit(X, Y)}, X, Y)
    assert len(plt.gca().collections) == 2  # les teintes et la frontière
    assert "120 points sur 200" in plt.gcf().get_suptitle()


def test_la_grille_range_ses_cases_quel_que_soit_leur_ordre():
    recherche = GridSearchCV(SVC(), {"gamma": [1, 1e-4], "C": [10, 0.01, 1]}, cv=2).fit(X, Y)
    dessins.grille_de_reglages(recherche)
    scores = plt.gca().images[0].get_array()
    assert scores.shape == (3, 2) and scores[2, 1] == recherche.cv_results_["mean_test_score"][0]


def test_sans_frontiere_donnee_la_parabole_passe_entre_les_classes():
    x, classes = np.tile(np.arange(5.0), 2), np.repeat([1, -1], 5)
    dessins.paraboles(x, x**2 + classes, classes)
    u, v = traits()["frontière"].get_data()
    assert v == pytest.approx(u**2, abs=1e-9)


def test_chaque_serie_d_exactitudes_a_sa_courbe():
    dessins.scores_selon_gamma([1, 10], entrainement=[0.9, 1], test=[0.8, 0.6])
    courbes = {nom: list(trait.get_ydata()) for nom, trait in traits().items()}
    assert courbes == {"entraînement": [0.9, 1], "test": [0.8, 0.6]}


def test_un_relevement_qui_ne_separe_pas_n_a_pas_de_couloir():
    x = np.arange(-3.0, 4)
    dessins.ligne_relevee(np.column_stack([x, x**3]), np.where(abs(x) < 2, 1, -1))
    assert "Aucun couloir" in plt.gca().get_title() and not plt.gca().patches


def test_les_chiffres_mal_lus_sont_absents_ou_trop_nombreux(capsys):
    images, vrais = np.zeros((30, 64)), np.zeros(30, dtype=int)
    dessins.chiffres_mal_lus(images, vrais, vrais)
    assert "Aucun chiffre mal lu" in capsys.readouterr().out
    dessins.chiffres_mal_lus(images, vrais, vrais + 1)
    assert len(plt.gcf().axes) == 12 and "sur 30" in plt.gcf().get_suptitle()


@pytest.mark.parametrize(
    ("dessiner", "cause"),
    [
        (lambda: dessins.marge(KNeighborsClassifier().fit(X, Y), X, Y), "`SVC`"),
        (lambda: dessins.bosses(SVC(), np.hstack([X, X]), Y), "deux attributs"),
        (lambda: dessins.frontieres({"SVM": SVC()}, X, np.arange(200) % 3), "classes : 3"),
        (lambda: dessins.trois_droites({"A": ([0, 0], 1)}, X, Y), "w est nul"),
        (
            lambda: dessins.grille_de_reglages(GridSearchCV(SVC(), {"C": [1]}, cv=2).fit(X, Y)),
            "C et gamma",
        ),
    ],
)
def test_ce_qui_ne_se_dessine_pas_est_explique(dessiner, cause):
    with pytest.raises(ValueError, match=cause):
        dessiner()
