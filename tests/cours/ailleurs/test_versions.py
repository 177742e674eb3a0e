"""Le cours s'installe et se construit sur chaque Python annoncé."""

import pytest

from outils.prerequis import PYTHONS
from tests.supports.ailleurs import UV, cloner, lancer, programme, trouver_python

pytestmark = pytest.mark.long

SYSTEMES = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
# Les noyaux de calcul d'un x86-64 sans AVX : d'autres ordres de sommation, pas de FMA.
AUTRE_PROCESSEUR = {"OPENBLAS_CORETYPE": "Nehalem", "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4"}
PYTHON_DE_GITHUB = "3.12"


@pytest.mark.parametrize("version", sorted(PYTHONS))
def test_un_clone_neuf_se_construit_dans_un_chemin_accentue_sous_lang_c(version, brouillon):
    clone = cloner(brouillon / "mon cours d'été")
    python = trouver_python(version, brouillon)
    lancer("make", "site", f"PYTHON={python}", dans=clone, LANG="C", LC_ALL="C")

    assert f"Python {version}." in lancer(clone / ".venv/bin/python", "--version")
    pages = {page.stem for page in clone.glob("_build/html/chapitres/*.html")}
    assert pages == {carnet.stem for carnet in clone.glob("exercices/*.ipynb")} != set()
    assert lancer("git", "status", "--porcelain", dans=clone) == ""
    if version == PYTHON_DE_GITHUB:
        lancer("make", "nbval", dans=clone, LC_ALL="C", **AUTRE_PROCESSEUR)


@pytest.mark.parametrize("systeme", SYSTEMES)
def test_chaque_systeme_a_toutes_ses_roues(systeme, tmp_path):
    for version in PYTHONS:
        plan = lancer(
            *(*UV, "pip", "install", "--dry-run", "--only-binary=:all:", "--target", tmp_path),
            *("--python-version", version, "--python-platform", systeme),
            *("-r", "requirements.txt", "-r", "requirements-dev.txt"),
            MACOSX_DEPLOYMENT_TARGET="14.0",
        )
        assert "+ jupyterlab==" in plan
        assert ("+ tensorflow" in plan) == (systeme != "x86_64-apple-darwin")


def test_les_verrous_suivent_leurs_sources(brouillon):
    clone = cloner(brouillon / "cours")
    lancer("make", "verrous", dans=clone)
    assert lancer("git", "diff", dans=clone) == ""


def test_le_workflow_passe_actionlint(brouillon):
    assert lancer(programme("actionlint", "actionlint", brouillon)) == ""
