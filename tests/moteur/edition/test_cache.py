"""Le cache rend ce qu'il a gardé, tant que rien de ce dont cela dépend n'a changé."""

import os

from edition import construction
from edition.cache import Cache


def test_la_valeur_suit_sa_cle_et_ses_fichiers(tmp_path):
    lu = tmp_path / "lu.txt"
    lu.write_text("un")
    os.utime(lu, (0, 0))
    Cache(tmp_path, "essai", "a").garder("valeur", [lu, tmp_path / "absent"])
    assert Cache(tmp_path, "essai", "a").obtenir(lambda: "autre") == "valeur"
    assert Cache(tmp_path, "essai", "b").lire() is None
    (tmp_path / "absent").touch()
    assert Cache(tmp_path, "essai", "a").lire() is None
    (tmp_path / "absent").unlink()
    lu.write_text("uN")
    assert Cache(tmp_path, "essai", "a").lire() is None


def test_un_fichier_enregistre_pendant_le_calcul_empeche_de_garder(tmp_path, monkeypatch):
    heures = iter([100, 300, 400])
    monkeypatch.setattr("edition.cache.time", type("Horloge", (), {"time": lambda: next(heures)}))
    cache, lu = Cache(tmp_path, "essai"), tmp_path / "lu.txt"
    lu.touch()
    os.utime(lu, (200, 200))
    assert cache.garder("valeur", [lu]) == "valeur" and cache.lire() is None


def test_une_page_et_une_image_rangees_ailleurs_ne_restent_pas_perimees(essai):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><!-- %s --></svg>'
    essai.ecrire({"_toc.yml": "root: index\nchapters:\n  - file: notes/a\n"})
    for texte, dessin in (("Premier", "rouge"), ("Second", "rouge"), ("Second", "vert")):
        page = f"# {texte}\n\n![Un dessin](../docs/d.svg)"
        essai.ecrire({"notes/a.md": page} if dessin == "rouge" else {})
        essai.ecrire({"docs/d.svg": svg % dessin} if texte == "Premier" or dessin == "vert" else {})
        construction.site(essai.racine, avec_pdf=False)
        site = essai.racine / "_build/html"
        assert texte in (site / "notes/a.html").read_text(encoding="utf-8")
        assert [dessin in image.read_text() for image in site.glob("_images/*.svg")] == [True]
