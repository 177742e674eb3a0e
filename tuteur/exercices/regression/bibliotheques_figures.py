"""Tracer un ajustement, ses résidus et le relief de la perte."""

from typing import Any

from tuteur.bibliotheques import Epreuve, Epreuves, Recette, Releve, juges, planes, reliefs
from tuteur.bibliotheques.juges import egaux, passent_par, reconnaitre
from tuteur.exercices import Hasard, declarer, np


def _droites(hasard: Hasard) -> Epreuves:
    """La droite donnée n'est pas celle des moindres carrés, et x n'est pas trié."""
    tirage = juges.generateur(hasard)
    for m, a, b, debut in ((8, 2.0, 5.0, 1), (25, -0.5, 40.0, 20)):
        x = tirage.permutation(debut + np.arange(m) + tirage.uniform(0, 0.5, m))
        y = a * x + b + 0.5 + (-1) ** np.arange(m) * tirage.uniform(1, 3, m)
        description = f"{m} points, avec `a = {a}` et `b = {b}`"
        yield Epreuve(description, {"x": x, "y": y, "a": a, "b": b})


def _suit(repere: Releve, x: Any, a: float, b: float) -> bool:
    """Un trait suit-il cette droite, sur presque toute l'étendue de x ?"""
    for trait in repere["traits"]:
        u, v = np.reshape(trait["points"], (-1, 2)).T
        if len(u) and egaux(v, a * u + b, 1e-3):
            couvert = min(u.max(), x.max()) - max(u.min(), x.min())
            if couvert >= 0.8 * np.ptp(x):
                return True
    return False


def _juger_nuage(repere: Releve, x: Any, y: Any, fautes: dict[str, Any], sinon: str) -> str | None:
    if any(passent_par([trait], x, y) for trait in repere["traits"]):
        return f"{juges.NON_RELIES} `scatter` les pose sans les relier."
    if passent_par(repere["nuages"], x, y):
        return None
    series = repere["nuages"] + repere["traits"]
    fautes = {juges.AXES_ECHANGES: (y, x), **fautes}
    return reconnaitre(lambda points: passent_par(series, *points), fautes, sinon)


def _juger_ajustement(repere: Releve, x: Any, y: Any, a: float, b: float) -> str | None:
    if reproche := _juger_nuage(repere, x, y, {}, "Les points (x, y) ne sont pas tous tracés."):
        return reproche
    if not _suit(repere, x, a, b):
        return reconnaitre(
            lambda droite: _suit(repere, x, *droite),
            {
                "La pente et le biais sont échangés : `a` multiplie `x`.": (b, a),
                "Votre droite passe par l'origine : il lui manque `b`.": (a, 0),
                "Vous ajustez une autre droite : tracez celle que donnent `a` et `b`.": (
                    np.polyfit(x, y, 1)
                ),
            },
            "Dans ce repère, aucun trait ne suit ŷ = ax + b d'un bout à l'autre du nuage.",
        )
    return juges.juger_cadre(repere, x, y, (r"\bx\b|abscisse", r"\by\b|ordonnée|cible"))


def _juger_residus(repere: Releve, x: Any, y: Any, a: float, b: float) -> str | None:
    e = y - (a * x + b)
    fautes = {
        "Le signe est inversé : un résidu est l'observation moins la prédiction.": (x, -e),
        "Un résidu garde son signe : ne prenez pas sa valeur absolue.": (x, abs(e)),
        "Vous tracez les carrés des résidus, ce qui efface leur signe.": (x, e**2),
        "Vous tracez les observations, et non leurs écarts à la droite.": (x, y),
        "Il manque des parenthèses : `b` doit être retranché, lui aussi.": (x, e + 2 * b),
        "Vos abscisses sont les prédictions ; l'énoncé demande `x`.": (y - e, e),
        "Vos abscisses sont les rangs des points ; l'énoncé demande `x`.": (range(len(x)), e),
    }
    sinon = "Il faut un point par observation, d'abscisse x et d'ordonnée son résidu."
    if reproche := _juger_nuage(repere, x, e, fautes, sinon):
        return reproche
    if not _suit(repere, x, 0, 0):
        return "Il manque l'horizontale d'ordonnée 0, d'un bout à l'autre du nuage."
    return juges.juger_cadre(repere, x, e, (r"^\W*x\W*$|abscisse", r"r[ée]sidu|^\W*e\W*$|erreur"))


def _tracer(x: Any, y: Any, a: float, b: float, nom: str = "y") -> Any:
    from tuteur.dessins.style import repere

    axes = repere("x", nom)
    axes.plot(x, y, marker="o", linestyle="none")
    axes.axline((x[0], a * x[0] + b), slope=a, color="black")
    return axes.figure


