"""Les règles de style qu'une machine peut vérifier."""

from docutils import nodes

from edition.document import noeuds


def test_le_code_tient_sur_le_papier(chapitre):
    blocs = chapitre.findall(nodes.literal_block)
    assert not [ligne for b in blocs for ligne in b.astext().splitlines() if len(ligne) > 88]


def test_le_chapitre_est_une_lecon_complete(chapitre):
    ouverture = chapitre.next_node(noeuds.encadre).astext()
    assert all(mot in ouverture for mot in ("Objectifs", "Prérequis", "Durée"))
    assert len(list(chapitre.findall(noeuds.quiz))) >= 8
    assert any(figure.get("vue") for figure in chapitre.findall(nodes.figure))
    assert all(len(image["alt"]) > 30 for image in chapitre.findall(nodes.image))
    assert all(exercice.next_node(noeuds.indice) for exercice in chapitre.findall(noeuds.exercice))
