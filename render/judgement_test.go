package render

import (
	"fmt"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"paperaudit/render/corpus"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

// addChecklist makes the cohort's record that of a trial which rules judged. I1 is major, and I4 minor.
func addChecklist(audit *schemas.Audit) *schemas.Audit {
	criterion := func(id string, answer schemas.CriterionAnswer, remedy string, items ...string) schemas.Criterion {
		return schemas.Criterion{ID: id, Dimension: "methodological_rigor", Title: view.Label(id), Answer: answer, ItemIDs: items, Remedy: remedy}
	}
	audit.Record.Provenance.Analyst.Kind = schemas.AnalystBuiltin
	audit.Record.Assessment.PrimaryResult = &schemas.PrimaryResult{EvidenceID: "E1", Declared: true}
	audit.Record.Assessment.Criteria = []schemas.Criterion{
		criterion("sequence_generation", schemas.CriterionMet, "", "C2"),
		criterion("allocation_concealment", schemas.CriterionConcern, "Hide the list.", "I1"),
		criterion("blinding", schemas.CriterionNotFound, "Say who was blinded."),
		criterion("missing_outcomes", schemas.CriterionConcern, "", "I4"),
		criterion("selective_reporting", schemas.CriterionNotFound, "", "C4"),
	}
	return audit
}

func TestTheFirstScreenKeepsItsOrder(t *testing.T) {
	page := renderOpen(t, addChecklist(cohortAudit(t))).page(t, cohortPage)
	ids := page.Find(".brief > section").Map(func(_ int, section *goquery.Selection) string { return section.AttrOr("id", "") })
	if got := strings.Join(ids, " "); got != "claimed verdict primary worst unchecked figures" {
		t.Errorf("the order is %s", got)
	}
	wantCount(t, page, map[string]int{
		`#figures a[href^="#score-"]`: 6, `#figures a[href="../../method.html#core-index"]`: 1, `.tabs a[href="note.md"]`: 1, ".own": 0,
	})
}

func TestThePrimaryResultIsCalledRecomputedOnlyIfWeDidSo(t *testing.T) {
	for _, c := range []struct {
		status schemas.CheckStatus
		isOurs bool
		want   string
	}{
		{schemas.Consistent, true, "Recomputed: agrees"}, {schemas.Inconsistent, true, "does not agree"}, {schemas.Consistent, false, "Not recomputed"},
	} {
		audit := addChecklist(cohortAudit(t))
		audit.Record.VerificationChecks = append(audit.Record.VerificationChecks, schemas.Check{ID: "V9", Status: c.status, Recomputed: new(0.03)})
		if audit.Record.Assessment.PrimaryResult.CheckIDs = []string{"V9"}; c.isOurs {
			audit.OwnCheckIDs = []string{"V9"}
		}
		wantText(t, renderOpen(t, audit).page(t, cohortPage), map[string]string{"#primary .badge": c.want, "#primary h2": "The primary result"})
	}
}

func TestWhatWasNotCheckedIsTrueOfThisPaper(t *testing.T) {
	audit := cohortAudit(t)
	audit.NoticesChecked = "2026-01-02"
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{`.gaps:contains("upplements"), .gaps:contains("etractions")`: 0})

	audit.NoticesChecked = ""
	addBlock(audit, schemas.Block{Text: "Figure 2 and the Supplementary Tables have more."})
	audit.Record.Methodology.Signals = []schemas.Signal{{ID: "M6", Group: schemas.GroupTransparency, Topic: "registration", Finding: schemas.FindingStated}}
	wantText(t, renderOpen(t, audit).page(t, cohortPage), map[string]string{
		".gaps li:first-child": "Supplements and figures: not read", `.gaps li:has([href="#M6"])`: "not compared with the registry",
		".gaps": "Retractions: not looked up", `.gaps a[href="#checks-not_checkable"]`: "1 statistic", "#unchecked h2": "the program did not",
	})
}

func TestOurFindingsStandBesideAnotherAnalystsRecord(t *testing.T) {
	audit := cohortAudit(t)
	audit.Record.VerificationChecks = append(audit.Record.VerificationChecks,
		schemas.Check{ID: "V7", Check: "allocation", Status: schemas.NotCheckable, Concern: true, Result: "Walkers were assigned in turn."},
		schemas.Check{ID: "V8", Status: schemas.NotCheckable, Query: true}, schemas.Check{ID: "V9", Status: schemas.Inconsistent})
	audit.OwnCheckIDs = []string{"V1", "V7", "V8"}
	page := renderOpen(t, audit).page(t, cohortPage)
	wantText(t, page, map[string]string{".own h3": "the program's own", ".own li:first-child": "Concern Allocation: Walkers were", "#primary": "singles out none"})
	wantCount(t, page, map[string]int{".own li": 2, "#bias, .checklist": 0})

	audit.Dismissed.Issues = []schemas.Issue{{ID: "I9", CheckIDs: []string{"V7"}}}
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{`.own [href="#V7"]`: 0})
}

