# Un livre tel qu'en écrit qui connaît Jupyter Book, et ne sait rien de ce cours.
title: Le four à pain
author: Atelier de physique
copyright: '2027'
logo: chapitres/damier.png
bibtex_bibfiles: [lectures.bib]
repository:
  url: https://forge.example/atelier/four
  branch: principale
html:
  favicon: chapitres/damier.png
  use_repository_button: true
parse:
  myst_enable_extensions: [amsmath, dollarmath, html_image]
  myst_substitutions:
    four: four à *sole*
sphinx:
  extra_extensions: [sphinx_proof, sphinx_exercise]
  local_extensions: {edition.extension: .}
  config:
    mathjax3_config:
      tex:
        macros:
          Tair: T_{\mathrm{air}}
          ecart: ['\left| #1 - \Tair \right|', 1]
