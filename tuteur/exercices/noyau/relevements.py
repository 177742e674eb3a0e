"""Les relèvements explicites : les écrire, et y placer un hyperplan."""

import math
from typing import Any

from tuteur.causes import VIRGULE
from tuteur.exercices import (
    Cas,
    Fonction,
    Hasard,
    Nombre,
    Valeur,
    declarer,
    forme,
    normaliser,
    np,
    plat,
    proches,
)
from tuteur.exercices.communs import score_net
from tuteur.exercices.noyau.outils import mauvais_compte, tirer
from tuteur.francais import ecrire_nombre
from tuteur.numpy_differe import tableaux

_RACINE = math.sqrt(2)
_PHI_N_EST_PAS_K = "Vous renvoyez un seul nombre, comme le ferait un noyau k. φ renvoie un vecteur."
# Un exemple : son nom dans les messages, ses attributs relevés, son étiquette.
_Exemple = tuple[str, list[float], int]


def _juger_hyperplan(reponse: Any, exemples: list[_Exemple]) -> str | None:
    nombres, attendus = plat(reponse), len(exemples[0][1]) + 1
    if len(nombres) != attendus:
        return mauvais_compte(attendus, "les poids puis `b`", len(nombres))
    *w, b = nombres
    juges = [(nom, score_net(w, b, z), e) for nom, z, e in exemples]
    if all(e * s < 0 for _, s, e in juges):
        return "Votre frontière sépare les classes, mais elles sont échangées : revoyez le signe."
    for nom, score, etiquette in juges:
        if etiquette * score <= 0:
            signe = "positif" if etiquette > 0 else "négatif"
            vaut = ecrire_nombre(score)
            return f"En {nom}, votre score vaut {vaut} : il doit être strictement {signe}."
    return None


def _intervalle() -> list[_Exemple]:
    return [
        (f"x = {ecrire_nombre(x)}", [x, x * x], 1 if 2 <= x <= 6 else -1) for x in range(-3, 11)
    ]


def _paraboles() -> list[_Exemple]:
    exemples = []
    for x in sorted((-10 + 20 * i / 99 for i in range(100)), key=abs):
        for etiquette in (1, -1):
            y = 2 * x * x - 5 * x + 1 + 10 * etiquette
            nom = f"({ecrire_nombre(x, 2)} ; {ecrire_nombre(y, 2)})"
            exemples.append((nom, [x, y, x * x, _RACINE * x * y, y * y], etiquette))
    return exemples


def _phi(x: Any, facteur: float = _RACINE) -> Any:
    produits = np.outer(x, x)
    return np.append(np.diag(produits), facteur * produits[0, 1])


def _juger_phi(resultat: Any, x: Any) -> str | None:
    attributs = sorted(plat(resultat))
    if len(attributs) == 1:
        return _PHI_N_EST_PAS_K
    if len(attributs) != 3:
        compte = f"Il faut trois attributs, et non {len(attributs)}."
        virgule = len(attributs) == 4 and any(type(v) is int for v in resultat)
        return f"{compte} {VIRGULE}" if virgule else compte
    # Les attributs sont de degré 2 : l'écart toléré suit le carré de la taille du point.
    echelle = x @ x or 1
    attributs = [attribut / echelle for attribut in attributs]
    for facteur, reproche in (
        (_RACINE, None),
        (1, "Il manque le facteur √2 devant le produit x₁x₂."),
        (2, "Le produit x₁x₂ est multiplié par 2, au lieu de √2."),
    ):
        if proches(attributs, sorted(_phi(x, facteur) / echelle), 1e-6):
            return reproche
    if proches(attributs, sorted(_phi(x) / echelle), 2e-3):
        return "Vos valeurs sont trop arrondies : écrivez `math.sqrt(2)`, et n'arrondissez rien."
    return "Il faut, dans l'ordre de votre choix, les valeurs de x₁², x₂² et √2·x₁x₂."


def _egaux(obtenu: Any, voulu: Any) -> Any:
    """Compare deux matrices de Gram terme à terme, à l'échelle des vecteurs multipliés."""
    normes = np.sqrt(np.abs(np.diag(voulu)))
    return np.abs(obtenu - voulu) <= 1e-6 * np.outer(normes, normes) + 1e-12


def _meme_ordre(appels: list[tuple[Any, Any]]) -> str | None:
    obtenus = np.array([plat(resultat) for resultat, _ in appels])
    attendus = np.array([_phi(*arguments) for _, arguments in appels])
    if _egaux(obtenus @ obtenus.T, attendus @ attendus.T).all():
        return None
    return "L'ordre des trois attributs est libre, mais il doit être le même pour tous les points."


def _points(hasard: Hasard) -> Cas:
    for point in ([2, 3], [-1, 4], [0, 2], [5, 0], [0, 0], [0.5, -1.5], [-3, -3]):
        yield tableaux(point)
    yield tableaux([3e-5, -2e-5])
    yield tableaux([-2e5, 7e5])
    for _ in range(3):
        yield (tirer(hasard, 2),)


def _produits_deux_a_deux(X: Any) -> Any:
    """Les six produits distincts de (1, x₁, x₂) par lui-même ; un produit croisé compte double."""
    A = np.column_stack([np.ones(len(X)), X])
    i, j = np.triu_indices(3)
    return A[:, i] * A[:, j] * np.where(i == j, 1, _RACINE)


