"""Une solution un peu changée est refusée, à moins qu'elle ne calcule la même chose.

Les cas du vérificateur ne peuvent pas en décider : un mutant accepté est comparé à la solution sur
d'autres tirages, puis sur ces tirages déformés (répétitions, échelles, seuils, tailles, signes).
"""

import ast
import difflib
import math
import re

import numpy as np
import pytest

from tuteur import verifier
from tuteur.exercices import Fonction, Hasard, catalogue, chapitre_de, forme, montrer
from tuteur.juge.essai import appeler, essayer
from tuteur.juge.garde import Arret, limiter
from tuteur.juge.tirages import cas_fixes, cas_tires
from tuteur.valeurs import appliquer, feuilles, normaliser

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
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
}
NOMS = {"sum": "mean", "mean": "sum", "min": "max", "max": "min", "argmax": "argmin"}
NOMS |= {"argmin": "argmax", "all": "any", "any": "all"}
# `_` tient la place de l'expression d'origine.
PARCOURS = ["[*_][1:]", "[*_][:-1]", "[*_][:4]", "[*dict.fromkeys(_)]"]
SEUILS = ["_ + 0.01", "_ - 0.01"]
RESULTATS = ["np.abs(_)", "np.clip(_, -1e3, 1e3)", "np.round(_, 5)"]
ARGUMENTS = ["_[:-1]", "_[:, :-1]", "_[:4]", "_[:, :2]", "np.abs(_)", "sorted(set(_))"]
DELAI = 0.5
HORS_SUJET = re.compile(r"""^. *(["']|verifier|$)""")


def _expression(modele, noeud):
    return ast.parse(modele.replace("_", f"({ast.unparse(noeud)})"), mode="eval").body


def _changements(noeud):
    """Les couples (champ, nouvelle valeur) qui font de ce nœud un mutant."""
    yield from (("op", op()) for op in OPERATEURS.get(type(vars(noeud).get("op")), []))
    yield from ((c, NOMS[v]) for c, v in vars(noeud).items() if type(v) is str and v in NOMS)
    for champ in ("body", "orelse"):
        if isinstance(bloc := getattr(noeud, champ, None), list):
            for i, instruction in enumerate(bloc):
                if not isinstance(getattr(instruction, "value", None), ast.Constant):
                    yield champ, [*bloc[:i], ast.Pass(), *bloc[i + 1 :]]
    match noeud:
        case ast.Compare(ops=[op, *autres], comparators=[droite, *suite]):
            yield from (("ops", [o(), *autres]) for o in OPERATEURS.get(type(op), []))
            yield from (("comparators", [_expression(m, droite), *suite]) for m in SEUILS)
        case ast.Constant(value=bool(valeur)):
            yield "value", not valeur
        case ast.Constant(value=int(valeur)):
            yield from (("value", valeur + 1), ("value", valeur - 1))
        case ast.Constant(value=float(valeur)):
            yield from (("value", valeur + 1), ("value", valeur * 1.02))
        case ast.Attribute(attr="inf"):
            yield "attr", "pi"
        case ast.Call(func=ast.Name("abs") | ast.Attribute(attr="abs")):
            yield "func", ast.parse("lambda v: v", mode="eval").body
        case ast.Call(func=ast.Name("range"), args=[*debut, fin]):
            yield from (("args", [*debut, _expression(m, fin)]) for m in ("_ + 1", "_ - 1"))
        case ast.BoolOp(values=valeurs):
            yield from (("values", [valeur, valeur]) for valeur in valeurs)
        case ast.Return(value=ast.Tuple(elts=elements)):
            for i, element in enumerate(elements):
                for m in RESULTATS:
                    changes = [*elements[:i], _expression(m, element), *elements[i + 1 :]]
                    yield "value", ast.Tuple(changes)
        case ast.Return(value=ast.expr() as valeur):
            yield from (("value", _expression(m, valeur)) for m in RESULTATS)
        case ast.FunctionDef(args=ast.arguments(args=parametres), body=corps):
            for nom in (parametre.arg for parametre in parametres):
                for m in ARGUMENTS:
                    yield "body", [*ast.parse(f"{nom} = {m.replace('_', nom)}").body, *corps]
    if isinstance(noeud, ast.For | ast.comprehension):
        yield from (("iter", _expression(m, noeud.iter)) for m in PARCOURS)
        # `index` rend le rang de la première occurrence.
        if ast.unparse(noeud.iter).startswith("enumerate("):
            yield "iter", _expression("[([*_].index(v), v) for v in _]", noeud.iter.args[0])
    if isinstance(noeud, ast.For | ast.While):
        yield "body", [*noeud.body, ast.Break()]


def mutants(code):
    arbre = ast.parse(code)
    arbre.body.pop()  # l'appel à `verifier`
    origine, vus = ast.unparse(arbre), {}
    for noeud in list(ast.walk(arbre)):
        for champ, valeur in list(_changements(noeud)):
            avant = getattr(noeud, champ)
            setattr(noeud, champ, valeur)
            vus[ast.unparse(arbre)] = None
            setattr(noeud, champ, avant)
    return [mutant for mutant in vus if mutant != origine]


