"""Les figures du chapitre « Séparabilité de données circulaires »."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import plotly.graph_objects as go
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from scipy.special import expit

from tuteur.dessins import relief, style
from tuteur.dessins.style import BLEU, COULEURS, ENCRE, GRIS, ORANGE, VERT

X1, X2, R = "$x_1$", "$x_2$", "$r = x_1^2 + x_2^2$"
POINTILLE: dict[str, Any] = {"color": GRIS, "ls": ":", "lw": 1.2}


def _probabilite(modele: Any, points: Any) -> Any:
    """p(y = 1), d'un modèle de scikit-learn, d'un réseau Keras ou d'une simple fonction."""
    if hasattr(modele, "predict_proba"):
        return modele.predict_proba(points)[:, 1]
    # Sur une grille, appeler un réseau est bien plus rapide que sa méthode `predict`.
    return np.ravel(modele(points))


def nuage(X: Any, y: Any) -> None:
    axes = style.repere(X1, X2, hauteur=4.4, orthonorme=True)
    style.classes(axes, X, y, taille=4.5)
    style.legende_dessous(axes)


def nuages(jeux: Mapping[str, tuple[Any, Any]]) -> None:
    reperes = style.panneaux(list(jeux), X1, X2, hauteur=3.6, orthonorme=True)
    for axes, (X, y) in zip(reperes, jeux.values(), strict=True):
        style.classes(axes, X[:400], y[:400], taille=3.5)
        axes.plot(0, 0, "+", color=ENCRE, ms=13, mew=2, ls="none", label="origine")
    style.legende_dessous(reperes[0])


def sigmoide() -> None:
    axes = style.repere("score $s$", r"probabilité $\sigma(s)$", hauteur=3.1)
    s = np.linspace(-6, 6, 121)
    axes.plot(s, expit(s), color=ENCRE, lw=2)
    axes.axhline(0.5, **POINTILLE)
    for classe, bord in enumerate((-6, 6)):
        axes.axvspan(0, bord, color=style.FONDS[classe], zorder=0)
        axes.text(0.6 * bord, 0.56, f"on prédit {classe}", ha="center")
    axes.set(xlim=(-6, 6), yticks=[0, 0.5, 1])
    axes.grid(False)


def entropie_croisee() -> None:
    axes = style.repere("probabilité $p$ donnée à la classe 1", "perte d'un exemple", hauteur=3.3)
    p = np.linspace(0.01, 0.99, 99)
    axes.plot(p, -np.log(p), color=BLEU, ls="-", lw=2, label=r"$y = 1$ : $-\ln\,p$")
    axes.plot(p, -np.log(1 - p), color=ORANGE, ls="--", lw=2, label=r"$y = 0$ : $-\ln(1 - p)$")
    axes.plot(0.5, np.log(2), "o", color=ENCRE)
    axes.text(0.5, 0.95, "ln 2", ha="center")
    axes.set(xlim=(0, 1), ylim=(0, 4.5))
    axes.legend(loc="upper center")


def frontieres(modeles: Mapping[str, Any], X: Any, y: Any) -> None:
    """Les points et la frontière p = ½ de chaque modèle, sous son titre."""
    seul = len(modeles) == 1
    reperes = style.panneaux(list(modeles), X1, X2, hauteur=4.2 if seul else 3.7, orthonorme=True)
    for axes, modele in zip(reperes, modeles.values(), strict=True):
        montres = slice(None if seul else 180)
        style.classes(axes, X[montres], y[montres], taille=5.5 if seul else 4.5)
        style.frontiere(axes, partial(_probabilite, modele), seuil=0.5, finesse=120 if seul else 90)
    reperes[0].plot([], [], color=ENCRE, ls="-", label="frontière")
    style.legende_dessous(reperes[0])


def frontiere(modele: Any, X: Any, y: Any) -> None:
    frontieres({"": modele}, X, y)


def polaires(X: Any, y: Any) -> None:
    axes = style.repere(r"angle $\theta$ (degrés)", r"rayon $\rho$", hauteur=3.4)
    z = X[:, 0] + 1j * X[:, 1]
    style.classes(axes, np.column_stack([np.angle(z, deg=True), np.abs(z)]), y, taille=4)
    axes.set(xticks=range(-180, 181, 90), ylim=(0, None))
    style.legende_dessous(axes)


def _releve(
    X: Any, y: Any, attribut: Callable[[Any], Any], seuil: float, nom: str, maillage: Any
) -> go.Figure:
    """Les points et un maillage du plan, élevés à la hauteur d'un attribut ; le plan du seuil."""

    def elever(points: Any) -> Any:
        return np.column_stack([points, attribut(points)]).round(3)

    fils = [
        np.vstack([elever(np.column_stack([fil.real, fil.imag])), [np.nan] * 3]) for fil in maillage
    ]
    u, v = np.meshgrid(*np.column_stack([X.min(axis=0), X.max(axis=0)]))
    traces = [
        *relief.classes(elever(X), y, taille=2.5),
        relief.surface(u, v, np.full(u.shape, seuil), "plan de décision"),
        relief.ligne(np.vstack(fils), couleur=GRIS, epaisseur=1.5),
    ]
    return relief.vue(traces, ("x₁", "x₂", nom), oeil=(1.6, -1.4, 0.4))


