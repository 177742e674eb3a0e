"""Les réponses écrites dans le livre, et de quoi les exécuter."""

import math

import numpy as np
import pytest

from edition.document import noeuds
from tuteur.juge.suppleance import prerequis
from tuteur.parcours import parcours


@pytest.fixture(scope="session")
def ecrits(document):
    """Pour chaque exercice vérifié du livre : sa solution et son squelette."""
    return {
        reponse["nom"]: (
            next(c["code"] for c in reponse.parent.findall(noeuds.cellule) if "exercice" in c),
            reponse["squelette"],
        )
        for arbre in document.arbres.values()
        for reponse in arbre.findall(noeuds.reponse)
    }


@pytest.fixture(scope="session")
def definir():
    """Exécute une réponse avec ce dont elle dispose dans la page, et rien d'autre."""

    def executer(exercice, code):
        espace = {"np": np, "math": math, "verifier": lambda *_: None, **exercice.contexte()}
        espace.update({nom: parcours.suppleer(nom) for nom in prerequis(exercice)})
        exec(compile(code, "<réponse>", "exec"), espace)
        return espace[exercice.nom]

    return executer
