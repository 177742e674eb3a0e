"""Deux couches d'unités à seuil : on fait passer chaque sommet dans le réseau."""

from typing import Any

from tuteur.causes import VIRGULE
from tuteur.exercices import Fonction, Valeur, declarer, normaliser, plat
from tuteur.exercices.communs import score_net
from tuteur.exercices.separation_lineaire.poids import Unite, lire_unite
from tuteur.separabilite import mot, sommets


def _juger_reseau(cachees: list[Unite], sortie: Unite, n: int) -> str | None:
    """Le réseau calcule-t-il la parité ? Pour n = 2, c'est le OU exclusif."""
    for x in sommets(n):
        h = [int(score_net(*unite, x) > 0) for unite in cachees]
        reponse = int(score_net(*sortie, h) > 0)
        if reponse != sum(x) % 2:
            return (
                f"Au sommet {mot(x)}, votre couche cachée donne {tuple(h)}, puis votre sortie "
                f"{reponse} au lieu de {1 - reponse}."
            )
    return None


def _juger_xor(reponse: Any) -> str | None:
    nombres = plat(reponse)
    if len(nombres) != 9:
        compte = f"Il faut trois triplets, soit neuf nombres, et non {len(nombres)}."
        return f"{compte} {VIRGULE}" if len(nombres) > 9 else compte
    *cachees, sortie = [(nombres[i : i + 2], nombres[i + 2]) for i in (0, 3, 6)]
    if any(wi < 0 for w, _ in cachees for wi in w):
        return "L'énoncé demande des poids positifs ou nuls dans la couche cachée."
    return _juger_reseau(cachees, sortie, 2)


def _juger_parite(reponse: Any, n: int) -> str | None:
    cachees, sortie = normaliser(reponse)
    if len(cachees) > n:
        return f"Votre couche cachée compte {len(cachees)} unités : il en faut {n} au plus."
    unites = [lire_unite(unite, n) for unite in cachees]
    return _juger_reseau(unites, lire_unite(sortie, len(unites)), n)


def _reseau_de_parite(n: int) -> tuple[list[Unite], Unite]:
    """Des unités « au plus k uns » ; chaque poids de sortie compense un saut de la parité."""
    cachees = [([-1.0] * n, k + 0.5) for k in range(n)]
    return cachees, ([float(k % 2 - (k + 1) % 2) for k in range(n)], n % 2 - 0.5)


declarer(
    Valeur(
        "xor_deux_couches",
        oracle=lambda: [(2, 2, -3), (2, 2, -1), (-2, 2, -1)],
        juge=_juger_xor,
        indices=[
            "Dites le OU exclusif en français, avec les mots « ou », « et » et « pas ».",
            "Vous savez séparer ET et OU. La sortie, elle, a droit à un poids négatif.",
        ],
    ),
    Fonction(
        "parite_deux_couches",
        parametres="n",
        oracle=_reseau_de_parite,
        cas=lambda hasard: ((n,) for n in (2, 3, 1, 4, 5, 6, hasard.randint(7, 8))),
        juge=_juger_parite,
        prerequis=["au_moins"],
        indices=[
            "La parité ne dépend que du nombre de uns : faites-le compter par la couche cachée.",
            "Avec les unités « au moins k uns », k allant de 1 à n, lesquelles valent 1 ?",
            "Chaque unité qui s'allume doit défaire l'effet de la précédente sur la sortie.",
        ],
    ),
)
