package checks

import (
	"math"
	"slices"
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// paperOf makes a paper of paragraphs. One may start with a section type and a
// colon. One with bars is a table, whose lines without a bar are its caption.
func paperOf(parts ...string) *schemas.Paper {
	var doc document.Document
	for _, part := range parts {
		block := schemas.Block{ContentKind: schemas.KindParagraph, SectionType: schemas.SectionResults, Text: part}
		if section, text, ok := strings.Cut(part, ":: "); ok {
			block.SectionType, block.Text = schemas.SectionType(section), text
		}
		if strings.Contains(part, "|") {
			var rows [][]string
			caption := ""
			for line := range strings.Lines(strings.TrimSpace(part)) {
				cells := strings.Split(line, "|")
				for i := range cells {
					cells[i] = strings.TrimSpace(cells[i])
				}
				if len(cells) == 1 {
					caption = cells[0]
				} else {
					rows = append(rows, cells)
				}
			}
			block = document.TableBlock(rows, 1)
			block.Caption, block.SectionType = caption, schemas.SectionResults
		}
		doc.Blocks = append(doc.Blocks, block)
	}
	return doc.Paper("test", schemas.Source{})
}

// outcomes spells one kind's results: + consistent, - inconsistent, ! a decision error, c a concern, q a query, ? not checkable.
func outcomes(kind string, results []schemas.Check) string {
	var marks strings.Builder
	for _, result := range results {
		switch {
		case result.Check != kind:
		case result.Concern:
			marks.WriteByte('c')
		case result.Query:
			marks.WriteByte('q')
		case result.DecisionError:
			marks.WriteByte('!')
		default:
			marks.WriteString(map[schemas.CheckStatus]string{schemas.Consistent: "+", schemas.Inconsistent: "-", schemas.NotCheckable: "?"}[result.Status])
		}
	}
	return marks.String()
}

// expect takes lines of the form "outcomes text", with ¶ between the parts of a paper and 0 for no result.
func expect(t *testing.T, kind string, cases ...string) {
	t.Helper()
	for _, c := range cases {
		want, text, _ := strings.Cut(c, " ")
		results := Run(paper.Read(paperOf(strings.Split(text, " ¶ ")...)))
		if got := outcomes(kind, results); got != strings.TrimPrefix(want, "0") {
			t.Errorf("%s\n\tgot %q, want %q", text, got, want)
			for _, result := range results {
				t.Logf("\t%s «%s» %s", result.Check, result.Reported, result.Result)
			}
		}
		for _, result := range results {
			meaning := MeaningOf(result)
			untitled := result.Query && meaning.Question == "" || result.IsFlagged() && !result.Query && meaning.One == ""
			if !strings.Contains(text, result.Quote) && !strings.Contains(text, "|") || result.Result == "" || untitled {
				t.Errorf("%s\n\tgives the incomplete %+v", text, result)
			}
		}
	}
}

func TestResultShowsItsArithmetic(t *testing.T) {
	// The expected values are from printed tables of the distributions.
	for text, want := range map[string]struct {
		reported   string
		recomputed float64
	}{
		"It held (t(10) = 2.228, p = .05).":               {"t(10) = 2.228, p = .05", 0.05},
		"It held, F(3, 20) = 4.938, p = .01, at last.":    {"F(3, 20) = 4.938, p = .01", 0.01},
		"So χ²(5) = 20.515, p = .001.":                    {"χ²(5) = 20.515, p = .001", 0.001},
		"So r(20) = .4227, p = .05.":                      {"r(20) = .4227, p = .05", 0.05},
		"So z = 2.5758, p = .01.":                         {"z = 2.5758, p = .01", 0.01},
		"It rose (odds ratio 2.0, 95% CI 1.0–4.0, p=.05)": {"odds ratio 2.0, 95% CI 1.0–4.0, p=.05", 0.05},
		"We saw 3 of 8 (37.5%) bloom.":                    {"3 of 8 (37.5%)", 37.5},
	} {
		got := Run(paper.Read(paperOf(text)))
		if len(got) != 1 || got[0].Reported != want.reported || math.Abs(*got[0].Recomputed/want.recomputed-1) > 0.002 ||
			got[0].Assumption == "" || len(got[0].Inputs) < 2 {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func TestNobodyIsAccusedOfWhatMayNotBeTheirs(t *testing.T) {
	expect(t, "p_value",
		"! Moss grew, t(30) = 1.10, p = .01.",
		"? introduction:: Moss is known to grow, t(30) = 1.10, p = .01.",
		"0 introduction:: Moss is known to grow, t(30) = 1.10, p = .28.",
		"? discussion:: Lee et al. found growth too, t(30) = 1.10, p = .01.",
		"? A result such as “t(30) = 1.10, p = .01” would be flagged.",
		"? Suppose that a paper has t(30) = 1.10, p = .01.",
		"? Moss grew, t(30) = 1.10, p \uFFFD .01.",
		"? Moss grew, t(30) = 1.10, p .01.",
		"0 references:: Lee. Why t(30) = 1.10, p = .01 is wrong.",
	)
	scan := paperOf("Moss grew, t(30) = 1.10, p = .01, and 3 of 8 (37.5%) bloomed.")
	scan.Blocks[0].OCR = true
	if got := Run(paper.Read(scan)); got[0].Status != schemas.NotCheckable || !strings.Contains(got[0].Result, "OCR") || got[1].Status != schemas.Consistent {
		t.Errorf("got %+v", got)
	}
}

func TestEveryCheckIsDocumented(t *testing.T) {
	var ids []string
	for _, c := range all {
		if slices.Contains([]string{c.title, c.doc, c.meaning.One + c.meaning.Question}, "") || slices.Contains(ids, c.id) {
			t.Errorf("%+v", c)
		}
		ids = append(ids, c.id)
	}
}

func FuzzRun(f *testing.F) {
	f.Add("F(1,2) = 0, p < 0; r(3) = 1, p = 1 (OR 0, 95% CI 0 to 0; p = 0), 0/0 (0%), t(0.1) = 1e308, d = 2, p = .5")
	f.Add("abstract:: 3 of 8 (37.5%) ¶ Total (n=1)|A (n=2)|B (n=3)|p\nx|1 (50)|0 ± 0|ns\nTotal|9|1 (1, 2)|2")
	f.Add("x|OR (95% CI)|df|F|P\ny|1 (0–2)|1, 2|3|.1\nError|2")
	f.Add("On one 5-point item (M = 1.11, n = 3). χ2(1, N = 0) = 1, φ = 1, p = .3; b = 1, SE = 0.0, p = .1")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		results := Run(paper.Read(paperOf(strings.Split(text, " ¶ ")...)))
		if _, err := schemas.Encode(&results); err != nil {
			t.Fatal(err)
		}
		for _, result := range results {
			if result.Reported == "" || result.Quote == "" || result.Status == schemas.Inconsistent && strings.Contains(result.Result, "NaN") {
				t.Fatalf("incomplete: %+v", result)
			}
		}
	})
}
