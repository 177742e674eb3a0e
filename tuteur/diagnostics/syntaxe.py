"""Expliquer une erreur de syntaxe, d'après le message de Python et la ligne en cause."""

import keyword
import linecache
import re
from difflib import get_close_matches

_TEXTE_OU_COMMENTAIRE = re.compile(r"""("[^"]*"|'[^']*')|#.*""")
_MOT_CLE = rf"(?:{'|'.join(keyword.kwlist)})\b"
_EGAL = "Pour comparer, on écrit `==` ; `=` donne une valeur à une variable."
_VIRGULE_DECIMALE = "Un nombre décimal s'écrit avec un point, et non une virgule : `0.5`."
_PRODUIT = "Un produit s'écrit avec `*` : `2 * x`, et non `2x`."
_SIGNES = {
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁻": "Une puissance s'écrit avec `**` : `x ** 2`, et non `x²`.",
    "₀₁₂₃₄₅₆₇₈₉": "Un indice s'écrit entre crochets, `x[0]`, ou dans le nom, `x1`.",
    "×·⋅": "Un produit s'écrit avec `*`.",
    "÷": "Une division s'écrit avec `/`.",
    "−–—": "Retapez ce signe moins : Python ne connaît que le tiret du clavier, `-`.",
    "≤≥≠": "Ces comparaisons s'écrivent `<=`, `>=` et `!=`.",
    "√": "La racine carrée s'écrit `math.sqrt(x)` ou `x ** 0.5`.",
    "«»“”‘’": "Retapez ces guillemets : Python ne connaît que les droits, `\"` et `'`.",
    "\u00a0\u202f": "Retapez les espaces de cette ligne : l'une d'elles est insécable.",
}
# Ce que dit Python, quand cela suffit.
_MESSAGES = {
    "'return' outside": "Ce `return` est hors de la fonction : décalez-le de quatre espaces.",
    "outside loop|not properly in loop": "`break` et `continue` se placent dans une boucle.",
    "expected an indented": "Après une ligne finie par `:`, décalez le bloc de quatre espaces.",
    "unexpected indent": "Cette ligne est trop décalée : alignez-la sur celles de son bloc.",
    "unindent|use of tabs": (
        "Décalez de quatre espaces les lignes d'un bloc, toutes de la même façon."
    ),
    "never closed|unexpected EOF|incomplete input": (
        "Une parenthèse, un crochet ou une accolade s'ouvre sans se refermer."
    ),
    "unmatched": "Une parenthèse, un crochet ou une accolade se ferme sans avoir été ouvert.",
    "does not match": "Ce qui ferme ne répond pas à ce qui ouvre : `(` va avec `)`, `[` avec `]`.",
    "unterminated": (
        "Un guillemet s'ouvre sans se refermer. Un texte qui contient une apostrophe s'écrit "
        'entre guillemets doubles : `"l\'écart"`.'
    ),
    "invalid (decimal|imaginary|hexadecimal|binary|octal) literal": (
        f"{_PRODUIT} Et un nom ne commence pas par un chiffre."
    ),
    "Missing parentheses": "`print` est une fonction : il lui faut des parenthèses, `print(x)`.",
}
# Ce qu'on lit dans la ligne, une fois ôtés ses textes et son commentaire.
_LIGNES = {
    r"^[!%]|^(python3? -m )?(pip3?|conda) +\w": (
        "Ceci n'est pas du Python. Dans un carnet, une bibliothèque s'installe par "
        "`%pip install NOM` ; la page du site n'installe rien, et n'offre que Python et NumPy."
    ),
    r"^>>>": "Retirez les `>>>` : c'est l'invite de Python, et non du code.",
    r"=[<>]": "Le signe `=` vient en second : `<=`, `>=`.",
    r"<>": "« Différent de » s'écrit `!=`.",
    r"[\w)]!(?!=)": "La factorielle s'écrit `math.factorial(n)`.",
    r"&&|\|\||!(?!=)|[\w)\]] +(et|ou|ET|OU|AND|OR|And|Or) +[\w(-]": (
        "« Et », « ou » et « non » s'écrivent `and`, `or` et `not`."
    ),
    r"^(si|pour|tant que) +[\w(].*:|^sinon *:": (
        "Les mots de Python sont anglais : `if`, `else`, `for`, `while`."
    ),
    r"^(if|elif|for|while)\b.* (then|alors|do|faire)\b": (
        "Seuls les deux-points annoncent un bloc : ni `then`, ni `do`."
    ),
    r"^for +\w+ *=": "Une boucle s'écrit `for i in range(n):`.",
    r"[\w)\]] +mod +[\w(]": "Le reste d'une division s'écrit `a % b`.",
    r"(^return|[=(,+*/-]) *\|[^|]+\|": "La valeur absolue s'écrit `abs(x)`.",
    r"^(import|from) +scikit": "scikit-learn s'importe sous le nom `sklearn`.",
    r"\* +\*": "Une puissance s'écrit `**`, sans espace entre les étoiles.",
    r"(= *|^return +)-?\d{1,3}( \d{3})+\b": "Un nombre s'écrit sans espace : `1000`, ou `1_000`.",
    r"\w(\+\+|--)$": "Pour ajouter ou retirer 1, on écrit `n += 1` ou `n -= 1`.",
    r"^else +if\b": "« Sinon, si » s'écrit `elif`.",
    r"^else +[^: ]": "`else` ne prend pas de condition : écrivez `else:`, ou bien `elif`.",
    rf"^(?!.*:).*\blambda +(?!{_MOT_CLE})[^\W\d]": "Il manque les deux-points : `lambda x: 2 * x`.",
    rf"^{_MOT_CLE} *=[^=]|[(,] *lambda *[,)=]|^(?!.*:).*\blambda\b": (
        "Un mot réservé de Python, comme `lambda`, ne peut pas nommer une variable."
    ),
    r"(^(el)?if|^while|\bif)\b[^,(]*[<>=] *-?\d+,\d|(?<![\w.])\d+,0\d": _VIRGULE_DECIMALE,
    r"(\b(if|elif|while)|^return|^assert)\b(?:[^:(]|\([^()]*\))*[^=!<>:+*/-]=(?!=)": _EGAL,
    r"^(def|if|elif|for|while)\b[^:]*[\w)\]] +(print|return)\b[^:]*$": (
        "Il manque les deux-points avant le bloc."
    ),
    rf"((?<![\w.])\d[\d.]*( +|(?=[α-ω]))|\) *)(?!{_MOT_CLE}|print\b)[^\W\d]": _PRODUIT,
}


