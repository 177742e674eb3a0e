"""La sorte d'exercice qui se résout avec une bibliothèque, et le déroulement de son examen."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from tuteur.bibliotheques.appel import Appel, Releve, au_calme
from tuteur.carnet import panne_de_tensorflow
from tuteur.modele import Hasard, Programme
from tuteur.valeurs import ReponseIllisible
from tuteur.verdict import Verdict


@dataclass(frozen=True)
class Epreuve:
    """Un essai : ce qu'on en dit à l'étudiant, ce qu'en sait le lecteur, ce que garde le juge."""

    description: str
    donnees: dict[str, Any]
    secret: dict[str, Any] = field(default_factory=dict)


Epreuves = Iterable[Epreuve]


@dataclass(frozen=True, kw_only=True)
class Recette(Programme):
    """Une fonction, jugée sur ce que fait son modèle ou sur ce que montre sa figure."""

    bibliotheques: Sequence[str]
    epreuves: Callable[[Hasard], Epreuves]
    lecteur: Callable[..., Releve]  # (appel, **donnees)
    juge: Callable[..., str | None]  # (releve, **donnees, **secret)
    reussite: str
    dans_la_page: bool = False
    delai: float = 60  # Une grille plus fine ou un entraînement plus long ne sont pas des fautes.

    def indisponible(self) -> str | None:
        if "keras" in self.bibliotheques and (cause := panne_de_tensorflow()):
            return (
                f"Cet exercice demande TensorFlow, qui ne se charge pas ({cause}). Votre réponse "
                "n'est pas en cause ; la page « Installation » du site donne les remèdes."
            )
        for nom in self.bibliotheques:
            try:
                import_module(nom)
            except ImportError:
                return f"Cet exercice demande `{nom}`, qui manque ici : ouvrez le carnet."
        return None

    def examiner(self, fonction: Callable[..., Any], hasard: Hasard) -> Verdict:
        for epreuve in self.epreuves(hasard):
            appel = Appel(fonction)
            releve = self.relever(appel, _transmettre(epreuve.donnees), hasard.getrandbits(32))
            if reproche := self.juger(_transmettre(releve), epreuve):
                _montrer(appel.figure)
                return Verdict(self.nom, "echec", f"Essai : {epreuve.description}.\n{reproche}")
        return Verdict(self.nom, "reussi", self.reussite)

    def relever(self, appel: Appel, donnees: dict[str, Any], graine: int) -> Releve:
        """La seule étape où s'exécute du code de l'étudiant."""
        try:
            with au_calme(graine):
                return self.lecteur(appel, **donnees)
        except ReponseIllisible as erreur:
            return {"illisible": str(erreur)}

    def juger(self, releve: Releve, epreuve: Epreuve) -> str | None:
        return releve.get("illisible") or self.juge(releve, **epreuve.donnees, **epreuve.secret)


def _transmettre(valeur: Any) -> Any:
    """Seul passe entre le lecteur et le juge ce qui passerait d'un processus à un autre."""
    return json.loads(json.dumps(valeur, default=lambda tableau: tableau.tolist()))


def _montrer(figure: Any) -> None:
    """Dans un carnet, la figure refusée précède le verdict."""
    if figure is not None and "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        import_module("IPython.display").display(figure)
