"""D'autres bonnes réponses passent ; les fautes courantes reçoivent le bon message."""

import math
import statistics
from fractions import Fraction

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from tuteur import acquis, donnees


def ecarts(x, y, a, b):
    return a * np.array(x) + b - np.array(y)


def gradient(x, y, a, b):
    return 2 * np.array([ecarts(x, y, a, b) @ x, ecarts(x, y, a, b).sum()]) / len(x)


def compter(x, y):
    if len(x) != len(y) or all(v == x[0] for v in x):
        raise ValueError
    return len(y)


def compter_par_la_variance(seuil):
    def compter_exemples(x, y):
        if not x or len(x) != len(y) or sum((v - sum(x) / len(x)) ** 2 for v in x) <= seuil:
            raise ValueError
        return len(x)

    return compter_exemples


def descente(x, y, alpha, iterations):
    trajet = np.zeros((iterations + 1, 2))
    for t in range(iterations):
        trajet[t + 1] = trajet[t] - alpha * gradient(x, y, *trajet[t])
    return trajet


def descente_decalee(x, y, alpha, iterations):
    a, b, trajet = 0, 0, [(0, 0)]
    for _ in range(iterations):
        a = a - alpha * gradient(x, y, a, b)[0]
        b = b - alpha * gradient(x, y, a, b)[1]
        trajet.append((a, b))
    return trajet


def epoque(facteur):
    def epoque_stochastique(x, y, a, b, alpha):
        w = np.array([a, b])
        for u, v in zip(x, y, strict=True):
            w = w - facteur * alpha * (w @ [u, 1] - v) * np.array([u, 1])
        return w

    return epoque_stochastique


def pivot(choix=abs, seuil=lambda A: 1e-12 * np.abs(A).max()):
    def gauss_jordan(A, v):
        M = np.column_stack([A, v]).astype(float)
        for k in range(len(M)):
            p = k + np.argmax(choix(M[k:, k]))
            M[[k, p]] = M[[p, k]]
            if abs(M[k, k]) <= seuil(A):
                raise ValueError("singulière")
            ligne = M[k] / M[k, k]
            M -= np.outer(M[:, k], ligne)
            M[k] = ligne
        return M[:, -1]

    return gauss_jordan


def par_indices(relire_pivot=False, relire_facteur=False, seuil_sur_m=False):
    def gauss_jordan(A, v):
        n = len(A)
        M = [A[i] + [v[i]] for i in range(n)]
        seuil = 1e-12 * max(abs(c) for ligne in (M if seuil_sur_m else A) for c in ligne)
        for k in range(n):
            p = max((abs(M[i][k]), -i) for i in range(k, n))[1]
            M[k], M[-p] = M[-p], M[k]
            diviseur = M[k][k]
            if abs(diviseur) <= seuil:
                raise ValueError("singulière")
            for j in range(n + 1):
                M[k][j] /= M[k][k] if relire_pivot else diviseur
            for i in set(range(n)) - {k}:
                facteur = M[i][k]
                for j in range(n + 1):
                    M[i][j] -= (M[i][k] if relire_facteur else facteur) * M[k][j]
        return [ligne[n] for ligne in M]

    return gauss_jordan


def loo(ajuster, x, y, degre, sans=lambda v, j: v[:j] + v[j + 1 :]):
    modeles = [ajuster(sans(x, j), sans(y, j), degre) for j in range(len(x))]
    return np.mean([(Polynomial(w)(u) - v) ** 2 for w, u, v in zip(modeles, x, y, strict=True)])


def par_remove(x, y, degre):
    def sans(valeurs, j):
        copie = valeurs[:]
        copie.remove(valeurs[j])
        return copie

    return loo(acquis.regression_stable, x, y, degre, sans)


def normales(x, y, degre):
    X = np.vander(np.array(x, dtype=float), degre + 1, increasing=True)
    return np.linalg.inv(X.T @ X) @ X.T @ y


def par_le_binome(x, y, degre):
    centre, rayon = (max(x) + min(x)) / 2, (max(x) - min(x)) / 2
    c = acquis.regression_polynomiale([(v - centre) / rayon for v in x], y, degre)
    return [
        sum(c[k] * math.comb(k, i) * (-centre) ** (k - i) / rayon**k for k in range(i, degre + 1))
        for i in range(degre + 1)
    ]


