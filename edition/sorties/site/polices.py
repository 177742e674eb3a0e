"""Les polices de presque toute page, réduites aux caractères courants.

Un caractère plus rare fait charger la police entière : un cours n'a donc rien à déclarer ici.
"""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from string import ascii_letters, digits, punctuation
from typing import NamedTuple

from edition import ErreurEdition
from edition.cache import Cache, version
from edition.fichiers import PROJET

PAQUETS = PROJET / "node_modules"
_BLANCS = " \u00a0\u200b\u202f"
_FRANCAIS = f"{ascii_letters}{digits}{punctuation}àâçèéêëîïôöùûüœÀÇÉÊ«»’…–—·°±²³×−¼½↑"
_GREC = "".join(map(chr, range(0x3B1, 0x3CA)))
_SIGNES = "!()+,-./:;<=>[]^{}~±×ˉˊˋ’…′ℓΦ←→∂∇∈−∗∞∣∥≈≤≥⊤⋅⋮⋯⟨⟩⟺\ue020"
_SANS = "@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-{}.woff2"
_KATEX = "katex/dist/fonts/KaTeX_{}.woff2"


class Police(NamedTuple):
    nom: str
    famille: str
    style: str
    graisse: str
    source: str
    courants: str


POLICES = (
    Police("texte", "Source Sans 3", "normal", "200 900", _SANS.format("normal"), _FRANCAIS),
    Police("italique", "Source Sans 3", "italic", "400", _SANS.format("italic"), _FRANCAIS),
    *(
        Police(
            nom,
            f"KaTeX_{fichier.partition('-')[0]}",
            style,
            graisse,
            _KATEX.format(fichier),
            courants,
        )
        for nom, fichier, style, graisse, courants in (
            ("signes", "Main-Regular", "normal", "400", ascii_letters + digits + _SIGNES),
            ("variables", "Math-Italic", "italic", "400", ascii_letters + _GREC),
            ("gras", "Main-Bold", "normal", "700", ascii_letters + digits),
            ("ensembles", "AMS-Regular", "normal", "400", "CENPQRZ⩽⩾"),
        )
    ),
)
# Source Sans s'arrête à ces plages : la charger pour un autre caractère ne servirait à rien.
_LATIN = [(0x20, 0xFF), (0x131, 0x131), (0x152, 0x153), (0x2BB, 0x2DC), (0x2000, 0x206F)]
_LATIN += [(0x20AC, 0x20AC), (0x2122, 0x2122), (0x2191, 0x2193)]


def reduire(racine: Path) -> dict[str, bytes]:
    """Les polices réduites, par adresse dans `_static/`."""
    programme = Path(__file__).with_suffix(".js")

    def calculer() -> dict[str, bytes]:
        with tempfile.TemporaryDirectory() as dossier:
            demandes = [
                {
                    "source": str(PAQUETS / police.source),
                    "destination": str(Path(dossier, police.nom)),
                    "texte": police.courants + _BLANCS,
                    "axes": {"wght": 400} if police.nom == "italique" else {},
                }
                for police in POLICES
            ]
            entree = json.dumps(demandes).encode()
            fin = subprocess.run(["node", programme], input=entree, capture_output=True)
            if fin.returncode:
                conseil = "Les polices ne se réduisent pas : lancez « make site » ou « npm ci »."
                raise ErreurEdition(f"{conseil}\n{fin.stderr.decode(errors='replace')}")
            return {f"polices/{p.nom}.woff2": Path(dossier, p.nom).read_bytes() for p in POLICES}

    outil = version("edition/sorties/site/polices.py", "edition/sorties/site/polices.js")
    return Cache(racine, "polices", outil).obtenir(calculer)


def declarer(feuille: str) -> str:
    """La feuille de style, où chaque police réduite se déclare en deux plages disjointes."""
    for police in POLICES:
        katex = police.famille.startswith("KaTeX")
        if katex:
            feuille = re.sub(
                rf"@font-face\{{[^}}]*{re.escape(police.source)}[^}}]*\}}", "", feuille
            )
        courants = sorted(set(map(ord, police.courants + _BLANCS)))
        rares = [
            p for plage in ([(0, 0x10FFFF)] if katex else _LATIN) for p in _oter(plage, courants)
        ]
        for adresse, plages in (
            (police.source, rares),
            (f"polices/{police.nom}.woff2", _plages(courants)),
        ):
            etendue = ",".join(f"U+{debut:x}-{fin:x}" for debut, fin in plages)
            feuille += (
                f'@font-face{{font-family:"{police.famille}";font-style:{police.style};'
                f"font-weight:{police.graisse};font-display:{'block' if katex else 'swap'};"
                f'src:url("{adresse}");unicode-range:{etendue}}}'
            )
    return feuille


def _oter(plage: tuple[int, int], codes: Iterable[int]) -> list[tuple[int, int]]:
    """Ce qui reste d'une plage, sans ces codes croissants."""
    debut, fin = plage
    bornes = [debut - 1, *(code for code in codes if debut <= code <= fin), fin + 1]
    return [(a + 1, b - 1) for a, b in pairwise(bornes) if b - a > 1]


def _plages(codes: list[int]) -> list[tuple[int, int]]:
    debuts = [code for code in codes if code - 1 not in codes]
    return list(zip(debuts, [code for code in codes if code + 1 not in codes], strict=True))
