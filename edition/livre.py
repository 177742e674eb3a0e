"""Le livre tel que le décrivent `_config.yml` et `_toc.yml`."""

import os
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import yaml

from edition import ErreurEdition


@dataclass(frozen=True)
class Reglages:
    """La rubrique `cours` de `_config.yml`, et le titre."""

    titre: str
    etablissement: str = ""
    enseignant: str = ""
    annee: str = ""
    depot: str = ""
    branche: str = "main"
    jupyterhub: str = ""
    solutions: tuple[str, ...] | None = None  # None : toutes


@dataclass(frozen=True)
class Chapitre:
    nom: str
    numero: int
    docname: str
    chemin: Path


def lire_texte(chemin: Path) -> str:
    try:
        return chemin.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise ErreurEdition(f"{chemin} : fichier introuvable.") from None
    except UnicodeDecodeError:
        raise ErreurEdition(f"{chemin} : enregistrez ce fichier en UTF-8.") from None


def _lire_yaml(chemin: Path) -> dict[str, Any]:
    """Tout y est lu comme du texte : `annee: 2027` et `titre: no` restent ce qu'on a tapé."""
    try:
        contenu = yaml.load(lire_texte(chemin), Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as erreur:
        ligne = erreur.problem_mark.line + 1 if erreur.problem_mark else 1
        raise ErreurEdition(
            f"{chemin.name}:{ligne} : YAML illisible ({erreur.problem}). Un texte qui contient "
            "« : », « # » ou des guillemets s'écrit entre apostrophes."
        ) from None
    if not isinstance(contenu, dict):
        raise ErreurEdition(f"{chemin.name} doit contenir des lignes « clé: valeur ».")
    return contenu


def _lire_reglages(config: dict[str, Any]) -> Reglages:
    cours = config.get("cours") or {}
    if not isinstance(cours, dict):
        raise ErreurEdition("_config.yml : « cours » doit contenir des lignes « clé: valeur ».")
    connus = [champ.name for champ in fields(Reglages) if champ.name != "titre"]
    for cle in cours.keys() - connus:
        raise ErreurEdition(
            f"_config.yml : réglage « {cle} » inconnu ; « cours » accepte {', '.join(connus)}."
        )
    solutions = cours.pop("solutions", "toutes")
    if solutions != "toutes" and not isinstance(solutions, list):
        raise ErreurEdition(
            "_config.yml : « solutions » vaut « toutes » ou une liste de chapitres, "
            "comme [regression, cercles] ; [] n'en publie aucune."
        )
    textes = {"titre": config.get("title", "Cours"), **cours}
    for cle, valeur in textes.items():
        if not isinstance(valeur, str):
            raise ErreurEdition(f"_config.yml : écrivez « {cle} » entre apostrophes.")
    return Reglages(**textes, solutions=None if solutions == "toutes" else tuple(solutions))


def _pages(entree: Any) -> list[str]:
    """Les `root` et les `file` de la table des matières, dans l'ordre."""
    if isinstance(entree, list):
        return [page for element in entree for page in _pages(element)]
    if not isinstance(entree, dict):
        return []
    propres = [entree[cle].removesuffix(".md") for cle in ("root", "file") if cle in entree]
    return propres + _pages(list(entree.values()))


class Livre:
    def __init__(self, racine: Path) -> None:
        self.racine = racine.resolve()
        self.construction = self.racine / "_build"
        self.reglages = _lire_reglages(_lire_yaml(self.racine / "_config.yml"))
        self.depot = os.environ.get("DEPOT", "").strip() or self.reglages.depot
        self.pages = _pages(_lire_yaml(self.racine / "_toc.yml"))
        for page in self.pages:
            if not (self.racine / f"{page}.md").is_file():
                raise ErreurEdition(f"_toc.yml cite « {page} », mais {page}.md n'existe pas.")
        docnames = [page for page in self.pages if page.startswith("chapitres/")]
        self.chapitres = [
            Chapitre(Path(docname).name, numero, docname, self.racine / f"{docname}.md")
            for numero, docname in enumerate(docnames, 1)
        ]
        noms = [chapitre.nom for chapitre in self.chapitres]
        for nom in self.reglages.solutions or ():
            if nom not in noms:
                raise ErreurEdition(
                    f"_config.yml : « solutions » cite « {nom} », qui n'est pas un chapitre de "
                    f"_toc.yml ({', '.join(noms)})."
                )

    def solutions_publiees(self, nom: str) -> bool:
        return self.reglages.solutions is None or nom in self.reglages.solutions

    @property
    def toutes_publiees(self) -> bool:
        return all(self.solutions_publiees(chapitre.nom) for chapitre in self.chapitres)

    def chapitre(self, docname: str) -> Chapitre | None:
        return next((c for c in self.chapitres if c.docname == docname), None)