def _juger_relevement(resultat: Any, X: Any) -> str | None:
    dimensions = forme(resultat)
    if len(dimensions) != 2 or dimensions[0] != len(X):
        return f"Il faut une ligne par exemple, soit {len(X)} ici, et une colonne par attribut."
    Phi = np.reshape(plat(resultat), dimensions)
    obtenu, t = Phi @ Phi.T, X @ X.T
    voulu = (1 + t) ** 2
    if _egaux(obtenu, voulu).all():
        return None
    if proches(Phi, voulu, 1e-6):
        return "Vous renvoyez les valeurs du noyau k. Il faut les attributs φ dont il provient."
    for noyau, reproche in (
        (2 * t + t**2, "Il manque 1 à tous vos produits scalaires : quel attribut l'apporterait ?"),
        (1 + t + t**2, "Votre noyau est 1 + t + t², avec t = u·v : revoyez le terme de degré 1."),
        (
            1 + 4 * t + t**2,
            "Votre noyau est 1 + 4t + t², avec t = u·v : un facteur figure dans φ(u) et dans φ(v).",
        ),
        (t + t**2, "Votre noyau est t + t², avec t = u·v : développez (1 + t)² et comparez."),
    ):
        if _egaux(obtenu, noyau).all():
            return reproche
    i, j = np.argwhere(~_egaux(obtenu, voulu))[0]
    lignes = f"votre ligne {i} avec elle-même" if i == j else f"vos lignes {i} et {j}"
    return (
        f"Le produit scalaire de {lignes} vaut {ecrire_nombre(obtenu[i, j])}, alors "
        f"que (1 + u·v)² vaut {ecrire_nombre(voulu[i, j])}. Avez-vous tous les monômes, et un "
        "facteur √2 là où le développement a un double produit ?"
    )


def _meme_relevement(appels: list[tuple[Any, Any]]) -> str | None:
    lignes = [ligne for resultat, _ in appels for ligne in normaliser(resultat)]
    X = np.vstack([points for _, (points,) in appels])
    if len(set(map(len, lignes))) == 1:
        Phi = np.reshape(plat(lignes), (len(X), -1))
        if _egaux(Phi @ Phi.T, (1 + X @ X.T) ** 2).all():
            return None
    return (
        "Vos attributs changent d'un appel à l'autre. φ(x) ne doit dépendre que de x, et non des "
        "autres lignes du tableau : sinon, on ne saurait pas relever un point nouveau."
    )


def _nuages(hasard: Hasard) -> Cas:
    yield tableaux([[2, 3]])
    yield tableaux([[1, 2], [3, -1]])
    yield tableaux([[0, 0], [2, 0], [-1, 0.5]])
    yield tableaux([[1, 1], [-2, -2], [1, 1], [2, 2]])
    yield tableaux([[3e-4, -2e-4], [-2e3, 7e3], [1 / 3, -2 / 7]])
    for m in (6, 9, 25):
        yield (tirer(hasard, m, 2),)


declarer(
    Nombre(
        "seuil_parabole",
        oracle=lambda: (5**2, 6**2, (5**2 + 6**2) / 2),
        confusions={
            "Vous prenez le milieu de 5 et 6, puis son carré. La marge se mesure après le "
            "relèvement.": (25, 36, 5.5**2),
            "Ce sont des seuils sur |x|. L'énoncé demande des seuils sur x².": (5, 6, 5.5),
        },
        indices=[
            "Jusqu'où x² monte-t-il dans la classe +1 ? Jusqu'où descend-il dans l'autre ?",
            "La meilleure droite est à la même distance des deux classes, sur l'axe vertical.",
        ],
    ),
    Valeur(
        "intervalle_decale",
        oracle=lambda: (8, -1, -10),
        juge=lambda reponse: _juger_hyperplan(reponse, _intervalle()),
        indices=[
            "Le score est un trinôme du second degré en x. Où doit-il changer de signe ?",
            "Choisissez deux racines r et r′ qui ne soient pas des exemples, développez "
            "(x − r)(x − r′), puis regardez son signe entre les racines.",
        ],
    ),
    Fonction(
        "phi",
        parametres="x",
        oracle=_phi,
        cas=_points,
        juge=_juger_phi,
        coherence=_meme_ordre,
        indices=[
            "`x[0]` et `x[1]` sont les deux coordonnées ; renvoyez trois nombres.",
            "Un carré s'écrit `** 2`, et √2 s'écrit `math.sqrt(2)`.",
        ],
    ),
    Valeur(
        "plan_parabole",
        oracle=lambda: (0.5, 0.1, -0.2, 0, 0, -0.1),
        juge=lambda reponse: _juger_hyperplan(reponse, _paraboles()),
        indices=[
            "Quelle quantité est positive au-dessus de la parabole et négative au-dessous ?",
            "Passez tous les termes de l'équation de la parabole du même côté, puis rangez leurs "
            "coefficients dans l'ordre de φ. Certains sont nuls.",
        ],
    ),
    Fonction(
        "relevement_polynomial",
        parametres="X",
        oracle=_produits_deux_a_deux,
        cas=_nuages,
        juge=_juger_relevement,
        coherence=_meme_relevement,
        indices=[
            "Développez (1 + u₁v₁ + u₂v₂)².",
            "Écrivez chaque terme comme le produit d'une expression en u par la même expression "
            "en v : c'est un attribut. Un coefficient 2 se partage entre les deux.",
            "`np.column_stack` assemble des colonnes ; `np.ones(len(X))` en est une, constante.",
        ],
    ),
)
