"""Les réglages, lus de la même façon par la construction et par la page."""

import re
from dataclasses import asdict
from pathlib import Path

import pytest

from edition.document.laboratoires import PARAMETRES, verifier_reglage

PERMIS = [
    ("descente", ""),
    ("descente", "pas=0.000033&standardiser=oui&iterations=37"),
    ("descente", "pas=3e-5"),
    ("cube", "f=01101001"),
    ("reseau", "attributs=r,x1carre&couches=2"),
    ("reseau", "attributs=x1%2Cx1x2"),
    ("noyaux", "C=1000&gamma=0.01"),
]
REFUSES = [
    *(("descente", f"pas={v}") for v in ("0", "-1", "3", "0,1", "nan", "1e999", "", "0.1%0A", "١")),
    ("descente", "iterations=2.5"),
    ("descente", "donnees=constructor"),
    ("cube", "f=0110"),
    ("cube", "f=01101002"),
    ("reseau", "attributs=x1,"),
    ("reseau", "attributs=x3"),
    ("reseau", "unites=100000"),
]


def test_la_page_et_la_construction_jugent_de_meme(node):
    lectures = node(
        """
        import { ecrireReglage, lireReglage } from "./commun/reglage.js";
        const sortie = entree.map(([parametres, requete]) => {
          const lu = lireReglage(parametres, requete);
          const ecrit = ecrireReglage(parametres, lu.reglage, "q=noyau");
          return { ...lu, ecrit, relu: lireReglage(parametres, ecrit).reglage };
        });
        """,
        [
            [{nom: asdict(p) for nom, p in PARAMETRES[labo].items()}, requete]
            for labo, requete in PERMIS + REFUSES
        ],
    )
    for cas, page in zip(PERMIS + REFUSES, lectures, strict=True):
        assert page["relu"] == page["reglage"], cas
        if cas in PERMIS:
            assert verifier_reglage(*cas) is None
            assert not page["reproches"], cas
        else:
            attendu = PARAMETRES[cas[0]][cas[1].split("=")[0]].attendu
            assert attendu in verifier_reglage(*cas)
            assert attendu in page["reproches"][0]
            assert page["ecrit"] == "q=noyau", cas


@pytest.mark.parametrize(
    ("labo", "requete", "extrait"),
    [
        ("pente", "", "parmi descente, cube"),
        ("descente", "alpha=0.1", "« alpha » ; il connaît donnees"),
        ("noyaux", "c=1", "« c »"),
        ("descente", "pas=0.1&pas=0.2", "deux fois"),
        ("descente", "standardiser", "parmi non, oui"),
    ],
)
def test_un_lien_fautif_recoit_un_reproche_precis(labo, requete, extrait):
    assert extrait in verifier_reglage(labo, requete)


@pytest.mark.parametrize("labo", PARAMETRES)
def test_le_manuel_decrit_les_parametres_declares(labo):
    manuel = (Path(__file__).parents[3] / "docs" / "laboratoires.md").read_text(encoding="utf-8")
    section = manuel.split(f"## `{labo}`")[1].split("\n## ")[0]
    lignes = re.findall(r"^\| `(\w+)` \|(.*)\| `([^`]+)`[^|]*\|$", section, re.MULTILINE)
    assert {nom for nom, _, _ in lignes} == set(PARAMETRES[labo])
    for nom, valeurs, defaut in lignes:
        parametre, citees = PARAMETRES[labo][nom], re.findall(r"`([^`]+)`", valeurs)
        assert defaut == parametre.defaut
        assert parametre.accepte(defaut)
        if parametre.crans:
            assert (float(citees[0]), float(citees[-1])) == (
                parametre.crans[0],
                parametre.crans[-1],
            )
        else:
            assert citees == list(parametre.options)


def test_les_nombres_s_ecrivent_a_la_francaise(node):
    assert node(
        """
        import { combinaison, nombre } from "./commun/texte.js";
        const sortie = [
          ...[0, -0, -72.43636, 5184.2, 0.00003, 1e-5, 999999.9, Infinity].map((v) => nombre(v)),
          combinaison([[0, "x"], [-1, "y"], [2, "z"], [-1, ""]]),
        ];
        """
    ) == [
        *("0", "0", "−72,44", "5\u202f184", "3·10⁻⁵", "10⁻⁵", "10⁶", "hors limites"),
        "−y + 2z − 1",
    ]
