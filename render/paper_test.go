package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/render/corpus"
	"paperaudit/render/paper"
	"paperaudit/render/view"
	"paperaudit/schemas"
)

func TestFirstScreenAnswersTheFourQuestions(t *testing.T) {
	audit := cohortAudit(t)
	slices.Reverse(audit.Record.Issues)
	wantText(t, renderOpen(t, audit).page(t, cohortPage), map[string]string{
		"#claimed":                     "causes adults with insomnia to fall asleep sooner",
		"#verdict .verdict":            "Partially supported",
		"#worst .headline":             "Major A causal conclusion",
		"#worst .tags":                 "4 checks: 1 inconsistent, 1 not checkable, 2 recomputed and consistent",
		"#verdict .judge":              "Model: Demo model",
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
	site := renderSite(t, corpus.Input{}, paper.Input{Audit: audit})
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
		"#external": "Not done", "#map": "no map", ".judge": "Rule-based",
	})
	wantCount(t, page, map[string]int{".best, .good": 0, "#figures .figure.absent": 3, ".rubric .score.unknown": 6})
}

func TestChecksThatNoIssueRaisesLeadAndTheRestAreFolded(t *testing.T) {
	audit := cohortAudit(t)
	audit.Record.VerificationChecks = append(audit.Record.VerificationChecks,
		schemas.Check{ID: "V5", Check: "p_value", Status: schemas.Inconsistent, DecisionError: true, Recomputed: new(0.088)})
	docs := []schemas.CheckDoc{{ID: "percentage", Title: "Percentages"}}
	site := renderAt(t, view.Site{Checks: docs}, corpus.Input{}, paper.Input{Audit: audit})
	page := site.page(t, cohortPage)
	wantText(t, page, map[string]string{
		"#checks > article:first-of-type": "0.088 This changes whether the result is significant",
		"#checks > details #V1":           "100 × 412 / 1240 = 33.2%", "details:not([open]) #V3": "gives p = 0.168",
	})
	wantCount(t, page, map[string]int{`#V1 a[href="../../method.html#check-percentage"]`: 1, `#V5 a[href*="method"]`: 0, `#V1 a[href="#I4"]`: 1})
	wantText(t, site.page(t, view.MethodFile), map[string]string{"#check-percentage": "Percentages"})
}

func TestAFoldSaysWhatItHoldsAndHidesNoFinding(t *testing.T) {
	audit := cohortAudit(t)
	audit.Record.Claims[1].Support.Rating = schemas.RatingUnsupported
	lists.Edit(&audit.Record.CitationChecks, func(check *schemas.CitationCheck) { check.Status = schemas.ExternalNotChecked })
	page := renderOpen(t, audit).page(t, cohortPage)
	wantText(t, page, map[string]string{
		".part:has(#claims) > summary": "8 claims, each", ".part:has(#claims) > summary .badge:first-child": "Unsupported: 1",
		".part:has(#external) > summary .unknown": "Not checked: ",
	})
	wantCount(t, page, map[string]int{".part[open]": 0, "#issues article": 4, "details #issues, details #unchecked, details #study": 0})

	audit.Record.CitationChecks[0].Status = schemas.ExternalContradicted
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{".part[open] #external": 1})

	page = renderOpen(t, unjudgedAudit("essay")).page(t, "papers/essay/index.html")
	wantText(t, page, map[string]string{".part:has(#external) > summary .unknown": "Not done", ".part[open] #claims": "No claim was identified"})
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
	wantCount(t, site.page(t, view.PaperFile(cohortID, "map.html")), map[string]int{`.canvas .node[href^="index.html#"]`: 150})
	wantCount(t, site.page(t, view.MapFile(cohortID, "svg")), map[string]int{".node": 150})
}

func TestIDCannotLeaveThePapersFolder(t *testing.T) {
	for _, id := range []string{"..", ".", "", "../x", "a/b", `a\b`} {
		out := &output{files: files{}}
		if _, _, err := Paper(t.Context(), view.Site{Output: out}, paper.Input{Audit: unjudgedAudit(id)}); err == nil || len(out.files) > 0 {
			t.Errorf("id %q: error %v, %d files", id, err, len(out.files))
		}
	}
}

