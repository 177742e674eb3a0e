"""`make variantes` : des feuilles individuelles, leurs corrigés et la table des réponses."""

import csv
import io
import re
import secrets
import unicodedata
from pathlib import Path

from edition import ErreurEdition
from edition.reglages import Livre
from edition.sorties.pdf.presse import Presse, chaine, preambule
from edition.sorties.variantes.dossier import Dossier
from edition.sorties.variantes.feuilles import MAXIMUM, Feuille, tirer

GABARIT = Path(__file__).with_name("feuille.typ")


def construire(livre: Livre, n: str, graine: str | None) -> Path:
    """Écrit `n` feuilles dans variantes/GRAINE, et renvoie ce dossier."""
    nombre = _lire_nombre(n)
    choisie = _lire_graine(graine)
    graine = choisie or "-".join(secrets.token_hex(2) for _ in range(5))
    dossier = Dossier(livre.racine / "variantes" / graine)
    try:
        anciennes = dossier.feuilles()
        feuilles = tirer(graine, min(max(nombre, len(anciennes)), MAXIMUM))
        if not anciennes <= {feuille.identifiant for feuille in feuilles}:
            raise ErreurEdition(
                f"{dossier.chemin} contient des feuilles que cette graine ne redonne pas : les "
                "exercices ont changé depuis leur tirage. Choisissez une autre graine, ou déplacez "
                "ce dossier ; rien n'a été écrit."
            )
        sources, table = _sources(feuilles, nombre), _table(feuilles)
        # Un sujet ou un corrigé ne dépend pas de N : annoté, il reste, sans empêcher le reste.
        annotes = [nom for nom in sources if "/" in nom and dossier.est_annote(nom)]
        for nom in annotes:
            del sources[nom]
        dossier.exiger_intacts([*sources, "reponses.csv"])
        presse = Presse(livre.racine)
        entete = preambule(livre) + GABARIT.read_text(encoding="utf-8")
        fichiers = {nom: presse.imprimer(entete + source) for nom, source in sources.items()}
        dossier.ecrire({**fichiers, "reponses.csv": table})
    except OSError as erreur:
        raise ErreurEdition(
            f"Impossible d'écrire dans {dossier.chemin} ({erreur.strerror}). Fermez les fichiers "
            "qui y sont ouverts, vérifiez vos droits, puis relancez la commande."
        ) from erreur

    print(f"{nombre} feuille{'s' * (nombre > 1)} à imprimer : {dossier.chemin / 'a-imprimer.pdf'}")
    if len(feuilles) > nombre:
        print(f"Les {len(feuilles)} feuilles déjà tirées restent dans le dossier et dans la table.")
    for nom in annotes:
        print(f"{nom} a été annoté : il reste tel quel. Renommez-le pour en obtenir un neuf.")
    if not choisie:
        print(f"Graine tirée au sort. Pour compléter cette série, ajoutez GRAINE={graine}")
    elif len(graine) < 16:
        print("Une graine courte se devine : pour une épreuve notée, omettez GRAINE.")
    return dossier.chemin


def _lire_nombre(n: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", n.strip()) or not 1 <= int(n) <= MAXIMUM:
        raise ErreurEdition(
            f"N est le nombre de feuilles, un entier de 1 à {MAXIMUM}, et non « {n[:40]} ». "
            "Par exemple : make variantes N=30"
        )
    return int(n)


def _lire_graine(graine: str | None) -> str:
    graine = unicodedata.normalize("NFC", graine or "").strip()
    if graine and not re.fullmatch(r"\w[\w-]{0,39}", graine):
        raise ErreurEdition(
            f"GRAINE nomme un dossier : écrivez au plus 40 lettres, chiffres ou tirets, sans "
            f"commencer par un tiret, et non « {graine[:50]} ». Omettez-la pour la tirer au sort."
        )
    return graine


def _sources(feuilles: list[Feuille], nombre: int) -> dict[str, str]:
    """La source de chaque PDF, par nom de fichier."""
    documents = {}
    for feuille in feuilles:
        nom = feuille.identifiant
        documents[f"sujets/{nom}.pdf"] = f"Feuille {nom}", feuille.sujet()
        documents[f"corriges/{nom}.pdf"] = f"Corrigé de la feuille {nom}", feuille.corrige()
    sujets = "".join(feuille.sujet() for feuille in feuilles[:nombre])
    documents["a-imprimer.pdf"] = "Feuilles individuelles", sujets
    entete, *lignes = (
        ", ".join(chaine(re.sub(r"(?<!\w)-", "−", case)) for case in ligne)
        for ligne in _lignes(feuilles)
    )
    table = f"#reponses(({entete}), {', '.join(lignes)})"
    documents["reponses.pdf"] = "Table des réponses", table
    return {
        nom: f"\n#show: liasse.with({chaine(titre)})\n{corps}"
        for nom, (titre, corps) in documents.items()
    }


def _lignes(feuilles: list[Feuille]) -> list[list[str]]:
    return [
        ["feuille", *feuilles[0].reponses()],
        *([feuille.identifiant, *feuille.reponses().values()] for feuille in feuilles),
    ]


def _table(feuilles: list[Feuille]) -> bytes:
    """Points-virgules et BOM : la forme qu'un tableur français ouvre sans réglage."""
    texte = io.StringIO()
    csv.writer(texte, delimiter=";").writerows(_lignes(feuilles))
    return texte.getvalue().encode("utf-8-sig")
