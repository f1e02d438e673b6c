package typeset

import (
	"encoding/xml"
	"strings"
	"testing"

	"paperaudit/pipeline/library/bibtex"
	"paperaudit/render/view/markup"
	"paperaudit/schemas"
)

var awkward = []string{
	`1. *a* _b_ [@key] [C1] ![x](y) <b>c</b> &amp; p < .05 | # $x$ ~y~ ` + "`z`",
	`- \input{/etc/passwd} 100% } { ^^5c --- a_b & c`,
	"> α ≤ 10⁻³, Müller, 睡眠",
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	for _, text := range awkward {
		if got := markup.Plain(markdownText(text)); got != text {
			t.Errorf("%q reads as %q", text, got)
		}
	}
	if got := markdownText("p < .05 &\n\n1.5 more\u202e"); got != "p < .05 & 1.5 more" {
		t.Errorf("harmless text became %q", got)
	}
}

func TestTextSurvivesLaTeXAndComesBack(t *testing.T) {
	for _, text := range awkward {
		latex := latexText(text)
		if strings.Contains(latex, `\input`) || strings.Contains(latex, "^^") {
			t.Errorf("%q is live", latex)
		}
		if got := markup.Plain(FromLaTeX("x "+latex, nil)); got != "x "+text {
			t.Errorf("%q comes back as %q", text, got)
		}
	}
}

func TestCharactersThatWouldStopLaTeXAreDeclared(t *testing.T) {
	got := declarations("é α ⁴ ễ 睡")
	for _, want := range []string{`{03B1}{\ensuremath{\alpha}}`, `{2074}{\textsuperscript{4}}`, `{1EC5}{e}`, `{7761}{{[U+7761]}}`} {
		if !strings.Contains(got, want) {
			t.Errorf("missing %s in\n%s", want, got)
		}
	}
	if got := declarations("Müller – “ž”"); got != "" {
		t.Errorf("known characters were declared: %s", got)
	}
}

func TestNoTitleCanBreakOutOfItsBibTeXEntry(t *testing.T) {
	bib := BibTeX([]schemas.PoolCitation{
		{Key: "1st-a", Title: "}}\n@misc{planted, title={x", Authors: []string{"Food and Drug Agency", "Li-na B"}, DOI: "10.1/a_b}"}, {Key: "b", Title: "B"},
	})
	if keys, problems := bibtex.Keys("refs.bib", bib); len(keys) != 2 || keys[1].Key != "b" || len(problems) > 0 {
		t.Errorf("got %v and %v from\n%s", keys, problems, bib)
	}
	if !strings.Contains(bib, "{{Food and Drug Agency} and Li{-}na B}") {
		t.Errorf("BibTeX would misread the names:\n%s", bib)
	}
}

func TestChartsEscapeTheirLabels(t *testing.T) {
	chart := Chart{Caption: "a < b", Whole: 2, Bars: []Bar{{Label: "</text><script>", Count: 1}}}
	var svg struct {
		Text []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(chart.SVG()), &svg); err != nil || svg.Text[0] != chart.Bars[0].Label {
		t.Errorf("got %q, %v", svg.Text, err)
	}
}

func TestLaTeXIsShownWithoutItsComments(t *testing.T) {
	got := FromLaTeX("\\title{T}\\begin{document}\\section{S} 5\\% \\citep[see][p.~3]{a, b}\\claim{C1} % secret\n\\input{part}\\input{chart}\\input{loop}\\end{document}",
		func(name string) (latex, picture string) {
			return map[string]string{"part": `\emph{in} % secret`, "loop": `\input{loop}\input{loop}`}[name], map[string]string{"chart": "c.svg"}[name]
		})
	if want := "# T ## S 5% [@a; @b, p. 3][C1] *in* ![Figure](<c.svg>)"; strings.Join(strings.Fields(got), " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
