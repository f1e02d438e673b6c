// Signs and ordinary characters in typefaces that the specimen sheet lacks: a line for each, the last sideways.
#set page(width: 420pt, height: 480pt, margin: 10pt)
#set text(size: 9pt, fallback: false)
#let sample = "= < > ≤ ≥ ± − + × ≠ μ β 0 1 2 3 4 5 6 7 8 9 , . ( ) p n x".split(" ").join("  ")
#text(font: "C059", sample)

#text(font: "DejaVu Serif", weight: "bold", sample)

#box(fill: navy, inset: 4pt, text(font: "URW Bookman", fill: white, sample))

#rotate(-90deg, reflow: true, text(font: "Nimbus Roman", sample))
