"""Le très long chapitre de « make bench », en réduction, et la mesure de sa mémoire."""

import sys

import pytest
from docutils import nodes

from edition import ErreurEdition
from edition.document import noeuds
from edition.lecture import lire
from edition.reglages import Livre
from outils.bench import gros


def test_une_section_compte_soixante_formules_et_dix_cellules(tmp_path):
    gros.ecrire_le_livre(tmp_path, sections=1)
    arbre = lire(Livre(tmp_path), executer=False).arbres["chapitres/gros"]
    assert sum("tex" in noeud for noeud in arbre.findall(nodes.Element)) == 60
    assert len(list(arbre.findall(noeuds.cellule))) == 10


def test_le_pic_compte_les_processus_fils():
    fils = "import time; octets = b'x' * 200_000_000; time.sleep(1)"
    pere = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {fils!r}])"
    assert 200e6 < gros.surveiller([sys.executable, "-c", pere])[1] < 300e6


def test_une_commande_qui_echoue_n_est_pas_mesuree():
    with pytest.raises(ErreurEdition, match="panne"):
        gros.surveiller([sys.executable, "-c", "raise SystemExit('panne')"])
