package typeset

import (
	"testing"
	"unicode/utf8"
)

func FuzzFromLaTeX(f *testing.F) {
	f.Add(`\documentclass{article}\title{Mulch}\begin{document}\section*{A \emph{b}} 5\% % c` + "\n" +
		`\citep[p.~1]{a,b} $x^2$ \'e \input{d}\begin{itemize}\item e\end{itemize}\begin{tabular}{ll}a & b \\ \hline\end{tabular}\begin{figure}\includegraphics[width=1cm]{f}\caption{g}\end{figure}\end{document}`)
	f.Fuzz(func(t *testing.T, source string) {
		includeItself := func(string) (latex, picture string) { return source[:min(len(source), 40)], "" }
		if markdown := FromLaTeX(source, includeItself); utf8.ValidString(source) && isASCII(source) && !utf8.ValidString(markdown) {
			t.Errorf("%q is not text", markdown)
		}
	})
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }
