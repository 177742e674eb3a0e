"""Les polycopiés, composés par Typst."""

import os
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from edition.cache import Cache, version
from edition.document import Document, noeuds
from edition.sorties.pdf import presse
from edition.sorties.pdf.sources import COURS, rediger


def publiables(document: Document) -> dict[str, bytes]:
    """Tous les polycopiés, sauf les corrigés où figure une solution retenue."""
    livre = document.livre
    retenues = {
        page
        for page, arbre in document.arbres.items()
        for origine in (page, *(solution["page"] for solution in arbre.findall(noeuds.solution)))
        if not livre.solutions_publiees(origine)
        and (livre.chapitre(page) or arbre.next_node(noeuds.solution) is not None)
    }
    noms = [c.nom for c in livre.chapitres if c.docname in retenues] + [COURS] * bool(retenues)
    return composer(document, sauf={f"{nom}-corrige.pdf" for nom in noms})


def composer(document: Document, sauf: Collection[str] = ()) -> dict[str, bytes]:
    """Ne compile que ceux dont la source a changé, les plus longs d'abord."""
    racine, sources = document.livre.racine, rediger(document)

    def imprimer(nom: str) -> bytes:
        cache = Cache(racine, f"pdf/{nom}", version("edition/sorties/pdf/presse.py"), sources[nom])
        return cache.obtenir(lambda: presse.Presse(racine).imprimer(sources[nom]))

    noms = sorted(sources.keys() - sauf, key=lambda nom: -len(sources[nom]))
    # Typst rend la main à Python pendant qu'il compile ; chaque fil coûte sa mémoire.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as fils:
        return dict(zip(noms, fils.map(imprimer, noms), strict=True))
