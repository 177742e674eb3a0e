"""`make lab` tient travail/ à jour sans jamais perdre ce que l'étudiant a écrit."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outils.lab import accueil, dossier
from outils.lab.__main__ import PROJET
from outils.lab.empreintes import est_modifie, identifiant, lire, sceller, source
from outils.lab.report import Report

# Figé : le premier carnet publié de ce chapitre, tel que des étudiants l'ont gardé.
VERSION_1 = gzip.decompress(Path(__file__).with_name("cercles-v1.ipynb.gz").read_bytes())
INVITE = "*Votre réponse\u00a0: double-cliquez ici pour la rédiger.*"
SOMME = 'def somme(v):\n    return sum(v)  # à moi\n\nverifier("somme", somme)'
IMAGE = {"croquis.png": {"image/png": "iVBORw0KGgo="}}


def texte(contenu, cle=None):
    cle = cle or identifiant(contenu)
    return {"cell_type": "markdown", "id": cle, "metadata": {}, "source": contenu}


def code(contenu, cle=None):
    return {**texte(contenu, cle), "cell_type": "code", "outputs": [], "execution_count": None}


def exercice(nom, numero, consigne="Cherchez.", redige=False):
    enonce = texte(f"### Exercice\u00a0{numero} · Titre {nom}\n\n{consigne}", f"enonce-{nom}")
    if redige:
        return [enonce, texte(INVITE, f"redaction-{nom}")]
    squelette = f'def {nom}(v):\n    """{consigne}"""\n    ...\n\nverifier("{nom}", {nom})'
    return [enonce, code(squelette, f"reponse-{nom}")]


def carnet(*cellules, chapitre="un"):
    neuf = {"cells": list(cellules), "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    sceller(neuf, chapitre)
    return neuf


def premier():
    return carnet(
        texte("# 1. Un"),
        texte("## 1.1. Sommes\n\nOn additionne des nombres."),
        code("n = 10"),
        *exercice("somme", "1.1"),
        *exercice("produit", "1.2"),
        texte("## 1.2. Preuves\n\nUne preuve se rédige avec soin, ligne après ligne."),
        code("pas = 0.1\nprint(pas, n)"),
        *exercice("preuve", "1.3", redige=True),
        *exercice("retire", "1.4"),
    )


def second(*suite):
    """Les sections sont permutées, récrites ou renommées ; un exercice part, un autre arrive."""
    return carnet(
        texte("# 1. Un"),
        texte("## 1.1. Démontrer\n\nUne preuve se rédige avec soin, ligne après ligne !"),
        code("pas = 0.2\nprint(pas, n)"),
        *exercice("preuve", "1.1", redige=True),
        texte("## 1.2. Sommes\n\nTout autre texte, entièrement récrit par l'auteur."),
        code("n = 10"),
        *exercice("nouveau", "1.2"),
        *exercice("somme", "1.3", "Autre consigne."),
        *exercice("produit", "1.4", "Autre consigne."),
        *suite,
    )


def rang(carnet, extrait):
    """Celui de la seule cellule qui a cet identifiant ou qui contient ce texte."""
    cellules = enumerate(carnet["cells"])
    (trouve,) = (r for r, c in cellules if c.get("id") == extrait or extrait in source(c))
    return trouve


def cellule(carnet, extrait):
    return carnet["cells"][rang(carnet, extrait)]


def ajouter(carnet, apres, nouvelle):
    carnet["cells"].insert(rang(carnet, apres) + 1, nouvelle)


def travaille():
    copie = premier()
    sortie = {"output_type": "stream", "name": "stdout", "text": "ma sortie"}
    cellule(copie, "reponse-somme").update(source=SOMME, outputs=[sortie])
    cellule(copie, "redaction-preuve").update(source="Ma preuve 🙂", attachments=IMAGE)
    cellule(copie, "reponse-retire")["source"] = "retire = 'ma trouvaille'"
    cellule(copie, "n = 10")["source"] = "n = 99"
    cellule(copie, "pas = 0.1")["source"] = "pas = 0.1  # ```trop petit```\nprint(pas, n)"
    ajouter(copie, "enonce-somme", code("import mon_outil", "a-moi-1"))
    ajouter(copie, "reponse-somme", code("somme([4, 5])", "a-moi-2"))
    ajouter(copie, "On additionne", texte("Note sur les sommes", "a-moi-3"))
    ajouter(copie, "Une preuve se", texte("Note sur les preuves", "a-moi-4"))
    return copie


class Poste:
    """Le dossier du cours chez un étudiant."""

    def __init__(self, racine, nom="un"):
        self.source, self.travail = racine / f"exercices/{nom}.ipynb", racine / "travail"
        self.copie = self.travail / self.source.name

    def garder(self, carnet, suffixe=""):
        chemin = self.copie.with_stem(self.copie.stem + suffixe)
        dossier.ecrire(chemin, json.dumps(carnet).encode())
        return chemin

    def lancer(self, cours=None):
        if cours:
            dossier.ecrire(self.source, json.dumps(cours).encode())
        self.phrases = dossier.preparer([self.source], self.travail)
        resultat = lire(self.copie)
        assert len({c["id"] for c in resultat["cells"]}) == len(resultat["cells"])
        nbformat.validate(resultat)
        return resultat

    def archives(self):
        return sorted(chemin.read_bytes() for chemin in self.travail.glob("anciens/*"))


@pytest.fixture
def poste(tmp_path):
    return Poste(tmp_path)


def test_une_copie_seulement_executee_suit_le_cours_sans_archive(poste):
    copie = poste.lancer(premier())
    assert poste.phrases == ["travail/un.ipynb : créé."]
    cellule(copie, "n = 10")["execution_count"] = 1
    copie["cells"].append(code(""))
    assert not est_modifie(poste.garder(copie))
    assert poste.lancer() == copie and poste.phrases == []
    assert poste.lancer(second()) == second()
    assert poste.phrases == ["travail/un.ipynb : mis à jour."] and poste.archives() == []


@pytest.mark.parametrize("editeur", ["jupyter", "windows", "colab"])
def test_chaque_travail_retrouve_sa_place(poste, editeur):
    copie = travaille()
    for c in copie["cells"]:
        if editeur == "windows":
            c["source"] = c["source"].replace("\n", "\r\n").splitlines(keepends=True)
        if editeur == "colab":
            c["metadata"]["id"] = c.pop("id")
    octets = json.dumps(copie, indent=1, ensure_ascii=False).encode()
    if editeur == "windows":
        octets = b"\xef\xbb\xbf" + octets.replace(b"\n", b"\r\n")
    dossier.ecrire(poste.copie, octets)

    apres = poste.lancer(second())
    assert poste.archives() == [octets]
    assert source(cellule(apres, "reponse-somme")) == SOMME
    assert cellule(apres, "reponse-somme")["outputs"][0]["text"] == "ma sortie"
    assert cellule(apres, "redaction-preuve")["attachments"] == IMAGE
    assert cellule(apres, "reponse-produit") == cellule(second(), "reponse-produit")
    assert cellule(apres, "n = 99")["id"] == identifiant("n = 10")
    for avant, suivante in (
        ("import mon_outil", "reponse-somme"),
        ("reponse-somme", "somme([4, 5])"),
        ("Tout autre texte", "Note sur les sommes"),
        ("Une preuve se", "Note sur les preuves"),
        ("pas = 0.2", "````python\npas = 0.1  # ```trop petit```"),
        ("Ma preuve 🙂", "à l’exercice «\u00a0Titre retire"),
        ("à l’exercice «\u00a0Titre retire", "ma trouvaille"),
    ):
        assert rang(apres, avant) + 1 == rang(apres, suivante), suivante
    assert cellule(apres, "trop petit")["cell_type"] == "markdown"
    assert len(apres["cells"]) == len(second()["cells"]) + 8

    avis = source(apres["cells"][1]).replace("\u00a0", " ")
    (archive,) = poste.travail.glob("anciens/*")
    for phrase in (
        f"(anciens/{archive.name})",
        "dans leur exercice : 2.",
        "renommées : 1.1. Démontrer.",
        "Nouveaux exercices : 1.2 · Titre nouveau.",
        "Exercices retirés : Titre retire.",
        "à relire : 1.3 · Titre somme.",
    ):
        assert phrase in avis


def test_une_seconde_mise_a_jour_ne_perd_ni_ne_repete_rien(poste):
    poste.garder(travaille())
    une_fois = poste.lancer(second())
    assert poste.lancer() == une_fois and poste.phrases == []
    deux_fois = poste.lancer(second(texte("Fin")))
    avant, apres = ([source(c) for c in fois["cells"][2:]] for fois in (une_fois, deux_fois))
    assert apres == [*avant, "Fin"]
    assert len(poste.archives()) == 2


def test_sans_identifiants_les_reponses_se_reconnaissent_et_la_lecon_n_est_pas_doublee(poste):
    copie = travaille()
    for c in copie["cells"]:
        del c["id"]
    poste.garder(copie)
    apres = poste.lancer(second())
    assert source(cellule(apres, "reponse-somme")) == SOMME
    assert rang(apres, "Ma preuve") == rang(apres, "enonce-preuve") + 1
    assert "On additionne" not in json.dumps(apres)


@pytest.mark.parametrize("identite", ["reponse-somme", "copie"])
@pytest.mark.parametrize("originale", [None, SOMME])
def test_une_cellule_de_reponse_dupliquee(poste, identite, originale):
    copie, variante = premier(), SOMME.replace("à moi", "variante")
    if originale:
        cellule(copie, "reponse-somme")["source"] = originale
    ajouter(copie, "reponse-somme", code(variante, identite))
    poste.garder(copie)
    apres = poste.lancer(second())
    assert source(cellule(apres, "reponse-somme")) == (originale or variante)
    assert rang(apres, variante) == rang(apres, "reponse-somme") + bool(originale)


def test_le_premier_carnet_publie_passe_dans_un_chapitre_entierement_recrit(tmp_path):
    poste, copie = Poste(tmp_path, "cercles"), json.loads(VERSION_1)
    assert [c["source"] for c in copie["cells"]].count([INVITE]) == 5
    for numero, c in enumerate(c for c in copie["cells"] if c["source"] == [INVITE]):
        c["source"] = f"Rédaction n° {numero}"
    reponses = [c for c in copie["cells"] if c["id"].startswith("reponse-")]
    reponses[0]["source"] = "# ma réponse"
    ajouter(copie, "import bilan, indice", code("bilan()  # en tête", "a-moi"))
    poste.garder(copie)
    noms = [c["id"].removeprefix("reponse-") for c in reponses[:2]]
    cours = carnet(
        texte("# 3. Cercles"),
        code("from tuteur import *", "mise-en-route"),
        *exercice("explorer_reseaux", "3.1", redige=True),
        *exercice(noms[1], "3.2"),
        *exercice(noms[0], "3.3"),
        chapitre="cercles",
    )
    apres = poste.lancer(cours)
    assert source(cellule(apres, "redaction-explorer_reseaux")) == "Rédaction n° 2"
    assert source(cellule(apres, reponses[0]["id"])) == "# ma réponse"
    assert cellule(apres, reponses[1]["id"]) == cellule(cours, reponses[1]["id"])
    for numero in (0, 1, 3, 4):
        assert "Votre réponse à" in source(apres["cells"][rang(apres, f"n° {numero}") - 1])
    assert rang(apres, "# en tête") == rang(apres, "mise-en-route") + 1
    assert len(apres["cells"]) == len(cours["cells"]) + 2 + 2 * 4


def deux_carnets(poste):
    ancien, recent = poste.garder(travaille()), premier()
    os.utime(ancien, (0, 0))
    cellule(recent, "reponse-somme")["source"] = "somme = 'plus récente'"
    cellule(recent, "reponse-produit")["source"] = "produit = 'seulement ici'"
    ajouter(recent, "enonce-somme", code("import mon_outil", "la-meme"))
    poste.garder(premier(), "-version-3")
    return sorted(chemin.read_bytes() for chemin in (ancien, poste.garder(recent, "-version-2")))


def test_les_doubles_des_anciennes_mises_a_jour_sont_reunis(poste):
    originaux = deux_carnets(poste)
    apres = poste.lancer(second())
    assert [chemin.name for chemin in poste.travail.glob("*.ipynb")] == ["un.ipynb"]
    assert poste.archives() == originaux
    assert rang(apres, "plus récente") == rang(apres, "reponse-somme") == rang(apres, SOMME) - 1
    assert cellule(apres, SOMME)["cell_type"] == "markdown"
    assert rang(apres, "seulement ici") == rang(apres, "reponse-produit")
    assert rang(apres, "import mon_outil") < rang(apres, "reponse-somme")


@pytest.mark.parametrize("etapes", range(5))
def test_une_mise_a_jour_interrompue_se_reprend(tmp_path, monkeypatch, etapes):
    temoin, poste = Poste(tmp_path / "temoin"), Poste(tmp_path)
    deux_carnets(temoin)
    attendu, originaux = temoin.lancer(second()), deux_carnets(poste)
    dossier.ecrire(poste.source, temoin.source.read_bytes())
    faites = []

    def fragile(operation):
        def tenter(*arguments):
            if len(faites) == etapes:
                raise KeyboardInterrupt
            faites.append(operation(*arguments))

        return tenter

    with monkeypatch.context() as panne, pytest.raises(KeyboardInterrupt):
        for nom in ("replace", "unlink"):
            panne.setattr(Path, nom, fragile(getattr(Path, nom)))
        poste.lancer()
    obtenu = poste.lancer()
    assert list(map(source, obtenu["cells"][2:])) == list(map(source, attendu["cells"][2:]))
    assert set(originaux) <= set(poste.archives())


@pytest.mark.parametrize("suffixe", ["-mes-reponses", "-mes-reponses (1)"])
def test_un_carnet_du_site_suit_le_cours_et_un_carnet_renomme_reste(poste, suffixe):
    du_site, renomme = poste.garder(travaille(), suffixe), poste.garder(travaille(), "-bis")
    assert poste.lancer(second()) == second()
    assert source(cellule(lire(du_site), "reponse-somme")) == SOMME
    assert rang(lire(du_site), "enonce-nouveau") and lire(renomme) == travaille()


@pytest.mark.parametrize(
    "contenu", [b"", b"{", b"[]", b"\xff\xfe", b'{"cells":[1]}', b'{"cells":{}}']
)
def test_un_fichier_illisible_est_garde_et_signale(poste, contenu):
    double = poste.copie.with_stem("un-version-2")
    for chemin in (poste.copie, double):
        dossier.ecrire(chemin, contenu)
        assert est_modifie(chemin)
    assert rang(poste.lancer(premier()), "était illisible") == 1
    assert poste.archives() == [contenu] == [double.read_bytes()]
    assert ["illisible" in phrase for phrase in poste.phrases] == [True, True]


def test_un_carnet_en_defaut_ne_touche_pas_sa_copie_et_n_arrete_pas_les_autres(tmp_path):
    postes = [Poste(tmp_path, nom) for nom in ("conflit", "bloque", "sain")]
    for poste in postes:
        poste.garder(travaille())
        dossier.ecrire(poste.source, json.dumps(second()).encode())
    conflit, bloque, sain = postes
    conflit.source.write_text("<<<<<<< HEAD")
    bloque.copie.unlink()
    bloque.copie.mkdir()
    phrases = dossier.preparer([poste.source for poste in postes], sain.travail)
    assert "exercices/conflit.ipynb est illisible" in phrases[0]
    assert "bloque.ipynb n'a pas pu" in phrases[1] and "avec votre travail" in phrases[2]
    assert lire(conflit.copie) == travaille()


GESTES = st.tuples(
    st.sampled_from(["ecrire", "ajouter", "dupliquer", "deplacer", "supprimer", "anonymer"]),
    st.integers(0, 99),
    st.integers(0, 99),
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(GESTES, max_size=10))
def test_quoi_que_l_etudiant_fasse_chaque_texte_survit_une_fois(gestes):
    copie = premier()
    cellules = copie["cells"]
    for numero, (geste, ici, la) in enumerate(gestes):
        ici, la, ajout = ici % len(cellules), la % len(cellules), f"\n# geste {numero}"
        if geste in ("ecrire", "dupliquer"):
            ecrite = {**cellules[ici], "source": cellules[ici]["source"] + ajout}
            cellules[ici : ici + (geste == "ecrire")] = [ecrite]
        elif geste == "ajouter":
            cellules.insert(ici, code(ajout, f"a-moi-{numero}"))
        elif geste == "anonymer":
            cellules[ici].pop("id", None)
        else:
            otee = cellules.pop(ici)
            cellules[la:la] = [otee] * (geste == "deplacer")
    ecrits = [source(c) for c in cellules if "# geste" in source(c)]
    tapes = "".join(ecrits).count("# geste")
    for cours in (second(), premier()):
        copie = Report(cours, [copie]).assembler("Avis")
        tout = "\n".join(map(source, copie["cells"]))
        assert all(ecrit in tout for ecrit in ecrits)
        assert tout.count("# geste") == tapes


def test_l_accueil_dit_ou_commencer_puis_ou_reprendre(tmp_path):
    postes = [Poste(tmp_path, nom) for nom in ("a", "b")]
    postes[0].lancer(carnet(texte("# 2. Suite")))
    postes[1].lancer(carnet(code("1"), texte("# 1. Début")))
    page = tmp_path / "travail" / accueil.NOM

    def publier():
        accueil.publier([poste.copie for poste in postes], page.parent)
        return page.read_text(encoding="utf-8")

    assert "Commencez ici\u00a0:** [1. Début](b.ipynb)" in publier()
    postes[0].garder({**lire(postes[0].copie), "cells": [texte("# 2. Suite"), code("x")]})
    assert "Reprenez ici\u00a0:** [2. Suite](a.ipynb)" in publier()
    os.utime(postes[1].garder({**lire(postes[1].copie), "cells": [code("y")]}), (9, 9))
    postes[1].lancer(carnet(texte("# 1. Autre début")))
    assert "Reprenez ici\u00a0:** [2. Suite](a.ipynb)" in publier()
    assert list(page.parent.glob("anciens/*.md")) == []
    page.write_bytes(annotee := page.read_bytes() + b"ma note")
    assert "ma note" not in publier() and annotee in postes[0].archives()


def test_la_commande_se_passe_de_toute_bibliotheque_et_dit_quoi_faire_sans_carnets(tmp_path):
    commande = [sys.executable, "-S", "-m", "edition.travail", "--racine", tmp_path]
    resultat = subprocess.run(commande, cwd=PROJET, capture_output=True, encoding="utf-8")
    assert resultat.stderr.startswith("Aucun carnet") and "make carnets" in resultat.stderr
