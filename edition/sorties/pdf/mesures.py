"""La place que prendra un nœud, à l'estime : pour la mesurer, Typst le composerait deux fois."""

import re
from functools import cache
from typing import Any

from docutils import nodes

from edition.document import noeuds

POINTS_PAR_PIXEL = 0.51
_CADRATINS_PAR_LIGNE, _POINTS_PAR_LIGNE = 41, 14


def hauteur(noeud: Any, part: float = 1) -> float:
    """En lignes de texte, sur cette part de la largeur de la page, qui en contient cinquante."""
    match noeud:
        case nodes.paragraph() | nodes.rubric() | nodes.caption() | nodes.term():
            lignes = 1.3 + sum(mots(noeud)) // (_CADRATINS_PAR_LIGNE * part)
            hauts = noeud.findall(lambda n: isinstance(n, nodes.image | noeuds.saut))
            return lignes + sum(hauteur(n) if isinstance(n, nodes.image) else 1 for n in hauts)
        case nodes.literal_block() | noeuds.sortie():
            return 1.5 + 0.8 * sum(1 + len(ligne) // 98 for ligne in noeud.astext().splitlines())
        case nodes.math_block():
            return 2.5 + 1.5 * noeud["html"].count("<mtr>")
        case nodes.image() if noeud.get("part"):
            return 0.33 * noeud["part"] * noeud["hauteur"] / noeud["largeur"]
        case nodes.image():
            return min(19, noeud["hauteur"] * POINTS_PAR_PIXEL / _POINTS_PAR_LIGNE)
        case nodes.row():
            return max((hauteur(case, part / len(noeud)) for case in noeud), default=0)
    return sum(hauteur(enfant, part) for enfant in noeud.children)


@cache
def _largeur(mot: str) -> float:
    return sum(
        0.31 if s in "fijlrt.,:;’()-" else 0.75 if s in "mw" or s.isupper() else 0.49 for s in mot
    )


def mots(noeud: Any) -> list[float]:
    """La largeur de chaque mot, en cadratins, l'espace qui le suit comprise."""
    match noeud:
        case nodes.Text():
            fixe = isinstance(noeud.parent, nodes.literal)
            lus = re.findall(r"[^ \n]+", noeud)
            return [0.25 + (0.5 * len(mot) if fixe else _largeur(mot)) for mot in lus]
        case nodes.math() | nodes.math_block():
            signes = re.sub(r"<[^>]*>", "", noeud["html"].partition("<annotation")[0])
            return [0.55 * len(signes)]
        case nodes.literal_block() | noeuds.sortie():
            return [0.5 * min(60, max(map(len, noeud.astext().split("\n")))) + 1]
        case nodes.image():
            return [min(12, noeud["largeur"] * POINTS_PAR_PIXEL / 10)]
        case noeuds.note():
            return []
    return [mot for enfant in noeud.children for mot in mots(enfant)]
