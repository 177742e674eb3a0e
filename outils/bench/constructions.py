"""Ce qu'attend un auteur : construction à froid, retouche de prose ou de code."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from edition.fichiers import PROJET, ecrire
from edition.reglages import Chapitre, Livre, lire_texte
from outils.bench.mesure import Mesure, editer, python

# MathJax vient de npm plutôt que de son CDN : c'est le même fichier, servi par le même lien bridé.
_CONFIG_TEMOIN = """\
title: Témoin
only_build_toc_files: true
execute: {timeout: 600}
parse: {myst_enable_extensions: [colon_fence, deflist, dollarmath]}
sphinx:
  extra_extensions: [outils.bench.temoin]
  config: {language: fr, mathjax_path: mathjax/tex-mml-chtml.js}
"""


def copier(livre: Livre, racine: Path) -> Livre:
    for fichier in ("_config.yml", "_toc.yml", *(f"{page}.md" for page in livre.pages)):
        ecrire(racine / fichier, lire_texte(livre.racine / fichier))
    return Livre(racine)


def copier_pour_le_temoin(livre: Livre, racine: Path) -> Livre:
    copier(livre, racine)
    ecrire(racine / "_config.yml", _CONFIG_TEMOIN)
    return Livre(racine)


def execution(livre: Livre, chapitre: Chapitre) -> dict[str, Any]:
    return json.loads((livre.construction / "executions" / f"{chapitre.nom}.json").read_bytes())


def chapitre_keras(livre: Livre) -> Chapitre:
    return max(livre.chapitres, key=lambda c: lire_texte(c.chemin).count("# Keras"))


def _site(livre: Livre) -> tuple[float, str]:
    return editer(livre, "site", "--sans-pdf")


def _jupyter_book(temoin: Livre) -> float:
    commande = "from jupyter_book.cli.main import main; main()"
    return python("-c", commande, "build", temoin.racine, PLOTLY_RENDERER="notebook")[0]


def _ajouter(chapitre: Chapitre, texte: str) -> None:
    ecrire(chapitre.chemin, f"{lire_texte(chapitre.chemin)}\n{texte}\n")


def mesurer(notre: Livre, temoin: Livre) -> Iterator[Mesure]:
    froid = _site(notre)[0]
    yield Mesure("Construction à froid, sans PDF", "s", froid, _jupyter_book(temoin))
    a_vide = _site(notre)[0]
    yield Mesure("Reconstruction sans changement", "s", a_vide, _jupyter_book(temoin))
    durees = [execution(notre, chapitre)["duree"] for chapitre in notre.chapitres]
    plancher = max(*durees, sum(durees) / 2) + a_vide
    yield Mesure("À froid, face au plancher sur deux cœurs", "s", froid, plancher)

    attente, journal = _retoucher_sous_apercu(notre)
    _ajouter(chapitre_keras(temoin), "Une phrase de plus.")
    yield Mesure("Retouche de prose, chapitre Keras", "s", attente, _jupyter_book(temoin))
    yield Mesure("… ce qui se réexécute", "chapitre(s)", journal.count("Exécution de"))
    _ajouter(notre.chapitres[0], "```{code-cell} python\nprint(1)\n```")
    attente, journal = _site(notre)
    yield Mesure("Retouche de code, premier chapitre", "s", attente)
    yield Mesure("… ce qui se réexécute", "chapitre(s)", journal.count("Exécution de"))
    triple = _site(_tripler(notre))[0]
    yield Mesure("Trois fois plus de chapitres, face à trois constructions", "s", triple, 3 * froid)

    mathjax = temoin.construction / "html/_static/mathjax"
    shutil.copytree(PROJET / "node_modules/mathjax/es5", mathjax)


def _retoucher_sous_apercu(livre: Livre) -> tuple[float, str]:
    """De l'enregistrement du fichier au signal qui recharge la page."""
    commande = [sys.executable, "-m", "edition", "apercu", "--racine", str(livre.racine)]
    environnement = {**os.environ, "PORT": "0"}
    with subprocess.Popen(
        commande, cwd=PROJET, env=environnement, stdout=subprocess.PIPE, encoding="utf-8"
    ) as apercu:
        assert apercu.stdout
        try:
            adresse = next(filter(None, (re.search(r"http://\S+/", t) for t in apercu.stdout)))[0]
            with build_opener(ProxyHandler({})).open(f"{adresse}_versions", timeout=600) as flux:
                versions = (ligne for ligne in flux if ligne.strip())
                next(versions)
                debut = time.perf_counter()
                _ajouter(chapitre_keras(livre), "Une phrase de plus.")
                next(versions)
                attente = time.perf_counter() - debut
        finally:
            apercu.terminate()
        return attente, apercu.stdout.read()


def _tripler(livre: Livre) -> Livre:
    """Deux doubles de chaque chapitre, aux étiquettes renommées et sans éditeur dans la page."""
    triple = copier(livre, livre.racine.with_name("triple"))
    table = lire_texte(triple.racine / "_toc.yml")
    for copie in ("bis", "ter"):
        for chapitre in livre.chapitres:
            texte = lire_texte(chapitre.chemin)
            texte = re.sub(r"(\{(?:exercice|quiz|legende)\} \S+)", rf"\1{copie}", texte)
            texte = re.sub(r"(?m)^\((\S+)\)=", rf"(\1{copie})=", texte)
            ecrire(
                triple.racine / f"{chapitre.docname}-{copie}.md",
                re.sub(r"(?m)^verifier\(", "_ = verifier(", texte),
            )
            table += f"  - file: {chapitre.docname}-{copie}\n"
    ecrire(triple.racine / "_toc.yml", table)
    return Livre(triple.racine)
