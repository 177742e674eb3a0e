"""Le chapitre sur les noyaux : ses valeurs, ses affirmations et ses vérificateurs."""

import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from tuteur import donnees
from tuteur.exercices import catalogue

R2 = math.sqrt(2)


@pytest.mark.parametrize(
    ("extrait", "attendus"),
    [
        ("w_dix, b_dix = ", [0.5, 0.5, -3, 1.414, 1, 3, 3, 1, 4, 4]),
        ("svm_ligne = ", [30.5, 5.523]),
        ("combinaison des vecteurs", [-0.125, -0.125, 0.25, 0.5, 0.5]),
        ("en relevant", [121, 121]),
        ("complet = ", [1, 0.965]),
        ("gram_supports = ", [0.25, 0.25]),
        ("K_disque = ", [120, 120, 6]),
        ("eigvalsh", [-0.0909, 1.8518]),
        ("erreurs restantes", [0]),
        ("echelles = ", [0.691, 0.982]),
    ],
)
def test_valeurs_affichees(affiche, extrait, attendus):
    assert affiche("noyau", extrait) == attendus


def test_nombre_de_monomes(affiche):
    assert affiche("noyau", "math.comb(n + d, d)")[-1] == 96_560_646


def test_scores_des_noyaux(affiche):
    # Les entiers 2 et 3 sont les degrés, dans le nom des lignes.
    scores = [v for v in affiche("noyau", "cercles : entraînement") if v <= 1]
    lineaire, degre2, degre3, gaussien, *autres = np.reshape(scores, (6, 4))
    assert lineaire[1::2].tolist() == [0.627, 0.515]
    assert degre2[1::2].tolist() == gaussien[1::2].tolist() == [1, 0.955]
    assert degre3[1::2].tolist() == [0.623, 0.61]
    assert degre3[::2].max() < 0.7 < np.min(autres)


@pytest.mark.parametrize("extrait", ["explicite = SVC", "a_la_main = "])
def test_deux_calculs_du_meme_score_concordent(affiche, extrait):
    premier, second = np.reshape(affiche("noyau", extrait), (2, -1)).tolist()
    assert premier == second != []


def test_les_noyaux_otent_la_moitie_des_erreurs_sur_les_chiffres(affiche):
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


def ridge(X, y, nouveaux, gamma, lam):
    return KernelRidge(alpha=lam, kernel="rbf", gamma=gamma).fit(X, y).predict(nouveaux)


def choisir(apprendre, juger):
    def choisir_gamma(X, y, gammas, lam):
        predictions = [ridge(X[apprendre], y[apprendre], X[juger], g, lam) for g in gammas]
        return gammas[np.argmin([np.mean((p - y[juger]) ** 2) for p in predictions])]

    return choisir_gamma


def test_juge_sur_ses_exemples_le_plus_grand_gamma_gagne():
    x, y = map(np.array, donnees.sinus())
    assert choisir(np.s_[:], np.s_[:])(x[:, None], y, [0.1, 1, 10, 100], 0.001) == 100


def cout_par_boucle(w, b, X, y, C):
    if not ((y == 1) | (y == -1)).all():
        raise ValueError("étiquettes")
    return sum(w**2) / 2 + sum(
        C * max(0, 1 - e * (x.dot(w) + b)) for x, e in zip(X, y, strict=True)
    )


def perceptron(K, y, epoques, seuil=0):
    beta = [0] * len(y)
    for _ in range(epoques):
        for j, etiquette in enumerate(y):
            beta[j] += etiquette * sum(b * y[i] * K[i][j] for i, b in enumerate(beta)) <= seuil
    return beta


def perceptron_distrait(produit):
    def perceptron_noyau(K, y, epoques):
        beta = np.zeros(len(y))
        for j in list(range(len(y))) * epoques:
            beta[j] += produit(beta, y, K[j], y[j]) <= 0
        return beta

    return perceptron_noyau


def neuf_produits(X):
    return [np.outer([1, *x], [1, *x]).ravel() for x in X]


JUSTES = [
    ("echelle_canonique", lambda w, b, X, y: [list(w / (s := min(abs(X @ w + b)))), b / s]),
    ("svm_deux_points", "0,24 ; 8/25 ; −1,56 ; 2,5"),
    ("cout_svm", cout_par_boucle),
    ("seuil_parabole", [25, 36, 61 / 2]),
    ("intervalle_decale", np.array([80, -10, -71])),
    ("phi", lambda x: (x[0] * x[0], R2 * x[0] * x[1], x[1] * x[1])),
    ("plan_parabole", [5, 1, -2, 0, 0, 7]),
    ("plan_parabole", ((10, 2, -4, 0, 0), -2)),
    ("relevement_polynomial", neuf_produits),
    (
        "relevement_polynomial",
        lambda X: PolynomialFeatures().fit_transform(X) * [-1, R2, R2, 1, R2, 1],
    ),
    ("prix_astuce", "73 570 ; 32 ; 264 ; 2 000 000"),
    ("faux_noyau", [-5, 4]),
    ("noyau_gaussien", lambda x, z, gamma: np.exp(-gamma * np.linalg.norm(x - z) ** 2)),
    ("noyau_gaussien", lambda x, z, gamma: rbf_kernel([x], [z], gamma)[0, 0]),
    ("noyau_laplacien", lambda x, z, gamma: laplacian_kernel([x], [z], gamma)[0, 0]),
    ("score_svm", lambda x, S, c, b, gamma: rbf_kernel([x], S, gamma) @ c + b),
    ("lire_gamma", "10 ; 0,03 ; 300 ; 1"),
    ("gram_gaussienne", lambda U, V, gamma: rbf_kernel(U, V, gamma).tolist()),
    ("perceptron_noyau", perceptron),
    ("ridge_noyau", ridge),
    ("choisir_gamma", choisir(np.s_[::2], np.s_[1::2])),
]

