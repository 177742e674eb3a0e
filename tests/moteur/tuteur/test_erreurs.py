"""Les erreurs des débutants reçoivent leur cause, et jamais celle d'une autre."""

import textwrap

import pytest

from tuteur import verifier
from tuteur.page.reponses import juger

ERREURS = [
    ("s = sum([1, 2)", "`(` va avec `)`"),
    ("s = max(1, 2\nt = 3", "sans se refermer"),
    ("s = [1, 2]]", "sans avoir été ouvert"),
    ("print('bonjour)", "guillemet"),
    ("print('l'écart')", "apostrophe"),
    ("if len([1]) = 1: pass", "`==`"),
    ("x = 1\nwhile x > 0 and x = 2: pass", "`==`"),
    ("y = [u for u in [1] if u = 1]", "`==`"),
    ("x = 1\nx + 1 = 2", "À gauche de `=`"),
    ("x = 1\ny = 2x", "`2 * x`"),
    ("x = 1\ny = 0.5x + 1", "`2 * x`"),
    ("x = 1\ny = 2 x", "`2 * x`"),
    ("x = 1\ny = (x + 1)x", "`2 * x`"),
    ("x = 1\ny = x(x + 1)", "il manque un `*`"),
    ("x = 1\ny = x²", "`x ** 2`"),
    ("y = 3 × 2", "avec `*`"),
    ("y = 3 − 2", "signe moins"),
    ("y = 3 ≤ 2", "`<=`"),
    ("y = 3 =< 2", "`<=`"),
    ("y = “a”", "guillemets"),
    ("y = (1; 2)", "virgules"),
    ("y = [abs(1); 2]", "virgules"),
    ("if 1 > 0,5: pass", "un point"),
    ("y = 0,05", "un point"),
    ("y = 0,5\nz = y - 1", "virgule décimale"),
    ("!pip install pandas", "%pip install"),
    ("pip install pandas", "%pip install"),
    ("for u in [1]\n    pass", "deux-points"),
    ("if 1: pass\nelse if 2: pass", "`elif`"),
    ("if 1 && 2: pass", "`and`"),
    ("lambda = 0.1", "mot réservé"),
    ("retrun 1", "`return` ?"),
    ("For u in [1]: pass", "`for` ?"),
    ("print 1", "parenthèses"),
    ("x = 1\n  y = 2", "trop décalée"),
    ("total = 1\ny = totla", "`total` ?"),
    ("y = lenn([1])", "`len` ?"),
    ("y = sqrt(2)", "`math.sqrt` ?"),
    ("y = true", "`True` ?"),
    ("y = math.sqr(2)", "`sqrt` ?"),
    ("[1].apend(2)", "`append` ?"),
    ("import nunpy", "`numpy` ?"),
    ("y = [[1]][0, 0]", "`A[i][j]`"),
    ("y = range(4 / 2)", "un entier"),
    ("y = [1,\n  2; 3]", "virgules"),
    ("a, b = 1; 2", "virgules"),
    ("y = lambda u 2 * u", "deux-points"),
    ("r = []\nr = r.append(abs(1))\nr[0]", "renvoient `None`"),
    ("r = [2, 1].sort()\nlen(r)", "renvoient `None`"),
    ("class Modele: pass\nm = Modele()\nm().fit()", "sont de trop"),
    ("y = 2π", "`2 * x`"),
    ("if 1 > 0 et 1 < 2: pass", "`and`"),
    ("if 1 > 0 then: pass", "ni `then`"),
    ("si 1 > 0: pass", "anglais"),
    ("for i = 1 to 3: pass", "`for i in"),
    ("for i in range(3) print(i)", "deux-points"),
    ("y = 7 mod 2", "`a % b`"),
    ("y = 3!", "factorielle"),
    ("y = |-3|", "`abs(x)`"),
    ("y = 3 * * 2", "sans espace"),
    ("y = 12 000", "`1_000`"),
    ("y = 3 +", "un terme"),
    ("ma somme = 0", "reliez"),
    ("def ma somme(v): pass", "reliez"),
    ("import scikit-learn", "`sklearn`"),
    ("y = np.zeros(2, 3)", "`np.zeros((2, 3))`"),
    ("y = (1, 2)\ny[0] = 3", "ne se modifie pas"),
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("dans_la_fonction", [False, True])
@pytest.mark.parametrize(("code", "cause"), ERREURS)
def test_la_cause_est_nommee(code, cause, dans_la_fonction):
    if dans_la_fonction:
        code = "def moyenne(v):\n" + textwrap.indent(code, "    ")
    resultat = juger("moyenne", code)
    assert resultat.etat == "echec" and resultat.ligne
    assert " ".join(cause.split()).replace("'", "’") in " ".join(
        resultat.message.splitlines()[-1].split()
    )


@pytest.mark.parametrize("mere", ["Exception", "BaseException"])
def test_une_exception_sans_texte_lisible_est_nommee(mere):
    code = f"class Panne({mere}):\n    def __str__(self): return 1 / 0\n"
    assert "`Panne`" in juger("moyenne", code + "raise Panne").message
    espace = {}
    exec(code + "def moyenne(v): raise Panne", espace)
    assert "`Panne`" in verifier("moyenne", espace["moyenne"]).message


def test_un_couple_de_vecteurs_n_est_pas_une_diffusion():
    message = verifier("biais_et_variance", lambda P, f: (P.max(1) + f[0], P.var(1))).message
    assert "Il faut une seule valeur" in message and "diffusion" not in message


def test_un_return_hors_de_la_fonction():
    resultat = juger("moyenne", "def moyenne(v):\n    s = sum(v)\nreturn s")
    assert "hors de la fonction" in resultat.message and resultat.ligne == 3


@pytest.mark.parametrize(
    ("corps", "mensonge"),
    [
        ("return v[len(v) // 2] + 0.123", "division entière"),
        ("return np.where(sum(v) > 0,1,-1) + v[0], 2", "virgule"),
        ("A = np.eye(3)\n    return A[len(v)*0,1] + v[0] * 3.3", "virgule"),
        ("return (len(v) % 2 ^ 1) + v[0]", "puissance"),
        ("global t\n    t = v[0]\n    return 3.3 * t", "`global` garde"),
        ("r = np.append(v, 1)\n    v.append(abs(1))\n    return None + 1", "semblables"),
        ("return {v: 1}", "parcourez"),
        ("return np.ones(2)[0, 0]", "sort des bornes"),
        ("return np.concatenate([np.ones(2), np.ones((2, 2))])", "un seul nombre"),
        ("if not v: raise ValueError\n    return max([])", "`raise`"),
        ("return [[u, 1, 2] for u in v]", "diffusion"),
    ],
)
def test_une_cause_fausse_est_tue(corps, mensonge):
    resultat = juger("moyenne", f"def moyenne(v):\n    {corps}")
    assert resultat.etat == "echec" and mensonge not in resultat.message


@pytest.mark.parametrize(
    ("modele", "cause"),
    [
        ("make_pipeline(StandardScaler, SVC())", "des parenthèses"),
        ("make_pipeline(SVC(), StandardScaler())", "le modèle en dernier"),
        ("sklearn.model_selection.train_test_split(X, y, 0.25)", "test_size="),
        ("SVC(kernel='gaussien')", "n'accepte pas cette valeur"),
        ("np.column_stack([1, X[:, 0]])", "np.ones"),
    ],
)
def test_une_erreur_de_bibliotheque_a_sa_cause(modele, cause):
    espace = {}
    exec(
        "import numpy as np, sklearn.model_selection\nfrom sklearn.pipeline import make_pipeline\n"
        "from sklearn.preprocessing import StandardScaler\nfrom sklearn.svm import SVC\n"
        f"def reponse(X, y):\n    return {modele}.fit(X, y)",
        espace,
    )
    assert cause in verifier("svm_standardisee", espace["reponse"]).message