def ligne_fautive(erreur: SyntaxError) -> str:
    ligne = linecache.getline(erreur.filename or "", erreur.lineno or 0) or erreur.text or ""
    return ligne.strip(" \t\r\n")


def _ouvertes(texte: str) -> int:
    return sum(map(texte.count, "([{")) - sum(map(texte.count, ")]}"))


def expliquer_syntaxe(erreur: SyntaxError) -> str | None:
    message = erreur.msg or ""
    if code := re.search(r"U\+([0-9A-F]+)", message):
        signe = chr(int(code[1], 16))
        connus = (cause for signes, cause in _SIGNES.items() if signe in signes)
        return next(connus, "Retapez ce caractère : Python refuse les signes typographiques.")
    ligne = _TEXTE_OU_COMMENTAIRE.sub(lambda m: '""' * bool(m[1]), ligne_fautive(erreur)).strip()
    coupures = [separateur.start() for separateur in re.finditer(";", ligne)]
    if any(_ouvertes(ligne[:i]) > 0 or _ouvertes(ligne[i:]) < 0 for i in coupures):
        return "Les éléments se séparent par des virgules : `(1, 2)`, et non `(1 ; 2)`."
    for texte, causes in ((message, _MESSAGES), (ligne, _LIGNES)):
        for motif, cause in causes.items():
            if re.search(motif, texte):
                return cause
    if "expected ':'" in message and ":" not in ligne[-1:]:
        return "Il manque les deux-points en fin de ligne."
    if mot := re.match(r"([^\W\d]\w+)(?: +[\w(\[-]|:$)", ligne):
        voisins = get_close_matches(mot[1].lower(), keyword.kwlist, n=1, cutoff=0.65)
        if voisins and not keyword.iskeyword(mot[1]):
            return f"Python ne connaît pas `{mot[1]}` : vouliez-vous écrire `{voisins[0]}` ?"
    if re.match(r"(else|elif)\b.*:$", ligne):
        return "`else` et `elif` s'alignent sur leur `if`, et suivent aussitôt son bloc."
    if re.search("cannot (assign to|contain assignment)", message):
        return f"À gauche de `=`, il faut le nom d'une variable. {_EGAL}"
    if "meant '=='" in message:
        return _EGAL
    if re.match(rf"(def +)?(?!{_MOT_CLE})[^\W\d]\w*( +\w+)+ *(?(1)\(|=(?!=))", ligne):
        return "Un nom ne contient pas d'espace : reliez ses mots par `_`."
    if re.search(r"[\w)\]] *[-+*/%@]$", ligne) and message == "invalid syntax":
        return "Il manque un terme après le dernier opérateur de la ligne."
    if "forgot a comma" in message:
        return (
            "Il manque une virgule ou un opérateur entre deux termes, ou une parenthèse fermante."
        )
    return None
