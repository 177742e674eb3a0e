// Les éléments d'un polycopié, à la suite de gabarit.typ.

#let ancre(nom) = [#metadata(none)#label(nom)]

// Un renvoi dont la cible n'est pas dans ce PDF reste un simple texte.
#let renvoi(nom, corps) = context {
  let cibles = query(label(nom))
  if cibles == () { corps } else { link(cibles.first().location(), corps) }
}

// Sur le papier, on ne clique pas : l'adresse passe en note.
#let lien(adresse, corps) = link(adresse, corps) + footnote(link(adresse, adresse))

// Un titre garde le numéro qu'il porte sur le site.
#let titre(niveau, numero, corps) = heading(
  level: niveau,
  numbering: if numero != "" { (..) => numero + if niveau > 1 { "\u{2002}" } },
  corps,
)

#let polycopie(nom, version, corps) = mise-en-page(
  nom + " — " + version,
  courant: context {
    let precedents = query(heading.where(level: 1).before(here()))
    if precedents != () { precedents.last().body + [ — ] }
    version
  },
  {
    show heading.where(level: 1): it => {
      pagebreak(weak: true)
      block(width: 100%, below: 1.1em, stroke: (bottom: 0.8pt + encre.accent), inset: (bottom: 12pt), {
        [#metadata(none) <ouverture>]
        context {
          let seul = query(<couverture>) == ()
          set text(size: 11pt, weight: "regular", fill: encre.discret)
          if seul { block(below: 14mm, [#smallcaps(reglages.titre) #h(1fr) #mentions.join(" · ")]) } else { v(12mm) }
          set text(size: 13pt)
          let rubriques = (
            if it.numbering != none [Chapitre #numbering(it.numbering, 1)],
            if seul { version },
          )
          block(below: 12pt, smallcaps(rubriques.filter(r => r != none).join(" · ")))
        }
        it.body
      })
    }
    corps
  },
)

#let feuille(nom, version, corps) = polycopie(nom, version, {
  set text(size: 10pt)
  show heading.where(level: 1): it => it + text(size: 10pt, weight: "regular", fill: encre.discret, emph[
    Les données et les notations qui manquent ici sont dans le cours, à la section de même numéro.
  ])
  show heading.where(level: 2): set text(size: 12pt)
  corps
})

#let couverture(version) = {
  page(header: none, footer: none, {
    [#metadata(none) <couverture>]
    set par(justify: false)
    text(size: 14pt, smallcaps(reglages.etablissement))
    v(1fr)
    text(size: 36pt, weight: "bold", fill: encre.accent, reglages.titre)
    block(above: 18pt, below: 16pt, line(length: 100%, stroke: 1.2pt + encre.accent))
    text(size: 17pt, version)
    v(2fr)
    text(size: 14pt, (reglages.enseignant, reglages.annee).filter(m => m != "").join(linebreak()))
  })
  show outline.entry.where(level: 1): set block(above: 1.3em)
  show outline.entry.where(level: 1): set outline.entry(fill: none)
  show outline.entry.where(level: 1): set text(weight: "bold")
  show link: set text(fill: black)
  outline(title: [Table des matières], depth: 2)
}

// Le filet de gauche et l'intitulé distinguent les blocs, même imprimés en gris.
#let cadre(intitule, corps, couleur: encre.accent, filet: none, fond: none, mention: none) = block(
  width: 100%, above: 1.2em, below: 1.2em, fill: fond, stroke: filet,
  inset: (left: 9pt, right: if fond == none { 0pt } else { 9pt }, y: if fond == none { 3pt } else { 8pt }),
  {
    block(sticky: true, below: 0.75em, grid(
      columns: (1fr, auto), column-gutter: 1em,
      par(justify: false, text(fill: couleur, weight: "bold", intitule)), discret(mention),
    ))
    corps
  },
)

// Un bloc court ne se partage pas entre deux pages.
#let entier(corps, limite: 62mm) = context block(
  above: 1.2em, below: 1.2em, breakable: measure(corps, width: 162mm).height > limite, corps,
)

#let encadre(intitule, corps) = entier(cadre(intitule, corps, fond: encre.accent.lighten(93%)))

#let attention(intitule, corps) = entier(cadre(
  intitule, corps, couleur: encre.alerte, fond: rgb("#fdf5e8"), filet: (left: 2pt + encre.alerte),
))

