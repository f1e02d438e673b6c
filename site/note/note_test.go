package note

import (
	"strings"
	"testing"

	"paperaudit/internal/lang/quote"
	"paperaudit/pipeline/analyst"
	"paperaudit/pipeline/audit"
	"paperaudit/pipeline/audit/corrections"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper"
	"paperaudit/pipeline/read/readtest"
	page "paperaudit/render/paper"
	"paperaudit/schemas"
)

const (
	yields = "Yields were higher with mulch, t(43) = 2.50, p = .040."
	trial  = "# Mulch and weeds\n\n## Methods\n\nWe randomly assigned 45 gardeners to mulch or placebo.\n\n## Results\n\n" + yields +
		" Weeds were fewer, t(43) = 2.90, p = .020.\n\nSlugs were rarer, t(43) = 3.40, p = .010.\n\n## Conclusion\n\nWe conclude that mulch raises yields.\n"
)

// noteOf drafts the note of the trial's built-in record, after an edit that may return corrections.
func noteOf(t *testing.T, edit func(*schemas.Record) []schemas.Correction) string {
	t.Helper()
	source := readtest.Paper(t, trial)
	record, err := analyst.Builtin{}.Analyse(t.Context(), source, checks.Run(paper.Read(source)))
	if err != nil {
		t.Fatal(err)
	}
	merged := &schemas.Audit{Paper: source, RecordEdited: true}
	audit.Merge(merged, audit.Parts{
		Record: record, Corrections: edit(record), Excerpts: quote.NewIndex(source), Checks: &schemas.CheckResults{Checks: checks.Run(paper.Read(source))},
	})
	return Draft(page.Input{Audit: merged, FullText: true})
}

func wantCounts(t *testing.T, note string, counts map[string]int) {
	t.Helper()
	for text, want := range counts {
		if got := strings.Count(note, text); got != want {
			t.Errorf("%q stands %d times, not %d, in\n%s", text, got, want, note)
		}
	}
}

func TestSlipsOfOneKindAreOnePointWithoutThoseDismissed(t *testing.T) {
	wantCounts(t, noteOf(t, func(*schemas.Record) []schemas.Correction { return nil }), map[string]int{"**3 p-values do not match": 1, "Please check": 1})
	note := noteOf(t, func(r *schemas.Record) []schemas.Correction {
		target, _ := corrections.Describe(r, "V2")
		return []schemas.Correction{{Action: schemas.ActionDismiss, Target: target}}
	})
	wantCounts(t, note, map[string]int{"**2 p-values do not match": 1, "2.90": 0, "dismissed": 0})
}

func TestTheChecksOfADismissedIssueDoNotComeBack(t *testing.T) {
	note := noteOf(t, func(r *schemas.Record) (all []schemas.Correction) {
		for _, issue := range r.Issues {
			target, _ := corrections.Describe(r, issue.ID)
			all = append(all, schemas.Correction{Action: schemas.ActionDismiss, Target: target})
		}
		return all
	})
	wantCounts(t, note, map[string]int{"gives p": 0, "No point is raised": 1, "of them agree": 0})
}

func TestAnAnalystsProseIsMadeFitForAuthors(t *testing.T) {
	for description, want := range map[string]string{
		"C1 goes too far (see C1, V3).":                       "The main conclusion goes too far.\n",
		"It rests on check V3.":                               "It rests on the check of “t(43) = 3.40, p = .010”.\n",
		"Vitamin C1 and “area V1” and C57 mice are not ids.":  "Vitamin C1 and “area V1” and C57 mice are not ids.\n",
		"The gain is large. The data may be fabricated.":      "   The gain is large.\n",
		"![A plot](https://example.org/a.png) <b>bold</b>":    "A plot \\<b>bold\\</b>\n",
		"Two things:\n\n- The dose.\n- The season.\n\n# Next": "   The dose.\n\n   The season.\n\n   \\# Next\n",
	} {
		note := noteOf(t, func(r *schemas.Record) []schemas.Correction {
			r.Provenance.Analyst.Kind = schemas.AnalystPerson
			r.Issues = []schemas.Issue{{ID: "I1", Title: "The yields", Description: description, Severity: schemas.SeverityModerate, Quote: yields}}
			return nil
		})
		// Our finding on the sentence that the analyst quotes joins that point, and the other two make their own.
		wantCounts(t, note, map[string]int{want: 1, "> “" + yields: 1, "own check: t(43) = 2.50 gives": 1, "2. **2 p-values do not match": 1})
	}
}

func TestAnIssueThatSomeoneEditedKeepsTheirWords(t *testing.T) {
	note := noteOf(t, func(r *schemas.Record) []schemas.Correction {
		r.Issues[0].Description += "\n\nThe test may have been one-tailed."
		return nil
	})
	wantCounts(t, note, map[string]int{"may have been one-tailed": 1, "gives p": 3})
}
