"""Ce qui met une page à l'épreuve : tableaux trop grands, images, notes dans les titres."""

import io

import pytest
from PIL import Image

from edition import ErreurEdition

GAUCHE, DROITE, BAS = 68, 528, 68  # Les limites du texte sur la page, en points.


def rangee(balise, cases):
    return f"<tr>{''.join(f'<{balise}>{case}</{balise}>' for case in cases)}</tr>"


def tableau(colonnes, lignes):
    """Comme en écrit pandas : un en-tête, puis un index en tête de chaque ligne."""
    entete = rangee("th", ["", *(f"mesure_{x}_mm" for x in range(colonnes))])
    corps = "".join(
        rangee("td", (f"c{x}l{y}." for x in range(colonnes))).replace("<tr>", f"<tr><th>n{y}.</th>")
        for y in range(lignes)
    )
    return f"<table><thead>{entete}</thead><tbody>{corps}</tbody></table>"


def test_un_tableau_large_et_long_garde_toutes_ses_cases(imprimer):
    imprime = imprimer(f"# Titre\n\n{tableau(20, 70)}\n")
    assert all(f"c{x}l{y}." in imprime for x in range(20) for y in range(70))
    assert imprime.texte.count("n69.") == 1 + imprime.texte.count("Colonnessuivantes") > 1
    assert all(GAUCHE <= m.x < DROITE - 15 and m.y > BAS for m in imprime.morceaux)
    assert min(m.corps for m in imprime.morceaux) >= 7.5
    entetes = [page.extract_text().count("mesure_0_mm") for page in imprime.lecteur.pages]
    assert entetes[:2] == [1, 1]


def test_cases_fusionnees_largeurs_et_blocs(imprimer):
    imprime = imprimer("""# Titre

<table>
<tr><th colspan="2">chapeau</th><th><a href="https://exemple.invalid">lien</a></th></tr>
<tr><td rowspan="9">haute</td><td>milieu</td><td>bord</td></tr>
<tr><td><ul><li>dessous</li></ul></td></tr>
</table>

```{list-table} Largeurs
:widths: 3 1
:stub-columns: 1

* - large
  - étroite
```
""")
    assert imprime["haute"].x < imprime["milieu"].x <= imprime["dessous"].x < imprime["bord"].x
    assert "Bold" in imprime["chapeau"].police and "Bold" in imprime["large"].police
    assert imprime["étroite"].x - imprime["large"].x == pytest.approx(0.75 * 459, abs=1)
    traits = imprime.lecteur.pages[0].get_contents().get_data().count(b"\nS\n")
    assert traits == 1 + 3 + 2  # sous le titre ; autour de chaque tableau, et sous l'en-tête
    assert "Tableau 1.1 — Largeurs".lower().replace(" ", "") in imprime.texte.lower()


def test_un_bloc_plus_haut_que_la_page_continue_sur_la_suivante(imprimer):
    def long(nom):
        return "\n\n".join(f"{nom}{rang}." for rang in range(70))

    noms = ("note", "enonce", "case")
    imprime = imprimer(
        f"# Titre\n\n:::{{note}}\n{long('note')}\n:::\n\n:::{{exercise}}\n{long('enonce')}\n:::\n\n"
        f"<table><tr><td>\n\n{long('case')}\n\n</td></tr></table>\n"
    )
    assert all(imprime[f"{nom}69."].page > imprime[f"{nom}0."].page for nom in noms)
    assert min(m.y for m in imprime.morceaux) > BAS


def damier(sorte):
    Image.new("RGB", (200, 100), "teal").save(flux := io.BytesIO(), sorte)
    return flux.getvalue()


