"""La matrice de confusion, et les proportions qu'on y lit."""

from statistics import mean

from tuteur.exercices import Nombre, declarer


def _mesures() -> list[float]:
    """Numérote les mille paiements de l'énoncé, puis compte."""
    paiements, fraudes, signales = range(1000), range(40), range(10, 110)
    return [
        mean((p in fraudes) == (p in signales) for p in paiements),
        mean(p not in fraudes for p in paiements),
        mean(p in fraudes for p in signales),
        mean(p in signales for p in fraudes),
    ]


def _sauf(rang: int, *valeurs: float) -> list[float]:
    mesures = _mesures()
    mesures[rang : rang + len(valeurs)] = valeurs
    return mesures


declarer(
    Nombre(
        "lire_confusion",
        oracle=_mesures,
        confusions={
            "Précision et rappel sont échangés : la précision se calcule parmi les paiements "
            "signalés, le rappel parmi les fraudes.": lambda: _sauf(2, *_mesures()[:1:-1]),
            "Ce sont les bons pourcentages : donnez des proportions, entre 0 et 1.": (
                lambda: [100 * mesure for mesure in _mesures()]
            ),
            "La classe majoritaire se lit sur les étiquettes, pas sur les réponses du "
            "détecteur.": lambda: _sauf(1, 900 / 1000),
            "Répondre toujours la classe majoritaire n'est pas tirer à pile ou face : combien de "
            "paiements sont honnêtes ?": lambda: _sauf(1, 1 / 2),
            "Votre exactitude ne compte que les fausses alertes : les fraudes manquées sont aussi "
            "des fautes.": lambda: _sauf(0, 930 / 1000),
        },
        indices=[
            "Les 30 fraudes signalées sont les vrais positifs. Que sont les autres paiements "
            "signalés ? Et les autres fraudes ?",
            "Les quatre cases ont pour somme 1 000 ; les bonnes réponses sont sur la diagonale.",
        ],
    )
)
