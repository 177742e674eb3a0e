"""Les fichiers du livre qu'une cellule peut lire : données et modules voisins.

Aucun crochet de Python ne voit ce qu'ouvrent HDF5 ou SQLite. Mais pour ouvrir un fichier, il faut
le désigner : par son nom, son extension ou son dossier, dans le code ou dans un fichier déjà lu.
On cherche donc ces désignations, quitte à en trouver une de trop.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from edition.fichiers import HORS_DU_LIVRE, PROJET, parcourir
from edition.reglages import Livre

_CHAINES = re.compile(r"""(?=["']([^"'\n]{1,250})["'])""")
_IMPORTS = re.compile(r"(?m)^\s*(?:from|import)\s+([\w., ]+)")
_PARCOURS = re.compile(r"""listdir|iterdir|scandir|os\.walk|glob\(["'](\*\*/)?\*["']|!ls\b""")
_TAILLE_FOUILLEE = 20_000_000


class Donnees:
    def __init__(self, livre: Livre) -> None:
        pages = {*livre.sources.values(), *livre.racine.glob("*.yml")}
        self._tous = [f for f in parcourir(livre.racine, HORS_DU_LIVRE) if f not in pages]
        self._racine = livre.racine

    def designees(self, code: str, dossier: Path) -> list[Path]:
        trouves, textes = set[Path](), [code]
        while textes:
            for fichier in set(self._dans(textes.pop(), dossier)) - trouves:
                trouves.add(fichier)
                if fichier.suffix == ".py":
                    textes.append(fichier.read_text(encoding="utf-8", errors="replace"))
        cites = list(trouves)
        for fichier in cites:  # Un index, ou un lien de HDF5, nomme d'autres fichiers.
            if fichier.suffix != ".py" and fichier.stat().st_size < _TAILLE_FOUILLEE:
                octets = fichier.read_bytes()
                voisins = (f for f in self._tous if f.is_relative_to(fichier.parent))
                cites += [f for f in voisins if f not in cites and f.name.encode() in octets]
        return sorted(cites)

    def _dans(self, code: str, dossier: Path) -> Iterator[Path]:
        code = normalize("NFC", code)
        chaines = set(_CHAINES.findall(code))
        mots = {mot for ligne in _IMPORTS.findall(code) for mot in re.split(r"\W+", ligne)}
        morceaux = {morceau for chaine in chaines for morceau in chaine.split("/")}
        # « donnees/a.csv » ne désigne que ce fichier ; « donnees/ » ou « donnees/{n} », tous.
        precis = {c for c in chaines if os.path.isfile(dossier / c)}
        dossiers = {morceau for chaine in chaines - precis for morceau in chaine.split("/")}
        yield from (Path(os.path.normpath(dossier / chaine)) for chaine in precis)
        for fichier in self._tous:
            nom = normalize("NFC", fichier.name)
            tige, suffixe = os.path.splitext(nom)
            parents = set(fichier.relative_to(self._racine).parts[:-1]) - set(dossier.parts)
            voisin = fichier.is_relative_to(dossier) and dossier != PROJET
            motif = rf"""([*}}?\]"']|%\d*[ds]){re.escape(suffixe)}\b"""
            if (
                (suffixe and nom in code and re.search(rf"(?<![\w.-]){re.escape(nom)}\b", code))
                or parents & dossiers
                or (voisin and (tige in morceaux or _PARCOURS.search(code)))
                or (voisin and suffixe and re.search(motif, code))
                or (suffixe == ".py" and (tige in mots or parents & mots))
            ):
                yield fichier
