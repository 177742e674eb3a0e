"""Du document résolu au Markdown ordinaire, que JupyterLab et Colab rendent sans extension."""

import re
import textwrap
from collections.abc import Iterable

from docutils import nodes

from edition import ErreurEdition, noeuds


def blocs(enfants: Iterable[nodes.Node]) -> str:
    return "\n\n".join(filter(None, map(rendre, enfants)))


def ligne(noeud: nodes.Node) -> str:
    return "".join(map(rendre, noeud.children))


def _citer(texte: str) -> str:
    return textwrap.indent(texte, "> ", lambda _: True).replace("> \n", ">\n")


def replier(resume: str, contenu: str) -> str:
    return (
        f'<details style="margin-bottom:1em"><summary>{resume}</summary>\n\n{contenu}\n\n</details>'
    )


def rendre(noeud: nodes.Node) -> str:
    match noeud:
        case nodes.Text():
            return re.sub(r"([\\*_`$\[\]])", r"\\\1", noeud).replace("<", "&lt;").replace("\n", " ")
        case nodes.math():
            return f"${' '.join(noeud.astext().split())}$"
        case nodes.math_block():
            # Sur une ligne : dans une citation ou une liste, le préfixe entrerait dans la formule.
            return f"$${' '.join(noeud.astext().split())}$$"
        case nodes.literal():
            return f"`{noeud.astext()}`"
        case nodes.literal_block():
            langage = noeud.get("language", "").replace("default", "")
            return f"```{langage}\n{noeud.astext().rstrip()}\n```"
        case nodes.strong():
            return f"**{ligne(noeud)}**"
        case nodes.emphasis():
            return f"*{ligne(noeud)}*"
        case nodes.reference() if noeud.get("refuri", "").startswith("http"):
            return f"[{ligne(noeud)}]({noeud['refuri']})"
        case nodes.reference() | nodes.inline() | nodes.paragraph() | noeuds.reglage():
            return ligne(noeud)
        case nodes.bullet_list() | nodes.enumerated_list():
            return _liste(noeud)
        case nodes.definition_list() | nodes.definition_list_item() | nodes.definition():
            return blocs(noeud.children)
        case nodes.term():
            return f"**{ligne(noeud)}**"
        case nodes.block_quote():
            return _citer(blocs(noeud.children))
        case nodes.table():
            return _tableau(noeud)
        case nodes.figure():
            labo = " Le site en propose une version interactive." if noeud.get("labo") else ""
            return f"**Figure\u00a0{noeud['numero']}.** {ligne(noeud.children[-1])}{labo}"
        case noeuds.encadre():
            return _citer(f"**{ligne(noeud[0])}**\n\n{blocs(noeud.children[1:])}")
        case noeuds.approfondissement():
            return f"*{noeud.texte}*"
        case noeuds.indice():
            return replier(f"Indice\u00a0{noeud['rang']}", blocs(noeud.children))
        case noeuds.quiz():
            return f"**Quiz\u00a0{noeud['numero']}**\n\n{blocs(noeud.children)}"
        case noeuds.option():
            texte, explication = noeud.children
            avis = f"**{'Juste' if noeud['juste'] else 'Faux'}.** {blocs(explication.children)}"
            choix = replier(f"<i>Je choisis {noeud['lettre']}</i>", avis)
            return f"**{noeud['lettre']}.** {ligne(texte)}\n\n{choix}"
        case nodes.target() | nodes.comment():
            return ""
    raise ErreurEdition(
        f"{noeud.source}:{noeud.line} : un carnet ne sait pas rendre « {type(noeud).__name__} »."
    )


def _liste(liste: nodes.Element) -> str:
    elements = []
    for rang, element in enumerate(liste.children, liste.get("start", 1)):
        puce = f"{rang}. " if isinstance(liste, nodes.enumerated_list) else "- "
        elements.append(puce + textwrap.indent(blocs(element.children), " " * len(puce)).lstrip())
    return ("\n\n" if any("\n" in element for element in elements) else "\n").join(elements)


def _tableau(tableau: nodes.table) -> str:
    entete, *corps = (
        [blocs(case.children).replace("|", "\\|") for case in rangee.children]
        for rangee in tableau.findall(nodes.row)
    )
    return "\n".join(f"| {' | '.join(r)} |" for r in (entete, ["---"] * len(entete), *corps))
