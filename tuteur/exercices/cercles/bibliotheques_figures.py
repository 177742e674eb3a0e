"""Tracer une carte de probabilités, un relèvement et des courbes d'apprentissage."""

import re
from typing import Any

from tuteur.bibliotheques import Epreuve, Epreuves, Recette, Releve, juges, planes, reliefs
from tuteur.bibliotheques.juges import passent_par, reconnaitre
from tuteur.exercices import Hasard, declarer, np

_COORDONNEES = (r"x\W*_?\W*[1₁]", r"x\W*_?\W*[2₂]")


def _score(poids: Any, u: Any, v: Any) -> Any:
    return np.dot(poids, [np.ones_like(u), u, v, u * u, u * v, v * v])


def _probabilite(poids: Any, u: Any, v: Any) -> Any:
    return (1 + np.tanh(_score(poids, u, v) / 2)) / 2


def _cartes(hasard: Hasard) -> Epreuves:
    """Une ellipse décentrée et inclinée, qu'aucune symétrie du cadre ne laisse en place."""
    tirage = juges.generateur(hasard)
    poids = np.array([-1.5, 3.2, 1.4, -0.8, 0.7, -2.2]) + tirage.normal(0, 0.03, 6)
    X = tirage.uniform([-1, -2], [5, 2], (80, 2))
    y = (_score(poids, *X.T) > 0).astype(int)
    y[:6] = 1 - y[:6]  # Colorer selon la prédiction n'est pas colorer selon la classe.
    yield Epreuve(
        "une régression logistique de degré 2 et 80 points", {"poids": poids, "X": X, "y": y}
    )


def _juger_fond(fond: Releve, poids: Any, X: Any) -> str | None:
    u, v, bas, haut = np.array(fond["teintes"]).T
    if haut.min() >= 0 and bas.max() > 50:  # des pourcentages
        bas, haut = bas / 100, haut / 100

    def montre(valeurs: Any) -> bool:
        return bool(np.mean((bas - 0.1 <= valeurs) & (valeurs <= haut + 0.1)) > 0.95)

    p = _probabilite(poids, u, v)
    classes = "Le fond ne montre que deux classes : il faut tout le dégradé de `predict_proba`."
    if len(set(bas)) <= 2:
        return classes
    if not montre(p):
        s, t = (u - u.min()) / np.ptp(u), (v - v.min()) / np.ptp(v)
        return reconnaitre(
            montre,
            {
                "Le fond montre la probabilité de la classe 0 : prenez l'autre colonne.": 1 - p,
                "Le fond montre le score, et non la probabilité.": _score(poids, u, v),
                # Entre deux nœuds de classes différentes, `contourf` interpole toutes les teintes.
                classes: np.where(abs(p - 0.5) < 0.3, bas, p > 0.5),
                "Le modèle reçoit les points de la grille avec x₁ et x₂ échangés.": (
                    _probabilite(poids, v, u)
                ),
                "Le fond est transposé : ses lignes doivent suivre x₂, ses colonnes x₁.": (
                    _probabilite(poids, u.min() + t * np.ptp(u), v.min() + s * np.ptp(v))
                ),
                'Le fond est à l\'envers : avec `imshow`, précisez `origin="lower"`.': (
                    _probabilite(poids, u, v.min() + v.max() - v)
                ),
            },
            "En chaque point, le fond doit montrer la probabilité prédite de la classe 1. "
            "Sa grille est-elle assez fine, et placée dans les coordonnées de `X` ?",
        )
    marge = 0.1 * np.ptp(X, axis=0)
    manque = [u.min(), v.min()] - X.min(axis=0), X.max(axis=0) - [u.max(), v.max()]
    if np.any(manque > marge):
        return "Le fond ne s'étend pas sous tous les points : tirez ses bornes de `X`."
    return None if fond["barre"] else "Il manque la barre de couleurs, qui permet de lire le fond."


def _juger_carte(repere: Releve, poids: Any, X: Any, y: Any) -> str | None:
    # Un nuage plus fourni que les données est une grille, qui sert de fond.
    nuages = [nuage for nuage in repere["nuages"] if len(nuage["points"]) <= len(X)]
    if not passent_par(nuages, *X.T):
        if passent_par(repere["nuages"], *X.T[::-1]):
            return juges.AXES_ECHANGES
        if passent_par(nuages + repere["traits"], *X.T):
            return f"{juges.NON_RELIES} `scatter` les pose sans les relier."
        return "Les points de `X` ne sont pas tous posés sur la carte."
    fonds = [f for f in repere["fonds"] if f["rang"] not in {nuage["rang"] for nuage in nuages}]
    absent = "Le plan n'est pas coloré : voyez `contourf` ou `pcolormesh`."
    if reproche := juges.au_mieux(fonds, lambda fond: _juger_fond(fond, poids, X), absent):
        return reproche
    if any(f["opaque"] and f["rang"] > min(nuage["rang"] for nuage in nuages) for f in fonds):
        return "Le fond recouvre les points : tracez-le avant eux."
    if not juges.classes_distinctes(nuages, X, y):
        return juges.UNE_SEULE_ALLURE
    return juges.juger_cadre(repere, X[:, 0], X[:, 1], _COORDONNEES)


def _carte(modele: Any, X: Any, y: Any) -> Any:
    from sklearn.inspection import DecisionBoundaryDisplay

    from tuteur.dessins.style import classes, repere

    axes = repere("$x_1$", "$x_2$")
    carte = DecisionBoundaryDisplay.from_estimator(
        modele, X, response_method="predict_proba", ax=axes, eps=0.2
    )
    axes.figure.colorbar(carte.surface_, label="probabilité de la classe 1")
    classes(axes, X, y)
    return axes.figure


