"""Les vérificateurs du TD face à d'autres réponses que celles du corrigé."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from tuteur import verifier
from tuteur.causes import DIFFUSION, MOITIE, ORDRE, PRODUIT, PUISSANCE, SIGNE, VIRGULE
from tuteur.exercices import Hasard, catalogue
from tuteur.juge.essai import essayer
from tuteur.parcours import parcours


def gradient_par_boucles(w, X, y):
    gradient = [0] * len(w)
    for x, etiquette in zip(X, y, strict=True):
        for i in range(len(w)):
            gradient[i] += 2 * (np.dot(w, x) - etiquette) * x[i]
    return gradient


def marge_avec_garde_tardive(w, b, X, y):
    scores = y * (X @ w + b)
    if not w.any():
        raise ValueError
    return min(scores) / np.sqrt(w @ w)


def perceptron_augmente(X, y, epoques, faute=np.less_equal):
    poids, corrections = np.zeros(X.shape[1] + 1), 0
    for ligne in list(np.c_[X, np.ones(len(X))] * y[:, None]) * epoques:
        if faute(poids @ ligne, 0):
            poids += ligne
            corrections += 1
    return list(poids[:-1]), poids[-1], corrections


def perceptron_par_lots(X, y, epoques):
    w, b, corrections = np.zeros(X.shape[1]), 0, 0
    for _ in range(epoques):
        for j in np.flatnonzero(y * (X @ w + b) <= 0):
            w, b, corrections = w + y[j] * X[j], b + y[j], corrections + 1
    return w, b, corrections


def perceptron_presse(X, y, epoques):
    w, b = np.zeros(X.shape[1]), 0
    for tour in range(epoques * len(y)):
        j = tour % len(y)
        if y[j] * (X[j] @ w + b) > 0:
            return w, b, tour
        w, b = w + y[j] * X[j], b + y[j]
    return w, b, epoques * len(y)


def scores(w, b):
    return [(x, np.dot(w, x) + b) for x in product((0, 1), repeat=len(w))]


def compter_par_biais(n, borne, biais):
    poids = product(range(-borne, borne + 1), repeat=n)
    cube = np.array(list(product((0, 1), repeat=n)))
    return len({tuple(cube @ w + b > 0) for w in poids for b in biais})


def prolonger(n, *listes):
    return [[mot.ljust(n, "0") for mot in liste.split()] for liste in listes]


def une_unite_par_sommet_vrai(n):
    vrais = [x for x in product((0, 1), repeat=n) if sum(x) % 2]
    return [([2 * c - 1 for c in x], 0.5 - sum(x)) for x in vrais], ([1] * len(vrais), 0)


JUSTES = [
    ("classer_lineaire", lambda w, b, X: [1 if x @ w + b > 0 else -1 for x in X]),
    ("classer_lineaire", lambda w, b, X: 2.0 * (X.dot(w) > -b) - 1),
    ("developper_erreur", "4 ; 9 ; 9 ; 2 ; −6 ; 8 ; −4 ; −10 ; −2 ; 4"),
    ("gradient_en_zero", np.array([[-4], [-10], [-2]])),
    ("gradient_erreur", lambda w, X, y: 2 * X.T @ (X @ w - y)),
    ("gradient_erreur", lambda w, X, y: 2 * (X @ w - y).reshape(1, -1) @ X),
    ("erreur_quadratique", lambda w, X, y: np.sum((X @ w[:, None] - y[:, None]) ** 2)),
    ("erreur_quadratique", lambda w, X, y: np.linalg.norm(X @ w - y) ** 2),
    ("minimum_erreur", "28/73 ; 37/73 ; 1/73 ; 50/73"),
    ("minimum_erreur", "0,3836 ; 0,5068 ; 0,0137 ; 0,6849"),
    ("point_lointain", "20"),
    ("point_lointain", "t = 20"),
    ("poids_alarme", ([3, 1, -10], 0)),
    ("poids_alarme", np.array([0.1, 0.2, -0.3, 0])),
    ("separe", lambda w, b, f: np.all([(s > 0) == f(x) for x, s in scores(w, b)])),
    ("au_moins", lambda n, k: (np.ones(n), 1 - k)),
    ("au_moins", lambda n, k: [(2,) * n, 1 - 2 * k]),
    ("au_moins", lambda n, k: ([1 / n] * n, (1 - k) / n)),
    ("au_moins", lambda n, k: ([1] * n, 1e-9 - k)),
    ("au_plus", lambda n, k: (-np.ones(n), k + 1)),
    ("au_plus", lambda n, k: ([Fraction(-1, 3)] * n, Fraction(k + 1, 3))),
    ("premiere_moitie", lambda n: (np.sign((n - 1) / 2 - np.arange(n)), 0)),
    ("certificat_cube", (["011", "100"], ["111", "000"])),
    ("certificat_cube", np.array([[(1, 0, 0), (0, 1, 1)] * 2, [(0, 0, 0), (1, 1, 1)] * 2])),
    ("certificat_consecutifs", lambda n: prolonger(n, "1111 0001", "1011 0101")),
    ("consecutifs_petits_cas", "4 ; 3"),
    ("compter_separables", lambda n, borne: compter_par_biais(n, borne, range(-8, 9))),
    ("marge_geometrique", marge_avec_garde_tardive),
    ("perceptron", perceptron_augmente),
    ("perceptron_a_la_main", "3 ; −2 ; 0 ; −5 ; −11"),
    ("lire_confusion", "92/100 ; 24/25 ; 0,30 ; 3/4"),
    ("segments_croises", "0,214 ; 0,767"),
    ("xor_deux_couches", [([1, 1], -1), ([1, 1], 0), ([-3, 1], 0)]),
    (
        "parite_deux_couches",
        lambda n: ([(np.ones(n), -k) for k in range(n)], (np.resize([2, -2], n), -1)),
    ),
]

FAUSSES = [
    ("classer_lineaire", lambda w, b, X: np.sign(X @ w + b), "n'est pas une classe"),
    ("classer_lineaire", lambda w, b, X: np.where(X @ w + b >= 0, 1, -1), "stricte"),
    ("classer_lineaire", lambda w, b, X: X @ w + b > 0, "et non 1 et 0"),
    ("classer_lineaire", lambda w, b, X: np.where(X @ w > 0, 1, -1), "oubliez `b`"),
    ("classer_lineaire", lambda w, b, X: np.where(X * w + b > 0, 1, -1), PRODUIT),
    ("developper_erreur", (4, 9, 9, 1, -3, 4, -2, -5, -1, 4), "deux fois"),
    ("developper_erreur", (4, 9, 9, 2, 6, 8, -4, -10, -2, 4), "n° 5"),
    ("gradient_en_zero", (4, 10, 2), SIGNE),
    ("gradient_en_zero", (-2, -5, -1), MOITIE),
    ("gradient_erreur", lambda w, X, y: (X @ w - y) @ X, MOITIE),
    ("gradient_erreur", lambda w, X, y: 2 * (y - X @ w) @ X, SIGNE),
    ("gradient_erreur", lambda w, X, y: 2 * (X @ w - y) @ X / len(y), "une moyenne"),
    ("gradient_erreur", lambda w, X, y: 2 * (X * w - y) * X, PRODUIT),
    ("gradient_erreur", lambda w, X, y: 2 * (X @ w - y) * X, "`.shape`"),
    ("gradient_erreur", lambda w, X, y: 2 * (X @ w - y), "Vous renvoyez A"),
    ("gradient_erreur", lambda w, X, y: 2 * X.T @ (X @ w.reshape(-1, 1) - y), DIFFUSION),
    ("gradient_erreur", gradient_par_boucles, "sans boucle"),
    ("gradient_erreur", lambda w, X, y: [2 * (X @ w - y) @ x for x in X.T], "sans boucle"),
    ("gradient_erreur", lambda w, X, y: [-4, -10, -2], "Attendu"),
    ("erreur_quadratique", lambda w, X, y: np.sum((X @ w.reshape(-1, 1) - y) ** 2), DIFFUSION),
    ("erreur_quadratique", lambda w, X, y: np.sum((X @ w - y) ^ 2), PUISSANCE),
    ("erreur_quadratique", lambda w, X, y: np.mean((X @ w - y) ** 2), "une moyenne"),
    ("minimum_erreur", "0,38 ; 0,51 ; 0,01 ; 0,68", "trop arrondie"),
    ("point_lointain", 21, "score nul"),
    ("poids_alarme", (1, 1, -1, -0.5), "sommet 111"),
    ("poids_alarme", (1, 1, -2, -0, 5), VIRGULE),
    ("poids_alarme", (1, 1, -2, float("nan")), "pas un nombre fini"),
    ("separe", lambda w, b, f: all((s >= 0) == f(x) for x, s in scores(w, b)), "stricte"),
    ("separe", lambda w, b, f: all(s > 0 for x, s in scores(w, b) if f(x)), "qu'un sens"),
    ("au_moins", lambda n, k: ([1] * n, -k), "Un score nul"),
    ("au_moins", lambda n, k: ([1] * n, k), "négatif ou nul"),
    ("au_moins", lambda n, k: (0.5 - k, [1] * n), ORDRE),
    ("au_moins", lambda n, k: ([1] * n, -k + 0, 5), VIRGULE),
    ("au_moins", lambda n, k: ([1, 1], 0.5 - k), "3 poids et un biais"),
    ("au_plus", lambda n, k: ([-1] * n, k - 0.5), "strictement positif"),
    ("au_plus", lambda n, k: ([1] * n, -k - 0.5), SIGNE),
    ("premiere_moitie", lambda n: ([1] * (n // 2) + [-1] * (n - n // 2), 0), "du milieu"),
    ("au_plus", lambda n, k: (-1 * ([1] * n), k + 0.5), "est vide"),
    ("separe", lambda w, b, f: all(2 * (s > 0) - 1 == f(x) for x, s in scores(w, b)), "jamais −1"),
    ("compter_separables", lambda n, k: compter_par_biais(n, k, range(-k, k + 1)), "la dépasser"),
    ("developper_erreur", (0, 0, 0, 2, -6, 8, -4, -10, -2, 4), "n° 1, le n° 2 et le n° 3"),
    ("premiere_moitie", lambda n: (np.sign((n - 1) / 2 - np.arange(n)), 0.5), "sommet 00"),
    ("certificat_cube", ([], []), "p ≥ 1"),
    ("certificat_cube", (["000", "111"], ["100", "011"]), "échangées"),
    ("certificat_cube", (["100", "011"], ["111"]), "même longueur"),
    ("certificat_cube", (["100", "011"], ["101", "010"]), "f vaut 1 en 010"),
    ("certificat_cube", (["100", "010"], ["000", "111"]), "sommes diffèrent"),
    ("certificat_cube", ([100, 11], [0, 111]), "n'est pas un sommet"),
    ("certificat_consecutifs", lambda n: prolonger(4, "1100 0011", "1010 0101"), "5 chiffres"),
    ("certificat_consecutifs", lambda n: prolonger(n, "100 001", "101 000"), "f vaut 1 en 0000"),
    ("consecutifs_petits_cas", (4, 4), "sommet nul est faux"),
    ("compter_separables", lambda n, borne: compter_par_biais(n, borne, [0]), "Attendu"),
    ("marge_geometrique", lambda w, b, X, y: min(y * (X @ w + b)), "pas une distance"),
    ("marge_geometrique", lambda w, b, X, y: min(abs(X @ w + b)) / (w @ w) ** 0.5, "absolue"),
    ("marge_geometrique", lambda w, b, X, y: min(y * (X @ w + b)) / (w @ w) ** 0.5, "ValueError"),
    ("perceptron", lambda X, y, e: perceptron_augmente(X, y, e, np.less), "Rien ne bouge"),
    ("classer_lineaire", lambda w, b, X: np.where(X @ w + b > 1e-8, 1, -1), "sans tolérance"),
    ("marge_geometrique", lambda w, b, X, y: min(y * (X @ w + b)) / norme(w, 1e-8), "minuscules"),
    ("perceptron", lambda X, y, e: perceptron_augmente(X, y, 1), "qu'une époque"),
    ("perceptron", perceptron_par_lots, "une fois par époque"),
    ("perceptron", perceptron_presse, "premier exemple bien classé"),
    ("separe", lambda w, b, f: next((s > 0) == f(x) for x, s in scores(w, b)), "premier sommet"),
    ("perceptron_a_la_main", (3, -2, 0, -5, 11), "et non le produit ys"),
    ("perceptron_a_la_main", (3, 4, 4, -3, 17), "retranche"),
    ("perceptron_a_la_main", (3, -2, 0, -4, -10), "en même temps"),
    ("perceptron_a_la_main", (0, -2, 0, -5, -11), "avant la correction"),
    ("lire_confusion", (0.92, 0.96, 0.75, 0.3), "échangés"),
    ("lire_confusion", (92, 96, 30, 75), "entre 0 et 1"),
    ("lire_confusion", (0.92, 0.9, 0.3, 0.75), "sur les étiquettes"),
    ("segments_croises", (125 / 159, 37 / 159), "coefficients de A"),
    ("xor_deux_couches", [(1, 1, -1.5), (-1, -1, 0.5), (-1, -1, 0.5)], "poids positifs"),
    ("xor_deux_couches", [(1, 1, -0.5), (1, 1, -1.5), (1, 1, -0.5)], "sommet 11"),
    ("parite_deux_couches", lambda n: ([([1] * n, 0)] * (n + 1), ([1] * (n + 1), 0)), "au plus"),
    ("parite_deux_couches", une_unite_par_sommet_vrai, "au plus"),
    ("parite_deux_couches", lambda n: ([([1] * n, 0)], ([1], 0)), "sommet 11"),
]


def marge_arretee_a_la_premiere_faute(w, b, X, y):
    distances = y * (X @ w + b) / norme(w)
    return next((d for d in distances if d < 0), min(distances))


def norme(w, seuil=0):
    if np.linalg.norm(w) <= seuil:
        raise ValueError
    return np.linalg.norm(w)


def accords(w, b, f, seuil=0):
    return [(s > seuil) == f(x) for x, s in scores(w, b)]


def perceptron_sans_doublons(X, y, epoques):
    rangs = sorted(np.unique(np.c_[X, y], axis=0, return_index=True)[1])
    return perceptron_augmente(X[rangs], y[rangs], epoques)


# Justes presque partout : il faut un cas fait pour elles, quel que soit le tirage.
PRESQUE_JUSTES = {
    "classer_lineaire": {
        "seuil décalé": lambda w, b, X: np.sign(X @ w + b - 0.1),
        "tolérance": lambda w, b, X: np.where(X @ w + b > 1e-12, 1, -1),
        "score arrondi": lambda w, b, X: np.where(np.round(X @ w + b, 6) > 0, 1, -1),
        "simple précision": lambda w, b, X: np.where(np.float32(X) @ w + b > 0, 1, -1),
        "presque égaux": lambda w, b, X: np.where(np.isclose(X @ w, -b) | (X @ w < -b), -1, 1),
        "doublons perdus": lambda w, b, X: [
            *{tuple(x): 1 if x @ w + b > 0 else -1 for x in X}.values()
        ],
        "normalisé": lambda w, b, X: np.where((X @ w + b) / (w @ w) * (w @ w) > 0, 1, -1),
    },
    "gradient_erreur": {
        "arrondi": lambda w, X, y: np.round(2 * (X @ w - y) @ X, 5),
        "écrêté": lambda w, X, y: np.clip(2 * (X @ w - y) @ X, -1e6, 1e6),
        "petits écarts négligés": lambda w, X, y: 2 * (X @ w - y) * (abs(X @ w - y) > 0.01) @ X,
    },
    "erreur_quadratique": {
        "arrondie": lambda w, X, y: round(np.sum((X @ w - y) ** 2), 4),
        "écarts distincts": lambda w, X, y: sum(e**2 for e in set(X @ w - y)),
        "plafonnée": lambda w, X, y: min(np.sum((X @ w - y) ** 2), 1e9),
    },
    "separe": {
        "quatre sommets": lambda w, b, f: all(accords(w, b, f)[:4]),
        "huit sommets": lambda w, b, f: all(accords(w, b, f)[:8]),
        "n² sommets": lambda w, b, f: all(accords(w, b, f)[: len(w) ** 2 + 1]),
        "sans le premier": lambda w, b, f: all(accords(w, b, f)[1:]),
        "sans le dernier": lambda w, b, f: all(accords(w, b, f)[:-1]),
        "le dernier seul": lambda w, b, f: accords(w, b, f)[-1],
        "presque tous": lambda w, b, f: np.mean(accords(w, b, f)) > 0.99,
        "tolérance": lambda w, b, f: all(accords(w, b, f, 1e-9)),
        "autant de vrais": lambda w, b, f: sum(int(s > 0) - f(x) for x, s in scores(w, b)) == 0,
    },
    "marge_geometrique": {
        "première faute": marge_arretee_a_la_premiere_faute,
        "minimum parti de 1000": lambda w, b, X, y: min(1000, *(y * (X @ w + b) / norme(w))),
        "sans le dernier": lambda w, b, X, y: min((y * (X @ w + b))[:-1]) / norme(w),
        "petite norme refusée": lambda w, b, X, y: min(y * (X @ w + b)) / norme(w, 1e-8),
        "norme adoucie": lambda w, b, X, y: min(y * (X @ w + b)) / (norme(w) + 1e-12),
    },
    "perceptron": {
        "tolérance": lambda X, y, e: perceptron_augmente(X, y, e, lambda s, _: s < 1e-9),
        "cent époques": lambda X, y, e: perceptron_augmente(X, y, min(e, 100)),
        "doublons perdus": perceptron_sans_doublons,
    },
    "au_moins": {"sept poids au plus": lambda n, k: ([1] * min(n, 7), 0.5 - k)},
    "premiere_moitie": {
        "huit poids au plus": lambda n: (np.sign((n - 1) / 2 - np.arange(n))[:8], 0)
    },
    "certificat_consecutifs": {
        "dix chiffres au plus": lambda n: prolonger(min(n, 10), "1100 0011", "1010 0101")
    },
    "compter_separables": {
        "table recopiée": lambda n, borne: {1: 4, 2: 14, 3: 104}[n] if borne else 2,
        "biais de −1 à 1": lambda n, borne: compter_par_biais(n, borne, (-1, 0, 1)),
    },
    "parite_deux_couches": {
        "six signes écrits": lambda n: (
            [([1] * n, -k) for k in range(min(n, 6))],
            ([1, -1, 1, -1, 1, -1][:n], 0),
        )
    },
}


def reussit(nom, reponse, graine):
    exercice = catalogue()[nom]
    return all(essayer(exercice, reponse, cas).juste for cas in exercice.cas(Hasard(graine)))


@pytest.mark.parametrize(("nom", "faute"), [(n, f) for n, fs in PRESQUE_JUSTES.items() for f in fs])
def test_une_reponse_presque_juste_echoue_sur_tous_les_tirages(nom, faute):
    assert not any(reussit(nom, PRESQUE_JUSTES[nom][faute], graine) for graine in range(3))


@pytest.mark.long
@pytest.mark.parametrize(("nom", "reponse"), [(n, r) for n, r in JUSTES if callable(r)])
def test_une_bonne_reponse_passe_sur_tous_les_tirages(nom, reponse):
    assert all(reussit(nom, reponse, graine) for graine in range(30))


@pytest.mark.parametrize(("nom", "reponse"), JUSTES)
def test_une_autre_bonne_reponse_passe(nom, reponse, accepte):
    accepte(nom, reponse)


@pytest.mark.parametrize(("nom", "reponse", "cause"), FAUSSES)
def test_une_faute_courante_est_nommee(nom, reponse, cause, refuse):
    refuse(nom, reponse, cause)


def test_au_plus_peut_s_appuyer_sur_l_au_moins_du_tuteur(monkeypatch):
    monkeypatch.setattr(parcours, "reponses", {})
    espace = {}
    exec("def au_plus(n, k):\n w, b = au_moins(n, k + 1)\n return [-a for a in w], -b", espace)
    verdict = verifier("au_plus", espace["au_plus"])
    assert verdict.reussi, verdict.message


def test_une_division_entiere_legitime_n_est_pas_reprochee():
    message = verifier("premiere_moitie", lambda n: ([1] * (n // 2) + [-1] * (n // 2), 0)).message
    assert "3 poids et un biais" in message
    assert "`//`" not in message


def test_la_virgule_decimale_n_est_signalee_qu_une_fois():
    assert verifier("au_moins", lambda n, k: ([1] * n, -k + 0, 5)).message.count(VIRGULE) == 1


def test_le_perceptron_du_tuteur_est_celui_de_scikit_learn():
    hasard = np.random.default_rng(0)
    X, y = hasard.normal(size=(30, 4)), hasard.choice([-1, 1], 30)
    reference = Perceptron(shuffle=False, max_iter=9, tol=None).fit(X, y)
    w, b, _ = catalogue()["perceptron"].oracle(X, y, 9)
    assert [*w, b] == pytest.approx([*reference.coef_[0], *reference.intercept_])
