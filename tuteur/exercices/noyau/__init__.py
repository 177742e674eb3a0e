"""Les exercices du chapitre « L'astuce du noyau »."""
