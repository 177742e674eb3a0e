"""Où en est l'étudiant dans ce noyau Python : acquis, indices lus, bilan."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from tuteur.exercices import catalogue, chapitre_de, trouver
from tuteur.modele import Fonction
from tuteur.valeurs import montrer
from tuteur.verdict import Etat, Note


@dataclass
class Parcours:
    chapitre: str | None = None
    etats: dict[str, Etat] = field(default_factory=dict)
    # Les réponses telles qu'elles étaient quand elles ont réussi.
    reponses: dict[str, Any] = field(default_factory=dict)
    indices_lus: Counter[str] = field(default_factory=Counter)

    def noter(self, nom: str, etat: Etat, reponse: Any) -> None:
        self.etats[nom] = etat
        self.reponses.pop(nom, None)
        if etat == "reussi":
            self.reponses[nom] = reponse

    def fournir(self, nom: str) -> Any:
        """La réponse vérifiée de l'étudiant ou, à défaut, celle de l'oracle."""
        if nom in self.reponses:
            return self.reponses[nom]
        exercice = trouver(nom) or catalogue()[nom]
        return exercice.oracle if isinstance(exercice, Fonction) else exercice.oracle()

    def oublier(self) -> None:
        self.chapitre = None
        for memoire in (self.etats, self.reponses, self.indices_lus):
            memoire.clear()


parcours = Parcours()


def suppleance(nom: str) -> str:
    return f"↪ L'exercice `{nom}` n'est pas encore réussi : le tuteur le remplace ici."


def suggerer(nom: Any) -> str:
    """Ce qu'on répond à un nom d'exercice inconnu."""
    if not isinstance(nom, str):
        return "Donnez d'abord le nom de l'exercice, entre guillemets : `verifier(\"mse\", mse)`."
    voisins = get_close_matches(nom[:80].lower(), catalogue(), n=1, cutoff=0.4)
    suite = f"Vouliez-vous dire `{voisins[0]}` ?" if voisins else "`bilan()` en donne la liste."
    return f"Aucun exercice vérifié ne s'appelle `{montrer(nom)}`. {suite}"


class _Acquis:
    """`acquis.mse` : votre `mse` si elle est vérifiée, sinon celle du tuteur, qui le signale."""

    def __init__(self) -> None:
        self._signales: set[str] = set()
        self._par_cellule = False

    def __getattr__(self, nom: str) -> Any:
        if not trouver(nom):
            raise AttributeError(suggerer(nom))
        if nom not in parcours.reponses and nom not in self._signales:
            print(suppleance(nom))
            if self._par_cellule:
                self._signales.add(nom)
        return parcours.fournir(nom)

    def _nouvelle_cellule(self, *_: Any) -> None:
        """Dans un carnet, une suppléance n'est signalée qu'une fois par cellule."""
        self._par_cellule = True
        self._signales.clear()


acquis: Any = _Acquis()


def indice(nom: str) -> Note:
    """Le prochain indice d'un exercice, précédé de ceux que vous avez déjà lus."""
    if not (exercice := trouver(nom)):
        return Note(suggerer(nom))
    indices = exercice.indices
    parcours.indices_lus[nom] += 1
    lus = indices[: parcours.indices_lus[nom]]
    lignes = [f"Indice {rang}/{len(indices)} : {texte}" for rang, texte in enumerate(lus, 1)]
    if parcours.indices_lus[nom] > len(indices):
        lignes.append("Vous avez lu tous les indices de cet exercice.")
    return Note("\n".join(lignes))


def bilan() -> Note:
    """Ce qui est réussi et ce qui reste à faire, dans le chapitre ouvert ou dans tout le cours."""
    chapitres: dict[str, list[str]] = {}
    for nom in catalogue():
        if parcours.chapitre in (None, chapitre_de(nom)):
            chapitres.setdefault(chapitre_de(nom), []).append(nom)
    lignes = []
    for chapitre, noms in chapitres.items():
        etats = {nom: parcours.etats.get(nom, "non_tente") for nom in noms}
        reussis = sum(etat == "reussi" for etat in etats.values())
        lignes.append(f"Chapitre `{chapitre}` : {reussis} sur {len(noms)}")
        for etat, titre in (
            ("reussi", "✓ Réussis"),
            ("echec", "✗ À revoir"),
            ("non_tente", "○ À faire"),
        ):
            if choisis := [f"`{nom}`" for nom in noms if etats[nom] == etat]:
                lignes.append(f"{titre} : {', '.join(choisis)}")
    return Note("\n".join(lignes) or "Ce chapitre n'a pas d'exercice vérifié.")
