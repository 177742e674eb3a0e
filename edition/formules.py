"""Composer les formules avec KaTeX, à la construction : la page n'a rien à calculer."""

import html
import json
import re
import subprocess
from pathlib import Path

from docutils import nodes

from edition.directives import signaler


def composer(arbre: nodes.document) -> None:
    formules = [n for n in arbre.findall() if isinstance(n, nodes.math | nodes.math_block)]
    if not formules:
        return
    demandes = [[n.astext(), isinstance(n, nodes.math_block)] for n in formules]
    reponse = subprocess.run(
        ["node", str(Path(__file__).with_suffix(".js"))],
        input=json.dumps(demandes).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    for formule, rendu in zip(formules, json.loads(reponse.stdout), strict=True):
        if "erreur" in rendu:
            signaler(formule, f"formule mal formée, ${formule.astext()}$ ({rendu['erreur']}).")
        formule["html"] = rendu.get("html", "")


def en_texte(formule: nodes.Element) -> str:
    """Les symboles d'une formule composée, à la suite."""
    mathml = formule["html"].partition("<annotation")[0]
    return html.unescape(re.sub(r"<[^>]*>", "", mathml))
