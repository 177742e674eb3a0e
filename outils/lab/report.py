"""Reporte le travail d'un étudiant dans la nouvelle version de son carnet."""

import re
import uuid
from collections import Counter, defaultdict
from collections.abc import Sequence

from outils.lab.empreintes import Carnet, Cellule, identifiant, sceau, source
from outils.lab.plan import Case, cellules_publiees, noms_des_enonces, noms_v1, relever

# Part des mots communs à partir de laquelle deux cellules sont deux états d'un même passage.
RESSEMBLANCE = 0.5


class Report:
    """Entre deux réponses à un exercice, celle du premier des `anciens` occupe sa cellule."""

    def __init__(self, neuf: Carnet, anciens: Sequence[Carnet]) -> None:
        self._neuf = neuf
        premiers = noms_v1(sceau(neuf).get("chapitre", ""))
        self.cours = relever(neuf, premiers)
        self._rangs = {case.cle: rang for rang, case in enumerate(self.cours)}
        self._mots = [_mots(case.texte) for case in self.cours]
        self._remplacees: dict[int, Cellule] = {}
        self._ajouts: defaultdict[int, list[Cellule]] = defaultdict(list)  # après ce rang
        self.comptes: Counter[str] = Counter()
        noms = noms_des_enonces(self.cours) | premiers
        self.anciens = [relever(ancien, noms) for ancien in anciens]
        for ancien, cases in zip(anciens, self.anciens, strict=True):
            self._reporter(cases, cellules_publiees(ancien))

    def assembler(self, avis: str) -> Carnet:
        """L'avis suit le titre. Son identifiant le fera prendre pour une cellule du cours."""
        cellules: list[Cellule] = []
        for rang, case in enumerate(self.cours):
            cellules.append(self._remplacees.get(rang, case.cellule))
            if rang == 0:
                cellules.append({**_note(avis), "id": identifiant(avis)})
            cellules += self._ajouts[rang]
        return {**self._neuf, "cells": cellules}

    def _reporter(self, cases: list[Case], publiees: set[str]) -> None:
        ajouts = [cellule for groupe in self._ajouts.values() for cellule in groupe]
        deja = {source(cellule) for cellule in (*self._remplacees.values(), *ajouts)}
        occupees = set(self._remplacees)
        for position, case in enumerate(cases):
            if not case.est_un_travail:
                continue
            rang = self._rangs.get(case.cle)
            if rang is not None and self._peut_remplacer(case, rang, publiees):
                self._remplacer(case, rang)
                continue
            if case.texte in deja:
                continue
            if case.est_reponse and rang is None:
                sorte, cellules = "orpheline", [_etiquette(case), _copie(case.cellule)]
            elif case.est_reponse and rang in occupees:
                sorte, cellules = "variante", [_citation(case, "Votre autre réponse")]
            elif not case.est_reponse and (case.vient_du_cours or rang is not None):
                titre = "Votre version d’une cellule que le cours a changée"
                sorte, cellules = "retouche", [_citation(case, titre)]
            else:
                sorte, cellules = "ajout", [_copie(case.cellule)]
            if source(cellules[-1]) not in deja:
                self._ajouts[self._place(cases, position)] += cellules
                self.comptes[sorte] += 1

    def _peut_remplacer(self, case: Case, rang: int, publiees: set[str]) -> bool:
        """Une retouche de la leçon ne masque jamais ce que le cours vient d'y changer."""
        texte = self.cours[rang].texte
        inchangee = identifiant(texte) in publiees or identifiant(texte) == case.cle
        return rang not in self._remplacees and (case.est_reponse or inchangee)

    def _remplacer(self, case: Case, rang: int) -> None:
        cellule, modele = _copie(case.cellule), self.cours[rang].cellule
        metadonnees = {**cellule["metadata"], **modele["metadata"]}
        self._remplacees[rang] = {**cellule, "id": modele["id"], "metadata": metadonnees}
        self.comptes["reponse" if case.est_reponse else "ajout"] += 1

    def _place(self, cases: list[Case], position: int) -> int:
        """Le rang de la cellule du cours après laquelle ranger celle-ci."""
        # Ce qui précédait de peu une réponse lui sert peut-être : il doit s'exécuter avant elle.
        suivante = next((c for c in cases[position:] if c.intacte or c.vient_du_cours), None)
        if suivante and suivante.est_reponse and suivante.cle in self._rangs:
            return self._rangs[suivante.cle] - (suivante is not cases[position])
        reperes = (c for c in reversed(cases[: position + 1]) if c.intacte or c.vient_du_cours)
        rang = next((r for case in reperes if (r := self._retrouver(case)) is not None), 0)
        # Plus haut, rien n'est encore importé : une erreur y arrêterait tout le carnet.
        return max(rang, self._rangs.get("mise-en-route", 0))

    def _retrouver(self, case: Case) -> int | None:
        """Par sa clé, sinon par le titre de sa section, sinon par ses mots."""
        if case.cle in self._rangs:
            return self._rangs[case.cle]
        if case.est_reponse or case.est_enonce:
            return None
        mots, titre = _mots(case.texte), titre_de_section(case)

        def noter(autre: Case, siens: set[str]) -> float:
            if autre.est_reponse or autre.cellule["cell_type"] != case.cellule["cell_type"]:
                return 0
            homonyme = bool(titre) and titre == titre_de_section(autre)
            return homonyme + len(mots & siens) / (len(mots | siens) or 1)

        notes = list(map(noter, self.cours, self._mots))
        return notes.index(max(notes)) if max(notes) >= RESSEMBLANCE else None


def titre_de_section(case: Case) -> str:
    """Sans son numéro, qui change quand les sections se déplacent."""
    titre = re.match(r"#+ (?:[\d.]+ )?(.+)", case.texte)
    return titre[1] if titre and case.cellule["cell_type"] == "markdown" else ""


def _mots(texte: str) -> set[str]:
    return set(re.findall(r"\w+", texte))


def _copie(cellule: Cellule) -> Cellule:
    """Avec ses sorties et ses images, sous un identifiant que personne d'autre ne porte."""
    if cellule["cell_type"] == "code":
        cellule = {"outputs": [], "execution_count": None, **cellule}
    metadonnees = {nom: v for nom, v in (cellule.get("metadata") or {}).items() if nom != "id"}
    return {**cellule, "metadata": metadonnees, "id": str(uuid.uuid4())}


def _note(texte: str) -> Cellule:
    return _copie({"cell_type": "markdown", "source": texte})


def _etiquette(case: Case) -> Cellule:
    titre = f" «\u00a0{case.exercice}\u00a0»" if case.exercice else ""
    return _note(f"**Votre réponse à l’exercice{titre}**, qui n’a plus sa cellule dans le cours.")


def _citation(case: Case, titre: str) -> Cellule:
    """Du texte, et non du code : exécutée, elle déferait la cellule qu'elle suit."""
    if case.cellule["cell_type"] == "markdown":
        return {**_copie(case.cellule), "source": f"**{titre}\u00a0:**\n\n{case.texte}"}
    borne = "`" * max([3, *(len(suite) + 1 for suite in re.findall("`+", case.texte))])
    return _note(f"**{titre}\u00a0:**\n\n{borne}python\n{case.texte}\n{borne}")
