"""Les règles de style qu'une machine peut vérifier."""

import json
import re
from fractions import Fraction

import pytest
from docutils import nodes

from edition import noeuds
from edition.execution import lire_carnet
from edition.fichiers import PROJET
from edition.livre import Livre

chaque_chapitre = pytest.mark.parametrize("nom", [c.nom for c in Livre(PROJET).chapitres])
DECIMAL = re.compile(r"\d+[.,]\d+(?:e[-+]?\d+)?|\d+e[-+]?\d+|\d+")


def nombres_calcules(livre, nom):
    """Ceux du code et des sorties, cellules cachées comprises."""
    carnet = lire_carnet(livre.chapitre(f"chapitres/{nom}"))
    garde = json.loads((livre.construction / f"executions/{nom}.json").read_bytes())
    textes = [c.source for c in carnet.cells if c.cell_type == "code"] + [
        sortie.get("text") or sortie["data"].get("text/plain", "")
        for sorties in garde["sorties"]
        for sortie in sorties
    ]
    texte = "\n".join(textes).replace("\u202f", "")
    return {Fraction(nombre.replace(",", ".")) for nombre in DECIMAL.findall(texte)}


def nombres_sans_source(texte, calcules):
    """Les nombres à deux décimales ou plus qui n'arrondissent aucun nombre calculé."""
    texte = re.sub(r"\\,|\u202f(?=\d)", "", texte.replace("{,}", ","))
    cites = r"(?<![\d,])(\d+),(\d{2,})(?:\s*\\(?:cdot|times)\s*10\^\{?(-?\d+)|\s*(\\?%))?"
    for cite in re.finditer(cites, texte):
        unite = Fraction(10) ** (int(cite[3] or 0) - len(cite[2]))
        valeur = int(cite[1] + cite[2]) * unite
        echelles = (1, 100) if cite[4] else (1,)
        if not any(abs(c * e - valeur) <= unite / 2 for c in calcules for e in echelles):
            yield cite[0]


def test_un_nombre_faux_est_repere():
    texte = r"0,83 et $3{,}34 \cdot 10^{-5}$ et 48,33 %, mais 0,84"
    calcules = {Fraction(686, 825), Fraction("3.3374e-5"), Fraction(29, 60)}
    assert list(nombres_sans_source(texte, calcules)) == ["0,84"]


@chaque_chapitre
def test_les_nombres_cites_sont_calcules(document, nom):
    arbre = document.page(f"chapitres/{nom}")
    for cellule in list(arbre.findall(noeuds.cellule)):
        cellule.parent.remove(cellule)
    texte = arbre.astext() + " ".join(image["alt"] for image in arbre.findall(nodes.image))
    assert not list(nombres_sans_source(texte, nombres_calcules(document.livre, nom)))


@chaque_chapitre
def test_le_code_tient_sur_le_papier(document, nom):
    blocs = document.page(f"chapitres/{nom}").findall(nodes.literal_block)
    assert not [ligne for b in blocs for ligne in b.astext().splitlines() if len(ligne) > 88]


@chaque_chapitre
def test_le_chapitre_est_une_lecon_complete(document, nom):
    arbre = document.page(f"chapitres/{nom}")
    ouverture = arbre.next_node(noeuds.encadre).astext()
    assert all(mot in ouverture for mot in ("Objectifs", "Prérequis", "Durée"))
    assert len(list(arbre.findall(noeuds.quiz))) >= 8
    assert any("vue" in figure for figure in arbre.findall(nodes.figure))
    assert all(len(image["alt"]) > 30 for image in arbre.findall(nodes.image))
    assert all(exercice.next_node(noeuds.indice) for exercice in arbre.findall(noeuds.exercice))
