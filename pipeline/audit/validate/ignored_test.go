package validate

import (
	"testing"

	"paperaudit/schemas"
)

func TestAVerdictIsHeldAgainstOurFindings(t *testing.T) {
	const well, mostly, major, moderate = schemas.VerdictWellSupported, schemas.VerdictMostlySupported, schemas.SeverityMajor, schemas.SeverityModerate
	at := func(start, end int) schemas.Anchor {
		return schemas.Anchor{Passages: []schemas.Passage{{Start: start, End: end}}}
	}
	for name, c := range map[string]struct {
		verdict schemas.Verdict
		weight  schemas.Severity
		edit    func(*schemas.Audit)
		want    int
	}{
		"major beside mostly":    {mostly, major, nil, 1},
		"moderate beside well":   {well, moderate, nil, 1},
		"moderate beside mostly": {mostly, moderate, nil, 0},
		"minor beside well":      {well, schemas.SeverityMinor, nil, 0},
		"major beside partially": {schemas.VerdictPartiallySupported, major, nil, 0},
		"cited":                  {well, major, func(a *schemas.Audit) { a.Record.Issues[0].CheckIDs = []string{"V1"} }, 0},
		"quoted in part":         {well, major, func(a *schemas.Audit) { a.Anchors["I1"] = at(5, 12) }, 0},
		"only a query":           {well, major, func(a *schemas.Audit) { v := &a.Record.VerificationChecks[0]; v.Concern, v.Query = false, true }, 0},
		"not ours":               {well, major, func(a *schemas.Audit) { a.OwnCheckIDs = nil }, 0},
	} {
		audit := &schemas.Audit{OwnCheckIDs: []string{"V1"}, Anchors: map[string]schemas.Anchor{"V1": at(0, 20), "I1": at(20, 40)}, Record: newFixture().Record}
		audit.Record.Issues, audit.Record.Assessment.Verdict = []schemas.Issue{{ID: "I1"}}, c.verdict
		audit.Record.VerificationChecks = []schemas.Check{{ID: "V1", Status: schemas.NotCheckable, Concern: true}}
		if c.edit != nil {
			c.edit(audit)
		}
		data, _ := schemas.Encode(audit.Record)
		found := IgnoredFindings("json/mulch.json", data, audit, func(schemas.Check) schemas.Severity { return c.weight })
		if len(found) != c.want || schemas.CountLevel(found, schemas.LevelWarning) != c.want {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}
