package audit

import (
	"slices"
	"testing"

	"paperaudit/schemas"
)

func TestOurChecksJoinTheAnalystsWithoutSilencingThem(t *testing.T) {
	const first, second = "t(9) = 1.0, p = .01", "t(9) = 2.0, p = .01"
	check := func(id, reported string, status schemas.CheckStatus, result string) schemas.Check {
		return schemas.Check{ID: id, Check: "p_value", Reported: reported, Quote: reported, Status: status, Result: result}
	}
	merged := &schemas.Audit{Paper: &schemas.Paper{Blocks: []schemas.Block{{BlockID: "p:b0", Page: 2, Text: first + " and " + second}}}}
	Merge(merged, Parts{
		Record: &schemas.Record{VerificationChecks: []schemas.Check{
			check("V7", "t(9)=1.0, p=0.01", schemas.Inconsistent, "theirs"), check("V3", second, schemas.Consistent, "theirs"),
		}},
		Quotes: &schemas.QuoteResults{},
		Checks: &schemas.CheckResults{Checks: []schemas.Check{check("V1", first, schemas.Inconsistent, "ours"), check("V2", second, schemas.Inconsistent, "ours")}},
	})

	var got []string
	for _, c := range merged.Record.VerificationChecks {
		got = append(got, c.ID+" "+c.Result+" "+c.Location.BlockID)
	}
	if want := []string{"V7 ours p:b0", "V3 theirs ", "V8 ours p:b0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if !slices.Equal(merged.OwnCheckIDs, []string{"V7", "V8"}) || merged.Anchors["V8"].Match != schemas.MatchVerified {
		t.Errorf("own checks are %v, anchored at %v", merged.OwnCheckIDs, merged.Anchors)
	}
}
