"""Un lien déjà donné aux étudiants mène toujours à sa cible, et une réponse à son exercice."""

import re
from pathlib import Path

import pytest
import yaml

from edition.document import noeuds

PUBLIEES = yaml.safe_load(Path(__file__).with_name("ancres.yml").read_bytes())


@pytest.mark.parametrize("docname", PUBLIEES)
def test_les_ancres_publiees_restent(site, docname):
    garde = site / f"{docname}.html"
    page = garde.read_text(encoding="utf-8")
    ancres = set(re.findall(r' id="([^"]+)"', page))
    for ancre, lecon in re.findall(r'<a id="([^"]+)" href="([^"#]+)#\1"', page):
        if f' id="{ancre}"' not in (garde.parent / lecon).read_text(encoding="utf-8"):
            ancres.remove(ancre)
    perdues = set(PUBLIEES[docname].split()) - ancres
    assert not perdues, f"À rétablir par une étiquette « (ancre)= » : {' '.join(sorted(perdues))}"


@pytest.mark.parametrize(("sorte", "prefixe"), [(noeuds.exercice, "ex-"), (noeuds.quiz, "quiz-")])
def test_les_noms_publies_restent(chapitre, nom_du_chapitre, sorte, prefixe):
    """La progression est rangée par nom : une étiquette ne suffit pas à la retrouver."""
    ancres = PUBLIEES.get(f"chapitres/{nom_du_chapitre}", "").split()
    noms = {ancre.removeprefix(prefixe) for ancre in ancres if ancre.startswith(prefixe)}
    if sorte is noeuds.exercice:
        noms = {nom.replace("-", "_") for nom in noms}
    assert not noms - {noeud["nom"] for noeud in chapitre.findall(sorte)}
