"""Les figures de l'étudiant prennent la virgule, et restent les siennes pour tout le reste."""

from datetime import date

import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest
from matplotlib.figure import Figure

from tuteur.dessins import style


@pytest.fixture
def axes():
    with mpl.rc_context():
        style.appliquer()
        figure, axes = plt.subplots()
        yield axes
        plt.close(figure)


def graduations(axe):
    axe.figure.draw_without_rendering()
    return [texte.get_text() for texte in axe.get_ticklabels()]


def test_les_axes_et_la_barre_de_couleurs_ont_la_virgule(axes):
    barre = axes.figure.colorbar(axes.scatter([0, 1], [-1, 1], c=[0, 1]))
    assert "0,2" in graduations(axes.xaxis)
    assert "−0,50" in graduations(axes.yaxis)
    assert "0,2" in graduations(barre.ax.yaxis)


def test_les_categories_et_les_dates_gardent_leur_format(axes):
    axes.plot([date(2020, 1, 1), date(2026, 1, 1)], ["v1.0", "v2.0"])
    assert "2022" in graduations(axes.xaxis)
    assert graduations(axes.yaxis) == ["v1.0", "v2.0"]


def test_les_reglages_de_l_etudiant_sont_suivis(axes):
    axes.plot([0, 1], [0, 1000])
    axes.xaxis.set_major_formatter("{x:.2f}")
    axes.ticklabel_format(axis="y", scilimits=(0, 0))
    assert "0.20" in graduations(axes.xaxis)
    assert "0,2" in graduations(axes.yaxis)


def test_matplotlib_n_est_pas_modifie(axes):
    ailleurs = Figure().add_subplot()
    assert "0.2" in graduations(ailleurs.xaxis)
    style.virgules(ailleurs.figure)
    assert "0,2" in graduations(ailleurs.xaxis)
