"""Le HTML simple, écrit dans une page ou affiché par une cellule, ramené aux nœuds de docutils."""

import re
from collections.abc import Callable
from typing import Any

from bs4 import BeautifulSoup, NavigableString, Tag
from docutils import nodes

from edition.document import noeuds
from edition.lecture.fautes import signaler

_BALISES: dict[str, Callable[..., nodes.Element]] = {
    **dict.fromkeys(("b", "strong"), nodes.strong),
    **dict.fromkeys(("i", "em", "cite", "var"), nodes.emphasis),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary"), nodes.rubric),
    **dict.fromkeys(("caption", "figcaption"), nodes.caption),
    **dict.fromkeys(("div", "center", "section"), nodes.container),
    **dict.fromkeys(("span", "font", "small", "abbr"), nodes.inline),
    **dict.fromkeys(("u", "ins"), lambda: nodes.inline(style="souligne")),
    **dict.fromkeys(("s", "del", "strike"), lambda: nodes.inline(style="barre")),
    **dict.fromkeys(("code", "tt", "samp"), nodes.literal),
    **dict.fromkeys(("td", "th"), nodes.entry),
    **dict.fromkeys(("tbody", "tfoot"), nodes.tbody),
    "kbd": lambda: nodes.inline(style="touche"),
    "mark": lambda: nodes.inline(style="surligne"),
    "details": lambda: noeuds.encadre(genre="simple"),
    "sub": nodes.subscript,
    "sup": nodes.superscript,
    "p": nodes.paragraph,
    "pre": noeuds.sortie,
    "blockquote": nodes.block_quote,
    "ul": nodes.bullet_list,
    "ol": nodes.enumerated_list,
    "li": nodes.list_item,
    "a": nodes.reference,
    "img": nodes.image,
    "figure": nodes.figure,
    "table": nodes.table,
    "thead": nodes.thead,
    "tr": nodes.row,
    "br": noeuds.saut,
    "hr": noeuds.filet,
}
_ATTRIBUTS = {"href": "refuri", "src": "uri", "title": "titre", "color": "couleur", "alt": "alt"}
_ATTRIBUTS |= {nom: nom for nom in ("width", "height", "align")}
# Les blancs, les traits et les polices sont ceux du cours.
_MISE_EN_PAGE = re.compile(
    r"(margin|padding|border|font|line-height|vertical-align|display|overflow|white-space|float|"
    r"max-|min-|cell|valign|halign|target|rel|scope|size|face|markdown|class|id|name|open|start|"
    r"colspan|rowspan|style|data-|aria-|role)"
)
_TEMOIN = "x-noeud"


def refuse(source: str) -> bool:
    return any(map(_reproche, BeautifulSoup(source, "html.parser").find_all()))


def traduire(enfants: list[nodes.Node]) -> list[nodes.Node]:
    """Ces nœuds, sans HTML. Une balise ouverte dans l'un peut se fermer dans un autre."""
    morceaux = [
        n.astext() if isinstance(n, nodes.raw) else f"<{_TEMOIN} rang={rang}></{_TEMOIN}>"
        for rang, n in enumerate(enfants)
    ]
    bruts = [n for n in enfants if isinstance(n, nodes.raw)]
    for brut in bruts:
        if brut["format"] != "html":
            signaler(brut, f"du {brut['format']} brut ne se publie pas : récrivez-le en MyST.")

    def convertir(element: Any) -> list[nodes.Node]:
        if not isinstance(element, Tag):  # Un commentaire ne donne rien.
            return [nodes.Text(element)] if type(element) is NavigableString else []
        if element.name == _TEMOIN:
            return [enfants[int(str(element["rang"]))]]
        lieu = next((b for b in bruts if f"<{element.name}" in b.astext().lower()), bruts[0])
        if reproche := _reproche(element):
            signaler(lieu, reproche)
        if element.name == "input":
            return [nodes.Text("☑" if element.has_attr("checked") else "☐")]
        if element.name not in _BALISES:
            return []
        if element.name == "div" and element.get("id") in ("chapitres", "progression"):
            return [noeuds.encart(nom=element["id"])]
        aligne = element.name == "p" and "align" in _proprietes(element)
        noeud = _BALISES["div" if aligne else element.name]()
        noeud.source, noeud.line = lieu.source, lieu.line
        _attribuer(noeud, element)
        # `</li>`, `</td>` et `</tr>` sont facultatifs : sans eux, le suivant paraît être un enfant.
        freres = {"li": ["li"], "td": ["td", "th", "tr"], "th": ["td", "th", "tr"], "tr": ["tr"]}
        suivants = [
            f.extract() for f in element.find_all(freres.get(element.name, "-"), recursive=False)
        ]
        noeud.extend(n for enfant in list(element.children) for n in convertir(enfant))
        return [*_repartir(noeud), *(n for suivant in suivants for n in convertir(suivant))]

    soupe = BeautifulSoup("".join(morceaux), "html.parser")
    etiquetes = (brut for brut in bruts if brut["ids"])
    ancres = [nodes.target(ids=brut["ids"], names=brut["names"]) for brut in etiquetes]
    return [*ancres, *(noeud for element in list(soupe.children) for noeud in convertir(element))]


