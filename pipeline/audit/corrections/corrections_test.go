package corrections

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

const row = "Weeded twice\t5 (10%)\t5 (10%)"

func garden() *schemas.Record {
	record := &schemas.Record{
		ID: "mulch",
		Claims: []schemas.Claim{
			{ID: "C1", Statement: "Mulch saves time", Quote: "Mulched plots needed less weeding.", IssueIDs: []string{"I1", "I2"}, Support: schemas.Support{Rating: schemas.RatingStrong}},
			{ID: "C2", Statement: "Yields rise", Quote: "Yields were higher too.", Support: schemas.Support{Rating: schemas.RatingWeak}},
		},
		Issues: []schemas.Issue{
			{ID: "I1", Title: "A percentage is off", Category: "statistical_reporting", Severity: schemas.SeverityMinor, Quote: row, CheckIDs: []string{"V2"}},
			{ID: "I2", Title: "Two numbers are off", Category: "table", Severity: schemas.SeverityMajor, Quote: "Table 1 lists the plots.", CheckIDs: []string{"V1", "V2"}},
		},
		VerificationChecks: []schemas.Check{
			{ID: "V1", Check: "percentage", Scope: schemas.ScopeInternal, Reported: "5 (10%)", Quote: row},
			{ID: "V2", Check: "percentage", Scope: schemas.ScopeInternal, Reported: "5 (10%)", Quote: row},
		},
		Relations: []schemas.Relation{{From: "C2", To: "C1"}},
	}
	record.Assessment.RobustClaimIDs, record.Assessment.Scores.Transparency.Score = []string{"C1"}, 4
	return record
}

func correction(t *testing.T, item string, action schemas.CorrectionAction, value string) schemas.Correction {
	t.Helper()
	target, err := Describe(garden(), item)
	if err != nil {
		t.Fatal(err)
	}
	return schemas.Correction{Action: action, Target: target, Value: value, By: "A fictional reader", Date: "2026-03-04", Reason: "A reason."}
}

func applied(record *schemas.Record, list ...schemas.Correction) *schemas.Audit {
	audit := &schemas.Audit{Record: record}
	Apply(audit, list, nil)
	return audit
}

func TestARatingFollowsItsClaimThroughRenumbering(t *testing.T) {
	record := garden()
	record.Claims[0].ID, record.Claims[1].ID, record.Claims[0].Statement = "C2", "C1", "Gardeners work less"
	record.Assessment.RobustClaimIDs = []string{"C2"}
	slices.Reverse(record.Claims)
	got := applied(record, correction(t, "c1", schemas.ActionRating, "partial")).Corrections[0]
	if got.ItemID != "C2" || got.Original != "strong" || got.State != schemas.CorrectionInForce {
		t.Errorf("got %+v", got)
	}
	if index := record.SupportIndex().Value; index != (50+25)/2.0 || len(record.Assessment.RobustClaimIDs) > 0 {
		t.Errorf("the index is %v, and %v are still robust", index, record.Assessment.RobustClaimIDs)
	}
}

