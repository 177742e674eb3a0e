"""Le vrai site, dans Chromium."""

import io
import re

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect
from pypdf import PdfReader

from edition.fichiers import PROJET
from edition.reglages import Livre

LIVRE = Livre(PROJET)
TELEPHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
TOUT_OUVRIR = "document.querySelectorAll('article details').forEach(d => d.open = true)"
chaque_page = pytest.mark.parametrize("nom", [*LIVRE.pages, "recherche"])
chaque_chapitre = pytest.mark.parametrize("nom", [c.docname for c in LIVRE.chapitres])
expect.set_options(timeout=30_000)


def approcher(vue):
    vue.scroll_into_view_if_needed()
    expect(vue).to_have_class(re.compile("animee"))
    return vue.locator(".scene")


def photographier(element):
    return Image.open(io.BytesIO(element.screenshot())).convert("RGB")


def oeil(scene):
    return scene.evaluate("s => s.layout.scene.camera.eye")


@chaque_chapitre
def test_chaque_vue_3d_se_dessine_et_tourne(page, adresse, nom):
    page.goto(f"{adresse}{nom}.html")
    assert page.locator(".katex").count() > 100
    brut = "a => { a = a.cloneNode(true); a.querySelectorAll('math').forEach(m => m.remove()); "
    texte = page.locator("article").evaluate(brut + "return a.textContent }")
    assert not re.search(r"\\(frac|sum|cdot)|\$", texte)
    assert page.evaluate("typeof Plotly") == "undefined"
    page.evaluate(TOUT_OUVRIR)
    vues = page.locator(".vue3d").all()
    assert vues
    for vue in vues:
        scene = approcher(vue)
        avant, depart, cadre = photographier(scene), oeil(scene), scene.bounding_box()
        centre = avant.crop((150, 100, avant.width - 150, avant.height - 100))
        assert len(centre.getcolors(10**6)) > 50
        page.mouse.move(cadre["x"] + 300, cadre["y"] + 200)
        page.mouse.down()
        page.mouse.move(cadre["x"] + 420, cadre["y"] + 230, steps=3)
        page.mouse.up()
        assert ImageChops.difference(avant, photographier(scene)).getbbox()
        assert oeil(scene) != depart


def test_depuis_le_disque_et_au_clavier(page, site):
    page.goto((site / f"{LIVRE.chapitres[-1].docname}.html").as_uri())
    assert page.locator("details[open]").count() == 0
    solution = page.locator(".solution").first
    solution.locator("summary").press("Enter")
    expect(solution.locator("p").first).to_be_visible()

    quiz = page.locator(".quiz").first
    expect(quiz.locator(".explication:visible")).to_have_count(0)
    quiz.locator("[data-juste]").press("Space")
    expect(quiz.locator(".explication:visible")).to_contain_text("Juste")
    page.keyboard.press("ArrowDown")
    expect(quiz.locator(".explication:visible")).to_contain_text("Faux")

    image = page.locator("figure img").first
    image.scroll_into_view_if_needed()
    expect(image).not_to_have_js_property("naturalWidth", 0)
    scene = approcher(page.locator(".vue3d:visible").first)
    depart = dict(oeil(scene))
    scene.press("ArrowLeft")
    assert oeil(scene) != depart
    chargees = "[...polices].filter(p => p.status === 'loaded').map(p => p.family)"
    assert "KaTeX_Main" in page.evaluate(f"document.fonts.ready.then(polices => {chargees})")


@pytest.mark.parametrize("prive_de", ["JavaScript", "WebGL"])
def test_l_image_fixe_reste(ouvrir, adresse, prive_de):
    page = ouvrir(java_script_enabled=prive_de != "JavaScript")
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(f"{adresse}{LIVRE.chapitres[-1].docname}.html")
    page.locator(".solution summary").first.click()
    expect(page.locator(".solution p").first).to_be_visible()
    vue = page.locator(".vue3d:visible").first
    vue.scroll_into_view_if_needed()
    if prive_de == "WebGL":
        page.wait_for_function("self.animerVue")
    expect(vue.locator("img")).not_to_have_js_property("naturalWidth", 0)
    assert vue.locator(".scene").count() == 0


