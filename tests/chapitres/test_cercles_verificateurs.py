"""Les vérificateurs du chapitre des cercles, face à d'autres réponses que celles du corrigé."""

import math

import numpy as np
import pytest
from scipy.special import expit, log_expit
from sklearn.metrics import accuracy_score

from tuteur import verifier
from tuteur.diagnostic import ORDRE, PUISSANCE, SIGNE


def exactitude_sklearn(y, p):
    return accuracy_score(y, np.array(p) > 0.5)


def exactitude_sans_garde(y, p):
    return sum(u == (v > 0.5) for u, v in zip(y, p, strict=False)) / len(y)


def seuil_par_boucle(r_ent, y_ent, r_test, y_test):
    milieu = sum(np.mean(r_ent[y_ent == classe]) / 2 for classe in (0, 1))
    return sum((r < milieu) == y for r, y in zip(r_test, y_test, strict=True)) / len(y_test)


def seuil_de_l_enonce(r_ent, y_ent, r_test, y_test):
    milieu = (r_ent[y_ent == 0].mean() + r_ent[y_ent == 1].mean()) / 2
    return np.mean((r_ent < milieu) == y_ent)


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


JUSTES = [
    ("probabilites_logistiques", lambda w, b, X: expit(X.dot(w) + b)),
    ("probabilites_logistiques", lambda w, b, X: [1 / (1 + math.exp(-x @ w - b)) for x in X]),
    ("exactitude_au_seuil", exactitude_sklearn),
    ("meilleure_droite", "0,693"),
    ("meilleure_droite", 1 - math.acos(-0.35) / (2 * math.pi)),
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
    ("probabilites_logistiques", lambda w, b, X: expit(X @ w), "oubliez `b`"),
    ("probabilites_logistiques", lambda w, b, X: 1 / (1 + np.exp(-X @ w + b)), "parenthèses"),
    ("probabilites_logistiques", lambda w, b, X: 1 / (1 + np.exp(X @ w + b)), "classe 0"),
    ("exactitude_au_seuil", exactitude_sans_garde, "ValueError"),
    ("exactitude_au_seuil", lambda y, p: accuracy_score(y, np.array(p) >= 0.5), "égale à ½"),
    ("meilleure_droite", 0.69, "trop arrondie"),
    ("meilleure_droite", 0.6625, "arcs"),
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
def test_une_autre_bonne_reponse_passe(nom, reponse):
    verdict = verifier(nom, reponse)
    assert verdict.reussi, verdict.message


@pytest.mark.parametrize("nom, reponse, cause", FAUSSES)
def test_une_faute_courante_recoit_son_explication(nom, reponse, cause):
    verdict = verifier(nom, reponse)
    assert not verdict.reussi
    # Une ligne « Erreur » cite le code de l'essai, où figure la cause attendue.
    lignes = [ligne for ligne in verdict.message.splitlines() if not ligne.startswith("Erreur")]
    assert any(cause in ligne for ligne in lignes), verdict.message
