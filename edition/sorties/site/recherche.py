"""Le texte où cherche la page de recherche : une fiche par section."""

import json
import re

from docutils import nodes

from edition.document import Document, noeuds
from edition.sorties.site.balisage import en_texte

_HORS_TEXTE = (
    *(nodes.section, nodes.title, nodes.math_block),
    *(noeuds.cellule, noeuds.indice, noeuds.explication),
)


def _texte(noeud: nodes.Node) -> str:
    if isinstance(noeud, nodes.Text):
        return str(noeud)
    if isinstance(noeud, nodes.math):
        return en_texte(noeud)
    separateur = "" if isinstance(noeud, nodes.TextElement) else " "
    return separateur.join(_texte(n) for n in noeud.children if not isinstance(n, _HORS_TEXTE))


def indexer(document: Document) -> str:
    fiches = [
        {
            "lien": document.adresses.vers(page, section["ids"][0]),
            "page": _texte(arbre.next_node(nodes.title)),
            "titre": _texte(section[0]),
            "texte": re.sub(r"[ \n]+", " ", _texte(section)).strip(),
        }
        for page, arbre in document.arbres.items()
        for section in arbre.findall(nodes.section)
    ]
    return f"self.fiches={json.dumps(fiches, ensure_ascii=False)}"
