"""Met `travail/` à jour, puis ouvre JupyterLab, en français, sur sa page d'accueil."""

import argparse
import os
import sys
from pathlib import Path

from outils.lab import accueil, dossier

PROJET = Path(__file__).resolve().parents[2]
JUPYTER = Path(__file__).with_name("jupyter")


def _placer_en_tete(variable: str, chemin: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(chemin), os.environ.get(variable)]))


def ouvrir(travail: Path, options: list[str]) -> None:
    # Si Node est là, JupyterLab lui confie ses scripts dès l'import : sans cette borne, ils
    # hériteraient du « type: module » de notre package.json et empliraient l'écran d'erreurs.
    if (venv := Path(sys.prefix).resolve()).is_relative_to(PROJET):
        dossier.ecrire(venv / "package.json", b"{}\n")
    # Notre noyau charge `tuteur` dès son départ : celui du cours, plutôt qu'une copie installée.
    _placer_en_tete("JUPYTER_PATH", JUPYTER)
    _placer_en_tete("PYTHONPATH", PROJET)
    from jupyterlab.labapp import LabApp

    # Jupyter refuse le compte root, le seul qu'aient bien des conteneurs.
    conteneur = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={travail}",
            f"--LabApp.default_url=/lab/tree/{accueil.NOM}",
            f"--LabApp.app_settings_dir={JUPYTER}",
            "--LabApp.extension_manager=readonly",  # l'autre interroge PyPI
            *conteneur,
            *options,
        ]
    )


def main() -> None:
    analyseur = argparse.ArgumentParser(
        prog="python -m edition.travail",
        description="Ouvre vos carnets dans JupyterLab, qui reçoit les autres options.",
    )
    analyseur.add_argument("--racine", type=Path, default=PROJET)
    arguments, options = analyseur.parse_known_args()
    racine = arguments.racine.resolve()
    sources, travail = sorted(racine.glob("exercices/*.ipynb")), racine / "travail"
    if not sources:
        raise SystemExit(f"Aucun carnet dans {racine / 'exercices'} : lancez « make carnets ».")
    try:
        for phrase in dossier.preparer(sources, travail):
            print(phrase)
        accueil.publier([travail / source.name for source in sources], travail)
    except OSError as erreur:
        raise SystemExit(f"Impossible de préparer travail/ : {erreur}") from None
    print("JupyterLab démarre ; pour l'arrêter, tapez deux fois Ctrl+C ici.", flush=True)
    ouvrir(travail, options)


if __name__ == "__main__":
    main()
