"""Un modèle pour une table qui mêle du texte, des nombres et des cases vides."""

from typing import Any

from tuteur.bibliotheques import Epreuve, Epreuves, Recette, Releve, estimateurs, juges
from tuteur.donnees import ESPECES
from tuteur.exercices import Hasard, declarer, np

_APPRISES, _LIGNES = 240, 440
_TEXTES = {
    "espece": ESPECES,
    "ile": ("Biscoe", "Dream", "Torgersen"),
    "ponte_complete": ("non", "oui"),
}
# Moyenne et écart-type, voisins de ceux des vrais manchots.
_NOMBRES = {
    "longueur_bec": (44, 5),
    "hauteur_bec": (17, 2),
    "nageoire": (200, 14),
    "masse": (4200, 800),
    "azote_15": (8.7, 0.5),
    "carbone_13": (-25.7, 0.8),
}
_ORDRE = ("espece", "ile", "annee", "ponte_complete", *_NOMBRES)


def _simuler(tirage: Any, males: Any, indices: tuple[str, ...], unites: bool = True) -> Any:
    """Une table dont seules les colonnes `indices` renseignent sur le sexe."""
    table = {"annee": tirage.integers(3, size=_LIGNES) + 2007 * unites}
    for nom, categories in _TEXTES.items():
        rangs = males if nom in indices else tirage.integers(len(categories), size=_LIGNES)
        table[nom] = np.array(categories, dtype=object)[rangs]
    for nom, (moyenne, ecart) in _NOMBRES.items():
        z = tirage.normal(2 * males - 1, 0.3) if nom in indices else tirage.normal(0, 1, _LIGNES)
        table[nom] = (moyenne + ecart * z if unites else z).round(2).astype(object)
    return table


def _tables(hasard: Hasard) -> Epreuves:
    """Chaque table n'ajoute qu'une difficulté aux précédentes, et désigne ainsi sa cause."""
    tirage = juges.generateur(hasard)
    males = tirage.permutation(np.arange(_LIGNES) % 2)
    y = np.array(["femelle", "mâle"])[males]

    def epreuve(description: str, table: Any, cause: str) -> Epreuve:
        anciennes, nouvelles = (
            {nom: table[nom][lignes] for nom in _ORDRE}
            for lignes in (slice(_APPRISES), slice(_APPRISES, None))
        )
        donnees = {"table": anciennes, "y": y[:_APPRISES], "nouvelles": nouvelles}
        return Epreuve(
            f"une table {description}", donnees, {"sexes": y[_APPRISES:], "cause": cause}
        )

    mesures = ("longueur_bec", "hauteur_bec", "azote_15", "carbone_13")
    yield epreuve(
        "aux nombres déjà standardisés, où le sexe dépend du bec et des isotopes",
        _simuler(tirage, males, mesures, unites=False),
        "Toutes les colonnes de nombres arrivent-elles jusqu'au modèle ?",
    )
    yield epreuve(
        "aux unités réelles, où le sexe dépend du bec et des isotopes",
        _simuler(tirage, males, mesures),
        "Il réussit sur des nombres standardisés : ici, la masse en grammes écrase le reste.",
    )
    yield epreuve(
        "où le sexe dépend des colonnes de texte",
        _simuler(tirage, males, tuple(_TEXTES)),
        "Ces colonnes arrivent-elles jusqu'au modèle, une fois codées en nombres ?",
    )

    table = _simuler(tirage, males, mesures)
    table["masse"][:_APPRISES][males[:_APPRISES] == 1] = None
    table["masse"][np.flatnonzero(males)[:2]] = 4200.0
    table["masse"][_APPRISES:] = 4200.0
    yield epreuve(
        "où presque tous les mâles ont une case vide",
        table,
        "Écartez-vous les lignes incomplètes ? Comblez plutôt leurs cases vides.",
    )

    table = _simuler(tirage, males, mesures)
    for nom in (*_TEXTES, *_NOMBRES):
        table[nom][tirage.random(_LIGNES) < 0.03] = None
    table["ile"][-10:] = "Anvers"
    yield epreuve(
        "trouée partout, puis de nouvelles lignes dont l'île est inconnue",
        table,
        "Par quoi comblez-vous les cases vides ? Une valeur aberrante fausse les échelles.",
    )


def _juger(releve: Releve, sexes: Any, cause: str, **_: Any) -> str | None:
    if len(releve["predictions"]) != len(sexes):
        return "Il faut une prédiction par ligne : aucune ne doit être écartée."
    if not set(releve["predictions"]) <= set(sexes):
        return "Les prédictions doivent être des valeurs de `y` : un classifieur accepte du texte."
    return juges.juger_classifieur(releve, sexes, 0.85, cause)


def _ajuster(table: Any, y: Any) -> Any:
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    codage = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    colonnes = make_column_transformer((codage, list(_TEXTES)), remainder=StandardScaler())
    return make_pipeline(colonnes, SimpleImputer(), LogisticRegression()).fit(table, y)


declarer(
    Recette(
        "modele_sur_table",
        parametres="table, y",
        bibliotheques=["sklearn", "pandas"],
        oracle=_ajuster,
        epreuves=_tables,
        lecteur=estimateurs.lire_modele_de_table,
        juge=_juger,
        reussite="Votre modèle se sert du texte et des nombres, et supporte les cases vides.",
        indices=[
            "`select_dtypes` sépare les colonnes de nombres des autres.",
            "`make_column_transformer` applique à chaque groupe de colonnes sa préparation, qui "
            "peut être elle-même un pipeline.",
            "Voyez `SimpleImputer`, et le paramètre `handle_unknown` de `OneHotEncoder`.",
        ],
    )
)
