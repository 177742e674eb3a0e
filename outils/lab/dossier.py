"""Tient `travail/` à jour d'après `exercices/`, sans rien perdre de ce que l'étudiant a écrit."""

import itertools
import json
import os
import re
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from outils.lab import avis
from outils.lab.empreintes import Carnet, est_intact, lire, sceau
from outils.lab.report import Report

ARCHIVES = "anciens"


def ecrire(chemin: Path, contenu: bytes) -> None:
    """Tout ou rien, et sur le disque avant la suite, qui peut effacer l'original."""
    chemin.parent.mkdir(parents=True, exist_ok=True)
    provisoire = chemin.with_name(f".{chemin.name}.{os.getpid()}")
    with provisoire.open("wb") as fichier:
        fichier.write(contenu)
        fichier.flush()
        os.fsync(fichier.fileno())
    provisoire.replace(chemin)


def archiver(chemin: Path) -> str:
    """Copie le fichier dans les archives, s'il n'y est pas, et renvoie son adresse relative."""
    contenu, nom = chemin.read_bytes(), f"{ARCHIVES}/{chemin.stem}-{date.today()}"
    adresses = (f"{nom}{f'-{n}' * (n > 1)}{chemin.suffix}" for n in itertools.count(1))
    while (copie := chemin.parent / (adresse := next(adresses))).exists():
        if copie.read_bytes() == contenu:
            return adresse
    ecrire(copie, contenu)
    return adresse


def preparer(sources: Iterable[Path], travail: Path) -> list[str]:
    """Renvoie une phrase par changement. Un carnet en défaut n'empêche pas les autres."""
    phrases: list[str] = []
    for source in sources:
        try:
            phrases.extend(_suivre(source, travail))
        except OSError as erreur:
            phrases.append(f"travail/{source.name} n'a pas pu être mis à jour : {erreur}")
    return phrases


def _suivre(source: Path, travail: Path) -> Iterator[str]:
    neuf = lire(source)
    if neuf is None or "empreinte" not in sceau(neuf):
        yield f"exercices/{source.name} est illisible ou sans empreinte : il n'est pas copié."
        return
    # Ces doubles viennent des mises à jour qui ne reportaient pas les réponses.
    motif, doubles = re.compile(rf"{re.escape(source.stem)}-version-\d+"), []
    for chemin in sorted(c for c in travail.glob("*.ipynb") if motif.fullmatch(c.stem)):
        if (double := lire(chemin)) is None:
            yield f"travail/{chemin.name} est illisible : il reste tel quel."
        elif sceau(double):
            doubles.append(chemin)
    yield from _actualiser(source, neuf, travail / source.name, doubles)
    # Téléchargé une seconde fois, le carnet du site s'appelle « …-mes-reponses (1).ipynb ».
    for du_site in sorted(travail.glob(f"{source.stem}-mes-reponses*.ipynb")):
        yield from _actualiser(source, neuf, du_site, [])


def _actualiser(source: Path, neuf: Carnet, cible: Path, doubles: list[Path]) -> Iterator[str]:
    presents = {chemin: lire(chemin) for chemin in (cible, *doubles) if chemin.exists()}
    version = sceau(presents.get(cible) or {}).get("empreinte")
    if version == sceau(neuf)["empreinte"] and not doubles:
        return
    travailles = {c: lu for c, lu in presents.items() if lu is None or not est_intact(lu)}
    if not travailles:
        ecrire(cible, source.read_bytes())
        phrase = "mis à jour" if presents else "créé"
    else:
        phrase = _reporter(neuf, travailles, cible)
    for double in doubles:  # en dernier : interrompue, la mise à jour se rejoue
        double.unlink()
    yield f"travail/{cible.name} : {phrase}."


def _reporter(neuf: Carnet, travailles: dict[Path, Carnet | None], cible: Path) -> str:
    archives = [archiver(chemin) for chemin in travailles]
    recents = sorted(travailles, key=os.path.getmtime)[::-1]
    report = Report(neuf, [lu for chemin in recents if (lu := travailles[chemin])])
    illisible = None in travailles.values()
    carnet = report.assembler(avis.rediger(report, archives, illisible))
    texte = json.dumps(carnet, ensure_ascii=False, indent=1)
    # La date dit à l'accueil où l'étudiant s'est arrêté : elle n'avance que d'un rien.
    moment = os.path.getmtime(recents[0]) + 1
    ecrire(cible, f"{texte}\n".encode(errors="backslashreplace"))
    os.utime(cible, (moment, moment))
    issue = "illisible, donc refait" if illisible else "mis à jour, avec votre travail"
    return f"{issue} ; l'ancien est gardé dans travail/{', '.join(archives)}"
