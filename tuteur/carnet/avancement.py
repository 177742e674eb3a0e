"""Le bilan d'un carnet."""

from collections import Counter
from collections.abc import Mapping

from tuteur.exercices import catalogue, chapitre_de
from tuteur.parcours import parcours
from tuteur.verdict import Note

REPRISE = "menu « Exécution », puis « Exécuter toutes les cellules » (sur Colab, « Tout exécuter »)"
# Le tuteur ne sait rien d'une cellule que ce noyau n'a pas exécutée : son état est None.
_ETATS = {
    "reussi": ("✓", "réussi"),
    "echec": ("✗", "à revoir"),
    "non_tente": ("○", "à faire"),
    "indisponible": ("–", "non vérifiable ici"),
    None: ("?", "cellule non exécutée"),
}


def sommaire(exercices: Mapping[str, str]) -> None:
    """Donne à `bilan` les exercices du carnet, dans l'ordre, avec leur numéro et leur titre."""
    parcours.sommaire = dict(exercices)


def bilan() -> Note:
    """Ce qui est réussi et ce qui reste à faire, dans le carnet ouvert ou dans tout le cours."""
    titres = parcours.sommaire or {
        nom: "" for nom in catalogue() if parcours.chapitre in (None, chapitre_de(nom))
    }
    if not titres:
        return Note("Ce chapitre n'a pas d'exercice vérifié.")
    comptes = Counter(parcours.etats.get(nom) for nom in titres)
    lignes = [f"Exercices réussis : {comptes['reussi']} sur {len(titres)}"]
    if inconnus := comptes[None]:
        lignes = [
            f"Ce bilan est incomplet : {inconnus} exercice{'s' * (inconnus > 1)} sur {len(titres)} "
            "sans cellule exécutée depuis le démarrage du noyau. Pour compter aussi le travail "
            f"des séances précédentes : {REPRISE}."
        ]
    for nom, titre in titres.items():
        signe, mot = _ETATS[parcours.etats.get(nom)]
        lignes.append(f"{signe} {titre} (`{nom}`) : {mot}" if titre else f"{signe} `{nom}` : {mot}")
    return Note("\n".join(lignes))
