"""Le balisage des cellules qui s'exécutent dans la page, et ce que `web/pratique/` en rejoue."""

import json
from functools import lru_cache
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

# Une instruction plus longue, d'ordinaire un tableau de données, se télécharge à la demande.
_LONGUE = 1500


@lru_cache(16)  # Toutes les leçons d'un chapitre demandent les mêmes.
def _rediger(porteur: nodes.Element, dossier: str) -> tuple[str, Fichiers]:
    """L'adresse des instructions d'une page ou d'une solution, et les fichiers à publier."""
    fichiers = Fichiers()

    def ecrire(*instructions: dict[str, Any]) -> str:
        lecon = {"dossier": dossier, "instructions": instructions}
        contenu = json.dumps(lecon, ensure_ascii=False, separators=(",", ":"))
        fichiers[adresse := f"python/cellules-{resumer(contenu)}.json"] = contenu
        return adresse

    legeres = (
        {**i, "code": "...", "complement": ecrire(i)} if len(i["code"] or "") > _LONGUE else i
        for i in porteur["instructions"]
    )
    return ecrire(*legeres), fichiers


class Rejeu:
    """Pour une page du site, tirée de la source `origine`."""

    def __init__(self, document: Document, page: str, origine: str, fichiers: Fichiers) -> None:
        self._document, self._page, self._origine = document, page, origine
        self._fichiers = fichiers

    def _publier(self, porteur: nodes.Element) -> list[str]:
        if not porteur.get("instructions"):
            return []
        adresse, fichiers = _rediger(porteur, dirname(self._origine))
        self._fichiers.update(fichiers)
        return [adresse]

    def attributs(self, noeud: Any) -> str:
        """Où se place dans la leçon le code de cette cellule, ou de cette réponse."""
        solutions = (n for n in lignee(noeud) if isinstance(n, noeuds.solution))
        porteurs = (self._document.arbres[self._origine], *solutions)
        adresses = [adresse for porteur in porteurs for adresse in self._publier(porteur)]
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
