"""Les valeurs du programme, comparées à ce qu'affiche le chapitre sur la régression."""

import pytest

from tuteur import acquis, donnees

VALEURS = {
    'print("taille moyenne :"': [172.5, 71],
    "a_tailles, b_tailles = ": [686 / 825, -3984 / 55, 491 / 825, 60.606, 77.236, 93.867],
    "trajet_explosif = ": [5184.2, 2.4842],
    "courbure = 2 *": [59925, -4.99],
    "trajet_lent = ": [36.69],
    "a_std, b_std = ": [71, 491 / 825],
    "acquis.retour_aux_unites": [686 / 825, -3984 / 55] * 2,
    "mu_max = ": [3.3374e-5, 4.353e6],
    "donnees.heures_notes()": [0.997920, 0.996174, -0.998669, 0.997920],
    '("droite y = 0", 0, 0)': [0.995844, -35.2025],
    "donnees.entrainement()": [122 / 7, 152 / 7, 0.984652],
    "acquis.inverse_2x2": [-3984 / 55, 686 / 825],
    "parabole = acquis": [0.999559],
    "w_sinus = ": [-0.08243, 1.49848, -0.60386, 0.0442],
    "polynomes, lignes = ": [0.251030, 0.981121, 0.992701, 0.996648, 0.997821],
    "erreurs_loo = ": [5],
    "np.mean(x_np)": [172.5, 71],
    "modele.fit(X_np, y_np)": [686 / 825, -3984 / 55, 60.606, 77.236, 93.867, 0.995844],
    "pente_totale = ": [2.238095, 2.252468],
    "manchots = donnees.manchots()": [344, 2, 2, 2, 2, 11],
    "apprentissage, test = ": [223, 119],
    "carres_caches = ": [0.77, 0.96],
    "dernier = ": [95],
    '("toutes espèces", table)': [0.871, -0.235, 0.391, 0.654, 0.643],
}
# Ces cellules n'affichent que trois chiffres significatifs.
TOLERANCES = {"trajet_explosif = ": 2e-3}


@pytest.mark.parametrize("extrait", VALEURS)
def test_la_cellule_affiche_dans_l_ordre_les_valeurs_du_programme(affiche, extrait):
    nombres = affiche("regression", extrait)
    restants = iter(nombres)
    for valeur in VALEURS[extrait]:
        assert pytest.approx(valeur, rel=TOLERANCES.get(extrait, 3e-6)) in restants, nombres


def test_l_erreur_explose_d_un_facteur_25(affiche):
    erreurs = affiche("regression", "trajet_explosif = ")[2::3]
    assert erreurs[4] / erreurs[3] == pytest.approx(25, abs=0.2)


def test_le_pas_constant_fluctue_et_le_pas_decroissant_se_pose(affiche):
    bas, haut, *decroissant = affiche("regression", "sgd_constant = ")
    assert haut - bas > 0.3
    assert decroissant == [0.595, 0.595]


def test_le_plan_est_celui_de_scikit_learn(affiche):
    nombres = affiche("regression", "w_manchots = ")
    assert nombres[:3] == nombres[3:6]


def test_la_parabole_est_la_meme_avec_et_sans_numpy(affiche):
    assert affiche("regression", "w_courbe = ") == affiche("regression", "parabole = acquis")[:3]


def test_une_colonne_doublee_partage_sa_pente(affiche):
    pente, *moities = affiche("regression", "for colonnes in ")
    assert moities == pytest.approx([pente / 2] * 2, abs=0.01)


def test_les_reponses_du_laboratoire_decrivent_les_descentes():
    x, y = donnees.tailles_masses()
    z = acquis.standardiser(x)

    def erreurs(abscisses, alpha, iterations):
        trajet = acquis.descente_gradient(abscisses, y, alpha, iterations)
        return [acquis.mse(abscisses, y, a, b) for a, b in trajet]

    a, b = acquis.descente_gradient(x, y, 3e-5, 10_000)[-1]
    assert acquis.mse(x, y, a, b) > 36
    assert 0 < b / acquis.regression_lineaire(x, y)[1] < 0.01
    divergente = erreurs(x, 3.4e-5, 200)
    assert divergente == sorted(set(divergente))
    assert erreurs(z, 0.1, 20) == pytest.approx(erreurs(z, 0.9, 20))
    _, double, retour = acquis.descente_gradient(z, y, 1, 2)
    assert double == pytest.approx([2 * v for v in acquis.regression_lineaire(z, y)])
    assert retour == pytest.approx((0, 0), abs=1e-9)


def test_la_conclusion_du_projet_suit_ses_resultats(affiche):
    etalon, _, r2_etalon, droite, _, _, retenu, residu, _ = affiche("regression", "retenu = min(")
    assert r2_etalon < 0
    assert etalon / droite == pytest.approx(2, abs=0.1)
    assert retenu == pytest.approx(300, abs=25)
    assert -90 < residu < -80
