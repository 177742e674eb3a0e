"""`verifier` : dire si une réponse est juste et, sinon, pourquoi."""

import inspect
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from tuteur.diagnostics.resultats import diagnostiquer
from tuteur.exercices import trouver
from tuteur.juge.essai import Essai, appeler, consulter, essayer, isoler, situer
from tuteur.juge.lecture import Lecture, est_squelette
from tuteur.juge.nombres import juger_nombre
from tuteur.modele import Arguments, Fonction, Hasard, Nombre, Valeur
from tuteur.numpy_differe import np
from tuteur.parcours import parcours, suggerer, suppleance
from tuteur.valeurs import ResultatDemesure, feuilles, forme, montrer, normaliser
from tuteur.verdict import Verdict


def verifier(nom: str, reponse: Any = ...) -> Verdict:
    """Juge votre réponse à un exercice : `verifier("mse", mse)`."""
    if not (exercice := trouver(nom)):
        return Verdict(nom[:80] if isinstance(nom, str) else montrer(nom), "inconnu", suggerer(nom))
    vide = isinstance(reponse, str) and not reponse.strip()
    if reponse is ... or reponse is None or vide or est_squelette(reponse):
        verdict = _non_tente(nom)
    elif isinstance(exercice, Fonction):
        verdict, reponse = _verifier_fonction(exercice, reponse)
    else:
        if isinstance(exercice, Nombre):
            reproche = consulter(juger_nombre, reponse, exercice)
            reponse = exercice.oracle()
        else:
            assert isinstance(exercice, Valeur)
            reproche = consulter(exercice.juge, reponse)
        verdict = Verdict(nom, "echec", reproche) if reproche else Verdict(nom, "reussi", "")
    parcours.noter(nom, verdict.etat, reponse)
    return verdict


def _non_tente(nom: str) -> Verdict:
    return Verdict(nom, "non_tente", "Écrivez votre réponse, puis relancez la vérification.")


def _verifier_fonction(exercice: Fonction, reponse: Any) -> tuple[Verdict, Any]:
    """Le verdict, et la fonction dont la leçon se servira s'il est bon."""
    nom = exercice.nom
    if reproche := _reproche_de_signature(exercice, reponse):
        return Verdict(nom, "echec", reproche), None
    fonction, supplees = isoler(exercice, reponse)
    lecture = Lecture(fonction)
    cas = list(exercice.cas(Hasard(0)))
    essais = [essayer(exercice, fonction, arguments) for arguments in cas]
    if all(isinstance(essai.erreur, NotImplementedError) for essai in essais):
        return _non_tente(nom), None
    notes = [suppleance(prerequis) for prerequis in supplees]

    # Une fonction écrite pour NumPy est juste aussi, même si l'énoncé donnait des listes.
    if lecture.vise_numpy() and any(_listes_en_cause(essai) for essai in essais):
        convertie = _sur_tableaux(fonction)
        reprises = [essayer(exercice, fonction, _en_tableaux(arguments)) for arguments in cas]
        if any(reprise.erreur is None for reprise in reprises):
            fonction, essais = convertie, reprises
            notes.append("Votre fonction attend des tableaux NumPy : le tuteur lui en donne.")

    if rates := [essai for essai in essais if not essai.juste]:
        rate = min(rates, key=lambda essai: len(feuilles(essai.arguments)))
        cause = diagnostiquer(exercice, lecture, essais, rate)
        lignes = _decrire(exercice, lecture, rate)
        if cause and cause not in lignes[-1]:  # un juge a pu la nommer déjà
            lignes.append(cause)
        lignes += notes
        return Verdict(nom, "echec", "\n".join(lignes), rate.imprime), None
    appels = [(essai.resultat, essai.arguments) for essai in essais]
    if exercice.coherence and (reproche := exercice.coherence(appels)):
        return Verdict(nom, "echec", reproche), None
    for arguments in exercice.refus:
        essai = appeler(fonction, arguments)
        if not isinstance(essai.erreur, ValueError):
            lignes = [
                _appel(exercice, arguments),
                "Attendu : une `ValueError`, que l'énoncé demande dans ce cas",
                _obtenu(essai, lecture),
            ]
            if isinstance(essai.resultat, Exception):
                lignes.append("Une exception se lève avec `raise` : `return` la renvoie seulement.")
            return Verdict(nom, "echec", "\n".join(lignes + notes), essai.imprime), None
    detail = "\n".join(
        [f"Votre fonction passe les {len(cas) + len(exercice.refus)} essais.", *notes]
    )
    modele = exercice.oracle(*deepcopy(cas[0]))
    return Verdict(nom, "reussi", detail, essais[0].imprime), _conformer(fonction, modele)


