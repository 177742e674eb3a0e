"""Quand le texte donne une cause, l'ôter ôte l'effet ; ce qui dépend d'un tirage tient sur cinq."""

import random

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from tuteur import acquis, donnees

X_VU, X_NEUF = np.linspace(-3, 3, 15), np.linspace(-3, 3, 500)
TAILLES, MASSES = map(np.array, donnees.tailles_masses())
X_SINUS, Y_SINUS = map(np.array, donnees.sinus())


@pytest.fixture(params=[0, *(pytest.param(g, marks=pytest.mark.long) for g in range(1, 6))])
def graine(request):
    return request.param


@pytest.fixture(scope="module")
def table():
    table = donnees.manchots().dropna(subset=["masse"])
    return table.assign(papou=table.espece == "Papou", jugulaire=table.espece == "Jugulaire")


@pytest.fixture
def partage(table, graine):
    oiseaux = table.query("annee < 2009")
    X, y = oiseaux[["nageoire", "longueur_bec"]].to_numpy(), oiseaux.masse.to_numpy()
    return train_test_split(X, y, test_size=0.3, random_state=graine)


def sinus(x, graine, sigma=0.3):
    return acquis.simuler(np.sin, x, sigma, graine)


def tirages(graine, x=X_VU, nombre=200):
    return np.array([sinus(x, 200 * graine + g) for g in range(nombre)])


def ajustements(x, cibles, degre):
    return np.array([Polynomial.fit(x, y, degre)(X_NEUF) for y in cibles])


def decomposer(predictions):
    return acquis.biais_et_variance(predictions, np.sin(X_NEUF))


def polynomial(degre, modele):
    return make_pipeline(PolynomialFeatures(degre, include_bias=False), StandardScaler(), modele)


def par_pli(modele, X, y, graine, plis=5):
    cv = KFold(plis, shuffle=True, random_state=graine)
    return -cross_val_score(modele, X, y, cv=cv, scoring="neg_mean_squared_error")


def erreurs_cachees(x, y, degre):
    modeles = (Polynomial.fit(np.delete(x, j), np.delete(y, j), degre) for j in range(len(x)))
    return np.array([p(u) - v for p, u, v in zip(modeles, x, y, strict=True)]) ** 2


def mse_finale(x, alpha, iterations):
    return acquis.mse(x, MASSES, *acquis.descente_gradient(x, MASSES, alpha, iterations)[-1])


def test_la_droite_predit_moins_bien_les_personnes_qu_elle_n_a_pas_vues():
    residus = MASSES - Polynomial.fit(TAILLES, MASSES, 1)(TAILLES)
    assert np.all(erreurs_cachees(TAILLES, MASSES, 1) > residus**2)


def test_le_haut_degre_echoue_a_cause_du_bruit(graine):
    def erreurs(sigma):
        vus, neufs = sinus(X_VU, 2 * graine, sigma), sinus(X_NEUF, 2 * graine + 1, sigma)
        return np.array([acquis.deux_erreurs(X_VU, vus, X_NEUF, neufs, d) for d in (1, 3, 12)]).T

    vues, neuves = erreurs(0.3)
    assert vues[0] > vues[1] > vues[2]
    assert neuves[1] < min(neuves[0], neuves[2]) and neuves[2] > 5 * vues[2]
    assert erreurs(0)[1].argmin() == 2
    ecarts = (Polynomial.fit(X_VU, sinus(X_VU, 2 * graine), 12)(X_NEUF) - np.sin(X_NEUF)) ** 2
    assert ecarts[abs(X_NEUF) > 2].mean() > ecarts[abs(X_NEUF) <= 2].mean()


def test_l_erreur_est_la_somme_du_biais_de_la_variance_et_du_bruit(graine):
    cibles, neufs = tirages(graine), tirages(graine + 10, X_NEUF)
    courbes = [ajustements(X_VU, cibles, degre) for degre in (1, 3, 12)]
    biais, variances = np.transpose([decomposer(c) for c in courbes])
    assert biais[0] > 10 * max(biais[1], biais[2], variances[0])
    assert variances[0] < variances[1] < variances[2] / 10
    erreurs = [np.mean((c - neufs) ** 2) for c in courbes]
    assert erreurs == pytest.approx(biais + variances + 0.09, rel=0.03)


