"""Les vérificateurs du chapitre « Séparabilité de données circulaires »."""
