"""Le dossier `python/` du site."""

import json
import zipfile

from edition.sorties.site import interprete


def test_le_dossier_ne_garde_que_ce_que_nomme_le_manifeste(tmp_path):
    (tmp_path / "tuteur-perime.zip").touch()
    interprete.publier(tmp_path)
    fichiers = json.loads((tmp_path / "manifeste.json").read_bytes())["fichiers"]
    publies = {f.name: f.stat().st_size for f in tmp_path.iterdir() if f.suffix != ".json"}
    assert publies == {f["nom"]: f["taille"] for f in fichiers.values()}
    with zipfile.ZipFile(tmp_path / fichiers["tuteur"]["nom"]) as archive:
        assert {"tuteur/page/reponses.py", "tuteur/exports/cercles.npz"} <= set(archive.namelist())