def test_le_tableau_ne_prend_pas_le_hasard_des_tirages_pour_du_biais(affiche):
    # Le modèle est linéaire en y : sa courbe moyenne est celle qu'il ajuste sans bruit.
    vrais = [decomposer(ajustements(X_VU, [np.sin(X_VU)], degre))[0] for degre in (1, 3, 12)]
    assert affiche("regression", "def decomposer(")[1::5] == pytest.approx(vrais, abs=1e-3)


def test_mille_points_otent_la_variance_et_laissent_le_biais(graine):
    x = np.linspace(-3, 3, 1000)
    cibles = tirages(graine, x, 20)
    assert decomposer(ajustements(x, cibles, 12))[1] < 0.005
    assert decomposer(ajustements(x, cibles, 1))[0] > 0.15


def test_la_penalite_reduit_les_poids_et_echange_la_variance_contre_du_biais(graine):
    cibles, X = tirages(graine), X_VU[:, None]
    finales = [LinearRegression(), Ridge(0.1), Ridge(100), Ridge(1e12)]
    modeles = [polynomial(12, finale).fit(X, cibles.T) for finale in finales]
    biais, variances = np.transpose([decomposer(m.predict(X_NEUF[:, None]).T) for m in modeles[:3]])
    assert biais[1] < 0.02 < biais[2] and variances[0] > 5 * variances[1] > 5 * variances[2]
    assert (biais + variances).argmin() == 1
    normes = [np.median(np.linalg.norm(m[-1].coef_, axis=1)) for m in modeles]
    assert normes[0] > 50 * normes[1]
    assert np.all(np.diff([np.mean((m.predict(X) - cibles.T) ** 2) for m in modeles]) > 0)
    assert modeles[-1].predict([[1]])[0] == pytest.approx(cibles.mean(axis=1), abs=1e-6)


def test_la_pente_penalisee_suit_la_formule():
    x, y = TAILLES - TAILLES.mean(), MASSES - MASSES.mean()
    assert Ridge(500).fit(TAILLES[:, None], MASSES).coef_ == pytest.approx([x @ y / (x @ x + 500)])


def test_sur_les_manchots_la_penalite_fait_d_abord_croitre_un_poids(partage):
    X, _, y, _ = partage
    poids = [make_pipeline(StandardScaler(), Ridge(p)).fit(X, y)[-1].coef_ for p in (1, 100, 1e4)]
    assert np.all(np.diff(np.linalg.norm(poids, axis=1)) < 0) and poids[1][1] > poids[0][1]


def test_le_plan_a_des_erreurs_voisines_faute_de_parametres(partage, graine):
    X, X_test, y, y_test = partage

    def rapport(modele):
        test = root_mean_squared_error(y_test, modele.fit(X, y).predict(X_test))
        return test / root_mean_squared_error(y, modele.predict(X))

    assert 0.8 < rapport(LinearRegression()) < 1.25
    assert rapport(make_pipeline(StandardScaler(), polynomial(10, LinearRegression()))) > 2
    candidats = (LinearRegression(), polynomial(2, LinearRegression()))
    plan, courbe = (par_pli(candidat, X, y, graine) for candidat in candidats)
    ecarts = plan - courbe
    assert ecarts.min() < 0 < ecarts.max()
    assert abs(ecarts.mean()) < 2 * ecarts.std(ddof=1) / 5**0.5


def test_l_erreur_de_test_bouge_de_quelques_dizaines_de_grammes(table):
    oiseaux, tests, gains = table.query("annee < 2009"), [], []
    for g in range(10):
        X, Xt, y, yt = train_test_split(
            oiseaux[["nageoire", "longueur_bec"]], oiseaux.masse, test_size=0.3, random_state=g
        )
        plan = LinearRegression().fit(X, y)
        tests.append(root_mean_squared_error(yt, plan.predict(Xt)))
        gains.append(tests[-1] < root_mean_squared_error(y, plan.predict(X)))
    assert 15 < np.std(tests) < 50 and any(gains)


