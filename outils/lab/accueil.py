"""La page sur laquelle s'ouvre JupyterLab : par où commencer, comment reprendre."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from outils.lab.avis import REPRENDRE
from outils.lab.dossier import ARCHIVES, archiver, ecrire
from outils.lab.empreintes import est_intact, identifiant, lire, source

NOM = "accueil.md"
MODELE = """\
# Vos carnets

{depart}

{chapitres}

## Répondre

Exécutez les cellules dans l’ordre, avec **Maj + Entrée**. Dans un exercice, remplacez `...` par
votre réponse, puis exécutez la cellule : le tuteur dit si elle est juste et, sinon, pourquoi.

## Reprendre un autre jour

Vos réponses sont enregistrées, mais Python a tout oublié. Ouvrez votre carnet, puis choisissez le
{reprendre} : vos réponses sont revérifiées, et le bilan, à la fin du carnet, dit où vous en êtes.

## Bon à savoir

- Quand le cours change, vos réponses et vos cellules passent dans la nouvelle version, et l’ancien
  carnet est gardé dans le dossier `{archives}`.
- Vous avez répondu sur le site ? Cliquez-y sur « Télécharger mon carnet », puis glissez le fichier
  dans la liste de gauche.
- Pour quitter, enregistrez (**Ctrl + S**), puis tapez deux fois **Ctrl + C** dans le terminal.
"""


class _Chapitre(NamedTuple):
    numero: int
    lien: str
    travaille_le: float  # 0 si l'étudiant n'y a rien écrit


def _decrire(chemin: Path) -> _Chapitre | None:
    if not chemin.is_file() or (carnet := lire(chemin)) is None:
        return None
    textes = (source(c) for c in carnet["cells"] if c["cell_type"] == "markdown")
    entete = next(filter(None, (re.match(r"# ((\d+)?.+)", texte) for texte in textes)), None)
    titre, numero = (entete[1], int(entete[2] or 0)) if entete else (chemin.stem, 0)
    if "-mes-reponses" in chemin.stem:
        titre += " (réponses du site)"
    date = 0 if est_intact(carnet) else chemin.stat().st_mtime
    return _Chapitre(numero, f"[{titre}]({quote(chemin.name)})", date)


def _signer(texte: str) -> str:
    return f"{texte}\n<!-- Page récrite à chaque lancement. {identifiant(texte)} -->\n"


def publier(carnets: Iterable[Path], travail: Path) -> None:
    chemins = [*carnets, *travail.glob("*-mes-reponses*.ipynb")]
    chapitres = sorted(filter(None, map(_decrire, chemins)))
    depart = "Aucun carnet n’a pu être préparé : lisez le message du terminal."
    if chapitres:
        dernier = max(chapitres, key=lambda chapitre: chapitre.travaille_le)
        depart = f"**{'Reprenez' if dernier.travaille_le else 'Commencez'} ici :** {dernier.lien}"
    texte = MODELE.format(
        depart=depart,
        chapitres="\n".join(f"- {c.lien}{' · commencé' * bool(c.travaille_le)}" for c in chapitres),
        reprendre=REPRENDRE,
        archives=ARCHIVES,
    )
    page = travail / NOM
    if page.exists():
        ancien = page.read_text(encoding="utf-8", errors="replace")
        if ancien != _signer(ancien.rpartition("\n<!--")[0]):
            print(f"Votre {NOM} est gardé dans travail/{archiver(page)}.")
    insecables = re.sub(r"(?<=«) | (?=[:?»])", "\u00a0", texte)
    ecrire(page, _signer(insecables).encode())
