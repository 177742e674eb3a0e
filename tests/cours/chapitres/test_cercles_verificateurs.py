"""Les vérificateurs du chapitre des cercles, face à d'autres réponses que celles du corrigé."""

import math

import numpy as np
import pytest
from scipy.special import expit, log_expit
from scipy.stats import binomtest, norm
from sklearn.metrics import accuracy_score, confusion_matrix, roc_auc_score

from tuteur.causes import ORDRE, PRODUIT, PUISSANCE, SIGNE
from tuteur.exercices import Hasard, catalogue
from tuteur.juge.essai import essayer


def exactitude_sklearn(y, p):
    return accuracy_score(y, np.array(p) > 0.5)


def exactitude_sans_garde(y, p):
    return sum(u == (v > 0.5) for u, v in zip(y, p, strict=False)) / len(y)


def seuil_par_boucle(r_app, y_app, r_test, y_test):
    milieu = sum(np.mean(r_app[y_app == classe]) / 2 for classe in (0, 1))
    return sum((r < milieu) == y for r, y in zip(r_test, y_test, strict=True)) / len(y_test)


def seuil_de_l_enonce(r_app, y_app, r_test, y_test):
    milieu = (r_app[y_app == 0].mean() + r_app[y_app == 1].mean()) / 2
    return np.mean((r_app < milieu) == y_app)


def perte_par_log_sigmoide(w, b, X, y):
    return -np.mean(y * log_expit(X @ w + b) + (1 - y) * log_expit(-X @ w - b))


def perte_naive(w, b, X, y):
    p = 1 / (1 + np.exp(-(X @ w + b)))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def gradient(w, b, X, y, facteur=1):
    erreurs = facteur * (expit(X @ w + b) - y)
    return [np.mean(erreurs * colonne) for colonne in X.T], np.mean(erreurs)


def arret_par_compteur(pertes, patience, remise_a_zero=True):
    record, meilleure, attente = math.inf, 0, 0
    for epoque, perte in enumerate(pertes):
        if perte < record:
            record, meilleure = perte, epoque
            attente = 0 if remise_a_zero else attente
        else:
            attente += 1
            if attente >= patience:
                return [meilleure, epoque]
    return [meilleure, len(pertes) - 1]


def propager(X, poids, cachee=np.tanh):
    W, b, *suite = poids
    return propager(cachee(X @ W + b), suite, cachee) if suite else expit(X @ W + b)


def probabilites_logistiques(w, b, X):
    """Le squelette, auquel le tuteur substitue la version du cours."""
    ...


def propager_avec_le_prerequis(X, poids):
    for i in range(0, len(poids) - 2, 2):
        X = np.tanh(X @ poids[i] + poids[i + 1])
    return probabilites_logistiques(poids[-2], poids[-1], X)


def propager_deux_couches(X, poids):
    W1, b1, W2, b2, W3, b3 = poids
    return expit(np.tanh(np.tanh(X @ W1 + b1) @ W2 + b2) @ W3 + b3)


def perte_par_math(w, b, X, y):
    p = expit(X @ w + b)
    return -np.mean([math.log(q if u else 1 - q) for q, u in zip(p, y, strict=True)])


def perte_bornee(w, b, X, y):
    p = np.clip(expit(X @ w + b), 1e-15, 1 - 1e-15)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def gradient_trop_moyenne(w, b, X, y):
    erreurs = expit(X @ w + b) - y
    return np.mean(X.T @ erreurs), erreurs.mean()


def arret_sur_la_precedente(pertes, patience):
    meilleure = 0
    for i in range(1, len(pertes)):
        if pertes[i] < pertes[i - 1]:
            meilleure = i
        elif i - meilleure >= patience:
            return meilleure, i
    return meilleure, len(pertes) - 1


def exactitude_enchainee(y, p):
    return sum(v > 0.5 == u for u, v in zip(y, p, strict=True)) / len(y)


def cout_sklearn(y, p, seuil, prix):
    (_, FP), (FN, _) = confusion_matrix(y, np.array(p) > seuil, labels=[0, 1])
    return FP + prix * FN


def wilson_scipy(k, m):
    return tuple(binomtest(k, m).proportion_ci(2 * norm.cdf(1.96) - 1, method="wilson"))


