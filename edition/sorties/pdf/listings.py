"""Le code et ce qu'il imprime. Pygments le colore, comme sur le site."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import groupby

from pygments.lexers import get_lexer_by_name
from pygments.token import Token

from edition.sorties.pdf.syntaxe import appel, chaine, contenu

# Jusqu'à la première largeur, le corps diminue ; au-delà, les lignes se coupent à la seconde.
_LARGEUR, _COUPURE = 120, 98
_ENCRES = {
    Token.Comment: "commentaire",
    Token.Keyword: "mot-cle",
    Token.Operator.Word: "mot-cle",
    Token.String: "litteral",
    Token.Number: "nombre",
    **dict.fromkeys((Token.Name.Function, Token.Name.Class, Token.Name.Builtin), "fonction"),
}
Ligne = list[tuple[str, str]]  # des morceaux de texte, chacun avec son encre


@cache
def composer(
    texte: str, langage: str = "text", premiere: int | None = None, surlignees: Collection[int] = ()
) -> tuple[str, int, int]:
    """Le contenu Typst d'un listing, son nombre de colonnes et son nombre de lignes."""
    lues = _colorer("\n".join(ligne.expandtabs(4) for ligne in texte.splitlines()), langage)
    colonnes = max(1, *(sum(len(morceau) for _, morceau in ligne) for ligne in lues))
    colonnes = colonnes if colonnes <= _LARGEUR else _COUPURE
    marge = 0 if premiere is None else len(str(premiere + len(lues) - 1)) + 2
    lignes = []
    for rang, lue in enumerate(lues):
        for suite, ligne in enumerate(_couper(lue, colonnes)):
            numero = "" if suite or premiere is None else f"{premiere + rang}  "
            rendue = _encrer([("commentaire", numero.rjust(marge))] * bool(marge) + ligne)
            lignes.append(f"#surligne[{rendue}]" if rang + 1 in surlignees else rendue)
    return contenu(["#linebreak()".join(lignes)]), colonnes + marge, len(lignes)


@cache
def _encre(sorte: tuple[str, ...]) -> str:
    return next((encre for famille, encre in _ENCRES.items() if sorte in famille), "")


def _colorer(texte: str, langage: str) -> list[Ligne]:
    lignes: list[Ligne] = [[]]
    analyseur = get_lexer_by_name(langage.replace("none", "text"), stripnl=False)
    for sorte, mot in analyseur.get_tokens(texte):
        premier, *autres = ((_encre(sorte), morceau) for morceau in mot.split("\n"))
        lignes[-1].append(premier)
        lignes += ([autre] for autre in autres)
    return lignes[:-1]  # Pygments finit toujours par un passage à la ligne.


def _couper(ligne: Ligne, colonnes: int) -> Iterator[Ligne]:
    if sum(len(morceau) for _, morceau in ligne) <= colonnes:
        yield ligne
        return
    signes = [(encre, signe) for encre, morceau in ligne for signe in morceau]
    for debut in range(0, len(signes), colonnes):
        yield signes[debut : debut + colonnes]


def _encrer(ligne: Ligne) -> str:
    groupes = groupby((morceau for morceau in ligne if morceau[1]), key=lambda morceau: morceau[0])
    textes = ((encre, chaine("".join(texte for _, texte in suite))) for encre, suite in groupes)
    return "".join(appel(encre, texte) if encre else f"#{texte}" for encre, texte in textes)
