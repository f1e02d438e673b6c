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
		header schemas.Header
		// want is the sure match, or "?" and the candidates.
		want string
	}{
		{schemas.Header{DOI: "https://doi.org/10.5555/MULCH", Title: "Research article"}, "mulch"},
		{schemas.Header{DOI: "", Title: "MULCH AND WEEDS – A LONGTERM TRIAL IN ZURICH GARDENS"}, "mulch"},
		{schemas.Header{DOI: "10.5555/hedges", Title: "Hedges shelter the beans behind them"}, "short"},
		{schemas.Header{DOI: "10.5555/twin", Title: "Compost heaps in summer weather"}, "twinB"},
		{schemas.Header{DOI: "10.5555/twin", Title: ""}, "? twinA twinB"},
		{schemas.Header{DOI: "10.5555/mulch", Title: "Supplementary material for mulch and weeds"}, "? mulch"},
		{schemas.Header{DOI: "10.5555/mulch", Title: "Counting snails on wet nights, part I"}, "? mulch snails1"},
		{schemas.Header{DOI: "10.5555/preprint", Title: "Mulch and weeds: a long-term trial in Zürich gardens"}, "? mulch"},
		{schemas.Header{DOI: "", Title: "Counting snails on wet nights, part II"}, "? snails1"},
		{schemas.Header{DOI: "", Title: "On the pruning of old pear trees"}, "? reprintA reprintB"},
		{schemas.Header{DOI: "", Title: "A Reply"}, "? reply"},
		{schemas.Header{DOI: "", Title: "Slugs and beer"}, "?"},
		{schemas.Header{}, "?"},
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
	if catalogue.Recognise(schemas.Header{DOI: "10.5555/mulch", Title: "Mulch and weeds"}) == nil {
		t.Error("a title without its subtitle was not recognised")
	}
	if entry := catalogue.Recognise(schemas.Header{DOI: "10.5555/mulch", Title: "Questionnaire for gardeners"}); entry != nil {
		t.Errorf("another document with the DOI was taken for %s", entry.Citekey)
	}
}
