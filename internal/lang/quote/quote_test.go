package quote

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paperaudit/schemas"
)

var paper = &schemas.Paper{Blocks: []schemas.Block{
	{BlockID: "p:b0", Page: 1, Text: "Mulch halved the weeding time."},
	{BlockID: "p:b1", Page: 2, Text: "The ﬁrst follow-up showed that “deep” mulch did not improve the yield of beans in the wet plots [3,4], " +
		"t(43) = −2.61, p < .035. Slugs were a non-significant nuisance, and it is unlikely that they explain the whole of the gap. " +
		"Soil moisture increased in all of the covered beds over the summer (χ² = 4, 10⁶ cells)."},
	{BlockID: "p:b2", Page: 3, Text: "It rained. Mulch halved the weeding time.", Regions: []schemas.Region{{Start: 0, Page: 3}, {Start: 11, Page: 4}}},
	{BlockID: "p:b3", Page: 4, Text: "Beans\t1\t2\nPeas\t3\t4"},
}}

func TestMatches(t *testing.T) {
	index := NewIndex(paper)
	for want, quotes := range map[schemas.Match][]string{
		schemas.MatchVerified: {
			"The first  followup\nshowed that \"deep\" mulch",
			"the first fol- low-up showed",
			"t(43)=-2.61, p<.035",
			"The first follow-up … did not improve the yield [...] p < .035",
			"Soil moisture ... over the summer",
			"χ2 = 4, 10^6 cells",
			"Beans 1 2 Peas",
			"cells). It rained.",
		},
		schemas.MatchApproximate: {
			"mulch did not improve the yield of the beans in the wet plots",
			"did not improve the yield of beans in the wet plots, t(43) = -2.61, p < .035",
			"MULCH HALVED THE WEEDING TIME",
		},
		schemas.MatchNotFound: {
			"in the wet plots [3,4], t(43) = −2.61, p > .035",
			"in the wet plots [3,4], t(43) = 2.61, p < .035",
			"in the wet plots [3,4], t(43) = −2.61, p < .03",
			"2.61, p < .035",
			"showed that “deep” mulch did improve the yield of beans in the wet plots",
			"showed that “deep” mulch did … improve the yield of beans",
			"significant nuisance, and it is unlikely that they explain",
			"and it is likely that they explain the whole of the gap",
			"likely that they explain the whole of the gap",
			"Soil moisture decreased in all of the covered beds over the summer",
			"over the summer (χ² = 4, 106 cells)",
			"Beans 12 Peas",
			"Slugs were … The first follow-up",
			"Compost cures everything.",
			"…", " ", ".",
		},
	} {
		for _, quote := range quotes {
			if got := index.Find(quote, schemas.Location{}); got.Match != want {
				t.Errorf("%q is %s, want %s (nearest %q)", quote, got.Match, want, got.Nearest)
			}
		}
	}
}

func TestOccurrenceOnTheStatedPageIsPreferred(t *testing.T) {
	for stated, want := range map[schemas.OptionalInt]schemas.Passage{1: {Block: 0, End: 12}, 4: {Block: 2, Start: 11, End: 23}} {
		got := NewIndex(paper).Find("Mulch halved", schemas.Location{Page: stated})
		if got.Page != stated || len(got.Passages) != 1 || got.Passages[0] != want {
			t.Errorf("page %d: got %+v", stated, got)
		}
		if got := NewIndex(paper).Find("Mulch halved our weeding time.", schemas.Location{Page: stated}); got.Page != stated {
			t.Errorf("page %d, approximately: got %+v", stated, got)
		}
	}
}

func TestMissShowsThePapersWording(t *testing.T) {
	if got := NewIndex(paper).Find("t(43) = −2.61, p > .035", schemas.Location{}); got.Nearest != "t(43) = −2.61, p < .035" {
		t.Errorf("got %q", got.Nearest)
	}
}

func TestAnyTextQuotesItself(t *testing.T) {
	texts := rapid.StringOf(rapid.RuneFrom([]rune("abİß ﬁ.,-−^²…12漢\u00ad\u0301’")))
	for seed := range 2000 {
		text := "Word " + texts.Example(seed)
		index := NewIndex(&schemas.Paper{Blocks: []schemas.Block{{Text: text}}})
		got := index.Find(text, schemas.Location{})
		if got.Match != schemas.MatchVerified || got.Passages[0].End > len(text) {
			t.Fatalf("%q: %+v", text, got)
		}
		index.Find(strings.ToValidUTF8(texts.Example(seed+1), ""), schemas.Location{})
	}
}
