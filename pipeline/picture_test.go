package pipeline

import (
	"strings"
	"testing"

	"paperaudit/schemas"
)

func TestSpotIsTheMarkedCellOnItsOwnPage(t *testing.T) {
	const row = "Weeded\t5 (9%)\t5 (9%)"
	second := len(row) + 1
	paper := &schemas.Paper{Blocks: []schemas.Block{{Text: row + "\n" + row, Page: 1, Regions: []schemas.Region{{Page: 1}, {Start: second, Page: 2}}}}}
	anchor := schemas.Anchor{Passages: []schemas.Passage{{Start: second, End: second + len(row)}}}
	spot := spotOf(paper, schemas.Check{Reported: "5 (9%)", Quote: row, Marks: []schemas.Mark{{14, 20}}}, anchor)
	if len(spot.Parts) != 1 || strings.Index(spot.Line, spot.Parts[0]) != 14 || len(spot.Regions) != 1 || spot.Regions[0].Page != 2 {
		t.Errorf("got %#v", spot)
	}
}