func TestTheChecklistAndTheRiskOfBias(t *testing.T) {
	audit := addChecklist(cohortAudit(t))
	site := renderOpen(t, audit)
	page := site.page(t, cohortPage)
	wantText(t, page, map[string]string{
		"#score-methodological_rigor #criterion-sequence_generation blockquote": audit.Record.Claims[1].Quote,
		"#criterion-allocation_concealment":                                     "A causal conclusion",
		"#criterion-blinding > .unknown":                                        "Not found",
		"#criterion-blinding .remedy":                                           "Say who was blinded.",
		"#criterion-selective_reporting > .unknown":                             "Falls short",
		"#bias .signed":                   "+ Low× High? No information− Some concerns? No information",
		"#bias .note":                     "from the report alone",
		"#bias tr:first-child blockquote": audit.Record.Claims[1].Quote,
	})
	wantCount(t, site.page(t, view.IndexFile), map[string]int{
		`.lights a[href="` + cohortPage + `#bias"]`: 1, `.lights td [aria-label="High"]`: 1, ".lights td": 5, `a[href="bias.html"]`: 0,
	})

	audit.Dismissed.Issues, audit.Record.Issues = audit.Record.Issues[:1], audit.Record.Issues[1:]
	audit.Dismissed.CitedBy = audit.Record.Assessment.Unlink(func(id string) bool { return id == "I1" })
	page = renderOpen(t, audit).page(t, cohortPage)
	wantText(t, page, map[string]string{"#criterion-allocation_concealment > .unknown": "Dismissed", "#bias tr:nth-child(2)": "No information"})
	wantCount(t, page, map[string]int{"#criterion-allocation_concealment .remedy, #criterion-allocation_concealment blockquote, #bias .worst": 0})
}

func TestThePlotOfManyTrialsHasAPageOfItsOwn(t *testing.T) {
	var trials []paper.Input
	for i := range 21 {
		audit := addChecklist(unjudgedAudit(fmt.Sprint("trial-", i)))
		trials = append(trials, paper.Input{Audit: audit})
	}
	site := renderSite(t, corpus.Input{}, trials...)
	index := site.page(t, view.IndexFile)
	wantCount(t, index, map[string]int{".lights tbody tr": 10, `#bias a[href="bias.html"]`: 1})
	wantText(t, index, map[string]string{"#bias .bars div:first-child": "Low: 21"})
	wantCount(t, site.page(t, view.BiasFile), map[string]int{".lights tbody tr": 21})
}

func TestTheMethodPageListsCriteriaByDesignAndChecksByFamily(t *testing.T) {
	page := renderAt(t, view.Site{
		Checks: []schemas.CheckDoc{{ID: "total", Family: "Arithmetic"}, {ID: "percentage", Family: "Arithmetic"}, {ID: "allocation", Family: "Design"}},
		Criteria: []schemas.CriterionDoc{
			{ID: "sequence_generation", Dimension: "methodological_rigor", Designs: []string{"trials"}, Met: "It says so", Concerns: []string{"allocation", "own"}},
		},
	}, corpus.Input{}).page(t, view.MethodFile)
	wantCount(t, page, map[string]int{
		"#checks .family": 2, "#criterion-sequence_generation a": 1, "#judging table": 3, "#core-index, #support-index, #rubric-score": 3,
	})
	wantText(t, page, map[string]string{".criteria .designs": "Trials", `#bias a[href="#criterion-sequence_generation"]`: "Sequence"})
}

func TestARowHasItsHeadingsAndAClaimItsPlaceInTheArgument(t *testing.T) {
	audit := cohortAudit(t)
	rows := [][]string{{"", "Walkers", ""}, {"Outcome", "n", "Mean"}, {"Latency", "412", "21.4"}}
	table := schemas.Block{Text: schemas.TableText(rows), Rows: rows, HeaderRows: 2, Spans: []schemas.CellSpan{{Column: 1, Rows: 1, Columns: 2}}}
	audit.Record.Evidence[0].Quote = "Latency\t412\t21.4"
	quoteFrom(audit, "E1", addBlock(audit, table), audit.Record.Evidence[0].Quote)
	audit.Record.Relations = []schemas.Relation{{From: "C2", To: "C1", Type: schemas.RelationSupports}}
	page := renderOpen(t, addChecklist(audit)).page(t, cohortPage)
	wantText(t, page, map[string]string{
		"#E1 .cells": "Walkers, n412Walkers, Mean21.4", "#primary .result": "Latency: Walkers, n 412",
		`#C2 dt:contains("Supports") + dd`: "C1", `#C1 dt:contains("Supported by") + dd`: "C2",
	})
	wantCount(t, page, map[string]int{`#C2 a[href="#node-C2"]`: 1, "#node-C2": 1, "#E2 .cells": 0})
}

func TestPrintKeepsWhatIsCitedOrNotCheckable(t *testing.T) {
	audit := cohortAudit(t)
	audit.Record.VerificationChecks = append(audit.Record.VerificationChecks,
		schemas.Check{ID: "V7", Status: schemas.Consistent}, schemas.Check{ID: "V8", Status: schemas.Consistent},
		schemas.Check{ID: "V9", Status: schemas.NotCheckable})
	audit.Record.Claims[0].Support.Rationale = "Recomputed: V7."
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{"#V7.kept, #V9.kept": 2, "#V8.kept, details:has(#checks-not_checkable) .abridged": 0})
}
