"""L'éditeur, le stockage et les échanges, dans Chromium. Python n'y sert pas."""

import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tuteur.exercices import Nombre, catalogue, chapitre_de

# Figé : tout site à venir doit lire ce fichier, comme export et comme stockage.
VERSION_1 = Path(__file__).with_name("export-v1.json")
EXPORT = json.loads(VERSION_1.read_bytes())
STOCKAGE = "() => ({...localStorage})"


@pytest.fixture
def page(ouvrir):
    onglet = ouvrir()
    # En économie de données, une frappe ne lance pas le téléchargement de Python.
    onglet.context.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    return onglet


def importer(accueil, octets):
    with accueil.expect_file_chooser() as choix:
        accueil.get_by_role("button", name="Importer").click()
    choix.value.set_files({"name": "r.json", "mimeType": "application/json", "buffer": octets})
    return accueil.locator("#progression .reponse-retour")


def telecharger(onglet, bouton):
    with onglet.expect_download() as recu:
        onglet.get_by_role("button", name=bouton).first.click()
    return json.loads(recu.value.path().read_bytes())


def test_l_editeur_arrive_a_l_approche_sans_rien_deplacer(page, adresse):
    page.goto(f"{adresse}chapitres/regression.html")
    bloc = page.locator('[data-reponse="mse"]')
    expect(bloc.locator("textarea")).to_have_count(1)
    hauteur = bloc.bounding_box()["height"]
    bloc.scroll_into_view_if_needed()
    bloc.locator(".cm-content").wait_for()
    assert bloc.bounding_box()["height"] == pytest.approx(hauteur, abs=0.1)


def test_l_editeur_ne_retient_pas_le_clavier(page, reponse):
    moyenne = reponse(page, "moyenne")
    verifier = moyenne.bloc.get_by_role("button", name="Vérifier")
    expect(moyenne.saisie).to_be_focused()
    page.keyboard.press("Tab")
    expect(verifier).to_be_focused()
    moyenne.ecrire("x")
    for touche in ("Tab", "Escape", "Tab"):
        page.keyboard.press(touche)
    expect(verifier).to_be_focused()
    assert moyenne.saisie.inner_text() == "    x"


def test_une_reinitialisation_s_annule_meme_apres_rechargement(page, reponse):
    moyenne = reponse(page, "moyenne")
    moyenne.ecrire("# mon idée")
    moyenne.cliquer("Réinitialiser")
    expect(moyenne.saisie).to_contain_text("def moyenne(valeurs)")
    moyenne.cliquer("Annuler")
    expect(moyenne.saisie).to_have_text("# mon idée")
    moyenne.cliquer("Réinitialiser")
    page.reload()
    moyenne.bloc.get_by_text("1 autre version").click()
    moyenne.cliquer("Reprendre")
    expect(moyenne.saisie).to_have_text("# mon idée")


def test_deux_onglets_ne_perdent_rien(page, reponse):
    second = page.context.new_page()
    # Cet onglet-ci manque les nouvelles de l'autre, comme un onglet gelé.
    second.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    ici, la_bas = reponse(page, "moyenne"), reponse(second, "moyenne")
    ici.ecrire("# premier")
    second.wait_for_function("localStorage.length > 0")
    la_bas.ecrire("# second")
    expect(ici.saisie).to_have_text("# second")
    expect(ici.bloc.locator(".reponse-versions pre")).to_have_text("# premier")


def test_un_quiz_est_retenu_et_compte(page, adresse, reponse):
    reponse(page, "moyenne")
    juste = page.locator(".quiz [data-juste]").first
    juste.check()
    page.goto(adresse)
    expect(page.locator('[data-jauge="quiz"] b').first).to_have_text("1")
    reponse(page, "moyenne")
    expect(juste).to_be_checked()


def test_le_stockage_de_version_1_se_lit_et_chaque_site_a_le_sien(page, adresse):
    page.goto(adresse)
    stockage = {"/autre/:exercice:r2": EXPORT["fiches"]["exercice:moyenne"]}
    stockage |= {f"/depot/:{cle}": fiche for cle, fiche in EXPORT["fiches"].items()}
    page.evaluate(
        "(fiches) => Object.assign(localStorage, fiches)",
        {f"de-la-droite-au-noyau:1:{cle}": json.dumps(fiche) for cle, fiche in stockage.items()},
    )
    page.reload()
    expect(page.locator('[data-jauge="exercice"] b').first).to_have_text("1")
    assert telecharger(page, "Exporter")["fiches"] == EXPORT["fiches"]


def test_un_import_garde_les_deux_versions_et_remplit_le_carnet(page, adresse, reponse):
    nombre = next(
        nom
        for nom, exercice in catalogue().items()
        if isinstance(exercice, Nombre) and chapitre_de(nom) == "regression"
    )
    reponse(page, "moyenne").ecrire("# écrit ici")
    reponse(page, nombre).ecrire('−0,83 "')
    page.goto(adresse)
    windows = b"\xef\xbb\xbf" + VERSION_1.read_bytes().replace(b"\n", b"\r\n")
    expect(importer(page, windows)).to_contain_text("les deux versions sont gardées")
    fiches = telecharger(page, "Exporter")["fiches"]
    importee = EXPORT["fiches"]["exercice:moyenne"]
    assert fiches["exercice:moyenne"] == {
        **importee,
        "autres": [{"reponse": "# écrit ici", "reussi": False}, *importee["autres"]],
    }
    expect(importer(page, windows)).not_to_contain_text("deux versions")
    assert telecharger(page, "Exporter")["fiches"] == fiches

    carnet = telecharger(page, "Télécharger mon carnet")
    nbformat.validate(carnet)
    sources = {cellule["id"]: "".join(cellule["source"]) for cellule in carnet["cells"]}
    assert sources["reponse-moyenne"] == importee["reponse"] + '\n\nverifier("moyenne", moyenne)'
    assert sources[f"reponse-{nombre}"].startswith(f'{nombre} = "−0,83 \\""\n')


def test_un_mauvais_import_ne_change_rien(page, adresse):
    page.goto(adresse)
    expect(importer(page, VERSION_1.read_bytes())).to_contain_text("4 réponses importées")
    avant = page.evaluate(STOCKAGE)

    def avec(reponse):
        fiches = {"exercice:mse": "# neuf", "exercice:r2": reponse}
        fiches = {c: {"reponse": r, "reussi": False, "autres": []} for c, r in fiches.items()}
        return json.dumps({**EXPORT, "fiches": fiches})

    for contenu, cause in (
        (json.dumps(EXPORT)[:-9], "incomplet"),
        ("null", "pas un export"),
        (json.dumps({**EXPORT, "version": 99}), "version"),
        (json.dumps({**EXPORT, "fiches": []}), "manque"),
        (avec(3), "exercice:r2"),
        (avec("x" * 6_000_000), "plein"),
    ):
        expect(importer(page, contenu.encode())).to_contain_text(cause)
        assert page.evaluate(STOCKAGE) == avant


def test_sans_stockage_la_page_le_dit_et_exporte(page, reponse):
    page.add_init_script("Object.defineProperty(self, 'localStorage', {get() { throw Error() }})")
    moyenne = reponse(page, "moyenne")
    moyenne.ecrire("# à garder")
    expect(moyenne.bloc).to_contain_text("n’enregistre pas vos réponses")
    assert telecharger(page, "Exporter")["fiches"]["exercice:moyenne"]["reponse"] == "# à garder"
