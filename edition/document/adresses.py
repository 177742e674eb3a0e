"""La table des adresses : tout lien, sur tout support, passe par elle."""

import posixpath
from collections.abc import Mapping
from urllib.parse import quote

from docutils import nodes


class Adresses:
    def __init__(self, arbres: Mapping[str, nodes.Element]) -> None:
        self._table = {
            (page, ancre): quote(f"{page}.html") + (f"#{quote(ancre)}" if ancre else "")
            for page, arbre in arbres.items()
            for ancre in ("", *(a for noeud in arbre.findall(nodes.Element) for a in noeud["ids"]))
        }

    def vers(self, page: str, ancre: str = "", depuis: str = "") -> str | None:
        """L'adresse, relative à la page `depuis` ou à la racine ; None hors de ce document."""
        adresse = self._table.get((page, ancre))
        if adresse and ancre and page == depuis:
            return adresse[adresse.index("#") :]
        return adresse and relative(adresse, depuis)


def relative(adresse: str, depuis: str) -> str:
    """Une adresse donnée depuis la racine du site, vue d'une page."""
    chemin, diese, ancre = adresse.partition("#")
    return posixpath.relpath(f"/{chemin}", f"/{posixpath.dirname(quote(depuis))}") + diese + ancre
