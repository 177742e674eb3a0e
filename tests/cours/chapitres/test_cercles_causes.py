"""Les explications du chapitre : on ôte la cause, et l'effet cesse sur cinq tirages."""

import math

import numpy as np
import pytest
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss, roc_auc_score
from sklearn.model_selection import (
    cross_val_predict,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from tuteur import acquis, donnees

pytestmark = pytest.mark.parametrize("graine", [42, 1, 2, 3, 4])


def anneaux(graine, m=1200, bruit=0.06):
    return make_circles(m, factor=0.35, noise=bruit, random_state=graine)


def quadrants(graine, m=800):
    X = np.random.default_rng(graine).uniform(-6, 6, (m, 2))
    return X, (X.prod(axis=1) > 0).astype(int)


def tumeurs(graine):
    X, benigne = load_breast_cancer(return_X_y=True)
    y = 1 - benigne
    return train_test_split(X[:, 23:25], y, test_size=0.25, random_state=graine, stratify=y)


def polynomial(degre, C=1):
    monomes = PolynomialFeatures(degre, include_bias=False)
    return make_pipeline(monomes, LogisticRegression(C=C, max_iter=5000))


def standardise():
    return make_pipeline(StandardScaler(), LogisticRegression())


def radial(X):
    return (X**2).sum(axis=1, keepdims=True)


def test_la_droite_hesite_a_cause_des_points_opposes(graine):
    X, y = anneaux(graine)
    assert LogisticRegression().fit(X, y).predict_proba(X) == pytest.approx(0.5, abs=0.03)
    gardes = (X[:, 0] > 0) == y
    assert LogisticRegression().fit(X[gardes], y[gardes]).predict_proba(X).max() > 0.99


def test_c_est_le_carre_qui_etale_l_anneau_exterieur(graine):
    X, y = anneaux(graine)
    r = radial(X)
    assert r[y == 0].std() > 2.5 * r[y == 1].std()
    assert np.sqrt(r[y == 0]).std() == pytest.approx(np.sqrt(r[y == 1]).std(), rel=0.15)


def test_le_degre_2_retrouve_r_et_ne_doute_pas_loin_des_donnees(graine):
    X_app, X_test, y_app, y_test = donnees.decouper(*anneaux(graine))
    modele = polynomial(2).fit(X_app, y_app)
    x1, x2, carre_1, croise, carre_2 = modele[-1].coef_[0]
    assert modele.score(X_test, y_test) == 1
    assert carre_1 == pytest.approx(carre_2, rel=0.05)
    assert max(abs(x1), abs(x2), abs(croise)) < -carre_1 / 20
    assert modele.predict_proba([[10, 10]])[0, 1] < 1e-100


def test_la_penalite_regle_l_assurance_et_guere_le_seuil(graine):
    X, y = anneaux(graine, 900)
    modeles = [LogisticRegression(C=C).fit(radial(X), y) for C in (0.01, 1, 100)]
    w, b = np.transpose([(m.coef_[0, 0], m.intercept_[0]) for m in modeles])
    assert (w[1:] < 1.5 * w[:-1]).all() and np.ptp(b / w) < 0.1
    rayons = np.linspace(0, 1.3, 20_000)
    hesitations = [np.sum(abs(expit(t * (w[1] * rayons**2 + b[1])) - 0.5) < 0.4) for t in (1, 10)]
    assert hesitations[0] / hesitations[1] == pytest.approx(10, rel=0.1)


def test_le_surapprentissage_vient_du_degre_du_petit_effectif_et_de_la_faible_penalite(graine):
    def pertes(degre, C, m=100):
        donnees_floues = anneaux(graine, m, 0.25)
        notes = cross_validate(
            polynomial(degre, C), *donnees_floues, scoring="neg_log_loss", return_train_score=True
        )
        return -notes["train_score"].mean(), -notes["test_score"].mean()

    apprentissage, validation = np.transpose([pertes(6, C) for C in (0.01, 1, 10, 10_000)])
    assert (np.diff(apprentissage) < 0).all()
    assert validation[0] > 0.6 and validation[1:3].min() < 0.45 and validation[3] > math.log(2)
    assert pertes(2, 10_000)[1] < 0.55 and pertes(6, 10_000, m=1500)[1] < 0.45


def test_c_est_la_penalite_qui_fait_ignorer_le_petit_attribut(graine):
    X, _, y, _ = tumeurs(graine)

    def note(modele, colonnes=2):
        return cross_val_score(modele, X[:, :colonnes], y).mean()

    brut = note(LogisticRegression())
    assert brut == pytest.approx(note(LogisticRegression(), colonnes=1), abs=0.005)
    assert note(LogisticRegression(C=1e6, tol=1e-8, max_iter=1000)) > brut + 0.025
    assert note(standardise()) > brut + 0.025


def test_le_meilleur_seuil_vient_du_prix_des_erreurs(graine):
    X_app, X_test, y_app, y_test = tumeurs(graine)
    p = cross_val_predict(standardise(), X_app, y_app, method="predict_proba")[:, 1]

    def meilleur(prix):
        return min((0.1, 0.2, 0.3, 0.5), key=lambda t: acquis.cout_au_seuil(y_app, p, t, prix))

    assert (meilleur(5), meilleur(1)) == (0.2, 0.5)
    assert roc_auc_score(y_app, p) > 0.97 > 0.8 > roc_auc_score(y_app, X_app[:, 1]) > 0.7
    p_test = standardise().fit(X_app, y_app).predict_proba(X_test)[:, 1]
    (FP, VP), (FP_bas, VP_bas) = (confusion_matrix(y_test, p_test > t)[:, 1] for t in (0.5, 0.2))
    assert VP_bas > VP and VP_bas / (VP_bas + FP_bas) < VP / (VP + FP)


def test_le_sans_faute_du_test_doit_a_la_chance(graine):
    X, _, y, _ = tumeurs(graine)
    p = cross_val_predict(standardise(), X, y, method="predict_proba")[:, 1]
    assert np.sum(p[y == 1] <= 0.2) in ([5] if graine == 42 else range(2, 9))


def test_l_intervalle_simple_ne_faillit_que_si_les_erreurs_sont_rares(graine):
    def couvertures(q, m):
        succes = np.random.default_rng(graine).binomial(m, q, 2000)
        observes = succes / m
        simple = abs(observes - q) <= 1.96 * np.sqrt(observes * (1 - observes) / m)
        bornes = {k: acquis.intervalle_de_wilson(k, m) for k in set(succes)}
        return simple.mean(), np.mean([bornes[k][0] <= q <= bornes[k][1] for k in succes])

    assert couvertures(0.89, 150) == pytest.approx((0.95, 0.95), abs=0.025)
    simple, wilson = couvertures(0.98, 53)
    assert simple < 0.7 and wilson > 0.89


def test_le_seuil_des_quadrants_glisse_a_cause_de_la_penalite(graine):
    X, y = quadrants(graine)
    Z_app, Z_test, y_app, y_test = donnees.decouper(X.prod(axis=1, keepdims=True), y)
    penalise, libre = (LogisticRegression(C=C).fit(Z_app, y_app) for C in (1, 1e6))
    assert 0.97 <= penalise.score(Z_test, y_test) <= 1
    assert libre.score(Z_app, y_app) == libre.score(Z_test, y_test) == 1
    assert LogisticRegression().fit(radial(X), y).score(radial(X), y) < 0.56


def test_le_degre_2_manque_les_axes_faute_d_exemples_et_non_par_sa_penalite(graine):
    neufs = quadrants(0, 50_000)
    X, X_test, y, y_test = donnees.decouper(*quadrants(graine))
    libre = polynomial(2, 1e6).fit(X, y)
    erreur = 1 - libre.score(*neufs)
    assert libre.score(X, y) == 1 and erreur > 0.001
    assert 1 - polynomial(2, 1e6).fit(*quadrants(graine, 10_000)).score(*neufs) < erreur / 2
    assert graine != 42 or libre.score(X_test, y_test) == 0.99


def test_sur_les_quadrants_une_droite_ne_s_ecarte_du_hasard_que_decalee(graine):
    X, _, y, _ = donnees.decouper(*quadrants(graine))
    neufs = quadrants(0, 50_000)
    decalee, centree = (LogisticRegression(fit_intercept=b).fit(X, y) for b in (True, False))
    assert abs(decalee.score(*neufs) - 0.5) > 0.04
    assert centree.score(*neufs) == pytest.approx(0.5, abs=0.01)
    assert log_loss(y, decalee.predict_proba(X)) == pytest.approx(math.log(2), abs=0.005)


def test_chaque_attribut_fait_main_ne_reussit_que_chez_lui(graine):
    X, y = anneaux(graine)
    jeux = [(X, y), (X + np.array([1, 0.5]), y), (X @ [[3, 2], [2, 3]], y), quadrants(graine)]
    reussites = {
        lambda X: X: [0, 0, 0, 0],
        radial: [1, 0, 0, 0],
        lambda X: X.prod(axis=1, keepdims=True): [0, 0, 0, 1],
        lambda X: np.hstack([X, radial(X)]): [1, 1, 0, 0],
        PolynomialFeatures(2, include_bias=False).fit_transform: [1, 1, 1, 1],
    }
    for phi, attendues in reussites.items():
        for (points, classes), attendue in zip(jeux, attendues, strict=True):
            Z_app, Z_test, y_app, y_test = donnees.decouper(phi(points), classes)
            note = LogisticRegression(max_iter=1000).fit(Z_app, y_app).score(Z_test, y_test)
            assert (note > 0.95) == attendue


def test_k_plis_changent_de_classe_plus_qu_une_couche_de_2k_unites(graine):
    x, hasard = np.linspace(0, 1, 10_000), np.random.default_rng(graine)
    h = x
    for k in range(1, 9):
        h = 2 * np.maximum(0, h) - 4 * np.maximum(0, h - 0.5)
        assert np.diff(h > 0.5).sum() == 2**k
        w, b, v = hasard.normal(size=(3, 2 * k))
        score = np.maximum(0, np.outer(x, w) + b) @ v
        assert np.diff(score > np.median(score) + 1e-9).sum() <= 2 * k + 1
