"""Lire ce que fait un code écrit avec scikit-learn. Rien n'est jugé ici."""

from collections.abc import Iterator
from typing import Any

from tuteur.bibliotheques.appel import Appel, Releve, nombres, refuser
from tuteur.numpy_differe import np
from tuteur.valeurs import ReponseIllisible


def lire_tableaux(appel: Appel, arguments: list[Any], noms: list[str]) -> Releve:
    """Une fonction qui reçoit des tableaux et en renvoie un par nom."""
    resultat = appel(*map(np.array, arguments))
    attendu = f"les tableaux `{', '.join(noms)}`"
    if not isinstance(resultat, list | tuple):
        raise refuser(resultat, attendu)
    if len(resultat) != len(noms):
        raise ReponseIllisible(f"Il faut renvoyer {attendu} : {len(noms)}, et non {len(resultat)}.")
    return {nom: nombres(t, attendu).tolist() for nom, t in zip(noms, resultat, strict=True)}


def lire_mesures(
    appel: Appel, classification: bool, jeux: list[Any], penalite: float = 0
) -> Releve:
    """Une fonction qui reçoit un modèle neuf et quatre tableaux, et renvoie des nombres."""
    from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier

    regresseur = Ridge(alpha=penalite) if penalite else LinearRegression()
    modele = RidgeClassifier() if classification else regresseur
    resultat = appel(modele, *map(np.array, jeux))
    attendu = "trois nombres" if classification else "un nombre"
    return {"mesures": nombres(resultat, attendu).ravel().tolist()}


def lire_degre(appel: Appel, X: Any, y: Any, degres: list[int]) -> Releve:
    resultat = appel(np.array(X), np.array(y), degres)
    if (degre := nombres(resultat, "un degré")).size != 1:
        raise refuser(resultat, "un seul degré")
    return {"degre": degre.item()}


def lire_regresseur(appel: Appel, reglages: list[Any], X: Any, y: Any, nouveaux: Any) -> Releve:
    """Une fonction qui renvoie un modèle neuf : on l'entraîne, puis on le fait prédire."""
    modele = _modele(appel(*reglages))
    modele.fit(np.array(X), np.array(y))
    return {"predictions": np.ravel(modele.predict(np.array(nouveaux))).tolist()}


def lire_classifieur(appel: Appel, X: Any, y: Any, nouveaux: Any) -> Releve:
    """Une fonction qui renvoie un classifieur entraîné."""
    X, nouveaux = np.array(X), np.array(nouveaux)
    modele = _modele(appel(X, np.array(y)))
    standardises = (nouveaux - X.mean(axis=0)) / X.std(axis=0)
    releve: Releve = {
        "predictions": np.ravel(modele.predict(nouveaux)).tolist(),
        "sur_les_appris": np.ravel(modele.predict(X)).tolist(),
        "si_standardises": np.ravel(modele.predict(standardises)).tolist(),
        "probabilites": None,
        "svm": None,
        "recherche_sans_preparation": False,
    }
    if hasattr(modele, "predict_proba"):
        releve["probabilites"] = modele.predict_proba(nouveaux)[:, -1].tolist()
    for piece in _pieces(modele):
        if hasattr(piece, "support_vectors_"):
            releve["svm"] = {
                "noyau": str(piece.kernel),
                "etendues": np.ptp(piece.support_vectors_, axis=0).tolist(),
            }
        if hasattr(getattr(piece, "best_estimator_", None), "support_vectors_"):
            releve["recherche_sans_preparation"] = True
    return releve


def lire_modele_de_table(appel: Appel, table: Any, y: Any, nouvelles: Any) -> Releve:
    """De même pour une table, donnée colonne par colonne, où `None` est une case vide."""
    import pandas as pd

    def en_table(colonnes: dict[str, list[Any]]) -> pd.DataFrame:
        return pd.DataFrame(
            {nom: [np.nan if v is None else v for v in cases] for nom, cases in colonnes.items()}
        )

    modele = _modele(appel(en_table(table), pd.Series(y, name="sexe")))
    return {"predictions": np.ravel(modele.predict(en_table(nouvelles))).tolist()}


def _modele(resultat: Any) -> Any:
    if getattr(resultat, "refit", True) is False:
        raise ReponseIllisible("Avec `refit=False`, la recherche ne garde aucun modèle entraîné.")
    if isinstance(resultat, type) or not (hasattr(resultat, "fit") or hasattr(resultat, "predict")):
        raise refuser(resultat, "un modèle de scikit-learn")
    if not hasattr(resultat, "predict"):
        raise ReponseIllisible(
            "Cet objet transforme les données, mais ne prédit rien : la dernière étape d'un "
            "pipeline doit être un modèle."
        )
    return resultat


def _pieces(objet: Any) -> Iterator[Any]:
    """Un modèle et ceux qu'il contient : étapes d'un pipeline, lauréat d'une recherche."""
    if isinstance(objet, list | tuple):
        for element in objet:
            yield from _pieces(element)
    elif hasattr(objet, "predict") and not isinstance(objet, type):
        yield objet
        yield from _pieces(list(getattr(objet, "__dict__", {}).values()))
