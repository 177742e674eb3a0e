"""Publie les données des laboratoires, et contrôle les liens que les chapitres font vers eux."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from urllib.parse import parse_qsl

from edition.fichiers import PROJET, ecrire, resumer_fichiers
from edition.laboratoires.parametres import PARAMETRES
from edition.livre import Livre, lire_texte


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
    pages = [lire_texte(livre.racine / f"{page}.md") for page in livre.pages]
    entete = f"// {_empreinte()}\n".encode()
    for labo in PARAMETRES:
        if not any(re.search(rf"labo: +{labo}", page) for page in pages):
            continue
        cache = livre.construction / "laboratoires" / f"labo-{labo}-donnees.js"
        if not (cache.is_file() and cache.read_bytes().startswith(entete)):
            ecrire(cache, entete + _script(labo).encode())
        ecrire(dossier_html / "_static" / cache.name, cache.read_bytes())


def _empreinte() -> str:
    """Change avec tout ce dont les scripts dépendent."""
    return resumer_fichiers(
        [
            *Path(__file__).parent.glob("*.py"),
            PROJET / "tuteur" / "donnees.py",
            PROJET / "tuteur" / "separabilite.py",
            PROJET / "requirements.txt",
        ]
    )


def _script(labo: str) -> str:
    # Importé ici : une construction sans changement ne charge pas NumPy.
    from edition.laboratoires.contenus import CONTENUS

    parametres = {nom: asdict(parametre) for nom, parametre in PARAMETRES[labo].items()}
    contenu = {"parametres": parametres, "donnees": CONTENUS[labo]()}
    return f"globalThis.labo_{labo} = {json.dumps(contenu, separators=(',', ':'))};\n"
