package guard

import (
	"strings"
	"testing"

	"paperaudit/schemas"
	"paperaudit/site/guard/screen"
)

func TestAPictureIsJudgedByTheTextAroundItsSpot(t *testing.T) {
	compiled, err := screen.New(schemas.IPPolicy{ForbiddenTerms: []string{"Blue Finch"}}, "")
	if err != nil {
		t.Fatal(err)
	}
	const spot = "t(43) = 1.21, p = .031"
	for above, want := range map[string]int{"On the Blue Finch.": 1, "On the Blue Finch." + strings.Repeat(" More.", pictureReach): 0} {
		audit := &schemas.Audit{
			Paper:   &schemas.Paper{Source: schemas.Source{Format: schemas.FormatPDF}, Blocks: []schemas.Block{{Text: above}, {Text: spot}}},
			Record:  &schemas.Record{VerificationChecks: []schemas.Check{{ID: "V1", Status: schemas.Inconsistent}}},
			Anchors: map[string]schemas.Anchor{"V1": {Passages: []schemas.Passage{{Block: 1, End: len(spot)}}}},
		}
		if got, _ := Of(Rules{screen: compiled}).pictured(t.Context(), audit); len(got.Checks) != want {
			t.Errorf("after %d bytes, the pictures with a term are %v", len(above), got.Checks)
		}
	}
}