def _comme(modele, valeur):
    return np.array(valeur) if isinstance(modele, np.ndarray) else valeur


def _est_mesure(argument):
    """Un entier seul est un effectif ; des 0 et des ±1 sont des étiquettes."""
    valeurs = feuilles(argument)
    reels = all(isinstance(v, int | float) for v in valeurs)
    return reels and not isinstance(argument, int) and not set(valeurs) <= {-1, 0, 1}


def deformations(arguments, hasard):
    """Des cas voisins de celui-ci. Ils peuvent sortir du domaine de l'exercice."""
    if any(isinstance(a, list) and a and isinstance(a[0], np.ndarray) for a in arguments):
        return
    mesures = [i for i, a in enumerate(arguments) if _est_mesure(a)]
    # Des probabilités, des pertes ou un pas le restent.
    signees = [i for i in mesures if min(feuilles(arguments[i])) < 0]
    bornees = [i for i in mesures if i not in signees and max(feuilles(arguments[i])) <= 1]

    def changer(rangs, f):
        return tuple(
            _comme(a, appliquer(f, a)) if i in rangs else a for i, a in enumerate(arguments)
        )

    for facteur in (1e-7, 1e5):
        yield changer(set(mesures) - set(bornees), lambda v, k=facteur: v * k)
    yield changer(signees, lambda v: -v)
    for i in set(mesures) - set(bornees):
        yield changer([i], lambda v: v * (1 + hasard.choice((-0.003, 0.003))))
    for i in bornees:
        yield changer([i], lambda v: v * 0.995 + hasard.choice((0, 0.005)))
    # Le long d'un axe commun : répéter, allonger, renverser.
    for m in {d for a in arguments for d in forme(a)}:
        for rangs in ([*range(m), 0], hasard.choices(range(m), k=m + 5), range(m)[::-1]):
            if m:
                yield tuple(_reprendre(a, m, rangs) for a in arguments)


def _reprendre(argument, m, rangs):
    def descendre(valeur):
        if not isinstance(valeur, list):
            return valeur
        return [descendre(valeur[i]) for i in (rangs if len(valeur) == m else range(len(valeur)))]

    return _comme(argument, descendre(normaliser(argument))) if forme(argument) else argument


def cas_elargis(exercice, solution):
    """Des cas où l'oracle et la solution s'accordent, donc dans le domaine de l'exercice."""
    hasard = Hasard("mutants")
    fixes = cas_fixes(exercice)
    tires = cas_tires(exercice, hasard, fixes)
    petits = [a for a in fixes + tires if len(feuilles(a)) < 60]
    choisis = hasard.sample(petits, min(12, len(petits)))
    for arguments in tires + [d for a in choisis for d in deformations(a, hasard)]:
        reference = appeler(exercice.oracle, arguments)
        nombres = [v for v in feuilles(reference.resultat) if isinstance(v, float)]
        defini = reference.erreur is None and all(map(math.isfinite, nombres))
        if defini and essayer(exercice, solution, arguments).juste:
            yield arguments


def _passe(exercice, fonction, fixes):
    """Le premier cas raté suffit : `verifier` les essaierait tous, puis chercherait la cause."""
    with limiter(DELAI):
        if not all(essayer(exercice, fonction, arguments).juste for arguments in fixes):
            return False
    return verifier(exercice.nom, fonction).reussi


@pytest.mark.parametrize(
    "exercice",
    [e for e in catalogue().values() if isinstance(e, Fonction)],
    ids=lambda e: f"{chapitre_de(e.nom)}/{e.nom}",
)
def test_un_mutant_accepte_calcule_la_meme_chose(exercice, ecrits, definir):
    code = ecrits[exercice.nom][0]
    fixes = sorted(cas_fixes(exercice), key=lambda arguments: len(feuilles(arguments)))
    elargis = list(cas_elargis(exercice, definir(exercice, code)))
    tous, acceptes, fautes = mutants(code), 0, []
    for mutant in tous:
        fonction = appeler(lambda m=mutant: definir(exercice, m), ()).resultat
        try:
            if not _passe(exercice, fonction, fixes):
                continue
        except Arret:
            continue
        acceptes += 1
        for arguments in elargis:
            if not essayer(exercice, fonction, arguments).juste:
                lignes = difflib.ndiff(ast.unparse(ast.parse(code)).split("\n"), mutant.split("\n"))
                ecart = "\n".join(e for e in lignes if e[0] in "+-" and not HORS_SUJET.search(e))
                fautes.append(f"{ecart}\n    est faux sur {montrer(arguments)}")
                break
    assert not fautes, "Des mutants faux sont acceptés :\n" + "\n".join(fautes)
    assert elargis and acceptes < len(tous) / 2
