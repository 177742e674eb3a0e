"""Les couleurs d'un graphique dans le thème sombre.

Les légendes nomment des couleurs, qui doivent rester vraies. Le papier et l'encre s'échangent ; une
couleur franche garde sa teinte ; une échelle de couleurs ou une photographie ne change pas.
"""

import colorsys
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import ImageColor

FOND, TEXTE = "#14191f", "#e3e7eb"  # ceux de web/styles/base.css
ANCRE = "sombre"
_CONTRASTE = 4.8
_SVG = "{http://www.w3.org/2000/svg}"
_COULEUR = re.compile(r"(?<=[ :])#[0-9a-f]{6}\b")
_NOMBRE = re.compile(r"-?[\d.]+(?:e[-+]?\d+)?")

Boite = tuple[float, float, float, float]
Chemin = list[str | int]


def _canaux(couleur: str) -> list[float]:
    return [canal / 255 for canal in ImageColor.getrgb(couleur)[:3]]


def _luminance(canaux: Any) -> float:
    r, v, b = (c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in canaux)
    return 0.2126 * r + 0.7152 * v + 0.0722 * b


def _pale(couleur: str) -> bool:
    return colorsys.rgb_to_hls(*_canaux(couleur))[1] > 0.72


def _franche(couleur: str) -> bool:
    return max(_canaux(couleur)) - min(_canaux(couleur)) > 0.22 and not _pale(couleur)


def assombrir(couleur: str) -> str:
    teinte, clarte, saturation = colorsys.rgb_to_hls(*_canaux(couleur))
    if _franche(couleur):
        seuil = _CONTRASTE * (_luminance(_canaux(FOND)) + 0.05) - 0.05
        while _luminance(canaux := colorsys.hls_to_rgb(teinte, clarte, saturation)) < seuil:
            clarte += 0.01
    else:
        # Un fond teinté s'assombrit un peu plus : des points de sa couleur doivent s'y voir.
        retrait = 1 - 0.25 * saturation * _pale(couleur)
        miroir = colorsys.hls_to_rgb(teinte, (1 - clarte) * retrait, saturation)
        bornes = zip(_canaux(FOND), _canaux(TEXTE), miroir, strict=True)
        canaux = tuple(bas + part * (haut - bas) for bas, haut, part in bornes)  # type: ignore[assignment]
    return "#" + bytes(round(255 * canal) for canal in canaux).hex()


def retouches(vue: Any, chemin: Chemin) -> Iterator[tuple[Chemin, str]]:
    """Les couleurs à changer dans une figure Plotly, chacune avec sa place."""
    for cle, valeur in vue.items() if isinstance(vue, dict) else enumerate(vue):
        if cle == "colorscale":
            if isinstance(valeur, list) and len({couleur for _, couleur in valeur}) == 1:
                for rang, (_, couleur) in enumerate(valeur):
                    yield from _retouche([*chemin, cle, rang, 1], couleur)
        elif isinstance(valeur, str) and str(cle).endswith("color"):
            yield from _retouche([*chemin, cle], valeur)
        elif isinstance(valeur, dict | list) and cle not in ("x", "y", "z"):
            yield from retouches(valeur, [*chemin, cle])


def _retouche(chemin: Chemin, couleur: str) -> Iterator[tuple[Chemin, str]]:
    # Une couleur translucide laisse déjà voir le fond.
    if re.fullmatch(r"#(\w{3}){1,2}|rgb\([\d, ]+\)", couleur) or couleur in ImageColor.colormap:
        yield chemin, assombrir(couleur)


