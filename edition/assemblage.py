"""D'une page lue par MyST au document que lisent tous les rédacteurs."""

from typing import Any, cast

from docutils import nodes
from sphinx.domains.std import StandardDomain
from sphinx.transforms import SphinxTransform

from edition import cellules, exercices, formules, laboratoires, noeuds
from edition.directives import signaler
from edition.execution import Executions
from tuteur.francais import typographier

_LITTERAUX = (nodes.FixedTextElement, nodes.literal, nodes.math)


class Assemblage(SphinxTransform):
    default_priority = 700  # avant que Sphinx ne recense les images et les titres

    def apply(self, **_: Any) -> None:
        executions: Executions = self.app.executions  # type: ignore[attr-defined]
        livre, arbre = executions.livre, self.document
        chapitre = livre.chapitre(self.env.docname)
        formules.composer(arbre)
        if chapitre:
            cellules.inserer(arbre, executions.cellules(chapitre), livre)
            self.env.metadata[chapitre.docname]["execution"] = executions.resultat(chapitre)["cle"]
        exercices.assembler(arbre)
        self._numeroter(str(chapitre.numero) if chapitre else "")
        self._verifier_reglages()
        for marque in arbre.findall(noeuds.approfondissement):
            marque.parent["approfondissement"] = True
        for image in arbre.findall(nodes.image):
            image["alt"] = typographier(image.get("alt", ""))
        for texte in list(arbre.findall(nodes.Text)):
            if (
                not isinstance(texte.parent, _LITTERAUX)
                and (soigne := typographier(texte)) != texte
            ):
                texte.parent.replace(texte, nodes.Text(soigne))

    def _numeroter(self, chapitre: str) -> None:
        prefixe = f"{chapitre}." if chapitre else ""
        racine = self.document.next_node(nodes.section)
        if chapitre and racine:
            racine["numero"] = chapitre
            sections = (n for n in racine.children if isinstance(n, nodes.section))
            for rang, section in enumerate(sections, 1):
                section["numero"] = f"{prefixe}{rang}"
        sortes = ((noeuds.exercice, "ex-"), (noeuds.quiz, "quiz-"), (nodes.figure, ""))
        for sorte, marque in sortes:
            for rang, noeud in enumerate(self.document.findall(sorte), 1):
                noeud["numero"] = f"{prefixe}{rang}"
                if "nom" in noeud:
                    ancre = marque + noeud["nom"].replace("_", "-")
                    self._etiqueter(noeud, ancre, f"{sorte.__name__}\u00a0{noeud['numero']}")

    def _etiqueter(self, noeud: nodes.Element, ancre: str, texte: str) -> None:
        domaine = cast(StandardDomain, self.env.get_domain("std"))
        if ancre in domaine.anonlabels:
            signaler(noeud, f"« {ancre} » existe déjà dans {domaine.anonlabels[ancre][0]}.md.")
        noeud["ids"].insert(0, ancre)
        domaine.note_hyperlink_target(ancre, self.env.docname, ancre, texte)

    def _verifier_reglages(self) -> None:
        labos = [f["labo"] for f in self.document.findall(nodes.figure) if f.get("labo")]
        for lien in self.document.findall(noeuds.reglage):
            if len(labos) != 1:
                signaler(lien, "un réglage demande un laboratoire dans la page, et un seul.")
            elif reproche := laboratoires.verifier_reglage(labos[0], lien["requete"]):
                signaler(lien, reproche)
