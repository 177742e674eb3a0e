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
  # Les chapitres dont le site publie les solutions : toutes, [] ou [regression, cercles].
  solutions: toutes

# La suite règle Jupyter Book ; docs/architecture.md en donne les raisons.
only_build_toc_files: true
execute:
  execute_notebooks: 'off'  # edition/execution.py s'en charge, en parallèle
parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]
latex:
  use_jupyterbook_latex: false
html:
  use_multitoc_numbering: false
sphinx:
  config:
    extensions: [myst_nb, sphinx_external_toc, edition.extension]
    html_theme: noyau
    html_theme_options: {}
    html_permalinks: false
    language: fr
    nitpicky: true
    smartquotes: false
