"""Les fautes communes, reconnues par les mêmes mécanismes dans tous les exercices."""

import math
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import pytest

from tuteur import verifier


def definir(source, nom="f"):
    espace = {"np": np, "math": math}
    exec(source, espace)
    return espace[nom]


ECARTS = "(a * u + b - v) ** 2 for u, v in zip(x, y)"
DA = "sum(2 * (a * u + b - v) * u for u, v in zip(x, y)) / len(x)"
DB = "sum(2 * (a * u + b - v) for u, v in zip(x, y)) / len(x)"
FAUTES = [
    ("moyenne", "def f(v): return -sum(v) / len(v)", "signe"),
    ("moyenne", "def f(v): return sum(v)", "somme"),
    ("moyenne", "def f(v): return sum(v) // len(v)", "division entière"),
    ("moyenne", "def f(v): print(sum(v) / len(v))", "print"),
    ("moyenne", "def f(v): m = sum(v) / len(v)", "return"),
    ("moyenne", "def f(v): return sum(v[1:]) / len(v)", "premier"),
    ("moyenne", "def f(v): return sum(v[:-1]) / len(v)", "dernier"),
    ("moyenne", "def f(v):\n s = 0\n for t in v:\n  s += t\n  return s / len(v)", "boucle"),
    ("moyenne", "def f(v): return 1,0 * sum(v) / len(v)", "virgule"),
    ("moyenne", "def f(v):\n m = len(v)\n return sum(v.pop() for _ in range(m)) / m", "modifie"),
    ("moyenne", "def f(v): return 172.5", "toujours la même"),
    ("moyenne", "def f(v): return math.nan", "nan"),
    ("moyenne", "def f(v, m): return sum(v) / m", "paramètres"),
    ("moyenne", "def f(v): return abs(sum(v)) / len(v)", "négative"),
    ("moyenne", "def f(v): return round(sum(v) / len(v), 2)", "sans `round`"),
    ("moyenne", "def f(v): return str(sum(v) / len(v))", "du texte"),
    ("moyenne", "def f(v): return v.mean", "parenthèses"),
    ("moyenne", "def f(v): return sum(v) / v.length", "`len(…)`"),
    ("moyenne", "def f(v):\n s = 0\n return ...", "à remplacer"),
    ("moyenne", "def f(v): return sum(v[1:]) / (len(v) - 1)", "premier"),
    ("moyenne", "def f(v):\n for t in v: s += t", "initialisez"),
    ("moyenne", "def f(v):\n for t in len(v): print(t)", "range"),
    ("moyenne", "def f(v):\n for t in v: s = t\n return s / len(v)", "`+=`"),
    ("moyenne", "def f(v):\n while v: return v[0] / len(v)", "dans la boucle"),
    ("moyenne", "sum = 0\ndef f(v): return sum(v) / len(v)", "a pris le nom"),
    ("moyenne", "s = 0\ndef f(v):\n global s\n s += sum(v)\n return s / len(v)", "locale"),
    ("moyenne", "import itertools\ndef f(v): return itertools.count()", "démesuré"),
    ("moyenne", "def f(v): return np.zeros((300, 300))", "démesuré"),
    ("moyenne", "def f(v):\n r = []\n r += [r, r]\n return r", "démesuré"),
    ("moyenne", "def f(v): return 10**5000", "plus de 60 chiffres"),
    ("moyenne", "def f(v): return {10**5000}", "de type set"),
    ("moyenne", "def f(v): return [(1 / 0 for _ in v)]", "à la ligne 1"),
    ("gradient_mse", f"def f(x, y, a, b): return -{DA} / 2, -{DB} / 2", "De plus, un facteur 2"),
    ("regression_lineaire", "def f(x, y): return set(np.polyfit(x, y, 1))", "ensemble"),
    ("attribut_xor", "def f(X): return X[:, 0] * X[:, 1:]", "(m, 1)"),
    ("phi", "def f(x): return x[0] ** 2, x[1] ** 2, 1,414 * x[0] * x[1]", "virgule"),
    ("mse", f"def f(x, y, a, b): return sum({ECARTS})", "somme"),
    ("mse", f"def f(x, y, a, b): return math.sqrt(sum({ECARTS}) / len(x))", "racine"),
    ("mse", f"def f(x, y, a, b): return sum({ECARTS.replace('**', '^')}) / len(x)", "`**`"),
    ("mse", f"def f(x, y, a, b): return sum({ECARTS.replace(' + b', '')}) / len(x)", "`b`"),
    ("mse", f"def f(x, y, b, a): return sum({ECARTS}) / len(x)", "échangés"),
    ("mse", "def f(x, y, a, b): return np.mean((a * np.c_[x] + b - np.array(y)) ** 2)", "(m, 1)"),
    ("gradient_mse", f"def f(x, y, a, b): return {DA} / 2, {DB} / 2", "facteur 2"),
    ("gradient_mse", f"def f(x, y, a, b): return {DB}, {DA}", "ordre"),
    ("regression_lineaire", "def f(x, y): return np.polyfit(x, y, 1)[::-1]", "ordre"),
    ("regression_lineaire", "def f(x, y): return np.polyfit(y, x, 1)", "échangés"),
    ("regression_polynomiale", "def f(x, y, d): return np.polyfit(x, y, d)", "ordre"),
    ("r2", "def f(y, p): return np.corrcoef(y, p)[0, 1] ** 2", "corrélation"),
    (
        "r2",
        "def f(y, p): return max(0, 1 - np.mean(np.subtract(y, p) ** 2) / np.var(y))",
        "négatif",
    ),
    ("gradient_erreur", "def f(w, X, y): return 2 * (X * w - y) * X", "`@`"),
    ("gradient_erreur", "def f(w, X, y): return 2 * (X @ w - y) * X", "`@`"),
    ("gradient_erreur", "def f(w, X, y): return 2 * X.T @ (X @ w.reshape(-1, 1) - y)", "(m, 1)"),
    ("gradient_erreur", "def f(w, X, y): return (X @ w - y) @ X", "facteur 2"),
    ("noyau_gaussien", "def f(x, z, g): return math.exp(-g * np.subtract(x, z) ** 2)", "une somme"),
    ("gradient_erreur", "def f(w, X, y): return max(0, X @ w - y)", "np.maximum"),
    ("gradient_erreur", "def f(w, X, y): return np.max(0, X @ w - y)", "np.maximum"),
    ("mse", "def f(x, y, a, b): return sum((a * x + b - y) ** 2) / len(x)", "parcourez"),
    ("au_moins", "def f(n, k): return [1] * n, -k", "égalité"),
    ("premiere_moitie", "def f(n): return [1] * (n / 2), 0", "`n // 2`"),
    ("classer_lineaire", "def f(w, b, X): return 1 if X @ w + b > 0 else -1", "`np.where`"),
    ("certificat_consecutifs", "def f(n): return [(1, 1, 0, 0) + (0) * (n - 4)], []", "`(0,)`"),
    ("perceptron", "def f(X, y, e):\n w = np.array([0])\n w += 0.5 * y[0]", "`float`"),
    ("separe", "def f(w, b, f): return False", "revoyez sa condition"),
    (
        "marge_geometrique",
        "def f(w, b, X, y):\n if w.all() == 0: raise ValueError\n"
        " return min(y * (X @ w + b)) / math.hypot(*w)",
        "votre `raise`",
    ),
    ("phi", "def f(x): return x[0] ** 2, x[1] ** 2, x[0] * x[1]", "√2"),
    ("phi", "def f(x): return sorted([*x**2, 2**0.5 * x[0] * x[1]])", "même pour tous"),
    ("phi", "def f(x): return np.dot(x, x) ** 2", "noyau"),
    ("noyau_gaussien", "def f(x, z, g): return math.exp(-g * math.dist(x, z))", "carré"),
    ("noyau_gaussien", "def f(x, z, g): return math.exp(g * math.dist(x, z) ** 2)", "signe"),
]


