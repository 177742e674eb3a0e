"""La sonde des cellules : de quoi chacune dépend, et ce qu'elle affiche, rejouée seule."""

import ast
import json
import os
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from edition.sondes import imiter_le_navigateur, servir
from edition.sondes.traceur import DELAI, Traceur
from tuteur.exercices import charger
from tuteur.page import reponses
from tuteur.page.lecon import Lecon


def _decouper(code: str) -> Iterator[tuple[str, ast.Module]]:
    for instruction in ast.parse(code).body:
        yield ast.unparse(instruction), ast.Module([instruction], [])


def sonder(demande: dict[str, Any]) -> dict[str, Any]:
    racine = Path("livre").resolve()
    (dossier := racine / demande["dossier"]).mkdir(parents=True)
    for nom, source in demande["fichiers"].items():
        (racine / nom).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, racine / nom)
    os.chdir(dossier)
    sys.path.append(str(dossier))
    imiter_le_navigateur()
    charger()
    sys.dont_write_bytecode, affichage = True, np.get_printoptions()
    traceur, candidates, valeurs = Traceur(racine), [], {}
    for cellule in demande["cellules"]:
        rang, lus, definis, erreurs = cellule["rang"], set[str](), set[str](), list[str]()
        valeurs.update(json.loads(cellule["releve"]))
        try:
            instructions = list(_decouper(cellule["code"]))
        except SyntaxError:  # Une ligne propre à IPython, par exemple.
            continue
        for code, arbre in instructions:
            noms, erreur = traceur.jouer(rang, code, arbre)
            lus |= noms - definis
            definis.update(traceur.instructions[-1]["ecrit"])
            erreurs += [erreur] if erreur else []
        for nom in sorted(definis & traceur.perdus()):
            if valeur := valeurs.get(nom):
                traceur.jouer(rang, code := f"{nom} = {valeur}", ast.parse(code))
        if cellule["visible"] and (not erreurs or cellule["leve"]):
            candidates.append((cellule, sorted(lus), erreurs[:1]))
    sys.path.remove(str(dossier))
    rejeux = []
    for cellule, noms_lus, erreurs in candidates:
        np.set_printoptions(**affichage)
        lecon = Lecon(traceur.instructions, cellule["rang"], noms_lus, demande["dossier"])
        debut = time.process_time()
        resultat = reponses.executer("", cellule["code"], {}, lecon)
        abouti = resultat.etat == ("echec" if erreurs else "execute")
        if abouti and time.process_time() - debut < DELAI:
            fin = resultat.valeur
            texte = fin if isinstance(fin, str) else " ".join(map(" ".join, fin))
            rejeu = {"rang": lecon.rang, "lus": noms_lus, "erreurs": erreurs}
            requis = [lecon.origines[nom]["numero"] for nom in noms_lus]
            rejeux.append({**rejeu, "requis": requis, "texte": resultat.sortie + texte})
    return {"instructions": traceur.instructions, "rejeux": rejeux}


if __name__ == "__main__":
    servir(sonder)
