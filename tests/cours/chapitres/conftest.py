"""Ce qui sert à tous les chapitres : leur texte, et ce qu'on demande à un vérificateur."""

import re

import pytest

from edition.fichiers import PROJET
from edition.reglages import Livre
from tuteur import verifier


@pytest.fixture(params=[chapitre.nom for chapitre in Livre(PROJET).chapitres])
def nom_du_chapitre(request):
    return request.param


@pytest.fixture
def chapitre(document, nom_du_chapitre):
    """L'arbre de chaque chapitre tour à tour : une copie, que le test peut modifier."""
    return document.page(f"chapitres/{nom_du_chapitre}")


@pytest.fixture
def accepte():
    def controler(nom, reponse):
        verdict = verifier(nom, reponse)
        assert verdict.reussi, verdict.message

    return controler


@pytest.fixture
def refuse():
    def controler(nom, reponse, cause):
        verdict = verifier(nom, reponse)
        assert verdict.etat == "echec", verdict.message
        # Une ligne « Erreur » cite le code de l'essai, où peut figurer la cause attendue.
        message = re.sub(r"(?m)^Erreur à la ligne .*` : `", "", verdict.message)
        assert cause in message, verdict.message

    return controler
