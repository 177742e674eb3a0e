"""Du document résolu à la source Typst. Un nœud inconnu arrête la construction.

Tout texte sort dans une chaîne Typst et tout élément dans un appel `#…` : aucun caractère des
sources ne peut passer pour du balisage.
"""

import posixpath
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from docutils.utils import get_source_line

from edition import ErreurEdition
from edition.document import noeuds
from edition.fichiers import resumer
from edition.sorties.pdf.presse import chaine, formule, origine

_ALIGNEMENTS = {"text-right": "right", "text-center": "center"}


def lieu(noeud: nodes.Node, racine: Path) -> str:
    source, ligne = get_source_line(noeud)
    return f"{(source or '').removeprefix(str(racine))[1:]}:{ligne or 1}"


def _annonce(paragraphe: nodes.Element) -> bool:
    """Un paragraphe qui introduit une formule, un tableau ou un code reste sur la même page."""
    parent = paragraphe.parent
    suite = parent.children[parent.index(paragraphe) + 1 :]
    texte = paragraphe.astext()
    return bool(suite) and (
        isinstance(suite[0], nodes.math_block | nodes.table | noeuds.option)
        or (isinstance(suite[0], noeuds.cellule) and bool(suite[0].children) and len(texte) < 200)
        or texte.endswith(":")
    )


