"""Des réponses presque justes, que seul un cas bien choisi démasque."""

import math
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from scipy.special import expit

from tuteur.exercices import Hasard, catalogue, proches


def exactitude(y, p, seuil=0.5):
    return np.mean((np.array(p) > seuil) == y)


def seuil(r, y, r_test, y_test, centre=np.mean, retouche=float):
    milieu = retouche((centre(r[y == 0]) + centre(r[y == 1])) / 2)
    return np.mean((r_test < milieu) == y_test)


def perte(w, b, X, y, borne=math.inf):
    s = np.clip(X @ w + b, -borne, borne)
    return np.mean(np.logaddexp(0, s) - y * s)


def gradient(w, b, X, y, borne=0):
    erreurs = np.clip(expit(X @ w + b), borne, 1 - borne) - y
    return erreurs @ X / len(y), erreurs.mean()


def sans_doublon(fonction):
    def calcul(w, b, X, y):
        lignes = np.unique(np.column_stack([X, y]), axis=0)
        return fonction(w, b, lignes[:, :-1], lignes[:, -1])

    return calcul


def compter(paires):
    return sum((n + 1) * u for n, u in paires)


def arret(pertes, patience, record=math.inf, progres=0, cible=-1):
    meilleure = 0
    for epoque, valeur in enumerate(pertes):
        if valeur < record - progres:
            record, meilleure = valeur, epoque
        if epoque - meilleure >= patience or valeur <= cible:
            break
    return meilleure, epoque


def propager(X, poids, couches=99, borne=math.inf):
    for W, b in list(zip(poids[:-2:2], poids[1:-2:2], strict=True))[:couches]:
        X = np.tanh(X @ W + b)
    return expit(np.clip(X @ poids[-2] + poids[-1], -borne, borne)).ravel()


def cout(y, p, t, prix):
    return sum((prix if u else 1) for u, v in zip(y, p, strict=True) if (v > t) != u)


def aire(y, s, distincts=list):
    uns, zeros = (distincts(v for u, v in zip(y, s, strict=True) if u == k) for k in (1, 0))
    return np.mean([(1 + np.sign(u - v)) / 2 for u in uns for v in zeros])


def wilson(k, m):
    return catalogue()["intervalle_de_wilson"].oracle(k, m)


