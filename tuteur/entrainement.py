"""L'entraînement d'un petit réseau, tel que le chapitre des cercles l'enseigne, en plus rapide.

Sur quelques centaines d'exemples, Keras passe plus de temps à relancer chaque époque qu'à calculer.
Un flot continu de lots lui évite cette attente, sans rien changer à la méthode.
"""

from collections.abc import Sequence
from typing import Any

import keras
import tensorflow as tf
from sklearn.model_selection import train_test_split

Historique = dict[str, list[float]]


def empiler(entrees: int, couches: Sequence[int], activation: str | None) -> Any:
    """Des couches cachées de même activation, puis une unité sigmoïde."""
    cachees = [keras.layers.Dense(unites, activation=activation) for unites in couches]
    sortie = keras.layers.Dense(1, activation="sigmoid")
    return keras.Sequential([keras.Input(shape=(entrees,)), *cachees, sortie])


def ajuster(reseau: Any, X: Any, y: Any, epoques: int = 60, patience: int = 10) -> Historique:
    """Adam au pas 0,01, lots de 64, arrêt précoce sur un cinquième des exemples."""
    X_pas, X_val, y_pas, y_val = train_test_split(X, y, test_size=0.2, random_state=42, stratify=y)
    lots = tf.data.Dataset.from_tensor_slices((X_pas, y_pas)).shuffle(len(y_pas)).batch(64)
    reseau.compile(
        optimizer=keras.optimizers.Adam(learning_rate=0.01),
        loss="binary_crossentropy",
        metrics=["accuracy"],
        steps_per_execution=len(lots),
    )
    suivi = reseau.fit(
        lots.repeat(),
        epochs=epoques,
        steps_per_epoch=len(lots),
        shuffle=False,
        validation_data=tf.data.Dataset.from_tensors((X_val, y_val)),
        callbacks=[keras.callbacks.EarlyStopping(patience=patience, restore_best_weights=True)],
        verbose=0,
    )
    return dict(suivi.history)


def entrainer(
    X: Any,
    y: Any,
    couches: Sequence[int] = (4, 4),
    activation: str | None = "tanh",
    epoques: int = 60,
    patience: int = 10,
    graine: int = 42,
) -> tuple[Any, Historique]:
    """Renvoie un réseau entraîné sur (X, y) et ses mesures, époque par époque."""
    keras.utils.set_random_seed(graine)
    reseau = empiler(X.shape[1], couches, activation)
    return reseau, ajuster(reseau, X, y, epoques, patience)
