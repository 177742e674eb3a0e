"""Ce que les juges ont en commun. Ils ne voient que des relevés, jamais un objet de l'étudiant."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tuteur.bibliotheques.appel import Releve
from tuteur.francais import ecrire_nombre
from tuteur.modele import Hasard
from tuteur.numpy_differe import np

TRACEE = "Votre figure montre ce qu'il faut. Appelez votre fonction pour la voir."
AXES_ECHANGES = "Les axes sont échangés : l'abscisse se donne en premier, puis l'ordonnée."
NON_RELIES = "Les points sont reliés par un trait, alors que leur ordre n'a pas de sens."
UNE_SEULE_ALLURE = "Rien ne distingue les deux classes : donnez à chacune sa couleur, d'après `y`."


def generateur(hasard: Hasard) -> Any:
    return np.random.default_rng(hasard.getrandbits(64))


def egaux(obtenu: Any, attendu: Any, tolerance: float = 1e-4) -> bool:
    return np.shape(obtenu) == np.shape(attendu) and bool(
        np.allclose(obtenu, attendu, rtol=tolerance, atol=tolerance)
    )


def reconnaitre(convient: Callable[[Any], bool], fautes: Mapping[str, Any], sinon: str = "") -> str:
    """Le message de la première faute dont le résultat est celui qu'on observe."""
    return next((message for message, fautif in fautes.items() if convient(fautif)), sinon)


def exactitude(predictions: Any, y: Any) -> float:
    return float(np.mean([p == v for p, v in zip(predictions, y, strict=True)]))


def insuffisant(predictions: Any, y: Any, seuil: float) -> str | None:
    """Le constat, si le modèle classe mal les exemples qu'il n'a pas vus."""
    if (part := exactitude(predictions, y)) >= seuil:
        return None
    return (
        f"Sur de nouveaux exemples, votre modèle donne {int(100 * part)} % de bonnes réponses ; "
        f"il en faut {ecrire_nombre(100 * seuil, 0)} %."
    )


def juger_classifieur(releve: Releve, y: Any, seuil: float, cause: str) -> str | None:
    """Le constat d'un échec et sa cause : celle que l'épreuve isole, sauf preuve d'une autre."""
    if not (constat := insuffisant(releve["predictions"], y, seuil)):
        return None
    if "si_standardises" in releve and exactitude(releve["si_standardises"], y) >= seuil:
        cause = (
            "Il réussirait sur des points standardisés : la standardisation est restée hors du "
            "modèle, alors qu'elle doit être une étape de son pipeline."
        )
    return f"{constat} {cause}"


def ecart_au_polynome(points: Any, valeurs: Any, degre: int) -> float:
    """La part de l'écart-type des valeurs qu'aucun polynôme de degré 1 (ou 2) n'explique."""
    Z = np.column_stack([np.ones(len(points)), (points - points.mean(axis=0)) / points.std(axis=0)])
    if degre == 2:
        Z = np.einsum("ji,jk->jik", Z, Z).reshape(len(Z), -1)
    residus = valeurs - Z @ np.linalg.lstsq(Z, valeurs, rcond=None)[0]
    return float(residus.std() / (valeurs.std() + 0.01))


def au_mieux(candidats: Iterable[Any], juge: Callable[[Any], str | None], vide: str) -> str | None:
    """Rien si l'un des candidats convient ; sinon, le reproche fait au premier."""
    reproches = [juge(candidat) for candidat in candidats]
    return None if None in reproches else next(iter(reproches), vide)


def dans_un_repere(juge: Callable[..., str | None]) -> Callable[..., str | None]:
    """Le juge d'une figure de Matplotlib, d'après celui d'un de ses repères."""
    return lambda releve, **cas: au_mieux(
        releve["reperes"],
        lambda repere: juge(repere, **cas),
        "Votre fonction ne trace rien avec Matplotlib. Créez la figure dans la fonction.",
    )


def _rencontres(series: list[Releve], attendus: Any) -> Any:
    """Une ligne par point attendu, une colonne par point tracé : vrai s'ils coïncident."""
    attendus = np.asarray(attendus)
    traces = np.reshape([p for s in series for p in s["points"]], (-1, attendus.shape[1]))
    return np.isclose(attendus[:, None], traces, rtol=1e-3, atol=1e-3).all(axis=2)


def passent_par(series: list[Releve], *coordonnees: Any) -> bool:
    """Tous ces points figurent-ils dans ces nuages, ou parmi les sommets de ces traits ?"""
    return bool(_rencontres(series, np.column_stack(coordonnees)).any(axis=1).all())


def classes_distinctes(nuages: list[Releve], points: Any, y: Any) -> bool:
    """Une même allure est-elle donnée à tous les points d'une classe, et à eux seuls ?"""
    rencontres = _rencontres(nuages, points)
    allures = np.array([allure for nuage in nuages for allure in nuage["allures"]])
    return any(
        np.array_equal(rencontres[:, allures == allure].any(axis=1), y == classe)
        for allure in set(allures[rencontres.any(axis=0)])
        for classe in (0, 1)
    )


def juger_cadre(repere: Releve, x: Any, y: Any, motifs: tuple[str, str]) -> str | None:
    """Le repère montre-t-il ces points, entre des axes bien nommés ?"""
    for (bas, haut), valeurs in zip(repere["limites"], (x, y), strict=True):
        if np.min(valeurs) < bas - 1e-9 or np.max(valeurs) > haut + 1e-9:
            return "Des points sortent du cadre : ne fixez pas les limites des axes à l'avance."
    return _juger_titres(repere["titres"], motifs, "`set_xlabel` et `set_ylabel`")


def juger_scene(titres: list[str], motifs: tuple[str, str]) -> str | None:
    """Les trois axes d'une figure de Plotly sont-ils bien nommés ?"""
    if titres == ["x", "y", "z"]:
        return "Les axes ont gardé les noms que Plotly leur donne : dites ce qu'ils portent."
    return _juger_titres(titres, motifs, "`update_scenes`")


def _juger_titres(titres: list[str], motifs: tuple[str, str], moyen: str) -> str | None:
    """Tout nom convient, sauf si chacun des deux premiers axes porte celui de l'autre."""
    for titre, axe in zip(titres, ("des abscisses", "des ordonnées", "vertical"), strict=False):
        if not titre.strip():
            return f"L'axe {axe} n'a pas de nom : voyez {moyen}."
    evoque = [[bool(re.search(m, titre, re.IGNORECASE)) for m in motifs] for titre in titres[:2]]
    if evoque == [[False, True], [True, False]]:
        return "Les noms des axes sont échangés : chacun désigne ce que porte l'autre."
    return None