func TestTheLaterCorrectionCounts(t *testing.T) {
	audit := applied(garden(), correction(t, "transparency", schemas.ActionScore, "2"), correction(t, "Logical coherence", schemas.ActionScore, "5"),
		correction(t, "transparency", schemas.ActionScore, notScored))
	var got []string
	for _, c := range audit.Corrections {
		got = append(got, string(c.State)+" "+c.Original)
	}
	if want := []string{"superseded 4", "in_force not_assessed", "in_force 4"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if rubric := audit.Record.RubricScore(); rubric.Value != 5 || rubric.Counted != 1 {
		t.Errorf("the rubric score is %+v", rubric)
	}
}

func TestADismissedCheckTakesOnlyTheIssuesThatRestOnItAlone(t *testing.T) {
	audit := applied(garden(), correction(t, "V2", schemas.ActionDismiss, ""))
	record, gone := audit.Record, audit.Dismissed
	if len(gone.Checks) != 1 || gone.Checks[0].ID != "V2" || len(gone.Issues) != 1 || gone.Issues[0].ID != "I1" {
		t.Fatalf("dismissed %+v", gone)
	}
	got := [][]string{record.Claims[0].IssueIDs, gone.CitedBy["C1"], record.Issues[0].CheckIDs, gone.CitedBy["I2"]}
	if want := [][]string{{"I2"}, {"I1"}, {"V1"}, {"V2"}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("links are %v, want %v", got, want)
	}
}

func TestACorrectionWithoutATargetChangesNothing(t *testing.T) {
	record := garden()
	record.Claims, record.VerificationChecks = record.Claims[1:], record.VerificationChecks[:1]
	audit := applied(record, correction(t, "C1", schemas.ActionRating, "partial"), correction(t, "V2", schemas.ActionDismiss, ""))
	for _, c := range audit.Corrections {
		if c.State != schemas.CorrectionUnmatched {
			t.Errorf("got %+v", c)
		}
	}
	if record.Claims[0].Support.Rating != schemas.RatingWeak || len(record.VerificationChecks) != 1 {
		t.Errorf("the record changed: %+v", record)
	}
}

func TestADismissedFindingLeavesWhatSumsUpAndIsMarkedElsewhere(t *testing.T) {
	record := garden()
	record.VerificationChecks[1].Reported, record.VerificationChecks[1].Status = "t(43) = 1.21, p = .031", schemas.Inconsistent
	a := &record.Assessment
	a.VerdictRationale = "Two claims were rated. Against: a slip, “Yes. No” (I1), a table (I2) and more (V2). Of 2 checks, 1 held. Both matter (I1, I2)."
	a.Weaknesses = []string{"A slip (I1). It is grave.", "The table (I2). See also V2.", "t(43)=1.21, p=.031 cannot be.", "A percentage is off.", "“Area V2” is vague."}
	record.Summary.Contribution = "A trial. It errs (V2)."
	record.Claims[0].Support.Rationale = "Lowered for a slip (I1), as V2 and I2 show; not for I12, `V2` or https://example.org/V2."
	audit := applied(record, correction(t, "V1", schemas.ActionReply, "Thanks."),
		schemas.Correction{Action: schemas.ActionDismiss, Target: schemas.Target{Kind: schemas.TargetCheck, Name: "percentage", Text: "t(43) = 1.21, p = .031"}})
	for got, want := range map[string]string{
		a.VerdictRationale:                 "Two claims were rated. Against: a table (I2). Both matter (I2).",
		strings.Join(a.Weaknesses, "|"):    "The table (I2).|“Area V2” is vague.",
		record.Summary.Contribution:        "A trial.",
		record.Claims[0].Support.Rationale: "Lowered for a slip (I1, dismissed), as V2 (dismissed) and I2 show; not for I12, `V2` or https://example.org/V2.",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if !slices.Contains(audit.Dismissed.Passages, "A slip (I1, dismissed). It is grave.") {
		t.Errorf("what was taken out is not kept: %q", audit.Dismissed.Passages)
	}
}

func TestFaults(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*schemas.Correction)
		want  string
	}{
		"sound":                    {func(*schemas.Correction) {}, ""},
		"no name":                  {func(c *schemas.Correction) { c.By = " " }, "by"},
		"no such day":              {func(c *schemas.Correction) { c.Date = "2026-02-30" }, "date"},
		"no reason":                {func(c *schemas.Correction) { c.Reason = "" }, "reason"},
		"a reply without a reason": {func(c *schemas.Correction) { c.Action, c.Reason = schemas.ActionReply, "" }, ""},
		"an empty reply":           {func(c *schemas.Correction) { c.Action, c.Value = schemas.ActionReply, "" }, "value"},
		"no such rating":           {func(c *schemas.Correction) { c.Value = "minor" }, "value"},
		"a claim dismissed":        {func(c *schemas.Correction) { c.Action = schemas.ActionDismiss }, "target"},
		"a claim by nothing":       {func(c *schemas.Correction) { c.Target = schemas.Target{Kind: schemas.TargetClaim} }, "target"},
		"no such dimension": {func(c *schemas.Correction) {
			c.Action, c.Value, c.Target = schemas.ActionScore, "3", schemas.Target{Kind: schemas.TargetScore, Name: "novelty"}
		}, "target"},
	} {
		spoiled := correction(t, "C1", schemas.ActionRating, "weak")
		c.spoil(&spoiled)
		var fields []string
		for _, fault := range Faults(spoiled) {
			fields = append(fields, fault.Field)
		}
		if got := strings.Join(fields, " "); got != c.want {
			t.Errorf("%s: faults in %q, want %q", name, got, c.want)
		}
	}
}
