"""Le chapitre sur les noyaux : ses valeurs et ses affirmations."""

import numpy as np
import pytest
from sklearn.svm import SVC

from tuteur.exercices import catalogue


@pytest.mark.parametrize(
    ("extrait", "attendus"),
    [
        ("w_dix, b_dix = ", [0.5, 0.5, -3, 1.414, 1, 3, 3, 1, 4, 4]),
        ("svm_ligne = ", [30.5, 5.523]),
        ("combinaison des vecteurs", [-0.125, -0.125, 0.25, 0.5, 0.5]),
        ("en relevant", [121, 121]),
        ("complet = ", [3, 1, 1, 1, 3, 1, 0.98, 0.965, 2, 1000, 0.988, 0.995]),
        ("gram_supports = ", [0.25, 0.25]),
        ("K_disque = ", [120, 120, 6]),
        ("eigvalsh", [-0.0909, 1.8518]),
        ("erreurs restantes", [0]),
        ("echelles = ", [0.691, 0.982]),
        ("points_par = ", [0.55, 1]),
    ],
)
def test_valeurs_affichees(affiche, extrait, attendus):
    assert affiche("noyau", extrait) == attendus


def test_nombre_de_monomes(affiche):
    assert affiche("noyau", "math.comb(n + d, d)")[-1] == 96_560_646


def test_scores_des_noyaux(affiche):
    # Les entiers 2 et 3 sont les degrés, dans le nom des lignes.
    scores = [v for v in affiche("noyau", "cercles : apprentissage") if v <= 1]
    lineaire, degre2, degre3, gaussien, *autres = np.reshape(scores, (6, 4))
    assert lineaire[1::2].tolist() == [0.627, 0.515]
    assert degre2[1::2].tolist() == gaussien[1::2].tolist() == [1, 0.955]
    assert degre3[1::2].tolist() == [0.623, 0.61]
    assert degre3[::2].max() < 0.7 < np.min(autres)


@pytest.mark.parametrize("extrait", ["avec_phi = ", "a_la_main = "])
def test_deux_calculs_du_meme_score_concordent(affiche, extrait):
    premier, second = np.reshape(affiche("noyau", extrait), (2, -1)).tolist()
    assert premier == second != []


def test_erreurs_sur_les_chiffres(affiche):
    _, lineaire, _, _, _, degre3, _, gaussien, _ = affiche("noyau", "lecteurs = ")
    assert (lineaire, degre3, gaussien) == (11, 6, 4)


def test_les_calculs_a_la_main_sont_ceux_de_scikit_learn():
    svm = SVC(kernel="linear", C=1000, tol=1e-8).fit([[1, 1], [4, 5]], [-1, 1])
    trouve = [*svm.coef_[0], *svm.intercept_, 1 / np.linalg.norm(svm.coef_)]
    assert trouve == pytest.approx(catalogue()["svm_deux_points"].oracle())
    carre = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    svm = SVC(kernel="poly", degree=2, gamma=1, coef0=1, tol=1e-8).fit(carre, carre.prod(axis=1))
    beta, score = catalogue()["dual_xor"].oracle()
    assert np.abs(svm.dual_coef_[0]) == pytest.approx([beta] * 4)
    assert svm.decision_function([[2, -3]]) == pytest.approx([score])
