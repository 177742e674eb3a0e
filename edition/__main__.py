"""Les commandes derrière les cibles du Makefile."""

import argparse
import gc
import os
from importlib import import_module
from pathlib import Path

from edition import ErreurEdition
from edition.fichiers import PROJET
from edition.livre import Livre
from tuteur.carnet import alleger_nbformat

COMMANDES = ("site", "apercu", "carnets", "pdf", "variantes", "bench")


def _lancer(commande: str, livre: Livre, avec_pdf: bool) -> None:
    module = import_module(f"edition.{commande}")
    if commande == "site":
        module.construire(livre, avec_pdf)
    elif commande == "variantes":
        module.construire(livre, os.environ.get("N") or "30", os.environ.get("GRAINE") or None)
    elif commande in ("carnets", "pdf"):
        from edition.document import lire

        module.construire(lire(livre))
    else:
        module.lancer(livre)


def main() -> None:
    analyseur = argparse.ArgumentParser(prog="python -m edition", description=__doc__)
    analyseur.add_argument("commande", choices=COMMANDES)
    analyseur.add_argument("--racine", type=Path, default=PROJET, help="le dossier du livre")
    analyseur.add_argument("--sans-pdf", action="store_true", help="un site sans polycopiés")
    arguments = analyseur.parse_args()
    # Un document compte des centaines de milliers de nœuds, qu'il est vain de revisiter sans cesse.
    gc.set_threshold(200_000, 50)
    alleger_nbformat()
    try:
        _lancer(arguments.commande, Livre(arguments.racine), not arguments.sans_pdf)
    except ErreurEdition as erreur:
        raise SystemExit(str(erreur)) from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
