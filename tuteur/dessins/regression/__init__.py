"""Les figures du chapitre sur la régression."""

from tuteur.dessins.regression.ajustements import (
    ajustement_et_residus,
    conditionnements,
    erreurs_par_degre,
    polynomes,
    quatre_residus,
)
from tuteur.dessins.regression.descentes import (
    coupes,
    cuvette,
    descente,
    fluctuations,
    trois_pas,
    vallee,
)
from tuteur.dessins.regression.droites import (
    correlations,
    deux_droites,
    droite_ajustee,
    nuage,
    ordinaires_et_totaux,
    pieges_de_la_correlation,
)
from tuteur.dessins.regression.generalisation import bande, plis, points_neufs, tirages_repetes
from tuteur.dessins.regression.justifications import cloches, projection
from tuteur.dessins.regression.palmer import becs, manchots, plan_des_manchots, residus_par_espece

__all__ = [
    "ajustement_et_residus",
    "bande",
    "becs",
    "cloches",
    "conditionnements",
    "correlations",
    "coupes",
    "cuvette",
    "descente",
    "deux_droites",
    "droite_ajustee",
    "erreurs_par_degre",
    "fluctuations",
    "manchots",
    "nuage",
    "ordinaires_et_totaux",
    "pieges_de_la_correlation",
    "plan_des_manchots",
    "plis",
    "points_neufs",
    "polynomes",
    "projection",
    "quatre_residus",
    "residus_par_espece",
    "tirages_repetes",
    "trois_pas",
    "vallee",
]
