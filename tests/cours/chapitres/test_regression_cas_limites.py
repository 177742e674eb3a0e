"""Des réponses fausses sur un seul genre de cas : doublons, seuil, échelle, sortie précoce."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from tuteur import verifier
from tuteur.exercices import Hasard, catalogue
from tuteur.juge.essai import essayer


def ecarts(x, y, a, b):
    return a * np.array(x) + b - np.array(y)


def gradient(x, y, a, b):
    return 2 * np.array([ecarts(x, y, a, b) @ x, ecarts(x, y, a, b).sum()]) / len(x)


def centres(x):
    return np.array(x) - np.mean(x)


def sans_doublons(x, y):
    return zip(*dict.fromkeys(zip(x, y, strict=True)), strict=True)


def avant_le_premier_zero(valeurs):
    return valeurs[: [*valeurs, 0].index(0)]


def compter(refuser):
    def compter_exemples(x, y):
        if not x or len(x) != len(y) or refuser(x):
            raise ValueError
        return len(x)

    return compter_exemples


def droite(epsilon):
    def regression_lineaire(x, y):
        a = centres(x) @ centres(y) / (centres(x) @ centres(x) + epsilon)
        return a, np.mean(y) - a * np.mean(x)

    return regression_lineaire


def descente(arret):
    def descente_gradient(x, y, alpha, iterations):
        trajet = [np.zeros(2)]
        while len(trajet) <= iterations and not arret(len(trajet), gradient(x, y, *trajet[-1])):
            trajet.append(trajet[-1] - alpha * gradient(x, y, *trajet[-1]))
        return trajet

    return descente_gradient


def epoque(arret):
    def epoque_stochastique(x, y, a, b, alpha):
        for u, v in zip(x, y, strict=True):
            if arret and a * u + b == v:
                break
            a, b = (a, b) - alpha * gradient([u], [v], a, b)
        return a, b

    return epoque_stochastique


def horner_interrompu(coefficients, x):
    valeur = coefficients[-1]
    for w in coefficients[-2::-1]:
        if valeur == 0:
            break
        valeur = valeur * x + w
    return valeur


def produit(A, B):
    if len(A[0]) != len(B):
        raise ValueError
    return np.array(A) @ B


def inverse(A):
    if abs(np.linalg.det(A)) < 1e-12:
        raise ValueError
    return np.linalg.inv(A)


def pivot(seuil):
    def gauss_jordan(A, v):
        M = np.column_stack([A, v]).astype(float)
        for k in range(len(M)):
            p = k + np.argmax(abs(M[k:, k]))
            M[[k, p]] = M[[p, k]]
            if abs(M[k, k]) <= seuil(np.array(A)):
                raise ValueError
            ligne = M[k] / M[k, k]
            M -= np.outer(M[:, k], ligne)
            M[k] = ligne
        return M[:, -1]

    return gauss_jordan


def normales(X, y, epsilon=0):
    A = np.insert(np.array(X, dtype=float), 0, 1, axis=1)
    return np.linalg.solve(A.T @ A + epsilon * np.eye(A.shape[1]), A.T @ y)


def polynome(x, y, degre, epsilon=0):
    return normales(np.vander(x, degre + 1, increasing=True)[:, 1:], y, epsilon)


def stable(reduire):
    def regression_stable(x, y, degre):
        z = Polynomial([-np.mean(x), 1]) / reduire(np.std(x))
        w = Polynomial(catalogue()["regression_polynomiale"].oracle(z(np.array(x)), y, degre))(z)
        return np.pad(w.coef, (0, degre + 1 - len(w.coef)))

    return regression_stable


def loo(garder, combien=None):
    def erreur_loo(x, y, degre):
        points, carres = list(zip(x, y, strict=True)), []
        for j, (u, v) in enumerate(points[:combien]):
            autres = [p for i, p in enumerate(points) if garder(points, i, j)]
            carres.append((Polynomial.fit(*zip(*autres, strict=True), degre)(u) - v) ** 2)
        return np.mean(carres)

    return erreur_loo


def r2(y, p, epsilon=0):
    return 1 - np.sum(np.subtract(y, p) ** 2) / (centres(y) @ centres(y) + epsilon)


def correlation(x, y, epsilon=0):
    return centres(x) @ centres(y) / (len(x) * np.std(x) * np.std(y) + epsilon)


FAUSSES = {
    "moyenne": {
        "doublons": lambda v: np.mean(list(set(v))),
        "zeros": lambda v: sum(v) / np.count_nonzero(v),
        "cent_premiers": lambda v: np.mean(v[:100]),
    },
    "predire": {
        "doublons": lambda x, a, b: list({v: a * v + b for v in x}.values()),
        "pente_nulle": lambda x, a, b: [a * v + b if a else 0 for v in x],
        "jamais_negatif": lambda x, a, b: [max(0, a * v + b) for v in x],
    },
    "mse": {
        "index": lambda x, y, a, b: np.mean(ecarts(x, [y[x.index(v)] for v in x], a, b) ** 2),
        "doublons": lambda x, y, a, b: np.mean(ecarts(*sans_doublons(x, y), a, b) ** 2),
        "point_exact": lambda x, y, a, b: (
            np.sum(avant_le_premier_zero(ecarts(x, y, a, b)) ** 2) / len(x)
        ),
        "arrondie": lambda x, y, a, b: round(np.mean(ecarts(x, y, a, b) ** 2), 4),
    },
    "compter_exemples": {
        "dix_premiers": compter(lambda x: len(set(x[:10])) == 1),
        "dernier_oublie": compter(lambda x: len(x) < 2 or (len(x) > 2 and len(set(x[:-1])) == 1)),
        "valeurs_absolues": compter(lambda x: len(set(map(abs, x))) == 1),
    },
    "regression_lineaire": {
        "epsilon": droite(1e-12),
        "doublons": lambda x, y: droite(0)(*sans_doublons(x, y)),
    },
    "gradient_mse": {
        "doublons": lambda x, y, a, b: gradient(*sans_doublons(x, y), a, b),
        "borne": lambda x, y, a, b: np.clip(gradient(x, y, a, b), -1e9, 1e9),
    },
    "descente_gradient": {
        "arret_au_minimum": descente(lambda _, g: abs(g).max() < 1e-9),
        "cent_iterations": descente(lambda t, _: t > 100),
    },
    "epoque_stochastique": {
        "point_exact": epoque(arret=True),
        "doublons": lambda x, y, *suite: epoque(arret=False)(*sans_doublons(x, y), *suite),
    },
    "standardiser": {
        "epsilon": lambda x: centres(x) / (np.std(x) + 1e-12),
        "deja_centree": lambda x: centres(x) / np.std(x) if sum(x) else x,
    },
    "retour_aux_unites": {
        "epsilon": lambda a, b, c, s: (a / (s + 1e-9), b - a * c / (s + 1e-9)),
        "centre_positif": lambda a, b, c, s: (a / s, b - a * abs(c) / s),
    },
    "correlation": {
        "epsilon": lambda x, y: correlation(x, y, 1e-12),
        "doublons": lambda x, y: correlation(*sans_doublons(x, y)),
        "presque_un": lambda x, y: 1 if correlation(x, y) > 0.9999 else correlation(x, y),
    },
    "r2": {
        "epsilon": lambda y, p: r2(y, p, 1e-12),
        "borne": lambda y, p: max(-1, r2(y, p)),
        "dernier_ignore": lambda y, p: 1 if y[:-1] == p[:-1] else r2(y, p),
    },
    "horner": {
        "index": lambda w, x: sum(c * x ** w.index(c) for c in w),
        "valeur_nulle": horner_interrompu,
        "petits_negliges": lambda w, x: np.polyval([c * (abs(c) > 1e-12) for c in w[::-1]], x),
    },
    "vandermonde": {
        "doublons": lambda x, d: np.vander(list(dict.fromkeys(x)), d + 1, increasing=True),
        "dix_colonnes": lambda x, d: np.vander(x, min(d + 1, 10), increasing=True),
    },
    "transposee": {
        "index": lambda A: [
            [ligne[k] * (A.index(ligne) == i) for i, ligne in enumerate(A)]
            for k in range(len(A[0]))
        ],
        "lignes_nulles": lambda A: np.transpose([ligne for ligne in A if any(ligne)]),
    },
    "produit_matriciel": {
        "doublons": lambda A, B: produit(list(dict.fromkeys(map(tuple, A))), B),
        "petits_negliges": lambda A, B: produit(np.round(A, 8), B),
    },
    "inverse_2x2": {
        "seuil_absolu": inverse,
        "determinant_positif": lambda A: np.linalg.inv(A) * np.sign(np.linalg.det(A)),
    },
    "gauss_jordan": {
        "seuil_trop_haut": pivot(lambda A: 1e-11 * abs(A).max()),
        "seuil_trop_bas": pivot(lambda A: 1e-13 * abs(A).max()),
        "premiere_ligne": pivot(lambda A: 1e-12 * abs(A[0]).max()),
        "diagonale": pivot(lambda A: 1e-12 * abs(A.diagonal()).max()),
        "maximum_signe": pivot(lambda A: 1e-12 * abs(A.max())),
    },
    "regression_polynomiale": {
        "epsilon": lambda x, y, d: polynome(x, y, d, 1e-9),
        "doublons": lambda x, y, d: polynome(*sans_doublons(x, y), d),
        "zeros_retires": lambda x, y, d: [w for w in polynome(x, y, d) if abs(w) > 1e-9],
    },
    "regression_stable": {
        "centree_seulement": stable(lambda _: 1),
        "reduite_si_grande": stable(lambda sigma: max(sigma, 1)),
    },
    "erreur_loo": {
        "doublons": loo(lambda points, i, j: points[i] != points[j]),
        "dix_premiers": loo(lambda _, i, j: i != j, 10),
    },
    "mse_numpy": {
        "doublons": lambda X, y, a, b: np.mean(ecarts(*sans_doublons(X[:, 0], y), a, b) ** 2),
        "entiers": lambda X, y, a, b: np.mean(((a * X[:, 0] + b).astype(y.dtype) - y) ** 2),
    },
    "regression_multiple": {
        "epsilon": lambda X, y: normales(X, y, 1e-8),
        "doublons": lambda X, y: normales(*sans_doublons(map(tuple, X), y)),
    },
}
# Les mêmes calculs sans leur faute, et d'autres chemins que ceux du corrigé.
JUSTES = [
    ("compter_exemples", compter(lambda x: len(set(x)) == 1)),
    ("regression_lineaire", droite(0)),
    ("regression_lineaire", lambda x, y: np.polyfit(x, y, 1)),
    ("gradient_mse", gradient),
    ("descente_gradient", descente(lambda *_: False)),
    ("epoque_stochastique", epoque(arret=False)),
    ("standardiser", lambda x: centres(x) / np.sqrt(np.mean(np.square(x)) - np.mean(x) ** 2)),
    ("retour_aux_unites", lambda a, b, c, s: (a / s, (b * s - a * c) / s)),
    ("correlation", correlation),
    ("r2", r2),
    ("horner", lambda w, x: sum(c * x**k for k, c in enumerate(w))),
    ("produit_matriciel", produit),
    ("inverse_2x2", np.linalg.inv),
    ("gauss_jordan", pivot(lambda A: 1e-12 * abs(A).max())),
    ("regression_polynomiale", polynome),
    ("regression_stable", stable(lambda sigma: sigma)),
    ("erreur_loo", loo(lambda _, i, j: i != j)),
    ("regression_multiple", normales),
]


@pytest.mark.parametrize(("nom", "faute"), [(nom, f) for nom in FAUSSES for f in FAUSSES[nom]])
def test_une_reponse_presque_juste_est_refusee(nom, faute):
    assert verifier(nom, FAUSSES[nom][faute]).etat == "echec"


@pytest.mark.parametrize("graines", [3, pytest.param(300, marks=pytest.mark.long)])
@pytest.mark.parametrize(("nom", "reponse"), JUSTES)
def test_une_reponse_juste_passe_sur_tout_tirage(nom, reponse, graines, accepte):
    accepte(nom, reponse)
    exercice = catalogue()[nom]
    for graine in range(graines):
        for arguments in exercice.cas(Hasard(graine)):
            assert essayer(exercice, reponse, arguments).juste, arguments
