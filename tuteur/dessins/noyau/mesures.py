"""Les noyaux eux-mêmes, et ce que l'on mesure sur eux : scores, durées, erreurs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, NullLocator

from tuteur.dessins import style

_CHIFFRES_MONTRES = 12
_DECIMAL = FuncFormatter(lambda valeur, _: style.nombre(float(valeur)))


def _noyaux(U: Any, v: Any) -> dict[str, Any]:
    """Les cinq noyaux entre chaque point de U et v, pour γ = 1."""
    distance = np.linalg.norm(U - v, axis=-1)
    return {
        "linéaire": U @ v,
        "polynomial (d = 2, c = 1)": (U @ v + 1) ** 2,
        "gaussien": np.exp(-(distance**2)),
        "exponentiel": np.exp(-distance),
        "laplacien": np.exp(-np.abs(U - v).sum(axis=-1)),
    }


def profils() -> None:
    u = np.linspace(-2, 4, 121)
    courbes = list(_noyaux(u[:, None], np.ones(1)).items())
    reperes = style.panneaux(["", ""], "u", "k(u, 1)")
    for axes, paire in zip(reperes, (courbes[:2], courbes[2:4]), strict=True):
        for nom, k in paire:
            axes.plot(u, k, label=nom)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False)


def lignes_de_niveau() -> None:
    u1, u2 = np.meshgrid(np.linspace(-1, 3, 41), np.linspace(-1.5, 2.5, 41))
    v = np.array([1, 0.5])
    cartes = _noyaux(np.stack([u1, u2], axis=-1), v)
    titres = [nom.split()[0] for nom in cartes]
    reperes = style.panneaux(titres, "u₁", "u₂", colonnes=3, hauteur=2.35, orthonorme=True)
    for axes, k in zip(reperes, cartes.values(), strict=True):
        niveaux = np.linspace(k.min(), k.max(), 8)
        axes.contourf(u1, u2, k, levels=niveaux, cmap="Blues")
        axes.plot(*v, "*", ms=11, color=style.ROUGE, mec="white", mew=0.6)
        axes.grid(False)
    reperes[-1].text(1.2, 0.5, "Plus c'est foncé,\nplus k est grand.", transform=axes.transAxes)
    reperes[-1].texts[0].set_in_layout(False)


def pertes() -> None:
    t = np.linspace(-2, 3, 101)
    axes = style.repere("t = y s(x)", "perte d'un exemple")
    axes.axvspan(t[0], 0, color=style.GRIS, alpha=0.12, lw=0)
    axes.plot(t, (1 - t) ** 2, label="quadratique")
    axes.plot(t, np.maximum(0, -t), label="du perceptron")
    axes.plot(t, np.logaddexp(0, -t), label="logistique")
    axes.plot(t, np.maximum(0, 1 - t), lw=2.4, label="charnière")
    for abscisse, zone in ((-0.1, "mal classé"), (0.1, "bien classé")):
        axes.text(abscisse, 3.7, zone, ha="right" if abscisse < 0 else "left")
    axes.set(xlim=(t[0], t[-1]), ylim=(-0.1, 4))
    style.legende_dessous(axes, colonnes=4)


def exactitudes_selon_p(exactitudes: Mapping[int, tuple[float, float]]) -> None:
    """Pour chaque longueur de mot, l'exactitude d'apprentissage et celle de validation."""
    axes = style.repere("longueur p des mots", "exactitude", hauteur=3.2)
    rangs = np.arange(len(exactitudes))
    appris, valides = np.transpose(list(exactitudes.values()))
    axes.bar(rangs - 0.19, appris, 0.36, color=style.BLEU, label="apprentissage")
    axes.bar(rangs + 0.19, valides, 0.36, color=style.ORANGE, label="validation")
    axes.axhline(0.5, ls=":", color=style.ENCRE, label="hasard")
    axes.set_xticks(rangs, map(str, exactitudes))
    axes.grid(False, axis="x")
    style.legende_dessous(axes)


def grams(matrices: Mapping[float, Any]) -> None:
    titres = [f"γ = {style.nombre(gamma)}" for gamma in matrices]
    reperes = style.panneaux(titres, "exemple j", "exemple i", colonnes=3, hauteur=2.4)
    for axes, K in zip(reperes, matrices.values(), strict=True):
        image = axes.imshow(K, cmap="Blues", vmin=0, vmax=1, interpolation="none")
        axes.grid(False)
    axes.figure.colorbar(image, ax=reperes, shrink=0.65, label="noyau")


def ridge(x: Any, y: Any, grille: Any, courbes: Mapping[float, Any]) -> None:
    axes = style.repere("x", "y")
    for gamma, predictions in courbes.items():
        axes.plot(grille, predictions, lw=1.4, label=f"γ = {style.nombre(gamma)}")
    axes.plot(grille, np.sin(grille), ":", color=style.GRIS, label="sin x")
    axes.plot(x, y, "o", ms=4, color=style.ENCRE, label="exemples")
    axes.legend(loc="lower left")


def scores_selon_gamma(gammas: Any, entrainement: Sequence[float], test: Sequence[float]) -> None:
    axes = style.repere("γ (échelle logarithmique)", "exactitude", hauteur=3.4)
    axes.semilogx(gammas, entrainement, marker="o", ms=4, label="entraînement")
    axes.semilogx(gammas, test, marker="s", ms=4, label="test")
    axes.xaxis.set_major_formatter(_DECIMAL)
    axes.legend(loc="lower left")


def grille_de_reglages(recherche: Any) -> None:
    """Les scores d'un `GridSearchCV` sur `C` et `gamma`, dans un pipeline ou non."""
    essais = [
        {nom.rpartition("__")[2]: valeur for nom, valeur in essai.items()}
        for essai in recherche.cv_results_["params"]
    ]
    if any(set(e) != {"C", "gamma"} or isinstance(e["gamma"], str) for e in essais):
        raise ValueError(
            "Cette figure ne montre qu'une grille de nombres sur C et gamma. "
            "Pour une autre recherche, lisez son attribut `cv_results_`."
        )
    tarifs, gammas = (sorted({essai[nom] for essai in essais}) for nom in ("C", "gamma"))
    cases = [(tarifs.index(essai["C"]), gammas.index(essai["gamma"])) for essai in essais]
    moyennes = recherche.cv_results_["mean_test_score"]
    scores = np.full((len(tarifs), len(gammas)), np.nan)
    scores[tuple(np.transpose(cases))] = moyennes
    axes = style.repere("γ", "C", hauteur=3.4)
    axes.imshow(scores, cmap="Blues", origin="lower", aspect="auto", interpolation="none")
    axes.set_xticks(range(len(gammas)), map(style.nombre, gammas))
    axes.set_yticks(range(len(tarifs)), map(style.nombre, tarifs))
    axes.grid(False)
    for (i, j), score in zip(cases, moyennes, strict=True):
        fonce = score - moyennes.min() > 0.6 * np.ptp(moyennes)
        couleur = "white" if fonce else "black"
        axes.text(j, i, style.nombre(score, 2), ha="center", va="center", color=couleur)
    i, j = cases[recherche.best_index_]
    axes.add_patch(Rectangle((j - 0.47, i - 0.45), 0.94, 0.9, fill=False, ec=style.ORANGE, lw=3))


