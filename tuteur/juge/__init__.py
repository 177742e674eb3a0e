"""Dire si une réponse est juste. La bibliothèque standard et NumPy y suffisent."""