@chaque_page
def test_rien_ne_deborde_sur_un_telephone(ouvrir, adresse, nom):
    page = ouvrir(**TELEPHONE)
    page.goto(f"{adresse}{nom}.html")
    page.evaluate(TOUT_OUVRIR)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#menu")).to_be_hidden()
    page.get_by_label("Menu", exact=True).tap()
    expect(page.locator("#menu")).to_be_visible()


def test_une_vue_3d_laisse_defiler(ouvrir, adresse):
    page = ouvrir(**TELEPHONE)
    page.goto(f"{adresse}{LIVRE.chapitres[-1].docname}.html")
    cadre = approcher(page.locator(".vue3d:visible").first).bounding_box()
    depart = page.evaluate("scrollY")
    protocole = page.context.new_cdp_session(page)
    for sorte, y in (("Start", 250), ("Move", 200), ("Move", 150), ("Move", 100)):
        doigt = [{"x": 180, "y": cadre["y"] + y}]
        protocole.send("Input.dispatchTouchEvent", {"type": f"touch{sorte}", "touchPoints": doigt})
    page.wait_for_function(f"scrollY > {depart + 50}")


def test_l_impression_garde_les_solutions_fermees(page, servir, livret_construit):
    def imprimer():
        return "".join(p.extract_text() for p in PdfReader(io.BytesIO(page.pdf())).pages)

    page.goto(servir(livret_construit / "_build/html") + "chapitres/alpha.html")
    assert "cardinal" not in imprimer()
    page.evaluate(TOUT_OUVRIR)
    assert "cardinal" in imprimer()


@pytest.mark.parametrize(
    ("requete", "chapitre"),
    [
        ("separabilite", "cercles"),
        ("RÉGRESSION", "regression"),
        ("regression", "regression"),
        ("noyaux", "noyau"),
        ("moindres carres", "regression"),
    ],
)
def test_la_recherche_trouve_le_bon_chapitre(page, adresse, requete, chapitre):
    page.goto(f"{adresse}recherche.html")
    page.get_by_role("searchbox").fill(requete)
    premier = page.locator("#resultats a").first
    expect(premier).to_have_attribute("href", re.compile(f"^chapitres/{chapitre}.html"))


def test_la_recherche_ignore_les_solutions(page, servir, livret_construit):
    page.goto(servir(livret_construit / "_build/html") + "recherche.html?q=effectif")
    expect(page.locator("#compte")).to_have_text("1 résultat")
    page.get_by_role("searchbox").fill("cardinal")
    expect(page.locator("#compte")).to_have_text("Aucun résultat")


def test_tous_les_liens_internes_aboutissent(site):
    pages = {p: p.read_text(encoding="utf-8") for p in site.rglob("*.html")}
    for chemin, html in pages.items():
        assert not re.search(r'<(script|link|img)[^>]*="(https?:)?//', html)
        for cible, ancre in re.findall(r'(?:href|src)="(?!http)([^"#?]*)[^"#]*#?([^"]*)"', html):
            fichier = (chemin.parent / cible).resolve() if cible else chemin
            assert fichier.is_file(), (chemin, cible)
            assert not ancre or f'id="{ancre}"' in pages[fichier], (chemin, ancre)


def test_un_lien_vers_un_exercice_lointain_y_mene(page, adresse):
    page.goto(f"{adresse}{LIVRE.chapitres[0].docname}.html")
    ancre = page.locator(".exercice").nth(-3).get_attribute("id")
    page.goto(adresse)
    page.goto(f"{adresse}{LIVRE.chapitres[0].docname}.html#{ancre}", wait_until="networkidle")
    expect(page.locator(f"#{ancre} > header")).to_be_in_viewport(ratio=1)
    for rang in (4, -8, 15):
        exercice = page.locator('.exercice:has([data-sorte="code"])').nth(rang)
        exercice.evaluate("e => { location.hash = e.id }")
        expect(exercice.locator(".cm-content")).to_be_attached()
        expect(exercice.locator("header")).to_be_in_viewport(ratio=1)
