"""Le constructeur Sphinx : il garde chaque page résolue, puis écrit sa version publiable."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.builders.html import StandaloneHTMLBuilder

from edition import lancement, noeuds, pratique, recherche
from edition.fichiers import ecrire, resumer
from edition.livre import Chapitre, Livre
from tuteur.francais import typographier

CARTES = '<div id="chapitres"></div>'
PROGRESSION = '<div id="progression"></div>'


def nom_de_vue(figure: nodes.Element) -> str:
    return f"vues/{resumer(json.dumps(figure['vue']))}"


class Pages(StandaloneHTMLBuilder):
    search = False  # celle de Sphinx ignore mal les accents et indexe les solutions
    copysource = False
    ecrire_les_pages = True
    avec_pdf = False
    avant_d_ecrire: Callable[[], None] | None = None

    @property
    def livre(self) -> Livre:
        return self.app.executions.livre  # type: ignore[attr-defined]

    def write(self, *arguments: Any, **options: Any) -> None:
        self.arbres = {p: self.env.get_and_resolve_doctree(p, self) for p in self.livre.pages}
        if self.avant_d_ecrire:
            self.avant_d_ecrire()
        if not self.ecrire_les_pages:
            return
        self.templates.environment.autoescape = True
        self.prepare_writing(set(self.arbres))
        statique = Path(self.outdir) / "_static"
        for dossier in (statique / "vues", Path(self.outdir) / self.imagedir):
            shutil.rmtree(dossier, ignore_errors=True)
        for docname, complet in self.arbres.items():
            arbre, chapitre = complet.deepcopy(), self.livre.chapitre(docname)
            if chapitre and not self.livre.solutions_publiees(chapitre.nom):
                noeuds.sans_solutions(arbre, garder_quiz=True)
            for figure in arbre.findall(nodes.figure):
                if "vue" in figure:
                    nom, vue = nom_de_vue(figure), json.dumps(figure["vue"], separators=(",", ":"))
                    ecrire(statique / f"{nom}.js", f'(self.vues??={{}})["{nom}"]={vue}')
            self.write_doc_serialized(docname, arbre)
            self.write_doc(docname, arbre)
        recherche.indexer(self.arbres, statique)
        self.handle_page("recherche", {}, "recherche.html")

    def finish(self) -> None:
        if self.ecrire_les_pages:
            self.copy_image_files()

    def get_doc_context(self, docname: str, body: str, metatags: str) -> dict[str, Any]:
        return {"body": body}

    def update_page_context(
        self, pagename: str, templatename: str, ctx: dict[str, Any], event_arg: Any
    ) -> None:
        livre, chapitre = self.livre, self.livre.chapitre(pagename)
        menu = [self._entree(docname) for docname in livre.pages]
        rang = livre.pages.index(pagename) if pagename in livre.pages else None
        if CARTES in ctx.get("body", ""):
            cartes = [self._carte(chapitre.docname) for chapitre in livre.chapitres]
            rendu = self.templates.render("cartes.html", {**ctx, "cartes": cartes})
            ctx["body"] = ctx["body"].replace(CARTES, rendu)
        if PROGRESSION in ctx.get("body", ""):
            tableau = pratique.progression(map(self._suivi, livre.chapitres))
            ctx["body"] = ctx["body"].replace(PROGRESSION, tableau)
        ctx.update(
            livre=livre,
            chapitre=chapitre,
            menu=menu,
            courante=None if rang is None else menu[rang],
            precedente=menu[rang - 1] if rang else None,
            suivante=menu[rang + 1] if rang is not None and rang + 1 < len(menu) else None,
            sections=self._sections(pagename) if chapitre else [],
            lancements=lancement.liens(livre, chapitre) if chapitre else [],
            avec_pdf=self.avec_pdf,
        )

    def _entree(self, docname: str) -> dict[str, Any]:
        chapitre = self.livre.chapitre(docname)
        titre = self.env.titles[docname].astext()
        return {"docname": docname, "titre": titre, "numero": chapitre and chapitre.numero}

    def _suivi(self, chapitre: Chapitre) -> pratique.Suivi:
        arbre = self.arbres[chapitre.docname]
        return pratique.Suivi(
            nom=chapitre.nom,
            titre=f"{chapitre.numero}. {self.env.titles[chapitre.docname].astext()}",
            page=self.get_target_uri(chapitre.docname),
            carnet=f"carnets/{chapitre.nom}.ipynb",
            exercices=[noeud["nom"] for noeud in arbre.findall(noeuds.reponse)],
            quiz=[noeud["nom"] for noeud in arbre.findall(noeuds.quiz)],
        )

    def _carte(self, docname: str) -> dict[str, Any]:
        arbre = noeuds.sans_solutions(self.arbres[docname].deepcopy())
        entete = self.env.metadata[docname]
        images = arbre.findall(nodes.image)
        vignettes = [i["uri"] for i in images if i.parent.get("nom") == entete.get("vignette")]
        return {
            **self._entree(docname),
            "accroche": typographier(entete.get("accroche", "")),
            "image": self.env.images[vignettes[0]][1] if vignettes else None,
            "exercices": len(list(arbre.findall(noeuds.exercice))),
            "quiz": len(list(arbre.findall(noeuds.quiz))),
        }

    def _sections(self, docname: str) -> list[dict[str, Any]]:
        def titre(section: nodes.Element) -> str:
            enfants = (enfant.deepcopy() for enfant in section[0].children)
            return self.render_partial(nodes.inline("", "", *enfants))["fragment"]

        return [
            {**section.attributes, "titre": titre(section)}
            for section in self.arbres[docname].findall(nodes.section)
            if "." in section.get("numero", "")
        ]