#let approfondissement(corps) = block(sticky: true, discret(emph(corps)))

#let exercice(numero, nom, niveau, difficulte, intitule, corps) = entier(cadre(
  [Exercice~#numero #h(0.5em) #text(fill: black, intitule)], corps, filet: (left: 2.2pt + encre.accent),
  mention: context {
    for cible in query(label(nom + "/indices")).map(indices => indices.location()) {
      link(cible)[indices p.~#cible.page()] + [ · ]
    }
    [#difficulte ]
    text(font: "DejaVu Sans", size: 0.8em, fill: encre.accent, "●" * niveau + "○" * (3 - niveau))
  },
))

#let solution(numero, corps) = cadre(
  [Solution de l’exercice~#numero], corps, couleur: encre.juste, filet: (left: 0.7pt + encre.juste),
)

#let quiz(numero, corps) = entier(
  cadre([Quiz~#numero], corps, fond: white, filet: 0.5pt + encre.trait), limite: 90mm,
)

#let option(lettre, juste, corps) = block(above: 0.75em, below: 0.75em, breakable: false, grid(
  columns: (1.3em, 1.5em, 1fr),
  text(font: "DejaVu Sans", size: 0.86em, if juste { "☒" } else { "☐" }),
  [#lettre.],
  corps,
))

#let explication(juste, corps) = block(above: 0.55em, {
  set text(size: 10pt, fill: if juste { encre.juste } else { encre.discret })
  emph(if juste [Juste. ] else [Faux. ]) + corps
})

#let recueil-d-indices(corps) = {
  heading(level: 2)[Indices]
  block(sticky: true, emph[Lisez-les un par un, et seulement après avoir cherché.])
  corps
}

#let indices(numero, nom, ..textes) = block(above: 1em, breakable: false, {
  set text(size: 9.5pt)
  ancre(nom + "/indices")
  grid(
    columns: (24mm, 1fr),
    strong(renvoi(nom)[Exercice~#numero]), enum(indent: 0pt, spacing: 0.55em, ..textes),
  )
})

// Le corps diminue pour que la plus longue ligne tienne ; sous 6 points, elle passe à la suivante.
#let listing(texte, langage, suivi: false, ..style) = {
  let lignes = texte.split("\n")
  let court = lignes.len() <= 16
  let colonnes = calc.max(1, ..lignes.map(ligne => ligne.clusters().len()))
  block(width: 100%, inset: 6pt, breakable: not court, sticky: court and suivi, ..style, layout(cadre => {
    let corps = calc.min(8.2pt, cadre.width / colonnes / 0.603)
    show raw: set text(size: if corps < 6pt { 7.5pt } else { corps })
    show raw: set par(justify: false, leading: 0.58em)
    show regex("\S{60,}"): mot => mot.text.clusters().map(box).join()
    // Colorée, une longue suite sans espace échapperait à la règle précédente.
    raw(texte, lang: if corps >= 6pt { langage }, block: true)
  }))
}

// Un code `suivi` de ce qu'il affiche reste sur la même page que lui.
#let code(texte, langage, suivi) = listing(
  texte, langage, suivi: suivi, fill: encre.fond, above: 0.9em, below: 0.9em,
)

#let sortie(texte) = v(0.4em, weak: true) + listing(
  texte, none, below: 0.9em, stroke: (left: (paint: encre.trait, thickness: 1pt, dash: "dotted")),
)

// La hauteur est bornée : repoussée à la page suivante, une figure ne laisse pas une demi-page vide.
#let dessin(fichier, description) = layout(cadre => {
  let (width, height) = measure(image(fichier, alt: description))
  // Tous les tracés sont à la même échelle : leurs lettres ont le même corps.
  let pleine = if fichier.ends-with(".svg") { width * 0.74 } else { 122mm }
  let largeur = calc.min(cadre.width, pleine, width * (92mm / height))
  align(center, image(fichier, alt: description, width: largeur))
})

#let illustration(numero, interactive, corps, legende) = block(above: 1.2em, below: 1.3em, width: 100%, figure(
  corps, numbering: none, kind: image, gap: 0.6em,
  caption: block(inset: (x: 8mm), align(left, text(size: 9.5pt, {
    [#smallcaps[Figure~#numero] — #legende]
    if interactive [ #emph[Version interactive sur le site.]]
  }))),
))