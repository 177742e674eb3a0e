"""Ce que chaque laboratoire reçoit de Python : ses données, ou ses réponses toutes calculées."""

import json
from collections.abc import Callable
from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Any

from edition.cache import Cache, version
from edition.document.laboratoires import PARAMETRES
from tuteur import donnees
from tuteur.numpy_differe import np
from tuteur.separabilite import decider, mot

# La page résout la SVM à chaque geste : au-delà, elle ne suivrait plus le curseur.
POINTS_DE_LA_SVM = 200
_POINTS_PAR_CLASSE = 400
_DECIMALES = 4


def _lunes() -> donnees.Tableaux:
    from sklearn.datasets import make_moons

    return tuple(make_moons(2 * _POINTS_PAR_CLASSE, noise=0.08, random_state=42))


def _spirale() -> donnees.Tableaux:
    """Deux bras opposés, d'un tour et quart chacun."""
    rayons = np.sqrt(np.linspace(0.01, 1, _POINTS_PAR_CLASSE))
    angles = 2.5 * np.pi * rayons
    bras = np.column_stack([rayons * np.cos(angles), rayons * np.sin(angles)])
    X = np.random.default_rng(42).normal(np.vstack([bras, -bras]), 0.03)
    return X, np.repeat([0, 1], _POINTS_PAR_CLASSE)


def _nuages(points_max: int | None = None) -> dict[str, Any]:
    sources = {
        "cercles": donnees.cercles,
        "quadrants": donnees.quadrants,
        "lunes": _lunes,
        "spirale": _spirale,
    }
    nuages = {}
    for nom, source in sources.items():
        X, y = source()
        X_app, X_test, y_app, y_test = donnees.decouper(X.round(_DECIMALES), y)
        nuages[nom] = {
            "entrainement": {"X": X_app[:points_max].tolist(), "y": y_app[:points_max].tolist()},
            "test": {"X": X_test.tolist(), "y": y_test.tolist()},
        }
    return nuages


def _series() -> dict[str, Any]:
    sources = {
        "tailles": (donnees.tailles_masses(), "taille (cm)", "masse (kg)"),
        "heures": (donnees.heures_notes(), "révision (heures)", "note sur 20"),
        "bieres": (donnees.bieres_notes(), "bières", "note sur 20"),
    }
    return {
        nom: {"x": x, "y": y, "abscisse": abscisse, "ordonnee": ordonnee}
        for nom, ((x, y), abscisse, ordonnee) in sources.items()
    }


def _preuves() -> dict[str, Any]:
    return {mot(f): asdict(decider(f)) for f in product((0, 1), repeat=8)}


CONTENUS: dict[str, Callable[[], dict[str, Any]]] = {
    "descente": _series,
    "cube": _preuves,
    "reseau": _nuages,
    "noyaux": lambda: _nuages(POINTS_DE_LA_SVM),
}


def script(racine: Path, labo: str) -> str:
    """Un script plutôt que du JSON, car `fetch` échoue sur un site ouvert depuis le disque."""

    def calculer() -> str:
        parametres = {nom: asdict(parametre) for nom, parametre in PARAMETRES[labo].items()}
        contenu = {"parametres": parametres, "donnees": CONTENUS[labo]()}
        return f"globalThis.labo_{labo} = {json.dumps(contenu, separators=(',', ':'))};\n"

    sources = ("edition/sorties/site/laboratoires.py", "edition/document/laboratoires.py")
    outil = version(*sources, "tuteur/donnees.py", "tuteur/separabilite.py")
    return Cache(racine, f"laboratoires/{labo}", outil).obtenir(calculer)
