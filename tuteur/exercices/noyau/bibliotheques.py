"""Entraîner et régler une SVM avec scikit-learn."""

from typing import Any

from tuteur.bibliotheques import Epreuve, Epreuves, Recette, Releve, estimateurs, juges
from tuteur.exercices import Hasard, declarer, np

_APPRIS = 240


def _epreuve(description: str, X: Any, score: Any, cause: str) -> Epreuve:
    y = np.where(score > 0, 1, -1)
    return Epreuve(
        f"{_APPRIS} exemples, {description}",
        {"X": X[:_APPRIS], "y": y[:_APPRIS], "nouveaux": X[_APPRIS:]},
        {"classes": y[_APPRIS:], "cause": cause},
    )


def _disparates(hasard: Hasard) -> Epreuves:
    tirage = juges.generateur(hasard)
    for echelles in ([0.01, 1, 1000], [500, 0.2, 30]):
        X = tirage.uniform(-1, 1, (1500, 3))
        score = 0.6 - X[:, 0] ** 2 - X[:, 1] ** 2
        nets = abs(score) > 0.15
        cause = "Avez-vous gardé les valeurs par défaut de `C` et de `gamma` ?"
        yield _epreuve(
            "sur trois colonnes d'échelles très différentes",
            (X[nets] + 3) * echelles,
            score[nets],
            cause,
        )


def _juger_svm(
    releve: Releve, classes: Any, cause: str, seuil: float = 0.9, **_: Any
) -> str | None:
    if not (svm := releve["svm"]):
        return "Votre modèle ne contient pas de SVM à noyau : l'énoncé demande `SVC`."
    if svm["noyau"] in ("linear", "poly", "sigmoid"):
        return f"Votre noyau est `{svm['noyau']}` ; le noyau gaussien s'appelle `rbf`."
    if max(svm["etendues"]) > 20 * min(svm["etendues"]):
        return (
            "Votre SVM reçoit des colonnes d'échelles très différentes : la plus étalée décide "
            "seule des distances. Standardisez chaque colonne."
        )
    return juges.juger_classifieur(releve, classes, seuil, cause)


def _problemes(hasard: Hasard) -> Epreuves:
    """Aucun couple (C, γ) ne convient à tous ces problèmes."""
    tirage = juges.generateur(hasard)
    m = _APPRIS + 400

    cases = tirage.integers(5, size=(m, 2))
    X = (cases + tirage.normal(0, 0.1, (m, 2))) * [1, 300]
    cause = (
        "Cette frontière très découpée demande un grand γ ou un grand C : essayez toute la grille."
    )
    yield _epreuve("en damier", X, cases.sum(axis=1) % 2, cause)

    signes = tirage.choice([-1, 1], m)
    X = tirage.normal(0.4 * signes[:, None], 1, (m, 20))
    cause = "Avec tant de colonnes, il faut un petit γ : essayez toute la grille."
    yield _epreuve("sur vingt colonnes bruitées", X, signes, cause)

    X = tirage.normal(0, 1, (m, 6))
    X[:, 0] = X[:, 1] + 0.03 * signes
    cause = "Cette marge étroite demande un grand C et un petit γ : essayez toute la grille."
    yield _epreuve("de deux classes très proches", X, signes, cause)


def _juger_reglage(releve: Releve, y: Any, classes: Any, cause: str, **_: Any) -> str | None:
    if juges.exactitude(releve["sur_les_appris"], y) > 0.98:
        cause = (
            "Il a pourtant appris ses exemples par cœur : il faut essayer toute la grille, et "
            "juger chaque couple sur des plis de validation, non sur les exemples appris."
        )
    if reproche := _juger_svm(releve, classes, cause, seuil=0.8):
        return reproche
    if releve["recherche_sans_preparation"]:
        return (
            "La standardisation précède la recherche : elle a vu les plis de validation. Donnez "
            "à la recherche le pipeline entier."
        )
    return None


def _svm() -> Any:
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    return Pipeline([("echelle", StandardScaler()), ("svm", SVC())])


def _regler(X: Any, y: Any) -> Any:
    from sklearn.model_selection import GridSearchCV

    grille = {"svm__C": [1, 10, 1000], "svm__gamma": np.logspace(-2, 1, 4)}
    return GridSearchCV(_svm(), grille).fit(X, y).best_estimator_


declarer(
    Recette(
        "svm_standardisee",
        parametres="X, y",
        bibliotheques=["sklearn"],
        oracle=lambda X, y: _svm().fit(X, y),
        epreuves=_disparates,
        lecteur=estimateurs.lire_classifieur,
        juge=_juger_svm,
        reussite="Votre SVM classe bien de nouveaux points, quelles que soient leurs unités.",
        indices=[
            "Que devient la distance entre deux points si une colonne vaut mille fois les autres ?",
            "Les nouveaux points doivent subir la même transformation : c'est le rôle du pipeline.",
        ],
    ),
    Recette(
        "regler_svm",
        parametres="X, y",
        bibliotheques=["sklearn"],
        oracle=_regler,
        epreuves=_problemes,
        lecteur=estimateurs.lire_classifieur,
        juge=_juger_reglage,
        reussite="Votre recherche trouve un bon couple pour trois problèmes très différents.",
        indices=[
            "`GridSearchCV` reçoit un modèle, ou un pipeline, et un dictionnaire de listes.",
            "Dans un pipeline, un paramètre se nomme `etape__parametre` : voyez `get_params()`.",
        ],
    ),
)
