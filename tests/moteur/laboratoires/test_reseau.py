"""Le modèle du laboratoire `reseau`, comparé à scikit-learn."""

from itertools import product

import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from edition.document.laboratoires import PARAMETRES
from tuteur import donnees

ACTIVATIONS = {"tanh": "tanh", "relu": "relu", "sigmoide": "logistic", "identite": "identity"}
RESEAUX = [([2], "tanh"), *product([[2, 3], [2, 5, 4]], PARAMETRES["reseau"]["activation"].options)]
PAS_D_ADAM = 20


def test_vingt_pas_d_adam_sont_ceux_de_scikit_learn(node, contenu):
    nuage = contenu("reseau")["lunes"]["test"]
    resultats = node(
        """
        import { hasard } from "./commun/hasard.js";
        import { entropieCroisee, Reseau } from "./reseau/modele.js";
        const { nuage, reseaux, repetitions } = entree;
        const sortie = reseaux.map(([tailles, activation]) => {
          const reseau = new Reseau(tailles, activation, hasard(1).uniforme);
          const depart = reseau.couches.map(({ poids }) => [...poids]);
          for (let t = 0; t < repetitions; t++) reseau.apprendre(nuage, [...nuage.y.keys()], 0.05);
          const scores = nuage.X.map((x) => reseau.score(x));
          return { depart, scores, perte: entropieCroisee(scores, nuage.y) };
        });
        """,
        {"nuage": nuage, "reseaux": RESEAUX, "repetitions": PAS_D_ADAM},
    )
    X, y = np.array(nuage["X"]), nuage["y"]
    for (tailles, activation), page in zip(RESEAUX, resultats, strict=True):
        temoin = MLPClassifier(
            tailles[1:],
            ACTIVATIONS[activation],
            alpha=0,
            batch_size=len(y),
            learning_rate_init=0.05,
            epsilon=1e-7,
            random_state=0,
        ).partial_fit(X, y, classes=[0, 1])
        # Ce premier pas n'a servi qu'à créer les couches : on repart des poids de la page.
        del temoin._optimizer
        couches = [np.reshape(p, (-1, n + 1)) for p, n in zip(page["depart"], tailles, strict=True)]
        temoin.coefs_ = [couche[:, :-1].T.copy() for couche in couches]
        temoin.intercepts_ = [couche[:, -1].copy() for couche in couches]
        for _ in range(PAS_D_ADAM):
            temoin.partial_fit(X, y)
        probabilites = temoin.predict_proba(X)[:, 1]
        assert 1 / (1 + np.exp(-np.array(page["scores"]))) == pytest.approx(probabilites)
        assert page["perte"] == pytest.approx(log_loss(y, probabilites))


@pytest.mark.parametrize("nom", ["cercles", "quadrants"])
def test_les_points_sont_ceux_du_chapitre(contenu, nom):
    X_app, X_test, y_app, y_test = donnees.decouper(*getattr(donnees, nom)())
    for part, X, y in (("entrainement", X_app, y_app), ("test", X_test, y_test)):
        assert np.allclose(contenu("reseau")[nom][part]["X"], X, atol=1e-4)
        assert contenu("reseau")[nom][part]["y"] == y.tolist()


def test_les_attributs_et_le_bruit_sont_ceux_annonces(node, contenu):
    jeu = contenu("reseau")["quadrants"]
    page = node(
        """
        import { bruiter } from "./commun/points.js";
        import { Entrainement } from "./reseau/entrainement.js";
        const { representer } = new Entrainement(entree.jeu, entree.reglage);
        const { X } = bruiter(entree.jeu, 0.5).entrainement;
        const sortie = { entrees: entree.jeu.entrainement.X.map(representer), X };
        """,
        {"jeu": jeu, "reglage": reglage(",".join(PARAMETRES["reseau"]["attributs"].options))},
    )
    X = np.array(jeu["entrainement"]["X"])
    attributs = np.column_stack([X, X**2, X.prod(axis=1), (X**2).sum(axis=1)])
    assert np.allclose(page["entrees"], (attributs - attributs.mean(0)) / attributs.std(0))
    assert (page["X"] - X).std(axis=0) / X.std(axis=0) == pytest.approx([0.5, 0.5], abs=0.04)


def test_le_resultat_ne_depend_pas_du_rythme_de_l_animation(node, contenu):
    d_un_trait, par_a_coups, autre_graine = node(
        """
        import { Entrainement } from "./reseau/entrainement.js";
        const essais = ["1", "1", "2"].map((graine) =>
          new Entrainement(entree.jeu, { ...entree.reglage, couches: "2", graine }));
        let appels = 0;
        for (let e = 0; e < 5; e += 0.37) essais[1].avancer(e, () => ++appels % 4 > 0);
        for (const essai of essais) essai.avancer(5);
        const sortie = essais.map(({ historique }) => historique);
        """,
        {"jeu": contenu("reseau")["cercles"], "reglage": reglage("x1,x2")},
    )
    assert len(d_un_trait) == 6
    assert d_un_trait == par_a_coups != autre_graine


def test_les_experiences_du_chapitre_donnent_ce_qu_il_annonce(node, contenu):
    carres = "x1,x2,x1carre,x2carre"
    une_couche = reglage("x1,x2") | {"couches": "1", "epoques": "300"}
    deux_couches = reglage("x1,x2") | {"couches": "2", "unites": "8"}
    reussites = [
        reglage(carres),
        une_couche | {"unites": "3"},
        deux_couches | {"donnees": "spirale", "epoques": "500"},
    ]
    echecs = [
        reglage(carres) | {"donnees": "quadrants"},
        une_couche | {"unites": "2"},
        deux_couches | {"activation": "identite"},
        reglage(f"{carres},x1x2") | {"donnees": "spirale"},
    ]
    exactitudes = node(
        """
        import { Entrainement } from "./reseau/entrainement.js";
        const sortie = entree.reglages.map((reglage) => {
          const essai = new Entrainement(entree.jeux[reglage.donnees], reglage);
          essai.avancer(+reglage.epoques);
          return essai.historique.at(-1).test.exactitude;
        });
        """,
        {"jeux": contenu("reseau"), "reglages": reussites + echecs},
    )
    assert min(exactitudes[: len(reussites)]) > 0.97
    assert max(exactitudes[len(reussites) :]) < 0.9


def reglage(attributs):
    return {nom: p.defaut for nom, p in PARAMETRES["reseau"].items()} | {"attributs": attributs}
