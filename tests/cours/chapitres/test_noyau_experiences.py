"""Ce que le chapitre sur les noyaux conclut de ses expériences.

Les tests rejouent les cellules du chapitre. Ils ôtent la cause que donne le texte pour voir l'effet
disparaître ; les tests longs recommencent sur cinq autres tirages.
"""

import re
from functools import partial
from pathlib import Path
from unittest.mock import MagicMock

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.base import clone
from sklearn.datasets import make_circles
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

from tuteur import donnees
from tuteur.exercices import catalogue

TEXTE = (Path(__file__).parents[3] / "chapitres/noyau.md").read_text(encoding="utf-8")
CELLULES = re.findall(r"(?ms)^```\{code-cell\} python\n(?::tags:[^\n]*\n)?(.*?)^```$", TEXTE)


def rejouer(graine, *extraits):
    """Les variables que laissent les cellules contenant ces extraits, sans rien dessiner."""
    espace = {"tableau": lambda *_, **__: None, "dessins": MagicMock(), "donnees": donnees}
    espace["acquis"] = MagicMock(**{nom: e.oracle for nom, e in catalogue().items()})
    for code in CELLULES:
        exec("\n".join(re.findall(r"(?m)^(?:import|from (?!tuteur)).*", code)), espace)
    for extrait in extraits:
        (code,) = (code for code in CELLULES if extrait in code)
        exec(re.sub(r"(random_state=|default_rng\()(\d+)", rf"\1\2 + {graine}", code), espace)
    return espace


@pytest.fixture(params=[0, *(pytest.param(g, marks=pytest.mark.long) for g in range(10, 15))])
def graine(request, monkeypatch):
    """0 pour les tirages du chapitre ; sinon, les données simulées et les partages changent."""
    if graine := request.param:
        cercles = make_circles(1200, factor=0.35, noise=0.06, random_state=graine)
        X = np.random.default_rng(graine).uniform(-6, 6, (800, 2))
        partager = partial(train_test_split, test_size=0.25, random_state=graine)
        monkeypatch.setattr(donnees, "cercles", lambda: cercles)
        monkeypatch.setattr(donnees, "quadrants", lambda: (X, (X.prod(axis=1) > 0).astype(int)))
        monkeypatch.setattr(donnees, "decouper", lambda X, y: partager(X, y, stratify=y))
    return graine


def test_seuls_les_vecteurs_de_support_tiennent_la_droite():
    e = rejouer(0, "X_dix = ", "w_dix, b_dix = ")
    X, y, svm = e["X_dix"], e["y_dix"], e["svm"]
    for j in range(len(X)):
        privee = clone(svm).fit(np.delete(X, j, axis=0), np.delete(y, j))
        immobile = np.allclose(privee.decision_function(X), svm.decision_function(X), atol=1e-3)
        assert immobile == (j not in svm.support_)


def test_un_exemple_tres_bien_classe_ne_deplace_que_les_moindres_carres():
    e = rejouer(0, "X_dix = ", "w_dix, b_dix = ")
    X, y = np.vstack([e["X_dix"], [13, 13]]), np.append(e["y_dix"], 1)
    assert e["svm"].decision_function(X[-1:]) == pytest.approx([10], abs=1e-3)
    assert clone(e["svm"]).fit(X, y).coef_ == pytest.approx(e["svm"].coef_, abs=1e-4)
    avant, apres = LinearRegression().fit(X[:-1], y[:-1]), LinearRegression().fit(X, y)
    assert apres.predict(X[-1:]) < 0.6 * avant.predict(X[-1:])


def test_un_petit_tarif_sacrifie_l_intrus_a_la_marge():
    e = rejouer(0, "X_dix = ", "X_intrus, y_intrus = ")
    severe, souple = e["selon_C"].values()
    assert [m.predict(e["X_intrus"])[-1] for m in (severe, souple)] == [1, -1]
    assert np.linalg.norm(severe.coef_) > 5 * np.linalg.norm(souple.coef_)


