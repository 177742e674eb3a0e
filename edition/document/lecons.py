"""Les leçons : chaque chapitre devient une page de garde, suivie d'une page par section.

La page d'une leçon porte `origine`, le nom de son chapitre, et `minutes`. Ses blocs restent ceux du
chapitre : leur `parent` y mène toujours.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any

from docutils import nodes

from edition.document import Document, durees, noeuds

_LONGUEUR_DU_NOM = 80


def decouper(document: Document) -> Document:
    arbres: dict[str, nodes.Element] = {}
    for page, arbre in document.arbres.items():
        if not document.livre.chapitre(page):
            arbres[page] = arbre
            continue
        chapitre: Any = arbre[0]
        arbres[page] = _avec(arbre, [_garde(chapitre)])
        for section in filter(_est_section, chapitre.children):
            entete, *blocs = section.children
            lecon = noeuds.page(origine=page, minutes=round(durees.minutes(section)))
            lecon += _avec(section, [entete, noeuds.encart(nom="reperes"), *blocs])
            arbres[_nommer(page, section, {*document.arbres, *arbres})] = lecon
    return Document(document.livre, arbres)


def du_chapitre(document: Document, chapitre: str) -> list[str]:
    """Les pages des leçons de ce chapitre, dans un document découpé."""
    return [page for page, arbre in document.arbres.items() if arbre.get("origine") == chapitre]


def lignee(noeud: Any) -> Iterator[nodes.Element]:
    """Ce nœud, puis ceux qui le contiennent."""
    while noeud is not None:
        yield noeud
        noeud = noeud.parent


def est_essentiel(noeud: nodes.Element) -> bool:
    return not any(parent.get("approfondissement") for parent in lignee(noeud))


def titre(section: Any) -> list[Any]:
    """Les textes et les formules de son titre : ni lien ni note, pour tenir dans un lien."""

    def morceaux(noeud: Any) -> list[Any]:
        if isinstance(noeud, nodes.Text | nodes.math):
            return [noeud]
        return [m for n in noeud.children if not isinstance(n, noeuds.note) for m in morceaux(n)]

    return morceaux(section[0])


def _est_section(noeud: nodes.Node) -> bool:
    return isinstance(noeud, nodes.section)


def _avec(modele: nodes.Element, enfants: Sequence[nodes.Node]) -> nodes.Element:
    copie = modele.copy()
    copie.children, copie.parent = list(enfants), modele.parent
    return copie


def _garde(chapitre: nodes.Element) -> nodes.Element:
    """L'ouverture, le plan à la place des sections, puis ce qui les suit : les références."""
    blocs = [bloc for bloc in chapitre.children if not _est_section(bloc)]
    debut = fin = next((r for r, b in enumerate(chapitre) if _est_section(b)), len(blocs))
    # Les imports qui closent l'ouverture ne séparent pas les objectifs du plan.
    while len(blocs) < len(chapitre) and _ne_montre_que_son_code(blocs[debut - 1]):
        debut -= 1
    entete = nodes.rubric("", "Le code qui prépare les leçons")
    repli = _avec(noeuds.encadre(genre="simple", ouvert=False), [entete, *blocs[debut:fin]])
    plan = [noeuds.encart(nom="plan"), *([repli] if debut < fin else [])]
    return _avec(chapitre, [*blocs[:debut], *plan, *blocs[fin:]])


def _ne_montre_que_son_code(bloc: nodes.Node) -> bool:
    return isinstance(bloc, noeuds.cellule) and list(map(type, bloc)) == [nodes.literal_block]


def _nommer(chapitre: str, section: nodes.Element, pris: Collection[str]) -> str:
    nom = nodes.make_id(section["ids"][0])[:_LONGUEUR_DU_NOM] or "lecon"
    noms = (f"{chapitre}/{nom}{f'-{rang}' * (rang > 1)}" for rang in count(1))
    return next(nom for nom in noms if nom not in pris)
