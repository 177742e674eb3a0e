"""Les fautes rencontrées en lisant, gardées pour être dites toutes ensemble."""

import logging
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line

from edition.document.noeuds import lieu

Lieu = nodes.Node | tuple[str, int | None]
relevees: list[tuple[str, int, str]] = []


def signaler(ou: Lieu, faute: str) -> None:
    source, ligne = ou if isinstance(ou, tuple) else get_source_line(ou)
    relevees.append((source or "", ligne or 1, faute))


def rapport(racine: str) -> str:
    rangees = sorted({(s.removeprefix(f"{racine}/"), n, faute) for s, n, faute in relevees})
    lignes = (f"{lieu(source, ligne)} : {faute}" for source, ligne, faute in rangees)
    return "\n".join(lignes).replace(f"{racine}/", "")


# Ces fautes sont dites ailleurs, et mieux ; un niveau de titre sauté ne gêne personne.
_TUES = {"image", "download", "header", "xref_missing", "directive_option", "directive_parse"}
_TRADUITES = {
    "glue": "cette valeur n'est collée par aucun glue(…) de la page, ou pas dans ce format.",
    "nbcell": "une cellule de code reste au premier niveau : sortez-la de sa directive.",
    "tab": "un {tab-set} ne contient que des {tab-item}, qui ne vont pas ailleurs.",
    "substitution": "cette substitution manque : définissez-la dans « myst_substitutions ».",
    "footnote": "une note a une définition, « [^nom]: texte », et une seule.",
    "directive_comments": "une option qui contient « # » s'écrit entre guillemets.",
}


def traduire(ou: Lieu, sortes: set[str], message: str) -> None:
    """Fait une faute d'un avertissement de Sphinx ou de l'une de ses extensions."""
    if message.startswith("Duplicate explicit target"):  # docutils ne lui donne pas de sorte
        signaler(ou, "cette étiquette existe déjà dans la page : renommez l'une des deux.")
    elif not sortes & _TUES:
        generique = f"ce passage est mal formé : comparez-le à docs/myst.md (Sphinx : {message})"
        signaler(ou, next((_TRADUITES[s] for s in sortes if s in _TRADUITES), generique))


class Journal(logging.Handler):
    source = "_config.yml"

    def emit(self, record: Any) -> None:
        ligne: int | None
        match ou := getattr(record, "location", None):
            case nodes.Node():
                ligne = get_source_line(ou)[1]
            case (_, ligne):
                pass
            case _:
                fin = str(ou).rpartition(":")[2]
                ligne = int(fin) if fin.isdecimal() else None
        sortes = {getattr(record, champ, "") for champ in ("type", "subtype")}
        traduire((self.source, ligne), sortes, " ".join(record.getMessage().split()))
