"""Ce que doit tout vérificateur. Un nouvel exercice y passe sans qu'on ajoute rien ici."""

import ast
import copy
import math
import signal
from contextlib import contextmanager

import numpy as np
import pytest

from edition import noeuds
from tuteur import verifier
from tuteur.exercices import Fonction, Hasard, Nombre, catalogue, chapitre_de, plat
from tuteur.juge.essai import appeler, essayer, isoler

OPERATEURS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.USub: [ast.UAdd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
NOMS = {"sum": "mean", "mean": "sum", "min": "max", "max": "min", "argmax": "argmin"}


def pour(sorte):
    choisis = [e for e in catalogue().values() if isinstance(e, sorte)]
    return pytest.mark.parametrize(
        "exercice", choisis, ids=lambda e: f"{chapitre_de(e.nom)}/{e.nom}"
    )


@pytest.fixture(scope="session")
def ecrits(document):
    """Pour chaque exercice vérifié du livre : sa solution et son squelette."""
    return {
        reponse["nom"]: (
            next(c["code"] for c in reponse.parent.findall(noeuds.cellule) if "exercice" in c),
            reponse["squelette"],
        )
        for arbre in document.arbres.values()
        for reponse in arbre.findall(noeuds.reponse)
    }


def definir(exercice, code):
    """Exécute une réponse avec ce dont elle dispose dans la page, et rien d'autre."""
    espace = {"np": np, "math": math, "verifier": lambda *_: None, **exercice.contexte()}
    for nom in exercice.prerequis:
        requis = catalogue()[nom]
        espace[nom] = requis.oracle if isinstance(requis, Fonction) else requis.oracle()
    exec(compile(code, "<réponse>", "exec"), espace)
    return espace[exercice.nom]


@pour(object)
def test_la_solution_passe_seule_et_le_squelette_n_est_pas_tente(exercice, ecrits):
    solution, squelette = ecrits[exercice.nom]
    verdict = verifier(exercice.nom, definir(exercice, solution))
    assert verdict.reussi, verdict
    assert verifier(exercice.nom, definir(exercice, squelette)).etat == "non_tente"
    assert len(exercice.indices) >= 2


@pour(object)
def test_une_reponse_absurde_recoit_un_verdict(exercice):
    for absurde in ("<b>bof</b>", [[], [1]], {"a": 1}, math.nan, [math.inf] * 3, object(), 10**400):
        reponse = (lambda *_, a=absurde: a) if isinstance(exercice, Fonction) else absurde
        assert verifier(exercice.nom, reponse).etat == "echec", absurde


@pour(Fonction)
def test_la_solution_s_accorde_avec_l_oracle_sur_d_autres_tirages(exercice, ecrits):
    solution = definir(exercice, ecrits[exercice.nom][0])
    for graine in (1, 2, 3):
        for arguments in exercice.cas(Hasard(graine)):
            assert essayer(exercice, solution, arguments).juste, arguments


@pour(Fonction | Nombre)
def test_chaque_confusion_recoit_son_message(exercice):
    if isinstance(exercice, Nombre):
        # Une valeur arrondie comme l'énoncé le permet, tapée à la française.
        justes = [
            round(v, 12 if exercice.decimales is None else exercice.decimales)
            for v in plat(exercice.oracle())
        ]
        saisie = " ; ".join(map(str, justes)).replace(".", ",").replace("-", "−")
        assert verifier(exercice.nom, saisie).reussi
    else:
        assert all(essayer(exercice, exercice.oracle, a).juste for a in exercice.cas(Hasard(0)))
    for message, fautive in exercice.confusions.items():
        if isinstance(exercice, Nombre) and callable(fautive):
            fautive = fautive()
        verdict = verifier(exercice.nom, fautive)
        assert verdict.etat == "echec" and message in verdict.message, (message, verdict)


def mutants(code):
    """Le code, changé en un seul endroit : opérateur, constante, fonction d'agrégation."""
    arbre = ast.parse(code)
    for rang, noeud in enumerate(ast.walk(arbre)):
        changements = [("op", autre()) for autre in OPERATEURS.get(type(vars(noeud).get("op")), [])]
        if isinstance(noeud, ast.Compare):
            autres = OPERATEURS.get(type(noeud.ops[0]), [])
            changements += [("ops", [autre(), *noeud.ops[1:]]) for autre in autres]
        if isinstance(noeud, ast.Constant) and type(noeud.value) in (int, float, bool):
            changements.append(("value", 0 if noeud.value is True else noeud.value + 1))
        changements += [
            (c, NOMS[v]) for c, v in vars(noeud).items() if type(v) is str and v in NOMS
        ]
        for champ, valeur in changements:
            mutant = copy.deepcopy(arbre)
            setattr(list(ast.walk(mutant))[rang], champ, valeur)
            yield ast.unparse(mutant)


class SansFin(BaseException):
    pass


@contextmanager
def borne():
    """Un mutant peut boucler. Le délai compte le temps de calcul, pas la charge de la machine."""

    def interrompre(*_):
        raise SansFin

    signal.signal(signal.SIGVTALRM, interrompre)
    signal.setitimer(signal.ITIMER_VIRTUAL, 1.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@pour(Fonction)
def test_un_mutant_qui_change_le_comportement_est_refuse(exercice, ecrits):
    """Un mutant accepté doit se comporter comme la solution sur vingt autres tirages."""
    code = ecrits[exercice.nom][0]
    solution, refuses = definir(exercice, code), 0
    tirages = [a for graine in range(1, 21) for a in exercice.cas(Hasard(graine))]
    temoins = [a for a in tirages if essayer(exercice, solution, a).juste]
    for mutant in [*mutants(code), f"def {exercice.nom}(*_): return 0"]:
        try:
            with borne():
                definie = appeler(lambda m=mutant: definir(exercice, m), ()).resultat
                accepte = verifier(exercice.nom, definie).reussi
        except SansFin:
            accepte = False
        refuses += not accepte
        if accepte:
            fonction, _ = isoler(exercice, definie)
            for arguments in temoins:
                assert essayer(exercice, fonction, arguments).juste, f"{arguments}\n{mutant}"
    assert refuses
