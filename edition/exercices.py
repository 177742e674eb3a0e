"""Réunir chaque exercice : énoncé, squelette, indices, solution."""

import ast

from docutils import nodes

from edition import noeuds
from edition.directives import borne, signaler
from tuteur.exercices import trouver
from tuteur.modele import Exercice, Programme
from tuteur.verdict import decouper


def assembler(arbre: nodes.document) -> None:
    for exercice in list(arbre.findall(noeuds.exercice)):
        solution = _prendre_solution(exercice)
        indices = list(exercice.findall(noeuds.indice))
        for indice in indices:
            indice.parent.remove(indice)
        reponses = [c for c in solution.findall(noeuds.cellule) if "exercice" in c]
        verificateur = trouver(exercice["nom"])
        if [c["exercice"] for c in reponses] != [exercice["nom"]] * bool(verificateur):
            signaler(
                exercice,
                "un exercice vérifié a un vérificateur dans tuteur/exercices et, dans sa solution, "
                f'une seule cellule qui finit par verifier("{exercice["nom"]}", …).',
            )
        elif verificateur:
            if indices:
                signaler(exercice, "les indices d'un exercice vérifié vont dans son vérificateur.")
            squelette = _squelette(verificateur, reponses[0])
            exercice += noeuds.reponse(nom=exercice["nom"], squelette=squelette)
            indices = [noeuds.indice("", _paragraphe(texte)) for texte in verificateur.indices]
        for rang, indice in enumerate(indices, 1):
            indice["rang"] = rang
        exercice.extend([*indices, solution])
    for isolee in list(arbre.findall(borne)):
        signaler(
            isolee, "une solution suit aussitôt son exercice, de solution-debut à solution-fin."
        )
    for noeud in arbre.findall(noeuds.indice):
        if "rang" not in noeud:
            signaler(noeud, "un indice se place dans son exercice, ouvert par quatre deux-points.")


def _prendre_solution(exercice: noeuds.exercice) -> noeuds.solution:
    """Une cellule ne peut pas s'imbriquer dans une directive : la solution est donc bornée."""
    parent = exercice.parent
    debut = parent.index(exercice) + 1
    suite = parent.children[debut:]
    bornes = [(rang, n["debut"]) for rang, n in enumerate(suite) if isinstance(n, borne)]
    if len(bornes) < 2 or bornes[0] != (0, True) or bornes[1][1] or bornes[1][0] == 1:
        signaler(exercice, "il manque à cet exercice sa solution, qui ne contient pas de titre.")
        return noeuds.solution()
    fin = bornes[1][0]
    del parent[debut : debut + fin + 1]
    return noeuds.solution("", *suite[1:fin])


def _squelette(verificateur: Exercice, cellule: noeuds.cellule) -> str:
    nom, lignes = verificateur.nom, cellule["code"].splitlines()
    instructions = ast.parse(cellule["code"]).body
    if not isinstance(verificateur, Programme):
        return f"{nom} = ..."
    definition = next(
        (i for i in instructions if isinstance(i, ast.FunctionDef) and i.name == nom), None
    )
    if definition is None or not ast.get_docstring(definition):
        signaler(cellule, f"la réponse doit définir {nom}, avec une docstring.")
        return ""
    imports = [ast.unparse(i) for i in instructions if isinstance(i, ast.Import | ast.ImportFrom)]
    entete = lignes[definition.lineno - 1 : definition.body[0].end_lineno]
    return "\n".join([*imports, *(["", ""] if imports else []), *entete, "    ..."])


def _paragraphe(texte: str) -> nodes.paragraph:
    morceaux = decouper(texte)
    return nodes.paragraph(
        "", "", *(nodes.literal("", m) if code else nodes.Text(m) for m, code in morceaux)
    )
