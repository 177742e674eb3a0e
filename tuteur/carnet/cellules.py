"""Ce que le tuteur ajoute à l'exécution des cellules, par les points d'accroche d'IPython.

Tout verdict s'affiche, et toute erreur connue reçoit sa cause. Une cellule de réponse s'exécute
comme dans la page : son erreur ou sa boucle sans fin devient un verdict. Elle n'interrompt donc
pas « Exécuter toutes les cellules », qui suffit à reprendre son travail dans un noyau neuf.
"""

import ast
import re
import sys
import traceback
from contextlib import nullcontext, redirect_stdout
from copy import deepcopy
from dataclasses import replace
from typing import Any

from tuteur.carnet.avancement import REPRISE
from tuteur.diagnostics.pannes import expliquer, verdict_d_erreur
from tuteur.exercices import trouver
from tuteur.juge.garde import Arret, Sortie, limiter
from tuteur.juge.lecture import Lecture
from tuteur.juge.suppleance import INTERACTIFS, manquants
from tuteur.modele import DELAI, Exercice
from tuteur.parcours import parcours
from tuteur.verdict import Note, Verdict, a_montrer

_VERIFICATION = re.compile(
    r"""^(?:\w+ *= *|print\(|display\()?verifier *\(\s*(?:nom *= *)?["'](\w+)["']""", re.MULTILINE
)


def shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def brancher(ipython: Any) -> None:
    ipython.input_transformers_post.append(_detourner)
    ipython.events.register("pre_run_cell", _avant)
    ipython.events.register("post_run_cell", _apres)
    _avant()


def _avant(_: Any = None) -> None:
    parcours.demandes = set()


def _apres(resultat: Any) -> None:
    _montrer_les_verdicts()
    erreur = resultat and (resultat.error_before_exec or resultat.error_in_exec)
    if not isinstance(erreur, Exception):
        return
    espace = shell().user_ns
    cadres = [c for c, _ in traceback.walk_tb(erreur.__traceback__) if c.f_globals is espace]
    cause = expliquer(erreur, Lecture(cadres[-1].f_code if cadres else None, espace))
    if texte := "\n".join(filter(None, [cause, _conseil_de_reprise(erreur)])):
        _afficher(Note(texte))


def _conseil_de_reprise(erreur: BaseException) -> str:
    if type(erreur) is not NameError:
        return ""
    return f"Vous reprenez ce carnet, ou vous avez sauté une cellule ? Réexécutez-le : {REPRISE}."


def _afficher(objet: Any) -> None:
    from IPython.display import display

    display(objet)


def _montrer_les_verdicts(sauf: Any = None) -> None:
    # Une réponse venue de la page peut contenir son propre appel à `verifier`.
    distincts = [v for rang, v in enumerate(a_montrer) if v not in a_montrer[:rang]]
    a_montrer.clear()
    for verdict in distincts:
        if not (isinstance(sauf, Verdict) and verdict == sauf):
            _afficher(verdict)


def _detourner(lignes: list[str]) -> list[str]:
    source = "".join(lignes)
    appels = [nom for nom in _VERIFICATION.findall(source) if trouver(nom)]
    if not appels:
        return lignes
    return [f"__import__('tuteur').carnet.cellules.repondre({appels[-1]!r}, {source!r})\n"]


def repondre(nom: str, source: str) -> Any:
    """Exécute une cellule de réponse, et renvoie la valeur de sa dernière ligne."""
    exercice, ipython = trouver(nom), shell()
    assert exercice
    espace, lecture, valeur = ipython.user_ns, Lecture(None), None
    fichier = ipython.compile.cache(source, ipython.execution_count, raw_code=source)
    parcours.etats.pop(nom, None)
    pretes = _fournir(exercice, espace)
    avant = {n: espace[n] for n in pretes if n in espace}
    espace.update(pretes)
    try:
        lecture = Lecture(compile(source, fichier, "exec"), espace)
        arbre = ast.parse(source)
        fin = arbre.body.pop() if arbre.body and isinstance(arbre.body[-1], ast.Expr) else None
        # Un exercice réservé au carnet peut entraîner un modèle avant de se vérifier.
        with (
            redirect_stdout(Sortie(relais=sys.stdout, longueur=20_000)),
            limiter(DELAI) if exercice.dans_la_page else nullcontext(),
        ):
            exec(compile(arbre, fichier, "exec"), espace)
            if isinstance(fin, ast.Expr):
                valeur = eval(compile(ast.Expression(fin.value), fichier, "eval"), espace)
    except (Exception, SystemExit, Arret) as erreur:
        verdict = verdict_d_erreur(nom, erreur, lecture)
        detail = f"{verdict.detail}\n{_conseil_de_reprise(erreur)}".rstrip()
        if isinstance(erreur, NameError) and erreur.name == "verifier":
            valeur = Note(f"Votre réponse n'a pas été vérifiée.\n{_conseil_de_reprise(erreur)}")
        elif nom in parcours.etats:  # Le verdict est déjà rendu : la faute est dans ce qui suit.
            valeur = Note(detail)
        else:
            parcours.noter(nom, verdict.etat)
            valeur = replace(verdict, detail=detail)
    finally:
        for prete in [n for n, objet in pretes.items() if espace.get(n) is objet]:
            del espace[prete]
            if prete in avant:
                espace[prete] = avant[prete]
    if source.rstrip().endswith(";") and not isinstance(valeur, Verdict | Note):
        valeur = None
    _montrer_les_verdicts(sauf=valeur)
    return valeur


def _fournir(exercice: Exercice, espace: dict[str, Any]) -> dict[str, Any]:
    """Définit le contexte, comme dans la page ; renvoie ce qui n'est prêté qu'à cette cellule."""
    for nom, valeur in exercice.contexte().items():
        espace.setdefault(nom, deepcopy(valeur))
    return INTERACTIFS | {nom: parcours.fournir(nom) for nom in manquants(exercice, espace)}