def _repartir(noeud: nodes.Element) -> list[nodes.Node]:
    """Un `<b>` ou un `<font>` ouvert autour de paragraphes vaut pour chacun d'eux."""
    paragraphes = list(noeud.findall(nodes.paragraph)) if isinstance(noeud, nodes.Inline) else []
    for paragraphe in paragraphes:
        enveloppe = noeud.copy()
        enveloppe.extend(paragraphe.children)
        paragraphe[:] = [enveloppe]
    return noeud.children if paragraphes else [noeud]


def _proprietes(element: Tag) -> dict[str, Any]:
    regles = (regle.partition(":") for regle in str(element.get("style", "")).split(";"))
    style = {nom.strip().lower(): valeur.strip() for nom, _, valeur in regles if valeur}
    return {nom.removeprefix("text-"): v for nom, v in {**element.attrs, **style}.items()}


def _reproche(element: Tag) -> str | None:
    if element.name == "style":  # pandas y aligne ses tableaux ; `Styler` y met des couleurs.
        neutre = ".dataframe" in element.text or not element.text.strip()
        return None if neutre else "<style> ne se publie pas : ôtez-le, ou écrivez _static/….css."
    if element.name == "input" and element.get("type") == "checkbox":
        return None
    if element.name not in _BALISES:
        return (
            f"la balise <{element.name}> ne se publie pas : écrivez ce passage en MyST, faites-en "
            "un lien ou, si c'est du texte, mettez-le entre accents graves."
        )
    for nom, valeur in _proprietes(element).items():
        couleur = nom == "color" and not re.fullmatch(r"#?\w+", valeur)
        if couleur or not (nom in _ATTRIBUTS or _MISE_EN_PAGE.match(nom)):
            return (
                f"« {nom} » ne se publie pas dans <{element.name}> : ôtez-le, ou donnez une classe."
            )
    return None


def _attribuer(noeud: nodes.Element, element: Tag) -> None:
    proprietes = _proprietes(element)
    noeud.attributes |= {_ATTRIBUTS[nom]: v for nom, v in proprietes.items() if nom in _ATTRIBUTS}
    if not (element.name == "table" or element.find_parent("table")):
        noeud["classes"] = list(proprietes.get("class", []))
        noeud["ids"] = [proprietes[nom] for nom in ("id", "name") if nom in proprietes][:1]
    for nom, notre in (("colspan", "morecols"), ("rowspan", "morerows"), ("start", "start")):
        if str(proprietes.get(nom)).isdecimal():
            noeud[notre] = int(proprietes[nom]) - (nom != "start")
    noeud["entete"] = element.name == "th"
    noeud["gras"] = proprietes.get("font-weight") in ("bold", "700")
    if element.name == "details":
        noeud["ouvert"] = element.has_attr("open")
    if element.name == "center":
        noeud["align"] = "center"
