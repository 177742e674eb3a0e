"""Traduit les formules de TeX en Typst : un seul appel à pandoc, pour les seules nouveautés."""

import json
import re
import subprocess
from pathlib import Path

from edition import ErreurEdition
from edition.fichiers import PROJET, ecrire, resumer_fichiers

_PANDOC = Path(__file__).with_name("pandoc.js")

# Ce que pandoc traduit mal : espaces fausses, virgule décimale et norme prises pour des signes.
_SIGNES = {
    "{,}": 'class("normal", \\,)',
    r"\|": 'class("normal", bar.v.double)',
    r"\!": "#h(-1em / 6)",
    r"\:": "med",
    r"\;": "thick",
}
_TAILLES = {"big": 105, "Big": 165, "bigg": 225, "Bigg": 285}
_DELIMITEURS = {
    ".": "zws",
    "(": "paren.l",
    ")": "paren.r",
    "[": "bracket.l",
    "]": "bracket.r",
    r"\{": "brace.l",
    r"\}": "brace.r",
    r"\langle": "chevron.l",
    r"\rangle": "chevron.r",
    **dict.fromkeys(("|", r"\lvert", r"\rvert"), "bar.v"),
    **dict.fromkeys((r"\|", r"\lVert", r"\rVert"), "bar.v.double"),
}
_A_PROTEGER = re.compile(
    r"\\\\"  # un saut de ligne, pour ne pas lire « \| » dans « \\| »
    # Sinon pandoc colle l'exposant au terme suivant : « (a)^2 3 » deviendrait « (a)^23 ».
    r"|(?P<base>[)\]|]|\\rvert)(?=\s*[\^_])"
    rf"|\\(?:(?P<taille>[bB]igg?)[lrm]?|(?P<cote>left|right))\s*"
    rf"(?P<delimiteur>{'|'.join(map(re.escape, _DELIMITEURS))})"
    r"|\\begin\{array\}\{(?P<gauche>[lcr]+)(?P<barre>\|[lcr]+)?\}|\\end\{array\}"
    rf"|(?P<signe>{'|'.join(map(re.escape, _SIGNES))})"
)
_CAS = re.compile(r"\\begin\{cases\}.*?\\end\{cases\}", re.DOTALL)
# Ce que pandoc omet sans prévenir.
_PERDU = re.compile(r"\\(?:hline|hdashline|tag|color|textcolor)\b|\\begin\{array\}")
_SUSPECT = re.compile(r"@\d+@|\\[^\w\s][\^_]")


def traduire(formules: dict[str, str], cache: Path) -> dict[str, str]:
    """Associe sa source Typst à chaque formule TeX, donnée avec le lieu où elle se trouve."""
    version = resumer_fichiers([Path(__file__), _PANDOC, PROJET / "package-lock.json"])
    try:
        connues: dict[str, str] = json.loads(cache.read_bytes())[version]
    except (OSError, ValueError, KeyError):
        connues = {}
    if nouvelles := {tex: lieu for tex, lieu in formules.items() if tex not in connues}:
        connues |= _convertir(nouvelles)
        ecrire(cache, json.dumps({version: connues}))
    return connues


def _convertir(formules: dict[str, str]) -> dict[str, str]:
    fragments: list[str] = []

    def proteger(trouve: re.Match[str]) -> str:
        r"""Remplace un passage par un `\text{@rang@}`, que pandoc laisse intact."""
        avant = ""
        if trouve["signe"]:
            fragments.append(_SIGNES[trouve["signe"]])
        elif trouve["cote"]:
            signe = _DELIMITEURS[trouve["delimiteur"]]
            fragments.append(f"lr({signe}" if trouve["cote"] == "left" else f"{signe})")
        elif trouve["base"]:
            fragments.append(f'class("closing", {_DELIMITEURS[trouve["base"]]})')
        elif trouve["taille"]:
            signe, taille = _DELIMITEURS[trouve["delimiteur"]], _TAILLES[trouve["taille"]]
            fragments.append(f"stretch({signe}, size: #{taille}%)")
        elif trouve["gauche"]:
            # pandoc n'espace pas les colonnes d'un array : on en fait une matrice sans parenthèses.
            avant = r"\begin{pmatrix}"
            barre = len(trouve["gauche"]) if trouve["barre"] else "none"
            fragments.append(f"delim: #none, augment: #{barre},")
        else:
            return trouve[0].replace("array", "pmatrix")
        return rf"{avant}\text{{@{len(fragments) - 1}@}}"

    def retablir(typst: str) -> str:
        typst = re.sub(r'(?<= upright\(") +| +(?="\) )', "", typst)  # Typst espace déjà le texte.
        marque = r'(?:upright\("@(\d+)@"\)|"@(\d+)@")'
        typst = re.sub(marque, lambda m: f" {fragments[int(m[1] or m[2])]}", typst)
        return re.sub(r'delim: "\(", +(?=delim)', "", typst)

    protegees = [_A_PROTEGER.sub(proteger, _espacer(tex)) for tex in formules]
    traductions, alertes = _pandoc(protegees)
    resultat = {}
    for (tex, lieu), protegee, typst in zip(formules.items(), protegees, traductions, strict=True):
        typst = retablir(typst)
        perdu = _PERDU.search(protegee)
        if perdu or protegee in alertes or _SUSPECT.search(typst) or typst[:1] != "$":
            cause = f"{perdu[0]} y serait perdu" if perdu else alertes.get(protegee, "pandoc")
            raise ErreurEdition(
                f"{lieu} : la formule « {tex} » ne peut pas être composée en PDF ({cause})."
            )
        resultat[tex] = typst[1:-1].strip()
    if alertes:
        raise ErreurEdition(f"pandoc signale un défaut dans les formules : {alertes}")
    return resultat


def _espacer(tex: str) -> str:
    """Rend aux alignements les espaces que TeX y met de lui-même."""
    tex = _CAS.sub(lambda cas: cas[0].replace("&", r"&\quad "), tex)
    return re.sub(r"(\\\\\s*&(?:\s*\\q?quad)?\s*[-+])", r"\1\\:", tex)


def _pandoc(formules: list[str]) -> tuple[list[str], dict[str, str]]:
    """Renvoie les traductions, dans l'ordre, et les alertes par formule."""
    blocs = [
        bloc
        for tex in formules
        for bloc in (
            {"t": "RawBlock", "c": ["typst", "@formule@"]},
            {"t": "Para", "c": [{"t": "Math", "c": [{"t": "InlineMath"}, tex]}]},
        )
    ]
    document = json.dumps({"pandoc-api-version": [1, 23, 1], "meta": {}, "blocks": blocs})
    try:
        sortie = subprocess.run(
            ["node", _PANDOC], input=document.encode(), capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError) as erreur:
        raise ErreurEdition(
            "pandoc, qui traduit les formules des PDF, ne démarre pas : vérifiez que Node 20 est "
            "installé, puis lancez « npm ci »."
        ) from erreur
    reponse = json.loads(sortie.stdout)
    if reponse["stderr"]:
        raise ErreurEdition(f"pandoc n'a pas traduit les formules : {reponse['stderr']}")
    alertes = {
        alerte.get("contents", ""): " ".join(re.findall("unexpected.*", alerte["pretty"]))
        or alerte["pretty"]
        for alerte in reponse["warnings"]
    }
    return [typst.strip() for typst in reponse["stdout"].split("@formule@")[1:]], alertes