func TestInconsistentCheckFromAPDFShowsItsSpotOrSaysWhyNot(t *testing.T) {
	audit := cohortAudit(t)
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{".spot": 0, "#V1 > p.tags": 0})
	audit.Paper.Source.Format = schemas.FormatPDF
	audit.Record.VerificationChecks = append(audit.Record.VerificationChecks, schemas.Check{ID: "V5", Status: schemas.Inconsistent})
	site := renderOpen(t, audit)
	wantCount(t, site.page(t, cohortPage), map[string]int{"img": 1, `#V1 img[src="printed/V1.png"]`: 1})
	wantText(t, site.page(t, cohortPage), map[string]string{"#V5": "No picture"})
	if site[view.PaperFile(cohortID, "printed/V1.png")] == nil {
		t.Error("the picture was not written")
	}
}

func TestThreeHundredChecksKeepThePageLight(t *testing.T) {
	audit := cohortAudit(t)
	check := audit.Record.VerificationChecks[2]
	check.Assumption = "One and the same."
	for i := range 300 {
		check.ID = fmt.Sprint("V", 10+i)
		audit.Record.VerificationChecks, audit.Anchors[check.ID] = append(audit.Record.VerificationChecks, check), audit.Anchors["V3"]
	}
	page := renderOpen(t, audit)[cohortPage]
	if said := bytes.Count(page, []byte(check.Assumption)); len(page) > 150_000 || said != 1 {
		t.Errorf("the page has %d bytes, and gives the assumption %d times", len(page), said)
	}
}

func TestCitationChangesWithTheRecord(t *testing.T) {
	audit := cohortAudit(t)
	audit.Record.Bibliographic.Title = "50% of {all}"
	cite := func() string {
		return textOf(renderAt(t, view.Site{BaseURL: "https://example.org/a/"}, corpus.Input{}, paper.Input{Audit: audit}).page(t, cohortPage).Find("#cite"))
	}
	before := cite()
	for _, want := range []string{"Audit of “50% of {all}”", `50\% of \textbraceleft{}all`, "url = {https://example.org/a/" + cohortPage} {
		if !strings.Contains(before, want) {
			t.Errorf("%q lacks %q", before, want)
		}
	}
	audit.Record.Issues[0].Severity = schemas.SeverityMinor
	if cite() == before {
		t.Error("two different audits are cited alike")
	}
}

func TestNoticeOnThePaperIsDatedAndItsAbsenceToo(t *testing.T) {
	audit := cohortAudit(t)
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{`.standing, #unchecked:contains("Crossref")`: 0})
	audit.NoticesChecked, audit.NoticesSearchedIn = "2026-01-02", "Crossref on 2026-01-02"
	wantText(t, renderOpen(t, audit).page(t, cohortPage), map[string]string{"#unchecked": "was found in Crossref on 2026-01-02"})
	audit.Notices = []schemas.Notice{{Type: "retraction", Retracts: true, Date: "2024-05", Source: "Crossref"}, {Type: "correction", DOI: "10.5555/c"}}
	site := renderOpen(t, audit)
	page := site.page(t, cohortPage)
	wantText(t, page, map[string]string{".standing.worst": "Retraction, 2024-05, according to Crossref", ".standing.middling": "Correction, undated"})
	wantCount(t, page, map[string]int{`#unchecked:contains("Crossref")`: 0, `.standing a[href="https://doi.org/10.5555/c"]`: 1})
	wantText(t, site.page(t, view.IndexFile), map[string]string{"#matrix th .worst": "Retraction 2024-05"})
	if !bytes.Contains(site["data/index.json"], []byte(`"retracts": true`)) {
		t.Error("data/index.json lacks the retraction")
	}
}

func TestDoubtfulCitationsLeadAndManyOthersAreFolded(t *testing.T) {
	audit := cohortAudit(t)
	audit.Record.CitationChecks = nil
	for i, status := range append(slices.Repeat([]schemas.ExternalStatus{schemas.ExternalCorroborated}, 9), schemas.ExternalNotChecked, schemas.ExternalContradicted) {
		audit.Record.CitationChecks = append(audit.Record.CitationChecks, schemas.CitationCheck{ID: fmt.Sprint("R", i+1), Status: status})
	}
	wantCount(t, renderOpen(t, audit).page(t, cohortPage), map[string]int{"#external > #R11 + #R10": 1, "#external details article": 9})
}
