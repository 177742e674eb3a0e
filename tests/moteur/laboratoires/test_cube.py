"""Les 256 réponses du laboratoire `cube`, et le polygone qu'il en tire."""

from itertools import product

import numpy as np
from scipy.spatial import ConvexHull

SOMMETS = np.array(list(product((0, 1), repeat=3)))


def test_chaque_reponse_est_une_preuve(contenu):
    preuves = contenu("cube")
    assert len(preuves) == 256
    assert sum("poids" in preuve for preuve in preuves.values()) == 104
    for f, preuve in preuves.items():
        signes = np.array([1 if valeur == "1" else -1 for valeur in f])
        if "poids" in preuve:
            assert (signes * (SOMMETS @ preuve["poids"] + preuve["biais"]) > 0).all()
            continue
        vrais, faux = np.array(preuve["vrais"]), np.array(preuve["faux"])
        # Le bilan parle de deux segments et de leur milieu.
        assert len(np.unique(vrais, axis=0)) == len(vrais) == len(faux) == 2
        assert (vrais.sum(axis=0) == faux.sum(axis=0)).all()
        assert (signes[vrais @ [4, 2, 1]] == 1).all()
        assert (signes[faux @ [4, 2, 1]] == -1).all()


def test_le_polygone_trace_est_la_section_du_cube(node, contenu):
    plans = {f: p for f, p in contenu("cube").items() if "poids" in p}
    sections = node(
        'import { section } from "./cube/modele.js"; const sortie = entree.map(section);',
        list(plans.values()),
    )
    for (f, plan), coins in zip(plans.items(), sections, strict=True):
        coupees = sum(f[k] != f[k ^ bit] for k in range(8) for bit in (1, 2, 4)) // 2
        assert len(coins) == coupees
        if not coins:
            continue
        assert np.allclose(np.array(coins) @ plan["poids"] + plan["biais"], 0)
        # Seul le bon ordre des coins donne le périmètre de l'enveloppe convexe.
        a_plat = coins @ np.linalg.svd([plan["poids"]])[2][1:].T
        tour = np.linalg.norm(a_plat - np.roll(a_plat, 1, axis=0), axis=1).sum()
        assert np.isclose(tour, ConvexHull(a_plat).area)
