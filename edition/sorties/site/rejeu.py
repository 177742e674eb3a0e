"""Le balisage des cellules qui s'exécutent dans la page, et ce que `web/pratique/` en rejoue."""

import json
from functools import cached_property
from html import escape
from posixpath import dirname
from typing import Any
from urllib.parse import quote

from docutils import nodes

from edition.document import Document, noeuds
from edition.document.adresses import relative
from edition.document.lecons import lignee
from edition.fichiers import Fichiers, resumer
from edition.sorties.site import pratique


class Rejeu:
    """Pour une page du site, tirée de la source `origine`."""

    def __init__(self, document: Document, page: str, origine: str, fichiers: Fichiers) -> None:
        self._document, self._page, self._origine = document, page, origine
        self._fichiers = fichiers

    def _publier(self, porteur: nodes.Element) -> list[str]:
        if not (instructions := porteur.get("instructions")):
            return []
        lecon = {"dossier": dirname(self._origine), "instructions": instructions}
        contenu = json.dumps(lecon, ensure_ascii=False, separators=(",", ":"))
        self._fichiers[adresse := f"python/cellules-{resumer(contenu)}.json"] = contenu
        return [adresse]

    @cached_property
    def _communes(self) -> list[str]:
        return self._publier(self._document.arbres[self._origine])

    def attributs(self, noeud: Any) -> str:
        """Où se place dans la leçon le code de cette cellule, ou de cette réponse."""
        solutions = (n for n in lignee(noeud) if isinstance(n, noeuds.solution))
        adresses = [*self._communes, *(a for s in solutions for a in self._publier(s))]
        lus = escape(json.dumps(noeud.get("lus", []), separators=(",", ":")))
        return f'data-rejeu="{" ".join(adresses)}" data-rang="{noeud["rang"]}" data-lus="{lus}"'

    def outiller(self, cellule: Any, html: str) -> str:
        """Ajoute, sous le code d'une cellule, ses boutons ou le lien vers son carnet."""
        code, chapitre = cellule.next_node(nodes.literal_block), self._document.livre.chapitre
        if code is None or "exercice" in cellule or "remove-input" in cellule["etiquettes"]:
            return html
        if "identite" in cellule:
            boutons = "".join(
                pratique.bouton(action, texte, "discret")
                for action, texte in (("modifier", "Modifier"), ("executer", "Exécuter"))
            )
            cle = escape(f"{self._origine}/{cellule['identite']}")
            attributs = f'data-cellule="{cle}" {self.attributs(cellule)}'
            outils = f'<div class="cellule-actions" {attributs}>{boutons}</div>'
        elif du_chapitre := chapitre(self._origine):
            adresse = relative(quote(f"carnets/{du_chapitre.nom}.ipynb"), self._page)
            lien = pratique.lien_carnet(du_chapitre.nom, adresse, "Exécuter dans le carnet")
            outils = f'<div class="cellule-actions">{lien}</div>'
        else:
            return html
        return html.replace(code["html"], code["html"] + outils, 1)
