"""Des poids pour une fonction booléenne : on essaie tous les sommets."""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby, product
from typing import Any

from tuteur.causes import VIRGULE
from tuteur.exercices import Cas, Fonction, Hasard, Valeur, declarer, forme, normaliser, plat
from tuteur.exercices.communs import score_net
from tuteur.exercices.separation_lineaire.hyperplans import GRAND, PETIT
from tuteur.francais import ecrire_nombre
from tuteur.modele import Arguments
from tuteur.separabilite import Sommet, mot, sommets
from tuteur.valeurs import ReponseIllisible

Booleenne = Callable[[Sommet], Any]
Unite = tuple[list[float], float]


def lire_unite(reponse: Any, n: int) -> Unite:
    """Accepte (w, b) comme (w₁, …, wₙ, b)."""
    morceaux, nombres = normaliser(reponse), plat(reponse)
    if isinstance(morceaux, list) and morceaux and len(plat(morceaux[-1])) > 1:
        raise ReponseIllisible("Donnez les poids d'abord, puis le biais, qui est un seul nombre.")
    if isinstance(morceaux, list) and [] in morceaux:
        raise ReponseIllisible(
            "Votre liste de poids est vide. Multiplier une liste la répète, sans toucher à ses "
            "éléments : `-1 * [2, 3]` vaut `[]`."
        )
    if len(nombres) != n + 1:
        compte = f"Il faut {n} poids et un biais, soit {n + 1} nombres, et non {len(nombres)}."
        virgule = len(nombres) == n + 2 and len(morceaux) > 2
        raise ReponseIllisible(f"{compte} {VIRGULE}" if virgule else compte)
    return nombres[:-1], nombres[-1]


def _juger_poids(reponse: Any, n: int, f: Booleenne) -> str | None:
    unite = lire_unite(reponse, n)
    fautes = [x for x in sommets(n) if (score_net(*unite, x) > 0) != bool(f(x))]
    if not fautes:
        return None
    x = fautes[0]
    score = score_net(*unite, x)
    constat = f"Au sommet {mot(x)}, f vaut {int(f(x))} et votre score {ecrire_nombre(score)}."
    if score == 0:
        return f"{constat} Un score nul donne la classe 0 : le seuil doit éviter cette égalité."
    return f"{constat} Il devrait être {'strictement positif' if f(x) else 'négatif ou nul'}."


def _deduire(n: int, f: Booleenne) -> Unite:
    """Des poids lus sur la table de vérité, pour une fonction que des poids 0 et ±1 séparent."""
    vrais = [x for x in sommets(n) if f(x)]
    penchants = [sum(2 * x[i] - 1 for x in vrais) for i in range(n)]
    w = [float((p > 0) - (p < 0)) for p in penchants]
    return w, 0.5 - min((score_net(w, 0, x) for x in vrais), default=1)


