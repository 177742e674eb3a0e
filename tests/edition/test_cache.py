"""Le cache rend ce qu'il a gardé, tant que rien de ce dont cela dépend n'a changé."""

import os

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
