"""Le document résolu : le livre lu par Jupyter Book, exécuté, numéroté, ses renvois suivis."""

import io
import re
import shutil
from dataclasses import dataclass
from typing import Any

import yaml
from docutils import nodes

from edition import ErreurEdition
from edition.execution import Executions
from edition.fichiers import PROJET, ecrire, resumer, resumer_fichiers
from edition.livre import Livre, lire_texte


@dataclass(frozen=True)
class Document:
    livre: Livre
    arbres: dict[str, nodes.document]

    @property
    def pages(self) -> list[str]:
        return self.livre.pages

    def page(self, docname: str) -> nodes.document:
        """Une copie de la page, avec toutes ses solutions."""
        return self.arbres[docname].deepcopy()


def lire(livre: Livre) -> Document:
    """Le document, sans écrire le site."""
    with Executions(livre) as executions:
        return resoudre(executions, html=False)


def _configuration(livre: Livre) -> dict[str, Any]:
    from jupyter_book.config import get_final_config

    config, _ = get_final_config(
        user_yaml=yaml.safe_load(lire_texte(livre.racine / "_config.yml")),
        cli_config={"latex_individualpages": False},
        sourcedir=livre.racine,
        validate=False,
    )
    # Sans ces listes, Sphinx parcourrait .venv et node_modules à chaque construction.
    pages = [f"{page}.md" for page in livre.pages]
    utiles = {page.partition("/")[0] for page in pages}
    ignores = sorted({dossier.name for dossier in livre.racine.glob("*/")} - utiles)
    return {
        **config,
        "include_patterns": pages,
        "exclude_patterns": ignores,
        "external_toc_exclude_missing": False,
    }


def resoudre(executions: Executions, html: bool, avec_pdf: bool = False) -> Document:
    """Lit le livre et, à la demande, écrit ses pages HTML. La moindre faute arrête tout."""
    import sphinx.locale
    from sphinx.application import Sphinx
    from sphinx.util.console import strip_colors
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    livre = executions.livre
    for page in livre.pages:
        lire_texte(livre.racine / f"{page}.md")  # Sphinx remplacerait les octets illisibles.
    # Le témoin n'existe qu'après une lecture complète, par ce code, de cette table des matières.
    memoire = livre.construction / ".doctrees"
    temoin = memoire / "temoin"
    code = [*PROJET.glob("edition/*.[pj][ys]"), *PROJET.glob("tuteur/*.py")]
    signature = resumer(resumer_fichiers([*code, PROJET / "package-lock.json"]), *livre.pages)
    if not temoin.exists() or temoin.read_text() != signature:
        shutil.rmtree(memoire, ignore_errors=True)
    temoin.unlink(missing_ok=True)

    fautes = io.StringIO()

    def arreter_sur_faute(*_: Any) -> None:
        if texte := strip_colors(fautes.getvalue()).replace(f"{livre.racine}/", "").strip():
            raise ErreurEdition(re.sub(r": (WARNING|ERROR|CRITICAL):", " :", texte))

    sphinx.locale.init([sphinx.locale._LOCALE_DIR], "fr", "sphinx", "console")
    with patch_docutils(None), docutils_namespace():
        app: Any = Sphinx(
            livre.racine,
            None,
            livre.construction / ("html" if html else "sans-pages"),
            memoire,
            "html",
            _configuration(livre),
            status=None,
            warning=fautes,
        )
        app.executions = executions
        app.builder.ecrire_les_pages = html
        app.builder.avec_pdf = avec_pdf
        app.builder.avant_d_ecrire = arreter_sur_faute
        (app.outdir / "_static").mkdir(exist_ok=True)  # myst-nb y copie sa feuille de style
        app.build(force_all=True)
    arreter_sur_faute()
    ecrire(temoin, signature)
    return Document(livre, dict(app.builder.arbres))
