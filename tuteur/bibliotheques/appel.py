"""Appeler la fonction d'un étudiant pour en tirer un relevé, sans troubler son carnet."""

import logging
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from typing import Any

from tuteur.numpy_differe import np
from tuteur.valeurs import ReponseIllisible, montrer

# Des nombres, des textes, des listes et des dictionnaires : ce que JSON transporte.
Releve = dict[str, Any]


class Appel:
    """La fonction de l'étudiant, telle qu'un lecteur la reçoit, et la figure qu'elle a tracée."""

    def __init__(self, fonction: Callable[..., Any]) -> None:
        self._fonction = fonction
        self.figure: Any = None

    def __call__(self, *arguments: Any) -> Any:
        """Appelle la fonction, qui doit laisser ses données comme elle les a reçues."""
        donnees = [a for a in arguments if isinstance(a, np.ndarray | list) or hasattr(a, "equals")]
        copies = deepcopy(donnees)
        resultat = self._fonction(*arguments)
        for avant, apres in zip(copies, donnees, strict=True):
            if not (
                avant.equals(apres) if hasattr(avant, "equals") else np.array_equal(avant, apres)
            ):
                raise ReponseIllisible(
                    "Votre fonction modifie les données qu'elle reçoit : travaillez sur une copie."
                )
        return resultat


@contextmanager
def au_calme(graine: int) -> Iterator[None]:
    """Fixe le hasard, puis le rend tel qu'il était ; tait avertissements et affichages."""
    with ExitStack() as pile:
        pile.callback(random.setstate, random.getstate())
        pile.callback(np.random.set_state, np.random.get_state())
        random.seed(graine)
        np.random.seed(graine)
        pile.enter_context(warnings.catch_warnings(action="ignore"))
        pile.callback(logging.disable, logging.root.manager.disable)
        logging.disable(logging.WARNING)
        if "IPython" in sys.modules:
            from IPython.utils.capture import capture_output

            pile.enter_context(capture_output(stdout=False, stderr=False))
        yield


def refuser(resultat: Any, attendu: str) -> ReponseIllisible:
    """Le reproche dû à une fonction qui renvoie tout autre chose que ce qu'on attend."""
    if resultat is None:
        return ReponseIllisible(f"Il faut renvoyer {attendu} : il manque un `return`.")
    if isinstance(resultat, type):
        return ReponseIllisible(
            f"`{resultat.__name__}` est une classe : il manque ses parenthèses."
        )
    simple = isinstance(resultat, str | int | float)
    obtenu = f"`{montrer(resultat)}`" if simple else f"un objet `{type(resultat).__name__}`"
    return ReponseIllisible(f"Il faut renvoyer {attendu}, et non {obtenu}.")


def nombres(valeur: Any, attendu: str) -> Any:
    """La valeur en tableau de flottants finis."""
    try:
        tableau = np.asarray(valeur, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise refuser(valeur, attendu) from None
    if valeur is None:
        raise refuser(valeur, attendu)
    if not np.isfinite(tableau).all():
        raise ReponseIllisible("Votre résultat contient une valeur non finie (`nan`, `inf`).")
    return tableau
