"""`make nbval` voit une donnée ou une formule changée, et pas un arrondi."""

import pytest

from outils.comparaison import concordent


@pytest.mark.parametrize(
    ("attendu", "obtenu"),
    [
        ("a = 0.8315", "a = 0.8314"),
        ("R² : 0,9999", "R² : 1,0000"),
        ("[0.13   2.5   ]", "[0.1299 2.5   ]"),
        ("b = −0,00", "b = 0,00"),
        ("[-0.  1.]", "[0. 1.]"),
        ("1.234e+05", "1.235e+05"),
    ],
)
def test_un_arrondi_passe(attendu, obtenu):
    assert concordent(attendu, obtenu)
    assert concordent(obtenu, attendu)


@pytest.mark.parametrize(
    ("attendu", "obtenu"),
    [
        ("a = 0.8315", "a = 0.8313"),
        ("justesse : 0,99", "justesse : 1,00"),
        ("0.8315", "-0.8315"),
        ("1882 points", "1883 points"),
        ("0,8315", "0.8315"),
        ("1.5 2.5", "1.5"),
        ("0.5", "nan"),
        ("✓ Réussi", "✗ À revoir"),
        ("", "UserWarning"),
    ],
)
def test_un_changement_ne_passe_pas(attendu, obtenu):
    assert not concordent(attendu, obtenu)
    assert not concordent(obtenu, attendu)
