package typeset

import (
	"fmt"
	"strings"
)

// latexText makes text stand for itself. Braces become words, so that BibTeX finds them balanced.
func latexText(text string) string {
	var out strings.Builder
	var previous rune
	for _, r := range oneLine(text) {
		if r == previous && strings.ContainsRune("-',", r) {
			out.WriteString("{}") // TeX would join the two into a dash or a quotation mark.
		}
		switch previous = r; {
		case strings.ContainsRune("#$%&_", r):
			out.WriteString(`\` + string(r))
		case r == '[' || r == ']':
			out.WriteString("{" + string(r) + "}")
		case namedASCII[r] != "":
			out.WriteString(`\text` + namedASCII[r] + "{}")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

var namedASCII = map[rune]string{
	'\\': "backslash", '{': "braceleft", '}': "braceright", '~': "asciitilde", '^': "asciicircum", '`': "asciigrave", '<': "less", '>': "greater",
}

const latexPreamble = `% Compile in this folder: pdflatex paper, bibtex paper, then pdflatex paper twice.
\documentclass[11pt,a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\usepackage{lmodern}
\usepackage{color}
\usepackage[margin=28mm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\emergencystretch}{3em}

% Marks an entry of the claim ledger. Give it an empty body to hide the marks.
\newcommand{\claim}[1]{{\footnotesize[#1]}}`

// LaTeX needs only pdflatex, BibTeX and the packages that every distribution has.
func (d Document) LaTeX() string {
	parts := []string{
		fmt.Sprintf("\\title{%s}\n\\author{}\n\\date{}", latexText(d.Title)), "\\begin{document}\n\\maketitle", latexText(d.Preface),
	}
	for _, section := range d.Sections {
		parts = append(parts, `\section{`+latexText(section.Title)+"}")
		for _, block := range section.Blocks {
			parts = append(parts, block.latex())
		}
	}
	works := d.cited()
	if len(works) > 0 {
		parts = append(parts, "\\bibliographystyle{unsrt}\n\\bibliography{../citations/refs}")
	}
	body := paragraphs(append(parts, `\end{document}`)...)
	return paragraphs(latexPreamble, declarations(body+BibTeX(works)), body) + "\n"
}

func (b Block) latex() string {
	var heading, list, figure string
	if b.Heading != "" {
		heading = `\subsection*{` + latexText(b.Heading) + "}"
	}
	if len(b.List) > 0 {
		list = "\\begin{itemize}\n" + each(b.List, "\n", func(s Statement) string { return `\item ` + s.latex() }) + "\n\\end{itemize}"
	}
	if c := b.Figure; c != nil {
		figure = fmt.Sprintf("\\begin{figure}[!htb]\n\\centering\n\\input{../%s}\n\\caption{%s}\n\\label{fig:%s}\n\\end{figure}", c.File("tex"), latexText(c.Caption), c.ID)
	}
	return paragraphs(heading, each(b.Paragraph, "\n", Statement.latex), list, figure)
}

func (s Statement) latex() string {
	text := latexText(s.Text) + each(s.Cites, "", func(c Cite) string {
		if c.Page > 0 {
			return fmt.Sprintf(` \cite[p.~%d]{%s}`, c.Page, c.Key)
		}
		return ` \cite{` + c.Key + "}"
	})
	if s.Claim != "" {
		text += `~\claim{` + s.Claim + "}"
	}
	return text
}
