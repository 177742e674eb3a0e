import json
import subprocess
from functools import cache
from pathlib import Path

import pytest

from edition.sorties.site.laboratoires import CONTENUS

LABOS = Path(__file__).parents[3] / "web" / "labos"


@pytest.fixture(scope="session")
def contenu():
    """Ce que la construction publie pour un laboratoire."""
    return cache(lambda labo: json.loads(json.dumps(CONTENUS[labo]())))


@pytest.fixture(scope="session")
def node():
    """Exécute un module qui lit `entree` et définit `sortie` ; il importe depuis web/labos."""

    def executer(source, entree=None):
        module = (
            'import { readFileSync } from "node:fs";\n'
            'const entree = JSON.parse(readFileSync(0, "utf8"));\n'
            f"{source}\n"
            "console.log(JSON.stringify(sortie));"
        )
        fin = subprocess.run(
            ["node", "--input-type=module", "--eval", module],
            input=json.dumps(entree),
            cwd=LABOS,
            capture_output=True,
            encoding="utf-8",
        )
        assert fin.returncode == 0, fin.stderr
        return json.loads(fin.stdout)

    return executer