def _observations(hasard: Hasard) -> Epreuves:
    tirage = juges.generateur(hasard)
    for m in (6, 15):
        x = np.linspace(-1, 3, m) + tirage.normal(0, 0.1, m)
        y = tirage.uniform(0.5, 1.5) * x - 1 + tirage.normal(0, 0.3, m)
        yield Epreuve(f"{m} observations", {"arguments": [x, y]})


def _mse(x: Any, y: Any, a: Any, b: Any) -> Any:
    return np.mean((y - a[..., None] * x - b[..., None]) ** 2, axis=-1)


def _juger_nappe(nappe: Releve, x: Any, y: Any) -> str | None:
    if nappe["x"] is None or nappe["y"] is None:
        return "Sans `x` ni `y`, Plotly gradue les axes en numéros de lignes et de colonnes."
    a, b, z = (np.array(nappe[lettre]) for lettre in "xyz")
    if z.ndim == 2 and a.ndim == b.ndim == 1:
        a, b = np.meshgrid(a, b)
    transposee = "Votre tableau `z` est transposé : Plotly attend une ligne par valeur de b."
    if not a.shape == b.shape == z.shape:
        if a.shape == b.shape == z.T.shape:
            return transposee
        return (
            "`z` doit être un tableau d'une ligne par valeur de b et d'une colonne par valeur de a."
        )
    if not egaux(z, mse := _mse(x, y, a, b)):
        return reconnaitre(
            lambda fautif: egaux(z, fautif),
            {
                "Les axes sont échangés : a va sur l'axe `x`, b sur l'axe `y`.": _mse(x, y, b, a),
                transposee: mse.T,
                "Vous tracez la somme des carrés, et non leur moyenne.": len(x) * mse,
                "Vous tracez la racine de la MSE.": np.sqrt(mse),
            },
            "La hauteur de votre surface en (a, b) n'est pas la MSE de la droite ŷ = ax + b.",
        )
    for valeurs, borne in ((a, 3), (b, 4)):
        if len(np.unique(valeurs)) < 10 or min(-valeurs.min(), valeurs.max()) < 0.75 * borne:
            return "Faites varier a de −3 à 3 et b de −4 à 4, avec au moins dix valeurs de chacun."
    return None


def _juger_relief(releve: Releve, arguments: list[Any]) -> str | None:
    return juges.au_mieux(
        releve["nappes"],
        lambda nappe: _juger_nappe(nappe, *arguments),
        "Votre figure ne contient pas de surface : voyez `go.Surface`.",
    ) or juges.juger_scene(releve["titres"], (r"^\W*a\b|pente", r"^\W*b\b|biais|origine"))


def _relief(x: Any, y: Any) -> Any:
    from tuteur.dessins import relief

    a, b = np.meshgrid(np.linspace(-3, 3, 25), np.linspace(-4, 4, 33))
    return relief.vue([relief.surface(a, b, _mse(x, y, a, b), "", None, 1)], ["a", "b", "MSE"])


declarer(
    Recette(
        "tracer_ajustement",
        parametres="x, y, a, b",
        bibliotheques=["matplotlib"],
        oracle=_tracer,
        epreuves=_droites,
        lecteur=planes.lire_droite,
        juge=juges.dans_un_repere(_juger_ajustement),
        reussite=juges.TRACEE,
        indices=[
            "`plt.subplots()` renvoie une figure et son repère, où tout se trace.",
            "`scatter` pose des points, `plot` les relie. Par quels points passe la droite ?",
        ],
    ),
    Recette(
        "tracer_residus",
        parametres="x, y, a, b",
        bibliotheques=["matplotlib"],
        oracle=lambda x, y, a, b: _tracer(x, y - a * x - b, 0, 0, "résidu"),
        epreuves=_droites,
        lecteur=planes.lire_droite,
        juge=juges.dans_un_repere(_juger_residus),
        reussite=juges.TRACEE,
        indices=[
            "Calculez d'abord le tableau des prédictions, puis celui des résidus.",
            "La méthode `axhline` du repère trace une horizontale.",
        ],
    ),
    Recette(
        "tracer_relief",
        parametres="x, y",
        bibliotheques=["plotly"],
        oracle=_relief,
        epreuves=_observations,
        lecteur=reliefs.lire_relief,
        juge=_juger_relief,
        reussite=juges.TRACEE,
        indices=[
            "`np.linspace` donne les valeurs de a et de b. Il faut une MSE par couple.",
            "`go.Surface` lit `z[i][k]` comme la hauteur au-dessus de `x[k]` et de `y[i]`.",
            "En trois dimensions, les titres des axes se donnent à `update_scenes`.",
        ],
    ),
)