def _nuages(hasard: Hasard) -> Epreuves:
    tirage = juges.generateur(hasard)
    X = tirage.normal(0, [1, 2], (30, 2))
    y = tirage.permutation(np.arange(len(X)) % 2)
    yield Epreuve("30 points de deux classes", {"arguments": [X, y]})


def _juger_relevement(releve: Releve, arguments: list[Any]) -> str | None:
    X, y = arguments
    (u, v), r, nuages = X.T, np.sum(X**2, axis=1), releve["nuages"]
    if not nuages:
        return "Votre figure n'a pas de nuage en trois dimensions : voyez `go.Scatter3d`."
    if not passent_par(nuages, u, v, r):
        return reconnaitre(
            lambda points: passent_par(nuages, *points),
            {
                juges.AXES_ECHANGES: (v, u, r),
                "La hauteur est la distance à l'origine ; r est son carré.": (u, v, np.sqrt(r)),
                "La hauteur est le carré de la somme, et non la somme des carrés.": (
                    u,
                    v,
                    (u + v) ** 2,
                ),
                "La hauteur est la classe du point, et non r.": (u, v, y),
            },
            "Chaque ligne de `X` doit donner un point, de coordonnées x₁, x₂ et r = x₁² + x₂².",
        )
    if not passent_par([nuage for nuage in nuages if not nuage["relies"]], u, v, r):
        return f'{juges.NON_RELIES} Précisez `mode="markers"`.'
    if not juges.classes_distinctes(nuages, np.column_stack([X, r]), y):
        return juges.UNE_SEULE_ALLURE
    return juges.juger_scene(releve["titres"], _COORDONNEES)


def _relevement(X: Any, y: Any) -> Any:
    from tuteur.dessins import relief

    return relief.vue(relief.classes(np.c_[X, np.sum(X**2, axis=1)], y), ["x₁", "x₂", "r"])


def _historiques(hasard: Hasard) -> Epreuves:
    tirage = juges.generateur(hasard)
    for n in (12, 40):
        t = np.linspace(0, 1, n)
        perte = 0.1 + 0.6 * np.exp(-4 * t) + tirage.uniform(0, 0.02, n)
        historique = {"loss": perte, "val_loss": perte + 0.05 + 0.4 * t**2}
        yield Epreuve(f"un historique de {n} époques", {"historique": historique})


def _juger_courbes(repere: Releve, historique: dict[str, Any]) -> str | None:
    series, noms = repere["traits"] + repere["nuages"], []
    for cle, pertes in historique.items():
        # Les époques se comptent à partir de 0 ou de 1.
        rangs = [np.arange(len(pertes)) + debut for debut in (0, 1)]
        courbes = [s for s in series if any(passent_par([s], t, pertes) for t in rangs)]
        if not courbes:
            if any(passent_par(series, pertes, t) for t in rangs):
                return juges.AXES_ECHANGES
            return (
                f'Il manque dans ce repère la courbe de `historique["{cle}"]`, époque par époque.'
            )
        noms.append(next((courbe["nom"] for courbe in courbes if courbe["nom"]), ""))
    if not all(noms):
        return "La légende doit nommer les deux courbes : un `label` chacune, puis `legend()`."
    if noms[0] == noms[1]:
        return "Rien ne distingue les deux courbes : donnez à chacune son nom et sa couleur."
    validation = [bool(re.search(r"\bval(_|\b|id)", nom, re.IGNORECASE)) for nom in noms]
    if validation == [True, False]:
        return "La légende échange les deux courbes : `val_loss` est la perte de validation."
    pertes = np.array(list(historique.values()))
    motifs = r"[ée]po[qc]", "perte|loss|entropie|erreur"
    return juges.juger_cadre(repere, [1, pertes.shape[1] - 1], pertes.min(axis=1), motifs)


def _courbes(historique: dict[str, Any]) -> Any:
    from tuteur.dessins.style import repere

    axes = repere("époque", "perte")
    axes.plot(np.c_[historique["loss"], historique["val_loss"]])
    axes.legend(["apprentissage", "validation"])
    return axes.figure


declarer(
    Recette(
        "tracer_probabilites",
        parametres="modele, X, y",
        bibliotheques=["matplotlib", "sklearn"],
        oracle=_carte,
        epreuves=_cartes,
        lecteur=planes.lire_carte,
        juge=juges.dans_un_repere(_juger_carte),
        reussite=juges.TRACEE,
        indices=[
            "`np.meshgrid` donne les deux coordonnées de tous les nœuds d'une grille.",
            "`predict_proba` attend un point par ligne, et renvoie une colonne par classe.",
            "`contourf` veut des valeurs rangées comme la grille ; `colorbar` reçoit son résultat.",
        ],
    ),
    Recette(
        "tracer_relevement",
        parametres="X, y",
        bibliotheques=["plotly"],
        oracle=_relevement,
        epreuves=_nuages,
        lecteur=reliefs.lire_relief,
        juge=_juger_relevement,
        reussite=juges.TRACEE,
        indices=[
            "`X[y == 0]` ne garde que les lignes de la classe 0.",
            "Ajoutez une trace `go.Scatter3d` par classe : Plotly change de couleur à chacune.",
            "En trois dimensions, les titres des axes se donnent à `update_scenes`.",
        ],
    ),
    Recette(
        "tracer_apprentissage",
        parametres="historique",
        bibliotheques=["matplotlib"],
        oracle=_courbes,
        epreuves=_historiques,
        lecteur=planes.lire_courbes,
        juge=juges.dans_un_repere(_juger_courbes),
        reussite=juges.TRACEE,
        indices=[
            "Il y a autant d'époques que de pertes dans chaque liste.",
            "Appelez `plot` deux fois sur le même repère ; `legend` reprend leurs `label`.",
        ],
    ),
)
