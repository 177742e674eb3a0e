"""Du document résolu au HTML d'une page."""

from collections.abc import Sequence
from html import escape
from typing import Any

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator

from edition import formules, noeuds, pratique
from edition.fichiers import resumer
from edition.pages import nom_de_vue


class Traducteur(HTML5Translator):
    builder: Any

    def _envelopper(self, avant: str, enfants: Sequence[nodes.Node], apres: str) -> None:
        self.body.append(avant)
        for enfant in enfants:
            enfant.walkabout(self)
        self.body.append(apres)

    def _rendre(self, avant: str, enfants: Sequence[nodes.Node], apres: str) -> None:
        self._envelopper(avant, enfants, apres)
        raise nodes.SkipNode

    def _ancres(self, noeud: nodes.Element) -> str:
        return "".join(f'<span id="{ancre}"></span>' for ancre in noeud["ids"][1:])

    def visit_title(self, node: nodes.Element) -> None:
        super().visit_title(node)
        if numero := node.parent.get("numero"):
            texte = numero if "." in numero else f"Chapitre {numero}"
            self.body.append(f'<span class="numero">{texte}</span> ')

    def visit_math(self, node: nodes.Element, math_env: str = "") -> None:
        # Le MathML ne suffit pas partout à nommer un bouton radio ou un en-tête de colonne.
        porteur = node.parent.parent
        entete = isinstance(porteur, nodes.entry) and isinstance(porteur.parent.parent, nodes.thead)
        seule = node.parent.astext().strip() == node.astext()
        if seule and (entete or isinstance(porteur, noeuds.option)):
            nom = escape(formules.en_texte(node))
            self._rendre(f'<span role="img" aria-label="{nom}">{node["html"]}', [], "</span>")
        self._rendre(node["html"], [], "")

    def visit_math_block(self, node: nodes.Element, math_env: str = "") -> None:
        self._rendre(f'<div class="formule defile">{node["html"]}', [], "</div>")

    def visit_literal(self, node: nodes.Element) -> None:
        self._rendre("<code>", [], f"{escape(node.astext())}</code>")

    def visit_table(self, node: nodes.Element) -> None:
        self.body.append('<div class="tableau defile">')
        super().visit_table(node)

    def depart_table(self, node: nodes.Element) -> None:
        super().depart_table(node)
        self.body.append("</div>")

    def visit_entry(self, node: Any) -> None:
        if not node.astext().strip() and isinstance(node.parent.parent, nodes.thead):
            node.parent.column += 1
            self._rendre("<td>", [], "</td>")  # un en-tête vide n'en est pas un
        super().visit_entry(node)

    def visit_image(self, node: nodes.Element) -> None:
        source = f"{self.builder.imgpath}/{self.builder.images[node['uri']]}"
        taille = (
            f'width="{node["largeur"]}" height="{node["hauteur"]}"' if "largeur" in node else ""
        )
        balise = f'<img src="{source}" alt="{escape(node["alt"])}" {taille} loading="lazy">'
        self._rendre(balise, [], "")

    def visit_figure(self, node: nodes.Element) -> None:
        ancre = "".join(f' id="{ancre}"' for ancre in node["ids"][:1])
        if node.get("labo"):
            avant = (
                f'<span{ancre}></span><figure id="labo" class="labo" data-labo="{node["labo"]}">'
            )
        elif "vue" in node:
            avant = f'<figure{ancre} class="vue3d" data-vue="{nom_de_vue(node)}">'
            self._envelopper(f'{avant}<div class="cadre">', node.children[:1], "</div>")
            self._rendre("", node.children[1:], "</figure>")
        else:
            avant = f"<figure{ancre}>"
        self._rendre(avant, node.children, "</figure>")

    def visit_caption(self, node: nodes.Element) -> None:
        avant = f"<figcaption><b>Figure\u00a0{node.parent['numero']}.</b> "
        self._rendre(avant, node.children, "</figcaption>")

    def visit_exercice(self, node: noeuds.exercice) -> None:
        titre, *suite = node.children
        ancre, niveau, rang = node["ids"][0], node["niveau"], min(self.section_level + 1, 6)
        self._envelopper(
            f'<section class="exercice" id="{ancre}" data-exercice="{node["nom"]}">'
            f'{self._ancres(node)}<header><h{rang}><a class="numero" href="#{ancre}">'
            f"Exercice\u00a0{node['numero']}</a> ",
            titre.children,
            f'</h{rang}><span class="niveau"><span aria-hidden="true">'
            f"{'●' * niveau}{'○' * (3 - niveau)}</span> {noeuds.NIVEAUX[niveau]}</span></header>",
        )
        retenue = '<p class="retenue">La solution sera publiée plus tard.</p>'
        publiee = isinstance(node.children[-1], noeuds.solution)
        self._rendre("", suite, f"{'' if publiee else retenue}</section>")

    def visit_reponse(self, node: noeuds.reponse) -> None:
        chapitre = self.builder.livre.chapitre(self.builder.current_docname)
        carnet = f"../carnets/{chapitre.nom}.ipynb"
        self._rendre(pratique.reponse(node["nom"], node["squelette"], chapitre.nom, carnet), [], "")

    def visit_indice(self, node: noeuds.indice) -> None:
        avant = f'<details class="indice"><summary>Indice\u00a0{node["rang"]}</summary>'
        self._rendre(avant, node.children, "</details>")

    def visit_solution(self, node: noeuds.solution) -> None:
        avant = '<details class="solution"><summary>Solution</summary>'
        self._rendre(avant, node.children, "</details>")

    def visit_quiz(self, node: noeuds.quiz) -> None:
        self._rendre(
            f'<fieldset class="quiz" id="{node["ids"][0]}" data-quiz="{escape(node["nom"])}">'
            f"<legend>Quiz\u00a0{node['numero']}</legend>{self._ancres(node)}",
            node.children,
            "</fieldset>",
        )

    def visit_option(self, node: nodes.Element) -> None:
        texte, explication = node.children
        rang = ord(node["lettre"]) - ord("A")
        ancre = f"{node.parent['ids'][0]}-{rang}"
        self._envelopper(
            f'<div class="option"><label><input type="radio" name="{node.parent["ids"][0]}" '
            f'value="{resumer(texte.astext())}" aria-describedby="{ancre}"'
            f"{' data-juste' * node['juste']}><span>",
            texte.children,
            "</span></label>",
        )
        # La zone est vide tant que l'option n'est pas choisie : rien n'est lu par avance.
        self._rendre(
            f'<div id="{ancre}" aria-live="polite"><div class="explication">'
            f"<b>{'✓ Juste.' if node['juste'] else '✗ Faux.'}</b> ",
            explication.children,
            "</div></div></div>",
        )

    def visit_encadre(self, node: noeuds.encadre) -> None:
        titre, *suite = node.children
        avant = self.starttag(node, "div", "", CLASS=f"bloc {node['genre']}", role="note")
        self._envelopper(f'{avant}<p class="titre">', titre.children, "</p>")
        self._rendre("", suite, "</div>")

    def visit_approfondissement(self, node: noeuds.approfondissement) -> None:
        self._rendre('<p class="approfondissement">', [], f"{node.texte}</p>")

    def visit_cellule(self, node: noeuds.cellule) -> None:
        if not node.children:
            raise nodes.SkipNode
        self._rendre('<div class="cellule">', node.children, "</div>")

    def visit_sortie(self, node: noeuds.sortie) -> None:
        self._rendre('<pre class="sortie">', [], f"{escape(node.astext())}</pre>")

    def visit_reglage(self, node: noeuds.reglage) -> None:
        avant = f'<a class="reglage" href="?{escape(node["requete"])}#labo">'
        self._rendre(avant, node.children, "</a>")
