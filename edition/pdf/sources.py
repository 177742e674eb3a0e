"""Ce que contient chaque polycopié."""

from docutils import nodes

from edition import ErreurEdition, noeuds
from edition.document import Document
from edition.livre import Livre
from edition.pdf import formules
from edition.pdf.presse import GABARIT, chaine, preambule
from edition.pdf.redacteur import Redacteur, lieu

COURS = "cours"
VERSIONS = {"enonce": "cours et exercices", "corrige": "corrigé", "feuille": "feuille d’exercices"}


def rediger(document: Document) -> dict[str, str]:
    """Renvoie la source Typst de chaque polycopié, par nom de fichier."""
    livre = document.livre
    if any(chapitre.nom == COURS for chapitre in livre.chapitres):
        raise ErreurEdition(f"Renommez chapitres/{COURS}.md : ce nom désigne le cours entier.")
    pages = document.pages[1:]  # La couverture tient lieu de page d'accueil.
    traductions = formules.traduire(
        _formules(document, pages), livre.construction / "typst" / "formules.json"
    )

    def rediger_page(docname: str, arbre: nodes.Element) -> str:
        return Redacteur(livre.racine, docname, traductions).page(arbre)

    sources, cours = {}, {"enonce": "", "corrige": ""}
    for docname in pages:
        arbre = document.page(docname)
        corps = {"corrige": rediger_page(docname, arbre)}
        corps["enonce"] = rediger_page(docname, noeuds.sans_solutions(arbre))
        for version in cours:
            cours[version] += corps[version]
        if chapitre := livre.chapitre(docname):
            titre = next(arbre.findall(nodes.title)).astext()
            corps["feuille"] = rediger_page(docname, _exercices_seuls(arbre))
            for version, texte in corps.items():
                sources[f"{chapitre.nom}-{version}.pdf"] = _document(livre, titre, version, texte)
    for version, texte in cours.items():
        texte = f"#couverture({chaine(VERSIONS[version].capitalize())})\n{texte}"
        sources[f"{COURS}-{version}.pdf"] = _document(livre, livre.reglages.titre, version, texte)
    return sources


def _formules(document: Document, pages: list[str]) -> dict[str, str]:
    return {
        noeud.astext(): lieu(noeud, document.livre.racine)
        for docname in pages
        for noeud in document.arbres[docname].findall(nodes.TextElement)
        if isinstance(noeud, nodes.math | nodes.math_block)
    }


def _document(livre: Livre, titre: str, version: str, corps: str) -> str:
    gabarit = GABARIT.with_name("polycopie.typ").read_text(encoding="utf-8")
    sorte = "feuille" if version == "feuille" else "polycopie"
    entete = f"#show: {sorte}.with({chaine(titre)}, {chaine(VERSIONS[version])})"
    return f"{preambule(livre)}\n{gabarit}\n{entete}\n{corps}"


def _exercices_seuls(arbre: nodes.document) -> nodes.document:
    """Garde les énoncés, leurs sections, et les passages de la leçon qu'ils citent."""
    for indice in list(arbre.findall(noeuds.indice)):
        indice.parent.remove(indice)
    citees = {
        renvoi.get("refid")
        for exercice in arbre.findall(noeuds.exercice)
        for renvoi in exercice.findall(nodes.reference)
    }

    def retenu(noeud: nodes.Node) -> bool:
        if isinstance(noeud, nodes.math_block):  # Elle achève le paragraphe qui la précède.
            avant = noeud.previous_sibling()
            return isinstance(avant, nodes.paragraph) and retenu(avant)
        if isinstance(noeud, nodes.figure | nodes.table | nodes.paragraph | noeuds.encadre):
            return bool(citees.intersection(noeud["ids"]))
        return isinstance(noeud, noeuds.exercice)

    chapitre = next(arbre.findall(nodes.section))
    contenu = []
    for element in chapitre.children[1:]:
        retenus = list(element.findall(retenu))
        if retenus and isinstance(element, nodes.section):
            marques = [n for n in element.children if isinstance(n, noeuds.approfondissement)]
            element[1:] = marques + retenus
            retenus = [element]
        contenu += retenus
    chapitre[1:] = contenu
    arbre[:] = [chapitre]
    return arbre
