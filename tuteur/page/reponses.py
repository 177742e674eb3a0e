"""Ce que la page appelle : exécute la réponse tapée sur le site et la soumet à `verifier`."""

import io
import json
import linecache
import math
import re
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from typing import Any

from tuteur.causes import CLAVIER
from tuteur.exercices import Nombre, catalogue
from tuteur.francais import ecrire_nombre, typographier
from tuteur.juge.essai import numpy_manque
from tuteur.juge.verification import verifier
from tuteur.numpy_differe import np
from tuteur.parcours import parcours
from tuteur.verdict import Verdict, decouper

FICHIER = "<votre code>"
LONGUEUR_CODE = 50_000
SORTIE_MONTREE = 5_000
SORTIE_MAX = 1_000_000


@dataclass
class Resultat:
    # L'état du verdict, ou « interrompu », ou « numpy » s'il faut le charger puis recommencer.
    etat: str
    message: str = ""
    ligne: int | None = None
    sortie: str = ""


class _Deluge(BaseException):
    """Trop de texte affiché. Un `except Exception` de l'étudiant ne la retient pas."""


class _Sortie(io.StringIO):
    ecrits = 0

    def write(self, texte: str) -> int:
        super().write(texte[: max(0, SORTIE_MONTREE - self.ecrits)])
        self.ecrits += len(texte)
        if self.ecrits > SORTIE_MAX:
            raise _Deluge
        return len(texte)

    def close(self) -> None:
        """Le code de l'étudiant ne ferme pas ce qu'il reste à lire."""

    def resume(self) -> str:
        return self.getvalue() + "\n[… la suite est omise]\n" * (self.ecrits > SORTIE_MONTREE)


def preparer() -> None:
    """Fait au démarrage ce qui ralentirait la première vérification."""
    catalogue()
    sys.stdin = io.StringIO()


def repondre(nom: str, saisie: str) -> str:
    """Le `Resultat` en JSON, seule forme qui passe de Python à la page."""
    return json.dumps(asdict(juger(nom, saisie)))


def juger(nom: str, saisie: str) -> Resultat:
    """Juge le texte d'un champ ou d'un éditeur. Rien ne reste d'une vérification à l'autre."""
    sortie = _Sortie()
    try:
        with redirect_stdout(sortie), redirect_stderr(sortie):
            verdict = _soumettre(nom, saisie)
        message = replace(verdict, imprime="").message
        citee = re.search(r"^Erreur à la ligne (\d+)", message, re.MULTILINE)
        ligne = int(citee[1]) if citee else None
        resultat = Resultat(verdict.etat, message, ligne, verdict.imprime)
    except BaseException as erreur:  # `exit()` et l'interruption en sont aussi.
        resultat = _expliquer(erreur)
    resultat.sortie = (sortie.resume() + resultat.sortie).rstrip()
    morceaux = decouper(resultat.message)
    resultat.message = "".join(f"`{m}`" if code else typographier(m) for m, code in morceaux)
    return resultat


def _soumettre(nom: str, saisie: str) -> Verdict:
    parcours.oublier()
    exercice = catalogue().get(nom)
    if exercice is None or isinstance(exercice, Nombre) or not saisie.strip():
        return verifier(nom, saisie)
    if len(saisie) > LONGUEUR_CODE:
        limite = ecrire_nombre(LONGUEUR_CODE)
        return Verdict(nom, "echec", f"Le code compte {limite} caractères au plus.")
    source = io.StringIO(saisie.removeprefix("\ufeff"), newline=None).readlines()
    linecache.cache[FICHIER] = (len(saisie), None, source, FICHIER)
    code = compile("".join(source), FICHIER, "exec")
    espace: dict[str, Any] = {
        "__name__": "__main__",
        "math": math,
        "np": sys.modules.get("numpy") or np,
        # Une cellule copiée du carnet finit par cet appel, que le bouton remplace.
        "verifier": lambda *_: None,
        **deepcopy(dict(exercice.contexte())),
    }
    for prerequis in exercice.prerequis:
        # L'oracle supplée toujours, et la page le dit sous l'éditeur plutôt que dans le verdict.
        espace[prerequis] = deepcopy(parcours.fournir(prerequis))
        parcours.noter(prerequis, "reussi", espace[prerequis])
    exec(code, espace)
    if nom not in espace:
        return Verdict(nom, "echec", f"Votre code doit définir `{nom}` : gardez ce nom.")
    return verifier(nom, espace[nom])


def _expliquer(erreur: BaseException) -> Resultat:
    if numpy_manque(erreur):
        return Resultat("numpy", "NumPy n'a pas pu être chargé : rechargez la page.")
    ligne = _ligne(erreur)
    lieu = f" à la ligne {ligne}" if ligne else ""
    if ligne and (texte := linecache.getline(FICHIER, ligne).strip()):
        lieu += f", `{texte[:120]}`"
    if isinstance(erreur, KeyboardInterrupt | _Deluge):
        exces = "affichait trop de texte" if isinstance(erreur, _Deluge) else "durait trop"
        message = (
            f"✗ Votre code {exces} : il a été arrêté{lieu}.\n"
            "Cherchez une boucle sans fin : sa condition finit-elle par devenir fausse ?"
        )
        return Resultat("interrompu", message, ligne)
    syntaxe = isinstance(erreur, SyntaxError)
    detail = " ".join(str(erreur.msg if isinstance(erreur, SyntaxError) else erreur).split())
    message = (
        f"✗ Erreur{' de syntaxe' * syntaxe}{lieu}\n"
        f"Python dit : `{type(erreur).__name__}: {detail[:200]}`\n{_conseil(erreur, detail)}"
    )
    return Resultat("echec", message.rstrip(), ligne)


def _ligne(erreur: BaseException) -> int | None:
    """La dernière ligne de l'étudiant que l'erreur a traversée."""
    if isinstance(erreur, SyntaxError) and erreur.filename == FICHIER:
        return erreur.lineno
    pile = traceback.walk_tb(erreur.__traceback__)
    lignes = [numero for cadre, numero in pile if cadre.f_code.co_filename == FICHIER]
    return lignes[-1] if lignes else None


def _conseil(erreur: BaseException, detail: str) -> str:
    match erreur:
        case IndentationError():
            return "Décalez de quatre espaces les lignes d'un bloc, toutes de la même façon."
        case SyntaxError() if "expected ':'" in detail:
            return "Il manque les deux-points en fin de ligne."
        case SyntaxError() if "U+" in detail:
            return "Retapez ce caractère : Python refuse les espaces et signes typographiques."
        case ModuleNotFoundError():
            return "La page n'offre que Python et NumPy ; le carnet a les autres bibliothèques."
        case EOFError():
            return CLAVIER
    return ""
