"""Les paramètres des laboratoires. La page en tire ses commandes et la lecture de son adresse."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Parametre:
    """Voir le type du même nom dans web/labos/commun/reglage.js."""

    commande: str
    libelle: str
    defaut: str
    motif: str
    attendu: str
    options: dict[str, str] = field(default_factory=dict)
    crans: tuple[float, ...] = ()

    def accepte(self, valeur: str) -> bool:
        if not re.fullmatch(self.motif, valeur):
            return False
        return not self.crans or self.crans[0] <= float(valeur) <= self.crans[-1]


def _liste(libelle: str, defaut: str, options: dict[str, str]) -> Parametre:
    attendu = f"une valeur parmi {', '.join(options)}"
    return Parametre("liste", libelle, defaut, "|".join(options), attendu, options)


def _cases(libelle: str, defaut: str, options: dict[str, str]) -> Parametre:
    nom = f"(?:{'|'.join(options)})"
    attendu = f"des noms séparés par des virgules, parmi {', '.join(options)}"
    return Parametre("cases", libelle, defaut, f"{nom}(?:,{nom})*", attendu, options)


def _entier(libelle: str, defaut: str, crans: Iterable[float]) -> Parametre:
    crans = tuple(crans)
    attendu = f"un entier de {crans[0]:g} à {crans[-1]:g}"
    return Parametre("curseur", libelle, defaut, "[0-9]+", attendu, crans=crans)


def _reel(
    libelle: str, defaut: str, crans: Iterable[float], commande: str = "curseur"
) -> Parametre:
    crans = tuple(crans)
    bas, haut = (format(Decimal(f"{cran:g}"), "f") for cran in (crans[0], crans[-1]))
    motif = r"[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
    return Parametre(commande, libelle, defaut, motif, f"un nombre de {bas} à {haut}", crans=crans)


def _decades(bas: float, haut: float, mantisses: Iterable[float] = (1, 2, 5)) -> list[float]:
    """Des crans ronds, à peu près réguliers en échelle logarithmique."""
    crans = sorted(float(f"{m}e{puissance}") for m in mantisses for puissance in range(-9, 9))
    return [cran for cran in crans if bas <= cran <= haut]


_NUAGES = {"cercles": "Cercles", "quadrants": "Quadrants", "lunes": "Lunes", "spirale": "Spirale"}
_BRUITS = [k / 20 for k in range(13)]

PARAMETRES: dict[str, dict[str, Parametre]] = {
    "descente": {
        "donnees": _liste(
            "Données",
            "tailles",
            {"tailles": "Tailles, masses", "heures": "Heures, notes", "bieres": "Bières, notes"},
        ),
        "standardiser": _liste("Variable x", "non", {"non": "Brute", "oui": "Standardisée"}),
        "pas": _reel("Pas α", "0.00001", _decades(1e-6, 2, (1, 2, 3, 4, 5, 7, 9)), "saisie"),
        "iterations": _entier("Itérations", "1000", _decades(1, 10_000)),
    },
    "cube": {
        "f": Parametre("sommets", "Fonction", "00010111", "[01]{8}", "huit chiffres 0 ou 1"),
    },
    "reseau": {
        "donnees": _liste("Données", "cercles", _NUAGES),
        "activation": _liste(
            "Activation",
            "tanh",
            {"tanh": "tanh", "relu": "ReLU", "sigmoide": "Sigmoïde", "identite": "Identité"},
        ),
        "couches": _entier("Couches cachées", "0", range(3)),
        "unites": _entier("Unités par couche", "4", range(1, 9)),
        "bruit": _reel("Bruit ajouté", "0", _BRUITS),
        "pas": _reel("Pas d'Adam", "0.01", _decades(0.001, 1, (1, 3))),
        "epoques": _entier("Époques", "100", _decades(1, 1000)),
        "graine": _entier("Graine", "1", range(1, 21)),
        "attributs": _cases(
            "Attributs",
            "x1,x2",
            {"x1": "x₁", "x2": "x₂", "x1carre": "x₁²", "x2carre": "x₂²", "x1x2": "x₁x₂", "r": "r"},
        ),
    },
    "noyaux": {
        "donnees": _liste("Données", "lunes", _NUAGES),
        "noyau": _liste(
            "Noyau",
            "gaussien",
            {
                "lineaire": "Linéaire",
                "polynomial": "Polynomial",
                "gaussien": "Gaussien",
                "exponentiel": "Exponentiel",
                "laplacien": "Laplacien",
            },
        ),
        "gamma": _reel("Échelle γ", "1", _decades(0.01, 100)),
        "C": _reel("Tarif C", "1", _decades(0.01, 1000, (1, 3))),
        "bruit": _reel("Bruit ajouté", "0.2", _BRUITS),
        "degre": _entier("Degré d", "2", range(1, 6)),
        "constante": _entier("Constante c", "1", range(2)),
    },
}


def verifier_reglage(labo: str, requete: str) -> str | None:
    """Renvoie ce qui cloche dans une requête telle que `pas=0.1&standardiser=oui`, ou None."""
    if labo not in PARAMETRES:
        return f"Le laboratoire « {labo} » n'existe pas ; choisissez parmi {', '.join(PARAMETRES)}."
    parametres = PARAMETRES[labo]
    vus = set()
    for nom, valeur in parse_qsl(requete.removeprefix("?"), keep_blank_values=True):
        if nom not in parametres:
            return (
                f"Le laboratoire « {labo} » n'a pas de paramètre « {nom} » ; "
                f"il connaît {', '.join(parametres)}."
            )
        if nom in vus:
            return f"Le paramètre « {nom} » est donné deux fois."
        if not parametres[nom].accepte(valeur):
            return (
                f"Le laboratoire « {labo} » refuse « {nom}={valeur} » : "
                f"il faut {parametres[nom].attendu}."
            )
        vus.add(nom)
    return None