class Redacteur:
    """Rédige une page. Les indices sont réunis à la fin, où l'œil ne tombe pas dessus."""

    def __init__(self, racine: Path, docname: str, formules: dict[str, str]) -> None:
        self._racine, self._docname, self._formules = racine, docname, formules
        self._niveau = 0
        self._indices: list[str] = []

    def page(self, arbre: nodes.Element) -> str:
        corps = self._blocs(arbre.children)
        if self._indices:
            corps += f"\n\n#recueil-d-indices[{''.join(self._indices)}]"
        return f"#pagebreak(weak: true)\n{self._ancre('')}{corps}\n"

    def _blocs(self, enfants: Iterable[nodes.Node]) -> str:
        return "\n\n".join(
            origine(lieu(enfant, self._racine)) + self._rendre(enfant) for enfant in enfants
        )

    def _ligne(self, noeud: nodes.Node) -> str:
        return "".join(map(self._rendre, noeud.children))

    def _etiquette(self, ancre: str) -> str:
        return chaine(f"{self._docname}#{ancre}")

    def _ancre(self, ancre: str) -> str:
        return f"#ancre({self._etiquette(ancre)})"

    def _rendre(self, noeud: nodes.Node) -> str:
        if not isinstance(noeud, nodes.Element):
            return "#" + chaine(re.sub(r"[ \n]+", " ", noeud.astext()))
        return "".join(map(self._ancre, noeud["ids"])) + (
            self._du_cours(noeud)
            if type(noeud).__module__ == noeuds.__name__
            else self._standard(noeud)
        )

    def _standard(self, noeud: nodes.Element) -> str:
        match noeud:
            case nodes.math() | nodes.math_block():
                tex, bloc = noeud["tex"], isinstance(noeud, nodes.math_block)
                source = formule(self._formules[tex], " ".join(tex.split()), bloc)
                return f"#ajuste[{source}]" if bloc else source
            case nodes.literal():
                return f"#raw({chaine(' '.join(noeud.astext().splitlines()))})"
            case nodes.literal_block():
                langage = chaine(noeud.get("language", "text"))
                texte = chaine(noeud.astext().rstrip().expandtabs(4))
                suite = noeud.next_node(descend=False, siblings=True)
                suivi = str(isinstance(suite, noeuds.sortie | nodes.table)).lower()
                return f"#code({texte}, {langage}, {suivi})"
            case nodes.block_quote():
                return f"#quote(block: true)[{self._blocs(noeud.children)}]"
            case nodes.strong() | nodes.rubric():
                return f"#strong[{self._ligne(noeud)}]"
            case nodes.emphasis():
                return f"#emph[{self._ligne(noeud)}]"
            case nodes.subscript():
                return f"#sub[{self._ligne(noeud)}]"
            case nodes.superscript():
                return f"#super[{self._ligne(noeud)}]"
            case nodes.paragraph() if _annonce(noeud):
                return f"#block(sticky: true, width: 100%, par[{self._ligne(noeud)}])"
            case nodes.paragraph() | nodes.inline() | nodes.term():
                return self._ligne(noeud)
            case nodes.reference():
                return self._renvoi(noeud)
            case nodes.section():
                return self._section(noeud)
            case nodes.bullet_list() | nodes.enumerated_list():
                elements = "".join(f"[{self._blocs(e.children)}]" for e in noeud.children)
                if isinstance(noeud, nodes.bullet_list):
                    return f"#list(tight: false){elements}"
                return f"#enum(tight: false, start: {noeud.get('start', 1)}){elements}"
            case nodes.definition_list():
                return f"#terms(tight: false, {', '.join(map(self._definition, noeud.children))})"
            case nodes.table():
                return self._tableau(noeud)
            case nodes.figure():
                return self._figure(noeud)
            case nodes.image():
                return self._image(noeud)
            case nodes.transition():
                return "#line(length: 100%, stroke: 0.4pt + encre.trait)"
            case nodes.Invisible():  # cibles, commentaires, entrées d'index
                return ""
            case _ if noeud.tagname == "glossary":
                return self._blocs(noeud.children)
        raise self._refus(noeud, f"« {noeud.tagname} »")

    def _du_cours(self, noeud: nodes.Element) -> str:
        match noeud:
            case noeuds.exercice():
                return self._exercice(noeud)
            case noeuds.solution():
                return f"#solution({chaine(noeud.parent['numero'])})[{self._blocs(noeud.children)}]"
            case noeuds.quiz():
                return f"#quiz({chaine(noeud['numero'])})[{self._blocs(noeud.children)}]"
            case noeuds.option():
                juste = str(noeud["juste"]).lower()
                return f"#option({chaine(noeud['lettre'])}, {juste})[{self._blocs(noeud.children)}]"
            case noeuds.explication():
                juste = str(noeud.parent["juste"]).lower()
                return f"#explication({juste})[{self._blocs(noeud.children)}]"
            case noeuds.encadre():
                titre, *suite = noeud.children
                return f"#{noeud['genre']}[{self._ligne(titre)}][{self._blocs(suite)}]"
            case noeuds.approfondissement():
                return f"#approfondissement({chaine(noeud.texte)})"
            case noeuds.cellule():
                return self._blocs(noeud.children)
            case noeuds.sortie():
                return f"#sortie({chaine(noeud.astext().expandtabs())})"
            case noeuds.renvoi():
                return (
                    f"#renvoi({chaine(noeud['page'] + '#' + noeud['ancre'])})[{self._ligne(noeud)}]"
                )
            case noeuds.reglage():
                return self._ligne(noeud)
            case noeuds.reponse():  # la zone de saisie du site
                return ""
        raise self._refus(noeud, f"« {noeud.tagname} »")

    def _refus(self, noeud: nodes.Node, quoi: str) -> ErreurEdition:
        return ErreurEdition(f"{lieu(noeud, self._racine)} : un PDF ne sait pas rendre {quoi}.")

    def _section(self, section: nodes.Element) -> str:
        titre, *suite = section.children
        self._niveau += 1
        entete = f"#titre({self._niveau}, {chaine(section.get('numero', ''))})"
        source = f"{entete}[{self._ligne(titre)}]\n\n{self._blocs(suite)}"
        self._niveau -= 1
        return source

    def _renvoi(self, renvoi: nodes.Element) -> str:
        adresse, texte = renvoi.get("refuri", ""), self._ligne(renvoi)
        if re.match(r"[a-z]+:", adresse):
            sorte = "link" if renvoi.astext() == adresse else "lien"
            return f"#{sorte}({chaine(adresse)})[{texte}]"
        page, _, ancre = unquote(adresse).partition("#")
        chemin = posixpath.join(posixpath.dirname(self._docname), page.removesuffix(".html"))
        docname = posixpath.normpath(chemin) if page else self._docname
        cible = f"{docname}#{renvoi.get('refid', ancre)}"
        return f"#renvoi({chaine(cible)})[{texte}]"

    def _definition(self, entree: nodes.Node) -> str:
        *termes, definition = entree.children
        noms = '#", "'.join(map(self._rendre, termes))
        return f"terms.item[{noms}][{self._blocs(definition.children)}]"

    def _exercice(self, exercice: nodes.Element) -> str:
        titre, *suite = exercice.children
        indices = [n for n in suite if isinstance(n, noeuds.indice)]
        solutions = [n for n in suite if isinstance(n, noeuds.solution)]
        enonce = [n for n in suite if not isinstance(n, noeuds.indice | noeuds.solution)]
        numero, ancre = chaine(exercice["numero"]), self._etiquette(exercice["ids"][0])
        if indices:
            textes = "".join(f"[{self._blocs(indice.children)}]" for indice in indices)
            self._indices.append(f"#indices({numero}, {ancre}){textes}")
        niveau = f"{exercice['niveau']}, {chaine(noeuds.NIVEAUX[exercice['niveau']])}"
        return (
            f"#exercice({numero}, {ancre}, {niveau})[{self._ligne(titre)}][{self._blocs(enonce)}]"
            f"\n\n{self._blocs(solutions)}"
        )

    def _tableau(self, tableau: nodes.Element) -> str:
        cases = list(tableau.findall(nodes.entry))
        if any(c.get("morerows") or c.get("morecols") for c in cases):
            raise self._refus(tableau, "un tableau à titre ou à cases fusionnées")
        entete: list[str] = []
        corps: list[str] = []
        for case in cases:
            partie = entete if case.parent["entete"] else corps
            partie.append(f"[{self._blocs(case.children)}],")
        alignements = "".join(
            (case["aligne"] or "left") + "," for case in cases[: len(cases[0].parent)]
        )
        return f"#tableau(({alignements}), ({''.join(entete)}), {''.join(corps)})"

    def _figure(self, figure: nodes.Element) -> str:
        if len(figure) == 1:
            return self._blocs(figure.children)
        if [type(enfant) for enfant in figure.children] != [nodes.image, nodes.caption]:
            raise self._refus(figure, "une figure qui n'est pas une image suivie de sa légende")
        image, legende = figure.children
        interactive = str(bool(figure.get("labo") or figure.get("vue"))).lower()
        return (
            f"#illustration({chaine(figure['numero'])}, {interactive})"
            f"[{self._rendre(image)}][{self._ligne(legende)}]"
        )

    def _image(self, image: nodes.Element) -> str:
        fichier = self._racine / image["uri"].lstrip("/")
        if not fichier.is_file() or not image.get("alt"):
            raise self._refus(image, "une image extérieure au livre, ou sans texte « alt »")
        chemin = chaine("/" + image["uri"].lstrip("/"))
        # L'empreinte fait changer la source, donc recompiler le PDF, quand l'image change.
        return f"#dessin({chemin}, {chaine(image['alt'])} /* {resumer(fichier.read_bytes())} */)"
