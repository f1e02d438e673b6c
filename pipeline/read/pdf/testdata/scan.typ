// A picture of a page. Typeset with:
//   typst compile --ignore-system-fonts --input text=yes --ppi 150 scan.typ scan.png && typst compile scan.typ
#set document(date: none)
#set page(width: 120mm, height: 40mm, margin: if "text" in sys.inputs { 8mm } else { 0mm })
#if "text" in sys.inputs [
  *A fictional scan*

  The walkers slept longer than the others on most nights.
] else { image("scan.png", width: 100%) }
