"""Ce que le Makefile appelle hors de la construction : installation, comparaison des sorties."""
