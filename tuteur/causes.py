"""Les causes d'erreur que plusieurs mécanismes savent reconnaître."""

SIGNE = "Le signe est inversé : vérifiez le sens d'une soustraction ou d'une inégalité."
MOITIE = "Vous obtenez la moitié de la valeur attendue : un facteur 2 s'est-il perdu ?"
DOUBLE = "Vous obtenez le double de la valeur attendue : y a-t-il un facteur 2 de trop ?"
ORDRE = "Les valeurs sont justes, mais dans l'ordre inverse de celui que demande l'énoncé."
VIRGULE = (
    "Une virgule décimale a sans doute créé un tuple : en Python, on écrit `0.5`, et non `0,5`."
)
PUISSANCE = "En Python, `^` n'est pas la puissance (c'est un « ou exclusif ») : elle s'écrit `**`."
PRODUIT = "`*` multiplie terme à terme ; le produit matriciel ou scalaire s'écrit `@`."
DIFFUSION = (
    "Une colonne de forme (m, 1) combinée à un vecteur de forme (m,) donne, par diffusion "
    "(broadcasting), un tableau (m, m) : affichez la forme (`.shape`) de vos tableaux."
)
BOUCLE = "Un `return` ou un `break` est dans la boucle, et l'arrête dès le premier tour."
SUR_PLACE = (
    "`append`, `sort` et leurs semblables modifient la liste et renvoient `None` : écrivez "
    "`r.append(v)`, et non `r = r.append(v)`."
)
CLAVIER = "`input` ne sert pas ici : le tuteur appelle lui-même votre code."
DIVISION = "`//` est la division entière, qui perd les décimales ; la division s'écrit `/`."
DIVERGENCE = (
    "Le calcul déborde ou n'est pas défini (`nan`, `inf`). Dans une descente, c'est le signe d'un "
    "pas trop grand ou pris à contresens ; sinon, cherchez une division par zéro ou un logarithme "
    "de zéro."
)
