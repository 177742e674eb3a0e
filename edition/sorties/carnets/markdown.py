"""Du document au Markdown ordinaire, que JupyterLab et Colab rendent sans extension."""

import base64
import mimetypes
import re
import textwrap
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes

from edition.document import noeuds

_BALISES = {"subscript": "sub", "superscript": "sup"}
_STYLES = {"souligne": "u", "barre": "s", "touche": "kbd", "surligne": "mark"}


def replier(resume: str, contenu: str, ouvert: bool = False) -> str:
    ouverture = f'<details style="margin-bottom:1em"{" open" * ouvert}>'
    return f"{ouverture}<summary>{resume}</summary>\n\n{contenu}\n\n</details>"


def _citer(texte: str) -> str:
    return textwrap.indent(texte, "> ", lambda _: True).replace("> \n", ">\n")


class Markdown:
    def __init__(self, racine: Path) -> None:
        self._racine, self._appels, self._notes = racine, 0, list[str]()

    def blocs(self, enfants: Iterable[nodes.Node]) -> str:
        return "\n\n".join(filter(None, map(self.rendre, enfants)))

    def ligne(self, noeud: Any) -> str:
        return "".join(map(self.rendre, noeud))

    def notes(self) -> list[str]:
        """Les notes appelées depuis la dernière fois : elles vont au bas de leur cellule."""
        notes, self._notes = self._notes, []
        return notes

    def exercice(self, noeud: Any) -> str:
        numero = f"Exercice\u00a0{noeud['numero']}".strip()
        return " · ".join(filter(None, (numero, self.ligne(noeud[0]))))

    def rendre(self, noeud: Any) -> str:
        if isinstance(noeud, nodes.Text):
            texte = re.sub(r"([\\*_`\[\]~])", r"\\\1", noeud).replace("\n", " ")
            # JupyterLab ne lit pas `\$` : il lui faut une balise pour ne pas y voir une formule.
            return (
                re.sub(r"&(?=#?\w+;)", "&amp;", texte)
                .replace("<", "&lt;")
                .replace("$", "<span>$</span>")
            )
        if isinstance(noeud, nodes.Inline) and not isinstance(noeud, nodes.target):
            return self._en_ligne(noeud)
        match noeud:
            case nodes.paragraph():
                return re.sub(
                    r"^(?=[#>]|[-+] )", r"\\", re.sub(r"^(\d+)\. ", r"\1\\. ", self.ligne(noeud))
                )
            case nodes.math_block():
                numero = rf" \tag{{{noeud['numero']}}}" if noeud.get("numero") else ""
                # Sur une ligne : le préfixe d'une citation ou d'une liste y entrerait.
                return f"$${' '.join(noeud['tex'].split())}{numero}$$"
            case nodes.literal_block() | noeuds.sortie():
                cloture = "`" * max([3, *(len(s) + 1 for s in re.findall("`+", noeud.astext()))])
                return f"{cloture}{noeud.get('language', 'text')}\n{noeud.astext()}\n{cloture}"
            case nodes.bullet_list() | nodes.enumerated_list():
                return self._liste(noeud)
            case (
                nodes.definition_list()
                | nodes.definition_list_item()
                | nodes.definition()
                | noeuds.onglets()
            ):
                return self.blocs(noeud)
            case nodes.term() | nodes.rubric():
                return f"**{self.ligne(noeud).strip()}**" if noeud.children else ""
            case nodes.block_quote():
                return _citer(self.blocs(noeud))
            case nodes.table():
                return self._tableau(noeud)
            case nodes.figure():
                # Une figure calculée s'affiche déjà sous sa cellule.
                return self.blocs(noeud[-1:] if noeud.get("de_cellule") else noeud)
            case nodes.caption():
                porteur = noeud.parent
                labo = " Le site en propose une version interactive." * bool(porteur.get("labo"))
                numero = f"{porteur['sorte'].capitalize()}\u00a0{porteur['numero']}"
                return f"**{numero}.** {self.ligne(noeud)}{labo}"
            case noeuds.encadre() if "ouvert" in noeud:
                # Dans `<summary>`, le Markdown n'est pas lu, mais les formules le sont.
                parties = (
                    self.rendre(n) if isinstance(n, nodes.math) else escape(n.astext())
                    for n in noeud[0].children
                )
                titre = "".join(parties) or "Voir plus"
                return replier(titre, self.blocs(noeud[1:]), noeud["ouvert"])
            case noeuds.encadre():
                return _citer(
                    self.blocs([*noeud, *[nodes.Text("∎")] * (noeud["genre"] == "preuve")])
                )
            case noeuds.filet():
                return "***"
            case nodes.target() | noeuds.encart():
                return ""
        return self._du_cours(noeud)

    def _du_cours(self, noeud: Any) -> str:
        match noeud:
            case noeuds.approfondissement():
                return f"*{noeud.texte}*"
            case noeuds.exercice():
                return f"**{self.exercice(noeud)}**\n\n{self.blocs(noeud[1:])}"
            case noeuds.solution():
                return replier(noeud["titre"], self.blocs(noeud))
            case noeuds.indice():
                return replier(f"Indice\u00a0{noeud['rang']}", self.blocs(noeud))
            case noeuds.quiz():
                return f"**Quiz\u00a0{noeud['numero']}**\n\n{self.blocs(noeud)}"
            case noeuds.option():
                return f"**{noeud['lettre']}.** {self.blocs(noeud)}"
            case noeuds.explication():
                option = noeud.parent
                avis = f"**{'Juste' if option['juste'] else 'Faux'}.** {self.blocs(noeud)}"
                return replier(f"<i>Je choisis {option['lettre']}</i>", avis)
        raise NotImplementedError(noeud.tagname)

    def _en_ligne(self, noeud: Any) -> str:
        match noeud:
            case nodes.math():
                tex = " ".join(noeud["tex"].split())
                if isinstance(noeud.parent.parent, nodes.entry):  # `|` y séparerait deux cases.
                    tex = tex.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
                return f"${tex}$"
            case nodes.literal():
                code = noeud.astext().replace("\n", " ")
                return f"`` {code} ``" if "`" in code else f"`{code}`"
            case nodes.image():
                # Incluse dans le texte, elle suit le carnet partout, jusque sur Colab.
                octets = base64.b64encode((self._racine / noeud["uri"]).read_bytes()).decode()
                sorte = mimetypes.guess_type(noeud["uri"])[0] or "image/webp"
                largeur = f"{noeud['part']:g}%" if noeud.get("part") else noeud["largeur"]
                alt = escape(noeud["alt"]).replace("$", "&#36;")
                return f'<img alt="{alt}" width="{largeur}" src="data:{sorte};base64,{octets}">'
            case noeuds.saut():
                return "<br>"
            case noeuds.note():
                self._appels += 1
                appel = f"<sup>{self._appels}</sup>"
                self._notes.append(f"{appel} {self.blocs(noeud.children)}")
                return appel
        texte = self.ligne(noeud)
        if isinstance(noeud, nodes.strong | nodes.emphasis):
            marque, balise = ("**", "b") if isinstance(noeud, nodes.strong) else ("*", "i")
            # Markdown ne ferme pas un gras entre une ponctuation et une lettre, ni après un blanc.
            nette = texte[:1].isalnum() and texte == texte.strip()
            return f"{marque}{texte}{marque}" if nette else f"<{balise}>{texte}</{balise}>"
        if isinstance(noeud, nodes.reference | noeuds.fichier):
            adresse = noeud.get("refuri") or quote(noeud["origine"])
            return f"[{texte}]({quote(adresse, safe='%/:?#&=@+,;~!*')})"
        if balise := _BALISES.get(noeud.tagname) or _STYLES.get(noeud.get("style"), ""):
            return f"<{balise}>{texte}</{balise}>"
        if noeud.get("couleur"):
            return f'<font color="{noeud["couleur"]}">{texte}</font>'
        return f"{texte} ({escape(noeud['titre'])})" if noeud.get("titre") else texte

    def _liste(self, liste: Any) -> str:
        elements = []
        for rang, element in enumerate(liste.children, liste.get("start", 1)):
            puce = f"{rang}. " if isinstance(liste, nodes.enumerated_list) else "- "
            elements.append(puce + textwrap.indent(self.blocs(element), " " * len(puce)).lstrip())
        return ("\n\n" if any("\n" in element for element in elements) else "\n").join(elements)

    def _tableau(self, tableau: Any) -> str:
        """Markdown n'a ni cases fusionnées ni blocs dans une case : il faut alors du HTML."""
        titres = [self.rendre(noeud) for noeud in tableau if isinstance(noeud, nodes.caption)]
        rangees: list[Any] = [noeud for noeud in tableau if isinstance(noeud, nodes.row)]
        textes = [[self.blocs(case) for case in rangee] for rangee in rangees]
        cases = [case for rangee in rangees for case in rangee]
        if (
            [rangee["entete"] for rangee in rangees] == [True] + [False] * (len(rangees) - 1)
            and all(case["lignes"] == case["colonnes"] == 1 for case in cases)
            and not any("\n" in texte for ligne in textes for texte in ligne)
        ):
            bords = {"right": "--:", "center": ":-:"}
            textes.insert(1, [bords.get(case["aligne"], "---") for case in rangees[-1]])
            lignes = [" | ".join(t.replace("|", "\\|") for t in ligne) for ligne in textes]
            return "\n\n".join([*titres, "\n".join(f"| {ligne} |" for ligne in lignes)])
        corps = ""
        for rangee, ligne in zip(rangees, textes, strict=True):
            corps += "<tr>"
            for case, texte in zip(rangee, ligne, strict=True):
                balise = "th" if case["entete"] else "td"
                fusion = f'rowspan="{case["lignes"]}" colspan="{case["colonnes"]}"'
                corps += f"<{balise} {fusion}>\n\n{texte}\n\n</{balise}>"
            corps += "</tr>"
        return "\n\n".join([*titres, f"<table>{corps}</table>"])
