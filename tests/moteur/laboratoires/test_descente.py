"""Le modèle du laboratoire `descente`, comparé à NumPy."""

import numpy as np
import pytest

CAS = {
    ("tailles", False, 1e-4, 1000): "divergence",
    ("tailles", False, 3.34e-5, 10000): "divergence",
    ("tailles", False, 3e-5, 1000): "lenteur",
    ("tailles", True, 0.5, 1): "convergence",
    ("tailles", True, 0.1, 100): "convergence",
    ("tailles", True, 0.999, 100): "rebonds",
    ("tailles", True, 1, 100): "oscillation",
    ("tailles", True, 1.01, 100): "divergence",
    ("heures", False, 0.03, 1000): "convergence",
    ("heures", False, 0.038, 100): "rebonds",
    ("heures", True, 1, 7): "oscillation",
    ("bieres", False, 0.05, 10): "lenteur",
    ("bieres", False, 0.05, 500): "convergence",
}


@pytest.fixture(scope="module")
def descentes(node, contenu):
    resultats = node(
        """
        import { Cuvette } from "./descente/modele.js";
        const sortie = entree.cas.map(([nom, standardiser, pas, iterations]) => {
          const cuvette = new Cuvette(entree.series[nom].x, entree.series[nom].y, standardiser);
          return {
            ...cuvette,
            ...cuvette.diagnostiquer(pas, iterations),
            trajet: cuvette.descendre(pas, iterations).map(({ a, b, mse }) => [a, b, mse]),
            ellipse: cuvette.ellipse(5, 12),
          };
        });
        """,
        {"series": contenu("descente"), "cas": list(CAS)},
    )
    return dict(zip(CAS, resultats, strict=True))


@pytest.mark.parametrize("cas", CAS, ids=str)
def test_la_descente_suit_numpy(descentes, contenu, cas):
    nom, standardiser, pas, iterations = cas
    x, y = (np.array(contenu("descente")[nom][axe], float) for axe in "xy")
    if standardiser:
        x = (x - x.mean()) / x.std()
    X = np.column_stack([x, np.ones_like(x)])
    hessienne = 2 * X.T @ X / len(y)
    page = descentes[cas]

    def mse(w):
        return np.mean((X @ w - y) ** 2)

    w = np.zeros(2)
    for etape in page["trajet"][:100]:
        assert etape == pytest.approx([*w, mse(w)], rel=1e-8, abs=1e-9)
        w = w - pas * 2 * X.T @ (X @ w - y) / len(y)

    optimum = np.polyfit(x, y, 1)
    assert list(page["minimum"].values()) == pytest.approx([*optimum, mse(optimum)])
    assert page["pasLimite"] == pytest.approx(2 / np.linalg.eigvalsh(hessienne).max())
    assert page["conditionnement"] == pytest.approx(np.linalg.cond(hessienne))
    assert [mse(point) for point in page["ellipse"]] == pytest.approx([mse(optimum) + 5] * 13)

    assert page["issue"] == CAS[cas]
    proches = [k for k, etape in enumerate(page["trajet"]) if etape[2] <= 1.001 * mse(optimum)]
    assert proches[:1] == ([page["necessaires"]] if page["issue"] == "convergence" else [])
    assert len(page["trajet"]) == iterations + 1 or page["issue"] == "divergence"


def test_les_tailles_donnent_les_valeurs_du_cours(descentes):
    explosion = descentes["tailles", False, 1e-4, 1000]
    assert explosion["facteur"] == pytest.approx(-4.99, abs=0.005)
    assert explosion["pasLimite"] == pytest.approx(3.3374e-5, rel=1e-4)
    assert np.isfinite(np.array(explosion["trajet"], float)).all()
    assert descentes["tailles", False, 3e-5, 1000]["trajet"][-1][2] == pytest.approx(
        36.69, abs=0.005
    )
    assert descentes["tailles", True, 0.5, 1]["trajet"][1][2] == pytest.approx(491 / 825)