def bol(X: Any, y: Any, seuil: float) -> go.Figure:
    """Le paraboloïde de l'attribut radial, et le cercle où le plan de décision le coupe."""
    tour = np.exp(1j * np.linspace(0, 2 * np.pi, 49))
    rayons = np.linspace(0, np.linalg.norm(X, axis=1).max(), 12)
    maillage = [*np.outer(tour[:-1:4], rayons), rayons[-1] * tour]
    vue = _releve(X, y, lambda points: (points**2).sum(axis=1), seuil, "r", maillage)
    cercle = np.sqrt(seuil) * tour
    coupe = np.column_stack([cercle.real, cercle.imag, np.full(len(tour), seuil)])
    return vue.add_trace(relief.ligne(coupe.round(3), "frontière"))


def selle(X: Any, y: Any, attribut: Callable[[Any], Any], seuil: float) -> go.Figure:
    # Un nombre pair de fils évite les axes, où l'attribut de l'étudiant peut ne pas être défini.
    cotes = np.linspace(-1, 1, 8) * np.abs(X).max()
    grille = cotes + 1j * cotes[:, None]
    return _releve(X, y, attribut, seuil, "attribut", [*grille, *grille.T])


def _marquer(axes: Axes, seuil: float | None) -> None:
    if seuil is not None:
        axes.axvline(seuil, color=ENCRE, ls="--", label=f"seuil $r^*$ = {style.nombre(seuil, 3)}")


def histogramme(r: Any, y: Any, seuil: float | None = None) -> None:
    axes = style.repere(R, "nombre de points", hauteur=3.3)
    bords = np.linspace(0, r.max(), 25 if seuil is None else 51)
    for classe, masque in style.masques(y):
        effectifs, _ = np.histogram(r[masque], bords)
        couleur = COULEURS[classe]
        axes.stairs(
            effectifs,
            bords,
            fill=True,
            # En SVG, des hachures ne se voient pas sur un fond translucide de même couleur.
            fc=(couleur, 0.3) if classe else "none",
            ec=couleur,
            lw=1.5,
            ls="-",
            hatch="" if classe else "///",
            label=f"classe {classe}",
        )
    _marquer(axes, seuil)
    axes.legend()


def probabilites(modeles: Mapping[str, Any], r: Any, y: Any, seuil: float | None = None) -> None:
    """La probabilité que chaque modèle à un attribut donne à la classe 1."""
    axes = style.repere(R, "probabilité de la classe 1", hauteur=3.4)
    grille = np.linspace(0, r.max(), 150)[:, None]
    for (nom, modele), trait, couleur in zip(
        modeles.items(), ("-", "--", "-."), (ENCRE, style.ROUGE, VERT), strict=False
    ):
        axes.plot(grille, _probabilite(modele, grille), color=couleur, ls=trait, lw=2, label=nom)
    style.classes(axes, np.column_stack([r, y])[:200], y[:200])
    axes.axhline(0.5, **POINTILLE)
    _marquer(axes, seuil)
    axes.set_yticks([0, 0.5, 1])
    axes.legend(loc="upper right")


def schema(tailles: Sequence[int]) -> None:
    """Un réseau à couches tanh et à sortie sigmoïde."""
    _, axes = plt.subplots(figsize=(style.LARGEUR, 3.3))
    couches = [[(c, (n - 1) / 2 - i) for i in range(n)] for c, n in enumerate(tailles)]
    for avant, apres in pairwise(couches):
        for trait in product(avant, apres):
            axes.plot(*np.transpose(trait), color=GRIS, ls="-", lw=0.8)
    sortie, bas = len(tailles) - 1, -(max(tailles) + 1) / 2
    for c, couche in enumerate(couches):
        fond = "0.9" if c else "white"
        for i, centre in enumerate(couche, start=1):
            axes.plot(*centre, "o", ms=34, mfc=fond, mec=ENCRE)
            texte = {0: f"$x_{i}$", sortie: r"$\sigma$"}.get(c, "tanh")
            axes.text(*centre, texte, ha="center", va="center")
        titre = {0: "entrées", sortie: "sortie $p$"}.get(c, f"couche $H_{c}$")
        axes.text(c, bas + 0.15, titre, ha="center")
    axes.set(xlim=(-0.35, sortie + 0.35), ylim=(bas, -bas - 0.5))
    axes.set_axis_off()


