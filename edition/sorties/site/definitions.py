"""Les définitions du glossaire, qu'une page charge quand on y touche un terme."""

import json

from edition.document import Document, termes
from edition.fichiers import Fichiers
from edition.sorties.site.balisage import Balisage


def script(document: Document) -> str:
    """Par adresse, le terme et sa définition ; ses liens partent de la page du glossaire."""
    definitions = {}
    for page in (p for p, arbre in document.arbres.items() if any(termes.entrees(arbre))):
        balisage = Balisage(document, page, Fichiers(), lambda *_: "")
        for noms, definition in termes.entrees(document.arbres[page]):
            html = balisage.annoter(definition)
            for terme in noms:
                adresse = document.adresses.vers(page, terme["ids"][0])
                definitions[adresse] = [balisage.annoter(terme), html]
    return f"self.definitions={json.dumps(definitions, ensure_ascii=False)}"
