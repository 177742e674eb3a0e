"""Du fichier d'une page, `.md` ou `.ipynb`, à ses cellules."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unicodedata import normalize

from edition import ErreurEdition
from edition.cache import Cache, version
from edition.document.noeuds import LIGNES_PAR_CELLULE
from edition.fichiers import lire_texte
from edition.lecture.fautes import relevees, signaler
from edition.reglages import Livre
from edition.reglages.strict import voisin

ETIQUETTES = (
    *(f"remove-{partie}" for partie in ("cell", "input", "output", "stdout", "stderr")),
    *(f"hide-{partie}" for partie in ("cell", "input", "output")),
    *("raises-exception", "skip-execution", "scroll-input", "scroll-output"),
    *("margin", "full-width", "nbval-ignore-output", "nbval-skip"),
)
_ENTETE = ("accroche", "vignette", "jupytext", "kernelspec", "language_info", "file_format", "myst")
_RENDUS = {"image": ("alt", "width", "align"), "figure": ("caption", "name")}


@dataclass
class Cellule:
    sorte: str  # « code », « markdown » ou « raw »
    source: str
    ligne: int
    etiquettes: list[str]
    rendu: dict[str, Any]  # ses options `mystnb`
    pieces_jointes: dict[str, Any]
    sorties: list[dict[str, Any]] = field(default_factory=list)

    @property
    def retiree(self) -> bool:
        """Une cellule de code ne l'est qu'à l'assemblage, si le carnet peut s'en passer."""
        return "remove-cell" in self.etiquettes and self.sorte != "code"


@dataclass
class Source:
    nom: str
    chemin: Path
    entete: dict[str, Any]
    cellules: list[Cellule]

    @property
    def code(self) -> list[Cellule]:
        return [cellule for cellule in self.cellules if cellule.sorte == "code"]


def lire(livre: Livre, page: str) -> Source:
    nom, chemin, avant = livre.nom_de_source(page), livre.sources[page], len(relevees)
    outil = version("edition/lecture/sources.py")
    cache = Cache(livre.racine, f"sources/{page}", outil, nom, chemin.read_bytes())
    if garde := cache.lire():
        return Source(nom, chemin, *garde)
    try:
        entete, brutes = _decouper(chemin)
    except ErreurEdition as erreur:
        signaler((nom, 1), str(erreur).removeprefix(f"{chemin} : "))
        return Source(nom, chemin, {}, [Cellule("markdown", f"# {page}", 1, [], {}, {})])
    source = Source(nom, chemin, entete, [_cellule(nom, *brute) for brute in brutes])
    if entete.get("kernelspec", {}).get("language", "python").lower() != "python":
        signaler((nom, 1), "seules les cellules Python s'exécutent : changez de « kernelspec ».")
    for cle in entete.keys() - _ENTETE:
        signaler((nom, 1), f"l'en-tête ne connaît pas « {cle} » ; {voisin(str(cle), _ENTETE)}")
    if len(relevees) == avant:
        charges = [
            chemin.parent / c["metadata"]["load"] for c, _ in brutes if "load" in c["metadata"]
        ]
        cache.garder((entete, source.cellules), charges)
    return source


def _decouper(chemin: Path) -> tuple[dict[str, Any], list[tuple[Any, int]]]:
    """L'en-tête, et chaque cellule avec sa ligne."""
    import nbformat
    from myst_nb.core.read import read_myst_markdown_notebook
    from myst_parser.config.main import MdParserConfig

    texte, carnet = lire_texte(chemin), chemin.suffix == ".ipynb"
    try:
        if carnet:
            lu = nbformat.reads(texte, as_version=4)
        else:
            syntaxe = MdParserConfig(enable_extensions={"colon_fence", "dollarmath", "amsmath"})
            lu = read_myst_markdown_notebook(
                texte if texte.strip() else "% page vide", syntaxe, add_source_map=True, path=chemin
            )
        lu = json.loads(json.dumps(lu, default=str))  # Relu du cache, il se passe de nbformat.
    except Exception as erreur:  # Ces lecteurs n'ont pas d'exception commune.
        remede = "rouvrez-le dans Jupyter" if carnet else "revoyez l'en-tête et les options en YAML"
        raise ErreurEdition(f"ce carnet est illisible : {remede} ({erreur}).") from None
    entete, cellules = lu["metadata"], lu["cells"]
    if carnet:  # Chaque éditeur y laisse ses propres réglages, qui ne sont pas de l'auteur.
        for cellule in cellules:
            options = cellule["metadata"]
            caches = options.get("jupyter", {})
            cellule["metadata"] = {"mystnb": options.get("mystnb", {})}
            cellule["metadata"]["tags"] = [
                *options.get("tags", []),
                *["hide-input"]
                * (cellule["cell_type"] == "code" and bool(caches.get("source_hidden"))),
            ]
        lignes = [LIGNES_PAR_CELLULE * (rang + 1) + 1 for rang in range(len(cellules))]
        entete = {cle: entete[cle] for cle in _ENTETE if cle in entete}
    else:
        lignes, brutes = entete.pop("source_map"), texte.splitlines()
        for rang, cellule in enumerate(cellules):
            if cellule["cell_type"] == "markdown":  # MyST-NB la fait partir de ses lignes vides.
                suite = range(lignes[rang], len(brutes))
                lignes[rang] = 1 + next((n for n in suite if brutes[n]), 0)
    return entete, list(zip(cellules, lignes, strict=True))


def _cellule(nom: str, brute: dict[str, Any], ligne: int) -> Cellule:
    sorte, options, lieu = brute["cell_type"], brute["metadata"], (nom, ligne)
    for cle in options.keys() - {"tags", "mystnb", "load"}:
        conseil = voisin(cle, ("tags", "mystnb", "load"))
        signaler(lieu, f"une cellule n'a pas d'option « {cle} » ; {conseil}")
    etiquettes = options.get("tags") or []
    if not isinstance(etiquettes, list):
        signaler(lieu, f"les étiquettes vont entre crochets : « :tags: [{etiquettes}] ».")
        etiquettes = []
    etiquettes = [str(e).replace("output_scroll", "scroll-output") for e in etiquettes]
    etiquettes = [e.replace("_", "-") for e in etiquettes]
    permises = ETIQUETTES if sorte == "code" else ("remove-cell", "hide-cell", "margin")
    for etiquette in set(etiquettes) - set(permises):
        signaler(
            lieu, f"l'étiquette « {etiquette} » est inconnue ici ; {voisin(etiquette, permises)}"
        )
    rendu = options.get("mystnb") or {}
    if not isinstance(rendu, dict) or not all(
        isinstance(valeurs, dict) and set(valeurs) <= set(_RENDUS.get(cle, ()))
        for cle, valeurs in rendu.items()
    ):
        permis = " et ".join(f"« {cle} » ({', '.join(noms)})" for cle, noms in _RENDUS.items())
        signaler(lieu, f"sous « mystnb », une cellule n'accepte que {permis}.")
        rendu = {}
    if sorte == "raw" and brute["source"].strip() and "remove-cell" not in etiquettes:
        signaler(lieu, "une cellule brute n'est pas publiée : faites-en une cellule de texte.")
    source = brute["source"].replace("\r\n", "\n")
    source = source if sorte == "code" else normalize("NFC", source)
    return Cellule(sorte, source, ligne, etiquettes, rendu, brute.get("attachments", {}))