def activations() -> None:
    axes = style.repere("score $s$", "sortie de l'unité", hauteur=3.2)
    s = np.linspace(-4, 4, 81)
    for nom, sorties in (("tanh", np.tanh(s)), ("sigmoïde", expit(s)), ("ReLU", s.clip(0))):
        axes.plot(s, sorties, lw=2, label=nom)
    axes.set(ylim=(-1.2, 2.2), yticks=[-1, 0, 1, 2])
    axes.legend()


def courbes(pertes: Mapping[str, Sequence[float]]) -> None:
    """Des pertes, époque par époque, et le repère ln 2."""
    axes = style.repere("époque", "entropie croisée moyenne", hauteur=3.5)
    for nom, valeurs in pertes.items():
        axes.plot(range(1, len(valeurs) + 1), valeurs, lw=2, label=nom)
    axes.axhline(np.log(2), label="ln 2", **POINTILLE)
    axes.set(xlim=(0, None), ylim=(0, None))
    style.legende_dessous(axes, colonnes=4)


def _teinter(axes: Axes, w: Any, b: float) -> None:
    u, v = np.meshgrid(np.linspace(*axes.get_xlim(), 25), np.linspace(*axes.get_ylim(), 25))
    scores = w[0] * u + w[1] * v + b
    # Les lignes de niveau du score sont droites : une grille grossière les trace exactement.
    niveaux = np.arctanh(np.linspace(-0.75, 0.75, 7))
    gris = [str(ton) for ton in np.linspace(1, 0.8, 8)]
    axes.contourf(u, v, scores, levels=niveaux, colors=gris, extend="both", zorder=0)
    axes.contour(u, v, scores, levels=[0], colors=ENCRE, linewidths=1.5)
    axes.grid(False)


def unites(W: Any, b: Any, X: Any, y: Any) -> None:
    """La sortie de chaque unité tanh d'une première couche."""
    titres = [f"unité $h_{i + 1}$" for i in range(len(b))]
    reperes = style.panneaux(titres, X1, X2, colonnes=3, hauteur=2.8, orthonorme=True)
    for axes, w, biais in zip(reperes, W.T, b, strict=True):
        style.classes(axes, X[:150], y[:150], taille=4)
        _teinter(axes, w, biais)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    style.legende_dessous(reperes[0])


def _section_du_cube(w: Any, b: float) -> Any:
    """Les sommets, dans l'ordre, du polygone où le plan w·h + b = 0 coupe le cube [−1, 1]³."""
    sommets = []
    for axe, autres in product(range(3), product((-1.0, 1.0), repeat=2)):
        point = np.insert(autres, axe, 0)
        point[axe] = -(w @ point + b) / w[axe]
        if abs(point[axe]) <= 1:
            sommets.append(point)
    ecarts = sommets - np.mean(sommets, axis=0)
    angles = np.arctan2(ecarts @ np.cross(w, ecarts[0]), ecarts @ ecarts[0])
    return np.array(sommets)[np.argsort(angles)]


def espace_cache(H: Any, y: Any, w: Any, b: Any) -> go.Figure:
    """Les sorties de trois unités tanh, et le plan de l'unité qui les lit."""
    w = np.ravel(w).astype(float)
    sommets = _section_du_cube(w, float(np.ravel(b)[0])).round(3)
    n = len(sommets)
    plan = go.Mesh3d(
        **dict(zip("xyz", sommets.T.tolist(), strict=True)),
        i=[0] * (n - 2),
        j=list(range(1, n - 1)),
        k=list(range(2, n)),
        color=GRIS,
        opacity=0.45,
        name="plan de décision",
        showlegend=True,
        hoverinfo="skip",
    )
    # L'œil est presque dans le plan, pour qu'on le voie passer entre les classes.
    normale = w / np.linalg.norm(w)
    tangente = np.cross(normale, [0, 0, 1])
    montee = np.cross(tangente, normale)
    regard = tangente + 0.3 * montee + 0.12 * np.sign(normale[2]) * normale
    x1, x2, x3 = (2.25 * regard / np.linalg.norm(regard)).round(2).tolist()
    return relief.vue([*relief.classes(H.round(3), y), plan], ("h₁", "h₂", "h₃"), (x1, x2, x3))


def chiffres(X: Any, valeurs: Any) -> None:
    """L'image la plus typique de chaque chiffre : la classe 0 en haut, la classe 1 en bas."""
    _, grille = plt.subplots(2, 5, figsize=(style.LARGEUR, 2.6))
    for chiffre, axes in enumerate(grille.flat):
        images = X[valeurs == chiffre]
        typique = images[np.linalg.norm(images - images.mean(axis=0), axis=1).argmin()]
        axes.imshow(typique.reshape(8, 8), cmap="gray_r", interpolation="none")
        axes.set(xticks=[], yticks=[], ylabel="" if chiffre % 5 else f"classe {chiffre // 5}")
        axes.spines[:].set(visible=True, color=COULEURS[chiffre // 5], linewidth=2)
