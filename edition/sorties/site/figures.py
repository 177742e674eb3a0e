"""Ce que le site publie d'une figure : son image dans les deux thèmes, sa vue 3D."""

import json
import re
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from docutils import nodes

from edition.cache import Cache, version
from edition.fichiers import Fichiers, resumer
from edition.lecture import vues
from edition.sorties.site import sombre

# Ce qu'une légende dit là deviendrait faux dans le thème sombre.
_NUANCES = re.compile(
    r"\b(noire?|blanc|blanche|claire?|foncée?|sombre|pâle|black|white)s?\b", re.IGNORECASE
)
_SOURCES = (
    *("edition/sorties/site/sombre.py", "edition/sorties/site/figures.py"),
    "edition/lecture/vues.py",
)
_STYLE_SOMBRE = {
    **dict.fromkeys(("figure.facecolor", "axes.facecolor"), sombre.FOND),
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), sombre.TEXTE),
    "grid.color": sombre.assombrir("#d9dee3"),
}


def publier_image(racine: Path, image: Any, fichiers: Fichiers) -> tuple[str, str | None]:
    """Son adresse, et ce qui la remplace dans le thème sombre, relativement à elle."""
    source = racine / image["uri"]
    adresse = f"_images/{image['uri'].removeprefix('_build/fichiers/')}"
    cache = Cache(racine, f"sombre/{source.name}", version(*_SOURCES))
    variante, libre = None, not _reste_claire(image.parent)
    if libre and (vue := image.parent.get("vue")):
        octets = cache.obtenir(lambda: vues.redessiner(_assombrie(vue), _STYLE_SOMBRE))
        variante = f"{resumer(octets)}.webp"
        fichiers[f"_images/{variante}"] = octets
    elif (
        libre and source.suffix == ".svg" and (octets := cache.obtenir(lambda: _convertir(source)))
    ):
        fichiers[adresse := f"_images/{resumer(octets)}.svg"] = octets
        return adresse, f"#{sombre.ANCRE}"
    fichiers[adresse] = source
    return adresse, variante


def publier_vue(figure: Any, fichiers: Fichiers) -> str:
    """Le nom du script qui porte ses données."""
    vue = _explicite(figure["vue"])
    retouches = [] if _reste_claire(figure) else list(sombre.retouches(vue, []))
    texte = json.dumps({**vue, "retouches": retouches}, separators=(",", ":"))
    nom = f"vues/{resumer(texte)}"
    fichiers[f"_static/{nom}.js"] = f'(self.vues??={{}})["{nom}"]={texte}'
    return nom


def _reste_claire(figure: Any) -> bool:
    legendes = (n.astext() for n in figure.children if isinstance(n, nodes.caption))
    return any(map(_NUANCES.search, legendes))


def _convertir(source: Path) -> bytes:
    """Rien pour un dessin qui ne vient pas de Matplotlib, ou dont l'auteur a teint le papier."""
    svg = source.read_bytes()
    papier = re.search(
        rb'<g id="figure_1">\s*<g id="patch_1">[^>]*fill: (#ffffff|none)', svg[:3000]
    )
    return sombre.a_deux_themes(svg) if papier else b""


def _explicite(vue: dict[str, Any]) -> dict[str, Any]:
    """Les couleurs que Plotly prend par défaut doivent être écrites pour être retouchées."""
    page = vue["layout"]
    modele = page.get("template", {}).get("layout", {})
    papier = modele.get("paper_bgcolor", "white")
    police = {"color": "#444", **modele.get("font", {}), **page.get("font", {})}
    return {**vue, "layout": {"paper_bgcolor": papier, **page, "font": police}}


def _assombrie(vue: dict[str, Any]) -> dict[str, Any]:
    copie = deepcopy(vue)
    for (*chemin, cle), couleur in sombre.retouches(vue, []):
        reduce(getitem, chemin, copie)[cle] = couleur  # type: ignore[arg-type,index]
    return copie
