"""Lire ce que montre une figure de Plotly en trois dimensions. Rien n'est jugé ici."""

from base64 import b64decode
from typing import Any

from tuteur.bibliotheques.appel import Appel, Releve, refuser
from tuteur.numpy_differe import np
from tuteur.valeurs import ReponseIllisible


def lire_relief(appel: Appel, arguments: list[Any]) -> Releve:
    """Les `titres` des axes, les `nuages` et les `nappes` de la figure renvoyée ou affichée."""
    from unittest.mock import patch

    import plotly.graph_objects as go

    with patch.object(go.Figure, "show", autospec=True, return_value=None) as afficher:
        figure = appel(*map(np.array, arguments))
    if not isinstance(figure, go.Figure):
        if not afficher.called:
            raise refuser(figure, "une figure de Plotly")
        figure = afficher.call_args.args[0]
    appel.figure = figure
    releve: Releve = {"titres": ["", "", ""], "nuages": [], "nappes": []}
    for rang, trace in enumerate(figure.data):
        if trace.type not in ("scatter3d", "surface", "mesh3d") or trace.z is None:
            continue
        scene = figure.layout[trace.scene or "scene"]
        releve["titres"] = [scene[f"{lettre}axis"].title.text or "" for lettre in "xyz"]
        if trace.type == "scatter3d":
            releve["nuages"].append(_nuage(trace, rang))
        else:
            releve["nappes"].append(_nappe(trace))
    return releve


def _tableau(valeurs: Any) -> Any:
    if isinstance(valeurs, dict):  # Plotly 6 encode ainsi les tableaux d'une figure recopiée.
        forme = [int(n) for n in valeurs.get("shape", "-1").split(",")]
        return np.frombuffer(b64decode(valeurs["bdata"]), valeurs["dtype"]).reshape(forme)
    return np.asarray(valeurs)


def _points(trace: Any) -> Any:
    coordonnees = [_tableau(trace[lettre]) for lettre in "xyz"]
    if any(c.ndim != 1 or len(c) != len(coordonnees[0]) for c in coordonnees):
        raise ReponseIllisible(
            "`x`, `y` et `z` doivent être trois vecteurs de même longueur : affichez leur `.shape`."
        )
    return np.column_stack(coordonnees).astype(float).tolist()


def _nuage(trace: Any, rang: int) -> Releve:
    points = _points(trace)
    # Sans couleur imposée, chaque trace reçoit la sienne.
    couleurs = f"trace {rang}" if trace.marker.color is None else trace.marker.color
    aspects = [
        np.resize(_tableau(a), len(points)) for a in (couleurs, trace.marker.symbol or "circle")
    ]
    return {
        "points": points,
        "allures": [f"{couleur} {symbole}" for couleur, symbole in zip(*aspects, strict=True)],
        "relies": "lines" in (trace.mode or "lines+markers"),
    }


def _nappe(trace: Any) -> Releve:
    """Les coordonnées x, y et z de la nappe, chacune dans la forme qu'on lui a donnée."""
    return {
        lettre: None if trace[lettre] is None else _tableau(trace[lettre]).astype(float).tolist()
        for lettre in "xyz"
    }
