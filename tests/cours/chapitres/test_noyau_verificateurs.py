"""Les vérificateurs du chapitre sur les noyaux, devant de bonnes et de mauvaises réponses."""

import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures

from tuteur import donnees, verifier
from tuteur.exercices import Fonction, Hasard, catalogue
from tuteur.juge.essai import essayer

R2 = math.sqrt(2)


def gram(U, V, gamma):
    return np.exp(-gamma * cdist(U, V, "sqeuclidean"))


def ridge_de_scikit_learn(X, y, nouveaux, gamma, lam):
    return KernelRidge(alpha=lam, kernel="rbf", gamma=gamma).fit(X, y).predict(nouveaux)


def ridge(X, y, nouveaux, gamma, lam):
    a = np.linalg.inv(gram(X, X, gamma) + lam * np.eye(len(X))) @ y
    return gram(nouveaux, X, gamma) @ a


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


def canonique(plus_petit):
    def echelle_canonique(w, b, X, y):
        diviseur = plus_petit(y * (X @ w + b))
        return w / diviseur, b / diviseur

    return echelle_canonique


def cout(amendes=lambda t: np.maximum(0, 1 - t), interdit=lambda y: any(abs(y) != 1)):
    def cout_svm(w, b, X, y, C):
        if interdit(y):
            raise ValueError("étiquettes")
        return w @ w / 2 + C * sum(amendes(y * (X @ w + b)))

    return cout_svm


def perceptron_presse(fini):
    def perceptron_noyau(K, y, epoques):
        beta = np.zeros(len(y))
        for _ in range(epoques):
            avant = beta.copy()
            for j in range(len(y)):
                beta[j] += y[j] * (beta * y) @ K[j] <= 0
            if fini(beta - avant):
                break
        return beta

    return perceptron_noyau


def meilleur_gamma(erreur=lambda e: np.mean(e**2), rang=np.argmin, penalite=lambda lam: lam):
    def choisir_gamma(X, y, gammas, lam):
        ecarts = [ridge(X[::2], y[::2], X[1::2], g, penalite(lam)) - y[1::2] for g in gammas]
        return gammas[rang([erreur(e) for e in ecarts])]

    return choisir_gamma


def premier_creux(erreurs):
    return next((i for i in range(len(erreurs) - 1) if erreurs[i + 1] > erreurs[i]), -1)


def racine_de_gram(X):
    valeurs, vecteurs = np.linalg.eigh((1 + X @ X.T) ** 2)
    return vecteurs * np.sqrt(valeurs.clip(0))


def par_ecarts(total):
    return lambda u, v, gamma: math.exp(-gamma * total(abs(u - v)))


def score(termes):
    return lambda x, S, a, b, gamma: b + sum(termes(a, gram([x], S, gamma)[0]))


def mots(chaine, p, fin=1):
    return [chaine[i : i + p] for i in range(len(chaine) - p + fin)]


def spectral(u, v, p):
    return sum(a == b for a in mots(u, p) for b in mots(v, p))


JUSTES = [
    ("noyau_spectral", spectral),
    ("quatre_pertes", "2,25 ; 0,5 ; 0,974 ; 1,5"),
    ("poids_des_unites", "2 600 ; 100,0025 ; 4,01"),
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
    ("faux_noyau", [1e-200, -1e-200]),
    ("faux_noyau", [1e200, -1e200]),
    ("phi", lambda x: np.float32([x[0] ** 2, x[1] ** 2, R2 * x[0] * x[1]])),
    ("echelle_canonique", canonique(min)),
    ("cout_svm", cout()),
    ("noyau_gaussien", lambda u, v, gamma: np.exp(-gamma * np.linalg.norm(u - v) ** 2)),
    ("noyau_gaussien", lambda u, v, gamma: rbf_kernel([u], [v], gamma)[0, 0]),
    ("noyau_laplacien", lambda u, v, gamma: laplacian_kernel([u], [v], gamma)[0, 0]),
    ("score_svm", lambda x, S, c, b, gamma: rbf_kernel([x], S, gamma) @ c + b),
    ("lire_gamma", "10 ; 0,03 ; 300 ; 1"),
    ("gram_gaussienne", lambda U, V, gamma: rbf_kernel(U, V, gamma).tolist()),
    ("perceptron_noyau", perceptron),
    ("perceptron_noyau", perceptron_presse(lambda fautes: not any(fautes))),
    ("ridge_noyau", ridge),
    ("ridge_noyau", ridge_de_scikit_learn),
    ("choisir_gamma", meilleur_gamma()),
    ("choisir_gamma", choisir(np.s_[::2], np.s_[1::2])),
]

