"""axe-core sur chaque page."""

import pytest

from edition.fichiers import PROJET
from edition.reglages import Livre

PAGES = [*Livre(PROJET).pages, "recherche"]
# Sur un chapitre, une passe dure une dizaine de secondes : deux cas sur quatre sont hebdomadaires.
ETATS = [
    ("light", False),
    ("dark", True),
    pytest.param("light", True, marks=pytest.mark.long),
    pytest.param("dark", False, marks=pytest.mark.long),
]
AUDIT = """async () => (await axe.run({resultTypes: ["violations"]})).violations.map(
    v => `${v.id} : ${v.nodes.slice(0, 3).map(n => n.html.slice(0, 200) + n.failureSummary)}`)"""


@pytest.mark.parametrize("nom", PAGES)
@pytest.mark.parametrize(("theme", "ouverts"), ETATS)
def test_aucune_violation(ouvrir, adresse, nom, theme, ouverts):
    page = ouvrir(color_scheme=theme)
    page.goto(f"{adresse}{nom}.html?q=noyau")
    if ouverts:
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        page.evaluate("document.querySelectorAll('.quiz input').forEach(i => i.checked = true)")
    for vue in page.locator(".vue3d:visible").all()[:1]:
        vue.scroll_into_view_if_needed()
        vue.locator(".commandes").wait_for()
    page.add_script_tag(path=PROJET / "node_modules/axe-core/axe.min.js")
    assert page.evaluate(AUDIT) == []
