"""Un réglage est compris, ou refusé avec sa ligne et son remède."""

import pytest

from edition import ErreurEdition
from edition.reglages import Livre

TITRE = "title: Essai\n"
CHAPITRES = "format: jb-book\nroot: index\nchapters:\n"
# La fin du _config.yml de la première version publiée.
PLOMBERIE = """\
only_build_toc_files: true
execute:
  execute_notebooks: 'off'  # un commentaire
parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]
latex:
  use_jupyterbook_latex: false
html:
  use_multitoc_numbering: false
sphinx:
  config:
    extensions: [myst_nb, sphinx_external_toc, edition.extension]
    html_theme: noyau
    html_theme_options: {}
    html_permalinks: false
    language: fr
    nitpicky: true
    smartquotes: false
"""


def refus(essai, fichier, texte):
    with pytest.raises(ErreurEdition) as erreur:
        Livre(essai.ecrire({fichier: texte}).racine)
    return str(erreur.value)


@pytest.mark.parametrize(
    ("suite", "ligne", "remede"),
    [
        ("cours:\n  annee: 2027\nsolutions: []", 4, "sous « cours: »"),
        ("cours:\nsolutions: []", 3, "sous « cours: »"),
        ("Cours:\n  solutions: []", 2, "« cours » ?"),
        ("cours:\n  solution: []", 3, "« solutions » ?"),
        ("cours:\n  solutions: []\n  solutions: toutes", 4, "déjà à la ligne 3"),
        ("cours:\n  solutions: []\ncours:\n  annee: 2027", 4, "déjà à la ligne 2"),
        ("html:\n  solutions: []", 3, "sous « cours: »"),
        ("sphinx:\n  config:\n    solutions: []", 4, "sous « cours: »"),
        ("cours:\n  title: Autre", 3, "en début de ligne"),
        ("cours:\n  solutions:", 3, "« toutes » ou une liste"),
        ("cours:\n  solutions: aucune", 3, "[] n'en publie aucune"),
        ("cours:\n  solutions: [esai]", 3, "« essai » ?"),
        ("cours:\n  solutions:[]", 3, "une espace après les deux-points"),
        ("cours:\n  branche: main\n    solutions: []", 4, "alignez les clés"),
        ("cours:\n\tsolutions: []", 3, "tabulation"),
        ("cours:\n  solutions:\t[]", 3, "tabulation"),
        ("cours:\n\u00a0\u00a0solutions: []", 3, "insécable"),
        ("cours:\n  solutions\u00a0: []", 3, "insécable"),
        ("cours:\n  solutions:\u00a0[]", 3, "insécable"),
        ("cours:\n  annee: 2027\n  solutions:\u00a0[]\n  depot: ''", 4, "insécable"),
        ("cours:\n  solutions: \u00a0[]", 3, "insécable"),
        ("cours:\n  enseignant: [a, b]", 3, "un texte"),
        ("---\ncours:\n  solutions: []", 2, "YAML illisible"),
        ("logo: absent.png", 2, "« absent.png » doit désigner"),
        ("execute:\n  allow_errors: true", 3, "raises-exception"),
        ("execute:\n  timeout: long", 3, "secondes"),
        ("parse:\n  myst_enable_extensions: [fieldlist]", 3, "amsmath"),
        (
            "cours:\n  depot: https://a.example/b\nrepository:\n  url: https://c.example/d",
            5,
            "contredit",
        ),
    ],
)
def test_un_reglage_mal_ecrit_est_refuse(essai, suite, ligne, remede):
    message = refus(essai, "_config.yml", f"{TITRE}{suite}\n")
    assert message.startswith(f"_config.yml:{ligne} : ") and remede in message, message


@pytest.mark.parametrize(
    ("texte", "remede"), [("titre: Essai", "« title » ?"), ("", "clé: valeur")]
)
def test_le_titre_ne_se_devine_pas(essai, texte, remede):
    assert remede in refus(essai, "_config.yml", texte)


@pytest.mark.parametrize(
    ("suite", "remede"),
    [
        ("  - fiel: chapitres/essai", "« file » ?"),
        ("  - file: chapitres/esai", "« chapitres/essai » ?"),
        ("  - chapitres/essai", "clé: valeur"),
        ("  - glob: chapitres/*", "nommez chaque page"),
        ("  - file: index", "déjà pris"),
        ("  - file: ../ailleurs", "sort du dossier"),
        ("  - url: javascript:alert(1)", "https://"),
    ],
)
def test_une_table_mal_ecrite_est_refusee(essai, suite, remede):
    message = refus(essai, "_toc.yml", CHAPITRES + suite)
    assert message.startswith("_toc.yml:4 : ") and remede in message, message


def test_les_fautes_des_reglages_et_du_texte_sont_dites_ensemble(essai):
    essai.ecrire({"_config.yml": f"{TITRE}auteur: X\nhtml:\n  favicone: a.png\n"})
    lieux = [ligne.partition(" : ")[0] for ligne in essai.chapitre("{rf}`a`").fautes().splitlines()]
    assert lieux == ["_config.yml:2", "_config.yml:4", "chapitres/essai.md:3"]


def test_les_reglages_de_la_premiere_version_servent_toujours(essai):
    cours = "cours:\n  annee: 2027\n  enseignant: no\n  depot: ''\n  solutions: []\n"
    texte = f"\ufefftitle: Un cours\u00a0: le mien\n{cours}{PLOMBERIE}".replace(": le", ":\u00a0le")
    reglages = Livre(essai.ecrire({"_config.yml": texte.replace("\n", "\r\n")}).racine).reglages
    assert (reglages.annee, reglages.enseignant, reglages.solutions) == ("2027", "no", ())
    assert reglages.titre == "Un cours\u00a0:\u00a0le mien"
    assert essai.arbre().astext() == "Essai"
