"""Un chapitre dix fois plus long que les nôtres : le temps et la mémoire de tout le site."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from edition import ErreurEdition
from edition.fichiers import PROJET, ecrire
from outils.bench.mesure import Mesure

_ENTETE = """\
---
jupytext:
  text_representation: {extension: .md, format_name: myst}
kernelspec: {name: python3, display_name: Python 3, language: python}
---

# Un très long chapitre
"""
# Six formules et une cellule. Leur rang les distingue : aucun cache ne les confond.
_PASSAGE = r"""
Au pas $t = @$, la droite $y = a_{@} x + b$ laisse sur chaque exemple un résidu, dont la somme des
carrés vaut $\lVert Xw - y \rVert^2 = @{,}5$. Pour la réduire, on déplace les **paramètres** dans le
sens opposé au gradient $\nabla E(w_{@})$, d'un pas $\alpha \le 1/@$ :

$$
w_{@ + 1} = w_{@} - \frac{2 \alpha}{m} \sum_{j=1}^{m} \bigl(w_{@} \cdot x_j - y_j\bigr) \, x_j
$$

```{code-cell} python
residus = [@ * x - 1 for x in range(5)]
erreur = sum(r**2 for r in residus) / len(residus)
print(f"pas @ : erreur {erreur:.1f}")
```
"""
_EXERCICE = """
::::{{exercice}} pas_{rang}
:titre: Un pas de plus
:niveau: 2

Refaites le calcul précédent, et dites si l'erreur diminue.
::::

```{{solution-debut}}
```
{solution}
```{{solution-fin}}
```
"""


def chapitre(sections: int = 120) -> str:
    """Chaque section compte 60 formules, 10 cellules et deux exercices corrigés."""
    morceaux = [_ENTETE]
    for rang in range(1, 10 * sections + 1):
        passage = _PASSAGE.replace("@", str(rang))
        morceaux += [f"\n## À partir du pas {rang}\n"] * (rang % 10 == 1)
        morceaux.append(passage if rang % 5 else _EXERCICE.format(rang=rang, solution=passage))
    return "".join(morceaux)


def ecrire_le_livre(racine: Path, sections: int = 120) -> None:
    ecrire(racine / "_config.yml", "title: Un très long cours\n")
    ecrire(
        racine / "_toc.yml", "format: jb-book\nroot: index\nchapters:\n  - file: chapitres/gros\n"
    )
    ecrire(racine / "index.md", "# Un très long cours\n")
    ecrire(racine / "chapitres/gros.md", chapitre(sections))


def surveiller(commande: list[str], dossier: Path = PROJET) -> tuple[float, int]:
    """La durée d'une commande, et le plus d'octets qu'occupent à la fois tous ses processus."""
    debut, pic = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as journal:
        processus = psutil.Popen(commande, cwd=dossier, stdout=journal, stderr=subprocess.STDOUT)
        while processus.poll() is None:
            with suppress(psutil.NoSuchProcess):  # L'un d'eux peut finir pendant le relevé.
                famille = (processus, *processus.children(recursive=True))
                pic = max(pic, sum(membre.memory_info().rss for membre in famille))
            time.sleep(0.1)
        if processus.returncode:
            journal.seek(0)
            raise ErreurEdition(f"Une commande mesurée a échoué :\n{journal.read()[-3000:]}")
    return time.perf_counter() - debut, pic


def mesurer(racine: Path, sections: int = 120) -> Iterator[Mesure]:
    """`racine` est un dossier vide, où le livre sera écrit."""
    ecrire_le_livre(racine, sections)
    duree, pic = surveiller([sys.executable, "-m", "edition", "site", "--racine", str(racine)])
    yield Mesure(f"Un chapitre de {60 * sections} formules, à froid, PDF compris", "s", duree)
    yield Mesure("… son pic de mémoire", "Mo", pic / 1e6)
