"""hunspell sur tout ce qu'un lecteur peut lire. Les mots qu'il ignore à tort sont dans mots.txt."""

import os
import re
import subprocess
from html.parser import HTMLParser
from pathlib import Path

from tuteur.exercices import catalogue

ADMIS = set(Path(__file__).with_name("mots.txt").read_text(encoding="utf-8").lower().split())
SANS_FIN = {"meta", "link", "img", "input", "br", "hr", "col"}


class Prose(HTMLParser):
    """Le texte et les attributs lus à voix haute, hors code et formules."""

    def __init__(self, sans_italique):
        super().__init__()
        self.muets = {"script", "code", "pre", "textarea", *(["em"] if sans_italique else [])}
        self.pile, self.texte = [False], []

    def handle_starttag(self, balise, attributs):
        attributs = dict(attributs)
        muet = self.pile[-1] or balise in self.muets or "katex" in attributs.get("class", "")
        if not muet:
            self.texte += [
                attributs.get(a, "") for a in ("alt", "title", "aria-label", "placeholder")
            ]
        if balise not in SANS_FIN:
            self.pile.append(muet)

    def handle_endtag(self, balise):
        if balise not in SANS_FIN:
            self.pile.pop()

    def handle_data(self, texte):
        if not self.pile[-1]:
            self.texte.append(texte)


def fautes(texte):
    mots = {m for m in re.findall(r"[\w²³ᵀ]+", texte) if re.fullmatch(r"[a-zà-ÿœA-ZÀ-ÞŒ]{3,}", m)}
    resultat = subprocess.run(
        ["hunspell", "-d", "fr_FR", "-i", "utf-8", "-l"],
        input="\n".join(m for m in mots if m.lower() not in ADMIS),
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return sorted(resultat.stdout.split())


def test_une_faute_est_reperee():
    assert fautes("Une régréssion linéaire, then un résidu.") == ["régréssion", "then"]


def test_les_pages(site):
    textes = []
    for page in site.rglob("*.html"):
        prose = Prose(sans_italique=page.stem in ("glossaire", "bibliographie"))
        prose.feed(page.read_text(encoding="utf-8"))
        textes += prose.texte
    assert fautes(" ".join(textes)) == []


def test_les_messages_du_tuteur():
    messages = [m for e in catalogue().values() for m in getattr(e, "confusions", ())]
    assert fautes(re.sub("`.*?`", " ", " ".join(messages))) == []
