"""Qui répond aux quiz sans les comprendre ne doit faire ni mieux ni moins bien que le hasard."""

import re
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean

import pytest

from edition.document import noeuds

ECART_ADMIS = Fraction(10, 100)
TOURNURES = {
    "raison": r"car|puisqu\w*|parce qu\w*",
    "mot absolu": r"toujours|jamais|aucune?|tou(?:te?s?|s)|seule?s?|seulement|uniquement|forcément"
    r"|nécessairement|impossible|n.importe",
    "doute": r"rien|dépend\w*|peut|peuvent|pourrai\w+|parfois|souvent|en général|probablement"
    r"|sans doute|pas (?:forcément|nécessairement|toujours|sûr\w*)|ne (?:sait|suffit|prouve)",
}


@dataclass(frozen=True)
class Quiz:
    nom: str
    options: list[str]
    juste: int


def lire_les_quiz(arbre):
    for quiz in arbre.findall(noeuds.quiz):
        options = list(quiz.findall(noeuds.option))
        juste = [option["juste"] for option in options].index(True)
        yield Quiz(quiz["nom"], [option[0].astext() for option in options], juste)


def longueur(option):
    """À l'œil : une commande TeX fait un signe, une accolade aucun."""
    return len(re.sub(r"[{}^_]", "", re.sub(r"\\[a-zA-Z]+", "x", " ".join(option.split()))))


def strategies(options):
    """Pour chaque stratégie, les options qu'elle retient, en autant de booléens."""
    tailles, rangs = [longueur(option) for option in options], range(len(options))
    retenues = {
        "la plus courte": [t == min(tailles) for t in tailles],
        "la plus longue": [t == max(tailles) for t in tailles],
        "de longueur moyenne": [min(tailles) < t < max(tailles) for t in tailles],
        **{f"position {lettre}": [r == i for r in rangs] for i, lettre in enumerate("ABCD")},
        "la dernière": [r == rangs[-1] for r in rangs],
        "ni première ni dernière": [0 < r < rangs[-1] for r in rangs],
    }
    for nom, motif in TOURNURES.items():
        avec = [bool(re.search(rf"(?i)\b(?:{motif})\b", " ".join(o.split()))) for o in options]
        retenues |= {f"avec {nom}": avec, f"sans {nom}": [not a for a in avec]}
    return retenues


def gains(quiz):
    """L'espérance de chaque stratégie, moins celle du hasard. Elle tire au sort parmi les options
    qu'elle retient, ou parmi toutes si elle n'en retient aucune."""
    hasard = Fraction(1, len(quiz.options))
    return {
        nom: Fraction(retenues[quiz.juste], sum(retenues)) - hasard if any(retenues) else 0
        for nom, retenues in strategies(quiz.options).items()
    }


def ecarts(serie):
    tous = [gains(quiz) for quiz in serie]
    return {nom: mean(gain[nom] for gain in tous) for nom in tous[0]}


def biais(serie):
    return {nom for nom, ecart in ecarts(serie).items() if abs(ecart) > ECART_ADMIS}


def tableau(serie):
    lignes = [f"{len(serie)} quiz. Écart au hasard, en points :"]
    for nom, ecart in ecarts(serie).items():
        lignes.append(f"{float(100 * ecart):+6.1f}  {nom}")
        if abs(ecart) > ECART_ADMIS:
            causes = ", ".join(quiz.nom for quiz in serie if gains(quiz)[nom] * ecart > 0)
            lignes[-1] += f"  <<< {'gagne' if ecart > 0 else 'perd'} trop, dans : {causes}"
    for quiz in serie:
        tailles = (f"{longueur(o)}{'*' * (r == quiz.juste)}" for r, o in enumerate(quiz.options))
        lignes.append(f"{quiz.nom} : longueurs {' '.join(tailles)}")
    return "\n".join(lignes)


def test_une_serie_equilibree_passe():
    options = ["Oui.", "Non, car il croît.", "Cela dépend toujours du pas."]
    assert not biais([Quiz("", options, juste) for juste in range(3)])


@pytest.mark.parametrize(
    ("juste", "fausse", "attendus"),
    [
        ("Oui.", "Non, il croît.", {"la plus courte", "la plus longue"}),
        ("Non, car 1.", "Non, ou 12.", {"avec raison", "sans raison"}),
        ("Il monte.", "Toujours.", {"avec mot absolu", "sans mot absolu"}),
        ("Cela dépend.", "Cela grandit", {"avec doute", "sans doute"}),
    ],
)
def test_une_tournure_qui_trahit_la_reponse_est_reperee(juste, fausse, attendus):
    assert biais([Quiz("", [juste, fausse], 0), Quiz("", [fausse, juste], 1)]) == attendus


def test_une_place_qui_trahit_la_reponse_est_reperee():
    serie = [Quiz("essai", ["1", "2", "3"], juste) for juste in (0, 1, 1)]
    assert biais(serie) == {"position B", "position C", "la dernière", "ni première ni dernière"}
    assert "+33.3  position B  <<< gagne trop, dans : essai, essai" in tableau(serie)


def test_aucune_strategie_aveugle_dans_un_chapitre(chapitre):
    serie = list(lire_les_quiz(chapitre))
    assert not biais(serie), tableau(serie)


def test_aucune_strategie_aveugle_dans_le_cours(document):
    serie = [quiz for page in document.pages for quiz in lire_les_quiz(document.page(page))]
    assert not biais(serie), tableau(serie)
