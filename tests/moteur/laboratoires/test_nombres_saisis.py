"""Un champ de laboratoire relit les nombres tels que la page les écrit."""

import random

IMPORT = 'import { lireNombre, nombre } from "./commun/texte.js";'


def test_tout_nombre_affiche_se_relit(node):
    hasard = random.Random(0)
    mantisses = [1, -1, *(hasard.randint(-9999, 9999) for _ in range(20))]
    valeurs = [float(f"{m}e{puissance}") for m in mantisses for puissance in range(-12, 13)]
    relus = node(f"{IMPORT} const sortie = entree.map((v) => lireNombre(nombre(v)));", valeurs)
    assert relus == valeurs


def test_ce_que_permet_un_clavier(node):
    attendus = {
        **{"0,5": 0.5, " .5 ": 0.5, "+2": 2, "−0,25": -0.25, "1\u202f000": 1000, "1 000,5": 1000.5},
        **dict.fromkeys(["3e-5", "3E−5", "3×10^-5", "3 x 10^(-5)", "3*10**-5"], 3e-5),
        "10^-3": 0.001,
        **dict.fromkeys(["", "vite", "10-5", "1,2,3", "0x10", "2²", "Infinity", "3·10", "e5"]),
    }
    lus = node(f"{IMPORT} const sortie = entree.map(lireNombre);", list(attendus))
    assert dict(zip(attendus, lus, strict=True)) == attendus
