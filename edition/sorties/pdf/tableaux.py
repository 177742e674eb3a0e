"""Un tableau sur la largeur de la page : resserré s'il le faut, puis partagé en tranches."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from docutils import nodes

from edition.document import noeuds
from edition.sorties.pdf import mesures
from edition.sorties.pdf.syntaxe import appel, contenu

# En points : la largeur du texte, les marges d'une case, le corps ordinaire et le plus petit.
_LARGEUR, _MARGES, _CORPS, _PETIT = 445, 12, 9.5, 7.5


class Case(NamedTuple):
    noeud: Any
    colonnes: range
    lignes: range


def grilles(tableau: Any, rendre: Callable[[Any], str], bord: str) -> list[str]:
    """Une grille par tranche de colonnes. `rendre` donne le contenu d'une case."""
    rangees = [n for n in tableau.children if isinstance(n, nodes.row) and len(n)]
    if not (cases := list(_placer(rangees))):
        return []
    nombre = max(case.colonnes.stop for case in cases)
    # Par colonne, en cadratins : le plus long mot, et la plus longue case tenue sur une ligne.
    etroites, larges = [1.0] * nombre, [1.0] * nombre
    for case in cases:
        mots = [mot * (1.08 if case.noeud["entete"] else 1) for mot in mesures.mots(case.noeud)]
        for x in case.colonnes:
            etroites[x] = max(etroites[x], max(mots, default=0) / len(case.colonnes))
            larges[x] = max(larges[x], sum(mots) / len(case.colonnes))
    corps = max(_PETIT, min(_CORPS, (_LARGEUR - _MARGES * nombre) / sum(etroites)))
    minima, maxima = ([corps * n + _MARGES for n in liste] for liste in (etroites, larges))
    # Typst répète l'en-tête sur chaque page ; PDF/UA interdit d'y répéter un lien.
    liens = (nodes.reference, noeuds.renvoi, noeuds.fichier, noeuds.note)
    repete = not any(r.next_node(lambda n: isinstance(n, liens)) for r in rangees if r["entete"])
    filets, resultat = [sum(rangee["entete"] for rangee in rangees), len(rangees)], []
    for tranche in _trancher(cases, minima):
        if len(tableau.get("largeurs", ())) == len(tranche) == nombre:
            colonnes: Any = [f"{largeur}fr" for largeur in tableau["largeurs"]]
        else:
            colonnes = _repartir([minima[x] for x in tranche], [maxima[x] for x in tranche])
        entete, suite = list[str](), list[str]()
        for case in cases:
            if rangs := [rang for rang, x in enumerate(tranche) if x in case.colonnes]:
                partie = entete if case.noeud.parent["entete"] else suite
                partie.append(_case(case, rangs, rendre(case.noeud)))
        options = {"filets": filets, "taille": f"{corps:.1f}pt", "repete": repete, "bord": bord}
        resultat.append(contenu([appel("grille", colonnes, entete, *suite, **options)]))
    return resultat


def _placer(rangees: list[Any]) -> Iterator[Case]:
    """Comme en HTML, une case fusionnée ne sort ni du tableau ni de son en-tête."""
    prises: set[tuple[int, int]] = set()
    entetes = sum(rangee["entete"] for rangee in rangees)
    for y, rangee in enumerate(rangees):
        x, fin = 0, entetes if y < entetes else len(rangees)
        for noeud in rangee.children:
            while (x, y) in prises:
                x += 1
            voulues = range(x, x + max(1, noeud["colonnes"]))
            colonnes = range(x, next((n for n in voulues if (n, y) in prises), voulues.stop))
            lignes = range(y, min(fin, y + max(1, noeud["lignes"])))
            prises.update((n, m) for n in colonnes for m in lignes)
            yield Case(noeud, colonnes, lignes)


def _trancher(cases: list[Case], minima: list[float]) -> list[list[int]]:
    """Chaque tranche reprend les colonnes qui nomment les lignes : l'index d'un DataFrame."""
    index = min((case.colonnes.start for case in cases if not case.noeud["entete"]), default=0)
    reprises = list(range(index)) if sum(minima[:index]) < _LARGEUR / 2 else []
    tranches = [[*reprises]]
    for x in range(len(reprises), len(minima)):
        if tranches[-1] != reprises and sum(minima[n] for n in (*tranches[-1], x)) > _LARGEUR + 1:
            tranches.append([*reprises])
        tranches[-1].append(x)
    return tranches


def _repartir(minima: list[float], maxima: list[float]) -> int | list[str]:
    """Chaque colonne loge son plus long mot ; le reste va aux plus bavardes."""
    if sum(maxima) <= _LARGEUR:
        return len(maxima)
    part = max(0, _LARGEUR - sum(minima)) / max(1, sum(maxima) - sum(minima))
    return [f"{m + part * (n - m):.0f}fr" for m, n in zip(minima, maxima, strict=True)]


def _case(case: Case, rangs: list[int], source: str) -> str:
    aligne = case.noeud["aligne"] or ("center" if len(rangs) > 1 else "left")
    return appel(
        "table.cell",
        f'text(weight: "bold")[{source}]' if case.noeud["entete"] else f"[{source}]",
        x=rangs[0],
        y=case.lignes.start,
        colspan=len(rangs) if len(rangs) > 1 else None,
        rowspan=len(case.lignes) if len(case.lignes) > 1 else None,
        align=aligne if aligne in ("right", "center") else "left",
    )[1:]
