"""Ce que la page appelle : exécute la réponse tapée sur le site et la soumet à `verifier`."""

import ast
import io
import json
import linecache
import math
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from typing import Any

from tuteur.diagnostics.pannes import verdict_d_erreur
from tuteur.exercices import catalogue
from tuteur.francais import ecrire_nombre, typographier
from tuteur.juge.garde import DANS_LA_PAGE, Sortie, limiter
from tuteur.juge.lecture import Lecture
from tuteur.juge.suppleance import INTERACTIFS, manquants
from tuteur.juge.verification import verifier
from tuteur.modele import DELAI, Exercice, Nombre
from tuteur.numpy_differe import np, numpy_manque
from tuteur.page import entiers
from tuteur.page.traces import laisse_des_traces
from tuteur.parcours import acquis, parcours
from tuteur.verdict import Verdict, a_montrer, decouper

LONGUEUR_CODE = 50_000
SORTIE_MONTREE = 5_000


@dataclass
class Resultat:
    # L'état du verdict, ou « interrompu », ou « numpy » s'il faut le charger puis recommencer.
    etat: str
    message: str = ""
    ligne: int | None = None
    sortie: str = ""
    # Le code a pu modifier l'interprète : la vérification suivante en demande un neuf.
    relancer: bool = False


def preparer() -> None:
    """Fait au démarrage ce qui ralentirait la première vérification."""
    catalogue()


def repondre(nom: str, saisie: str, reussies: str = "{}") -> str:
    """`juger`, en JSON : c'est la seule forme qui passe entre Python et la page."""
    return json.dumps(asdict(juger(nom, saisie, json.loads(reussies))))


def juger(nom: str, saisie: str, reussies: Mapping[str, str] | None = None) -> Resultat:
    """Juge le texte d'un champ ou d'un éditeur. Il peut appeler les réponses déjà `reussies`."""
    parcours.oublier()
    parcours.demandes, sys.stdin = set(), io.StringIO()
    a_montrer.clear()
    sortie, atelier = Sortie(SORTIE_MONTREE), _Atelier(reussies or {})
    try:
        with redirect_stdout(sortie), redirect_stderr(sortie), limiter(DELAI):
            verdict = _soumettre(nom, saisie, atelier)
    except BaseException as erreur:  # `exit()` et l'arrêt d'une boucle en sont aussi.
        if numpy_manque(erreur):
            return Resultat("numpy", "NumPy n'a pas pu être chargé : rechargez la page.")
        verdict = verdict_d_erreur(nom, erreur, atelier.lecture)
    morceaux = decouper(replace(verdict, imprime="").message)
    message = "".join(f"`{m}`" if code else typographier(m) for m, code in morceaux)
    imprime = (sortie.getvalue() + verdict.imprime).rstrip()
    etat = "interrompu" if verdict.interrompu else verdict.etat
    return Resultat(etat, message, verdict.ligne, imprime, atelier.traces)


def _soumettre(nom: str, saisie: str, atelier: "_Atelier") -> Verdict:
    exercice = catalogue().get(nom)
    if exercice is None or isinstance(exercice, Nombre) or not saisie.strip():
        return verifier(nom, saisie)
    if len(saisie) > LONGUEUR_CODE:
        limite = ecrire_nombre(LONGUEUR_CODE)
        return Verdict(nom, "echec", f"Le code compte {limite} caractères au plus.")
    atelier.executer(exercice, saisie)
    if nom not in atelier.espace:
        return Verdict(nom, "echec", f"Votre code doit définir `{nom}` : gardez ce nom.")
    return verifier(nom, atelier.espace[nom])


class _Atelier:
    """Un espace de noms neuf, où les réponses s'exécutent comme les cellules d'un carnet."""

    def __init__(self, reussies: Mapping[str, str]) -> None:
        self.espace: dict[str, Any] = {
            "__name__": "__main__",
            "math": math,
            "np": sys.modules.get("numpy") or np,
            "acquis": acquis,
            # Une cellule copiée du carnet finit par cet appel, que le bouton remplace.
            "verifier": lambda *_: None,
            **entiers.CROCHETS,
            **INTERACTIFS,
        }
        self.lecture = Lecture(None)
        self.traces = False
        self._a_executer = {nom: code for nom, code in reussies.items() if nom in catalogue()}

    def executer(self, exercice: Exercice, saisie: str) -> None:
        self._a_executer.pop(exercice.nom, None)
        fichier = f"<{exercice.nom}>"
        lignes = io.StringIO(saisie.removeprefix("\ufeff"), newline=None).readlines()
        linecache.cache[fichier] = (len(saisie), None, lignes, fichier)
        arbre = ast.parse("".join(lignes), fichier)
        self.traces |= laisse_des_traces(arbre)
        code = compile(entiers.reecrire(arbre) if DANS_LA_PAGE else arbre, fichier, "exec")
        lecture = Lecture(code, self.espace)
        nommes = lecture.globales()
        for nom in sorted(nommes & self._a_executer.keys()):
            self._rappeler(nom)
        self.espace.update(deepcopy(dict(exercice.contexte())))
        absents = [nom for nom in manquants(exercice, self.espace) if nom in nommes]
        self.espace.update({nom: parcours.fournir(nom) for nom in absents})
        self.lecture = lecture
        self.espace.pop(exercice.nom, None)
        exec(code, self.espace)

    def _rappeler(self, nom: str) -> None:
        """Une réponse réussie qui ne s'exécute plus est absente : le tuteur la supplée."""
        exercice, saisie = catalogue()[nom], self._a_executer.get(nom)
        if saisie is None or isinstance(exercice, Nombre):
            return
        try:
            with redirect_stdout(Sortie()):
                self.executer(exercice, saisie)
        except Exception as erreur:
            if numpy_manque(erreur):
                raise
