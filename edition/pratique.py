"""Exercices dans la page : leur balisage, et ce que le site publie pour les faire tourner."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from docutils import nodes

from edition import interprete, noeuds
from edition.fichiers import ecrire
from edition.livre import Chapitre
from tuteur.exercices import Nombre, catalogue
from tuteur.modele import Exercice

if TYPE_CHECKING:
    from edition.document import Document

# Place laissée sous le squelette, en lignes : l'éditeur grandit ensuite avec le code.
LIGNES_LIBRES = 3
_PROGRESSION = re.compile(r'<div id="progression"[^>]*>.*?</div>', re.DOTALL)


def balise_reponse(noeud_reponse: nodes.Element, lien_carnet: str) -> str:
    """Renvoie la zone où l'on répond à un exercice vérifié, ou le renvoi à son carnet."""
    nom = noeud_reponse["nom"]
    exercice = catalogue()[nom]
    squelette = noeud_reponse["squelette"]
    carnet = f'<a href="{escape(lien_carnet)}" download>carnet du chapitre</a>'
    if not exercice.dans_la_page:
        return (
            f'<p class="reponse-carnet">Cet exercice demande plus que Python et NumPy\u00a0: '
            f"faites-le dans le {carnet}.</p>"
        )
    nombre = isinstance(exercice, Nombre)
    saisie, aide = _champ(nom) if nombre else _code(nom, squelette, exercice)
    return (
        f'<div class="reponse" data-reponse="{nom}" data-sorte="{"nombre" if nombre else "code"}"'
        ">"
        f'<div class="reponse-tete"><label for="saisie-{nom}">'
        f"{'Votre réponse' if nombre else 'Votre code'}</label>"
        '<span class="reponse-etat"></span></div>'
        f"{saisie}"
        f'<p class="reponse-aide" id="aide-{nom}">{aide}</p>'
        '<div class="reponse-actions">'
        f"{_bouton('verifier', 'Vérifier', 'bouton principal')}"
        f"{_bouton('reinitialiser', 'Réinitialiser')}</div>"
        f"<noscript><p>Sans JavaScript, répondez dans le {carnet}.</p></noscript>"
        '<div class="reponse-retour" role="status"></div></div>'
    )


def _bouton(action: str, texte: str, classe: str = "bouton") -> str:
    """Un bouton inactif tant que le script de la page ne l'a pas pris en charge."""
    return (
        f'<button type="button" class="{classe}" data-action="{action}" disabled>{texte}</button>'
    )


def _attributs(nom: str) -> str:
    return (
        f'id="saisie-{nom}" aria-describedby="aide-{nom}" '
        'autocomplete="off" autocapitalize="off" spellcheck="false"'
    )


def _champ(nom: str) -> tuple[str, str]:
    return (
        f'<input type="text" class="reponse-champ" {_attributs(nom)}>',
        "Virgule, point ou fraction, au choix\u202f; "
        "s’il y a plusieurs nombres, séparez-les par un point-virgule.",
    )


def _code(nom: str, squelette: str, exercice: Exercice) -> tuple[str, str]:
    lignes = len(squelette.splitlines()) + LIGNES_LIBRES
    fournis = ["<code>math</code>", "<code>np</code>"]
    fournis += [f"<code>{escape(variable)}</code>" for variable in exercice.contexte()]
    fournis += [f"<code>{p}</code> (version du cours)" for p in exercice.prerequis]
    return (
        f'<div class="reponse-code" style="--lignes:{lignes}">'
        f'<textarea {_attributs(nom)} wrap="off">{escape(squelette)}\n</textarea></div>',
        f"Déjà définis\u00a0: {', '.join(fournis)}. "
        '<span class="reponse-touches"><kbd>Ctrl</kbd>+<kbd>Entrée</kbd> vérifie\u202f; '
        "<kbd>Échap</kbd> puis <kbd>Tab</kbd> quitte l’éditeur.</span>",
    )


def publier(document: Document, dossier_html: Path) -> None:
    """Publie Python et remplit le tableau de progression de la page d'accueil."""
    interprete.publier(dossier_html / "python")
    accueil = dossier_html / "index.html"
    avant = accueil.read_text(encoding="utf-8")
    apres = _PROGRESSION.sub(lambda _: _progression(document), avant)
    if apres != avant:
        ecrire(accueil, apres)


def _progression(document: Document) -> str:
    """Le tableau est complet dès le HTML : le script n'y change que des nombres."""
    lignes = "".join(_ligne(c, document.arbres[c.docname]) for c in document.livre.chapitres)
    return (
        f'<div id="progression"><ul class="progression-chapitres">{lignes}</ul>'
        f'<p class="reponse-actions">{_bouton("exporter", "Exporter mes réponses")}'
        f"{_bouton('importer', 'Importer des réponses')}"
        '<input type="file" accept=".json,application/json" hidden></p>'
        '<p class="reponse-aide">Vos réponses ne quittent pas ce navigateur. Exportez-les pour '
        "en garder une copie ou continuer ailleurs.</p>"
        "<noscript><p>Le suivi de la progression demande JavaScript.</p></noscript>"
        '<section class="reponse-retour" role="status"></section></div>'
    )


def _ligne(chapitre: Chapitre, arbre: nodes.document) -> str:
    verifies = [catalogue()[noeud["nom"]] for noeud in arbre.findall(noeuds.reponse)]
    exercices = [e.nom for e in verifies if e.dans_la_page]
    nombres = [e.nom for e in verifies if isinstance(e, Nombre)]
    quiz = [noeud["nom"] for noeud in arbre.findall(noeuds.quiz)]
    titre = next(iter(arbre.findall(nodes.title))).astext()
    return (
        f'<li data-nom="{escape(chapitre.nom)}" data-exercices="{" ".join(exercices)}" '
        f'data-nombres="{" ".join(nombres)}" data-quiz-du-chapitre="{escape(" ".join(quiz))}">'
        f'<a href="{quote(chapitre.docname)}.html">{chapitre.numero}. {escape(titre)}</a>'
        f"{_jauge('exercice', 'Exercices réussis dans la page', len(exercices))}"
        f"{_jauge('quiz', 'Quiz réussis', len(quiz))}"
        f"{_bouton('carnet', 'Télécharger mon carnet')}</li>"
    )


def _jauge(sorte: str, titre: str, total: int) -> str:
    if not total:
        return ""
    return (
        f'<span data-jauge="{sorte}">{titre}\u00a0: <b>0</b> sur {total}'
        f'<progress value="0" max="{total}" aria-hidden="true"></progress></span>'
    )


if __name__ == "__main__":
    interprete.numpy_allege()
