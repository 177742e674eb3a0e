"""Du document à la source Typst : une méthode par nœud du vocabulaire.

Les fonctions appelées sont celles de Typst, de gabarit.typ et de polycopie.typ.
"""

import posixpath
import re
from collections.abc import Sequence
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line

from edition.document import Document, noeuds
from edition.sorties.pdf import formules, listings, mesures, syntaxe, tableaux
from edition.sorties.pdf.syntaxe import appel, chaine, contenu, couleur, formule, origine

_EN_LIGNE = {
    "strong": "strong",
    "emphasis": "emph",
    "subscript": "sub",
    "superscript": "super",
    "rubric": "intertitre",
}
_STYLES = {"souligne": "underline", "barre": "strike", "touche": "touche", "surligne": "surligne"}
_BORDS = {"text-center": "center", "text-right": "right"}
# En lignes : ce qui est plus court ne se partage pas entre deux pages.
_COURT, _MOYEN = 13, 19


def _annonce(paragraphe: Any, suivant: Any) -> bool:
    """Un paragraphe qui introduit une formule, un tableau ou un code reste sur la même page."""
    texte = paragraphe.astext()
    return suivant is not None and (
        isinstance(suivant, nodes.math_block | nodes.table | noeuds.option)
        or (isinstance(suivant, noeuds.cellule) and bool(suivant.children) and len(texte) < 200)
        or texte.endswith(":")
    )


def _entier(noeuds_: Sequence[Any], limite: int = _COURT) -> bool:
    return sum(map(mesures.hauteur, noeuds_)) <= limite


def _bord(noeud: Any) -> str:
    return noeud["aligne"] if noeud.get("aligne") in ("left", "right") else "center"


class Redacteur:
    """Rédige une page. Les indices sont réunis à la fin, où l'œil ne tombe pas dessus."""

    def __init__(self, document: Document, page: str) -> None:
        self._document, self._page = document, page
        self._niveau, self._indices, self._ancres = 0, list[str](), set[str]()
        self._suivant: Any = None  # le bloc qui suit celui qu'on rend
        # Dans un titre, que reprend la table des matières : ses notes et ses ancres, mises à part.
        self._appels: list[str] | None = None

    def rendre(self, noeud: Any) -> str:
        if isinstance(noeud, str):
            return "#" + chaine(re.sub(r"[ \t\r\n]+", " ", noeud))
        ancres = self._ancrer(noeud)
        if fonction := _EN_LIGNE.get(noeud.tagname):
            source = appel(fonction, self._ligne(noeud))
        else:
            source = getattr(self, f"_rendre_{noeud.tagname}")(noeud)
        for classe in noeud["classes"]:
            if classe in _BORDS and not isinstance(noeud, nodes.Inline | nodes.section):
                source = f"#align({_BORDS[classe]})[{source}]"
        return ancres + source

    def _suite(self, noeud: Any) -> str:
        return "".join(map(self.rendre, noeud.children))

    def _ligne(self, noeud: Any) -> str:
        return f"[{self._suite(noeud)}]"

    def _empiler(self, blocs: Sequence[Any]) -> str:
        racine, sources = f"{self._document.livre.racine}/", []
        for bloc, self._suivant in zip(blocs, [*blocs[1:], None], strict=False):
            fichier, ligne = get_source_line(bloc)
            lieu = noeuds.lieu((fichier or self._page).removeprefix(racine), ligne)
            sources.append(origine(lieu) + self.rendre(bloc))
        return "\n\n".join(sources)

    def _blocs(self, blocs: Sequence[Any]) -> str:
        return f"[{self._empiler(blocs)}]"

    def _interieur(self, noeud: Any) -> str:
        """Les blocs d'un nœud que son parent met en forme."""
        return self._ancrer(noeud) + self._empiler(noeud.children)

    def _etiquette(self, ancre: str, page: str = "") -> str:
        return chaine(f"{page or self._page}#{ancre}")

    def _ancrer(self, noeud: Any) -> str:
        """Une ancre ne sert qu'une fois, même si sa note est appelée deux fois."""
        nouvelles = [ancre for ancre in noeud["ids"] if ancre not in self._ancres]
        self._ancres.update(nouvelles)
        return self._a_part("".join(appel("ancre", self._etiquette(a)) for a in nouvelles))

    def _a_part(self, source: str) -> str:
        if self._appels is None:
            return source
        self._appels.append(source)
        return ""

    def _rendre_page(self, page: Any) -> str:
        corps = self._empiler(page.children)
        if self._indices:
            corps += f"\n\n{appel('recueil-d-indices', contenu(self._indices))}"
        return appel("ancre", self._etiquette("")) + corps

    def _rendre_section(self, section: Any) -> str:
        titre, *suite = section.children
        self._niveau, self._appels = self._niveau + 1, []
        texte = self._ancrer(titre) + self._suite(titre)
        appels, self._appels = "".join(self._appels), None
        if not any(mot.strip() for mot in titre.findall(nodes.Text)):  # PDF/UA veut un texte.
            texte += self.rendre(f" {titre.astext() or '—'}")
        entete = appel(
            "titre",
            self._niveau,
            chaine(section.get("numero", "")),
            f"[{texte}]",
            appels=f"[{appels}]" if appels else None,
        )
        source = f"{entete}\n\n{self._empiler(suite)}"
        self._niveau -= 1
        return source

    def _rendre_paragraph(self, paragraphe: Any) -> str:
        if _annonce(paragraphe, self._suivant):
            return appel("annonce", self._ligne(paragraphe))
        return self._suite(paragraphe)

    def _rendre_block_quote(self, citation: Any) -> str:
        return appel("citation", self._blocs(citation.children))

    def _elements(self, liste: Any) -> list[str]:
        return [f"[{self._interieur(element)}]" for element in liste.children]

    def _rendre_bullet_list(self, liste: Any) -> str:
        if "filtre" in liste:  # une bibliographie
            return appel("notices", *self._elements(liste))
        return appel("list", *self._elements(liste), tight=False)

    def _rendre_enumerated_list(self, liste: Any) -> str:
        return appel("enum", *self._elements(liste), tight=False, start=liste.get("start", 1))

    def _rendre_definition_list(self, liste: Any) -> str:
        entrees = []
        for entree in liste.children:
            *termes, definition = entree.children
            noms = self._ancrer(entree) + '#", "'.join(map(self.rendre, termes))
            entrees.append(f"terms.item[{noms}][{self._interieur(definition)}]")
        return appel("terms", *entrees, tight=False)

    _rendre_term = _rendre_reglage = _suite

    def _rien(self, _: Any) -> str:
        return ""

    # Une ancre seule, puis ce qui n'existe que sur le site.
    _rendre_target = _rendre_reponse = _rendre_encart = _rien

    def _rendre_filet(self, _: Any) -> str:
        return "#filet()"

    def _rendre_saut(self, _: Any) -> str:
        return "#linebreak()"

    def _rendre_literal(self, code: Any) -> str:
        return appel("raw", chaine(" ".join(code.astext().splitlines())))

    def _rendre_inline(self, noeud: Any) -> str:
        source = self._suite(noeud)
        if style := _STYLES.get(noeud.get("style")):
            source = f"#{style}[{source}]"
        if teinte := noeud.get("couleur") and couleur(noeud["couleur"]):
            source = f"#text(fill: {teinte})[{source}]"
        return source + (self.rendre(f" ({noeud['titre']})") if noeud.get("titre") else "")

    def _note(self, source: str) -> str:
        return self._a_part(f"#footnote[{source}]")

    def _rendre_note(self, note: Any) -> str:
        appels, self._appels = self._appels, None
        source = self._empiler(note.children)
        self._appels = appels
        return self._note(source)

    def _rendre_reference(self, lien: Any) -> str:
        """Sur le papier, on ne clique pas : l'adresse passe en note."""
        adresse, texte = chaine(lien["refuri"]), self._suite(lien)
        source = f"#link({adresse})[{texte}]" if self._appels is None else texte
        lisible = lien.astext() and lien["refuri"].endswith(lien.astext())
        lisible = lisible and re.fullmatch(r"[\w+]*:?/*", lien["refuri"][: -len(lien.astext())])
        return source if lisible else source + self._note(appel("link", adresse, adresse))

    def _rendre_renvoi(self, lien: Any) -> str:
        if self._appels is not None or not self._document.adresses.vers(
            lien["page"], lien["ancre"]
        ):
            return self._suite(lien)
        cible = self._etiquette(lien["ancre"], lien["page"])
        engendree = self._page not in self._document.livre.pages  # l'index
        return appel("renvoi", cible, self._ligne(lien), folio=engendree or None)

    def _rendre_fichier(self, lien: Any) -> str:
        nom = appel("raw", chaine(posixpath.basename(lien["uri"])))
        return self._suite(lien) + self._note(f"Fichier {nom}, à télécharger sur le site.")

    def _rendre_math(self, noeud: Any) -> str:
        description, bloc = " ".join(noeud.astext().split()), isinstance(noeud, nodes.math_block)
        return formule(formules.traduire(noeud["html"]), description, bloc)

    def _rendre_math_block(self, noeud: Any) -> str:
        numero = chaine(noeud["numero"]) if noeud.get("numero") else None
        return appel("equation", f"[{self._rendre_math(noeud)}]", numero=numero)

    def _rendre_literal_block(self, code: Any) -> str:
        corps, colonnes, lignes = listings.composer(
            code.astext().rstrip(), code["language"], code["premiere"], tuple(code["surlignees"])
        )
        suivi = isinstance(self._suivant, noeuds.sortie | nodes.table)
        return appel("code", corps, colonnes, entier=lignes <= 16, suivi=suivi)

    def _rendre_sortie(self, sortie: Any) -> str:
        corps, colonnes, lignes = listings.composer(sortie.astext().expandtabs())
        return appel("sortie", corps, colonnes, entier=lignes <= 16)

    def _rendre_cellule(self, cellule: Any) -> str:
        """Ce que la cellule replie s'imprime comme le reste."""

        def deplier(bloc: Any) -> list[Any]:
            if isinstance(bloc, noeuds.encadre) and bloc[0].astext().startswith("Voir le "):
                return [n for enfant in bloc[1:] for n in deplier(enfant)]
            return [bloc]

        return self._empiler([n for bloc in cellule.children for n in deplier(bloc)])

    def _legender(self, porteur: Any) -> tuple[list[Any], str | None]:
        """Le contenu d'une figure ou d'un tableau, et sa légende."""
        blocs = [n for n in porteur.children if not isinstance(n, nodes.caption)]
        for legende in (n for n in porteur.children if isinstance(n, nodes.caption)):
            nom = chaine(f"{porteur['sorte'].capitalize()}\u00a0{porteur['numero']}")
            texte = f"[{self._ancrer(legende)}{self._suite(legende)}]"
            interactive = bool(porteur.get("labo") or porteur.get("vue"))
            return blocs, contenu([appel("legende", nom, texte, interactive=interactive)])
        return blocs, None

    def _rendre_table(self, tableau: Any) -> str:
        (rangees, legende), bord = self._legender(tableau), _bord(tableau)
        ancres = "".join(map(self._ancrer, rangees))
        grilles = tableaux.grilles(tableau, self._interieur, bord)
        entier = len(grilles) == 1 and _entier([tableau], _MOYEN)
        return ancres + appel("tableaux", *grilles, legende=legende, bord=bord, entier=entier)

    def _rendre_figure(self, figure: Any) -> str:
        blocs, legende = self._legender(figure)
        corps, options = self._blocs(blocs), {"legende": legende, "bord": _bord(figure)}
        if [type(bloc) for bloc in blocs] == [nodes.image]:
            return appel("illustration", corps, **options)
        return appel("planche", corps, entier=_entier(blocs, _MOYEN), **options)

    def _rendre_image(self, image: Any) -> str:
        """Une seule échelle : les lettres de tous les tracés ont le même corps."""
        part, forme = image.get("part"), image["largeur"] / image["hauteur"]
        largeur = f"{part:g}%" if part else f"{image['largeur'] * mesures.POINTS_PAR_PIXEL:.1f}pt"
        # La hauteur est bornée : repoussée, une figure ne laisse pas une demi-page vide.
        plafond = f"{(190 if part else 92) * forme:.1f}mm"
        fonction = "dessin" if isinstance(image.parent, nodes.figure) else "vignette"
        return appel(fonction, syntaxe.image(image["uri"], image["alt"]), largeur, plafond)

    def _rendre_encadre(self, cadre: Any) -> str:
        titre, *suite = cadre.children
        intitule = "[]" if titre.astext() == "Voir plus" else self._ligne(titre)
        genre, entier = chaine(cadre["genre"]), _entier(cadre.children)
        return appel("encadre", genre, intitule, self._blocs(suite), entier=entier)

    def _rendre_onglets(self, onglets: Any) -> str:
        return self._empiler(onglets.children)

    def _rendre_approfondissement(self, marque: Any) -> str:
        return appel("approfondissement", chaine(marque.texte))

    def _rendre_exercice(self, exercice: Any) -> str:
        titre, *suite = exercice.children
        indices = [n for n in suite if isinstance(n, noeuds.indice)]
        solutions = [n for n in suite if isinstance(n, noeuds.solution)]
        enonce = [n for n in suite if not isinstance(n, noeuds.indice | noeuds.solution)]
        nom, niveau = chaine(f"Exercice\u00a0{exercice['numero']}".strip()), exercice["niveau"]
        ancre = exercice["ids"][0]
        if indices:
            textes = (f"[{self._interieur(indice)}]" for indice in indices)
            cible = self._etiquette(ancre)
            self._indices.append(appel("indices", nom, cible, *textes, entier=_entier(indices)))
        source = appel(
            "exercice",
            nom,
            self._ligne(titre),
            self._blocs(enonce),
            niveau=niveau,
            difficulte=niveau and chaine(noeuds.NIVEAUX[niveau]),
            indices=self._etiquette(f"{ancre}/indices") if indices else None,
            entier=_entier([titre, *enonce]),
        )
        return f"{source}\n\n{self._empiler(solutions)}"

    def _rendre_solution(self, solution: Any) -> str:
        return appel("solution", chaine(solution["titre"]), self._blocs(solution.children))

    def _rendre_quiz(self, quiz: Any) -> str:
        entier = _entier(quiz.children, _MOYEN)
        return appel("quiz", chaine(quiz["numero"]), self._blocs(quiz.children), entier=entier)

    def _rendre_option(self, option: Any) -> str:
        lettre, corps = chaine(option["lettre"]), self._blocs(option.children)
        return appel("option", lettre, option["juste"], corps, entier=_entier(option.children))

    def _rendre_explication(self, explication: Any) -> str:
        return appel("explication", explication.parent["juste"], self._blocs(explication.children))
