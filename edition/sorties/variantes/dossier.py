"""Le dossier d'une graine, où rien de ce que l'enseignant a distribué ou annoté ne se perd."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from edition import ErreurEdition
from edition.fichiers import ecrire, resumer


class Dossier:
    """Tient le registre de ce qu'il a écrit, et refuse d'écraser autre chose."""

    def __init__(self, chemin: Path) -> None:
        self.chemin = chemin
        self._registre = chemin / ".empreintes"

    def feuilles(self) -> set[str]:
        """Les identifiants des feuilles déjà tirées, que leurs PDF soient encore là ou non."""
        return {Path(nom).stem for _, nom in self._inscrits if nom.startswith("sujets/")}

    def est_annote(self, nom: str) -> bool:
        fichier = self.chemin / nom
        return fichier.exists() and (resumer(fichier.read_bytes()), nom) not in self._inscrits

    def exiger_intacts(self, noms: Iterable[str]) -> None:
        for nom in filter(self.est_annote, noms):
            raise ErreurEdition(
                f"{self.chemin / nom} a été modifié depuis son tirage. Renommez-le ou déplacez-le, "
                "puis relancez la commande ; rien n'a été écrit."
            )

    def ecrire(self, fichiers: dict[str, bytes]) -> None:
        self.exiger_intacts(fichiers)
        # Le registre d'abord : après une interruption, il connaît l'ancien contenu et le nouveau.
        self._inscrits |= {(resumer(c), nom) for nom, c in fichiers.items()}
        lignes = "".join(f"{empreinte} {nom}\n" for empreinte, nom in sorted(self._inscrits))
        ecrire(self._registre, lignes)
        for nom, contenu in fichiers.items():
            ecrire(self.chemin / nom, contenu)

    @cached_property
    def _inscrits(self) -> set[tuple[str, str]]:
        if not self._registre.exists():
            return set()
        lignes = self._registre.read_text(encoding="utf-8-sig").splitlines()
        return {ligne.partition(" ")[::2] for ligne in lignes}
