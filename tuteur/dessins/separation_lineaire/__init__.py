"""Les figures du TD sur la séparation linéaire."""

from tuteur.dessins.separation_lineaire.carres import (
    carres,
    deux_couches,
    diagonales,
    espace_cache,
    mots,
    proportions,
    reseau,
    seize_fonctions,
)
from tuteur.dessins.separation_lineaire.cubes import (
    cube,
    cube_en_relief,
    deux_cubes,
    quatre_exemples,
)
from tuteur.dessins.separation_lineaire.entrainement import (
    borne,
    corrections,
    coupe_erreur,
    descentes,
    pertes,
    point_lointain,
)
from tuteur.dessins.separation_lineaire.hyperplans import (
    becs,
    distance,
    fautes,
    hyperplan,
    marge,
    papous,
)

__all__ = [
    "becs",
    "borne",
    "carres",
    "corrections",
    "coupe_erreur",
    "cube",
    "cube_en_relief",
    "descentes",
    "deux_couches",
    "deux_cubes",
    "diagonales",
    "distance",
    "espace_cache",
    "fautes",
    "hyperplan",
    "marge",
    "mots",
    "papous",
    "pertes",
    "point_lointain",
    "proportions",
    "quatre_exemples",
    "reseau",
    "seize_fonctions",
]
