"""Reconnaître un code qui peut modifier l'interprète, et donc la vérification suivante.

Remettre en état modules, classes et réglages ne serait jamais complet : la page préfère relancer
Python. Dans le doute, elle le fait ; il n'en coûte qu'une attente.
"""

import ast
import re

_MODULES_SURS = {
    "bisect",
    "cmath",
    "collections",
    "copy",
    "fractions",
    "functools",
    "heapq",
    "itertools",
    "math",
    "numbers",
    "numpy",
    "operator",
    "random",
    "statistics",
    "typing",
}
# `np.seterr`, `random.seed`, `setattr`, `math.__dict__`…
_NOMS_SUSPECTS = re.compile(
    r"set(?!$|default$|diff1d$).*|seed|[gd]e[tl]attr|vars|globals|locals|exec|eval|open|register"
    r"|update_wrapper|sys|os|_.*(?<!__name)(?<!__init)__"
)


def laisse_des_traces(arbre: ast.AST) -> bool:
    return any(map(_suspect, ast.walk(arbre)))


def _suspect(noeud: ast.AST) -> bool:
    match noeud:
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            return True
        case ast.Subscript(ctx=ast.Store() | ast.Del(), value=ast.Attribute()):
            return True
        case ast.Attribute(attr=nom) | ast.Name(id=nom):
            return bool(_NOMS_SUSPECTS.fullmatch(nom))
        case ast.Import(names=noms):
            return any(n.name.partition(".")[0] not in _MODULES_SURS for n in noms)
        case ast.ImportFrom(module=module, names=noms):
            sur = (module or "").partition(".")[0] in _MODULES_SURS or module == "tuteur"
            return not sur or any(_NOMS_SUSPECTS.fullmatch(n.name) for n in noms)
    return False
