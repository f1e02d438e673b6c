package render

import (
	"fmt"
	"strings"
	"testing"

	"paperaudit/render/corpus"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

var fallsQuestion = schemas.SiteQuestion{ID: "falls", Name: "Falls <b>", Exposure: []string{"walk"}, Comparator: []string{"rest"}, Outcome: []string{"falls"}}

// answering is a trial with so many falls among 40 who walked, and 12 among 40 who rested.
func answering(id string, falls int) *schemas.Audit {
	audit, text := unjudgedAudit(id), fmt.Sprintf("Of 40 walkers, %d fell.", falls)
	sources := []schemas.NumberSource{{Field: "events"}, {Field: "n", Derived: "from a percentage"}}
	row := &schemas.AnswerRow{
		Paper: id, Outcome: "=falls", Quotes: []schemas.AnswerQuote{{Quote: text}},
		Exposure:   schemas.ArmNumbers{Name: "walk", Events: &falls, N: new(40), Sources: sources},
		Comparator: schemas.ArmNumbers{Name: "rest", Events: new(12), N: new(40)},
	}
	passage := schemas.Passage{Block: addBlock(audit, schemas.Block{Text: text}), End: len(text)}
	anchors := []schemas.Anchor{{Match: schemas.MatchVerified, Passages: []schemas.Passage{passage}}}
	audit.Answers = []schemas.PaperAnswer{{Question: fallsQuestion, Reply: schemas.Reply{Row: row, Anchors: anchors}}}
	return audit
}

func renderReview(t *testing.T, audits ...*schemas.Audit) files {
	t.Helper()
	return renderAt(t, view.Site{Questions: []schemas.SiteQuestion{fallsQuestion}}, corpus.Input{}, papersOf(audits...)...)
}

func TestReviewPlotsTrialsAndNamesTheRest(t *testing.T) {
	flawed, silent := answering("c", 0), unjudgedAudit("d")
	flawed.Record.Issues = []schemas.Issue{{ID: "I1", Severity: schemas.SeverityMajor}}
	silent.Answers = []schemas.PaperAnswer{{Question: fallsQuestion, Reply: schemas.Reply{Why: "only medians were found"}}}
	site := renderReview(t, answering("a", 6), answering("b", 9), flawed, silent, &schemas.Audit{ID: "e", State: schemas.StateUnreadable})
	page := site.page(t, view.ReviewFile("falls"))
	wantText(t, page, map[string]string{
		"h1": "Falls <b>", ".forest tbody tr:first-child": "6/40†", ".forest tfoot": "2 trials, random effects", "#doubted": "c (1 major issue)",
		"#left-out tbody tr:first-child": "Only medians were found.", "#left-out tbody tr:last-child": "could not be read", "#paper-c": "0.5 was added",
	})
	wantCount(t, page, map[string]int{"#left-out details[open]": 1, ".forest tbody .light": 15, "#funnel": 0, `.forest a[href="../papers/a/source.html#answer-falls-1"]`: 2})
	wantText(t, site.page(t, view.PaperFile("a", view.SourceFile)), map[string]string{"#answer-falls-1": "6 fell"})
	if table := string(site[view.ReviewTable("falls")]); !strings.Contains(table, `"RR",6,40,12,40,-0.693147,0.2,"false","false","","'=falls"`) {
		t.Errorf("the table is:\n%s", table)
	}
}

func TestFunnelNeedsTenTrials(t *testing.T) {
	var audits []*schemas.Audit
	for i := range 10 {
		audits = append(audits, answering(fmt.Sprint("t", i), i+3))
	}
	wantCount(t, renderReview(t, audits...).page(t, view.ReviewFile("falls")), map[string]int{"#funnel circle": 10})
	wantCount(t, renderReview(t, audits[:9]...).page(t, view.ReviewFile("falls")), map[string]int{"#funnel": 0})
	wantText(t, renderReview(t).page(t, view.ReviewFile("falls")), map[string]string{"#forest": "No paper was found"})
}

func TestSharedQuestionOffersItsSettingsAndNamesWhatWasNotRead(t *testing.T) {
	a, b := trial("a", schemas.DirectionDecrease), trial("b", schemas.DirectionDecrease)
	bundle := bundleOf(a, b)
	bundle.GeneralEvidence[0].RecommendationUse, bundle.GeneralEvidence[0].RecommendationInterpretation = schemas.UseDirectlyUsable, "Recommend it."
	page := renderEvidence(t, bundle, papersOf(a, b, unjudgedAudit("damaged"))...).page(t, walkPage)
	wantText(t, page, map[string]string{"#ask pre": `comparator = ["control"]`, "#unread": "damaged"})
	wantCount(t, page, map[string]int{"#caveats": 0})
}