def couts(selon_n: Mapping[int, Any], selon_m: Mapping[int, Any]) -> None:
    reperes = style.panneaux(["exemples fixés", "attributs fixés"], "", "durée (ms)", hauteur=3.5)
    abscisses = ("nombre d'attributs n", "nombre d'exemples m")
    for axes, durees, nom in zip(reperes, (selon_n, selon_m), abscisses, strict=True):
        explicite, noyau = 1000 * np.array(list(durees.values())).T
        axes.loglog(list(durees), explicite, marker="o", label="attributs explicites")
        axes.loglog(list(durees), noyau, marker="s", label="noyau")
        axes.set_xticks(list(durees), map(style.nombre, durees))
        axes.set_xlabel(nom)
        axes.yaxis.set_major_formatter(_DECIMAL)
        axes.xaxis.set_minor_locator(NullLocator())
        axes.yaxis.set_minor_locator(NullLocator())
    reperes[1].sharey(reperes[0])
    reperes[0].autoscale()
    style.legende_dessous(reperes[0])


def chiffres_mal_lus(images: Any, vrais: Any, lus: Any) -> None:
    erreurs = np.flatnonzero(vrais != lus)
    if not len(erreurs):
        print("Aucun chiffre mal lu : il n'y a rien à dessiner.")
        return
    montrees = erreurs[:_CHIFFRES_MONTRES]
    titres = [f"un {vrais[j]}, lu {lus[j]}" for j in montrees]
    reperes = style.panneaux(titres, "", "", colonnes=4, hauteur=1.9)
    for axes, j in zip(reperes, montrees, strict=True):
        axes.imshow(images[j].reshape(8, 8), cmap="gray_r", interpolation="none")
        axes.axis("off")
    if len(montrees) < len(erreurs):
        axes.figure.suptitle(f"Les {len(montrees)} premières erreurs, sur {len(erreurs)}")
