title: Livret
cours:
  depot: ''
  solutions: toutes
sphinx:
  local_extensions: {edition.extension: .}
