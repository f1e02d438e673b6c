package diff

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// cohort is the demo's full record, as an audit.
func cohort(t *testing.T) *schemas.Audit {
	t.Helper()
	data, err := os.ReadFile("../../testdata/demo/json/dunmore-2020-cohort.json")
	audit := &schemas.Audit{ID: "cohort", State: schemas.StateAudited, ChecksRun: true}
	if err == nil {
		err = json.Unmarshal(data, &audit.Record)
	}
	if err != nil {
		t.Fatal(err)
	}
	return audit
}

// outline has a line for each cause and change, and for each edit that is no detail.
func outline(paper schemas.PaperDiff) string {
	var lines []string
	for _, cause := range paper.Causes {
		lines = append(lines, "cause "+string(cause.Kind))
	}
	for _, c := range paper.Changes {
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprintln(c.Kind, c.Name, c.HeadID, c.Before+">"+c.After, c.By)), " "))
	}
	for _, edit := range paper.Edits {
		if edit.Weight != schemas.EditDerived {
			lines = append(lines, string(edit.Weight)+" "+edit.Part)
		}
	}
	return strings.Join(lines, "; ")
}

func inFull(base, head *schemas.Audit) schemas.PaperDiff {
	c := compareAudits(base, head, nil)
	c.words(base, head)
	return c.PaperDiff
}

func correct(audit *schemas.Audit, action schemas.CorrectionAction, id string, state schemas.CorrectionState) {
	audit.Corrections = append(audit.Corrections, schemas.AppliedCorrection{
		Correction: schemas.Correction{Action: action, By: "Reader", Date: "2030-01-02"}, ItemID: id, State: state,
	})
}

func dismissLastIssue(audit *schemas.Audit) {
	audit.Dismissed.Issues, audit.Record.Issues = audit.Record.Issues[3:], audit.Record.Issues[:3]
	correct(audit, schemas.ActionDismiss, "I4", schemas.CorrectionInForce)
}

