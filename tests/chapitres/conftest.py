"""Ce qu'on demande à un vérificateur, quel que soit son chapitre."""

import re

import pytest

from tuteur import verifier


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
