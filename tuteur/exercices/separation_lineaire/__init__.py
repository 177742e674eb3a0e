"""Les vérificateurs du TD sur la séparation linéaire."""
