"""Python dans Chromium, sur le vrai site."""

import pytest
from playwright.sync_api import expect

from edition.document import noeuds
from tuteur.exercices import Nombre, catalogue, plat

MOYENNE = "def moyenne(valeurs):\n    return sum(valeurs) / len(valeurs)\n"


@pytest.fixture
def solutions(document):
    """Par chapitre, ce qu'on tape pour réussir chaque exercice faisable dans la page."""

    def saisie(cellule):
        exercice = catalogue()[cellule["exercice"]]
        if not isinstance(exercice, Nombre):
            return cellule["code"]
        return " ; ".join(map(str, plat(exercice.oracle()))).replace(".", ",").replace("-", "−")

    return {
        chapitre.nom: {
            cellule["exercice"]: saisie(cellule)
            for cellule in document.arbres[chapitre.docname].findall(noeuds.cellule)
            if "exercice" in cellule and catalogue()[cellule["exercice"]].dans_la_page
        }
        for chapitre in document.livre.chapitres
    }


def test_chaque_solution_reussit_et_aucun_squelette_n_est_tente(page, adresse, reponse, solutions):
    fautes = []
    for chapitre, exercices in solutions.items():
        # Du dernier au premier : aucun exercice n'a besoin que les précédents soient faits.
        for nom, solution in reversed(exercices.items()):
            exercice = reponse(page, nom, chapitre)
            for texte, attendu in ((None, "non_tente"), (solution, "reussi")):
                if exercice.verifier(texte) != attendu:
                    fautes.append(f"{nom}, {attendu} attendu : {exercice.retour.inner_text()}")
        assert page.locator("[data-reponse]").count() == len(exercices)
    assert not fautes, "\n".join(fautes)
    assert sum(map(len, solutions.values())) >= 40
    page.goto(adresse)
    comptes = [str(len(exercices)) for exercices in solutions.values()]
    expect(page.locator('[data-jauge="exercice"] b')).to_have_text(comptes)


def test_python_se_charge_au_besoin_et_se_remet_des_pannes(page, reponse):
    demandes = []
    page.context.on("request", lambda requete: demandes.append(requete.url))
    moyenne = reponse(page, "moyenne")
    assert not [url for url in demandes if "python" in url]

    for fichier, code, nom in (
        ("*.wasm", MOYENNE, "Python"),
        ("numpy-*", "import numpy\n" + MOYENNE, "NumPy"),
    ):
        assert not [url for url in demandes if "numpy" in url]
        page.context.route(f"**/python/{fichier}", lambda route: route.fulfill(body="tronqué"))
        assert moyenne.verifier(code) == "panne"
        expect(moyenne.retour).to_contain_text(f"téléchargement de {nom} a échoué")
        page.context.unroute(f"**/python/{fichier}")
        assert moyenne.verifier() == "reussi"

    assert moyenne.verifier("x = 1\ndef moyenne(valeurs)\n    return 1") == "echec"
    expect(moyenne.bloc.locator(".ligne-fautive")).to_have_text("def moyenne(valeurs)")
    assert moyenne.verifier(MOYENNE + "print('<img src=x>')") == "reussi"
    expect(moyenne.retour.locator("pre")).to_have_text("<img src=x>")
    page.reload()
    expect(moyenne.etat).to_have_text("✓ Réussi")
    reponse(page, "moyenne").ecrire(MOYENNE)
    expect(moyenne.bloc).not_to_have_attribute("data-reussi", "")


def test_un_code_sans_fin_est_arrete_et_le_suivant_est_juge(page, reponse):
    moyenne = reponse(page, "moyenne")
    for code, explication in (
        ("def moyenne(valeurs):\n    while True: pass", "à la ligne 2"),
        ("while True: print('encore')", "la suite est omise"),
        ("import itertools; sum(itertools.repeat(0))", "8 secondes"),
    ):
        assert moyenne.verifier(code) == "interrompu"
        expect(moyenne.retour).to_contain_text(explication)
        expect(moyenne.saisie).to_contain_text(code.splitlines()[-1])
    assert moyenne.verifier(MOYENNE) == "reussi"


def test_depuis_le_disque_la_page_dit_quoi_faire(page, site, reponse):
    page.goto((site / "chapitres/regression.html").as_uri())
    moyenne = reponse(page, "moyenne")
    moyenne.ecrire(MOYENNE)
    page.keyboard.press("Control+Enter")
    expect(moyenne.retour).to_contain_text("http.server")
