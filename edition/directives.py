"""Les directives MyST du cours. Leur mode d'emploi est dans docs/rediger.md."""

import re
from string import ascii_uppercase
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole, SphinxDirective

from edition import noeuds

_journal = logging.getLogger(__name__)


def signaler(noeud: nodes.Node, faute: str) -> None:
    """Note une faute avec son fichier et sa ligne. La construction échoue après les avoir lues."""
    _journal.warning("%s", faute, location=noeud)


class borne(nodes.Element):
    """Le début ou la fin d'une solution, avant l'assemblage."""


class legende(nodes.Element):
    """Une légende qui attend la figure de la cellule précédente."""


class _Bloc(SphinxDirective):
    has_content = True
    final_argument_whitespace = True
    requises: ClassVar[tuple[str, ...]] = ()

    def remplir(self, noeud: nodes.Element, titre: str | None = None) -> nodes.Element:
        self.set_source_info(noeud)
        for option in self.requises:
            if not self.options.get(option):
                signaler(noeud, f"il manque l'option :{option}: à cette directive {self.name}.")
        if titre is not None:
            noeud += nodes.rubric("", "", *self.state.inline_text(titre, self.lineno)[0])
        self.state.nested_parse(self.content, self.content_offset, noeud)
        return noeud


class Exercice(_Bloc):
    required_arguments = 1
    option_spec: ClassVar[dict[str, Any]] = {"titre": directives.unchanged, "niveau": int}
    requises = ("titre", "niveau")

    def run(self) -> list[nodes.Node]:
        noeud = noeuds.exercice(nom=self.arguments[0], niveau=self.options.get("niveau", 1))
        self.remplir(noeud, self.options.get("titre", ""))
        if not re.fullmatch(r"[a-z][a-z0-9_]*", noeud["nom"]):
            signaler(noeud, "le nom d'un exercice est un identifiant Python, en minuscules ASCII.")
        if noeud["niveau"] not in noeuds.NIVEAUX:
            signaler(noeud, "le niveau d'un exercice va de 1 à 3.")
        return [noeud]


class Indice(_Bloc):
    def run(self) -> list[nodes.Node]:
        return [self.remplir(noeuds.indice())]


class Borne(_Bloc):
    has_content = False

    def run(self) -> list[nodes.Node]:
        return [self.remplir(borne(debut=self.name == "solution-debut"))]


class Encadre(_Bloc):
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        defaut = "Attention" if self.name == "attention" else "À retenir"
        return [self.remplir(noeuds.encadre(genre=self.name), next(iter(self.arguments), defaut))]


class Approfondissement(_Bloc):
    has_content = False

    def run(self) -> list[nodes.Node]:
        return [self.remplir(noeuds.approfondissement())]


class Legende(_Bloc):
    required_arguments = 1
    option_spec: ClassVar[dict[str, Any]] = {"alt": directives.unchanged, "labo": str}
    requises = ("alt",)

    def run(self) -> list[nodes.Node]:
        noeud = self.remplir(legende(nom=self.arguments[0], **self.options))
        if [type(enfant) for enfant in noeud.children] != [nodes.paragraph]:
            signaler(noeud, "une légende tient en un paragraphe.")
            return []
        return [noeud]


class Quiz(_Bloc):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        noeud = self.remplir(noeuds.quiz(nom=self.arguments[0]))
        if len(noeud) < 2 or not isinstance(liste := noeud.pop(), nodes.bullet_list):
            signaler(noeud, "un quiz contient une question, puis la liste de ses options.")
            return []
        for lettre, element in zip(ascii_uppercase, liste.children, strict=False):
            debut = element.next_node(nodes.Text)
            case = re.match(r"\[([ x])\] *", debut or "")
            if not debut or not case or len(element.children) < 2:
                signaler(element, "une option : « [x] » ou « [ ] », son texte, son explication.")
                return []
            debut.parent.replace(debut, nodes.Text(debut[case.end() :]))
            texte, *suite = element.children
            explication = noeuds.explication("", *suite)
            noeud += noeuds.option("", texte, explication, lettre=lettre, juste=case[1] == "x")
        if sum(option["juste"] for option in noeud.findall(noeuds.option)) != 1:
            signaler(noeud, "un quiz a une option juste, et une seule.")
        return [noeud]


class Reglage(ReferenceRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        noeud = noeuds.reglage("", self.title, requete=self.target)
        self.set_source_info(noeud)
        return [noeud], []


DIRECTIVES = {
    "exercice": Exercice,
    "indice": Indice,
    "solution-debut": Borne,
    "solution-fin": Borne,
    "encadre": Encadre,
    "attention": Encadre,
    "approfondissement": Approfondissement,
    "legende": Legende,
    "quiz": Quiz,
}
