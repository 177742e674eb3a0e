"""`make lab` : les carnets de l'étudiant, dans `travail/`, et JupyterLab pour les ouvrir.

Ce paquet ne dépend ni d'`edition` ni de `tuteur` : avec `exercices/`, il suffit à un étudiant.
"""
