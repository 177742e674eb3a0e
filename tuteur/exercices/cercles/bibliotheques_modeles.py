"""Standardiser sans fuite et assembler un classifieur avec scikit-learn."""

from typing import Any

from tuteur.bibliotheques import Epreuve, Epreuves, Recette, Releve, estimateurs, juges
from tuteur.bibliotheques.juges import egaux
from tuteur.exercices import Hasard, declarer, np

_JEUX = ["X_app", "X_test"]


def _deux_jeux(hasard: Hasard) -> Epreuves:
    tirage = juges.generateur(hasard)
    for m, echelles in ((12, [1, 100]), (40, [0.1, 5, 2000])):
        jeux = [
            tirage.normal(centre, 1, (n, len(echelles))) * echelles
            for centre, n in ((3, m), (4, 5))
        ]
        yield Epreuve(
            f"{m} lignes d'apprentissage et 5 de test", {"arguments": jeux, "noms": _JEUX}
        )


def _standardiser(reference: Any, *jeux: Any, ddof: int = 0) -> tuple[Any, ...]:
    return tuple((X - reference.mean(axis=0)) / reference.std(axis=0, ddof=ddof) for X in jeux)


def _juger_echelles(releve: Releve, arguments: list[Any], **_: Any) -> str | None:
    def observe(jeux: Any) -> bool:
        return all(egaux(releve[nom], jeu) for nom, jeu in zip(_JEUX, jeux, strict=True))

    A, T = arguments
    # Diviser la variance par m − 1, comme pandas, standardise tout aussi bien.
    if any(observe(_standardiser(A, A, T, ddof=ddof)) for ddof in (0, 1)):
        return None
    return juges.reconnaitre(
        observe,
        {
            "Chaque jeu est standardisé avec ses propres moyennes : un même point n'y aurait pas "
            "les mêmes coordonnées. Le test doit subir la transformation apprise sur `X_app`.": (
                _standardiser(A, A) + _standardiser(T, T)
            ),
            "Moyennes et écarts-types sont calculés sur les deux jeux réunis : c'est une fuite, "
            "car le test modifie les données d'apprentissage.": _standardiser(
                np.vstack([A, T]), A, T
            ),
            "Moyennes et écarts-types sont appris sur le jeu de test : c'est une fuite.": (
                _standardiser(T, A, T)
            ),
            "`X_test` est resté dans ses unités d'origine.": (*_standardiser(A, A), T),
            "Rien n'a changé : `transform` renvoie un nouveau tableau, qu'il faut garder.": (A, T),
            "Les deux tableaux sont dans l'ordre inverse.": _standardiser(A, T, A),
            "Vous prenez une seule moyenne pour tout le tableau : il en faut une par colonne.": (
                _standardiser(A.ravel(), A, T)
            ),
            "Les colonnes sont centrées, mais pas divisées par leur écart-type.": (
                [X - A.mean(axis=0) for X in (A, T)]
            ),
        },
        "De chaque colonne, il faut retrancher sa moyenne dans `X_app`, puis diviser par son "
        "écart-type dans `X_app`.",
    )


def _coniques(hasard: Hasard) -> Epreuves:
    """Quelques étiquettes d'apprentissage sont fausses près de la frontière : les poids restent
    finis, même sans pénalité."""
    tirage = juges.generateur(hasard)
    sans_carres = "Une droite ne peut pas entourer une classe : le modèle reçoit-il les carrés ?"
    sans_produit = "Cette frontière demande le produit x₁x₂ : le modèle le reçoit-il ?"
    sans_echelle = (
        "Il réussit pourtant quand les colonnes ont la même échelle : standardisez-les dans le "
        "pipeline."
    )
    for description, forme, echelles, cause in (
        ("un disque", [[1, 0], [0, 1]], [1, 1], sans_carres),
        ("une ellipse inclinée", [[1.5, 1.3], [1.3, 1.5]], [1, 1], sans_produit),
        (
            "un disque, x₁ en millièmes et x₂ en centaines",
            [[1, 0], [0, 1]],
            [1e-3, 100],
            sans_echelle,
        ),
    ):
        X = tirage.uniform(-1.7, 1.7, (1000, 2))
        score = 1.8 - np.einsum("ji,ik,jk->j", X, forme, X)
        y = (score + tirage.logistic(0, 0.15, len(X)) > 0).astype(int)
        nets = np.flatnonzero(abs(score) > 0.3)
        test = nets[nets >= 600]
        X = X * echelles
        yield Epreuve(
            f"600 points, où la classe 1 occupe {description}",
            {"X": X[:600], "y": y[:600], "nouveaux": X[test]},
            {"classes": (score[test] > 0).astype(int), "cause": cause},
        )


def _juger_quadratique(
    releve: Releve, nouveaux: Any, classes: Any, cause: str, **_: Any
) -> str | None:
    if reproche := juges.juger_classifieur(releve, classes, 0.9, cause):
        return reproche
    p = np.array(releve["probabilites"] or [])
    lisibles = (p > 1e-9) & (p < 1 - 1e-9)
    if lisibles.sum() >= 20:
        scores = np.log(p[lisibles] / (1 - p[lisibles]))
        if juges.ecart_au_polynome(nouveaux[lisibles], scores, 2) < 1e-3:
            return None
    return (
        "Votre modèle classe bien, mais ses probabilités ne sont pas la sigmoïde d'un polynôme de "
        "degré 2 : l'énoncé demande une régression logistique sur ces monômes."
    )


def _quadratique(X: Any, y: Any) -> Any:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import PolynomialFeatures, StandardScaler

    return make_pipeline(StandardScaler(), PolynomialFeatures(2), LogisticRegression()).fit(X, y)


declarer(
    Recette(
        "standardiser_sans_fuite",
        parametres="X_app, X_test",
        bibliotheques=["sklearn"],
        oracle=lambda X_app, X_test: _standardiser(X_app, X_app, X_test),
        epreuves=_deux_jeux,
        lecteur=estimateurs.lire_tableaux,
        juge=_juger_echelles,
        reussite="Les deux jeux subissent la même transformation, apprise sans le test.",
        indices=[
            "`fit` apprend les moyennes et les écarts-types ; `transform` les applique.",
            "Il faut un seul `StandardScaler`, et un seul appel à `fit`.",
        ],
    ),
    Recette(
        "classifieur_quadratique",
        parametres="X, y",
        bibliotheques=["sklearn"],
        oracle=_quadratique,
        epreuves=_coniques,
        lecteur=estimateurs.lire_classifieur,
        juge=_juger_quadratique,
        reussite="Votre modèle classe bien de nouveaux points, quelles que soient leurs unités.",
        indices=[
            "Tout ce qui transforme les données doit être une étape du pipeline.",
            "Il en faut trois : fabriquer les monômes, les mettre à la même échelle, classer.",
        ],
    ),
)