def test_les_echecs_des_noyaux_tiennent_a_leurs_reglages(graine):
    e = rejouer(graine, "def partager_en_signes", "def essayer_les_noyaux")
    for jeu in ("cercles", "quadrants"):
        appris, test, svms = e[jeu], e[f"{jeu}_test"], e[f"sur_{jeu}"]
        for nom in ("linéaire", "degré 3"):
            assert max(svms[nom].score(*appris), svms[nom].score(*test)) < 0.72
        for nom in ("degré 2", "gaussien", "exponentiel", "laplacien"):
            assert svms[nom].score(*test) > 0.85
        assert clone(svms["degré 3"]).set_params(C=100).fit(*appris).score(*appris) < 0.72
        assert clone(svms["degré 3"]).set_params(coef0=1).fit(*appris).score(*test) > 0.92
    severe = clone(svms["degré 2"]).set_params(C=1000).fit(*appris)
    for points in (appris, test):
        assert severe.score(*points) >= max(0.98, svms["degré 2"].score(*points))


def test_seul_gamma_guerit_des_bosses_trop_etroites(graine):
    e = rejouer(graine, "X_lunes, y_lunes = ")

    def exactitudes(gamma, C):
        svm = SVC(gamma=gamma, C=C).fit(e["X_app"], e["y_app"])
        return svm.score(e["X_app"], e["y_app"]), svm.score(e["X_val"], e["y_val"])

    appris, valide = exactitudes(300, 10)
    assert appris > 0.99 and valide < 0.78
    assert all(exactitudes(300, C)[1] < valide + 0.04 for C in (0.01, 0.1, 1, 1000))
    assert exactitudes(1000, 10)[1] < valide < exactitudes(1, 10)[1] - 0.1
    assert np.all(np.less(exactitudes(0.01, 10), exactitudes(1, 10)))
    (appris, valide), (appris_severe, valide_severe) = exactitudes(1, 1), exactitudes(1, 100_000)
    assert appris_severe > appris + 0.02 and valide_severe < valide + 0.01
    loin = e["svm_lunes"].decision_function([[100, 100]])
    assert loin == pytest.approx(e["svm_lunes"].intercept_)


def test_la_grille_trouve_un_bon_reglage(graine):
    e = rejouer(graine, "X_lunes, y_lunes = ", "recherche = ", "X_test, y_test = ")
    assert e["recherche"].score(e["X_test"], e["y_test"]) > 0.86


def test_ce_sont_les_grammes_qui_ecrasent_le_bec(graine):
    e = rejouer(graine, "def partager_en_signes", "X_manchots = ", "echelles = ")
    (X, y), (X_test, y_test), en_kg = e["oiseaux"], e["oiseaux_test"], [1, 1e-3]
    brute, reduite = e["echelles"].values()
    assert set(brute.predict(X_test)) == {-1}
    assert reduite.score(X_test, y_test) > 0.9
    assert clone(brute).fit(X * en_kg, y).score(X_test * en_kg, y_test) > 0.88
    scores = clone(reduite).fit(X * en_kg, y).decision_function(X_test * en_kg)
    assert scores == pytest.approx(reduite.decision_function(X_test), abs=1e-2)


def test_sur_les_paraboles_c_est_l_ordonnee_qui_ecrase_l_abscisse():
    e = rejouer(0, "x_par = ", "points_par = ")
    X, y = e["points_par"], e["classes_par"]
    assert e["brute"].score(X, y) < 0.6 < 0.99 < e["reduite"].score(X, y)
    centres = X - X.mean(axis=0)
    assert clone(e["brute"]).fit(centres, y).score(centres, y) < 0.7
    assert clone(e["brute"]).fit(X / X.std(axis=0), y).score(X / X.std(axis=0), y) > 0.95


