// The shapes that glyphs are compared with: a column for each of characters.txt
// and a row for each typeface. A cell is 48 points square, the type 32 points,
// and the origin 8 points from the left and 32 from the top.
// The last column shows what each typeface prints for a character that it lacks.
// `go generate` rebuilds specimen.png, given typst, ImageMagick and these fonts.
#let characters = read("characters.txt").trim().codepoints() + ("\u{4E00}",)
#let faces = (
  (font: "New Computer Modern Math"),
  (font: "New Computer Modern", style: "italic"),
  (font: "Libertinus Serif", number-type: "old-style"),
  (font: "Libertinus Serif", style: "italic"),
  (font: "Liberation Serif"),
  (font: "Liberation Serif", style: "italic"),
  (font: "Liberation Serif", weight: "bold"),
  (font: "Liberation Sans"),
  (font: "Liberation Sans", style: "italic"),
  (font: "Nimbus Sans", weight: "bold"),
  (font: "Nimbus Sans"),
  (font: "P052"),
  (font: "DejaVu Sans"),
)
#set page(width: 48pt * characters.len(), height: 48pt * faces.len(), margin: 0pt)
#set text(size: 32pt, fallback: false, top-edge: "baseline", bottom-edge: "baseline", overhang: false)
#for (row, face) in faces.enumerate() {
  for (column, character) in characters.enumerate() {
    place(dx: 48pt * column + 8pt, dy: 48pt * row + 32pt, text(..face, character))
  }
}
