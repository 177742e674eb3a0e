"""Ce que contient chaque polycopié."""

from docutils import nodes

from edition.document import Document, noeuds, selections
from edition.reglages import Livre
from edition.sorties.pdf import formules
from edition.sorties.pdf.presse import GABARIT, chaine, preambule
from edition.sorties.pdf.redacteur import Redacteur, lieu

COURS = "cours"
VERSIONS = {"enonce": "cours et exercices", "corrige": "corrigé", "feuille": "feuille d’exercices"}


def rediger(document: Document) -> dict[str, str]:
    """Renvoie la source Typst de chaque polycopié, par nom de fichier."""
    livre = document.livre
    pages = document.pages[1:]  # La couverture tient lieu de page d'accueil.
    traductions = formules.traduire(
        _formules(document, pages), livre.construction / "typst" / "formules.json"
    )
    enonces = selections.enonces(document)
    versions = {
        "corrige": document,
        "enonce": enonces,
        "feuille": selections.exercices_seuls(enonces),
    }
    sources = {}
    for version, choisi in versions.items():
        corps = {p: Redacteur(livre.racine, p, traductions).page(choisi.arbres[p]) for p in pages}
        for chapitre in livre.chapitres:
            titre, texte = noeuds.titre(choisi.arbres[chapitre.docname]), corps[chapitre.docname]
            sources[f"{chapitre.nom}-{version}.pdf"] = _document(livre, titre, version, texte)
        if version != "feuille":
            texte = (
                f"#couverture({chaine(VERSIONS[version].capitalize())})\n{''.join(corps.values())}"
            )
            sources[f"{COURS}-{version}.pdf"] = _document(
                livre, livre.reglages.titre, version, texte
            )
    return sources


def _formules(document: Document, pages: list[str]) -> dict[str, str]:
    return {
        noeud["tex"]: lieu(noeud, document.livre.racine)
        for docname in pages
        for noeud in document.arbres[docname].findall(nodes.TextElement)
        if isinstance(noeud, nodes.math | nodes.math_block)
    }


def _document(livre: Livre, titre: str, version: str, corps: str) -> str:
    gabarit = GABARIT.with_name("polycopie.typ").read_text(encoding="utf-8")
    sorte = "feuille" if version == "feuille" else "polycopie"
    entete = f"#show: {sorte}.with({chaine(titre)}, {chaine(VERSIONS[version])})"
    return f"{preambule(livre)}\n{gabarit}\n{entete}\n{corps}"
