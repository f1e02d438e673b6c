// The page design that the demo papers share. It uses only the fonts built into
// typst and sets no date, so that the same typst gives the same bytes.

#let notice = [This paper is fiction. Its authors, data and references were invented to demonstrate paperaudit.]

#let paper(
  title: "", authors: (), affiliations: (), journal: "", year: 0, doi: none, running: "",
  licence: none, abstract: [], keywords: none, columns: 1, font: "Libertinus Serif",
  size: 11pt, sheet: "a4", margin: 2.4cm, centred: false, numbered: false, body,
) = {
  set document(title: title, author: authors, date: none)
  set text(font: font, size: size, lang: "en")
  set par(justify: true, first-line-indent: if columns == 2 { 1em } else { 0em },
    spacing: if columns == 2 { 0.65em } else { 1.2em })
  set page(
    paper: sheet, margin: (x: margin, y: 2.6cm), columns: columns,
    header: context text(size: 8pt, if here().page() == 1 [
      #journal (#year) #h(1fr) #if doi != none [doi:#doi]
    ] else [#running #h(1fr) #journal]),
    footer: context text(size: 8pt)[Fictional paper #h(1fr) #here().page()],
  )
  set heading(numbering: if numbered { "1.1" })
  show heading: set block(above: 1.4em, below: 0.8em)
  show heading.where(level: 1): set text(size: size + 2pt)
  show heading.where(level: 2): set text(size: size, style: "italic")
  set figure.caption(separator: [. ], position: top)
  show figure: set text(size: size - 1.5pt)
  show figure: set block(above: 1.6em, below: 1.6em)
  show table: set par(justify: false)

  let front = {
    set par(first-line-indent: 0em, spacing: 1em)
    align(if centred { center } else { left }, {
      set par(justify: false)
      par(text(size: 19pt, weight: "bold", hyphenate: false, title))
      par(text(size: size + 1pt, authors.enumerate().map(((i, name)) =>
        [#name#super(typographic: false, str(calc.rem(i, affiliations.len()) + 1))]).join(", ")))
      par(text(size: 8.5pt, affiliations.enumerate().map(((i, name)) =>
        [#super(typographic: false, str(i + 1)) #name]).join(linebreak())))
      par(text(size: 8.5pt, style: "italic", notice))
      if licence != none { par(text(size: 8.5pt, licence)) }
    })
    set align(left)
    heading(numbering: none)[Abstract]
    abstract
    if keywords != none { par[*Keywords:* #keywords] }
  }
  if columns == 2 { place(top, float: true, scope: "parent", clearance: 2em, front) } else { front }
  body
}

#let cc-by(year) = [© #year The Authors. This is an open access article distributed under the terms of the Creative Commons Attribution 4.0 International licence (CC BY 4.0).]
#let cc0 = [This work is dedicated to the public domain under the Creative Commons CC0 1.0 Universal Public Domain Dedication.]

#let raised(numbers) = super(typographic: false, numbers)

// rules is "three" (above and below the heading, and at the foot), "grid" or "none".
#let results(caption, heads, rules: "three", note: none, wide: false, ..cells) = figure(
  caption: caption, kind: table,
  placement: if wide { top }, scope: if wide { "parent" } else { "column" },
  {
    let rule = if rules == "three" { (table.hline(stroke: 0.6pt),) } else { () }
    table(
      columns: heads.len(), inset: (x: 6pt, y: 4pt), stroke: if rules == "grid" { 0.4pt },
      align: (x, _) => if x == 0 { left } else { center },
      ..rule, table.header(..heads.map(strong)), ..rule, ..cells, ..rule,
    )
    if note != none { text(size: 8pt, note) }
  },
)

#let statement(title, body) = { heading(numbering: none, title); body }

#let references(style: "1.", ..works) = {
  heading(numbering: none)[References]
  set text(size: 0.88em)
  if style == none {
    set par(hanging-indent: 1.5em, first-line-indent: 0em)
    works.pos().map(par).join()
  } else { enum(numbering: style, tight: false, ..works) }
}
