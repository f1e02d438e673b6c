// A fictional two-column paper. Typeset with: typst compile --ignore-system-fonts journal.typ
#set document(date: none)
#set page(width: 170mm, height: 150mm, margin: 18mm, columns: 2, numbering: "1",
  header: text(7pt)[Quill et al. Journal of Naps (2021) 4:17 #h(1fr) doi:10.5555/nap.17],
  background: rotate(-40deg, text(40pt, fill: luma(230))[FICTION]))
#set text(9pt)
#set par(justify: true, first-line-indent: 1em, spacing: 0.65em)
#set heading(numbering: "1.1")

#place(top, float: true, scope: "parent")[
  #text(16pt, weight: "bold")[Walking and sleep in later life: a fictional trial]

  #text(11pt)[Ada Quill#super(typographic: false)[1] and Ben van Reed#super(typographic: false)[2]]

  #text(8pt)[*Abstract.* We asked whether a daily walk improves sleep. It did, a little.]
]

= Introduction
Older adults often sleep badly, as a survey showed in 2010.#super(typographic: false)[1,2] #lorem(70)

= Methods
== Participants
We enrolled 200 volunteers.#footnote[None of them exists.] #lorem(190) The paragraph ends here.

= Results
Walkers slept longer, _t_(198) = 2.10, _p_ < 0.05. #lorem(60)

#figure(rect(width: 90%, height: 20mm, text(7pt)[Hours asleep]), caption: [Sleep by month.], placement: top)

#heading(numbering: none)[References]
#text(8pt)[
+ Moss C. A long account of the dreams of people who walk by rivers. Naps 2003;1:1.
+ Reed B. Short naps. Naps 2004;2:5.
]

#page(columns: 1, rotate(-90deg, reflow: true)[
  *Table 1.* Hours of sleep in each group of the trial
  #table(columns: 3, [Group], [Mean hours], [Participants], [Walkers], [7.1], [100], [Controls], [6.8], [100])
])