def test_la_validation_ecarte_les_degres_trop_bas_et_ne_confirme_pas_les_autres(graine):
    x = np.random.default_rng(2 * graine + 2).uniform(-3, 3, 40)
    y = sinus(x, 2 * graine + 3)
    modeles = (polynomial(degre, LinearRegression()) for degre in range(1, 11))
    erreurs = [par_pli(modele, x[:, None], y, graine).mean() for modele in modeles]
    assert min(erreurs[:2]) > 1.4 * erreurs[2]
    assert min(erreurs[3:]) > 0.8 * erreurs[2]


def test_linear_regression_se_trompe_a_cause_des_echelles():
    X, exact = TAILLES[:, None], Polynomial.fit(TAILLES, MASSES, 3)(TAILLES)
    brut = make_pipeline(PolynomialFeatures(3), LinearRegression())
    assert abs(brut.fit(X, MASSES).predict(X) - exact).max() > 0.05
    assert polynomial(3, LinearRegression()).fit(X, MASSES).predict(X) == pytest.approx(exact)


def test_l_explosion_vient_de_la_courbure_et_l_enlisement_du_decentrage():
    assert mse_finale(TAILLES, 1e-4, 20) > 1e20
    assert mse_finale(TAILLES / 100, 1e-4, 20) < mse_finale(TAILLES, 0, 0)
    # À pas proche du seuil, changer d'unité ne suffit pas ; centrer suffit.
    assert mse_finale(TAILLES / 172.5, 0.45, 100) > 10
    assert mse_finale(TAILLES - 172.5, 0.0045, 1000) == pytest.approx(491 / 825, rel=1e-3)


def test_la_descente_stochastique_fluctue_a_cause_des_residus(graine):
    x = acquis.standardiser(TAILLES)

    def fin(y, pas):
        hasard, a, b, erreurs = random.Random(graine), 0, 0, []
        for alpha in pas:
            ordre = hasard.sample(range(10), 10)
            a, b = acquis.epoque_stochastique(np.take(x, ordre), y[ordre], a, b, alpha)
            erreurs.append(acquis.mse(x, y, a, b))
        return erreurs[-20:]

    assert np.ptp(fin(MASSES, [0.15] * 60)) > 0.1
    assert max(fin(MASSES, 0.15 / np.arange(1, 61))) < 0.597
    assert max(fin(TAILLES - 100, [0.15] * 60)) < 1e-12


def test_la_descente_reste_dans_le_creux_le_moins_profond():
    def descendre(u):
        for _ in range(500):
            u -= 0.01 * (4 * u * (u * u - 1) + 0.5)
        return u, (u * u - 1) ** 2 + u / 2

    (droite, haut), (gauche, bas) = descendre(1.5), descendre(-1.5)
    assert gauche < 0 < droite and bas < haut


def test_le_bec_perd_sa_pente_parce_qu_il_est_correle_a_la_nageoire(partage):
    X, _, y, _ = partage
    nageoire, bec = X.T
    seul = np.polyfit(bec, y, 1)[0]
    assert abs(acquis.regression_multiple(X, y)[2]) < seul / 4
    decorrelee = nageoire - Polynomial.fit(bec, nageoire, 1)(bec)
    assert acquis.regression_multiple(np.c_[decorrelee, bec], y)[2] == pytest.approx(seul)


def test_deux_colonnes_presque_egales_se_partagent_la_pente_au_hasard(graine):
    hasard = np.random.default_rng(graine)
    x = hasard.normal(size=100)
    X, Y = np.c_[x, x + hasard.normal(0, 1e-3, 100)], x[:, None] + hasard.normal(0, 0.3, (100, 30))
    libre, ridge = LinearRegression().fit(X, Y), Ridge(1).fit(X, Y)
    assert libre.coef_[:, 0].std() > 10 and libre.predict(X).std(axis=1).mean() < 0.1
    assert ridge.coef_[:, 0].std() < 0.1


