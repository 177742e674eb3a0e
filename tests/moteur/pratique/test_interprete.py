"""Le dossier `python/` du site."""

import gzip
import json

from edition.sorties.site import interprete


def test_le_dossier_ne_garde_que_ce_que_nomme_le_manifeste(tmp_path):
    (tmp_path / "tuteur-perime.bin").touch()
    interprete.publier(tmp_path)
    fichiers = json.loads((tmp_path / "manifeste.json").read_bytes())["fichiers"]
    publies = {f.name: f.stat().st_size for f in tmp_path.iterdir() if f.suffix != ".json"}
    assert publies == {f["nom"]: f["taille"] for f in fichiers.values()}
    with gzip.open(tmp_path / fichiers["tuteur"]["nom"]) as archive:
        tailles = json.loads(archive.readline())
        assert sum(tailles.values()) == len(archive.read())
    assert {"tuteur/page/reponses.pyc", "tuteur/exports/cercles.npz"} <= tailles.keys()
    assert not [nom for nom in tailles if nom.endswith(".py") or "dessins" in nom]
