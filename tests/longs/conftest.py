import shutil

import pytest


@pytest.fixture
def brouillon(tmp_path):
    """Un dossier effacé après le test : chaque environnement pèse jusqu'à 3 Go."""
    yield tmp_path
    shutil.rmtree(tmp_path)