def test_la_bande_couvre_neuf_points_sur_dix_sauf_si_on_la_regle_sur_l_apprentissage(graine):
    y_vu, y_neuf = sinus(X_VU, 6 * graine), sinus(X_NEUF, 6 * graine + 1)
    x = np.random.default_rng(6 * graine + 4).uniform(-3, 3, 100)

    def couverture(degre, x, y):
        p = Polynomial.fit(X_VU, y_vu, degre)
        return np.mean(abs(y_neuf - p(X_NEUF)) <= acquis.demi_largeur(y, p(x), 90))

    for degre in (1, 3, 12):
        assert couverture(degre, x, sinus(x, 6 * graine + 5)) == pytest.approx(0.9, abs=0.08)
    assert couverture(12, X_VU, y_vu) < 0.75


def test_le_refus_tient_aux_echelles_sur_les_tailles_et_aux_arrondis_sur_le_sinus():
    def erreur_sans_seuil(x, y, degre):
        X = np.vander(x.astype(float), degre + 1, increasing=True)
        w = np.linalg.solve(X.T @ X, X.T @ y)
        return abs(w / acquis.regression_stable(x, y, degre) - 1).max()

    assert erreur_sans_seuil(TAILLES, MASSES, 3) < 1e-6
    assert len(acquis.regression_polynomiale(TAILLES / 100, MASSES, 3)) == 4
    assert erreur_sans_seuil(X_SINUS, Y_SINUS, 12) > 1e-2
    assert erreur_sans_seuil(np.array(acquis.standardiser(X_SINUS)), Y_SINUS, 12) < 1e-4


def test_le_bond_de_l_erreur_vient_des_deux_extremites(graine):
    hasard = random.Random(42 + graine)
    y = np.sin(X_SINUS) + [0.1 * (hasard.random() - 0.5) for _ in X_SINUS]
    erreurs = {degre: erreurs_cachees(X_SINUS, y, degre) for degre in range(1, 11)}
    meilleur = min(erreurs, key=lambda degre: erreurs[degre].mean())
    assert 4 <= meilleur <= 7
    assert erreurs[10][[0, -1]].sum() > erreurs[10].sum() / 2
    assert erreurs[10][1:-1].mean() < erreurs[10][[0, -1]].mean() / 10
    assert np.sum(abs(y - Polynomial.fit(X_SINUS, y, 3)(X_SINUS)) > 0.05) > 1


def test_d_autres_bruits_designent_le_plus_souvent_le_degre_4(graine):
    cibles = np.sin(X_SINUS)[:, None] + np.random.default_rng(graine).uniform(
        -0.05, 0.05, (20, 500)
    )
    erreurs = []
    for degre in range(1, 11):
        Q = np.linalg.qr(np.vander(X_SINUS - 1.9, degre + 1))[0]
        caches = (cibles - Q @ Q.T @ cibles) / (1 - (Q**2).sum(axis=1, keepdims=True))
        erreurs.append((caches**2).mean(axis=0))
    assert np.mean(np.argmin(erreurs, axis=0) + 1 == 4) > 0.5


def test_le_modele_complet_gagne_sur_tous_les_plis(table, graine):
    connus = table.query("annee < 2009")
    bec, espece = ["longueur_bec", "hauteur_bec"], ["papou", "jugulaire"]
    seule, avec_espece, avec_bec, complet = (
        par_pli(LinearRegression(), connus[["nageoire", *plus]], connus.masse, graine, 10).mean()
        ** 0.5
        for plus in ([], espece, bec, bec + espece)
    )
    assert complet < min(seule, avec_espece, avec_bec) - 40
    assert 5 < seule - avec_espece < 25 and abs(seule - avec_bec) < 8


def test_la_correlation_des_becs_se_renverse_a_cause_du_melange_des_especes(table):
    becs = table[["longueur_bec", "hauteur_bec"]]
    assert becs.corr().iloc[0, 1] < 0
    assert (becs - becs.groupby(table.espece).transform("mean")).corr().iloc[0, 1] > 0.4
