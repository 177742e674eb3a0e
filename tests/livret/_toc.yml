format: jb-book
root: index
chapters:
  - file: chapitres/alpha
  - file: chapitres/beta
  - file: annexes/glossaire
