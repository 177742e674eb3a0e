"""La publication ne calcule que ce qu'une page montre, et une seule fois."""

from types import SimpleNamespace

from edition import laboratoires
from edition.sorties.site.laboratoires import CONTENUS


def test_les_donnees_ne_sont_recalculees_que_si_leurs_sources_changent(tmp_path, monkeypatch):
    versions = iter(["premiere", "seconde"])
    monkeypatch.setitem(CONTENUS, "cube", lambda: {"version": next(versions)})
    monkeypatch.setattr(laboratoires, "PROJET", tmp_path)
    livre = SimpleNamespace(construction=tmp_path, racine=tmp_path, pages=["page"])
    site = tmp_path / "html"
    (tmp_path / "page.md").write_text(":labo: cube")

    def publier():
        laboratoires.publier(livre, site)
        (script,) = (site / "_static").iterdir()
        texte = script.read_text()
        script.unlink()
        return texte

    assert "premiere" in publier()
    assert "premiere" in publier()
    (tmp_path / "tuteur").mkdir()
    (tmp_path / "tuteur" / "separabilite.py").write_text("# retouche")
    assert "seconde" in publier()