FAUSSES = [
    ("echelle_canonique", lambda w, b, X, y: (w / min(y * (X @ w + b)), b), "se déplace"),
    ("svm_deux_points", (0.24, 0.32, -1.56, 5), "largeur de la bande"),
    ("svm_deux_points", (3, 4, -19.5, 2.5), "pas l'échelle"),
    ("svm_deux_points", "0,6 ; 0,8 ; -3,9 ; 2,5", "de norme 1"),
    ("svm_deux_points", "0,12 ; 0,16 ; -0,78 ; 2,5", "varie de 2"),
    ("cout_svm", lambda w, b, X, y, C: max(0, 1 - y * (X @ w + b)), "np.maximum"),
    ("cout_svm", lambda w, b, X, y, C: w @ w / 2 + C * sum(1 - y * (X @ w + b)), "négative"),
    (
        "cout_svm",
        lambda w, b, X, y, C: w @ w / 2 + C * (1 - y * (X @ w + b)).clip(0).sum(),
        "ValueError",
    ),
    ("seuil_parabole", (25, 36, 30.25), "après le relèvement"),
    ("intervalle_decale", (8, -1, -12), "En x = 2, votre score vaut 0"),
    ("intervalle_decale", (0.4, -0.05, -0.6), "En x = 2, votre score vaut 0 "),
    ("intervalle_decale", (-8, 1, 10), "échangées"),
    ("intervalle_decale", (8, -1), "Il faut 3 nombres"),
    ("phi", lambda x: [x[0] ** 2, x[1] ** 2, x[0] * x[1]], "manque le facteur √2"),
    ("phi", lambda x: [x[0] ** 2, x[1] ** 2, 1.414 * x[0] * x[1]], "trop arrondies"),
    ("phi", lambda x: (x @ x) ** 2, "φ renvoie un vecteur"),
    ("plan_parabole", (0, 0, 0, 0, 0, 0), "strictement positif"),
    ("plan_parabole", (-5, 1, -2, 0, 0, -1), "votre score vaut"),
    ("noyau_cinq_attributs", (144, 0), "met en doute"),
    ("relevement_polynomial", lambda X: (1 + X @ X.T) ** 2, "valeurs du noyau k"),
    ("relevement_polynomial", lambda X: PolynomialFeatures().fit_transform(X), "√2"),
    ("prix_astuce", "37 ; 32 ; 0 ; 2000000", "m lignes"),
    ("faux_noyau", (1, 1), "Avec ces signes"),
    ("faux_noyau", (1, -0, 9), "virgule"),
    ("faux_noyau", (0, 0), "strictement négative"),
    ("faux_noyau", (3, -1), "rapprochez"),
    ("noyau_gaussien", lambda x, z, gamma: np.exp(-gamma * np.linalg.norm(x - z)), "au carré"),
    ("noyau_gaussien", lambda x, z, gamma: np.exp(-gamma * (x - z) ** 2), "un seul nombre"),
    ("noyau_laplacien", lambda x, z, gamma: math.exp(-gamma * abs(np.sum(x - z))), "toujours là"),
    ("score_svm", lambda x, S, c, b, gamma: rbf_kernel([x], S, gamma)[0] @ c, "oubliez `b`"),
    ("lire_gamma", (1, 300, 0.03, 10), "comme une largeur"),
    ("gram_gaussienne", lambda U, V, gamma: np.exp(-gamma * cdist(U, V)), "au carré"),
    ("gram_gaussienne", lambda U, V, gamma: rbf_kernel(V, U, gamma), "transposée"),
    ("perceptron_noyau", lambda K, y, epoques: perceptron(K, y, epoques, -1e-9), "score nul"),
    ("perceptron_noyau", perceptron_distrait(lambda b, y, k, e: e * (b @ k)), "son étiquette"),
    ("perceptron_noyau", perceptron_distrait(lambda b, y, k, e: (b * y) @ k), "score seul"),
    ("ridge_noyau", lambda X, y, N, gamma, lam: rbf_kernel(X, N, gamma) @ y, "formes"),
    ("ridge_noyau", lambda X, y, N, gamma, lam: ridge(X, y, X, gamma, lam), "`X_nouveaux`"),
    ("choisir_gamma", choisir(np.s_[:], np.s_[:]), "exemples d'entraînement"),
    ("choisir_gamma", choisir(np.s_[:], np.s_[1::2]), "ceux qui servent à juger"),
]


@pytest.mark.parametrize(("nom", "reponse"), JUSTES, ids=[cas[0] for cas in JUSTES])
def test_une_autre_bonne_reponse_passe(nom, reponse, accepte):
    accepte(nom, reponse)


@pytest.mark.parametrize(("nom", "reponse", "cause"), FAUSSES, ids=[cas[0] for cas in FAUSSES])
def test_une_faute_courante_est_nommee(nom, reponse, cause, refuse):
    refuse(nom, reponse, cause)
