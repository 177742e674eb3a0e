"""Une formule en texte simple, quand Unicode sait l'écrire sans la trahir."""

import re
from functools import cache
from itertools import zip_longest
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_INDICES = dict(zip("0123456789+−aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_EXPOSANTS = dict(zip("0123456789+−()dijkmnptx⊤′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵈⁱʲᵏᵐⁿᵖᵗˣᵀ′*", strict=True))
_ENSEMBLES = dict(zip("RNZQC", "ℝℕℤℚℂ", strict=True))
_ACCENTS = {"^": "\u0302", "ˉ": "\u0304", "~": "\u0303"}
_RELATIONS, _OPERATIONS = set("=<>≤≥≠≈∈→↦⩽⩾:"), set("+−±×⋅")


@cache
def en_symboles(html: str) -> str:
    """Depuis le rendu de KaTeX. Vide pour une fraction, une somme, une racine, une matrice…"""
    mathml = re.search(r"<semantics>(.*?)<annotation", html, re.DOTALL)
    try:
        return (
            _ecrire(ElementTree.fromstring(f"<mrow>{mathml[1]}</mrow>")).strip() if mathml else ""
        )
    except KeyError:
        return ""


def _ecrire(element: Element) -> str:
    texte = (element.text or "").replace("\u2061", "")
    match element.tag, element.get("mathvariant", "normal"):
        case "mi", "double-struck":
            return _ENSEMBLES[texte]
        case "mi" | "mn" | "mo" | "mtext", "normal" if not len(element):
            return texte
        case "mspace", _:
            return " "
        case "mrow", _:
            return _enchainer(list(element))
        case "msub" | "msup" | "msubsup", _:
            base, *petits = map(_ecrire, element)
            tables = [_INDICES] * ("sub" in element.tag) + [_EXPOSANTS] * ("sup" in element.tag)
            paires = zip(petits, tables, strict=True)
            return base + "".join(t[c] for petit, t in paires for c in petit.replace(" ", ""))
        case "mover", _ if len(base := _ecrire(element[0])) == 1:
            return base + _ACCENTS[_ecrire(element[1])]
    raise KeyError(element.tag)


def _enchainer(elements: list[Element]) -> str:
    texte = ""
    for element, suivant in zip_longest(elements, elements[1:]):
        signe = _ecrire(element)
        if signe in _RELATIONS or (signe in _OPERATIONS and texte[-1:] not in "([{ "):
            signe = f" {signe} "
        elif element.get("separator"):
            signe += " "
        elif element.text == "\u2061":  # Ce signe invisible suit le nom d'une fonction.
            signe = "" if suivant is None or _ecrire(suivant)[:1] == "(" else " "
        elif suivant is not None and suivant.text == "\u2061" and texte[-1:].isalnum():
            signe = f" {signe}"
        texte += signe
    return re.sub(" +", " ", texte)
