"""Sur d'autres données que celles de la leçon, un dessin les montre, ou dit pourquoi il refuse."""

import math

import matplotlib.pyplot as plt
import numpy as np
import pytest

from tuteur import acquis, donnees
from tuteur.dessins import regression as dessins

X, Y = np.array([10.0, 14, 11, 19, 17, 25]), np.array([-40.0, 35, -10, 90, 60, 210])
TRAJET = acquis.descente_gradient(X, Y, 1e-3, 2)
DIVERGENT = [(0, 0), (math.inf, math.nan)]


@pytest.fixture(autouse=True)
def _fermer():
    yield
    plt.close("all")


@pytest.mark.parametrize(
    ("nom", "arguments"),
    [
        ("coupes", (X, Y, 30, 400)),
        ("correlations", ((X, Y), (Y, X))),
        ("ajustement_et_residus", (X, Y, [500, 1])),
        ("polynomes", (X, Y, [[0] * d + [1] for d in range(5)])),
        ("vallee", (X, Y, TRAJET)),
        ("descente", (X, Y, TRAJET)),
        ("fluctuations", ([9, 5], [8, 4, 3], 3)),
        ("erreurs_par_degre", (X, Y, [1, 2], [900, 4e4])),
        ("points_neufs", (X, Y, X + 20, 3 * Y, [0, 1, 2, 3])),
        ("tirages_repetes", (X, Y, {"seul": [Y + 1, Y - 1]})),
        ("bande", (X, Y, 2 * Y, 30)),
        ("cloches", (X, Y, [(1, 0), (15, -200), (0, 0)], 20)),
        ("manchots", donnees.mesures_manchots()),
        ("becs", donnees.mesures_manchots()),
        ("becs", (donnees.manchots().query("espece == 'Papou'").dropna(),)),
    ],
)
def test_les_points_marques_sont_dans_le_cadre(nom, arguments):
    getattr(dessins, nom)(*arguments)
    traces = [(axes, ligne) for axes in plt.gcf().axes for ligne in axes.lines]
    marques = [(axes, ligne) for axes, ligne in traces if ligne.get_marker() != "None"]
    for axes, ligne in marques or traces:
        cadre = axes.viewLim.expanded(1.001, 1.001)
        assert all(cadre.contains(*point) for point in ligne.get_xydata()), ligne.get_label()
    assert traces


def test_chaque_tour_valide_sur_un_autre_pli():
    dessins.plis(3)
    hachures = [p.get_center() for p in plt.gca().patches if p.get_hatch()]
    assert np.allclose(hachures, [(1, 1), (2, 2), (3, 3)])


def test_le_residu_dessine_est_perpendiculaire_aux_colonnes():
    traces = {t.name: t for t in dessins.projection([0, 1, 3], [6, 0, 2]).data}
    residu, colonnes = (traces[nom] for nom in ("résidu e", "colonnes de X"))
    e = -np.diff([residu.x, residu.y, residu.z]).ravel()
    assert e == pytest.approx([2, -3, 1])
    assert e @ [colonnes.x, colonnes.y, colonnes.z] == pytest.approx([0, 0, 0])


@pytest.mark.parametrize(
    ("nom", "arguments", "cause"),
    [
        ("vallee", (X, Y, DIVERGENT), "divergé"),
        ("descente", (X, Y, DIVERGENT), "divergé"),
        ("cuvette", (X, Y, DIVERGENT), "divergé"),
        ("fluctuations", ([1, math.inf], [1, 1], 1), "divergé"),
        ("plan_des_manchots", (np.ones((4, 3)), np.ones(4), np.ones(4)), "deux attributs"),
        ("projection", (X, Y), "trois exemples"),
        ("cloches", (X, Y, [(1, 0)], 0), "strictement positif"),
        ("plis", (1,), "deux plis"),
    ],
)
def test_ce_qui_ne_se_dessine_pas_est_refuse_avec_sa_cause(nom, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(dessins, nom)(*arguments)