def _reproche_de_signature(exercice: Fonction, reponse: Any) -> str | None:
    if not callable(reponse):
        return (
            f"Il faut une fonction, et non `{montrer(reponse)}`. Passez-la sans l'appeler : "
            f'`verifier("{exercice.nom}", {exercice.nom})`.'
        )
    try:
        inspect.signature(reponse).bind(*exercice.noms_des_parametres)
    except TypeError:
        return f"Gardez les paramètres de l'énoncé : `{exercice.nom}({exercice.parametres})`."
    except ValueError:  # Certaines fonctions compilées ne publient pas leur signature.
        pass
    return None


def _listes_en_cause(essai: Essai) -> bool:
    listes = any(isinstance(argument, list) for argument in essai.arguments)
    plainte = any(mot in str(essai.erreur) for mot in ("list", "sequence"))
    return listes and plainte and isinstance(essai.erreur, TypeError | AttributeError)


def _en_tableaux(arguments: Arguments) -> Arguments:
    return tuple(np.array(a) if isinstance(a, list) and _regulier(a) else a for a in arguments)


def _regulier(liste: list[Any]) -> bool:
    return len({forme(element) for element in liste}) <= 1


def _sur_tableaux(fonction: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments, **nommes: fonction(*_en_tableaux(arguments), **nommes)


def _conformer(fonction: Callable[..., Any], modele: Any) -> Callable[..., Any]:
    """La fonction, ses résultats mis dans l'emballage que la leçon attend de l'oracle."""
    return lambda *arguments, **nommes: _emballer(fonction(*arguments, **nommes), modele)


def _emballer(valeur: Any, modele: Any) -> Any:
    valeur = normaliser(valeur)
    if not isinstance(valeur, list):
        return valeur
    if isinstance(modele, tuple) and len(modele) == len(valeur):
        return tuple(map(_emballer, valeur, modele))
    dimensions = len(forme(modele))
    if dimensions <= 1:
        valeur = feuilles(valeur)
    if dimensions == 0 and len(valeur) == 1:
        return valeur[0]
    return np.array(valeur) if hasattr(modele, "shape") else valeur


def _appel(exercice: Fonction, arguments: Arguments) -> str:
    return f"Appel : `{exercice.nom}({', '.join(map(montrer, arguments))})`"


def _obtenu(essai: Essai, lecture: Lecture) -> str:
    if essai.erreur is None:
        return f"Obtenu : `{montrer(essai.resultat)}`"
    if isinstance(essai.erreur, ResultatDemesure):
        return "Obtenu : un résultat démesuré, ou sans fin"
    erreur = f"{type(essai.erreur).__name__}: {' '.join(str(essai.erreur).split())[:200]}"
    return f"Erreur{situer(essai.erreur, lecture)} : `{erreur}`"


def _decrire(exercice: Fonction, lecture: Lecture, essai: Essai) -> list[str]:
    lignes = [_appel(exercice, essai.arguments)]
    if exercice.juge is None:
        lignes.append(f"Attendu : `{montrer(exercice.oracle(*deepcopy(essai.arguments)))}`")
    lignes.append(_obtenu(essai, lecture))
    if essai.reproche and essai.resultat is not None:
        lignes.append(essai.reproche)
    return lignes
