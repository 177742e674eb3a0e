"""`make bench` : nos chapitres, construits par nous, par Jupyter Book et par notre version publiée.

La méthode et les derniers résultats sont dans docs/performances.md.
"""