def test_le_perceptron_a_noyau_separe_le_disque_avec_moins_de_marge(graine):
    e = rejouer(graine, "X_disque = ", "K_disque = ", "compteurs = ")
    X, y, K = e["X_disque"], e["y_disque"], e["K_disque"]
    a = e["compteurs"] * y
    svm = SVC(kernel="precomputed", C=1000).fit(K, y)
    a_svm, supports = svm.dual_coef_[0], np.ix_(svm.support_, svm.support_)
    marge = min(y * e["score_perceptron"](X)) / np.sqrt(a @ K @ a)
    assert 0 < marge < 1 / np.sqrt(a_svm @ K[supports] @ a_svm)


def test_des_bosses_etroites_s_affaissent_entre_les_points_du_sinus(graine, monkeypatch):
    if graine:
        x = 0.2 * np.arange(20)
        y = np.sin(x) + np.random.default_rng(graine).uniform(-0.05, 0.05, 20)
        monkeypatch.setattr(donnees, "sinus", lambda: (x, y))
    e = rejouer(graine, "x_sinus, y_sinus = ")
    grille, dedans = e["grille"], (e["grille"] >= 0) & (e["grille"] <= 3.8)
    larges, etroites = (max(abs(c - np.sin(grille))[dedans]) for c in e["courbes"].values())
    assert larges < 0.06 and etroites > 0.4
    assert all(abs(courbe[-1]) < 0.01 for courbe in e["courbes"].values())


def test_les_noyaux_lisent_mieux_les_chiffres(graine):
    e = rejouer(graine, "lecteurs = ")
    lineaire, *autres = (np.sum(lus != e["chiffres_test"]) for lus in e["lus"].values())
    assert max(autres) < lineaire < 20


def test_le_noyau_spectral_reconnait_le_motif(graine):
    e = rejouer(graine, "def fragment", "svm_adn = ")
    assert max(e["selon_p"][1]) < 0.82 and min(e["selon_p"][5]) > 0.93
    assert e["selon_p"][12][0] == 1 and e["selon_p"][12][1] < 0.6
    assert np.mean(e["K"][60:] > 0) < 0.01
    # Sans le motif, la même SVM répond au hasard.
    sans_motif = [e["fragment"](-1, e["hasard_adn"]) for _ in e["adn"]]
    K = np.array([[e["k_spectral"](u, v, 5) for v in sans_motif[:60]] for u in sans_motif])
    assert e["svm_adn"].fit(K[:60], e["y_adn"][:60]).score(K[60:], e["y_adn"][60:]) < 0.7


def test_l_intervalle_du_projet_est_optimiste_quand_les_erreurs_sont_rares():
    def couverture(m, q=0.92):
        mesures = np.arange(m + 1) / m
        contient = abs(mesures - q) <= 2 * np.sqrt(mesures * (1 - mesures) / m)
        return binom.pmf(np.arange(m + 1), m, q)[contient].sum()

    assert couverture(84) < 0.92 and couverture(840) == pytest.approx(0.95, abs=0.01)


def test_les_conclusions_du_projet(graine):
    e = rejouer(graine, "etiquetes = ", "def assembler", "retenu = ")
    masse, avec_espece, *meilleurs = (moyenne for _, moyenne, _ in e["bilans"])
    assert avec_espece > masse + 0.15
    *logistiques, lineaire, gaussienne = meilleurs
    assert np.ptp([*logistiques, gaussienne]) < 0.03
    assert abs(gaussienne - lineaire) < (0.02 if graine else 1.1 / 249)
    if not graine:
        assert np.ptp(meilleurs) < 0.03
        assert e["svm_sexe"].best_params_ == {"svc__C": 1000, "svc__gamma": 0.001}
        assert np.sum(e["predits"] != e["sexe_test"]) == 6
    assert 0.85 < e["q_test"] < 0.97 and 0.035 < e["demi_largeur"] < 0.08
    assert (len(e["etiquetes"]), len(e["table_app"]), len(e["table_test"])) == (344 - 11, 249, 84)
    masses = e["table_app"].groupby(["espece", e["sexe_app"]])["masse"].median().unstack()
    assert all(masses["mâle"] > masses["femelle"])
    assert masses["femelle"]["Papou"] > masses["mâle"].drop("Papou").max()
