"""Les figures dans le thème sombre."""

import colorsys
import gzip
import io
import re

import numpy as np
import pytest
from docutils import nodes
from matplotlib.figure import Figure
from PIL import Image, ImageColor

from edition.fichiers import PROJET
from edition.sorties.site import figures, sombre
from tuteur.dessins import style

PRETE = "i => i.decode().then(() => new Promise(requestAnimationFrame))"


def pixels(element):
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), dtype=int)


def en_svg(figure):
    fichier = io.BytesIO()
    figure.savefig(fichier, format="svg")
    return fichier.getvalue()


def teinte(couleur):
    return colorsys.rgb_to_hls(*(c / 255 for c in ImageColor.getrgb(couleur)))[0]


def test_le_papier_et_l_encre_sont_ceux_de_la_page():
    theme = (PROJET / "web/styles/base.css").read_text(encoding="utf-8").partition('"sombre"')[2]
    assert f"--fond: {sombre.assombrir('white')}" in theme
    assert f"--texte: {sombre.assombrir('black')}" in theme


@pytest.mark.parametrize("couleur", [*style.COULEURS, style.ROUGE, style.VIOLET, "navy", "maroon"])
def test_une_couleur_garde_son_nom_et_reste_lisible(couleur):
    nouvelle = sombre.assombrir(couleur)
    assert teinte(nouvelle) == pytest.approx(teinte(couleur), abs=0.01)
    assert max(ImageColor.getrgb(nouvelle)) > 150


@pytest.mark.parametrize("echelle", ["imshow", "contourf", "pcolormesh"])
def test_une_echelle_garde_ses_nuances_sur_un_papier_sombre(page, servir, tmp_path, echelle):
    figure = Figure(figsize=(4, 3))
    axes = figure.add_axes((0.25, 0.25, 0.5, 0.5), title="Titre")
    getattr(axes, echelle)(np.arange(36).reshape(6, 6), cmap="Blues")
    axes.set_aspect("auto")
    axes.text(2, 2, "0,5", color="black")
    (tmp_path / "avant.svg").write_bytes(svg := en_svg(figure))
    (tmp_path / "a.svg").write_bytes(sombre.a_deux_themes(svg))
    balises = (f'<img src="{s}" width=400><br>' for s in ("avant.svg", "a.svg", "a.svg#sombre"))
    (tmp_path / "index.html").write_text('<link rel=icon href="a.svg">' + "".join(balises))
    page.goto(servir(tmp_path))
    avant, claire, foncee = map(pixels, page.locator("img").all())
    assert np.abs(avant - claire).max() <= 2
    assert np.abs(claire - foncee)[80:220, 105:295].max() <= 2
    titre = foncee[40:72, 105:295]
    assert np.median(titre) < 40
    assert titre.max() > 200


@pytest.mark.parametrize(
    ("fichier", "legende", "assombrie"),
    [
        ("trace.svg", "La vraisemblance, en bleu.", True),
        ("trace.svg", "Le point noir est le départ.", False),
        ("trace.svg", "Les cases foncées sont pleines.", False),
        ("nuit.svg", "Un tracé déjà fait pour la nuit.", False),
        ("photo.jpg", "Un manchot.", False),
        ("schema.svg", "Un schéma fait à la main.", False),
    ],
)
def test_ce_qui_reste_tel_quel(tmp_path, fichier, legende, assombrie):
    (tmp_path / "trace.svg").write_bytes(en_svg(Figure()))
    (tmp_path / "nuit.svg").write_bytes(en_svg(Figure(facecolor="black")))
    (tmp_path / "schema.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><rect/></svg>')
    Image.new("RGB", (4, 4), "white").save(tmp_path / "photo.jpg")
    figure, fichiers = nodes.figure("", nodes.image(uri=fichier), nodes.caption("", legende)), {}
    adresse, variante = figures.publier_image(tmp_path, figure[0], fichiers)
    assert bool(variante) == assombrie
    assert (fichiers[adresse] == tmp_path / fichier) != assombrie


@pytest.mark.parametrize("lecon", ["la-moyenne-bar-x", "en-relief"])
def test_une_image_suit_le_theme_et_s_imprime_en_clair(ouvrir, servir, livret_construit, lecon):
    page, demandes = ouvrir(), []
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.on("request", lambda r: "/_images/" in r.url and demandes.append(r.url))
    page.goto(servir(livret_construit / "_build/html") + f"chapitres/alpha/{lecon}.html")
    image = page.locator("figure img:visible")
    image.scroll_into_view_if_needed()
    image.evaluate(PRETE)
    assert np.median(pixels(image)) > 250
    assert set(demandes) == {image.evaluate("i => i.src")}

    page.locator("#theme").dispatch_event("click")
    adresse = "i => getComputedStyle(i).backgroundImage.slice(5, -2)"
    image.evaluate(f"i => Object.assign(new Image(), {{src: ({adresse})(i)}}).decode()")
    foncee = pixels(image)
    assert np.median(foncee) < 40
    assert (foncee[..., 0] - foncee[..., 2] > 100).any(), "Il n'y a plus d'orange."
    assert (foncee[..., 2] - foncee[..., 0] > 100).any(), "Il n'y a plus de bleu."
    page.emulate_media(media="print")
    assert np.median(pixels(image)) > 250


def test_les_deux_themes_ne_pesent_pas_plus_qu_un_seul(livre, site):
    svg = [f.read_bytes() for f in sorted(livre.construction.glob("fichiers/*.svg"))[:20]]
    avant, apres = (
        sum(len(gzip.compress(s)) for s in tous) for tous in (svg, map(sombre.a_deux_themes, svg))
    )
    assert 0 < apres <= avant


def test_toutes_les_figures_du_cours_ont_leur_version_sombre(site):
    for lecon in site.glob("chapitres/*/*.html"):
        for image in re.findall(r"<img[^>]*_images/[^>]*>", lecon.read_text(encoding="utf-8")):
            assert "data-sombre" in image, f"{lecon.name} : la légende parle de clair ou de foncé."