PRESQUE = {
    "cout_au_seuil": {
        "probabilités arrondies": lambda y, p, t, prix: cout(y, np.round(p, 4), t, prix),
        "seuil nul ignoré": lambda y, p, t, prix: cout(y, p, t or 0.5, prix),
        "prix entier": lambda y, p, t, prix: cout(y, p, t, int(prix)),
        "cent exemples": lambda y, p, t, prix: cout(y[:100], p[:100], t, prix),
    },
    "aire_roc": {
        "sans doublon": partial(aire, distincts=set),
        "scores bornés": lambda y, s: aire(y, np.clip(s, 0, 1)),
        "scores arrondis": lambda y, s: aire(y, np.round(s, 9)),
        "aire retournée": lambda y, s: max(aire(y, s), 1 - aire(y, s)),
    },
    "intervalle_de_wilson": {
        "aucun succès": lambda k, m: wilson(k, m) if k else (0, 0),
        "aucun échec": lambda k, m: wilson(k, m) if k < m else (1, 1),
        "bornes arrondies": lambda k, m: np.round(wilson(k, m), 6 if m < 9999 else 3),
    },
    "probabilites_logistiques": {
        "scores bornés": lambda w, b, X: expit(np.clip(X @ w + b, -10, 10)),
        "dix attributs": lambda w, b, X: expit(X[:, :10] @ w[:10] + b),
        "poids arrondis": lambda w, b, X: expit(X @ w.round(3) + b),
        "attributs arrondis": lambda w, b, X: expit(X.round(6) @ w + b),
    },
    "exactitude_au_seuil": {
        "seuil décalé": partial(exactitude, seuil=0.501),
        "probabilités arrondies": lambda y, p: exactitude(y, np.round(p, 2)),
        "rang par index": lambda y, p: np.mean([(v > 0.5) == y[p.index(v)] for v in p]),
        "cent exemples": lambda y, p: exactitude(y[:100], p[:100]),
    },
    "attribut_radial": {
        "valeurs bornées": lambda X: np.minimum((X**2).sum(axis=1), 1000),
        "petites valeurs": lambda X: (np.where(abs(X) < 0.005, 0, X) ** 2).sum(axis=1),
        "sans doublon": lambda X: [a * a + b * b for a, b in dict.fromkeys(map(tuple, X))],
    },
    "score_du_seuil": {
        "médianes": partial(seuil, centre=np.median),
        "sans doublon": partial(seuil, centre=lambda r: np.unique(r).mean()),
        "seuil arrondi": partial(seuil, retouche=lambda s: round(s, 6)),
        "seuil un peu bas": partial(seuil, retouche=lambda s: s * 0.9999),
        "règle retournée": lambda r, y, r_test, y_test: seuil(
            r, y, r_test, y_test if r[y == 1].mean() < r[y == 0].mean() else 1 - y_test
        ),
    },
    "perte_logistique": {
        "scores bornés": partial(perte, borne=40),
        "sans doublon": sans_doublon(perte),
        "dix attributs": lambda w, b, X, y: perte(w[:10], b, X[:, :10], y),
    },
    "gradient_logistique": {
        "probabilités bornées": partial(gradient, borne=1e-4),
        "sans doublon": sans_doublon(gradient),
        "gradient borné": lambda *a: (gradient(*a)[0].clip(-10, 10), gradient(*a)[1]),
    },
    "nombre_de_parametres": {
        "paires distinctes": lambda t: compter(set(pairwise(t))),
        "suivante par index": lambda t: compter((n, t[t.index(n) + 1]) for n in t[:-1]),
        "arrêt à une unité": lambda t: compter(pairwise(t[: [*t, 1].index(1, 1) + 1])),
        "dix couches": lambda t: compter(pairwise(t[:11])),
    },
    "fusionner_couches": {
        "arrondi": lambda W1, b1, W2, b2: ((W1 @ W2).round(4), (b1 @ W2 + b2).round(4)),
        "poids bornés": lambda W1, b1, W2, b2: ((W1 @ W2).clip(-50, 50), b1 @ W2 + b2),
    },
    "arret_precoce": {
        "record initial de 1": partial(arret, record=1),
        "record initial d'un milliard": partial(arret, record=1e9),
        "progrès minimal": partial(arret, progres=1e-9),
        "arrêt à zéro": partial(arret, cible=0),
        "cent époques": lambda pertes, patience: arret(pertes[:100], patience),
        "patience plafonnée": lambda pertes, patience: arret(pertes, min(patience, 10)),
    },
    "propagation": {
        "trois couches cachées": partial(propager, couches=3),
        "scores bornés": partial(propager, borne=7),
        "entrées bornées": lambda X, poids: propager(X.clip(-10, 10), poids),
    },
}


@pytest.mark.parametrize("nom, faute", [(n, f) for n, fautes in PRESQUE.items() for f in fautes])
def test_une_reponse_presque_juste_rate_un_cas_quel_que_soit_le_tirage(nom, faute):
    """Seules les valeurs comptent ici : une garde manquante ne doit pas expliquer le refus."""
    exercice, reponse = catalogue()[nom], PRESQUE[nom][faute]
    for graine in range(3):
        justes = [
            proches(reponse(*arguments), exercice.oracle(*arguments), exercice.tolerance)
            for arguments in exercice.cas(Hasard(graine))
        ]
        assert any(justes) and not all(justes)


@pytest.mark.parametrize(
    "attribut",
    [
        lambda X: X.prod(axis=1) > 1e-9,
        lambda X: X.prod(axis=1).round(8),
        lambda X: X[:, 0] * (X[:, 1] + 1e-4),
        lambda X: (X[:, 0] - 1e-4) / X[:, 1],
    ],
)
def test_un_attribut_qui_se_trompe_tout_pres_des_axes_est_refuse(attribut, refuse):
    refuse("attribut_xor", attribut, "aucun seuil")
