// Ce que TeX sait faire et que Typst ne nomme pas. Seul formules.py s'en sert.

#let vide() = math.class("normal", box())
#let fantome(corps) = hide(corps)
#let teinter(couleur, corps) = text(fill: couleur, corps)
#let grossir(taille, corps) = text(size: taille, corps)
#let empiler(haut, bas) = math.mat(delim: none, row-gap: 0.1em, (haut,), (bas,))
#let monter(hauteur, corps) = box(move(dy: -hauteur, math.equation(corps)))
#let aplatir(corps) = context box(width: measure(math.equation(corps)).width, place(bottom, {
  set text(top-edge: "baseline", bottom-edge: "baseline")
  math.equation(corps)
}))

// Sans largeur : `part` vaut 0, −0,5 ou −1 selon que le corps déborde à droite, autour ou à gauche.
#let deborder(part, corps) = context {
  let largeur = measure(math.equation(corps)).width
  h(part * largeur) + corps + h((-1 - part) * largeur)
}
#let negation() = deborder(0, h(0.15em) + sym.slash)

#let entourer(corps, bords: ("rest",), trait: black, fond: none) = box(
  inset: 0.3em, fill: fond,
  stroke: if trait != none { bords.map(bord => (bord, 0.04em + trait)).to-dict() },
  {
    set text(top-edge: "bounds", bottom-edge: "bounds")
    math.equation(corps)
  },
)

// Les mots d'une formule ont la police du texte.
#let prose(mots, variante: "") = text(
  font: polices(
    if "monospace" in variante { "DejaVu Sans Mono" }
    else if "sans" in variante { "DejaVu Sans" }
    else { "Libertinus Serif" },
  ),
  weight: if "bold" in variante { "bold" } else { "regular" },
  style: if "italic" in variante { "italic" } else { "normal" },
  mots,
)
