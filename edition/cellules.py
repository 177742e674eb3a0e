"""Mettre dans le document les cellules exécutées : code, texte imprimé, tableaux, figures."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes

from edition import images, noeuds
from edition.directives import legende, signaler
from edition.execution import Cellule
from edition.livre import Livre
from tuteur.carnet import MIME_TABLEAU

MIME_PLOTLY = "application/vnd.plotly.v1+json"
_VERIFICATION = re.compile(r"""\s*^verifier\(["'](\w+)["'], .*\)\s*\Z""", re.MULTILINE)


def inserer(arbre: nodes.document, cellules: dict[int, Cellule], livre: Livre) -> None:
    for conteneur in list(arbre.findall(nodes.container)):
        if conteneur.get("nb_element") != "cell_code":
            continue
        noeud, graphiques = _convertir(cellules[conteneur["cell_index"]], conteneur)
        suivant = conteneur.next_node(descend=False, siblings=True)
        if len(graphiques) != isinstance(suivant, legende):
            signaler(noeud, f"{len(graphiques)} figure(s) ici : il en faut une par {{legende}}.")
        elif isinstance(suivant, legende):
            suivant.replace_self(_figure(suivant, graphiques[0], livre))
        conteneur.replace_self(noeud)
    for orpheline in list(arbre.findall(legende)):
        signaler(orpheline, "une légende suit aussitôt la cellule qui trace sa figure.")
        orpheline.parent.remove(orpheline)


def _convertir(cellule: Cellule, conteneur: nodes.Element) -> tuple[noeuds.cellule, list[Any]]:
    noeud = noeuds.cellule(
        code=cellule.source.strip("\n"), etiquettes=cellule.etiquettes, sorties=_pour_nbval(cellule)
    )
    noeud.source, noeud.line = conteneur.source, cellule.ligne
    visible = noeud["code"]
    if verification := _VERIFICATION.search(visible):
        noeud["exercice"], visible = verification[1], visible[: verification.start()]
    if "remove-input" not in cellule.etiquettes:
        noeud += nodes.literal_block(visible, visible, language="python")
    graphiques = []
    for sortie in cellule.sorties:
        donnees = sortie.get("data", {"text/plain": sortie.get("text")})
        if "tuteur" in sortie.get("metadata", {}):
            continue
        if MIME_PLOTLY in donnees or "image/svg+xml" in donnees:
            graphiques.append(donnees)
        elif MIME_TABLEAU in donnees:
            noeud += _tableau(donnees[MIME_TABLEAU]["lignes"])
        elif "text/plain" in donnees and not any(m.startswith("image/") for m in donnees):
            noeud += noeuds.sortie("", donnees["text/plain"].rstrip())
        else:
            signaler(noeud, f"sortie impossible à publier ({', '.join(donnees)}).")
    return noeud, graphiques


def _pour_nbval(cellule: Cellule) -> list[dict[str, Any]]:
    """Le texte seul : des images alourdiraient le dépôt et changeraient à chaque version."""
    if "nbval-ignore-output" in cellule.etiquettes:
        return []
    gardees = []
    for sortie in cellule.sorties:
        if sortie["output_type"] == "stream":
            gardees.append(dict(sortie))
        elif "text/plain" in sortie["data"]:
            texte = {"text/plain": sortie["data"]["text/plain"]}
            gardees.append({**sortie, "data": texte, "metadata": {}})
    return gardees


def _tableau(lignes: list[list[str]]) -> nodes.table:
    colonnes = list(zip(*lignes[1:], strict=True)) or [()] * len(lignes[0])
    classes = [
        ["text-right"] if all(re.match(r"[−+]?\d|—$", case) for case in colonne) else []
        for colonne in colonnes
    ]

    def rangee(ligne: list[str]) -> nodes.row:
        cases = zip(ligne, classes, strict=True)
        return nodes.row(
            "", *(nodes.entry("", nodes.paragraph("", t), classes=c) for t, c in cases)
        )

    groupe = nodes.tgroup("", *(nodes.colspec(colwidth=1) for _ in classes), cols=len(classes))
    groupe += [nodes.thead("", rangee(lignes[0])), nodes.tbody("", *map(rangee, lignes[1:]))]
    return nodes.table("", groupe, classes=["colwidths-auto"])


def _figure(declaration: legende, donnees: dict[str, Any], livre: Livre) -> nodes.figure:
    figure = nodes.figure(nom=declaration["nom"], labo=declaration.get("labo"))
    figure.source, figure.line = declaration.source, declaration.line
    dossier = livre.construction / "figures"
    if vue := donnees.get(MIME_PLOTLY):
        figure["vue"] = {"data": vue["data"], "layout": vue["layout"]}
        try:
            image = images.image_fixe(figure["vue"], dossier)
        except images.VueInconnue as erreur:
            signaler(figure, str(erreur))
            return figure
    else:
        image = images.image_plane(donnees["image/svg+xml"], dossier)
    uri = "/" + Path(image.chemin).relative_to(livre.racine).as_posix()
    alt = " ".join(declaration.get("alt", "").split())
    figure += nodes.image(uri=uri, alt=alt, largeur=image.largeur, hauteur=image.hauteur)
    figure += nodes.caption("", "", *declaration[0].children)
    return figure
