"""Les exercices sur scikit-learn, Keras, Matplotlib et Plotly : voir docs/verificateurs.md.

Un lecteur (`estimateurs`, `reseaux`, `planes`, `reliefs`) appelle la réponse et en tire un relevé ;
un juge ne voit que ce relevé. Aucune bibliothèque n'est importée avant une vérification.
"""

from tuteur.bibliotheques.appel import Releve
from tuteur.bibliotheques.recette import Epreuve, Epreuves, Recette

__all__ = ["Epreuve", "Epreuves", "Recette", "Releve"]
