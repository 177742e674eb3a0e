"""Compile une source Typst en PDF balisé, avec les seules polices du projet."""

import re
from pathlib import Path

import typst

from edition import ErreurEdition
from edition.reglages import Livre

GABARIT = Path(__file__).with_name("gabarit.typ")
_ORIGINE = "/* origine : "


def chaine(texte: str) -> str:
    """Renvoie la chaîne Typst qui s'imprime exactement comme `texte`."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda c: f"\\u{{{ord(c[0]):x}}}", texte) + '"'


def formule(source: str, description: str, bloc: bool = False) -> str:
    """Balise une formule Typst ; un lecteur d'écran en lira la description."""
    marge = " " if bloc else ""
    return f"#formule({chaine(description)})[${marge}{source.strip()}{marge}$]"


def origine(lieu: str) -> str:
    """Renvoie le commentaire qui attribue à `lieu` les erreurs de la source qui le suit."""
    return f"{_ORIGINE}{lieu.replace('*', '')} */"


def preambule(livre: Livre) -> str:
    """Renvoie le gabarit, précédé des réglages qu'il imprime."""
    champs = ", ".join(
        f"{nom}: {chaine(getattr(livre.reglages, nom))}"
        for nom in ("titre", "etablissement", "enseignant", "annee")
    )
    return f"#let reglages = ({champs})\n{GABARIT.read_text(encoding='utf-8')}"


class Presse:
    """Un compilateur qui garde ses polices et ses calculs d'un document au suivant."""

    def __init__(self, racine: Path) -> None:
        import matplotlib

        # Typst embarque Libertinus et New Computer Modern ; DejaVu Sans vient de Matplotlib.
        polices = typst.Fonts(
            include_system_fonts=False,
            font_paths=[Path(matplotlib.get_data_path(), "fonts", "ttf")],
        )
        self._typst = typst.Compiler(root=racine, font_paths=polices)

    def imprimer(self, source: str) -> bytes:
        """Compile `source`. La norme PDF/UA refuse tout caractère absent des polices."""
        try:
            pdf, alertes = self._typst.compile_with_warnings(
                source.encode(), format="pdf", pdf_standards="ua-1"
            )
        except typst.TypstError as erreur:
            raise _refus(source, erreur.message, erreur.diagnostic) from None
        if alertes:
            raise _refus(source, alertes[0].message, alertes[0].diagnostic)
        assert isinstance(pdf, bytes)
        return pdf


def _refus(source: str, message: str, diagnostic: str) -> ErreurEdition:
    if absent := re.search(r'the text `"(.+?)"` could not be displayed', message):
        position = source.find(absent[1])
        cause = f"aucune police des PDF ne contient « {absent[1]} » ; remplacez ce caractère."
    else:
        lignes = [int(ligne) for ligne in re.findall(r"\.typ:(\d+):", diagnostic)]
        position = len("\n".join(source.split("\n")[: max(lignes, default=0)]))
        cause = f"Typst ne peut pas composer ce passage ({message})."
    lieux = re.findall(re.escape(_ORIGINE) + r"(.*?) \*/", source[: max(position, 0)])
    return ErreurEdition(f"{lieux[-1] if lieux else 'Réglages ou gabarit des PDF'} : {cause}")
