package schemas

import (
	"slices"
	"testing"
)

func TestChecksAreCountedByWhatTheyDid(t *testing.T) {
	counts := CountChecks([]Check{
		{Status: Consistent, Recomputed: new(0.5)},
		{Status: Consistent, Working: []KeyValue{{Label: "z", Value: "2"}}},
		{Status: Consistent, Recomputed: new(0.5), Sanity: true},
		{Status: Consistent}, // As an older file has an estimate within its interval.
		{Status: NotCheckable, Query: true},
		{Status: NotCheckable},
		{Status: Inconsistent},
	})
	const want = "1 inconsistent, 1 queried, 1 not checkable, 2 sanity only, 2 recomputed and consistent"
	if counts.String() != want || counts.Recomputed() != 3 {
		t.Errorf("got %q, of which %d recomputed", counts, counts.Recomputed())
	}
}

func TestMarksLeadToTheirCellOrNowhere(t *testing.T) {
	paper := &Paper{Blocks: []Block{{Text: "Plot\tA\tB\n\tWeeded\t5 (9%)\t5 (9%)"}}}
	anchor := Anchor{Passages: []Passage{{Start: 10, End: 30}}}
	for _, c := range []struct {
		name, quote string
		mark        Mark
		want        []Passage
	}{
		{"second of two alike", "\tWeeded\t5 (9%)\t5 (9%)", Mark{15, 21}, []Passage{{Start: 24, End: 30}}},
		{"with its tab", "Weeded\t5 (9%)\t5 (9%)", Mark{6, 14}, []Passage{{Start: 17, End: 23}}},
		{"other spacing", "Weeded  5 (9%)", Mark{8, 14}, nil},
		{"past the end", "Weeded", Mark{2, 7}, nil},
		{"only the indent", "\tWeeded", Mark{0, 1}, nil},
	} {
		if got := anchor.Marked(paper, c.quote, []Mark{c.mark}); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
	if (Mark{1, 3}).Within("χ² = 4") {
		t.Error("a mark may start inside a character")
	}
}
