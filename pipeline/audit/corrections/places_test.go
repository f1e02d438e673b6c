package corrections

import (
	"fmt"
	"testing"

	"paperaudit/schemas"
)

// yields has three errors, each with its issue or, once merged, one query that lists the other two.
func yields(merged bool) *schemas.Record {
	record := &schemas.Record{}
	for i, row := range [][2]string{{"Beans", "12.5 (31.2 to 48.7)"}, {"Leeks", "17.1 (40.3 to 66.9)"}, {"Kale", "9.4 (22.8 to 35.6)"}} {
		number := string(rune('1' + i))
		check := schemas.Check{
			ID: "V" + number, Check: "interval", Scope: schemas.ScopeInternal, Status: schemas.Inconsistent, Reported: row[1], Quote: row[0] + "\t" + row[1],
		}
		issue := schemas.Issue{ID: "I" + number, Title: "An interval is off", Quote: check.Quote, CheckIDs: []string{check.ID}}
		if merged {
			check.Status, check.Query, check.Marks = schemas.NotCheckable, i == 0, []schemas.Mark{{len(row[0]) + 1, len(check.Quote)}}
			issue.Title, issue.Kind = "How were 3 intervals obtained?", schemas.IssueQuery
		}
		if record.VerificationChecks = append(record.VerificationChecks, check); !merged || i == 0 {
			record.Issues = append(record.Issues, issue)
			continue
		}
		place := schemas.Place{Role: schemas.PlaceSameCause, Quote: check.Quote, Marks: check.Marks}
		record.VerificationChecks[0].Places = append(record.VerificationChecks[0].Places, place)
		record.Issues[0].Places = append(record.Issues[0].Places, place)
	}
	return record
}

func TestACorrectionFollowsAnErrorIntoAQueryOrItsPlaces(t *testing.T) {
	for _, c := range []struct {
		was, now       string
		action         schemas.CorrectionAction
		issues, places int
	}{
		{"I1", "I1", schemas.ActionDismiss, 0, 0},
		{"V1", "V1", schemas.ActionDismiss, 0, 0},
		{"V2", "V2", schemas.ActionDismiss, 1, 1},
		{"I2", "V2", schemas.ActionDismiss, 1, 1},
		{"I2", "V2", schemas.ActionReply, 1, 2},
		{"I2", "", schemas.ActionSeverity, 1, 2},
	} {
		target, err := Describe(yields(false), c.was)
		if err != nil {
			t.Fatal(err)
		}
		audit := &schemas.Audit{Record: yields(true), Anchors: map[string]schemas.Anchor{"I1-1": {Page: 1}, "I1-2": {Page: 2}}}
		Apply(audit, []schemas.Correction{{Action: c.action, Target: target}}, nil)
		issues := audit.Record.Issues
		if got := audit.Corrections[0].ItemID; got != c.now || len(issues) != c.issues || len(issues) > 0 && len(issues[0].Places) != c.places {
			t.Errorf("%s of %s finds %q, and leaves %+v", c.action, c.was, got, issues)
		}
		if c.places == 1 && (len(audit.Anchors) != 1 || audit.Anchors["I1-1"].Page != 2) {
			t.Errorf("after %s is dismissed, the anchors are %v", c.was, audit.Anchors)
		}
	}
}

func TestADismissalReachesTheCriteriaAndThePrimaryResult(t *testing.T) {
	for _, id := range []string{"I1", "V1"} {
		audit := &schemas.Audit{Record: yields(false)}
		assessment := &audit.Record.Assessment
		assessment.PrimaryResult = &schemas.PrimaryResult{EvidenceID: "E1", CheckIDs: []string{"V1", "V2"}}
		assessment.Criteria = []schemas.Criterion{
			{ID: "alone", Answer: schemas.CriterionConcern, ItemIDs: []string{"I1"}, Remedy: "Check V1."},
			{ID: "shared", Answer: schemas.CriterionConcern, ItemIDs: []string{"I2", "I1"}, Remedy: "Check V2."},
		}
		target, err := Describe(audit.Record, id)
		if err != nil {
			t.Fatal(err)
		}
		Apply(audit, []schemas.Correction{{Action: schemas.ActionDismiss, Target: target}}, nil)
		got := fmt.Sprint(assessment.Criteria, assessment.PrimaryResult.CheckIDs, audit.Dismissed.CitedBy["criterion-alone"])
		if want := "[{alone   not_found [] } {shared   concern [I2] Check V2.}] [V2] [I1]"; got != want {
			t.Errorf("after %s is dismissed: %s, want %s", id, got, want)
		}
	}
}
