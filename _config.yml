title: De la droite au noyau

# Vos réglages. Un texte qui contient « # », « : » ou des guillemets s'écrit entre apostrophes.
cours:
  etablissement: ''
  enseignant: ''
  annee: ''
  # L'adresse du dépôt, https://github.com/ORGANISATION/DEPOT, donne les liens Binder et Colab.
  depot: ''
  branche: main
  jupyterhub: ''
  # Les pages dont le site publie les solutions : toutes, [] ou [regression, cercles].
  solutions: toutes

# Logo, auteur, macros et autres réglages de Jupyter Book : voyez docs/reglages.md.
sphinx:
  local_extensions: {edition.extension: .}  # pour « jupyter-book build . »
