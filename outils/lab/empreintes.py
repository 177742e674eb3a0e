"""Ce qui distingue, dans un carnet, le texte du cours du travail de l'étudiant.

Les étudiants gardent ces empreintes dans leurs carnets : leur calcul ne doit pas changer.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

Carnet = dict[str, Any]
Cellule = dict[str, Any]


def source(cellule: Cellule) -> str:
    return "".join(cellule["source"]).replace("\r\n", "\n")


def _resumer(*textes: str) -> str:
    octets = "".join(f"{texte}\0" for texte in textes).encode(errors="surrogatepass")
    return hashlib.sha256(octets).hexdigest()[:16]


def identifiant(texte: str, rang: int = 1) -> str:
    """L'identifiant de la `rang`-ième cellule de la leçon qui contient ce texte."""
    return _resumer(texte, str(rang))[:10]


def empreinte(carnet: Carnet) -> str:
    """Ni les sorties ne comptent, ni la cellule vide que JupyterLab ajoute à la fin."""
    pleines = [(c["cell_type"], source(c)) for c in carnet["cells"] if source(c)]
    return _resumer(json.dumps(pleines))


def sceller(carnet: Carnet, chapitre: str) -> None:
    """Inscrit dans un carnet neuf de quoi reconnaître plus tard chacune de ses cellules."""
    carnet["metadata"]["cours"] = {
        "chapitre": chapitre,
        "empreinte": empreinte(carnet),
        "cellules": " ".join(identifiant(source(cellule)) for cellule in carnet["cells"]),
    }


def lire(chemin: Path) -> Carnet | None:
    """Renvoie None si le fichier n'est pas un carnet."""
    try:
        carnet = json.loads(chemin.read_text(encoding="utf-8-sig"))
        empreinte(carnet)
    except (ValueError, KeyError, TypeError):
        return None
    return carnet if isinstance(carnet["cells"], list) else None


def sceau(carnet: Carnet) -> dict[str, Any]:
    """Ce que `sceller` a inscrit ; rien, pour un carnet venu d'ailleurs."""
    match carnet:
        case {"metadata": {"cours": dict(inscrit)}}:
            return inscrit
    return {}


def est_intact(carnet: Carnet) -> bool:
    return sceau(carnet).get("empreinte") == empreinte(carnet)


def est_modifie(chemin: Path) -> bool:
    """Dit si écraser ce fichier perdrait un travail. Illisible ou sans empreinte, il est gardé."""
    return chemin.exists() and not ((carnet := lire(chemin)) and est_intact(carnet))
