"""Les cellules qu'un carnet ajoute à la leçon : ouverture, réponses, bilan."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from edition.reglages import Chapitre, Livre
from edition.sorties import lancement
from tuteur.carnet.avancement import REPRISE
from tuteur.francais import typographier


class Consigne(NamedTuple):
    sorte: Literal["markdown", "code"]
    identifiant: str
    source: str
    repliee: bool = False


GLUE = Consigne(
    "code",
    "glue",
    "try:\n    import myst_nb  # noqa: F401\nexcept ModuleNotFoundError:\n"
    "    %pip install --quiet myst-nb",
    repliee=True,
)


class Verifie(NamedTuple):
    """Un exercice vérifié que contient le carnet."""

    nom: str
    numero: str
    titre: str


def ouverture(
    livre: Livre, chapitre: Chapitre, exercices: Iterable[Verifie], corrige: bool
) -> list[Consigne]:
    """Ce qui suit la cellule du titre."""
    installation = Consigne("code", "installation", lancement.cellule_installation(livre))
    presentation = _presenter_corrige(chapitre) if corrige else _mode_d_emploi(chapitre)
    cellules = [Consigne("markdown", "mode-d-emploi", typographier(presentation)), installation]
    return cellules if corrige else [*cellules, _mise_en_route(exercices)]


def _presenter_corrige(chapitre: Chapitre) -> str:
    return (
        "Ce carnet est le **corrigé** du chapitre ; pour chercher les exercices, ouvrez "
        f"`exercices/{chapitre.nom}.ipynb`. Les laboratoires interactifs sont sur le site du cours."
    )


def _mode_d_emploi(chapitre: Chapitre) -> str:
    return (
        "- **Pour travailler.** Exécutez les cellules dans l'ordre (Maj + Entrée). Dans un "
        "exercice, remplacez `...` par votre réponse, puis exécutez la cellule : le tuteur dit si "
        "elle est juste et, sinon, pourquoi. Vous pouvez passer un exercice et y revenir.\n"
        f"- **Pour reprendre un autre jour**, une seule étape : {REPRISE}. Vos réponses sont "
        "vérifiées de nouveau, et celles qui sont fausses n'arrêtent rien.\n"
        "- **Les solutions**, une fois publiées, sont sur le site du cours, sous chaque exercice, "
        f"et dans le carnet `corriges/{chapitre.nom}.ipynb` du dossier du cours.\n"
        "- **Les laboratoires** interactifs sont sur le site du cours, à la place des figures qui "
        "les annoncent. Depuis le dossier du cours, `make apercu` ouvre ce site."
    )


def _mise_en_route(exercices: Iterable[Verifie]) -> Consigne:
    titres = {e.nom: f"{e.numero} · {e.titre}" for e in exercices}
    source = (
        "# Mise en route du tuteur : exécutez cette cellule, sans la modifier.\n"
        "import math\n\n"
        "import numpy as np\n\n"
        "from tuteur import acquis, bilan, indice, sommaire, verifier\n\n"
        f"sommaire({json.dumps(titres, ensure_ascii=False, indent=4)})"
    )
    return Consigne("code", "mise-en-route", source, repliee=True)


def reponse(nom: str, squelette: str) -> Consigne:
    """La page et `make lab` comptent sur cet identifiant, et sur `verifier` en dernière ligne."""
    saut = "\n\n\n" if "def " in squelette else "\n\n"
    aide = f'# Besoin d\'aide ? Exécutez indice("{nom}") dans une nouvelle cellule.'
    return Consigne("code", f"reponse-{nom}", f'{squelette}{saut}{aide}\nverifier("{nom}", {nom})')


def redaction(nom: str) -> Consigne:
    invite = "*Votre réponse\u00a0: double-cliquez ici pour la rédiger.*"
    return Consigne("markdown", f"redaction-{nom}", invite)


def cloture() -> list[Consigne]:
    return [
        Consigne("markdown", "titre-du-bilan", "## Votre bilan"),
        Consigne("code", "bilan", "bilan()"),
    ]