def _juger_moities(reponse: Any, n: int, f: Booleenne) -> str | None:
    reproche = _juger_poids(reponse, n, f)
    w, b = lire_unite(reponse, n)
    if reproche and n % 2 and not _juger_poids(([*w[: n // 2], 0, *w[n // 2 + 1 :]], b), n, f):
        return "Seul le poids du milieu est en cause : ce chiffre n'appartient à aucune moitié."
    return reproche


def _famille(
    nom: str,
    definition: Callable[..., Booleenne],
    juge: Callable[[Any, int, Booleenne], str | None] = _juger_poids,
    **champs: Any,
) -> Fonction:
    """Un exercice qui demande (w, b) pour tout n ; `definition` reçoit ses arguments."""

    def juger(reponse: Any, n: int, *k: int) -> str | None:
        if forme(reponse)[:1] != (2,):
            return "Renvoyez un couple `(w, b)` : la liste des poids, puis le biais."
        return juge(reponse, n, definition(n, *k))

    return Fonction(
        nom,
        oracle=lambda n, *k: _deduire(n, definition(n, *k)),
        juge=juger,
        **champs,
    )


def _outils() -> dict[str, Any]:
    return {"product": product}


def _seuils(hasard: Hasard) -> Cas:
    yield from ((2, 1), (2, 2), (3, 2), (3, 1), (1, 1), (1, 0), (3, 0), (4, 3), (5, 5), (7, 3))
    for n in (hasard.randint(4, 6), hasard.randint(6, 7), hasard.randint(8, 9)):
        yield n, hasard.randint(0, n)


def _nommer(nom: str, f: Booleenne) -> Booleenne:
    """Un verdict cite une fonction par son nom."""

    def nommee(x: Sommet) -> int:
        return int(f(x))

    nommee.__name__ = nom
    return nommee


def _accordee(w: list[float], b: float, sauf: Sommet | None = None) -> Arguments:
    """w, b et la fonction qu'ils séparent, changée au besoin en un seul sommet."""
    vrais = _cotes(w, b) ^ {sauf}
    nom = "comme_le_score" + (f"_sauf_en_{mot(sauf)}" if sauf else "")
    return w, b, _nommer(nom, lambda x: tuple(x) in vrais)


def _cas_separe(hasard: Hasard) -> Cas:
    ET, OU = _nommer("ET", all), _nommer("OU", any)
    for f in (ET, OU):
        for b in (-1.5, -0.5, -1, -2, 0, 0.5):
            yield [1, 1], b, f
    yield [-1], 0.5, _nommer("NON", lambda x: not x[0])
    for w in ([2, -1, 0], [0, -1, 2], [2, -2, 0]):
        yield w, -1.5, _nommer("x1_sans_x2", lambda x: x[0] and not x[1])
    for b in (-2.5, -1.5):
        yield [1, 1, 1], b, ET
    yield [1, -1], 2, _nommer("toujours_1", lambda _: True)
    yield [0, 0], 0, _nommer("toujours_0", lambda _: False)
    for echelle in (PETIT, GRAND):
        yield [echelle, echelle], -1.5 * echelle, ET
    for sommet in sommets(3):
        yield _accordee([2, -1, 1], -0.5, sommet)
    for n in (4, 5, 7):
        *poids, biais = (hasard.randint(-6, 6) / 2 for _ in range(n + 1))
        for sauf in (None, (1,) * n, hasard.choice(sommets(n))):
            yield _accordee(poids, biais, sauf)


def _cotes(w: list[float], b: float, large: bool = False) -> set[Sommet]:
    """Les sommets de score positif."""
    scores = {x: score_net(w, b, x) for x in sommets(len(w))}
    return {x for x, score in scores.items() if score > 0 or (large and score == 0)}


def _vrais(w: list[float], f: Booleenne) -> set[Sommet]:
    return set(filter(f, sommets(len(w))))


def _tables(n: int, poids: Sequence[int]) -> set[int]:
    """Allume les sommets par score décroissant ; une table est un entier, à un bit par sommet."""
    tables = {0}
    for w in product(poids, repeat=n):
        scores = [0]
        for wi in w:
            scores += [score + wi for score in scores]
        ordre = sorted(range(2**n), key=scores.__getitem__, reverse=True)
        paliers = groupby(ordre, scores.__getitem__)
        tables.update(accumulate(sum(1 << i for i in palier) for _, palier in paliers))
    return tables


def _cas_compter(hasard: Hasard) -> Cas:
    yield from ((1, 0), (1, 1), (2, 0), (2, 1), (3, 1), (3, 2), (4, 1))
    # Le calcul est exponentiel : n et la borne ne sont jamais grands ensemble.
    yield from ((1, hasard.randint(2, 20)), (2, hasard.randint(2, 4)), (hasard.randint(3, 7), 0))


def _biais_borne(n: int, borne: int) -> int:
    entiers = product(range(-borne, borne + 1), repeat=n + 1)
    return len({frozenset(_cotes(list(w), b)) for *w, b in entiers})


declarer(
    Valeur(
        "poids_alarme",
        oracle=lambda: (2, 2, -5, -1),
        juge=lambda reponse: _juger_poids(reponse, 3, lambda x: (x[0] or x[1]) and not x[2]),
        indices=[
            "Réglez d'abord w₁, w₂ et b en supposant qu'il n'y a pas de badge.",
            "Le badge doit faire taire l'alarme même quand porte et fenêtre sont ouvertes.",
        ],
    ),
    Fonction(
        "separe",
        parametres="w, b, f",
        oracle=lambda w, b, f: _cotes(w, b) == _vrais(w, f),
        cas=_cas_separe,
        contexte=_outils,
        confusions={
            "Un score nul donne la classe 0 : l'inégalité de la définition est stricte.": (
                lambda w, b, f: _cotes(w, b, large=True) == _vrais(w, f)
            ),
            "Un sommet où f vaut 0 a le droit d'avoir un score nul.": (
                lambda w, b, f: _cotes(w, b) == _vrais(w, f) == _cotes(w, b, large=True)
            ),
            "Vous ne répondez `True` que si `f` vaut 1 partout. Ailleurs, elle renvoie 0, "
            "jamais −1.": (lambda w, b, f: _cotes(w, b) == _vrais(w, f) == set(sommets(len(w)))),
            "Vous ne contrôlez qu'un sens : regardez aussi les sommets où f vaut 0.": (
                lambda w, b, f: _cotes(w, b) >= _vrais(w, f)
            ),
            "Vous ne contrôlez qu'un sens : regardez aussi les sommets où f vaut 1.": (
                lambda w, b, f: _cotes(w, b) <= _vrais(w, f)
            ),
            "Vous concluez dès le premier sommet : on ne peut répondre `True` qu'après la "
            "boucle.": lambda w, b, f: (b > 0) == bool(f((0,) * len(w))),
        },
        indices=[
            "La dimension est `len(w)`. Parcourez les sommets et calculez le score de chacun.",
            "Un seul désaccord suffit pour conclure. Quand peut-on conclure qu'il n'y en a aucun ?",
        ],
    ),
    _famille(
        "au_moins",
        lambda n, k: lambda x: sum(x) >= k,
        parametres="n, k",
        cas=_seuils,
        indices=[
            "Pour quels poids w·x est-il le nombre de uns de x ?",
            "Ce nombre est entier : placez le seuil entre la dernière valeur refusée et la "
            "première valeur acceptée.",
        ],
    ),
    _famille(
        "au_plus",
        lambda n, k: lambda x: sum(x) <= k,
        parametres="n, k",
        cas=_seuils,
        prerequis=["au_moins"],
        indices=[
            "Chaque 1 supplémentaire doit maintenant faire baisser le score.",
            "« Au plus k » est le contraire de « au moins k + 1 ». Dans le cas général, que "
            "devient un sommet de score nul quand on change tous les signes ?",
            "Pour la preuve générale, commencez par diminuer un peu b. Les sommets vrais sont en "
            "nombre fini : de combien peut-on le faire sans en perdre aucun ?",
        ],
    ),
    _famille(
        "premiere_moitie",
        lambda n: lambda x: sum(x[: n // 2]) > sum(x[::-1][: n // 2]),
        juge=_juger_moities,
        parametres="n",
        cas=lambda hasard: ((n,) for n in (*range(2, 9), hasard.randint(9, 11))),
        indices=[
            "Comparer deux nombres, c'est regarder le signe de leur différence.",
            "Quel poids donner à un chiffre qui ne compte pas ? Vérifiez ensuite le cas d'égalité.",
        ],
    ),
    Fonction(
        "compter_separables",
        parametres="n, borne",
        oracle=lambda n, borne: len(_tables(n, range(-borne, borne + 1))),
        cas=_cas_compter,
        contexte=_outils,
        confusions={
            "Il vous manque une fonction : avez-vous les deux fonctions constantes ?": (
                lambda n, borne: len(_tables(n, range(-borne, borne + 1))) - 1
            ),
            "La borne ne concerne que les poids : le biais peut la dépasser.": _biais_borne,
            "`range(-borne, borne)` s'arrête avant `borne`, qui doit être incluse.": (
                lambda n, borne: len(_tables(n, range(-borne, borne))) if borne else 0
            ),
        },
        indices=[
            "`product(range(-borne, borne + 1), repeat=n)` énumère les poids.",
            "Pour w fixé, les produits w·x sont des entiers : peu de biais donnent des fonctions "
            "différentes.",
            "Représentez une fonction par le tuple de ses valeurs, et rangez ces tuples dans un "
            "`set`.",
        ],
    ),
)
