"""Des polynômes ajustés, leurs résidus et le choix de leur degré."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.ticker import LogLocator, NullFormatter
from numpy.polynomial import Polynomial

from tuteur.dessins.regression.droites import points
from tuteur.dessins.style import (
    BLEU,
    ENCRE,
    GRIS,
    ROUGE,
    VERT,
    VIOLET,
    legende_dessous,
    nombre,
    panneaux,
    repere,
)


def _residus(x: Any, y: Any, degre: int) -> Any:
    return y - Polynomial.fit(x, y, degre)(np.asarray(x))


def ajustement_et_residus(x: Any, y: Any, coefficients: Any) -> None:
    """L'échelle des résidus est celle de la droite, tant que le polynôme fait mieux qu'elle."""
    modele, t = Polynomial(coefficients), np.linspace(min(x), max(x), 60)
    gauche, droit = panneaux(["ajustement", "résidus"], "x", "y")
    gauche.plot(t, modele(t), color=ENCRE)
    points(gauche, x, y)
    residus = y - modele(np.asarray(x))
    droit.axhline(0, color=ENCRE)
    droit.vlines(x, 0, residus, color=ROUGE)
    points(droit, x, residus)
    borne = 1.15 * np.abs([residus, _residus(x, y, 1)]).max()
    droit.set(ylim=(-borne, borne), ylabel="y − ŷ")


def quatre_residus() -> None:
    x = np.linspace(0.25, 10, 40)
    bruits = np.random.default_rng(5).uniform(-1, 1, (4, len(x)))
    series = (
        bruits[0] * x / 3.2,
        bruits[1] * 1.3,
        bruits[2] * 0.5 + 3.3 * (np.arange(len(x)) == 24),
        bruits[3] * 0.4 + 2.2 * np.sin(0.8 * (x - 0.9)),
    )
    reperes = panneaux([f"graphique {n}" for n in range(1, 5)], "x", "résidu", hauteur=2.2)
    for axes, y in zip(reperes, series, strict=True):
        axes.axhline(0, color=ENCRE, lw=1)
        points(axes, x, _residus(x, y, 1), taille=5)
        axes.set(ylim=(-4, 4), xticks=[0, 5, 10])
        axes.label_outer()


def polynomes(x: Any, y: Any, ajustements: Any) -> None:
    """Le sinus bruité et des polynômes, prolongés un peu au-delà des données."""
    axes, t = repere("x", "y", hauteur=4.2), np.linspace(min(x) - 0.25, max(x) + 0.25, 220)
    axes.plot(t, np.sin(t), color=GRIS, lw=5, alpha=0.3, label="sin x")
    traits = cycle(((ROUGE, "-"), (ENCRE, "--"), (VERT, "-."), (VIOLET, ":")))
    for w, (couleur, trait) in reversed(list(zip(ajustements[::-1], traits, strict=False))):
        axes.plot(t, Polynomial(w)(t), color=couleur, ls=trait, label=f"degré {len(w) - 1}")
    points(axes, x, y)
    axes.set_ylim(min(y) - 0.5, max(y) + 0.25)
    legende_dessous(axes)


def conditionnements(x: Any, degre_maximal: int) -> None:
    axes, degres = repere("degré", "conditionnement", hauteur=3.5), range(1, degre_maximal + 1)
    x = np.asarray(x)
    series = (("x brut", x, "s--", ROUGE), ("x standardisé", (x - x.mean()) / x.std(), "o-", BLEU))
    for nom, u, trait, couleur in series:
        # Le carré du conditionnement de X : celui de XᵀX, calculé directement, serait faux.
        valeurs = [np.linalg.cond(np.vander(u, d + 1)) ** 2 for d in degres]
        axes.semilogy(degres, valeurs, trait, color=couleur, label=nom)
    axes.axhline(1e16, color=ENCRE, ls=":", label="seize chiffres perdus")
    axes.set_xticks(degres)
    legende_dessous(axes)


def erreurs_par_degre(x: Any, y: Any, degres: Any, validation: Any) -> None:
    axes = repere("degré", "MSE (échelle logarithmique)", hauteur=3.5)
    apprentissage = [np.mean(_residus(x, y, degre) ** 2) for degre in degres]
    axes.semilogy(degres, validation, "s--", color=ROUGE, label="validation")
    axes.semilogy(degres, apprentissage, "o-", color=BLEU, label="apprentissage")
    axes.set_xticks(degres)
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(lambda v, _: nombre(float(f"{v:.1g}")))
    legende_dessous(axes)
