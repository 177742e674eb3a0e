"""Publie les données des laboratoires, et contrôle les liens que les chapitres font vers eux."""

from __future__ import annotations

import hashlib
import json
import shutil
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

import tuteur
from edition.laboratoires.parametres import PARAMETRES

if TYPE_CHECKING:
    from edition.livre import Livre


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


def publier(livre: Livre, dossier_html: Path) -> None:
    """Écrit `_static/labo-NOM-donnees.js` pour chaque laboratoire que montre une page.

    C'est un script plutôt que du JSON, car `fetch` échoue sur un site ouvert depuis le disque.
    """
    cache = livre.construction / "laboratoires"
    statique = dossier_html / "_static"
    for dossier in (cache, statique):
        dossier.mkdir(parents=True, exist_ok=True)
    entete = f"// {_empreinte()}\n"
    pages = [page.read_bytes() for page in dossier_html.rglob("*.html")]
    for labo in PARAMETRES:
        if not any(f'data-labo="{labo}"'.encode() in page for page in pages):
            continue
        script = cache / f"labo-{labo}-donnees.js"
        if not (script.is_file() and script.read_text(encoding="ascii").startswith(entete)):
            brouillon = script.with_suffix(".tmp")
            brouillon.write_text(entete + _script(labo), encoding="ascii")
            brouillon.replace(script)
        shutil.copy2(script, statique)


def _empreinte() -> str:
    """Change avec tout ce dont les scripts dépendent."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    sources += [Path(tuteur.__file__).with_name(nom) for nom in ("donnees.py", "separabilite.py")]
    versions = [version(paquet) for paquet in ("numpy", "scipy", "scikit-learn")]
    return hashlib.sha256(
        b"".join(map(Path.read_bytes, sources)) + str(versions).encode()
    ).hexdigest()


def _script(labo: str) -> str:
    # Importé ici : une construction sans changement ne charge pas NumPy.
    from edition.laboratoires.contenus import CONTENUS

    parametres = {nom: asdict(parametre) for nom, parametre in PARAMETRES[labo].items()}
    contenu = {"parametres": parametres, "donnees": CONTENUS[labo]()}
    return f"globalThis.labo_{labo} = {json.dumps(contenu, separators=(',', ':'))};\n"
