"""Les nœuds propres au cours, que chaque rédacteur (site, carnets, PDF) doit savoir rendre.

Les nœuds standard reçoivent aussi quelques attributs :
- `section` : `numero` (« 2 » pour un chapitre, « 2.3 » pour ses sections), `approfondissement` ;
- `figure` (une `image`, une `caption`) : `numero`, `labo`, `vue` (le JSON d'une vue 3D) ;
- `image` : `uri`, relatif à la racine du livre, `alt`, et `largeur`, `hauteur` en pixels ;
- `math` et `math_block` : `html`, le rendu de KaTeX.
"""

from typing import TypeVar

from docutils import nodes

NIVEAUX = {1: "facile", 2: "moyen", 3: "difficile"}


class exercice(nodes.Element):
    """`nom`, `numero`, `niveau`. Un `rubric` (le titre), l'énoncé, une `reponse` s'il est
    vérifié, des `indice`, une `solution`."""


class reponse(nodes.Element):
    """La place de la réponse vérifiée : `nom`, `squelette`. Sans enfants."""


class indice(nodes.Element):
    """`rang`, à partir de 1."""


class solution(nodes.Element):
    """Du texte, des cellules, des figures."""


class quiz(nodes.Element):
    """`nom`, `numero`. La question, puis des `option`."""


class option(nodes.Element):
    """`lettre`, `juste`. Un paragraphe, puis une `explication`."""


class explication(nodes.Element):
    pass


class encadre(nodes.Element):
    """`genre` : « encadre » ou « attention ». Un `rubric` (le titre), puis le contenu."""


class approfondissement(nodes.Element):
    """La marque d'une section hors du parcours essentiel. Sans enfants."""

    texte = "Pour aller plus loin"


class cellule(nodes.Element):
    """`code`, `etiquettes`, `sorties` (pour nbval), et `exercice` si c'est une réponse.

    Ses enfants sont ce que voit un lecteur : un `literal_block` sauf `remove-input`, puis des
    `sortie` et des `table`. Sa figure, s'il y en a une, la suit.
    """


class sortie(nodes.General, nodes.FixedTextElement):
    """Du texte imprimé par une cellule."""


class reglage(nodes.Inline, nodes.TextElement):
    """Un lien vers un réglage du laboratoire : `requete`."""


TOUS = (
    exercice,
    reponse,
    indice,
    solution,
    quiz,
    option,
    explication,
    encadre,
    approfondissement,
    cellule,
    sortie,
    reglage,
)
Arbre = TypeVar("Arbre", bound=nodes.Element)


def sans_solutions(arbre: Arbre, garder_quiz: bool = False) -> Arbre:
    """Ôte de l'arbre les solutions et, sauf là où un quiz répond au clic, ses réponses."""
    sortes = (solution,) if garder_quiz else (solution, explication)
    for noeud in list(arbre.findall(lambda n: isinstance(n, sortes))):
        noeud.parent.remove(noeud)
    if not garder_quiz:
        for choix in arbre.findall(option):
            choix["juste"] = False
    return arbre
