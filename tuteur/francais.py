"""Nombres et typographie à la française, pour le tuteur comme pour le site."""

import re
from fractions import Fraction

from tuteur.valeurs import ReponseIllisible, montrer

LONGUEUR_SAISIE = 500
_DECIMAL = r"(?:(?:\d{1,3}(?: \d{3})+|\d+)(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?"
_NOMBRE = re.compile(rf"([-+]? ?{_DECIMAL})(?: ?/ ?(-?{_DECIMAL}))?")
_SIGNES = str.maketrans("−–‑÷", "---/", "≈")
_EXPOSANTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_TYPOGRAPHIE = [
    (re.compile(motif), remplacement)
    for motif, remplacement in [
        ("'", "’"),
        (r"[ \n]([:»%])", "\u00a0\\1"),
        (r"[ \n]([;!?])", "\u202f\\1"),
        (r"«[ \n]", "«\u00a0"),
        (r"(?<=\d) (?=\d{3}(?!\d))", "\u202f"),
        (r"(?<=\d) (?=(?:cm|mm|kg|g|h|min|s|ms|ko|Mo|Go)\b(?!’))", "\u00a0"),
    ]
]


def typographier(texte: str) -> str:
    """Pose les espaces insécables et les apostrophes courbes."""
    for motif, remplacement in _TYPOGRAPHIE:
        texte = motif.sub(remplacement, texte)
    return texte


def ecrire_nombre(nombre: float, decimales: int | None = None) -> str:
    """« −1 234,5 » : virgule, vrai signe moins, milliers séparés."""
    if isinstance(nombre, int):
        texte = f"{nombre:,}"
    else:
        texte = f"{nombre:z,.6g}" if decimales is None else f"{nombre:z,.{decimales}f}"
    return texte.translate(str.maketrans({",": "\u202f", ".": ",", "-": "−"}))


def lire_nombres(saisie: str, combien: int) -> list[float]:
    """Lit « 0,83 », « 686/825 », « 83 % », « 1 882 » ou « (−4 ; 2) »."""
    if len(saisie) > LONGUEUR_SAISIE:
        raise ReponseIllisible(f"Une réponse compte {LONGUEUR_SAISIE} caractères au plus.")
    texte = re.sub("(?<=10)[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: "^" + m[0].translate(_EXPOSANTS), saisie)
    texte = texte.translate(_SIGNES)
    texte = " ".join(re.sub(r"[()\[\]\ufeff]", " ", texte).split())
    texte = re.sub(r"(?<=[\d%]) ?[;.]$| (?=%|, )", "", texte)
    texte = re.sub(r" ?[×x*·] ?10 ?(?:\^|\*\*) ?", "e", texte).replace(" et ", ";")
    if combien == 1:  # « t = 20 » ; avec plusieurs noms, leur ordre serait à deviner.
        texte = re.sub(r"^[^\W\d]\w* ?= ?", "", texte)
    if ";" in texte or combien == 1:
        return [_lire_nombre(morceau.strip()) for morceau in texte.split(";")]
    if _NOMBRE.fullmatch(texte.removesuffix("%")) and not set("([") & set(
        saisie
    ):  # « 0,1 », « 1 882 »
        raise ReponseIllisible(
            f"Il faut {combien} nombres, et `{texte}` n'en fait qu'un : séparez-les par des "
            "points-virgules."
        )
    for separateur in (", ", " ", ","):
        morceaux = texte.split(separateur)
        lisibles = all(_NOMBRE.fullmatch(m.removesuffix("%")) for m in morceaux)
        if len(morceaux) == combien and lisibles:
            return [_lire_nombre(morceau) for morceau in morceaux]
    raise ReponseIllisible(f"Donnez {combien} nombres, séparés par des points-virgules.")


def _lire_nombre(texte: str) -> float:
    lu = _NOMBRE.fullmatch(texte.removesuffix("%"))
    if not lu:
        raise ReponseIllisible(
            f"`{montrer(texte)}` ne se lit pas comme un nombre. Écrivez un entier, un décimal "
            "(0,25) ou une fraction (1/4), sans unité ni calcul."
        )
    haut, bas = (Fraction(t.replace(" ", "").replace(",", ".")) for t in lu.groups("1"))
    if bas == 0:
        raise ReponseIllisible("Le dénominateur de votre fraction est nul.")
    if abs(haut / bas) > 10**300:
        raise ReponseIllisible("Ce nombre est trop grand.")
    return float(haut / bas / (100 if texte.endswith("%") else 1))
