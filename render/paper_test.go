package render

import (
	"fmt"
	"slices"
	"testing"

	"paperaudit/schemas"
)

func TestFirstScreenAnswersTheFourQuestions(t *testing.T) {
	audit := cohortAudit(t)
	slices.Reverse(audit.Record.Issues)
	wantText(t, renderOpen(t, audit).page(t, cohortPage), map[string]string{
		"#claimed":                     "causes adults with insomnia to fall asleep sooner",
		"#verdict .verdict":            "Partially supported",
		"#worst .headline":             "Major A causal conclusion",
		"#worst .tags":                 "4 checks: 1 inconsistent, 1 not checkable, 2 consistent",
		"#judge":                       "Model: Claude",
		"#figures div:nth-child(1)":    "58 / 1003 of 4 core claims rated",
		"#figures div:nth-child(2)":    "72 / 1007 of 8 claims rated",
		"#figures div:nth-child(3)":    "3.0 / 56 of 6 scored",
		"#issues article:last-of-type": "Minor",
	})
}

func TestEveryItemIsAnAnchorAndEveryQuoteOpensTheSource(t *testing.T) {
	audit := cohortAudit(t)
	site := renderOpen(t, audit)
	page, source := site.page(t, cohortPage), site.page(t, cohortSource)
	for _, item := range audit.Record.Items() {
		wantCount(t, page, map[string]int{"#" + item.ID: 1})
		if item.Quote != "" {
			wantCount(t, page, map[string]int{fmt.Sprintf(`#%s a[href="source.html#%[1]s"] + .verified`, item.ID): 1})
			wantText(t, source, map[string]string{"mark #" + item.ID: item.Quote, `a[href="index.html#` + item.ID + `"]`: item.ID})
		}
	}
	wantCount(t, page, map[string]int{`#I1 .prose a[href="#M6"]`: 1, `#S1 a[href^="https://example.org"]`: 1})
}

func TestOnlyAnExactMatchIsCalledVerified(t *testing.T) {
	audit := cohortAudit(t)
	near := audit.Anchors["C2"]
	near.Match = schemas.MatchApproximate
	audit.Anchors["C2"], audit.Anchors["C4"] = near, schemas.Anchor{Match: schemas.MatchNotFound}
	page := renderOpen(t, audit).page(t, cohortPage)
	wantCount(t, page, map[string]int{"#C2 .verified": 0, "#C4 .verified": 0, `#C4 a[href="paper.pdf#page=2"]`: 1})
	wantText(t, page, map[string]string{"#C2 figcaption": "wording differs", "#C4 figcaption": "not found"})
}

func TestRecordWithoutItsPaperStillGetsAPage(t *testing.T) {
	audit := cohortAudit(t)
	audit.Paper, audit.ChecksRun, audit.OwnCheckIDs = nil, false, nil
	for id := range audit.Anchors {
		audit.Anchors[id] = schemas.Anchor{Match: schemas.MatchNotChecked}
	}
	site := renderSite(t, Corpus{}, Paper{Audit: audit})
	page := site.page(t, cohortPage)
	wantText(t, page, map[string]string{".notice": "not at hand", "#checks .absent": "not run", "#V1": "not confirmed", "#V3 blockquote": "t(1238)"})
	wantCount(t, page, map[string]int{".verified": 0, `a[href^="source.html"]`: 0})
	if site[cohortSource] != nil {
		t.Error("a source page was rendered without a source")
	}
}

func unjudgedAudit(id string) *schemas.Audit {
	record := &schemas.Record{}
	record.Provenance.Analyst.Kind = schemas.AnalystBuiltin
	record.Assessment.Verdict = schemas.VerdictNotAssessed
	return &schemas.Audit{ID: id, State: schemas.StateAudited, Record: record, Paper: &schemas.Paper{}, ChecksRun: true}
}

func TestWhatWasNotJudgedNeverLooksLikeAPass(t *testing.T) {
	page := renderOpen(t, unjudgedAudit("essay")).page(t, "papers/essay/index.html")
	wantText(t, page, map[string]string{
		".verdict.unknown": "Not assessed", "#worst": "does not mean there is none", "#checks": "neither confirmed nor faulted",
		"#external": "Not done", "#map": "no map", "#judge": "Rule-based",
	})
	wantCount(t, page, map[string]int{".best, .good": 0, "#figures .figure.absent": 3, ".rubric .score.unknown": 6})
}

func TestInconsistentChecksLeadAndTheRestAreFolded(t *testing.T) {
	audit := cohortAudit(t)
	audit.Record.VerificationChecks = append(audit.Record.VerificationChecks,
		schemas.Check{ID: "V5", Check: "p_value", Status: schemas.Inconsistent, DecisionError: true, Recomputed: new(0.088)})
	docs := []schemas.CheckDoc{{ID: "percentage", Title: "Percentages"}}
	site := renderSite(t, Corpus{Checks: docs}, Paper{Audit: audit, Checks: docs})
	page := site.page(t, cohortPage)
	wantText(t, page, map[string]string{
		"#checks > article:first-of-type": "0.088 This changes whether the result is significant",
		"#checks > #V1":                   "100 × 412 / 1240 = 33.2%", "details:not([open]) #V3": "gives p = 0.168",
	})
	wantCount(t, page, map[string]int{`#V1 a[href="../../method.html#check-percentage"]`: 1, `#V5 a[href*="method"]`: 0, `#V1 a[href="#I4"]`: 1})
	wantText(t, site.page(t, methodFile), map[string]string{"#check-percentage": "Percentages"})
}

func TestThePapersOwnWordsAreNotTakenForMentions(t *testing.T) {
	audit := cohortAudit(t)
	audit.Record.Claims[1].Statement = "Serum E2 rose."
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{"#C2 .statement a": 1})
	audit.Record.Provenance.Analyst.Kind = schemas.AnalystBuiltin
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{"#C2 .statement a": 0})
}

func TestLargeMapOpensOnItsCoreClaims(t *testing.T) {
	audit := cohortAudit(t)
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{".canvas .node": 10, `.canvas .top[href="#C1"] .flag`: 1})
	for i := range 140 {
		id := fmt.Sprint("C", 100+i)
		audit.Record.Claims = append(audit.Record.Claims, schemas.Claim{ID: id, Support: schemas.Support{Rating: schemas.RatingWeak}})
		audit.Record.Relations = append(audit.Record.Relations, schemas.Relation{From: id, To: "C2", Type: schemas.RelationSupports})
	}
	site := renderOpen(t, audit)
	wantCount(t, site.page(t, cohortPage), map[string]int{".canvas .node": 4, ".outline li > .badge": 148})
	wantCount(t, site.page(t, mapFile(cohortID, "svg")), map[string]int{".node": 150})
}

func TestIDCannotLeaveThePapersFolder(t *testing.T) {
	renderer, err := New("")
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"..", ".", "", "../x", "a/b", `a\b`} {
		site := files{}
		if _, err := renderer.Paper(t.Context(), Paper{Audit: unjudgedAudit(id)}, noGraphviz{}, site.add); err == nil || len(site) > 0 {
			t.Errorf("id %q: error %v, %d files", id, err, len(site))
		}
	}
}
