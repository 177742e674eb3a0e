"""Le texte où cherche la page de recherche : une fiche par section, sans les solutions."""

import json
import re
from pathlib import Path

from docutils import nodes

from edition import formules, noeuds
from edition.fichiers import ecrire

_HORS_TEXTE = (nodes.section, nodes.title, nodes.math_block, noeuds.cellule, noeuds.indice)


def _texte(noeud: nodes.Node) -> str:
    if isinstance(noeud, nodes.Text):
        return str(noeud)
    if isinstance(noeud, nodes.math):
        return formules.en_texte(noeud)
    separateur = "" if isinstance(noeud, nodes.TextElement) else " "
    return separateur.join(_texte(n) for n in noeud.children if not isinstance(n, _HORS_TEXTE))


def indexer(arbres: dict[str, nodes.document], statique: Path) -> None:
    fiches = []
    for docname, complet in arbres.items():
        sections = list(noeuds.sans_solutions(complet.deepcopy()).findall(nodes.section))
        fiches += [
            {
                "lien": f"{docname}.html#{section['ids'][0]}",
                "page": _texte(sections[0][0]),
                "titre": _texte(section[0]),
                "texte": re.sub(r"[ \n]+", " ", _texte(section)).strip(),
            }
            for section in sections
        ]
    ecrire(statique / "fiches.js", f"self.fiches={json.dumps(fiches, ensure_ascii=False)}")
