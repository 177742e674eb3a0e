"""Ce que charge `jupyter-book build` : il passe la main à la construction de `make site`."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.dummy import DummyBuilder
from sphinx.config import Config

from edition.fichiers import PROJET


class _Site(DummyBuilder):
    name = "html"


def _ne_rien_parcourir(_: Sphinx, config: Config) -> None:
    config.exclude_patterns, config.external_toc_exclude_missing = ["*"], False


def _construire(app: Sphinx) -> None:
    racine = Path(app.srcdir)
    table = Path(app.config.external_toc_path or "").resolve()
    if (app.builder.name, Path(app.outdir), table) != (
        "html",
        racine / "_build/html",
        racine / "_toc.yml",
    ):
        raise SystemExit(
            "Ce cours se construit par « jupyter-book build . », sans --builder, --toc ni "
            "--path-output ; « make pdf » compose les polycopiés."
        )
    # Dans un autre processus : la lecture y monte son propre Sphinx, à ses propres réglages.
    commande = [sys.executable, "-m", "edition", "site", "--racine", str(racine)]
    raise SystemExit(subprocess.call(commande, cwd=PROJET))


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_builder(_Site, override=True)
    app.connect("config-inited", _ne_rien_parcourir, priority=0)
    app.connect("builder-inited", _construire, priority=0)
    return {"parallel_read_safe": True}