def test_chaque_format_d_image_a_sa_taille(imprimer):
    formats = {"a.png": "png", "b.jpg": "jpeg", "c.gif": "gif", "d.webp": "webp", "e.png": "jpeg"}
    fichiers = {f"chapitres/{nom}": damier(sorte) for nom, sorte in formats.items()}
    fichiers["chapitres/f.svg"] = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">'
        '<text y="50" font-family="DejaVu Sans">vecteur</text></svg>'
    )
    imprime = imprimer(
        "# Titre\n\n"
        + "".join(f"![Un aplat]({nom})\n\n" for nom in (*formats, "f.svg"))
        + "```{image} a.png\n:width: 50%\n```\n\nOu :\n\n```{image} a.png\n:width: 5000px\n```\n\n"
        + 'Avant <img src="a.png" width="20" alt="Une icône"> après.\n',
        fichiers,
    )
    largeurs = []

    def noter(operateur, _, repere, __):
        largeurs.extend([round(repere[0])] * (operateur == b"Do"))

    for page in imprime.lecteur.pages:
        page.extract_text(visitor_operand_before=noter)
    assert largeurs == [102] * 5 + [230, 459, 10]
    assert "vecteur" in imprime and imprime["Avant"].y == imprime["après"].y


def test_un_titre_peut_porter_note_lien_et_formule(imprimer):
    imprime = imprimer(
        "# Titre[^a] et [site](https://exemple.invalid/x)\n\n(ici)=\n## $x^2$\n\n"
        "## Voir {ref}`plus haut <ici>`\n\nDeux fois[^b][^b].\n\n"
        "[^a]: Remarque-du-titre.\n[^b]: Encore {index}`un mot`.\n",
        nom="cours-corrige.pdf",
    )
    assert imprime["Remarque-du-titre"].page == imprime["https://exemple.invalid/x"].page == 2
    assert imprime.lecteur.outline[0].title == "1 Titre et site"


def test_une_figure_sans_image_et_un_titre_sans_texte(imprimer):
    imprime = imprimer(
        "# Titre\n\n## ![Un aplat](a.png)\n\n<figure><table><tr><td>dedans</td></tr></table>"
        "<figcaption>dessous</figcaption></figure>\n",
        {"chapitres/a.png": damier("png")},
    )
    assert imprime["aplat"].y > imprime["dedans"].y > imprime["dessous"].y


def test_code_numerote_et_surligne(imprimer):
    code = "```{code-block} python\n:lineno-start: 99\n%s\nun = 'a'\n\nif deux: pass\n```\n"
    simple, surligne = (imprimer("# Titre\n\n" + code % o) for o in ("", ":emphasize-lines: 3\n"))
    assert "99 un = 'a' 100 101 if deux: pass" in simple
    assert simple["if"].encre != simple["deux"].encre
    jaune = b"0.99215686 0.93333334 0.6901961"
    traces = (i.lecteur.pages[0].get_contents().get_data() for i in (simple, surligne))
    assert [jaune in trace for trace in traces] == [False, True]


def test_les_emojis_s_impriment_partout(imprimer):
    imprime = imprimer(
        "# Départ 🚀\n\n**Gras 🙈**, ⚠️ 👩‍🔬 🇫🇷 1️⃣ et $\\text{🎯}$.\n\n"
        "```text\n✅ fait\x08\x1b\n```\n"
    )
    assert all(signe in imprime for signe in "🚀🙈⚠🔬🎯✅")


def test_tous_les_signes_absents_sont_dits_ensemble(imprimer):
    with pytest.raises(ErreurEdition) as erreur:
        imprimer(
            "# Titre\n\nθ, ⚠️, 👩‍🔬 et 漢\n\n```text\n字 漢\n```\n\n"
            "Bien.\n\n- Une liste\n- $\\text{語}$\n"
        )
    fautes = [faute.split(" ; ")[0] for faute in str(erreur.value).splitlines()]
    assert fautes == [
        f"chapitres/essai.md:{ligne} : aucune police des PDF ne contient « {signes} »"
        for ligne, signes in ((3, "漢"), (5, "字 漢"), (12, "語"))
    ]


def test_une_image_abimee_est_situee(imprimer):
    with pytest.raises(ErreurEdition, match=r"^chapitres/essai\.md:5 : .* en PNG\.$"):
        imprimer("# Titre\n\nTexte.\n\n![Abîmée](a.png)\n", {"chapitres/a.png": damier("png")[:60]})
