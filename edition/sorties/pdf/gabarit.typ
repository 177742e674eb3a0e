// La présentation de tous les PDF. `reglages` et `familles` sont définis en tête par presse.py.

#let encre = (
  accent: rgb("#1c4f82"),
  discret: luma(90),
  trait: luma(185),
  fond: luma(246),
  juste: rgb("#22663f"),
  alerte: rgb("#9a4a00"),
)
#let polices(premiere) = (premiere, ..familles).dedup()
#let discret(corps) = text(size: 0.88em, fill: encre.discret, corps)
#let mentions = (reglages.etablissement, reglages.enseignant, reglages.annee).filter(m => m != "")
#let auteurs = (reglages.auteur, reglages.enseignant).filter(m => m != "").dedup()
#let droits = {
  let annee = reglages.copyright.trim("©").trim()
  let auteur = if reglages.auteur not in (annee, ..mentions) { reglages.auteur } else { "" }
  (if annee == "" { "" } else { "©\u{a0}" + annee }, auteur).filter(m => m != "")
}

// Typographie et page. `courant` est le titre courant de droite, `pied` la mention du bas.
#let mise-en-page(titre, courant: none, pied: none, marge: (x: 24mm, top: 26mm, bottom: 24mm), corps) = {
  set document(title: titre, author: auteurs, date: none)
  // Sans repli automatique : la police « Last Resort » de Matplotlib masquerait un glyphe absent.
  set text(font: polices("Libertinus Serif"), fallback: false, size: 11pt, lang: "fr")
  set par(justify: true, leading: 0.6em, spacing: 0.95em)
  set page(
    paper: "a4",
    margin: marge,
    header: context if query(<ouverture>).all(o => o.location().page() != here().page()) and courant != none {
      set text(size: 9pt, fill: encre.discret)
      set par(justify: false)
      block(stroke: (bottom: 0.4pt + encre.trait), inset: (bottom: 4pt), grid(
        columns: (auto, 1fr), column-gutter: 2em, align: (left, right),
        smallcaps(reglages.titre), emph(courant),
      ))
    },
    footer: {
      set text(size: 9pt, fill: encre.discret)
      grid(
        columns: (1fr, auto), column-gutter: 2em,
        (..mentions, droits.join(", ")).filter(m => m != none).join(" · "),
        if pied == none { context counter(page).display() } else { pied },
      )
    },
  )
  set list(marker: ([–], [·]), indent: 0.6em, spacing: 0.7em)
  set enum(indent: 0.4em, spacing: 0.7em)
  set terms(separator: [ — ], hanging-indent: 1.2em, spacing: 0.85em)
  set table(stroke: none, inset: (x: 6pt, y: 4.2pt))
  set math.mat(column-gap: 0.85em, row-gap: 0.3em)
  show math.equation: set text(font: familles)
  show raw: set text(font: polices("DejaVu Sans Mono"), size: 1.02em)
  show raw.where(block: false): it => if it.text.len() < 20 { box(it) } else { it }
  show link: set text(fill: encre.accent)
  show heading: set text(fill: encre.accent, hyphenate: false)
  show heading: set par(justify: false)
  show heading.where(level: 1): set text(size: 22pt)
  show heading.where(level: 2): set text(size: 14pt)
  show heading.where(level: 2): set block(above: 1.7em, below: 0.85em)
  show heading.where(level: 3): set text(size: 12pt)
  show heading.where(level: 3): set block(above: 1.4em, below: 0.75em)
  corps
}

// Réduit `corps` juste assez pour qu'il tienne dans la largeur du texte.
#let ajuste(corps) = block(above: 1em, below: 1em, width: 100%, layout(cadre => {
  let largeur = measure(corps).width
  if largeur <= cadre.width { align(center, corps) } else {
    scale(cadre.width / largeur * 100%, reflow: true, box(width: largeur, corps))
  }
}))

#let formule(description, corps) = {
  set math.equation(alt: description)
  // Une formule courte ne se coupe pas en fin de ligne.
  if corps.block or description.len() >= 26 { corps } else { box(corps) }
}

// Si les cases disent leur place, `filets` dit celle de la fin de l'en-tête et de la fin du tableau.
#let grille(colonnes, entete, ..cases, filets: (auto, auto), taille: 9.5pt, repete: true, bord: center) = {
  set text(size: taille, number-width: "tabular")
  set par(justify: false)
  align(bord, table(
    columns: colonnes,
    table.hline(stroke: 0.8pt),
    ..if entete != () { (table.header(repeat: repete, ..entete), table.hline(y: filets.first(), stroke: 0.4pt)) },
    ..cases,
    table.hline(y: filets.last(), stroke: 0.8pt),
  ))
}

#let tableau(alignements, entete, ..cases) = block(
  width: 100%, above: 1em, below: 1em, breakable: cases.pos().len() > 12 * alignements.len(),
  grille(alignements.len(), entete.map(strong), align: alignements, ..cases),
)
