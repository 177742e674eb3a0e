"""Le tuteur du cours « De la droite au noyau » : vérifications, indices, données et dessins."""

from tuteur import donnees
from tuteur.carnet import bilan, cellules, demarrer, load_ipython_extension, sommaire, tableau
from tuteur.juge.verification import verifier
from tuteur.parcours import acquis, indice
from tuteur.verdict import Verdict

__all__ = [
    "Verdict",
    "acquis",
    "bilan",
    "demarrer",
    "donnees",
    "indice",
    "load_ipython_extension",
    "sommaire",
    "tableau",
    "verifier",
]

# Un verdict s'affiche même dans un carnet qui n'appelle pas `demarrer`.
if _shell := cellules.shell():
    load_ipython_extension(_shell)
