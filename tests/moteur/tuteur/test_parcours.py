"""Verdicts, prérequis, indices et bilan."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tuteur import acquis, bilan, indice, sommaire, verifier
from tuteur.exercices import Nombre, catalogue
from tuteur.francais import ecrire_nombre, lire_nombres
from tuteur.juge.nombres import juger_nombre
from tuteur.valeurs import ReponseIllisible

DROITE = """
def regression_lineaire(x, y):
    mx, my = moyenne(x), moyenne(y)
    a = sum((u - mx) * (v - my) for u, v in zip(x, y)) / sum((u - mx) ** 2 for u in x)
    return a, my - a * mx
"""


@pytest.mark.parametrize(
    "corps", ["...", "pass", "'doc'", "return ...", "raise NotImplementedError"]
)
def test_non_tente(corps):
    espace = {}
    exec(f"def moyenne(valeurs):\n    {corps}", espace)
    verdict = verifier("moyenne", espace["moyenne"])
    assert (verdict.etat, verdict.reussi) == ("non_tente", False)


def test_une_exception_est_situee_dans_le_code_de_l_etudiant():
    def moyenne(valeurs):
        return valeurs[len(valeurs)]

    message = verifier("moyenne", moyenne).message
    assert "`return valeurs[len(valeurs)]`" in message and "IndexError" in message
    assert "Traceback" not in message and ".py" not in message


def test_un_nom_inconnu_suggere_le_plus_proche():
    assert "`moyenne`" in verifier("moyene", len).message
    assert "`gradient_mse`" in indice("gradientmse")


def test_les_valeurs_de_l_etudiant_restent_du_texte():
    rendu, _ = verifier("moyenne", lambda v: "`<img src=x onerror=f()>`")._repr_mimebundle_()
    assert "<img" not in rendu["text/html"] and "&lt;img" in rendu["text/html"]


def test_l_oracle_supplee_un_prerequis_faux_sans_le_redefinir():
    espace = {}
    exec("def moyenne(v): return 0" + DROITE, espace)
    fausse = espace["moyenne"]
    verdict = verifier("regression_lineaire", espace["regression_lineaire"])
    assert verdict.reussi and "Votre `moyenne` ne réussit pas" in verdict.message
    assert espace["moyenne"] is fausse
    assert acquis.regression_lineaire([0, 1], [1, 3]) == (2, 1)


def test_la_lecon_n_emploie_qu_une_reponse_reussie(capsys):
    appels = []
    assert verifier("moyenne", lambda v: appels.append(v) or sum(v) / len(v)).reussi
    assert acquis.moyenne([1, 4]) == 2.5 and appels[-1] == [1, 4]
    assert capsys.readouterr().out == ""
    assert not verifier("moyenne", sum).reussi
    assert acquis.moyenne([1, 4]) == 2.5
    assert "le tuteur le remplace" in capsys.readouterr().out


def test_les_indices_viennent_un_a_un():
    premier, second, *_ = catalogue()["mse"].indices
    assert premier in (lu := indice("mse")) and second not in lu
    assert second in indice("mse")


def test_le_bilan_suit_le_carnet_et_ne_juge_pas_ce_qu_il_n_a_pas_vu():
    sommaire({"mse": "1.1 · L'erreur", "moyenne": "1.2 · La moyenne", "r2": "1.4 · Le score"})
    verifier("moyenne", lambda v: sum(v) / len(v))
    verifier("mse", lambda x, y, a, b: 1)
    assert "Exécuter toutes les cellules" in bilan() and "à faire" not in bilan()
    verifier("r2", ...)
    assert bilan().splitlines() == [
        "Exercices réussis : 1 sur 3",
        "✗ 1.1 · L'erreur (`mse`) : à revoir",
        "✓ 1.2 · La moyenne (`moyenne`) : réussi",
        "○ 1.4 · Le score (`r2`) : à faire",
    ]


@pytest.mark.parametrize(
    ("reponse", "attendu"),
    [
        ("0,83", None),
        (" 0.83\r\n", None),
        ("686/825", None),
        ("a = 8,3 × 10^−1", None),
        (0.8315, None),
        ("0,8", "trop arrondie"),
        ("−0,83", "signe"),
        ((0, 83), "virgule"),
        ("0,5", "pas ce qui est attendu"),
    ],
)
def test_un_nombre_a_deux_decimales(reponse, attendu):
    pente = Nombre("pente", oracle=lambda: 686 / 825, decimales=2, indices=[])
    reproche = juger_nombre(reponse, pente)
    assert attendu in reproche if attendu else reproche is None


@pytest.mark.parametrize(
    "saisie", ["(−4 ; −10 ; −2)", "-4, -10, -2", "-4 -10 -2", "-4 ; -10 et -2", "[-4,-10,-2]"]
)
def test_plusieurs_nombres(saisie):
    assert lire_nombres(saisie, 3) == [-4, -10, -2]


@pytest.mark.parametrize("saisie", ["1/0", "12 kg", "1 2", "1,2,3", "9" * 501, "1e999"])
def test_une_saisie_illisible_est_refusee(saisie):
    with pytest.raises(ReponseIllisible):
        lire_nombres(saisie, 1)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-(10**12), 10**12), st.sampled_from(" \u00a0\u202f"))
def test_un_nombre_ecrit_se_relit(milliemes, espace):
    texte = ecrire_nombre(milliemes / 1000, 3).replace("\u202f", espace)
    assert lire_nombres(texte, 1) == [milliemes / 1000]
