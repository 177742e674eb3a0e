"""Les fichiers des figures : SVG allégés, et images fixes des vues 3D."""

import base64
import io
import json
import math
import re
from pathlib import Path
from typing import Any, NamedTuple

from edition.fichiers import ecrire, resumer

TAILLE_FIXE = (640, 480)  # pixels CSS ; le fichier en a le double
_MARQUEURS = {"diamond": "D", "square": "s", "cross": "+", "x": "x"}


class Image(NamedTuple):
    chemin: Path
    largeur: int
    hauteur: int


class VueInconnue(ValueError):
    pass


def image_plane(svg: str, dossier: Path) -> Image:
    """Un dixième de point suffit aux coordonnées ; Matplotlib en écrit six décimales."""

    def arrondir(attribut: re.Match[str]) -> str:
        nombres = re.sub(r"\d+\.\d+", lambda n: f"{round(float(n[0]), 1):g}", attribut[0])
        return " " + " ".join(nombres.split())

    svg = re.sub(r"<metadata>.*?</metadata>|<!--.*?-->|<!DOCTYPE.*?>", "", svg, flags=re.DOTALL)
    svg = re.sub(r">\s+<", "><", re.sub(r'\s[dxy]="[^"]*"', arrondir, svg))
    chemin = dossier / f"{resumer(svg)}.svg"
    if not chemin.exists():
        ecrire(chemin, svg)
    largeur, hauteur = (round(float(v) * 1.45) for v in re.findall(r'="([\d.]+)pt"', svg)[:2])
    return Image(chemin, largeur, hauteur)


def image_fixe(vue: dict[str, Any], dossier: Path) -> Image:
    """Redessine une figure Plotly avec mplot3d : Kaleido demanderait un navigateur."""
    chemin = dossier / f"{resumer(json.dumps(vue), Path(__file__).read_bytes())}.webp"
    if not chemin.exists():
        ecrire(chemin, _redessiner(vue))
    return Image(chemin, *TAILLE_FIXE)


def _tableau(valeur: Any) -> Any:
    import numpy as np

    if not isinstance(valeur, dict):
        return np.array(valeur, dtype=float)
    # Plotly encode en base 64 les tableaux NumPy.
    tableau = np.frombuffer(base64.b64decode(valeur["bdata"]), dtype=valeur["dtype"])
    return tableau.reshape([int(n) for n in str(valeur.get("shape", -1)).split(",")])


def _redessiner(vue: dict[str, Any]) -> bytes:
    from matplotlib.figure import Figure

    from tuteur.dessins.style import appliquer

    appliquer()
    figure = Figure(figsize=(TAILLE_FIXE[0] / 100, TAILLE_FIXE[1] / 100))
    figure.set_layout_engine("none")
    axes: Any = figure.add_axes((0, 0.13, 1, 0.9), projection="3d", computed_zorder=False)
    # Les nappes d'abord : mplot3d ne sait pas trier ensemble des objets qui se coupent.
    for trace in sorted(vue["data"], key=lambda t: t["type"] == "scatter3d"):
        _tracer(axes, trace)
    scene = vue["layout"].get("scene", {})
    for lettre in "xyz":
        reglage, axe = scene.get(f"{lettre}axis", {}), getattr(axes, f"{lettre}axis")
        axe.set_label_text(reglage.get("title", {}).get("text", lettre))
        axe.set_pane_color("white")
        axe.get_major_locator().set_params(nbins=5)
        if "tickvals" in reglage:
            axe.set_ticks(_tableau(reglage["tickvals"]), reglage.get("ticktext"))
        if "range" in reglage:
            axes.set(**{f"{lettre}lim": reglage["range"]})
    x, y, z = (scene.get("camera", {}).get("eye", {}).get(lettre, 1.25) for lettre in "xyz")
    axes.view_init(math.degrees(math.atan2(z, math.hypot(x, y))), math.degrees(math.atan2(y, x)))
    axes.set_box_aspect((1, 1, 1), zoom=0.95)
    axes.tick_params(labelsize=9)
    if axes.get_legend_handles_labels()[0]:
        figure.legend(loc="lower center", ncols=3, frameon=False, fontsize=9)
    fichier = io.BytesIO()
    figure.savefig(fichier, format="webp", dpi=200, pil_kwargs={"quality": 60})
    return fichier.getvalue()


def _tracer(axes: Any, trace: dict[str, Any]) -> None:
    import numpy as np

    if trace["type"] not in ("scatter3d", "surface", "mesh3d"):
        raise VueInconnue(f"l'image fixe ne sait pas rendre une trace Plotly « {trace['type']} ».")
    x, y, z = (_tableau(trace[lettre]) for lettre in "xyz")
    nom = trace.get("name") if trace.get("showlegend", trace["type"] == "scatter3d") else None
    commun = {"label": nom or None, "alpha": trace.get("opacity", 1)}
    if trace["type"] == "surface":
        couleurs = {couleur for _, couleur in trace.get("colorscale", [])}
        teinte = {"color": couleurs.pop()} if len(couleurs) == 1 else {"cmap": "cividis"}
        grille = np.meshgrid(x, y) if x.ndim == 1 else (x, y)
        axes.plot_surface(*grille, z, linewidth=0, shade=False, **teinte, **commun)
    elif trace["type"] == "mesh3d":
        triangles = np.column_stack([_tableau(trace[c]) for c in "ijk"]).astype(int)
        couleur = trace.get("color")
        axes.plot_trisurf(x, y, z, triangles=triangles, color=couleur, shade=False, **commun)
    else:
        mode, marqueur, trait = (
            trace.get("mode", "markers"),
            *(trace.get(cle, {}) for cle in ("marker", "line")),
        )
        axes.plot(
            x,
            y,
            z,
            ls="-" if "lines" in mode else "none",
            lw=trait.get("width", 2) / 2.5,
            marker=_MARQUEURS.get(marqueur.get("symbol"), "o") if "markers" in mode else None,
            ms=marqueur.get("size", 6) * (0.85 if marqueur.get("symbol") == "diamond" else 1.1),
            mew=0,
            color=marqueur.get("color") or trait.get("color"),
            **commun,
        )
        if "text" in mode:
            for *position, texte in zip(x, y, z, trace["text"], strict=True):
                axes.text(*position, f"  {texte}", fontsize=9, zorder=10)
