"""Les corrigés, recalculés par d'autres voies à partir du seul texte des énoncés."""

import ast
import math
import re
from collections import Counter
from itertools import product

import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

from edition.sorties.variantes.feuilles import MAXIMUM, tirer

FEUILLES = [feuille for graine in range(300) for feuille in tirer(str(graine), 2)]
DROITES, GRADIENTS, SEPARATIONS, NOYAUX = zip(*(f.calculs for f in FEUILLES), strict=True)
CUBE = list(product((0, 1), repeat=3))


def evaluer(formule, **variables):
    """Évalue une formule Typst telle qu'un étudiant la lit."""
    python = re.sub(r'"(\d+),?(\d*)"', r"\1.\2", formule)
    for typst, equivalent in {"^": "**", "slash": "/", "times": "*", "quad": ""}.items():
        python = python.replace(typst, equivalent)
    python = re.sub(r"(?<=\w) +(?=[a-z])", "*", python)
    return eval(python.strip(), {"sqrt": math.sqrt, "exp": math.exp}, variables)


def membres(texte, debut):
    """Les valeurs successives de la chaîne d'égalités `$debut = … = …$`."""
    chaine = re.search(rf"\${re.escape(debut)} = ([^$]+)\$", texte)[1]
    return [evaluer(membre) for membre in chaine.split(" = ")]


def lignes(texte):
    """Les lignes de nombres du tableau, par intitulé."""
    resultat = {}
    for case in re.findall(r"\[\$(.+?)\$\]", texte):
        if re.fullmatch(r"-?\d+", case):
            resultat[list(resultat)[-1]].append(int(case))
        else:
            resultat[case] = []
    return resultat


def test_droite_contre_polyfit():
    for calcul in DROITES:
        x, y = map(np.array, lignes(calcul.enonce()).values())
        a, b = np.polyfit(x, y, 1)
        residus = y - (a * x + b)
        mse, corrige = np.mean(residus**2), calcul.corrige()
        reponses = [float(r.replace(",", ".")) for r in calcul.reponses().values()]
        assert reponses == pytest.approx([a, b, mse])
        attendus = {
            "overline(x)": x.mean(),
            "overline(y)": y.mean(),
            "a": a,
            "b = overline(y) - a overline(x)": b,
            '"MSE"': mse,
        }
        for debut, valeur in attendus.items():
            assert membres(corrige, debut) == pytest.approx([valeur, valeur])
        dx, dy = x - x.mean(), y - y.mean()
        assert np.allclose(list(lignes(corrige).values()), [dx, dy, dx * dy, residus])
        droite = re.search(r"\$hat\(y\) = (.+?)\$", corrige)[1]
        assert evaluer(droite, x=x) == pytest.approx(a * x + b)


def test_gradient_contre_differences_centrees():
    hasard = np.random.default_rng(0)
    for calcul in GRADIENTS:
        enonce, corrige = calcul.enonce(), calcul.corrige()
        X = np.array([ast.literal_eval(x) for x in re.findall(r"x\^\d = (\(.+?\))", enonce)])
        y = np.array(re.findall(r"y\^\d = (-?1)", enonce), dtype=int)

        def erreur(w, X=X, y=y):
            return np.sum((X @ w - y) ** 2)

        def gradient(w):  # exact, car E est de degré 2
            return tuple((erreur(w + h) - erreur(w - h)) / 2 for h in np.eye(3))

        point = np.array(membres(enonce, "w")[0])
        assert int(calcul.reponses()["E(w)"]) == erreur(point)
        assert ast.literal_eval(calcul.reponses()["∇E(w)"]) == gradient(point)
        assert membres(corrige, "E(w)") == [erreur(point)] * 2
        assert membres(corrige, "nabla E(w)") == [gradient(point)]
        w = hasard.integers(2, 1000, 3)
        poids = dict(zip(("w_1", "w_2", "w_3"), w, strict=True))
        formules = re.findall(r"&= (.+?)[,.]? (?:\\|\$)", corrige)
        assert [evaluer(f, **poids) for f in formules] == [erreur(w), erreur(w), gradient(w)]


def test_separation_sur_les_huit_points():
    for calcul in SEPARATIONS:
        tables, reponses, corrige = lignes(calcul.enonce()), calcul.reponses(), calcul.corrige()
        assert [tuple(map(int, f"{mot:03d}")) for mot in tables["x_1 x_2 x_3"]] == CUBE
        oui = reponses["séparable"]
        non = {"f": "g", "g": "f"}[oui]
        *w, b = map(int, re.findall(r"-?\d+", reponses["w et b"]))
        scores = np.array(CUBE) @ w + b
        assert list(scores > 0) == tables[f"{oui}(x)"]
        assert f"${oui}$ est séparable" in corrige
        assert lignes(corrige)["s(x)"] == list(scores)
        assert (membres(corrige, "w"), membres(corrige, "b")) == ([tuple(w)], [b])

        points = [tuple(map(int, m)) for m in re.findall(r"\d+", reponses["sommes égales"])]
        assert [tables[f"{non}(x)"][CUBE.index(p)] for p in points] == [1, 1, 0, 0]
        assert [tuple(np.add(*points[:2]))] == [tuple(np.add(*points[2:]))] == membres(corrige, "t")
        assert "vaut~1 en ${}$ et ${}$, et~0 en ${}$ et ${}$".format(*points) in corrige
        assert f"${non}$ n’est pas séparable" in corrige


def test_noyaux_contre_scikit_learn():
    u, v = (np.array([membres(c.enonce(), nom)[0] for c in NOYAUX]) for nom in "uv")
    polynomial = polynomial_kernel(u, v, degree=2, gamma=1, coef0=0).diagonal()
    gaussien = rbf_kernel(u, v, gamma=0.1).diagonal()
    for calcul, point, k2, kg in zip(NOYAUX, u, polynomial, gaussien, strict=True):
        reponses, corrige = calcul.reponses(), calcul.corrige()
        assert int(reponses["φ(u)·φ(v)"]) == k2
        assert evaluer(reponses["k(u, v)"].replace(",", ".")) == pytest.approx(kg)
        assert membres(corrige, "k(u, v)") == pytest.approx([kg])
        assert membres(corrige, "phi(u) dot phi(v)") == membres(corrige, "(u dot v)^2") == [k2, k2]
        (phi_u,), (phi_v,) = membres(corrige, "phi(u)"), membres(corrige, "phi(v)")
        assert phi_u == pytest.approx([*point**2, math.sqrt(2) * point.prod()])
        assert np.dot(phi_u, phi_v) == pytest.approx(k2)


def test_difficulte_egale():
    valeurs = {tuple(sorted(abs(v) for x in c.exemples for v in x)) for c in GRADIENTS}
    assert len(valeurs) == 1
    assert {sum(f.table()) for c in SEPARATIONS for f in (c.f, c.g)} == {3, 5}
    assert min(Counter(c.reponses()["séparable"] for c in SEPARATIONS).values()) > 250


def test_aucun_enonce_ne_sert_deux_fois():
    feuilles = tirer("7", MAXIMUM)
    for serie in zip(*(feuille.calculs for feuille in feuilles), strict=True):
        assert len({calcul.enonce() for calcul in serie}) == MAXIMUM
    assert feuilles[:30] == tirer("7", 30) != tirer("8", 30)


def test_une_graine_redonne_les_feuilles_deja_distribuees():
    """Si ce test échoue, les séries déjà tirées ne pourront plus être complétées."""
    assert [feuille.identifiant for feuille in tirer("7", 3)] == [
        "F001-EC99",
        "F002-DDE0",
        "F003-E065",
    ]