@pytest.mark.parametrize(("nom", "source", "cause"), FAUTES)
def test_la_cause_est_nommee(nom, source, cause):
    verdict = verifier(nom, definir(source))
    assert verdict.etat == "echec"
    assert cause in verdict.message, verdict


@pytest.mark.parametrize(
    ("nom", "source"),
    [
        ("moyenne", "def f(v): return sum(v) / len(v)"),
        ("moyenne", "f = np.mean"),
        ("moyenne", "def f(v): return sum(v) / v.size"),
        ("mse", "from numpy import mean\ndef f(x, y, a, b): return mean((a * x + b - y) ** 2)"),
        ("au_moins", "def f(n, k): return (1 for _ in range(n)), 0.5 - k"),
        ("moyenne", "from statistics import mean as f"),
        ("mse", "def f(x, y, a, b): return np.mean((a * x + b - y) ** 2)"),
        ("mse", "def f(x, y, a, b): return ((a * x + b - y) ** 2).sum() / len(x)"),
        ("regression_lineaire", "def f(x, y): return np.polyfit(x, y, 1)"),
        ("regression_polynomiale", "def f(x, y, d): return reversed(np.polyfit(x, y, d))"),
        ("gradient_erreur", "def f(w, X, y): return 2 * (X @ w - y)[None, :] @ X"),
        ("au_moins", "def f(n, k): return np.full(n, 4), 1 - 4 * k"),
        ("phi", "def f(x): return 2 ** 0.5 * x[0] * x[1], x[1] ** 2, x[0] ** 2"),
    ],
)
def test_toute_bonne_reponse_passe(nom, source):
    verdict = verifier(nom, definir(source))
    assert verdict.reussi, verdict


@pytest.mark.parametrize(("nom", "cause"), [("input", "ne sert pas ici"), ("exit", "`return`")])
def test_une_verification_n_attend_pas_le_clavier_et_n_arrete_pas_le_noyau(nom, cause):
    appels = []
    espace = {nom: partial(appels.append, nom)}  # ce qu'un carnet met sous ce nom
    exec(f"def f(v): return {nom}()", espace)
    assert cause in verifier("moyenne", espace["f"]).message
    assert not appels


@pytest.mark.parametrize(
    "resultat", [{"a": np.ones(2)}, pd.DataFrame({"a": [1, 2]}), Fraction(10**400)]
)
@pytest.mark.parametrize("nom", ["moyenne", "gradient_erreur", "phi"])
def test_un_resultat_incomparable_recoit_un_verdict(nom, resultat):
    assert verifier(nom, lambda *_: resultat).etat == "echec"


def test_une_valeur_qui_se_contient_recoit_un_verdict():
    reponse = []
    reponse.append(reponse)
    assert verifier("poids_alarme", reponse).etat == "echec"


def test_une_confusion_qui_leve_une_exception_est_reconnue_a_ses_seuls_symptomes():
    sans_equations = definir("def f(X, y): return np.linalg.solve(X, y)")
    assert "matrice carrée" in verifier("regression_multiple", sans_equations).message
    autre_panne = definir("def f(X, y): return y[len(y)]")
    assert "matrice carrée" not in verifier("regression_multiple", autre_panne).message
