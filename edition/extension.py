"""L'extension Sphinx du cours, que charge `_config.yml`."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from edition import noeuds, site
from edition.assemblage import Assemblage
from edition.directives import DIRECTIVES, Reglage
from edition.document import Document
from edition.execution import Executions
from edition.fichiers import PROJET
from edition.livre import Livre
from edition.pages import Pages
from edition.traducteur import Traducteur


def _executions(app: Sphinx) -> Executions:
    if not hasattr(app, "executions"):
        _suppleer_make(app)
    return app.executions  # type: ignore[attr-defined]


def _suppleer_make(app: Any) -> None:
    """Sous `jupyter-book build`, personne d'autre ne lance l'exécution ni ne complète le site."""
    livre, dossier = Livre(Path(app.srcdir)), Path(app.outdir)
    app.executions = Executions(livre)
    site.preparer(livre, dossier)

    def completer(_: Sphinx, erreur: Exception | None) -> None:
        if not erreur and hasattr(app.builder, "arbres"):
            site.completer(Document(livre, app.builder.arbres), dossier, avec_pdf=False)

    app.connect("build-finished", completer)


def _perimes(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    """Un chapitre inchangé se relit tout de même si ses sorties ont changé."""
    executions = _executions(app)
    return [
        chapitre.docname
        for chapitre in executions.ordre
        if executions.en_cache.get(chapitre.nom, {}).get("cle", "")
        != env.metadata.get(chapitre.docname, {}).get("execution")
    ]


def _ordonner(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Lit ce qui est prêt pendant que le reste s'exécute, le plus long chapitre en dernier."""
    chapitres = [chapitre.docname for chapitre in _executions(app).ordre]
    attente = chapitres[1:] + chapitres[:1]
    docnames.sort(key=lambda docname: attente.index(docname) if docname in attente else -1)


def setup(app: Sphinx) -> dict[str, Any]:
    for nom, directive in DIRECTIVES.items():
        app.add_directive(nom, directive, override=True)
    # Jupyter Book transmet ces réglages, même quand leurs extensions ne sont pas chargées.
    for reglage in ("comments_config", "use_jupyterbook_latex"):
        app.add_config_value(reglage, None, "")
    app.add_role("reglage", Reglage())
    for noeud in noeuds.TOUS:
        app.add_node(noeud, override=True)
    app.add_transform(Assemblage)
    app.add_builder(Pages, override=True)
    app.set_translator("html", Traducteur, override=True)
    app.add_html_theme("noyau", str(PROJET / "web" / "theme"))
    app.connect("env-get-outdated", _perimes)
    app.connect("env-before-read-docs", _ordonner)
    return {"parallel_read_safe": False}
