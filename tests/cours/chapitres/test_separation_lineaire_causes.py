"""Quand le TD donne une cause, on l'ôte et l'effet disparaît ; un tirage se refait cinq fois."""

from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron
from sklearn.metrics import confusion_matrix, recall_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

from tuteur import donnees
from tuteur.exercices import catalogue

X_SEPT = np.array([[3, 1], [1, 2], [4, 4], [0, 1], [3, 3], [1, 4], [30, 3]])
Y_SEPT = np.array([1, -1, 1, -1, 1, -1, 1])
chaque_graine = pytest.mark.parametrize(
    "graine", [0, *(pytest.param(graine, marks=pytest.mark.long) for graine in range(1, 6))]
)


def perceptron(X, y, epoques):
    return catalogue()["perceptron"].oracle(X, y, epoques)


def fautes(w, b, X, y):
    return np.sum(y * (X @ w + b) <= 0)


def manchots(espece, *mesures):
    table = donnees.manchots().dropna(subset=["masse"])
    return table[list(mesures)].to_numpy(), np.where(table["espece"] == espece, 1, -1)


@pytest.fixture(scope="module")
def papous():
    return manchots("Papou", "hauteur_bec", "masse")


def detecter(graine):
    X, y = manchots("Jugulaire", "longueur_bec", "nageoire")
    X_app, X_test, y_app, y_test = train_test_split(
        X, y, test_size=0.25, stratify=y, random_state=graine
    )
    modele = make_pipeline(StandardScaler(), Perceptron(random_state=graine))
    return modele.fit(X_app, y_app), X_test, y_test


def test_une_correction_est_un_pas_de_descente_sur_la_perte():
    x, y, depart = np.array([3, 2, 1]), -1, np.array([1, 2, -4])

    def perte(poids):
        return max(0, -y * poids @ x)

    pentes = [(perte(depart + u / 8) - perte(depart - u / 8)) * 4 for u in np.eye(3)]
    *corriges, score = catalogue()["perceptron_a_la_main"].oracle()[1:]
    assert corriges == list(depart - pentes)
    assert y * score - y * depart @ x == x @ x == 14


def test_le_pas_du_perceptron_est_indifferent_parce_qu_on_part_de_zero():
    def frontiere(pas, **depart):
        modele = Perceptron(eta0=pas, shuffle=False, tol=None, max_iter=50)
        modele.fit(X_SEPT, Y_SEPT, **depart)
        return np.append(modele.coef_, modele.intercept_) / pas

    assert frontiere(10) == pytest.approx(frontiere(1))
    lent, rapide = (frontiere(pas, coef_init=[[-9.0, 9.0]]) for pas in (1, 10))
    assert np.linalg.matrix_rank([lent, rapide]) == 2


def test_le_perceptron_corrige_sans_fin_si_les_classes_se_recouvrent(papous):
    X, y = scale(papous[0]), papous[1]
    assert perceptron(X, y, 40)[2] == perceptron(X, y, 20)[2]
    X, y = np.vstack([X, X[0]]), np.append(y, -y[0])
    assert perceptron(X, y, 40)[2] >= perceptron(X, y, 20)[2] + 20


@chaque_graine
def test_la_reference_doit_son_exactitude_au_desequilibre_et_le_perceptron_la_bat(graine):
    modele, X_test, y_test = detecter(graine)
    assert np.sum(y_test == 1) == 17
    assert np.mean(y_test == -1) == pytest.approx(4 / 5, abs=0.01)
    assert modele.score(X_test, y_test) > np.mean(y_test == -1) + 0.05
    assert recall_score(y_test, modele.predict(X_test)) < 1


@pytest.mark.long
def test_le_rappel_change_beaucoup_avec_la_graine():
    rappels = [recall_score(y, modele.predict(X)) for modele, X, y in map(detecter, range(5))]
    assert np.ptp(rappels) > 0.2


