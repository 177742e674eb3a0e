"""Évaluer un classifieur avec scikit-learn."""

from itertools import combinations
from typing import Any

from tuteur.bibliotheques import Epreuve, Epreuves, Recette, Releve, estimateurs, juges
from tuteur.exercices import Hasard, declarer, montrer, np


def _mesures(y: Any, predictions: Any) -> list[float]:
    vrais_positifs = np.sum((y == 1) & (predictions == 1))
    parts = [vrais_positifs / max(1, np.sum(classes == 1)) for classes in (predictions, y)]
    return [float(mesure) for mesure in (np.mean(y == predictions), *parts)]


def _evaluer(modele: Any, X_app: Any, y_app: Any, X_test: Any, y_test: Any) -> tuple[float, ...]:
    return tuple(_mesures(y_test, modele.fit(X_app, y_app).predict(X_test)))


def _resultats(X_app: Any, y_app: Any, X_test: Any, y_test: Any) -> tuple[Any, dict[str, Any]]:
    """Les trois mesures attendues, et celles que donne chaque faute."""
    from sklearn.linear_model import RidgeClassifier

    def mesurer(*jeux: Any) -> Any:
        return np.array(_evaluer(RidgeClassifier(), *jeux))

    justes = mesurer(X_app, y_app, X_test, y_test)
    inversees = mesurer(X_app, -y_app, X_test, -y_test)
    tout = np.vstack([X_app, X_test]), np.append(y_app, y_test)
    return justes, {
        "La précision et le rappel sont échangés : vérifiez l'ordre de vos résultats, et donnez "
        "les vraies étiquettes avant les prédictions.": justes[[0, 2, 1]],
        "Ces mesures portent sur le jeu d'apprentissage : le modèle est jugé sur ce qu'il a "
        "appris.": mesurer(X_app, y_app, X_app, y_app),
        "Vous entraînez le modèle sur le jeu de test, qui ne doit servir qu'à le juger.": (
            mesurer(X_test, y_test, X_test, y_test)
        ),
        "Vous entraînez le modèle sur les deux jeux : c'est une fuite du test.": (
            mesurer(*tout, X_test, y_test)
        ),
        "Vous prenez −1 pour classe positive.": inversees,
        "Vous faites la moyenne des deux classes : seule compte la classe +1.": (
            (justes + inversees) / 2
        ),
        "Ce sont des pourcentages : l'énoncé demande des nombres entre 0 et 1.": 100 * justes,
    }


def _jeux(hasard: Hasard) -> Epreuves:
    """Des classes inégales et mêlées, retirées jusqu'à ce que chaque faute ait son résultat."""
    tirage = juges.generateur(hasard)
    for m in (40, 90):
        while True:
            y = tirage.permutation(np.where(np.arange(m + 60) % 3, -1, 1))
            X = tirage.normal(0.4 * y[:, None], 1, (len(y), 4))
            jeux = [X[:m], y[:m], X[m:], y[m:]]
            justes, fautes = _resultats(*jeux)
            if not any(
                juges.egaux(*deux, 0.01) for deux in combinations([justes, *fautes.values()], 2)
            ):
                break
        yield Epreuve(
            f"un classifieur linéaire, {m} exemples d'apprentissage et 60 de test",
            {"classification": True, "jeux": jeux},
            {"justes": justes, "fautes": fautes},
        )


def _juger(releve: Releve, justes: Any, fautes: dict[str, Any], **_: Any) -> str | None:
    mesures = releve["mesures"]
    if juges.egaux(mesures, justes, 1e-3):
        return None
    cause = juges.reconnaitre(lambda fautif: juges.egaux(mesures, fautif, 1e-3), fautes)
    attendu, obtenu = (montrer(tuple(np.round(m, 3))) for m in (justes, mesures))
    return f"Attendu : `{attendu}` ; obtenu : `{obtenu}`. {cause}"


declarer(
    Recette(
        "evaluer_classifieur",
        parametres="modele, X_app, y_app, X_test, y_test",
        bibliotheques=["sklearn"],
        oracle=_evaluer,
        epreuves=_jeux,
        lecteur=estimateurs.lire_mesures,
        juge=_juger,
        reussite="Vos trois mesures portent sur des exemples que le modèle n'a pas appris.",
        indices=[
            "Entraînez le modèle sur un jeu, puis demandez-lui ses prédictions sur l'autre.",
            "Les fonctions de `sklearn.metrics` reçoivent les vraies étiquettes en premier.",
        ],
    )
)
