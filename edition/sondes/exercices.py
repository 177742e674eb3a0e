"""La sonde des exercices : ce qu'en sait le tuteur, et si leur solution passe dans la page."""

from typing import Any

from edition.sondes import imiter_le_navigateur, servir
from tuteur.exercices import catalogue
from tuteur.modele import Nombre, Valeur
from tuteur.page import reponses


def sonder(solutions: dict[str, str]) -> dict[str, dict[str, Any]]:
    fiches: dict[str, dict[str, Any]] = {}
    for nom in filter(catalogue().__contains__, solutions):
        exercice = catalogue()[nom]
        sortes = {Nombre: "nombre", Valeur: "valeur"}
        fiches[nom] = {
            "sorte": next((s for c, s in sortes.items() if isinstance(exercice, c)), "fonction"),
            "indices": list(exercice.indices),
            "contexte": list(exercice.contexte()),
            "prerequis": list(exercice.prerequis),
            "dans_la_page": exercice.dans_la_page,
        }
    imiter_le_navigateur()
    for nom, fiche in fiches.items():
        if fiche["dans_la_page"] and fiche["sorte"] != "nombre":
            fiche["dans_la_page"] = reponses.juger(nom, solutions[nom]).etat == "reussi"
    return fiches


if __name__ == "__main__":
    servir(sonder)
