"""Les sortes d'exercices vérifiés. Leur mode d'emploi est dans docs/verificateurs.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any

from tuteur.verdict import Verdict

Hasard = Random
Arguments = tuple[Any, ...]
Cas = Iterable[Arguments]
DELAI = 5.0  # secondes de calcul


@dataclass(frozen=True)
class Exercice:
    nom: str
    _: KW_ONLY
    oracle: Callable[..., Any]
    indices: Sequence[str]
    prerequis: Sequence[str] = ()
    contexte: Callable[[], Mapping[str, Any]] = dict
    dans_la_page: bool = True


@dataclass(frozen=True, kw_only=True)
class Programme(Exercice):
    """Tout exercice auquel on répond par une fonction. Une sorte nouvelle définit `examiner`."""

    parametres: str
    delai: float = DELAI

    @property
    def noms_des_parametres(self) -> list[str]:
        return [nom.strip() for nom in self.parametres.split(",") if nom.strip()]

    def indisponible(self) -> str | None:
        """Ce qui manque à cette machine pour juger. Le délai ne court pas encore."""
        return None

    def examiner(self, fonction: Callable[..., Any], hasard: Hasard) -> Verdict:
        """Essaie la fonction. Le tuteur explique les exceptions qui en sortent."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Fonction(Programme):
    """Une fonction, dont les résultats sont comparés à ceux de l'oracle."""

    cas: Callable[[Hasard], Cas]
    confusions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    refus: Sequence[Arguments] = ()
    tolerance: float = 1e-6
    juge: Callable[..., str | None] | None = None
    # Pour ce qui ne se voit qu'entre deux appels ; reçoit tous les couples (résultat, arguments).
    coherence: Callable[[list[tuple[Any, Arguments]]], str | None] | None = None
    sans_boucle: bool = False


@dataclass(frozen=True, kw_only=True)
class Nombre(Exercice):
    """Un ou plusieurs nombres, calculés à la main."""

    decimales: int | None = None
    # Une valeur fautive, ou une fonction sans argument qui la calcule.
    confusions: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Valeur(Exercice):
    """Un objet libre, jugé sur une propriété."""

    juge: Callable[[Any], str | None]
