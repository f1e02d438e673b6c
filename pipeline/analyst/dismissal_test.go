package analyst

import (
	"testing"

	"paperaudit/schemas"
)

func TestADismissalTakesBackOnlyWhatRestedOnIt(t *testing.T) {
	major := schemas.Issue{ID: "I1", Severity: schemas.SeverityMajor}
	other := schemas.Issue{ID: "I2", Title: "Many left", Severity: schemas.SeverityModerate}
	weak, partial, adequate := schemas.RatingWeak, schemas.RatingPartial, schemas.RatingAdequate
	for _, c := range []struct {
		was       schemas.Rating
		rationale string
		standing  []schemas.Issue
		rating    schemas.Rating
		score     schemas.OptionalInt
		verdict   schemas.Verdict
	}{
		{weak, "Lowered for: a (I1, dismissed).", nil, schemas.RatingNotAssessed, 0, schemas.VerdictNotAssessed},
		{weak, "Lowered for: a (I1, dismissed) and b (I2).", []schemas.Issue{other}, partial, 3, schemas.VerdictPartiallySupported},
		{weak, "Lowered for: b (I2).", []schemas.Issue{other}, weak, 3, schemas.VerdictWeaklySupported},
		{adequate, "Noted: a (I1, dismissed).", nil, adequate, 0, schemas.VerdictMostlySupported},
	} {
		record := &schemas.Record{Issues: c.standing, Claims: []schemas.Claim{{ID: "C1", Role: schemas.RoleThesis, Support: rated(c.was, c.rationale)}}}
		a := &record.Assessment
		dimension, score := a.Scores.Dimensions()[0].Name, a.Scores.All()[0]
		a.Verdict, score.Score = schemas.VerdictWeaklySupported, 2
		a.Criteria = []schemas.Criterion{{ID: "a", Dimension: dimension}, {ID: "b", Dimension: dimension, Answer: schemas.CriterionConcern, ItemIDs: []string{"I2"}}}
		Reconsider(record, schemas.Dismissed{Issues: []schemas.Issue{major}, CitedBy: map[string][]string{schemas.CriterionAnchor("a"): {"I1"}}})
		if got := record.Claims[0].Support.Rating; got != c.rating || score.Score != c.score || a.Verdict != c.verdict {
			t.Errorf("%q: got %s, %d and %s", c.rationale, got, score.Score, a.Verdict)
		}
	}
}
