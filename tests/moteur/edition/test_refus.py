"""Rien n'est ignoré en silence : ce qui ne se publie pas est refusé, là où c'est écrit."""

import json
import re

import pytest

CELLULE = "```{code-cell} python\n%s\n```"
# Le passage, la ligne de la faute dans ce passage, et ce que dit le refus.
PASSAGES = [
    (":::{notte}\nx\n:::", 1, "« note » ?"),
    (":::{encadré} Titre\nx\n:::", 1, "« encadre » ?"),
    ("```{toctree}\n```", 1, "_toc.yml"),
    ("```{eval-rst}\nx\n```", 1, "en MyST"),
    ("```{py:function} f\n```", 1, "pas prise en charge"),
    (":::{note}\n:clas: a\nx\n:::", 1, "« class » ?"),
    ("```{figure}\n```", 1, "il manque un argument"),
    ("```{image} a.png\n:scale: grand\n```", 1, "ne peut pas valoir « grand »"),
    ("```{image} b.png\n:alt: le point #3\n```", 1, "entre guillemets"),
    ("::::{note}\nUn\n\n:::{tip}\ndeux\n{rf}`a`\n:::\n::::", 6, "« ref » ?"),
    ("Un\ndeux {ref}`nulle-part`", 2, "« nulle-part » ne mène à rien"),
    ("Un [lien](absent.csv)", 1, "ne mène à rien"),
    ("{download}`absent.zip`", 1, "introuvable"),
    ("{download}`essai.md`", 1, "livrerait des solutions"),
    ("{term}`inconnu`", 1, "ne mène à rien"),
    ("{cite}`personne`", 1, "aucun fichier .bib"),
    ("{{vide}}", 1, "myst_substitutions"),
    ("![a](https://exemple.invalid/a.png)", 1, "autre serveur"),
    ("![a](../../dehors.png)", 1, "introuvable"),
    ("![a](faux.png)", 1, "illisible"),
    ('<iframe src="a"></iframe>', 1, "<iframe>"),
    ('Un <span onclick="f()">mot</span>', 1, "« onclick »"),
    ("```{raw} latex\n\\newpage\n```", 1, "latex brut"),
    ("Un\n$\\inconnue$", 2, "une macro se définit"),
    ("\\begin{align}\na \\label{u} \\\\ b \\label{v}\n\\end{align}", 1, "un seul numéro"),
    ("```pyton\nx\n```", 1, "« pyton » est inconnu"),
    ("[^seule]: Une note.", 1, "rien n'appelle"),
    ("Un appel[^vide].", 1, "[^"),
    ("(double)=\nUn\n\n(double)=\nDeux", 4, "existe déjà"),
    ("```{solution} fantome\nx\n```", 1, "« fantome »"),
    ("```{solution-end}\n```", 1, "ne ferme rien"),
    ("```{exercise-start}\n```", 1, "il manque la fin"),
    ("::::{tab-set}\nDu texte\n::::", 2, "{tab-item}"),
    ("````{note}\n```{code-cell}\n1\n```\n````", 2, "premier niveau"),
    ("```{raw-cell}\nx\n```", 1, "cellule brute"),
    (CELLULE % ":tags: [hide-imput]\n1", 1, "« hide-input » ?"),
    (CELLULE % ":tag: [hide-input]\n1", 1, "« tags » ?"),
    (CELLULE % "display({'application/javascript': 'f()'}, raw=True)", 1, "application/javascript"),
    (CELLULE % "display({'text/html': '<video></video>'}, raw=True)", 1, "<video>"),
    ("{glue:text}`oubli`", 1, "glue(…)"),
    (":::{solution}colle\nx\n:::", 1, "accolades et l'espace"),
    (":::solution\nx\n:::", 1, "accolades et l'espace"),
    ("Soit \\begin{cases} a \\end{cases}", 1, "paraîtrait tel quel"),
    (":::{solution} a\n:::{note}\nx\n:::\nLa fin du secret.\n:::", 1, "mal fermé"),
]


def test_toutes_les_fautes_sont_dites_en_une_fois(essai):
    essai.ecrire({"chapitres/faux.png": b"pas une image"})
    fautes = essai.chapitre("\n\n".join(passage for passage, *_ in PASSAGES)).fautes()
    debut, manques = 3, []
    for passage, ligne, cause in PASSAGES:
        if not re.search(
            rf"(?m)^chapitres/essai.md:{debut + ligne - 1} : .*{re.escape(cause)}", fautes
        ):
            manques.append((debut + ligne - 1, cause))
        debut += passage.count("\n") + 2
    assert not manques, fautes
    assert "Sphinx" not in fautes and ":1 : " not in fautes, fautes


def test_une_cellule_en_echec_ne_cache_pas_les_autres_fautes(essai):
    fautes = essai.chapitre(CELLULE % "1 / 0" + "\n\n:::{notte}\nx\n:::").fautes()
    assert "essai.md:3 : la cellule lève ZeroDivisionError" in fautes and "essai.md:7" in fautes


def test_dans_un_carnet_la_faute_donne_sa_cellule(essai):
    textes = ("# Titre", "Un\n\n{rf}`a`")
    cellules = [{"cell_type": "markdown", "metadata": {}, "source": texte} for texte in textes]
    carnet = {"cells": cellules, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    essai.ecrire({"chapitres/essai.ipynb": json.dumps(carnet)})
    (essai.racine / "chapitres/essai.md").unlink()
    assert essai.fautes().startswith("chapitres/essai.ipynb, cellule 2, ligne 3 : ")


@pytest.mark.parametrize(
    ("contenu", "cause"),
    [
        ("# Thé".encode("latin-1"), "UTF-8"),
        ("Sans titre", "# Titre"),
        ("", "# Titre"),
        ("---\nvignete: a\n---\n# Titre", "« vignette » ?"),
        ("---\nkernelspec: {name: ir, language: R}\n---\n# Titre", "cellules Python"),
        ("---\n: [\n---\n# Titre", "illisible"),
    ],
)
def test_une_page_illisible_est_nommee(essai, contenu, cause):
    fautes = essai.ecrire({"chapitres/essai.md": contenu}).fautes()
    assert fautes.startswith("chapitres/essai.md:1 : ") and cause in fautes, fautes


def test_une_extension_est_jugee_sur_ses_noeuds(essai, monkeypatch):
    extension = """
from docutils import nodes
class schema(nodes.Element): pass
def setup(app):
    app.add_role("fort", lambda _, brut, texte, *reste: ([nodes.strong(brut, texte)], []))
    app.add_role("schema", lambda *_: ([schema()], []))
"""
    essai.ecrire({"maison.py": extension})
    monkeypatch.syspath_prepend(essai.racine)
    essai.ecrire({"_config.yml": "title: Essai\nsphinx:\n  extra_extensions: [maison]\n"})
    assert "<strong>\n" in essai.chapitre("{fort}`mot`").arbre().pformat()
    assert "essai.md:3 : « schema » ne se publie pas" in essai.chapitre("{schema}`a`").fautes()
    essai.ecrire({"_config.yml": "title: Essai\nsphinx:\n  extra_extensions: [absente]\n"})
    assert "extra_extensions" in essai.fautes()
