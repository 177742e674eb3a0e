"""Un module importé par un chapitre du livret."""

FACTEUR = 3
