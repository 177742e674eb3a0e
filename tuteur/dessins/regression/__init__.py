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
from tuteur.dessins.regression.palmer import becs, manchots, plan_des_manchots, residus_par_espece

__all__ = [
    "ajustement_et_residus",
    "becs",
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
    "polynomes",
    "quatre_residus",
    "residus_par_espece",
    "trois_pas",
    "vallee",
]
