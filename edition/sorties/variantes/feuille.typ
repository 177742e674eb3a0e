// La présentation des feuilles individuelles, à la suite de ../pdf/gabarit.typ.

#let liasse(titre, corps) = mise-en-page(titre, marge: (x: 18mm, top: 15mm, bottom: 18mm), {
  set enum(numbering: "a)", spacing: 0.85em)
  show heading.where(level: 1): set text(size: 16pt)
  show heading.where(level: 2): set text(size: 12pt)
  show heading.where(level: 2): set block(above: 1.6em, below: 0.8em)
  corps
})

#let bandeau(titre, mention) = block(
  width: 100%, stroke: (bottom: 0.8pt + encre.accent), inset: (bottom: 7pt),
  {
    discret(smallcaps(reglages.titre))
    v(0.7em, weak: true)
    grid(columns: (auto, 1fr), column-gutter: 1.5em, align: (bottom, bottom + right), heading(titre), mention)
  },
)

#let pointilles = box(width: 1fr, stroke: (bottom: (thickness: 0.5pt, dash: "dotted")))

#let sujet(identifiant, corps) = page(footer: discret(mentions.join(" · ")), {
  bandeau("Feuille " + identifiant)[Nom~: #pointilles]
  emph[Sans calculatrice. Rédigez sur votre copie, reportez-y l’identifiant de cette feuille et inscrivez ici vos résultats.]
  corps
})

#let corrige(identifiant, corps) = page(footer: discret(mentions.join(" · ")), {
  bandeau("Corrigé de la feuille " + identifiant, none)
  corps
})

#let cases(..intitules) = block(above: 0.8em, grid(
  columns: (1fr,) * intitules.pos().len(),
  stroke: 0.5pt + encre.trait,
  inset: (x: 5pt, y: 10pt),
  ..intitules,
))

#let reponses(entete, ..lignes) = page(flipped: true, footer: discret[#h(1fr) #context counter(page).display()], {
  bandeau("Table des réponses", mentions.join(" · "))
  emph[À l’exercice 3, d’autres poids et d’autres sommes égales peuvent convenir.]
  set table(fill: (_, y) => if calc.even(y) and y > 0 { encre.fond }, inset: (x: 7pt, y: 3pt))
  tableau((left,) + (center,) * (entete.len() - 1), entete, ..lignes)
})
