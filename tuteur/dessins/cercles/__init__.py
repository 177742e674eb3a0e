"""Les figures du chapitre « Séparabilité de données circulaires »."""

from tuteur.dessins.cercles.plan import (
    cartes,
    chiffres,
    frontiere,
    frontieres,
    nuage,
    nuages,
    polaires,
)
from tuteur.dessins.cercles.releves import bol, selle
from tuteur.dessins.cercles.reseaux import (
    activations,
    dents,
    espace_cache,
    espace_du_reseau,
    schema,
    unites,
    unites_du_reseau,
)
from tuteur.dessins.cercles.scores import (
    courbes,
    deux_pertes,
    entropie_croisee,
    erreurs_selon_le_seuil,
    histogramme,
    intervalles,
    probabilites,
    sigmoide,
)

__all__ = [
    "activations",
    "bol",
    "cartes",
    "chiffres",
    "courbes",
    "dents",
    "deux_pertes",
    "entropie_croisee",
    "erreurs_selon_le_seuil",
    "espace_cache",
    "espace_du_reseau",
    "frontiere",
    "frontieres",
    "histogramme",
    "intervalles",
    "nuage",
    "nuages",
    "polaires",
    "probabilites",
    "schema",
    "selle",
    "sigmoide",
    "unites",
    "unites_du_reseau",
]
