package pairing

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"paperaudit/schemas"
)

const (
	weeding = "Mulched plots needed less weeding time than the bare plots did during the whole season."
	yields  = "Yields were about the same in the mulched plots as in the bare plots."
)

func TestPair(t *testing.T) {
	claim := Item{Page: 2, Quote: weeding, Text: "Mulch saves time on weeding"}
	issue := Item{Kind: "overreach", Page: 2, Quote: weeding, Text: "A cause is drawn from observation"}
	for name, c := range map[string]struct {
		before Item
		after  []Item
		want   int
	}{
		"reworded at the same place":      {claim, []Item{{Page: 2, Quote: yields, Text: "Mulch saves time on weeding"}, {Page: 2, Quote: weeding, Text: "Less labour"}}, 1},
		"quote cut short":                 {claim, []Item{{Page: 2, Quote: "needed less weeding time than the bare plots", Text: "Less labour"}}, 0},
		"the same words on another page":  {claim, []Item{{Page: 9, Quote: weeding, Text: "Less labour"}}, 0},
		"part of them far away":           {claim, []Item{{Page: 9, Quote: "needed less weeding time", Text: "Less labour"}}, None},
		"another quote, the same text":    {claim, []Item{{Page: 5, Quote: yields, Text: "Mulch saves some time on weeding."}}, 0},
		"another quote and another text":  {claim, []Item{{Page: 2, Quote: yields, Text: "Mulch does not change yields"}}, None},
		"two claims from one sentence":    {claim, []Item{{Page: 2, Quote: weeding, Text: "It lasts all season"}, {Page: 2, Quote: weeding, Text: "Mulch saves weeding"}}, 1},
		"another issue on the sentence":   {issue, []Item{{Kind: "statistics", Page: 2, Quote: weeding, Text: "No test given"}}, None},
		"a category renamed":              {issue, []Item{{Kind: "causality", Page: 2, Quote: weeding, Text: "Cause drawn from observation"}}, 0},
		"a rule's title at another place": {issue, []Item{{Kind: "overreach", Page: 2, Quote: yields, Text: issue.Text}}, None},
	} {
		if got := partners([]Item{c.before}, c.after)[0]; got != c.want {
			t.Errorf("%s: paired with %d, want %d", name, got, c.want)
		}
	}
}

func TestChecksPairOnlyWithTheSameNumbers(t *testing.T) {
	check := func(reported string) Item {
		return Check(schemas.Check{Check: "p_value", Reported: reported, Quote: weeding})
	}
	got := partners([]Item{check("t(43) = 2.61, p = .012"), check("t(43) = 1.21, p = .031")}, []Item{check("t(43) = 1.21, p = .23"), check("t(43)=2.61; P=0.012")})
	if want := []int{1, None}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFindRefusesDoubt(t *testing.T) {
	long := "Across all forty of the plots and both of the seasons, mulch did %s lower the time that gardeners spent weeding"
	wanted := Item{Page: 2, Quote: weeding, Text: fmt.Sprintf(long, "")}
	sibling := Item{Page: 2, Quote: weeding, Text: "It lasts all season"}
	for name, c := range map[string]struct {
		shared bool
		items  []Item
		want   int
	}{
		"alone at its place":           {false, []Item{sibling}, 0},
		"only its sibling is left":     {true, []Item{sibling}, None},
		"beside its sibling":           {true, []Item{sibling, wanted}, 1},
		"split into two unlike claims": {false, []Item{sibling, {Page: 2, Quote: weeding, Text: "Bare soil costs labour"}}, None},
		"quoted from elsewhere":        {false, []Item{{Page: 1, Quote: yields, Text: wanted.Text}}, 0},
		"its opposite, from elsewhere": {false, []Item{{Page: 1, Quote: yields, Text: fmt.Sprintf(long, "not")}}, None},
	} {
		if got := Find(wanted, c.shared, c.items); got != c.want {
			t.Errorf("%s: found %d, want %d", name, got, c.want)
		}
	}
}

func TestOrderNeverDecides(t *testing.T) {
	if err := flag.Set("rapid.seed", "8"); err != nil {
		t.Fatal(err)
	}
	item := rapid.Custom(func(t *rapid.T) Item {
		return Item{
			Page: rapid.IntRange(0, 3).Draw(t, "page"), Quote: rapid.SampledFrom([]string{"", weeding, weeding[:40], yields}).Draw(t, "quote"),
			Text:   rapid.SampledFrom([]string{"Mulch saves time", "Mulch saves much time", "Yields are equal"}).Draw(t, "text"),
			Detail: rapid.SampledFrom([]string{"strong", "weak"}).Draw(t, "detail"),
		}
	})
	pairsOf := func(before, after []Item) (pairs []string) {
		for i, j := range partners(before, after) {
			if j != None {
				pairs = append(pairs, fmt.Sprint(before[i], after[j]))
			}
		}
		return slices.Sorted(slices.Values(pairs))
	}
	rapid.Check(t, func(t *rapid.T) {
		before, after := rapid.SliceOfN(item, 0, 8).Draw(t, "before"), rapid.SliceOfN(item, 0, 8).Draw(t, "after")
		shuffled := pairsOf(rapid.Permutation(before).Draw(t, "before, shuffled"), rapid.Permutation(after).Draw(t, "after, shuffled"))
		if want := pairsOf(before, after); !slices.Equal(shuffled, want) {
			t.Fatalf("got %v, want %v", shuffled, want)
		}
	})
}
