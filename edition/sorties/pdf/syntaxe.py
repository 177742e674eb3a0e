"""Écrire du Typst. Tout texte sort dans une chaîne : aucun ne peut passer pour du balisage."""

import re
from collections.abc import Iterable

# Les caractères de commande, qu'un navigateur n'affiche pas, ne s'impriment pas non plus.
_ECHAPPES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0xFEFF], "")
_ECHAPPES |= {ord(signe): f"\\u{{{ord(signe):x}}}" for signe in '"\\\n\t*'}
ORIGINE = re.compile(r"/\* origine : (.*?) \*/")


def chaine(texte: str) -> str:
    """La chaîne Typst qui s'imprime exactement comme `texte`."""
    return f'"{texte.translate(_ECHAPPES)}"'


def valeur(donnee: object) -> str:
    """Une chaîne Python est déjà du Typst ; un booléen, un nombre ou une liste le deviennent."""
    if isinstance(donnee, list):
        return f"({''.join(f'{valeur(element)},' for element in donnee)})"
    return str(donnee).lower() if isinstance(donnee, bool) else str(donnee)


def appel(fonction: str, *arguments: object, **options: object) -> str:
    """`#fonction(…)`. Une option nulle est omise."""
    nommes = (f"{nom}: {valeur(v)}" for nom, v in options.items() if v is not None)
    return f"#{fonction}({', '.join([*map(valeur, arguments), *nommes])})"


def contenu(morceaux: Iterable[str]) -> str:
    return f"[{''.join(morceaux)}]"


def couleur(css: str) -> str | None:
    """None si ce n'est pas une couleur : le texte garde alors la sienne, comme sur le site."""
    from PIL.ImageColor import getrgb

    try:
        return f"rgb{getrgb(css)}"
    except ValueError:
        return None


def formule(source: str, description: str, bloc: bool = False) -> str:
    """Balise une formule Typst ; un lecteur d'écran en lira la description."""
    marge = " " if bloc else ""
    return appel("formule", chaine(description), f"${marge}{source.strip()}{marge}$")


def image(chemin: str, description: str) -> str:
    """Lue comme des octets, elle est reconnue à son contenu, quelle que soit son extension."""
    return f"image(read({chaine(f'/{chemin}')}, encoding: none), alt: {chaine(description)})"


def origine(lieu: str) -> str:
    """Le commentaire qui attribue à `lieu` les erreurs de la source qui le suit."""
    return f"/* origine : {lieu.replace('*', '')} */"
