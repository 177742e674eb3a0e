format: jb-book
root: accueil
parts:
  - caption: Thermique
    numbered: true
    chapters:
      - file: chapitres/refroidir
      - file: chapitres/mesurer
        title: Les mesures
  - caption: Compléments
    chapters:
      - file: annexes/corrections
        sections:
          - url: https://forge.example/atelier
            title: L'atelier