def validation(cacher):
    def erreur_loo(x, y, degre):
        gardes = [[i for i in range(len(x)) if i != j or not cacher] for j in range(len(x))]
        modeles = [Polynomial.fit(np.take(x, g), np.take(y, g), degre) for g in gardes]
        return np.mean([(p(u) - v) ** 2 for p, u, v in zip(modeles, x, y, strict=True)])

    return erreur_loo


def r2(y, y_pred):
    return 1 - np.mean(np.subtract(y, y_pred) ** 2) / np.var(y)


def bruite(bruit):
    return lambda f, x, sigma, graine: f(x) + bruit(np.random.default_rng(graine), sigma, len(x))


def normal(graine, sigma, m):
    return np.random.RandomState(graine).normal(0, sigma, m)


def erreur(x, y, x_juge, y_juge, degre):
    return np.mean((np.polyval(np.polyfit(x, y, degre), x_juge) - y_juge) ** 2)


def densites(y, p, sigma):
    return np.exp(-((y - p) ** 2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def ecart_de_rang(rang):
    return lambda y, y_pred, p: sorted(abs(y - y_pred))[rang(p / 100, len(y)) - 1]


JUSTES = [
    ("simuler", bruite(lambda h, sigma, m: np.array([h.normal(0, sigma) for _ in range(m)]))),
    ("simuler", lambda f, x, sigma, g: list(f(x) + normal(g, sigma, len(x)))),
    ("deux_erreurs", lambda x, y, u, v, d: [erreur(x, y, x, y, d), erreur(x, y, u, v, d)]),
    ("biais_et_variance", lambda P, f: (np.mean((P - f).mean(0) ** 2), P.var(0).mean())),
    (
        "log_vraisemblance_normale",
        lambda y, p, s: -len(y) / 2 * (np.log(2 * np.pi * s**2) + np.mean((y - p) ** 2) / s**2),
    ),
    ("demi_largeur", ecart_de_rang(lambda part, m: math.ceil(part * (m + 1)))),
    ("projection_a_la_main", "4 ; 3 ; 1"),
    ("coefficients_jumeaux", (-0.1, 0.21)),
    ("choisir_le_remede", "3, 5, 1, 4, 2"),
    ("moyenne", lambda v: sum(v) / len(v)),
    ("moyenne", np.mean),
    ("predire", lambda x, a, b: a * np.array(x) + b),
    ("mse_a_la_main", "3/2"),
    ("mse", lambda x, y, a, b: np.mean(ecarts(x, y, a, b) ** 2)),
    ("mse", lambda x, y, a, b: ((a * x + b - y) ** 2).mean()),
    ("droite_a_la_main", "1,4 ; 0,9"),
    ("droite_a_la_main", [Fraction(7, 5), Fraction(9, 10)]),
    ("compter_exemples", compter),
    ("regression_lineaire", lambda x, y: np.polyfit(x, y, 1)),
    ("gradient_mse", gradient),
    ("descente_gradient", descente),
    ("pas_sur_parabole", "1/10 ; 1/5"),
    ("standardiser", lambda x: (x - np.mean(x)) / np.std(x)),
    ("retour_aux_unites", lambda a, b, c, s: [a / s, (b * s - a * c) / s]),
    ("seuil_de_stabilite", 4 / (9 + 61**0.5)),
    ("correlation", lambda x, y: np.corrcoef(x, y)[0, 1]),
    ("equation_cartesienne", (75, 28, 497)),
    ("equation_cartesienne", np.array([-150, -56, -994])),
    ("r2", r2),
    ("lire_les_residus", [2, 4, 3, 1]),
    ("lire_les_residus", "2;4;3;1"),
    ("lire_les_residus", "2, 4, 3, 1"),
    ("equation_cartesienne", "75;28;497"),
    ("gauss_jordan", par_indices()),
    ("erreur_loo", lambda x, y, d: loo(acquis.regression_stable, x, y, d)),
    ("horner", lambda w, x: np.polyval(w[::-1], x)),
    ("vandermonde", lambda x, d: np.vander(x, d + 1, increasing=True)),
    ("transposee", lambda A: list(zip(*A, strict=True))),
    ("produit_matriciel", lambda A, B: np.array(A) @ B),
    ("inverse_2x2", np.linalg.inv),
    ("gauss_jordan", pivot()),
    ("regression_polynomiale", normales),
    ("regression_polynomiale", lambda x, y, d: np.polyfit(x, y, d)[::-1]),
    ("regression_stable", par_le_binome),
    ("regression_stable", lambda x, y, d: Polynomial.fit(x, y, d).convert().coef),
    ("erreur_loo", validation(cacher=True)),
    ("mse_numpy", lambda X, y, a, b: np.mean((a * X + b - y.reshape(-1, 1)) ** 2)),
    ("regression_multiple", lambda X, y: np.linalg.pinv(np.insert(X, 0, 1, axis=1)) @ y),
    ("epoque_stochastique", epoque(2)),
    ("pente_inverse", "2"),
]

FAUSSES = [
    ("simuler", bruite(lambda h, sigma, m: h.normal(0, sigma, m).round(1)), "un arrondi"),
    ("droite_a_la_main", (7, 5), "en déduire a"),
    (
        "deux_erreurs",
        lambda x, y, u, v, d: (len(x) * erreur(x, y, x, y, d), len(u) * erreur(x, y, u, v, d)),
        "sommes de carrés",
    ),
    ("biais_et_variance", lambda P, f: ((P.mean(0) - f) ** 2, P.var(0)), "valeur par abscisse"),
    ("biais_et_variance", lambda P, f: (np.mean((P.mean() - f) ** 2), P.var()), "par colonne"),
    ("descente_gradient", lambda x, y, pas, n: descente(x, y, pas, max(n - 1, 0)), "dernière"),
    (
        "log_vraisemblance_normale",
        lambda y, p, s: -np.sum(np.log(s * np.sqrt(2 * np.pi)) + (y - p) ** 2 / 2 * s**2),
        "parenthèses",
    ),
    ("simuler", bruite(lambda h, sigma, m: h.normal(0, sigma)), "un tirage par abscisse"),
    ("simuler", bruite(lambda h, sigma, m: h.normal(0, sigma**2, m)), "plus petit"),
    ("simuler", bruite(lambda h, sigma, m: h.normal(0, sigma**0.5, m)), "plus grand"),
    ("simuler", bruite(lambda h, sigma, m: h.normal(0, 0.3, m)), "`sigma` nul"),
    ("simuler", bruite(lambda h, sigma, m: sigma * h.random(m)), "nuls en moyenne"),
    ("simuler", bruite(lambda h, s, m: s * 3**0.5 * h.uniform(-1, 1, m)), "loi normale"),
    ("simuler", bruite(lambda h, sigma, m: np.sort(h.normal(0, sigma, m))), "indépendants"),
    ("simuler", lambda f, x, sigma, g: f(x) + normal(0, sigma, len(x)), "servez-vous de `graine`"),
    ("simuler", lambda f, x, sigma, g: f(x) + normal(g or None, sigma, len(x)), "la graine 0"),
    ("simuler", lambda f, x, sigma, g: np.sin(x) + normal(g, sigma, len(x)), "retrouver `f(x)`"),
    (
        "deux_erreurs",
        lambda x, y, u, v, d: (erreur(x, y, x, y, d), erreur(u, v, u, v, d)),
        "Vous réajustez",
    ),
    ("biais_et_variance", lambda P, f: (np.mean((P - f) ** 2), P.var(0).mean()), "avant d'élever"),
    ("biais_et_variance", lambda P, f: (np.mean((P.mean(0) - f) ** 2), P.var()), "par colonne"),
    ("log_vraisemblance_normale", lambda *a: np.log(densites(*a).prod()), "trop petit"),
    ("log_vraisemblance_normale", lambda *a: np.log(densites(*a)).sum(), "trop petit"),
    ("demi_largeur", ecart_de_rang(lambda part, m: math.ceil(part * m)), "m + 1"),
    ("demi_largeur", ecart_de_rang(lambda part, m: int(part * (m + 1)) + 1), "Attendu"),
    ("demi_largeur", ecart_de_rang(lambda part, m: round(part * (m + 1))), "Attendu"),
    ("projection_a_la_main", (2, -3, 1), "résidus"),
    ("coefficients_jumeaux", (1, 0.1), "négatif"),
    ("coefficients_jumeaux", (-1, 30), "ne prédit pas 5"),
    ("choisir_le_remede", (3, 5, 1, 2, 4), "(d)"),
    ("moyenne", lambda v: sum(v) // len(v), "division entière"),
    ("moyenne", lambda v: sum(v[1:]) / len(v), "premier élément"),
    ("moyenne", lambda v: print(sum(v) / len(v)), "`print`"),
    ("moyenne", statistics.median, "médiane"),
    ("predire", lambda x, a, b: [a * v for v in x], "oubliez `b`"),
    ("mse_a_la_main", 6, "somme"),
    ("mse", lambda x, y, a, b: np.sum(ecarts(x, y, a, b) ** 2), "somme"),
    ("mse", lambda x, y, a, b: sum(int(e) ^ 2 for e in ecarts(x, y, a, b)) / len(x), "`**`"),
    ("mse", lambda x, y, a, b: np.mean((y - a * np.array(x) + b) ** 2), "parenthèses"),
    ("droite_a_la_main", (1.4, 5.1), "point moyen"),
    ("compter_exemples", compter_par_la_variance(0), "0.1, 0.1, 0.1"),
    ("compter_exemples", compter_par_la_variance(1e-12), "1e-09"),
    ("regression_lineaire", lambda x, y: np.polyfit(x, y, 1)[::-1], "ordre inverse"),
    ("regression_lineaire", lambda x, y: (np.dot(x, y) / np.dot(x, x), 0), "origine"),
    ("gradient_mse", lambda x, y, a, b: -gradient(x, y, a, b), "signe"),
    ("gradient_mse", lambda x, y, a, b: gradient(x, y, a, b) / 2, "facteur 2"),
    ("gradient_mse", lambda x, y, a, b: gradient(x, y, a, b) * len(x), "somme"),
    ("descente_gradient", descente_decalee, "même point"),
    ("descente_gradient", lambda x, y, alpha, n: descente(x, y, -alpha, n), "vous montez"),
    ("pas_sur_parabole", (0.5, 1), "facteur 5"),
    ("standardiser", lambda x: (x - np.mean(x)) / statistics.stdev(x), "m − 1"),
    ("retour_aux_unites", lambda a, b, c, s: (a / s, b), "centrage"),
    ("seuil_de_stabilite", 0.286, "oblique"),
    ("seuil_de_stabilite", 0.24, "trop arrondie"),
    ("correlation", lambda x, y: np.corrcoef(x, y)[0, 1] ** 2, "r²"),
    ("equation_cartesienne", (-75, 28, 497), "signe de p"),
    ("equation_cartesienne", (75 / 28, 1, 17.75), "entiers"),
    ("equation_cartesienne", (268, 100, 1775), "pente"),
    ("equation_cartesienne", (75, 28, 272), "point moyen"),
    ("equation_cartesienne", (0, 0, 0), "q = 0"),
    ("r2", lambda y, p: max(0, r2(y, p)), "négatif"),
    ("r2", lambda y, p: statistics.correlation(y, p) ** 2 if len(set(p)) > 1 else 0, "r²"),
    ("r2", lambda y, p: r2(p, y), "échangés"),
    ("lire_les_residus", (2, 1, 3, 4), "(b)"),
    ("lire_les_residus", (2, 2, 3, 1), "une fois chacun"),
    ("horner", np.polyval, "ordre inverse"),
    ("vandermonde", lambda x, d: np.vander(x, d + 1), "croissantes"),
    ("transposee", lambda A: [[ligne[-1] for ligne in A]] * len(A[0]), "même liste"),
    ("produit_matriciel", lambda A, B: np.array(A) * B, "terme à terme"),
    ("inverse_2x2", lambda A: [[A[1][1], -A[0][1]], [-A[1][0], A[0][0]]], "déterminant"),
    ("gauss_jordan", pivot(seuil=lambda A: 0), "`ValueError`"),
    ("gauss_jordan", pivot(seuil=lambda A: 1e-12), "2e-20"),
    ("gauss_jordan", pivot(choix=lambda colonne: colonne), "valeur absolue"),
    ("gauss_jordan", pivot(choix=np.zeros_like), "n'échangez pas"),
    ("gauss_jordan", par_indices(relire_pivot=True), "Le pivot change"),
    ("gauss_jordan", par_indices(relire_facteur=True), "Le facteur `M[i][k]`"),
    ("gauss_jordan", par_indices(seuil_sur_m=True), "sans ceux de `v`"),
    (
        "regression_polynomiale",
        lambda x, y, d: acquis.gauss_jordan(acquis.vandermonde(x, d), y),
        "carrée",
    ),
    (
        "regression_polynomiale",
        lambda x, y, d: acquis.produit_matriciel(acquis.transposee(acquis.vandermonde(x, d)), y),
        "une colonne s'écrit",
    ),
    ("regression_polynomiale", lambda x, y, d: acquis.gauss_jordan([[1]], [[1]]), "simple liste"),
    ("epoque_stochastique", lambda x, y, a, b, _: acquis.gradient_mse(x[0], y[0], a, b), "seul"),
    ("mse", lambda x, y, a, b: acquis.moyenne(e**2 for e in ecarts(x, y, a, b)), "crochets"),
    ("predire", lambda x, a, b: a * x + b, "parcourez"),
    ("standardiser", lambda x: (x - np.mean(x)) / (np.var(x) ** 1 / 2), "`v ** 0.5`"),
    ("correlation", np.corrcoef, "`[0, 1]`"),
    ("seuil_de_stabilite", "8,405", "déduire le pas"),
    ("erreur_loo", par_remove, "`remove`"),
    ("erreur_loo", lambda x, y, d: loo(acquis.regression_polynomiale, x, y, d), "singulière"),
    ("regression_multiple", lambda X, y: np.linalg.solve(X, y), "carrée"),
    ("regression_polynomiale", lambda x, y, d: np.polyfit(x, y, d), "ordre inverse"),
    ("regression_stable", normales, "moindres carrés"),
    ("regression_stable", lambda x, y, d: acquis.regression_polynomiale(x, y, d), "singulière"),
    ("regression_stable", lambda x, y, d: normales(acquis.standardiser(x), y, d), "revenir à x"),
    ("erreur_loo", validation(cacher=False), "données d'apprentissage"),
    ("mse_numpy", lambda X, y, a, b: np.mean((a * X + b - y) ** 2), "diffusion"),
    ("regression_multiple", lambda X, y: np.linalg.solve(X.T @ X, X.T @ y), "terme constant"),
    (
        "mse_numpy",
        lambda X, y, a, b: sum((a * u + b - v) ** 2 for (u,), v in zip(X, y, strict=True)) / len(y),
        "boucle",
    ),
    ("epoque_stochastique", epoque(1), "facteur 2"),
    ("pente_inverse", 0.5, "repère habituel"),
]


@pytest.mark.parametrize(("nom", "reponse"), JUSTES)
def test_une_autre_bonne_reponse_passe(nom, reponse, accepte):
    accepte(nom, reponse)


@pytest.mark.parametrize(("nom", "reponse", "cause"), FAUSSES)
def test_une_faute_courante_est_nommee(nom, reponse, cause, refuse):
    refuse(nom, reponse, cause)


def test_le_suppleant_diverge_sans_interrompre_la_lecon():
    trajet = acquis.descente_gradient(*donnees.tailles_masses(), 1e-4, 1000)
    assert all(map(math.isnan, trajet[-1]))


@pytest.mark.parametrize(("jeu", "degre"), [(donnees.sinus, 12), (donnees.tailles_masses, 3)])
def test_le_suppleant_refuse_ce_que_la_lecon_annonce(jeu, degre):
    with pytest.raises(ValueError, match="singulière"):
        acquis.regression_polynomiale(*jeu(), degre)
