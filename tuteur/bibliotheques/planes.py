"""Lire ce que montre une figure de Matplotlib, repère par repère. Rien n'est jugé ici.

Un repère se réduit à ses `titres`, ses `limites`, ses `nuages` de points, ses `traits` et ses
`fonds` colorés, en coordonnées des données, quelle que soit la fonction qui les a tracés.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tuteur.bibliotheques.appel import Appel, Releve
from tuteur.numpy_differe import np

ECHANTILLONS = 2000  # teintes lues par fond, allures par nuage
_ABSENT = ("None", "none", "", " ")


def lire_droite(appel: Appel, x: Any, y: Any, a: float, b: float) -> Releve:
    return _lire(appel, np.array(x), np.array(y), a, b)


def lire_courbes(appel: Appel, historique: dict[str, list[float]]) -> Releve:
    return _lire(appel, historique)


def lire_carte(appel: Appel, poids: list[float], X: Any, y: Any) -> Releve:
    """Le modèle donné est logistique, de ces poids sur 1, x₁, x₂, x₁², x₁x₂ et x₂²."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import PolynomialFeatures

    modele = make_pipeline(PolynomialFeatures(2), LogisticRegression(fit_intercept=False))
    modele.fit(X, y)[-1].coef_[:] = poids
    return _lire(appel, modele, np.array(X), np.array(y))


def _lire(appel: Appel, *arguments: Any) -> Releve:
    with _table_rase() as figures:
        appel(*arguments)
    reperes = []
    for figure in figures:
        for axes in figure.axes:
            if axes.has_data() and not hasattr(axes, "_colorbar") and axes.name == "rectilinear":
                reperes.append(_repere(axes))
                appel.figure = figure
    return {"reperes": reperes}


@contextmanager
def _table_rase() -> Iterator[list[Any]]:
    """Recueille les figures créées, sans les afficher ni toucher à celles déjà ouvertes."""
    from unittest.mock import patch

    import matplotlib.pyplot as plt
    from matplotlib._pylab_helpers import Gcf
    from matplotlib.figure import Figure

    figures, creer = [], Figure.__init__

    def recueillir(figure: Figure, *arguments: Any, **options: Any) -> None:
        creer(figure, *arguments, **options)
        figures.append(figure)

    # Un carnet règle Matplotlib à sa première figure : `rc_context` ne doit pas défaire cela.
    plt.close(plt.figure())
    with (
        plt.ioff(),
        plt.rc_context(),
        patch.dict(Gcf.figs, clear=True),
        patch.object(Figure, "__init__", recueillir),
        patch.object(Figure, "show"),
        patch.object(plt, "show"),
        # `plt.xlabel = "x"`, faute courante, détruirait la fonction pour tout le carnet.
        patch.multiple(plt, xlabel=plt.xlabel, ylabel=plt.ylabel, title=plt.title),
    ):
        try:
            yield figures
        finally:
            plt.close("all")


