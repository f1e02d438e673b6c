package schemas

import "testing"

func TestIndicesCountOnlyWhatWasJudged(t *testing.T) {
	claim := func(role ClaimRole, rating Rating) Claim { return Claim{Role: role, Support: Support{Rating: rating}} }
	record := Record{Claims: []Claim{
		claim(RoleThesis, RatingStrong), claim(RoleMain, RatingAdequate), claim(RoleConclusion, RatingNotAssessed),
		claim(RoleSupporting, RatingPartial), claim(RoleSupporting, RatingWeak), claim(RolePremise, RatingUnsupported),
		claim(RolePremise, RatingNotApplicable),
	}}
	record.Assessment.Scores.Transparency.Score = 2
	record.Assessment.Scores.LogicalCoherence.Score = 5

	for name, c := range map[string]struct{ got, want Mean }{
		"support": {record.SupportIndex(), Mean{51, 5, 7}},
		"core":    {record.CoreIndex(), Mean{90, 2, 3}},
		"rubric":  {record.RubricScore(), Mean{3.5, 2, 6}},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, c.got, c.want)
		}
	}
}

func TestIndexOfUnratedClaimsIsUnknownRatherThanZero(t *testing.T) {
	record := Record{Claims: []Claim{{Role: RoleThesis, Support: Support{Rating: RatingNotAssessed}}}}
	if record.SupportIndex().Known() || record.CoreIndex().Known() || record.RubricScore().Known() {
		t.Error("an index is known although nothing was rated")
	}
}
