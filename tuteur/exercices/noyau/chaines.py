"""Un noyau entre chaînes de caractères."""

from collections import Counter
from collections.abc import Callable

from tuteur.exercices import Cas, Fonction, Hasard, declarer

_Spectre = Callable[[str, int], Counter[str]]


def _spectre(chaine: str, p: int) -> Counter[str]:
    return Counter(map("".join, zip(*(chaine[i:] for i in range(p)), strict=False)))


def _sans_chevauchement(chaine: str, p: int) -> Counter[str]:
    return Counter({mot: chaine.count(mot) for mot in _spectre(chaine, p)})


def _presents(chaine: str, p: int) -> Counter[str]:
    return Counter(set(_spectre(chaine, p)))


def _sans_le_dernier(chaine: str, p: int) -> Counter[str]:
    return _spectre(chaine[:-1], p)


def _avec_les_bouts(chaine: str, p: int) -> Counter[str]:
    return Counter(chaine[i : i + p] for i in range(len(chaine)))


def _au_carre(chaine: str, p: int) -> Counter[str]:
    return Counter({mot: nombre**2 for mot, nombre in _spectre(chaine, p).items()})


def _produit(de_u: _Spectre, de_v: _Spectre) -> Callable[[str, str, int], int]:
    def noyau(u: str, v: str, p: int) -> int:
        dans_v = de_v(v, p)
        return sum(nombre * dans_v[mot] for mot, nombre in de_u(u, p).items())

    return noyau


def _paires(hasard: Hasard) -> Cas:
    yield "ATAT", "TATC", 2
    yield "AAAA", "AAA", 2
    yield "ACCG", "GCCC", 1
    yield "ACG", "ACG", 3
    yield "AC", "ACGT", 3
    yield "ACGT", "AC", 4
    yield "", "ACGT", 1
    yield "AAC", "GTT", 1
    yield "Bonbon", "bonbonnière", 3
    yield "GATTACA" * 30, "TACAGAT" * 20, 7
    for p in (1, 2, 3, 5):
        u, v = ("".join(hasard.choices("AC", k=hasard.randint(8, 30))) for _ in "uv")
        yield u, v, p


declarer(
    Fonction(
        "noyau_spectral",
        parametres="u, v, p",
        oracle=_produit(_spectre, _spectre),
        cas=_paires,
        confusions={
            "Vous comptez chaque mot commun une seule fois : multipliez ses deux nombres "
            "d'apparitions.": _produit(_presents, _presents),
            "Vous ne comptez pas les répétitions d'un mot dans `v`.": _produit(_spectre, _presents),
            "Vous ne comptez pas les répétitions d'un mot dans `u`.": _produit(_presents, _spectre),
            "Vous manquez, dans `v`, les apparitions qui se chevauchent, comme le fait la méthode "
            "`count` d'une chaîne.": _produit(_spectre, _sans_chevauchement),
            "Vous manquez les apparitions qui se chevauchent : `AAA` contient deux fois `AA`.": (
                _produit(_sans_chevauchement, _sans_chevauchement)
            ),
            "Vous oubliez le dernier mot de chaque chaîne.": (
                _produit(_sans_le_dernier, _sans_le_dernier)
            ),
            "Vous comptez aussi, au bout des chaînes, des mots de moins de `p` lettres.": (
                _produit(_avec_les_bouts, _avec_les_bouts)
            ),
            "Un mot répété dans `u` ajoute son produit à chaque apparition : il ne doit l'ajouter "
            "qu'une fois.": _produit(_au_carre, _spectre),
        },
        indices=[
            "Le mot qui commence à la position `i` est `u[i : i + p]`. Quel est le dernier `i` ?",
            "Faites la liste des mots de chaque chaîne, puis comptez les couples de mots égaux.",
        ],
    )
)
