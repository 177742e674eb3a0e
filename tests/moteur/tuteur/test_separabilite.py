"""`decider` répond toujours par une preuve, que l'on recontrôle ici avec NumPy."""

from itertools import product

import numpy as np
import pytest

from tuteur.separabilite import Certificat, Separateur, decider, sommets


def controler(valeurs, n):
    """Renvoie True si la fonction est séparable, après avoir contrôlé la preuve."""
    preuve, table = decider(valeurs), dict(zip(sommets(n), valeurs, strict=True))
    if isinstance(preuve, Separateur):
        scores = np.array(sommets(n)) @ preuve.poids + preuve.biais
        assert scores.dtype.kind == "i"
        assert np.array_equal(np.sign(scores), np.where(valeurs, 1, -1))
        return True
    assert len(preuve.vrais) == len(preuve.faux) >= 2
    assert {table[x] for x in preuve.vrais} == {1}
    assert {table[x] for x in preuve.faux} == {0}
    assert np.array_equal(np.sum(preuve.vrais, axis=0), np.sum(preuve.faux, axis=0))
    return False


@pytest.mark.parametrize(("n", "separables"), [(1, 4), (2, 14), (3, 104)])
def test_toutes_les_petites_fonctions(n, separables):
    assert sum(controler(valeurs, n) for valeurs in product((0, 1), repeat=2**n)) == separables


@pytest.mark.parametrize("n", [4, 5, 6])
def test_un_seuil_puis_un_damier_en_plus_grande_dimension(n):
    valeurs = np.array(sommets(n)) @ np.random.default_rng(n).normal(size=n) > 0.1
    assert controler(valeurs, n)
    valeurs[:4] = (0, 1, 1, 0)
    assert not controler(valeurs, n)


def test_les_preuves_sont_les_plus_petites():
    assert decider([0, 0, 0, 1]) == Separateur((2, 2), -3)
    assert decider([0, 1, 1, 0]) == Certificat(((0, 1), (1, 0)), ((0, 0), (1, 1)))


@pytest.mark.parametrize("valeurs", [[], [1], [0, 1, 1], [0] * 128, [1, -1], "0110"])
def test_une_table_mal_formee_est_refusee(valeurs):
    with pytest.raises(ValueError, match="table de vérité"):
        decider(valeurs)