JUSTES = [
    ("cout_au_seuil", cout_sklearn),
    ("aire_roc", roc_auc_score),
    ("intervalle_de_wilson", wilson_scipy),
    ("prix_de_l_assurance", "1,13 ; 4,60"),
    ("probabilite_constante", "1/4 ; 0,562"),
    ("pli_par_relu", "2 ; −4"),
    ("propagation", propager_avec_le_prerequis),
    ("propagation", lambda X, poids: propager(X, poids).squeeze()),
    ("fusionner_couches", lambda W1, b1, W2, b2: (W1 @ W2, (b1 @ W2 + b2).reshape(1, -1))),
    ("probabilites_logistiques", lambda w, b, X: expit(X.dot(w) + b)),
    ("probabilites_logistiques", lambda w, b, X: [1 / (1 + math.exp(-x @ w - b)) for x in X]),
    ("exactitude_au_seuil", exactitude_sklearn),
    ("meilleure_droite", "0,667"),
    ("meilleure_droite", "2/3"),
    ("meilleure_droite", 1 - math.acos(-0.5) / (2 * math.pi)),
    ("attribut_radial", lambda X: (X**2).sum(axis=1, keepdims=True)),
    ("attribut_radial", lambda X: [a * a + b * b for a, b in X]),
    ("rayon_de_confiance", "0,529"),
    ("score_du_seuil", seuil_par_boucle),
    ("transformations_sans_danger", ("F", "D", "C", "A")),
    ("transformations_sans_danger", "a, c, d, f"),
    ("perte_logistique", perte_par_log_sigmoide),
    ("perte_logistique", lambda w, b, X, y: np.log(1 + np.exp((1 - 2 * y) * (X @ w + b))).mean()),
    ("gradient_logistique", gradient),
    ("nombre_de_parametres", lambda t: np.dot(t[:-1], t[1:]) + np.sum(t[1:])),
    ("fusionner_couches", lambda W1, b1, W2, b2: [W1.dot(W2).tolist(), W2.T @ b1 + b2]),
    ("arret_precoce", arret_par_compteur),
    ("attribut_xor", lambda X: [-a * b for a, b in X]),
    ("attribut_xor", lambda X: X[:, :1] / X[:, 1:]),
    ("attribut_xor", lambda X: (X[:, 0] > 0) ^ (X[:, 1] > 0)),
    ("attribut_xor", lambda X: abs(X[:, 0] + X[:, 1]) - abs(X[:, 0] - X[:, 1]) + 7),
    ("attribut_xor", lambda X: np.arctan2(X[:, 1], X[:, 0]) % np.pi),
    ("quadrants_par_relu", (np.array([[2, 1, -2, -1], [2, -1, -2, 1]]), (0.5, -1, 0.5, -1))),
    ("propagation", propager),
    ("cercle_appris", "3 ; −1 ; 2"),
]
FAUSSES = [
    (
        "cout_au_seuil",
        lambda y, p, t, prix: sum(
            prix * (q < t) if c else q > t for c, q in zip(y, p, strict=True)
        ),
        "c'est un faux négatif",
    ),
    ("aire_roc", lambda y, s: roc_auc_score(y, s) * sum(y) * (1 - np.mean(y)), "nombre d'exemples"),
    ("cout_au_seuil", lambda y, p, seuil, prix: cout_sklearn(y, p, 0.5, prix), "`seuil`"),
    ("aire_roc", lambda y, s: roc_auc_score(y, np.array(s) > 0.5), "tels quels"),
    ("prix_de_l_assurance", "0,63 ; 0,10", "manque la pénalité"),
    ("probabilite_constante", "0,25 ; 0,244", "népérien"),
    ("pli_par_relu", (2, -2), "reste plate"),
    ("probabilites_logistiques", lambda w, b, X: 1 / (1 + math.exp(-(X @ w + b))), "`np.exp`"),
    ("probabilites_logistiques", lambda w, b, X: 1 / 1 + np.exp(-(X @ w + b)), "dénominateur"),
    ("exactitude_au_seuil", exactitude_enchainee, "enchaînées"),
    ("perte_logistique", perte_par_math, "arrondi"),
    ("perte_logistique", perte_bornee, "plafonne"),
    ("gradient_logistique", lambda *a: (0.0, gradient(*a)[1]), "seconde valeur renvoyée est juste"),
    ("gradient_logistique", gradient_trop_moyenne, "une dérivée par poids"),
    ("fusionner_couches", lambda W1, b1, W2, b2: (W1 * W2, b1 * W2 + b2), PRODUIT),
    ("fusionner_couches", lambda W1, b1, W2, b2: (W2 @ W1, W2 @ b1 + b2), "à droite"),
    ("fusionner_couches", lambda W1, b1, W2, b2: (W1 @ W2, (b1 @ W2 + b2)[:, None]), "`b` devrait"),
    ("arret_precoce", arret_sur_la_precedente, "à la précédente"),
    ("propagation", propager_deux_couches, "la longueur peut varier"),
    ("probabilites_logistiques", lambda w, b, X: expit(X @ w), "oubliez `b`"),
    ("probabilites_logistiques", lambda w, b, X: 1 / (1 + np.exp(-X @ w + b)), "parenthèses"),
    ("probabilites_logistiques", lambda w, b, X: 1 / (1 + np.exp(X @ w + b)), "classe 0"),
    ("exactitude_au_seuil", exactitude_sans_garde, "ValueError"),
    ("exactitude_au_seuil", lambda y, p: accuracy_score(y, np.array(p) >= 0.5), "égale à ½"),
    ("meilleure_droite", 0.67, "trop arrondie"),
    ("meilleure_droite", 0.625, "arcs"),
    ("meilleure_droite", "66,7", "pourcentage"),
    ("attribut_radial", lambda X: np.hypot(*X.T), "sans racine"),
    ("attribut_radial", lambda X: X[:, 0] ^ 2 + X[:, 1] ^ 2, PUISSANCE),
    ("attribut_radial", lambda X: X[0] ** 2 + X[1] ** 2, "première ligne"),
    ("rayon_de_confiance", 0.280, "carré du rayon"),
    ("score_du_seuil", seuil_de_l_enonce, "données d'entraînement"),
    ("transformations_sans_danger", ["a", "c"], "il en manque"),
    ("transformations_sans_danger", list("acdef"), "plus loin"),
    ("transformations_sans_danger", [1, 3], "forme"),
    ("perte_logistique", perte_naive, "arrondi à 1"),
    ("perte_logistique", lambda w, b, X, y: len(y) * perte_par_log_sigmoide(w, b, X, y), "somme"),
    ("gradient_logistique", lambda w, b, X, y: gradient(w, b, X, y, -1), SIGNE),
    ("gradient_logistique", lambda w, b, X, y: gradient(w, b, X, y, 2), "facteur 2"),
    ("gradient_logistique", lambda w, b, X, y: gradient(w, b, X, y)[::-1], ORDRE),
    ("nombre_de_parametres", lambda t: np.dot(t[:-1], t[1:]), "pas les biais"),
    ("nombre_de_parametres", lambda t: 37, "toujours la même chose"),
    ("fusionner_couches", lambda W1, b1, W2, b2: (W1 @ W2, b1 + b2), "traverse"),
    ("arret_precoce", lambda p, patience: (np.argmin(p), len(p) - 1), "toute la liste"),
    ("arret_precoce", lambda p, patience: arret_par_compteur(p, patience, False), "consécutives"),
    ("attribut_xor", lambda X: X[:, 0] + X[:, 1], "linéaire"),
    ("attribut_xor", lambda X: abs(X[:, 0] + X[:, 1]), "aucun seuil"),
    ("attribut_xor", lambda X: np.round(X[:, 0] * X[:, 1]), "aucun seuil"),
    ("attribut_xor", lambda X: X[0] * X[1], "une valeur par ligne"),
    ("quadrants_par_relu", ([[1, -1, 1, -1], [1, -1, -1, 1]], [-1, -1, 1, 1]), "positif"),
    ("quadrants_par_relu", ([[1, -1, 1, -1], [1, -1, -1, 1]], [1, 1, -1, -0.99]), "négatif"),
    ("quadrants_par_relu", ([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]), "2 lignes"),
    ("propagation", lambda X, poids: propager(X, poids, expit), "utilisent tanh"),
    ("cercle_appris", (3, -1, 4), "carré du rayon"),
]


@pytest.mark.parametrize("nom, reponse", JUSTES)
def test_une_autre_bonne_reponse_passe(nom, reponse, accepte):
    accepte(nom, reponse)


@pytest.mark.parametrize("nom, reponse, cause", FAUSSES)
def test_une_faute_courante_est_nommee(nom, reponse, cause, refuse):
    refuse(nom, reponse, cause)


@pytest.mark.parametrize(
    "nom, reponse", [(nom, reponse) for nom, reponse in JUSTES if callable(reponse)]
)
def test_une_bonne_reponse_passe_sur_tout_tirage(nom, reponse):
    exercice = catalogue()[nom]
    fonction = propager if reponse is propager_avec_le_prerequis else reponse
    for graine in range(1, 9):
        for arguments in exercice.cas(Hasard(graine)):
            assert essayer(exercice, fonction, arguments).juste, arguments