@chaque_graine
def test_sur_un_meme_test_le_rappel_du_perceptron_depend_de_l_ordre_des_exemples(graine):
    X, y = manchots("Jugulaire", "longueur_bec", "nageoire")
    X_app, X_test, y_app, y_test = train_test_split(
        X, y, test_size=0.25, stratify=y, random_state=graine
    )

    def etendue(classifieur):
        modeles = (make_pipeline(StandardScaler(), classifieur(random_state=g)) for g in range(12))
        return np.ptp([sum(m.fit(X_app, y_app).predict(X_test[y_test > 0]) > 0) for m in modeles])

    assert etendue(Perceptron) >= 3  # oiseaux trouvés, sur 17
    # Un modèle qui converge vers le minimum de sa perte ne doit presque rien à l'ordre.
    assert etendue(partial(LogisticRegression, solver="sag")) <= 1


def test_deplacer_la_droite_vers_la_gauche_echange_des_cas_manques_contre_des_alertes():
    modele, X, y = detecter(0)
    (_, alertes), (manques, _) = confusion_matrix(y, modele.predict(X))
    (_, alertes_apres), (manques_apres, _) = confusion_matrix(
        y, modele.predict(X + np.array([5, 0]))
    )
    assert manques_apres < manques and alertes_apres > alertes


def test_la_descente_diverge_a_cause_du_pas():
    X, y = np.array([[1, 2, 1], [-1, -1, 2], [-1, 2, 2], [-1, 0, 0]]), np.array([1, -1, 1, -1])

    def ecart(pas):
        w = np.zeros(3)
        for _ in range(2000):
            w -= pas * 2 * (X @ w - y) @ X
        return np.linalg.norm(w - np.array([28, 37, 1]) / 73)

    assert max(ecart(0.01), ecart(0.06), ecart(0.075)) < 1e-6 < 1e6 < ecart(0.076)


def test_les_moindres_carres_se_trompent_parce_que_le_point_lointain_est_trop_bien_classe():
    def ajuster(X, cibles):
        modele = LinearRegression().fit(X, cibles)
        return modele.coef_, modele.intercept_

    w, b = ajuster(X_SEPT[:6], Y_SEPT[:6])
    score = X_SEPT[6] @ w + b
    assert score > 10 and fautes(w, b, X_SEPT, Y_SEPT) == 0
    assert fautes(*ajuster(X_SEPT, Y_SEPT), X_SEPT, Y_SEPT) == 2
    # Le même point, mais dont le grand score ne coûte plus rien.
    assert fautes(*ajuster(X_SEPT, [*Y_SEPT[:6], score]), X_SEPT, Y_SEPT) == 0


def test_la_marge_du_perceptron_n_est_pas_la_plus_grande(papous):
    X, y = scale(papous[0]), papous[1]
    w, b, _ = perceptron(X, y, 100)
    distances = y * (X @ w + b) / np.linalg.norm(w)
    large = SVC(kernel="linear", C=1e6).fit(X, y)
    assert distances[y == -1].min() < 1 / np.linalg.norm(large.coef_) / 2
    assert distances[y == 1].min() > 1.5 * distances[y == -1].min()


@chaque_graine
def test_une_marge_etroite_coute_des_corrections_loin_sous_la_borne(graine):
    hasard, corrections = np.random.default_rng(graine), {}
    for rho in (0.02, 0.05, 0.1, 0.2, 0.5):
        nuages = (P[abs(P[:, 0]) >= rho] for P in hasard.uniform(-1, 1, (5, 300, 8)))
        corrections[rho] = [perceptron(P, np.sign(P[:, 0]), 100)[2] for P in nuages]
        assert max(corrections[rho]) < (3 / rho) ** 2 / 3
    assert np.mean(corrections[0.02]) > np.mean(corrections[0.1]) > np.mean(corrections[0.5])


@chaque_graine
def test_l_echelle_des_mesures_multiplie_les_corrections(papous, graine):
    ordre = np.random.default_rng(graine).permutation(342)
    X, y = papous[0][ordre], papous[1][ordre]
    w, b, brutes = perceptron(X, y, 200)
    assert fautes(w, b, X, y) == 0
    assert 100 * perceptron(scale(X), y, 200)[2] < brutes < 20e6 / 100


def test_dans_l_ordre_de_la_table_une_epoque_apporte_peu_de_corrections(papous):
    X, y = papous
    w, b, corrections = perceptron(X, y, 200)
    assert np.count_nonzero(np.diff(y)) == 2
    assert fautes(w, b, X, y) > 0 and 2 < corrections / 200 < 3
    ordre = np.random.default_rng(0).permutation(342)
    assert perceptron(X[ordre], y[ordre], 10)[2] / 10 > 100
