"""Les vérificateurs du chapitre sur la régression."""
