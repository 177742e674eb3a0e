"""Une figure du TD dont on change les données les dessine, ou dit pourquoi elle ne le peut pas."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from tuteur.dessins import separation_lineaire as dessins
from tuteur.dessins import style

OU, ET = ((1, 1), -0.5), ((1, 1), -1.5)
X = np.array([[20, 30], [22, 31], [25, 36], [21, 35]])
Y = np.array([1, -1, 1, -1])


@pytest.fixture(autouse=True)
def _fermer():
    yield
    plt.close("all")


@pytest.fixture
def scores_teintes(monkeypatch):
    """Les fonctions de score dont une figure teinte les deux côtés."""
    scores = []
    monkeypatch.setattr(style, "frontiere", lambda _, score, **__: scores.append(score))
    return scores


def dans_le_cadre(axes, points):
    return all(axes.viewLim.contains(*point) for point in points)


def test_l_espace_cache_suit_le_reseau_qu_on_lui_donne(scores_teintes):
    dessins.deux_couches([OU, ET], ((1, -1), -0.5))
    noms = {texte.get_text(): texte.xy for texte in plt.gcf().axes[1].texts}
    assert noms == {"00": (0, 0), "01, 10": (1, 0), "11": (1, 1)}
    assert list(scores_teintes[0](np.array([[0, 0], [1, 0], [1, 1]])) > 0) == [False, True, False]


def test_l_espace_cache_se_dessine_aussi_d_apres_les_valeurs_des_unites(scores_teintes):
    cachees = {(0, 0): (0, 1), (0, 1): (0, 0), (1, 0): (0, 0), (1, 1): (1, 0)}
    dessins.espace_cache(cachees, {x: max(h) for x, h in cachees.items()})
    noms = {texte.get_text(): texte.xy for texte in plt.gcf().axes[1].texts}
    assert noms == {"00": (0, 1), "01, 10": (0, 0), "11": (1, 0)}
    assert list(scores_teintes[0](np.array([[0, 0], [1, 0], [0, 1]])) > 0) == [False, True, True]
    with pytest.raises(ValueError, match="Aucun réseau"):
        dessins.espace_cache(cachees, {x: x[0] for x in cachees})


@pytest.mark.parametrize(("w", "b"), [((1, 0), 0), ((0, -3), 40), ((-20, 10), 5)])
def test_les_noms_des_classes_sont_du_bon_cote_de_l_hyperplan(w, b):
    dessins.hyperplan(w, b)
    noms = {texte.get_text(): texte.xy for texte in plt.gca().texts}
    assert np.dot(w, noms["classe −1"]) + b < 0 < np.dot(w, noms["classe +1"]) + b
    assert dans_le_cadre(plt.gca(), [noms["classe −1"], noms["classe +1"], noms["w"]])


@pytest.mark.parametrize(
    "tracer",
    [
        lambda: dessins.distance((1, -1), 0, X[0]),
        lambda: dessins.point_lointain(X, Y, {4: (np.array([1, 0]), -23)}),
        lambda: dessins.corrections(X, Y, [((0, 0), 1, 1), ((-2, -1), 0, 2)]),
    ],
)
def test_le_cadre_suit_les_points(tracer):
    tracer()
    assert dans_le_cadre(plt.gcf().axes[0], X[:1])


def test_les_fautes_marquees_sont_celles_du_modele():
    dessins.fautes(KNeighborsClassifier(1).fit(X, [1, 1, -1, -1]), X, Y)
    marques = {ligne.get_label(): ligne.get_xydata().tolist() for ligne in plt.gca().lines}
    assert marques["faux positifs : 1"] == [[22, 31]]
    assert marques["faux négatifs : 1"] == [[25, 36]]


def test_les_mots_d_une_autre_fonction_tiennent_dans_le_cadre():
    dessins.mots(any, 5)
    assert [len(axes.texts) for axes in plt.gcf().axes] == [31 * 5, 5]
    assert all(dans_le_cadre(a, [t.get_position() for t in a.texts]) for a in plt.gcf().axes)


def test_une_autre_erreur_a_ses_fleches():
    dessins.coupe_erreur(lambda w: 500 + 100 * w @ w, lambda w: 200 * w)
    fleches = [texte for texte in plt.gca().texts if not texte.get_text()]
    assert len(fleches) > 5
    assert all(np.linalg.norm(f.xy) < np.linalg.norm(f.xyann) for f in fleches)


def test_un_plan_peut_passer_par_des_sommets_ou_hors_du_cube():
    (plan,) = dessins.cube_en_relief((1, 1, 1), -1).select_traces({"name": "frontière"})
    assert set(zip(plan.x, plan.y, plan.z, strict=True)) == {(1, 0, 0), (0, 1, 0), (0, 0, 1)}
    dessins.deux_cubes([1] * 8)
    assert "hors du cube" in plt.gca().get_title()


@pytest.mark.parametrize(
    ("tracer", "cause"),
    [
        (lambda: dessins.deux_couches([OU, ET, OU], ((1, 1, 1), 0)), "deux unités cachées"),
        (lambda: dessins.deux_couches([OU, ET], (1, -1, 0)), "écrites chacune"),
        (lambda: dessins.hyperplan((0, 0), 1), "w nul"),
        (lambda: dessins.distance((1, 2, 3), 1, (0, 0)), "2 attributs"),
        (lambda: dessins.papous(np.ones((4, 3)), Y, (1, 1), 0), "2 attributs"),
        (lambda: dessins.quatre_exemples(X, Y, (1, 1)), "3 attributs"),
        (lambda: dessins.cube_en_relief((1, 1, 1), 5), "aucun plan"),
        (lambda: dessins.carres({"": [0] * 8}), "4 sommets"),
        (lambda: dessins.cube([0] * 4), "8 sommets"),
        (lambda: dessins.mots(any, 20), "de 1 à 6"),
        (lambda: dessins.becs(X, Y, {"A": (20, 30)}), "quatre témoins"),
    ],
)
def test_ce_qui_ne_se_dessine_pas_est_refuse_en_francais(tracer, cause):
    with pytest.raises(ValueError, match=cause):
        tracer()
