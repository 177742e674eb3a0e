"""Le tuteur du cours « De la droite au noyau » : vérifications, indices, données et dessins."""

from tuteur import donnees
from tuteur.carnet import demarrer, tableau
from tuteur.juge.verification import verifier
from tuteur.parcours import acquis, bilan, indice
from tuteur.verdict import Verdict

__all__ = ["Verdict", "acquis", "bilan", "demarrer", "donnees", "indice", "tableau", "verifier"]
