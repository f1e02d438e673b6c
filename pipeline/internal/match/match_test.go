package match

import (
	"strings"
	"testing"

	"paperaudit/schemas"
)

// The papers are fiction.
var catalogue = NewIndex([]schemas.CatalogueEntry{
	{Citekey: "mulch", DOI: "10.5555/mulch", Title: "Mulch and weeds: a long-term trial in Zürich gardens"},
	{Citekey: "snails1", Title: "Counting snails on wet nights, part I"},
	{Citekey: "reply", Title: "A reply"},
	{Citekey: "short", DOI: "10/abc", Title: "Hedges shelter the beans behind them"},
	{Citekey: "twinA", DOI: "10.5555/twin", Title: "Compost heaps in winter weather"},
	{Citekey: "twinB", DOI: "10.5555/twin", Title: "Compost heaps in summer weather"},
	{Citekey: "reprintA", Title: "On the pruning of old pear trees"},
	{Citekey: "reprintB", Title: "On the pruning of old pear trees"},
})

func TestFind(t *testing.T) {
	for _, c := range []struct {
		header Header
		// want is the sure match, or "?" and the candidates.
		want string
	}{
		{Header{"https://doi.org/10.5555/MULCH", "Research article"}, "mulch"},
		{Header{"", "MULCH AND WEEDS – A LONGTERM TRIAL IN ZURICH GARDENS"}, "mulch"},
		{Header{"10.5555/hedges", "Hedges shelter the beans behind them"}, "short"},
		{Header{"10.5555/twin", "Compost heaps in summer weather"}, "twinB"},
		{Header{"10.5555/twin", ""}, "? twinA twinB"},
		{Header{"10.5555/mulch", "Supplementary material for mulch and weeds"}, "? mulch"},
		{Header{"10.5555/mulch", "Counting snails on wet nights, part I"}, "? mulch snails1"},
		{Header{"10.5555/preprint", "Mulch and weeds: a long-term trial in Zürich gardens"}, "? mulch"},
		{Header{"", "Counting snails on wet nights, part II"}, "? snails1"},
		{Header{"", "On the pruning of old pear trees"}, "? reprintA reprintB"},
		{Header{"", "A Reply"}, "? reply"},
		{Header{"", "Slugs and beer"}, "?"},
		{Header{}, "?"},
	} {
		result := catalogue.Find(c.header)
		got := []string{"?"}
		if result.Entry != nil {
			got[0] = result.Entry.Citekey
		}
		for _, candidate := range result.Candidates {
			got = append(got, candidate.Citekey)
		}
		if strings.Join(got, " ") != c.want || result.Reason == "" {
			t.Errorf("%+v: got %v (%s), want %s", c.header, got, result.Reason, c.want)
		}
	}
}

func TestRecogniseWantsTheTitleToAgreeWithTheDOI(t *testing.T) {
	if catalogue.Recognise(Header{"10.5555/mulch", "Mulch and weeds"}) == nil {
		t.Error("a title without its subtitle was not recognised")
	}
	if entry := catalogue.Recognise(Header{"10.5555/mulch", "Questionnaire for gardeners"}); entry != nil {
		t.Errorf("another document with the DOI was taken for %s", entry.Citekey)
	}
}