FAUSSES = [
    ("noyau_spectral", lambda u, v, p: sum(map(v.count, mots(u, p))), "se chevauchent"),
    ("noyau_spectral", lambda u, v, p: len({*mots(u, p)} & {*mots(v, p)}), "une seule fois"),
    ("noyau_spectral", lambda u, v, p: sum(map(mots(v, p, 0).count, mots(u, p, 0))), "dernier"),
    ("noyau_spectral", lambda u, v, p: sum(map(mots(v, p, p).count, mots(u, p, p))), "au bout"),
    (
        "noyau_spectral",
        lambda u, v, p: sum(mots(u, p).count(t) * mots(v, p).count(t) for t in mots(u, p)),
        "à chaque apparition",
    ),
    (
        "score_svm",
        lambda x, S, a, b, gamma: np.sum(a * np.exp(-gamma * np.sum((S - x) ** 2))) + b,
        "un seul noyau",
    ),
    ("poids_des_unites", np.sqrt([2600, 100.0025, 4.01]), "on demande leurs carrés"),
    ("quatre_pertes", "0,25 ; 0 ; 0,47 ; 0,5", "étiquette +1"),
    ("poids_des_unites", "2600 ; 100,0025 ; 25", "avant de les élever"),
    (
        "relevement_polynomial",
        lambda X: neuf_produits(X) * np.full(9, (-1) ** len(X)),
        "d'un appel",
    ),
    (
        "ridge_noyau",
        lambda X, y, N, g, lam: gram(N, X, g) @ np.linalg.solve(gram(X, X, g), y),
        "`lam`",
    ),
    (
        "ridge_noyau",
        lambda X, y, N, g, lam: gram(N, X, g) @ np.linalg.solve(gram(X, X, g) + lam, y),
        "diagonale",
    ),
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
    ("noyau_gaussien", lambda u, v, gamma: np.exp(-gamma * np.linalg.norm(u - v)), "au carré"),
    ("noyau_gaussien", lambda u, v, gamma: np.exp(-gamma * (u - v) ** 2), "un seul nombre"),
    ("noyau_laplacien", lambda u, v, gamma: math.exp(-gamma * abs(np.sum(u - v))), "toujours là"),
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

# Justes sur des cas ordinaires, fausses sur des doublons, près d'un seuil, à une autre échelle,
# sur le dernier élément ou par une sortie trop prompte.
PRESQUE_JUSTES = {
    "noyau_spectral": [
        lambda u, v, p: spectral(u, v, min(p, len(u), len(v)) or 1),
        lambda u, v, p: spectral(u, v, p) if len(u) > p else 0,
        lambda u, v, p: spectral(u.upper(), v.upper(), p),
        lambda u, v, p: spectral(u[: len(v)], v, p),
        lambda u, v, p: sum(map(mots(v, p, p).count, mots(u, p, p))),
    ],
    "echelle_canonique": [
        canonique(lambda t: min(*t, 1e6)),
        canonique(lambda t: min(t) + 1e-12),
        canonique(lambda t: min(t[:-1])),
        canonique(lambda t: 1 if abs(min(t) - 1) < 0.01 else min(t)),
        canonique(lambda t: round(min(t), 6)),
        canonique(lambda t: min(v for v in t if list(t).count(v) == 1)),
    ],
    "cout_svm": [
        cout(lambda t: (1 - t)[t < 0.99]),
        cout(lambda t: (1 - t)[t < 1.01]),
        cout(lambda t: np.clip(1 - t, 0, 100)),
        cout(lambda t: set(np.maximum(0, 1 - t))),
        cout(lambda t: np.maximum(0, 1 - t).round(2)),
        cout(interdit=lambda y: 0 in y or max(y) > 1),
        cout(interdit=lambda y: 0 in y or max(abs(y)) > 1),
        cout(interdit=lambda y: any(abs(y.astype(int)) != 1)),
        cout(interdit=lambda y: any(abs(y) != 1) or 1 not in y),
    ],
    "phi": [
        lambda x: np.round([x[0] ** 2, x[1] ** 2, R2 * x[0] * x[1]], 8),
        lambda x: np.clip([x[0] ** 2, x[1] ** 2, R2 * x[0] * x[1]], -1e6, 1e6),
        lambda x: [x[0] ** 2, x[1] ** 2, math.sqrt(2 * x[0] ** 2 * x[1] ** 2)],
    ],
    "relevement_polynomial": [
        racine_de_gram,
        lambda X: neuf_produits(dict.fromkeys(map(tuple, X))),
        lambda X: np.squeeze(neuf_produits(X)),
        lambda X: np.round(neuf_produits(X), 4),
    ],
    "noyau_gaussien": [
        par_ecarts(lambda e: sum(e[:6] ** 2)),
        par_ecarts(lambda e: sum(set(e**2))),
        par_ecarts(lambda e: 0 if np.allclose(e, 0) else e @ e),
        par_ecarts(lambda e: e @ e if e.all() else 0),
        par_ecarts(lambda e: min(e @ e, 1e6)),
        lambda u, v, gamma: (k := math.exp(-gamma * sum((u - v) ** 2))) * (k > 1e-3),
    ],
    "noyau_laplacien": [
        par_ecarts(lambda e: sum(e[:6])),
        par_ecarts(lambda e: sum(set(e))),
        par_ecarts(lambda e: round(sum(e), 6)),
        par_ecarts(lambda e: sum(e) if e.all() else 0),
    ],
    "score_svm": [
        score(lambda a, k: (a * k)[abs(a) > 1e-3]),
        score(lambda a, k: (a * k)[k > 1e-5]),
        score(lambda a, k: (a * k)[np.cumprod(a != 0) == 1]),
        score(lambda a, k: [a[list(k).index(v)] * v for v in k]),
        score(lambda a, k: (a * k)[:10]),
    ],
    "gram_gaussienne": [
        lambda U, V, gamma: gram(U[:, :3], V[:, :3], gamma),
        lambda U, V, gamma: np.exp(-gamma * (cdist(U, V) ** 2 + 1e-12)),
        lambda U, V, gamma: np.where(cdist(U, V) < 0.1, 1, gram(U, V, gamma)),
        lambda U, V, gamma: gram(list(dict.fromkeys(map(tuple, U))), V, gamma),
    ],
    "perceptron_noyau": [
        lambda K, y, epoques: perceptron(K, y, epoques, 1e-9),
        lambda K, y, epoques: perceptron(K, y, min(epoques, 100)),
        perceptron_presse(lambda fautes: not fautes[-1]),
        perceptron_presse(lambda fautes: sum(fautes) <= 1),
    ],
    "ridge_noyau": [
        lambda X, y, N, gamma, lam: ridge(X, y, N, gamma, max(lam, 1e-4)),
        lambda X, y, N, gamma, lam: ridge(X, y, N, gamma, min(lam, 10)),
        lambda X, y, N, gamma, lam: ridge(X[:, :2], y, N[:, :2], gamma, lam),
        lambda X, y, N, gamma, lam: ridge(X, y, N, gamma, lam).round(5),
        lambda X, y, N, gamma, lam: ridge(X, y - y.mean(), N, gamma, lam) + y.mean(),
    ],
    "choisir_gamma": [
        meilleur_gamma(erreur=lambda e: np.mean(abs(e))),
        meilleur_gamma(erreur=lambda e: np.mean(e) ** 2),
        meilleur_gamma(erreur=lambda e: np.mean(e[:-1] ** 2)),
        meilleur_gamma(erreur=lambda e: round(np.mean(e**2), 6)),
        meilleur_gamma(erreur=lambda e: min(np.mean(e**2), 1e9)),
        meilleur_gamma(rang=lambda erreurs: np.argmin(erreurs[:-1])),
        meilleur_gamma(rang=lambda erreurs: 1 + np.argmin(erreurs[1:])),
        meilleur_gamma(rang=premier_creux),
        meilleur_gamma(penalite=lambda lam: 0.001),
    ],
}


@pytest.mark.parametrize(("nom", "reponse"), JUSTES, ids=[cas[0] for cas in JUSTES])
def test_une_autre_bonne_reponse_passe(nom, reponse, accepte):
    accepte(nom, reponse)


@pytest.mark.parametrize(("nom", "reponse", "cause"), FAUSSES, ids=[cas[0] for cas in FAUSSES])
def test_une_faute_courante_est_nommee(nom, reponse, cause, refuse):
    refuse(nom, reponse, cause)


@pytest.mark.parametrize(
    ("nom", "rang"), [(nom, i) for nom, liste in PRESQUE_JUSTES.items() for i in range(len(liste))]
)
def test_une_reponse_presque_juste_est_refusee(nom, rang):
    assert verifier(nom, PRESQUE_JUSTES[nom][rang]).etat == "echec"


@pytest.mark.long
@pytest.mark.parametrize(
    ("nom", "reponse"), [cas for cas in JUSTES if isinstance(catalogue()[cas[0]], Fonction)]
)
def test_une_bonne_reponse_passe_sur_toute_graine(nom, reponse):
    exercice = catalogue()[nom]
    for graine in range(40):
        essais = [essayer(exercice, reponse, cas) for cas in exercice.cas(Hasard(graine))]
        assert [essai for essai in essais if not essai.juste] == []
        if exercice.coherence:
            assert not exercice.coherence([(e.resultat, e.arguments) for e in essais])