def a_deux_themes(svg: bytes) -> bytes:
    """Un SVG de Matplotlib, qui devient sombre quand son adresse finit par `#sombre`."""
    racine = ElementTree.fromstring(svg)
    for axes in _groupes(racine, "axes_"):
        _proteger(axes, racine)
    variables = {"#000000": "--0"}  # La couleur de ce qui n'en déclare pas.

    def nommer(couleur: re.Match[str]) -> str:
        return f"var({variables.setdefault(couleur[0], f'--{len(variables)}')})"

    for element in racine.iter():
        if fond := element.attrib.pop("fill", None):  # sous des hachures
            element.set("style", f"fill: {fond};{element.get('style', '')}")
        if style := element.get("style"):
            element.set("style", re.sub(r"(?<=[:;]) ", "", _COULEUR.sub(nommer, style)))
        element.tag = element.tag.removeprefix(_SVG)
        if lien := element.attrib.pop("{http://www.w3.org/1999/xlink}href", None):
            element.set("href", lien)
        if element.tag == "g":
            element.attrib.pop("id", None)
    claires = "".join(f"{nom}:{couleur};" for couleur, nom in variables.items())
    sombres = "".join(f"{nom}:{assombrir(couleur)};" for couleur, nom in variables.items())
    ElementTree.SubElement(
        racine, "style"
    ).text = f"svg,.garde{{{claires}fill:var(--0)}}:target,:target .suit{{{sombres}fill:var(--0)}}"
    racine.attrib |= {"id": ANCRE, "xmlns": _SVG.strip("{}")}
    return ElementTree.tostring(racine, encoding="unicode").encode()


def _groupes(parent: Element, *debuts: str) -> list[Element]:
    return [g for g in parent.iter(f"{_SVG}g") if g.get("id", "").startswith(debuts)]


def _proteger(axes: Element, racine: Element) -> None:
    """Une échelle garde ses couleurs, et ce qui s'écrit sur elle ou sur un aplat, les siennes."""
    echelle = next(filter(_est_une_echelle, axes), None)
    if echelle is not None:
        cadre = _cadre(echelle, racine)
        axes.set("class", "garde")
        for groupe in _groupes(axes, "matplotlib.axis"):
            groupe.set("class", "suit")
            for grille in groupe.iterfind(".//*[@clip-path]"):
                grille.set("class", "garde")
        for groupe in _groupes(axes, "text_"):
            if not _sur(groupe, cadre):
                groupe.set("class", "suit")
        for legende in _groupes(axes, "legend_"):
            if not any(_sur(texte, cadre) for texte in _groupes(legende, "text_")):
                legende.set("class", "suit")
        return
    aplats = [
        _boite(trace)
        for forme in _groupes(axes, "patch_")
        for trace in forme
        if "opacity" not in trace.get("style", "") and any(map(_franche, _fonds(trace)))
    ]
    for texte in _groupes(axes, "text_"):
        if not _groupes(texte, "patch_") and any(_sur(texte, aplat) for aplat in aplats):
            texte.set("class", "garde")


def _fonds(element: Element) -> set[str]:
    styles = " ".join(e.get("style", "") for e in element.iter())
    return set(re.findall(r"fill: (#[0-9a-f]{6})", styles))


def _est_une_echelle(element: Element) -> bool:
    """Un dégradé tout en pâleurs n'est qu'un fond, sous des points : il suit le papier."""
    if element.get("id", "").startswith(("legend_", "axes_")):
        return False
    fonds = _fonds(element)
    image = next(element.iter(f"{_SVG}image"), None) is not None
    return image or (len(fonds) > 3 and not all(map(_pale, fonds)))


def _cadre(echelle: Element, racine: Element) -> Boite:
    decoupe = next(filter(None, (e.get("clip-path") for e in echelle.iter())), "")
    for modele in racine.iter(f"{_SVG}clipPath"):
        if decoupe == f"url(#{modele.get('id')})":
            if modele[0].tag == f"{_SVG}path":
                return _boite(modele[0])
            x, y, largeur, hauteur = (
                float(modele[0].attrib[cle]) for cle in ("x", "y", "width", "height")
            )
            return x, y, x + largeur, y + hauteur
    return 0, 0, 0, 0


def _boite(trace: Element) -> Boite:
    nombres = [float(nombre) for nombre in _NOMBRE.findall(trace.get("d", ""))] or [0, 0]
    return min(nombres[::2]), min(nombres[1::2]), max(nombres[::2]), max(nombres[1::2])


def _sur(texte: Element, boite: Boite) -> bool:
    places = (re.match(r"translate\((\S+) (\S+)\)", e.get("transform", "")) for e in texte.iter())
    place = next(filter(None, places), None)
    gauche, haut, droite, bas = boite
    return bool(place and gauche < float(place[1]) < droite and haut < float(place[2]) < bas)
