// A fictional double-spaced manuscript with numbered lines. Typeset with: typst compile --ignore-system-fonts manuscript.typ
#set document(date: none)
#set page(width: 170mm, height: 150mm, margin: 22mm, numbering: "1")
#set text(11pt, lang: "pt")
#set par(leading: 1.5em, spacing: 1.5em, first-line-indent: (amount: 2em, all: true))
#set par.line(numbering: "1")

*Caminhada e sono na velhice: um ensaio fictício*

Ana Pena, Bento da Cana

*Resumo*

Perguntamos se uma caminhada diária melhora o sono. Melhorou um pouco.

*Introdução*

#lorem(50)

*Métodos*

*Participantes*

Recrutamos 200 voluntários que moravam perto do rio e que aceitaram caminhar todas as manhãs durante um ano inteiro.

*Resultados*

#lorem(50)