def _repere(axes: Any) -> Releve:
    from matplotlib.collections import LineCollection, PathCollection
    from matplotlib.lines import Line2D

    figure = axes.figure
    repere: Releve = {
        "titres": [
            axes.get_xlabel() or figure.get_supxlabel(),
            axes.get_ylabel() or figure.get_supylabel(),
        ],
        "limites": [sorted(map(float, bornes)) for bornes in (axes.get_xlim(), axes.get_ylim())],
        "nuages": [],
        "traits": [],
        "fonds": [],
    }
    noms = {
        _allure(poignee): texte.get_text()
        for legende in filter(None, [axes.get_legend(), *figure.legends])
        for poignee, texte in zip(legende.legend_handles, legende.get_texts(), strict=True)
        if isinstance(poignee, Line2D | PathCollection)
    }

    def situer(points: Any, transformation: Any) -> Any:
        return (transformation - axes.transData).transform(np.ma.filled(points, np.nan)).tolist()

    # Dans l'ordre où Matplotlib les peint : un rang élevé recouvre les précédents.
    for rang, objet in enumerate(sorted(axes.get_children(), key=lambda o: o.get_zorder())):
        if not objet.get_visible() or (
            objet.get_alpha() is not None and not np.any(objet.get_alpha())
        ):
            continue
        if isinstance(objet, Line2D):
            points = situer(objet.get_xydata(), objet.get_transform())
            serie = {"points": points, "nom": noms.get(_allure(objet)), "rang": rang}
            if objet.get_linestyle() not in _ABSENT and objet.get_linewidth():
                repere["traits"].append(serie)
            if objet.get_marker() not in _ABSENT:
                repere["nuages"].append(serie | {"allures": [_allure(objet)] * len(points)})
        elif isinstance(objet, PathCollection):
            points = situer(objet.get_offsets(), objet.get_offset_transform())
            serie = {"points": points, "nom": noms.get(_allure(objet)), "rang": rang}
            repere["nuages"].append(serie | {"allures": _allures(objet)})
        elif isinstance(objet, LineCollection):
            for segment in objet.get_segments():
                points = situer(segment, objet.get_transform())
                repere["traits"].append({"points": points, "nom": None, "rang": rang})
        if (teintes := _teintes(objet)) is not None and len(teintes):
            choisies = np.random.default_rng(0).permutation(teintes)[:ECHANTILLONS]
            repere["fonds"].append(
                {
                    "teintes": choisies.tolist(),
                    "opaque": bool(objet.get_alpha() is None or np.all(objet.get_alpha() == 1)),
                    "barre": any(hasattr(voisin, "_colorbar") for voisin in figure.axes),
                    "rang": rang,
                }
            )
    return repere


def _allure(objet: Any) -> str:
    """Ce à quoi l'œil reconnaît une série, sur la figure comme dans sa légende."""
    from matplotlib.colors import to_hex

    if hasattr(objet, "get_marker"):
        couleurs = to_hex(objet.get_color()), to_hex(objet.get_markerfacecolor())
        return str((couleurs, objet.get_linestyle(), objet.get_marker()))
    return "".join(_allures(objet)[:1])


def _allures(nuage: Any) -> list[str]:
    nuage.update_scalarmappable()
    formes = [chemin.vertices for chemin in nuage.get_paths()]
    aspects = [a for a in (nuage.get_facecolor(), nuage.get_edgecolor(), formes) if len(a)]
    return [
        str([aspect[j % len(aspect)].round(2).tolist() for aspect in aspects])
        for j in range(min(len(nuage.get_offsets()), ECHANTILLONS))
    ]


def _teintes(objet: Any) -> Any:
    """Des lignes (x, y, bas, haut) : en (x, y), le fond montre une valeur entre bas et haut."""
    from matplotlib.collections import PathCollection, PolyQuadMesh, QuadMesh
    from matplotlib.contour import ContourSet
    from matplotlib.image import AxesImage

    if isinstance(objet, ContourSet) and objet.filled:
        niveaux = list(objet.levels)
        niveaux[:0] = [-np.inf] * (objet.extend in ("min", "both"))
        niveaux += [np.inf] * (objet.extend in ("max", "both"))
        contours = [np.asarray(chemin.vertices) for chemin in objet.get_paths()]
        bandes = zip(contours, niveaux, niveaux[1:], strict=False)
        return np.array([[*p, bas, haut] for bande, bas, haut in bandes for p in bande])
    if not hasattr(objet, "get_array") or (valeurs := objet.get_array()) is None:
        return None
    if isinstance(objet, QuadMesh | PolyQuadMesh):
        lieux = np.asarray(objet.get_coordinates())
        if lieux.size != 2 * valeurs.size:  # les coins des cases, et non leurs centres
            lieux = (lieux[1:, 1:] + lieux[:-1, :-1]) / 2
    elif isinstance(objet, AxesImage):
        gauche, droite, bas, haut = objet.get_extent()
        v, u = ((np.arange(n) + 0.5) / n for n in valeurs.shape[:2])
        v = v if objet.origin == "lower" else 1 - v
        lieux = np.dstack(np.meshgrid(gauche + u * (droite - gauche), bas + v * (haut - bas)))
    elif isinstance(objet, PathCollection):
        lieux = np.asarray(objet.get_offsets())
    else:
        return None
    if lieux.size != 2 * valeurs.size:  # des couleurs toutes faites, sans échelle
        return None
    return np.column_stack([lieux.reshape(-1, 2), *[np.ravel(valeurs)] * 2])
