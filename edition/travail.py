"""`python -m edition.travail`, l'adresse que les étudiants connaissent de `outils.lab`."""

from outils.lab.__main__ import main

main()
