"""Les pages du site : le balisage de chaque arbre, dans le gabarit de `web/theme/`."""

from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes
from jinja2 import Environment, FileSystemLoader

from edition.document import Document, noeuds
from edition.document.adresses import relative
from edition.fichiers import PROJET, Fichiers, resumer
from edition.reglages import Chapitre
from edition.sorties import lancement
from edition.sorties.site import pratique
from edition.sorties.site.balisage import Balisage
from tuteur.francais import typographier

_GABARITS = Environment(loader=FileSystemLoader(PROJET / "web/theme"), autoescape=True)


def rediger(document: Document, pdf: set[str]) -> Fichiers:
    livre, fichiers = document.livre, Fichiers()
    reglages = livre.reglages

    def publier(image: Path | None) -> str:
        if image is None:
            return "_static/logo.svg"
        fichiers[adresse := f"_images/{resumer(image.read_bytes())}{image.suffix}"] = image
        return adresse

    menu = _menu(document)
    suite = [entree for entree in menu if entree["page"]]
    commun = {
        "livre": livre,
        "menu": menu,
        "pdf": pdf,
        "accueil": document.adresses.vers(livre.pages[0]),
        "logo": publier(reglages.logo),
        "icone": publier(reglages.favicon or reglages.logo),
        "styles": [
            quote(f.relative_to(livre.racine / "_static").as_posix()) for f in reglages.styles
        ],
        "depot": lancement.adresse(livre.depot),
    }
    for rang, courante in enumerate(suite):
        page = courante["page"]
        balisage, chapitre = Balisage(document, page, fichiers, _encart), livre.chapitre(page)
        corps = balisage.rendre(document.arbres[page])
        sections = [s for s in document.arbres[page][0] if isinstance(s, nodes.section)]
        fichiers[f"{page}.html"] = _GABARITS.get_template("page.html").render(
            commun,
            vers=partial(relative, depuis=page),
            corps=corps,
            complements=balisage.complements,
            chapitre=chapitre,
            carnet=chapitre and _carnet(chapitre),
            courante=courante,
            precedente=suite[rang - 1] if rang else None,
            suivante=suite[rang + 1] if rang + 1 < len(suite) else None,
            sections=[{**s.attributes, "titre": balisage.titre(s)} for s in sections if chapitre],
            lancements=lancement.liens(livre, chapitre) if chapitre else [],
        )
    fichiers["recherche.html"] = _GABARITS.get_template("recherche.html").render(commun, vers=str)
    if "index.html" not in fichiers:
        fichiers["index.html"] = _GABARITS.get_template("redirection.html").render(commun)
    return fichiers


def _carnet(chapitre: Chapitre) -> str:
    return quote(f"carnets/{chapitre.nom}.ipynb")


def _menu(document: Document) -> list[dict[str, Any]]:
    livre = document.livre
    lignes = [(e.page, e.titre, e.url, e.profondeur) for e in livre.menu]
    lignes += [(page, "", "", 0) for page in document.pages if page not in livre.pages]
    return [
        {
            "page": page,
            "adresse": document.adresses.vers(page),
            "url": url,
            "titre": typographier(titre) or noeuds.titre(document.arbres[page]),
            "nomme": bool(titre),
            "numero": (chapitre := livre.chapitre(page)) and chapitre.numero,
            "profondeur": profondeur,
        }
        for page, titre, url, profondeur in lignes
    ]


def _encart(balisage: Balisage, nom: str) -> str:
    """Les cartes des chapitres, ou le tableau de progression."""
    document, cartes, suivis = balisage.document, [], []
    for chapitre in document.livre.chapitres:
        arbre = document.arbres[chapitre.docname]
        titre = f"{chapitre.numero}. {noeuds.titre(arbre)}"
        page = str(document.adresses.vers(chapitre.docname, depuis=balisage.page))
        quiz = [noeud["nom"] for noeud in arbre.findall(noeuds.quiz)]
        if nom == "progression":
            exercices = [r["nom"] for r in arbre.findall(noeuds.reponse) if r["dans_la_page"]]
            carnet = relative(_carnet(chapitre), balisage.page)
            suivis.append(pratique.Suivi(chapitre.nom, titre, page, carnet, exercices, quiz))
            continue
        vignettes = (
            i for i in arbre.findall(nodes.image) if i.parent.get("nom") == arbre["vignette"]
        )
        cartes.append(
            {
                "page": page,
                "titre": titre,
                "accroche": typographier(arbre["accroche"]),
                "image": next(map(balisage.joindre, vignettes), None),
                "exercices": len(list(arbre.findall(noeuds.exercice))),
                "quiz": len(quiz),
            }
        )
    if nom == "progression":
        return pratique.progression(suivis)
    return _GABARITS.get_template("cartes.html").render(cartes=cartes)
