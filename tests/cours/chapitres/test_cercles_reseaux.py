"""Ce que le chapitre des cercles dit de ses réseaux, sur cinq tirages et une fois la cause ôtée."""

import math

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from tuteur import donnees

pytestmark = pytest.mark.long
cinq_graines = pytest.mark.parametrize("graine", [42, 1, 2, 3, 7])
X, Y = donnees.cercles()


def essayer(X=X, y=Y, **reglages):
    """Le réseau, ses pertes de validation et son exactitude de test."""
    from tuteur.entrainement import entrainer

    X_app, X_test, y_app, y_test = donnees.decouper(X, y)
    reseau, historique = entrainer(X_app, y_app, **reglages)
    exactitude = np.mean((np.ravel(reseau(X_test)) > 0.5) == y_test)
    return reseau, np.array(historique["val_loss"]), exactitude


def decollage(**reglages):
    """La première époque où la perte de validation passe sous 0,3."""
    return min(np.flatnonzero(essayer(**reglages)[1] < 0.3), default=math.inf)


@cinq_graines
def test_la_recette_de_la_lecon_separe_les_anneaux_sans_arret_precoce(cellules, graine):
    (source,) = (c.source for c in cellules("cercles") if "set_random_seed(42)" in c.source)
    X_app, X_test, y_app, y_test = donnees.decouper(X, Y)
    espace = {"X_app": X_app, "y_app": y_app}
    exec(source.replace("seed(42)", f"seed({graine})"), espace)
    assert len(espace["historique"]["loss"]) == 60
    assert espace["reseau"].evaluate(X_test, y_test, verbose=0)[1] >= 0.99


@cinq_graines
def test_le_meme_reseau_reussit_partout(graine):
    for jeu in (donnees.quadrants(), (X + np.array([1, 0.5]), Y), (X @ [[3, 2], [2, 3]], Y)):
        assert essayer(*jeu, graine=graine)[2] >= 0.95


@cinq_graines
def test_la_frontiere_ne_s_ecarte_du_cercle_que_dans_un_couloir_vide(graine):
    def irregularite(reseau):
        z = np.outer(np.exp(2j * np.pi * np.arange(36) / 36), np.linspace(0, 1, 200)).ravel()
        dedans = np.asarray(reseau(np.column_stack([z.real, z.imag]))).reshape(36, 200) > 0.5
        return dedans.mean(axis=1).std()

    serres = X.copy()
    serres *= (np.where(Y, 0.62, 0.74) / np.linalg.norm(serres, axis=1))[:, None]
    comble = essayer(np.vstack([X, serres]), np.tile(Y, 2), graine=graine)[0]
    assert irregularite(comble) < irregularite(essayer(graine=graine)[0])


@cinq_graines
def test_la_sigmoide_est_lente_a_cause_de_sa_pente(graine):
    import keras

    assert decollage(graine=graine) <= 20 and decollage(activation="relu", graine=graine) <= 20
    assert 30 <= decollage(activation="sigmoid", epoques=80, patience=80, graine=graine) < 80
    assert decollage(activation=lambda s: keras.ops.sigmoid(4 * s), graine=graine) <= 22


def test_l_arret_precoce_peut_tuer_un_reseau_sur_son_plateau():
    _, pertes, exactitude = essayer(activation="sigmoid", graine=3)
    assert len(pertes) < 20 and exactitude < 0.7
    assert essayer(activation="sigmoid", patience=60, graine=3)[2] >= 0.99


def test_relu_echoue_de_l_ordre_d_une_fois_sur_dix():
    assert 1 <= sum(essayer(activation="relu", graine=g)[2] < 0.95 for g in range(40)) <= 10


def test_relu_echoue_parce_que_ses_rares_unites_s_eteignent():
    reseau, pertes, _ = essayer(activation="relu", graine=0)
    assert not np.any(reseau.layers[1](reseau.layers[0](donnees.decouper(X, Y)[0])))
    assert pertes[-1] == pytest.approx(math.log(2), abs=0.01)
    assert essayer(activation="leaky_relu", graine=0)[2] >= 0.99
    assert essayer(activation="relu", couches=[16, 16], graine=0)[2] >= 0.99


@cinq_graines
def test_un_reseau_a_besoin_d_entrees_standardisees(graine):
    mesures, benigne = load_breast_cancer(return_X_y=True)
    mesures, y = mesures[:, 23:25], 1 - benigne
    assert essayer(mesures, y, graine=graine)[2] == pytest.approx(benigne.mean(), abs=0.01)
    assert essayer(scale(mesures), y, graine=graine)[2] > 0.94


def test_trois_unites_suffisent_souvent_et_deux_jamais():
    def notes(unites):
        return [essayer(couches=[unites], epoques=150, graine=g)[2] for g in (42, 1, 2, 3, 7)]

    assert sum(note >= 0.99 for note in notes(3)) in (3, 4)
    assert max(notes(2)) < 0.95


@cinq_graines
def test_le_grand_reseau_ne_surapprend_que_s_il_y_a_du_bruit(graine):
    from tuteur.entrainement import entrainer

    def remontee(bruit, inutiles):
        points, y = make_circles(250, factor=0.35, noise=bruit, random_state=graine)
        points = np.hstack([points, np.random.default_rng(graine).normal(0, 0.5, (250, inutiles))])
        _, historique = entrainer(points, y, [32, 32], "relu", 100, 100, graine)
        assert historique["loss"][-1] < 0.2
        return np.mean(historique["val_loss"][-10:]) - min(historique["val_loss"])

    assert remontee(0.25, 3) > 0.05 and remontee(0.06, 0) < 0.001


@cinq_graines
def test_sur_les_chiffres_le_reseau_bat_les_pixels_bruts(graine):
    pixels, chiffres = donnees.chiffres()
    ordre = np.random.default_rng(graine).permutation(len(chiffres))
    pixels, y = pixels[ordre] / 16, (chiffres[ordre] >= 5).astype(int)
    X_app, X_test, y_app, y_test = donnees.decouper(pixels, y)
    lineaire = LogisticRegression(max_iter=1000).fit(X_app, y_app).score(X_test, y_test)
    assert lineaire < 0.95 < essayer(pixels, y, couches=[32], graine=graine)[2]
