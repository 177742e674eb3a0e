"""Ce que doit tout vérificateur. Un nouvel exercice y passe sans qu'on ajoute rien ici."""

import math

import numpy as np
import pytest

from tuteur import acquis, verifier
from tuteur.exercices import Fonction, Hasard, Nombre, Valeur, catalogue, chapitre_de, plat
from tuteur.juge.essai import essayer
from tuteur.juge.tirages import cas_fixes, cas_tires
from tuteur.modele import Programme
from tuteur.valeurs import feuilles


def pour(sorte, sauf=lambda exercice: False):
    """Les exercices sur Keras ont leur fichier : TensorFlow ne se charge ainsi qu'une fois."""
    choisis = [
        e
        for e in catalogue().values()
        if isinstance(e, sorte) and "keras" not in getattr(e, "bibliotheques", ()) and not sauf(e)
    ]
    return pytest.mark.parametrize(
        "exercice", choisis, ids=lambda e: f"{chapitre_de(e.nom)}/{e.nom}"
    )


@pour(object)
def test_la_solution_passe_seule_et_le_squelette_n_est_pas_tente(exercice, ecrits, definir):
    solution, squelette = ecrits[exercice.nom]
    verdict = verifier(exercice.nom, definir(exercice, solution))
    assert verdict.reussi, verdict
    assert verifier(exercice.nom, definir(exercice, squelette)).etat == "non_tente"
    assert len(exercice.indices) >= 2


@pour(object)
def test_une_reponse_absurde_recoit_un_verdict(exercice):
    for absurde in ("<b>bof</b>", [[], [1]], {"a": 1}, math.nan, [math.inf] * 3, object(), 10**400):
        reponse = (lambda *_, a=absurde: a) if isinstance(exercice, Programme) else absurde
        assert verifier(exercice.nom, reponse).etat == "echec", absurde


@pour(object)
def test_acquis_ne_repond_pas_a_son_exercice(exercice):
    prete = getattr(acquis, exercice.nom)
    for reponse in [prete, lambda *a: prete(*a)][: 1 + callable(prete)]:
        verdict = verifier(exercice.nom, reponse)
        assert verdict.etat == "echec" and "acquis." in verdict.message, verdict


@pytest.mark.parametrize("graines", [3, pytest.param(100, marks=pytest.mark.long)])
@pour(Fonction)
def test_la_solution_passe_sur_toute_graine(exercice, graines, ecrits, definir):
    solution, fixes = definir(exercice, ecrits[exercice.nom][0]), cas_fixes(exercice)
    for graine in range(1, graines + 1):
        for arguments in cas_tires(exercice, Hasard(graine), fixes):
            assert essayer(exercice, solution, arguments).juste, arguments


def en_float32(valeur):
    if isinstance(valeur, list | tuple):
        return type(valeur)(map(en_float32, valeur))
    return np.float32(valeur) if np.asarray(valeur).dtype == float else valeur


# Celui-là porte sur les arrondis eux-mêmes.
@pour(Fonction | Nombre | Valeur, sauf=lambda e: e.nom == "regression_stable")
def test_un_resultat_juste_le_reste_en_float32(exercice):
    if not isinstance(exercice, Fonction):
        verdict = verifier(exercice.nom, en_float32(exercice.oracle()))
        assert verdict.reussi, verdict
    else:
        for arguments in cas_fixes(exercice):
            attendu = exercice.oracle(*arguments)
            if all(v == 0 or 1e-37 < abs(v) < 1e38 for v in feuilles(attendu)):
                simple = en_float32(attendu)
                assert essayer(exercice, lambda *_, r=simple: r, arguments).juste, arguments


# Une construction en dimension n, jugée sur une propriété : ses messages n'ont rien à recopier, et
# n doit rester petit pour qu'on puisse parcourir les sommets.
@pour(Fonction, sauf=lambda e: e.juge is not None and e.parametres == "n")
def test_une_table_des_resultats_attendus_est_refusee(exercice):
    """Elle apprend tous les cas qu'on lui a soumis, sans que le code de la réponse change."""
    espace = {"table": {}, "vus": [].append}
    exec("def reponse(*a):\n    vus(a)\n    return table[repr(a)]", espace)
    for _ in range(2):
        assert verifier(exercice.nom, espace["reponse"]).etat == "echec"
        espace["table"] |= {repr(a): exercice.oracle(*a) for a in espace["vus"].__self__}
    vus = len(espace["vus"].__self__)
    assert verifier(exercice.nom, espace["reponse"]).etat == "echec"
    assert set(map(repr, espace["vus"].__self__[vus:])) - set(espace["table"]), "Rien n'est tiré."


@pour(Fonction | Nombre)
def test_chaque_confusion_recoit_son_message(exercice):
    if isinstance(exercice, Nombre):
        # Une valeur arrondie comme l'énoncé le permet, tapée à la française.
        justes = [
            round(v, 12 if exercice.decimales is None else exercice.decimales)
            for v in plat(exercice.oracle())
        ]
        saisie = " ; ".join(map(str, justes)).replace(".", ",").replace("-", "−")
        assert verifier(exercice.nom, saisie).reussi
    else:
        assert all(essayer(exercice, exercice.oracle, a).juste for a in exercice.cas(Hasard(0)))
    for message, fautive in exercice.confusions.items():
        if isinstance(exercice, Nombre) and callable(fautive):
            fautive = fautive()
        verdict = verifier(exercice.nom, fautive)
        assert verdict.etat == "echec" and message in verdict.message, (message, verdict)
