"""La cellule qui dit à l'étudiant ce qu'une mise à jour a changé dans son carnet."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from outils.lab.plan import Case
from outils.lab.report import Report, titre_de_section

REPRENDRE = "menu **Exécution ▸ Exécuter toutes les cellules**"
TITRES_MAX = 4  # au-delà, une liste ne donne que les numéros
_RETIRES = "Exercices retirés"
_REPORTS = {
    "reponse": "Réponses remises dans leur exercice",
    "ajout": "Cellules ajoutées ou modifiées par vous, remises près de leur passage",
    "retouche": "Cellules modifiées à la fois par vous et par le cours (la vôtre est citée "
    "sous «\u00a0Votre version…\u00a0»)",
    "variante": "Réponses différentes d’un carnet à l’autre (la moins récente est citée "
    "sous «\u00a0Votre autre réponse\u00a0»)",
    "orpheline": "Réponses à un exercice retiré ou transformé, gardées elles aussi",
}


def rediger(report: Report, archives: Sequence[str], illisible: bool) -> str:
    liens = ", ".join(f"[{adresse}]({quote(adresse)})" for adresse in archives)
    if illisible:
        debut = f"**Votre carnet était illisible.** Il est gardé tel quel\u00a0: {liens}."
    else:
        debut = f"**Le cours a été mis à jour.** Votre ancien carnet est gardé\u00a0: {liens}."
    lignes = [f"{t}\u00a0: {n}." for sorte, t in _REPORTS.items() if (n := report.comptes[sorte])]
    if report.anciens:
        lignes += _changements(report.cours, [case for cases in report.anciens for case in cases])
    fin = (
        f"Pour faire vérifier vos réponses par le tuteur actuel\u00a0: {REPRENDRE}. "
        "Vous pouvez supprimer cet avis."
    )
    return "\n\n".join(filter(None, [debut, "\n".join(f"- {ligne}" for ligne in lignes), fin]))


def _changements(cours: list[Case], anciennes: list[Case]) -> Iterator[str]:
    avant = {c.cle: c for c in reversed(anciennes) if c.est_enonce}
    apres = {c.cle: c for c in cours if c.est_enonce}
    repondus = {c.cle.partition("-")[2] for c in anciennes if c.est_reponse and c.est_un_travail}
    sections = {titre_de_section(case) for case in anciennes}
    listes = {
        "Sections nouvelles ou renommées": [
            _intitule(c)
            for c in cours
            if c.texte.startswith("## ") and titre_de_section(c) not in sections
        ],
        "Nouveaux exercices": [_intitule(c) for cle, c in apres.items() if cle not in avant],
        _RETIRES: [c.exercice for cle, c in avant.items() if cle not in apres],
        "Énoncés retouchés depuis votre réponse, à relire": [
            _intitule(c)
            for cle, c in apres.items()
            if cle.removeprefix("enonce-") in repondus
            and cle in avant
            and avant[cle].intacte
            and _sans_numeros(avant[cle].texte) != _sans_numeros(c.texte)
        ],
    }
    for titre, elements in listes.items():
        if len(elements) > TITRES_MAX and titre != _RETIRES:
            numeros = (element.split()[0].rstrip(".") for element in elements)
            yield f"{titre}\u00a0: {', '.join(numeros)}."
        elif elements:
            yield f"{titre}\u00a0: " + "\u202f; ".join(elements) + "."


def _intitule(case: Case) -> str:
    return re.sub(r"^#+ (Exercice\s)?", "", case.texte.partition("\n")[0])


def _sans_numeros(texte: str) -> str:
    return re.sub(r"^#+|(?i:exercice|figure|section|quiz)\s\d+\.\d+", "", texte)
