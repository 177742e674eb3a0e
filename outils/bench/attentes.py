"""Ce qu'attendent un étudiant et un enseignant."""

import json
import time
from collections.abc import Iterator

from edition.execution import lire_carnet

from edition.reglages import Livre
from outils.bench.constructions import chapitre_keras, execution
from outils.bench.lecture import visiter
from outils.bench.mesure import Mesure, editer, python
from outils.chromium import chromium

_IMPORT = "import time; t = time.perf_counter(); import tuteur; print(time.perf_counter() - t)"
# La cellule du chapitre qui définit `entrainer`, puis le même réseau entraîné sans précaution.
_KERAS = """
import json, time
from sklearn.model_selection import train_test_split
from tuteur import carnet, donnees
carnet.panne_de_tensorflow()  # importe TensorFlow avec les réglages des carnets
{definition}
X, X_test, y, y_test = donnees.decouper(*donnees.cercles())

def ordinaire():
    keras.utils.set_random_seed(42)
    cachees = [keras.layers.Dense(4, activation="tanh") for _ in range(2)]
    sortie = keras.layers.Dense(1, activation="sigmoid")
    reseau = keras.Sequential([keras.Input((2,)), *cachees, sortie])
    reseau.compile(keras.optimizers.Adam(0.01), "binary_crossentropy", metrics=["accuracy"])
    reseau.fit(X, y, batch_size=64, epochs=300, validation_split=0.2, verbose=0)
    return reseau

mesures = []
for entrainement in (lambda: entrainer(X, y)[0], ordinaire):
    debut = time.perf_counter()
    reseau = entrainement()
    mesures.append([time.perf_counter() - debut, reseau.evaluate(X_test, y_test, verbose=0)[1]])
print(json.dumps(mesures))
"""


def mesurer(livre: Livre) -> Iterator[Mesure]:
    yield from _keras(livre)
    for chapitre in livre.chapitres:
        lente = max(execution(livre, chapitre)["durees"])
        yield Mesure(f"`{chapitre.nom}` : cellule la plus lente", "s", lente)
    yield Mesure("`import tuteur`", "s", float(python("-c", _IMPORT)[1]))
    yield from _verifications(livre)
    yield Mesure("`make pdf`, chapitres déjà exécutés", "s", editer(livre, "pdf")[0])
    yield Mesure("`make pdf`, sans changement", "s", editer(livre, "pdf")[0])
    for n in ("30", "300"):
        yield Mesure(f"`make variantes N={n}`", "s", editer(livre, "variantes", N=n, GRAINE=n)[0])


def _keras(livre: Livre) -> Iterator[Mesure]:
    chapitre = chapitre_keras(livre)
    definition = next(c.source for c in lire_carnet(chapitre).cells if "def entrainer(" in c.source)
    notre, ordinaire = json.loads(python("-c", _KERAS.format(definition=definition))[1])
    yield Mesure("Un entraînement, face à 300 époques ordinaires", "s", notre[0], ordinaire[0])
    yield Mesure("… son exactitude de test", "", notre[1], ordinaire[1])
    duree = execution(livre, chapitre)["duree"]
    yield Mesure("Le chapitre Keras, face à deux fois 300 époques", "s", duree, 2 * ordinaire[0])


def _verifications(livre: Livre) -> Iterator[Mesure]:
    with chromium() as navigateur, visiter(navigateur, livre, bride=False) as (page, _):
        page.goto(f"{livre.chapitres[0].docname}.html")
        zones = page.locator('.reponse[data-sorte="code"]').all()
        for zone, libelle in zip(zones, ("Première vérification", "La suivante"), strict=False):
            zone.scroll_into_view_if_needed()
            zone.locator(".cm-content").fill(
                f"def {zone.get_attribute('data-reponse')}(*_): return 1"
            )
            debut = time.perf_counter()
            zone.get_by_role("button", name="Vérifier").click()
            page.wait_for_function(
                "z => z.innerText.includes('Attendu')", arg=zone.element_handle()
            )
            yield Mesure(f"{libelle} dans la page, sans bridage", "s", time.perf_counter() - debut)
