"""Les carnets d'exercices et les corrigés, tirés du document résolu."""

from collections import Counter
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from edition import ErreurEdition, consignes, markdown, noeuds
from edition.document import Document
from edition.fichiers import ecrire
from edition.livre import Chapitre
from outils.lab import empreintes


class _Redacteur:
    def __init__(self, corrige: bool, ouverture: list[consignes.Consigne]) -> None:
        self.corrige = corrige
        self.ouverture = ouverture
        self.cellules: list[Any] = []
        self._vus: Counter[str] = Counter()

    def _identifiant(self, source: str) -> str:
        """Tiré du contenu, pour qu'une retouche ne change qu'une cellule dans git."""
        self._vus[source] += 1
        return empreintes.identifiant(source, self._vus[source])

    def texte(self, source: str, identifiant: str = "") -> None:
        if source:
            identifiant = identifiant or self._identifiant(source)
            self.cellules.append(new_markdown_cell(source, id=identifiant))

    def ajouter(self, *cellules: consignes.Consigne) -> None:
        for sorte, identifiant, source, repliee in cellules:
            if sorte == "markdown":
                self.texte(source, identifiant)
            else:
                self.code(source, identifiant, compare=False)
            if repliee:
                self.cellules[-1].metadata.jupyter = {"source_hidden": True}

    def code(
        self, source: str, identifiant: str = "", sorties: Any = (), compare: bool = True
    ) -> None:
        cellule = new_code_cell(source, id=identifiant or self._identifiant(source))
        if self.corrige:
            cellule.outputs = nbformat.from_dict(list(sorties))
            rang = 1 + sum(c.cell_type == "code" for c in self.cellules)
            for porteur in (cellule, *cellule.outputs):
                if "execution_count" in porteur:
                    porteur.execution_count = rang
            if not compare:
                cellule.metadata.tags = ["nbval-ignore-output"]
        self.cellules.append(cellule)

    def suite(self, enfants: list[nodes.Node], niveau: int, debut: str = "") -> None:
        """Le texte qui se suit tient dans une cellule, jusqu'au prochain code, quiz ou exercice."""
        attente = [debut]
        for noeud in enfants:
            if not isinstance(noeud, _A_PART):
                attente.append(markdown.rendre(noeud))
                continue
            self.texte("\n\n".join(filter(None, attente)))
            attente = []
            self._a_part(noeud, niveau)
        self.texte("\n\n".join(filter(None, attente)))

    def _a_part(self, noeud: nodes.Element, niveau: int) -> None:
        diese = "#" * (niveau + 1)
        match noeud:
            case nodes.section():
                numero = f"{noeud['numero']}. " if "numero" in noeud else ""
                titre = f"{diese} {numero}{markdown.ligne(noeud[0])}"
                if not self.cellules:
                    self.texte(titre, "titre")
                    self.ajouter(*self.ouverture)
                    titre = ""
                self.suite(noeud.children[1:], niveau + 1, titre)
            case noeuds.exercice():
                titre = (
                    f"{diese} Exercice\u00a0{noeud['numero']} · {markdown.ligne(noeud[0])}\n\n"
                    f"*Niveau {noeuds.NIVEAUX[noeud['niveau']]}*"
                )
                verifie = noeud.next_node(noeuds.reponse) is not None
                utiles = [n for n in noeud[1:] if not (verifie and isinstance(n, noeuds.indice))]
                rang = len(self.cellules)
                self.suite(utiles, niveau, titre)
                self.cellules[rang].id = f"enonce-{noeud['nom']}"
                if not verifie and not self.corrige:
                    self.ajouter(consignes.redaction(noeud["nom"]))
            case noeuds.reponse() if not self.corrige:
                self.ajouter(consignes.reponse(noeud["nom"], noeud["squelette"]))
            case noeuds.solution():
                self.suite(noeud.children, niveau, "**Solution**")
            case noeuds.quiz():
                self.texte(markdown.rendre(noeud))
            case noeuds.cellule():
                compare = "nbval-ignore-output" not in noeud["etiquettes"]
                identifiant = f"reponse-{noeud['exercice']}" if "exercice" in noeud else ""
                self.code(noeud["code"], identifiant, noeud["sorties"], compare)


_A_PART = (
    nodes.section,
    noeuds.exercice,
    noeuds.reponse,
    noeuds.solution,
    noeuds.quiz,
    noeuds.cellule,
)


def rediger(document: Document, chapitre: Chapitre, corrige: bool) -> str:
    arbre = document.page(chapitre.docname)
    if not corrige:
        noeuds.sans_solutions(arbre, garder_quiz=True)
    exercices = [reponse.parent for reponse in arbre.findall(noeuds.reponse)]
    verifies = [consignes.Verifie(e["nom"], e["numero"], e[0].astext()) for e in exercices]
    ouverture = consignes.ouverture(document.livre, chapitre, verifies, corrige)
    redacteur = _Redacteur(corrige, ouverture)
    redacteur.suite(arbre.children, niveau=0)
    if not corrige:
        redacteur.ajouter(*consignes.cloture())
    noyau = {"name": "python3", "display_name": "Python 3", "language": "python"}
    carnet = new_notebook(cells=redacteur.cellules, metadata={"kernelspec": noyau})
    carnet.metadata.language_info = {"name": "python"}
    empreintes.sceller(carnet, chapitre.nom)
    return f"{nbformat.writes(carnet)}\n"


def attendus(document: Document) -> dict[Path, str]:
    """Le contenu que doivent avoir `exercices/` et `corriges/`."""
    livre = document.livre
    return {
        livre.racine / dossier / f"{c.nom}.ipynb": rediger(document, c, dossier == "corriges")
        for dossier in ("exercices", "corriges")
        for c in livre.chapitres
    }


def construire(document: Document) -> None:
    """`make carnets`. Rien n'est écrit si un carnet à remplacer contient un travail."""
    racine, carnets = document.livre.racine, attendus(document)
    if modifies := [str(c.relative_to(racine)) for c in carnets if empreintes.est_modifie(c)]:
        raise ErreurEdition(
            f"Modifié à la main : {', '.join(modifies)}. Pour ne rien perdre, aucun carnet n'est "
            "écrit : déplacez ce travail (dans travail/, par exemple), puis relancez."
        )
    for chemin, contenu in carnets.items():
        ecrire(chemin, contenu)
    for chemin in (*racine.glob("exercices/*.ipynb"), *racine.glob("corriges/*.ipynb")):
        if chemin not in carnets and not empreintes.est_modifie(chemin):
            chemin.unlink()  # son chapitre a quitté _toc.yml
    print(f"{len(carnets)} carnets écrits dans exercices/ et corriges/.")


def publier(document: Document, dossier: Path) -> None:
    for chapitre in document.livre.chapitres:
        ecrire(dossier / "carnets" / f"{chapitre.nom}.ipynb", rediger(document, chapitre, False))