func TestEachEditShowsAsItselfAndNothingElse(t *testing.T) {
	type audit = *schemas.Audit
	for name, test := range map[string]struct {
		edit func(base, head audit)
		want string
	}{
		"nothing": {func(_, _ audit) {}, ""},
		"a criterion and the primary result": {
			func(b, h audit) {
				b.Record.Assessment.Criteria = []schemas.Criterion{{ID: "blinding", Answer: schemas.CriterionMet}}
				h.Record.Assessment.Criteria = []schemas.Criterion{{ID: "blinding", Answer: schemas.CriterionNotFound}}
				b.Record.Assessment.PrimaryResult = &schemas.PrimaryResult{EvidenceID: "E1", Declared: true}
				h.Record.Assessment.PrimaryResult = &schemas.PrimaryResult{EvidenceID: "E1", Declared: true, Null: true}
			},
			"cause record; primary_result declared>declared and null; criterion blinding met>not_found",
		},
		"a core rating": {
			func(_, h audit) { h.Record.Claims[0].Support.Rating = schemas.RatingWeak },
			"cause record; index core_index 58>50; index support_index 72>69; rating C1 partial>weak",
		},
		"a verdict and a score": {
			func(_, h audit) {
				h.Record.Assessment.Verdict, h.Record.Assessment.Scores.Transparency.Score = schemas.VerdictUnsupported, 0
			},
			"cause record; verdict partially_supported>unsupported; score transparency 3>not_assessed",
		},
		"a severity":     {func(_, h audit) { h.Record.Issues[3].Severity = schemas.SeverityMajor }, "cause record; severity I4 minor>major"},
		"an issue goes":  {func(_, h audit) { h.Record.Issues = h.Record.Issues[:3] }, "cause record; issue_resolved minor>"},
		"an issue comes": {func(b, _ audit) { b.Record.Issues = b.Record.Issues[:3] }, "cause record; issue_new I4 >minor; accusing I4"},
		"a claim goes": {
			func(_, h audit) { h.Record.Claims = slices.Delete(h.Record.Claims, 2, 3) }, "cause record; claim_removed not_applicable>",
		},
		"a relation": {
			func(b, h audit) {
				b.Record.Relations = []schemas.Relation{{From: "C2", To: "C1", Type: "supports", Strength: "weak"}}
				h.Record.Relations = []schemas.Relation{{From: "C2", To: "C1", Type: "contradicts", Strength: "weak"}}
			},
			"cause record; relation supports (weak)>contradicts (weak)",
		},
		"a statement in quite other words": {func(_, h audit) { h.Record.Claims[4].Statement = "Fewer smokers." }, "written C5 statement"},
		"an abstract that was deleted":     {func(_, h audit) { h.Record.Summary.Abstract = "" }, "written abstract"},
		"a quote that was deleted":         {func(_, h audit) { h.Record.Evidence[0].Quote = "" }, "written E1 quote"},
		"a weakness":                       {func(_, h audit) { h.Record.Assessment.Weaknesses = append(h.Record.Assessment.Weaknesses, "Made up.") }, "accusing weaknesses"},
		"an issue's title":                 {func(_, h audit) { h.Record.Issues[0].Title += ", and made up" }, "accusing I1 title"},
		"the authors":                      {func(_, h audit) { h.Record.Bibliographic.Authors[0] = "Somebody Else" }, "written bibliographic authors; written bibliographic authors"},
		"only spacing":                     {func(_, h audit) { h.Record.Claims[4].Statement += "\n " }, ""},
		"another file":                     {func(_, h audit) { h.Record.Provenance.SourceSHA256 = "other" }, "cause paper"},
		"a retraction": {
			func(_, h audit) { h.Notices, h.NoticesChecked = []schemas.Notice{{Type: "retraction"}}, "2030-01-02" }, "cause access; notice >retraction",
		},
		"a corrected severity": {
			func(_, h audit) {
				h.Record.Issues[0].Severity = schemas.SeverityMinor
				correct(h, schemas.ActionSeverity, "I1", schemas.CorrectionInForce)
			},
			"cause correction; severity I1 major>minor Reader",
		},
		"a dismissal is no resolution": {func(_, h audit) { dismissLastIssue(h) }, "cause correction; issue_dismissed I4 minor> Reader"},
		"a dismissal is withdrawn": {
			func(b, _ audit) { dismissLastIssue(b) }, "cause correction; issue_new I4 >minor; correction dismiss in_force> Reader",
		},
		"a reply": {
			func(_, h audit) { correct(h, schemas.ActionReply, "", schemas.CorrectionInForce) }, "cause correction; correction reply >in_force Reader",
		},
		"a correction loses its target": {
			func(b, h audit) {
				correct(b, schemas.ActionRating, "C1", schemas.CorrectionInForce)
				correct(h, schemas.ActionRating, "", schemas.CorrectionUnmatched)
			},
			"cause record; correction rating in_force>unmatched Reader",
		},
		"a citation's outcome": {
			func(b, h audit) {
				b.Record.CitationChecks[0].Status, h.Record.CitationChecks[0].Status = schemas.ExternalNotFound, schemas.ExternalContradicted
			},
			"cause record; external_status R1 not_found>contradicted",
		},
		"a check's outcome": {
			func(b, h audit) {
				b.Record.VerificationChecks[0].Status, h.Record.VerificationChecks[0].Status = schemas.NotCheckable, schemas.Inconsistent
			},
			"cause record; check V1 not_checkable>inconsistent",
		},
	} {
		base, head := cohort(t), cohort(t)
		test.edit(base, head)
		if got := outline(inFull(base, head)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestAnyNumberingAndOrderOfClaimsIsNoChange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		head := cohort(t)
		claims := head.Record.Claims
		random.Shuffle(len(claims), func(i, j int) { claims[i], claims[j] = claims[j], claims[i] })
		var renames []string
		for i, claim := range claims {
			renames = append(renames, claim.ID, fmt.Sprint("C", i+1))
		}
		data, err := json.Marshal(head.Record)
		if head.Record = nil; err == nil {
			err = json.Unmarshal([]byte(strings.NewReplacer(renames...).Replace(string(data))), &head.Record)
		}
		if got := outline(inFull(cohort(t), head)); err != nil || got != "" {
			t.Fatalf("after %v: %s (%v)", renames, got, err)
		}
	}
}

func TestAnIndexKeepsTheDecimalsThatShowItsChange(t *testing.T) {
	var c comparison
	c.index("support_index", schemas.Mean{Value: 72.1, Counted: 1}, schemas.Mean{Value: 72.3, Counted: 1}, 0, "")
	if got := outline(c.PaperDiff); got != "index support_index 72.1>72.3" {
		t.Error(got)
	}
}

func TestConsensusLeavesOutLoneQuestionsAndMissingFindings(t *testing.T) {
	bundle := func(papers map[string]int) *schemas.Bundle {
		b := &schemas.Bundle{EvidenceProjections: []schemas.Projection{{PaperID: "unshared", Question: schemas.Question{GroupKey: "lopsided"}}}}
		for key, n := range papers {
			b.GeneralEvidence = append(b.GeneralEvidence, schemas.GeneralEvidence{Question: schemas.Question{GroupKey: key}, PaperCount: n})
		}
		return b
	}
	changes := consensus(bundle(map[string]int{"same": 3, "grown": 2, "gone": 2, "lopsided": 2}),
		bundle(map[string]int{"same": 3, "grown": 3, "lone": 1, "lopsided": 3}), []string{"unshared"})
	if got := lists.Map(changes, func(c schemas.ConsensusChange) string { return c.GroupKey }); !slices.Equal(got, []string{"grown", "gone"}) {
		t.Errorf("changed: %v", got)
	}
}

func TestAnErrorThatBecomesAQueryOrAPlaceIsNotResolved(t *testing.T) {
	base, head := cohort(t), cohort(t)
	for _, audit := range []*schemas.Audit{base, head} {
		audit.Record.VerificationChecks = []schemas.Check{
			{ID: "V1", Check: "percentage", Status: schemas.Inconsistent, Reported: "31 (12.5%)", Quote: "Beans\t31 (12.5%)"},
			{ID: "V2", Check: "percentage", Status: schemas.Inconsistent, Reported: "47 (66.9%)", Quote: "Leeks\t47 (66.9%)"},
		}
		audit.Record.Claims, audit.Record.Relations, audit.Record.Issues = nil, nil, nil
		for _, check := range audit.Record.VerificationChecks {
			issue := schemas.Issue{ID: "I" + check.ID[1:], Title: "Off", Severity: schemas.SeverityMinor, Quote: check.Quote, CheckIDs: []string{check.ID}}
			audit.Record.Issues = append(audit.Record.Issues, issue)
		}
	}
	checks := head.Record.VerificationChecks
	checks[0].Status, checks[0].Query, checks[1].Status = schemas.NotCheckable, true, schemas.NotCheckable
	checks[0].Places = []schemas.Place{{Role: schemas.PlaceSameCause, Quote: checks[1].Quote}}
	head.Record.Issues[0].Kind, head.Record.Issues = schemas.IssueQuery, head.Record.Issues[:1]
	// An old record is audited beside today's checks.
	today := checks[0]
	today.ID, base.OwnCheckIDs = "V3", []string{"V3"}
	base.Record.VerificationChecks = append(base.Record.VerificationChecks, today)
	base.Record.Provenance.Analyst.Kind, head.Record.Provenance.Analyst.Kind = schemas.AnalystBuiltin, schemas.AnalystBuiltin
	const want = "cause record; severity I1 minor>query; issue_merged I1 minor>; check V1 inconsistent>query; check V2 inconsistent>not_checkable"
	if got := outline(compareAudits(base, head, nil).PaperDiff); got != want {
		t.Errorf("got %s", got)
	}
}
