package library

import (
	"fmt"
	"strings"
	"testing"

	"paperaudit/schemas"
)

const shelf = `
@article{a, title={Phase-field naps}, author={M\"uller, S\o ren}, year=2018, journal={Sleep Letters}, doi={10.5555/nap.1}, groups={Short}, file={a.pdf}}
@book{B, title={A field guide to each phase of vitamin D}, year=2021, groups={Sleep}, keywords={C++}}
@article{c, title={Vitamin doses}, abstract={Naps, briefly.}, groups={Diet}}
@comment{jabref-meta: grouping:
1 StaticGroup:Sleep\;0\;;
2 StaticGroup:Short\;0\;;
1 StaticGroup:Diet\;0\;;
}`

func (f fixture) search(filter schemas.FilterSpec) string {
	var keys []string
	for _, paper := range must(f.view().Search(filter)).Papers {
		keys = append(keys, paper.Citekey)
	}
	return strings.Join(keys, " ")
}

func TestEachConditionNarrowsTheCatalogue(t *testing.T) {
	f := newFixture(t, "AKMS_ZOTSUMS_ROOT=sums")
	f.take(shelf)
	f.put("sums/Papers/@c.md", "---\nkeywords:\n  - siesta\npaper_type: hammock\n---\n")
	type filter = schemas.FilterSpec
	for _, c := range []struct {
		filter filter
		want   string
	}{
		{filter{}, "B a c"},
		{filter{Q: " phase FIELD "}, "B a"}, {filter{Q: `"phase field"`}, "a"}, {filter{Q: "phase-field"}, "a"}, {filter{Q: "phase siesta"}, ""},
		{filter{Q: "soren muller"}, "a"}, {filter{Q: "10.5555/NAP.1"}, "a"}, {filter{Q: "letters"}, "a"}, {filter{Q: "d vitamin"}, "B"},
		{filter{Q: "++"}, "B"}, {filter{Q: "siesta"}, "c"}, {filter{Q: "hammock"}, ""},
		{filter{Collection: []string{"Sleep"}}, "B a"}, {filter{Collection: []string{"Sleep/Short", "Diet"}}, "a c"},
		{filter{Collection: []string{"sleep", "/Short", "Diet/Short"}}, ""},
		{filter{YearFrom: 2018, YearTo: 2018}, "a"}, {filter{YearFrom: 2019}, "B"}, {filter{YearTo: 2030}, "B a"},
		{filter{ItemType: "book"}, "B"}, {filter{OnlyWithPDF: true}, "a"}, {filter{Q: "naps", YearFrom: 2019}, ""},
		{filter{SuggestFor: "nowhere"}, "B a c"},
	} {
		if got := f.search(c.filter); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.filter, got, c.want)
		}
	}
}

func TestCollectionsOfOneNameStayApart(t *testing.T) {
	f := newFixture(t)
	f.take(`{"collections": {"a": {"name": "A", "collections": ["x"]}, "b": {"name": "B"}, "x": {"name": "Old", "items": [1]},
		"y": {"name": "Old", "parent": "b", "items": [2]}}, "items": [{"itemID": 1, "itemType": "book", "title": "One"}, {"itemID": 2, "title": "Two"}]}`)
	expect(t, f.search(schemas.FilterSpec{Collection: []string{"B/Old"}}), "two")
	found := must(f.view().Search(schemas.FilterSpec{Collection: []string{"Old"}}))
	expect(t, len(found.Papers), 2)
	expect(t, strings.HasSuffix(found.Notes[0], "/A/Old, /B/Old"), true)
}

func TestSuggestionsDoNotFavourLongAbstracts(t *testing.T) {
	f := newFixture(t)
	var padding strings.Builder
	for i := range 200 {
		fmt.Fprint(&padding, " word", i)
	}
	f.take(ris("ID=long|TI=A survey|AB=Phase field nap recall"+padding.String(), "ID=none|TI=A study of methods|AB=Soup.", "ID=titled|TI=Phase-field naps|AB=Brief."))
	f.put("generation_plan.md", "## R1_B1 — Phase field nap recall study (0 nodes)\n")
	filter := schemas.FilterSpec{SuggestFor: "R1_B1"}
	expect(t, f.search(filter), "titled long none")

	must(f.view().Fill(t.Context(), "R1_B1", filter, FillOptions{}))
	expect(t, fmt.Sprint(f.batch("R1_B1").Papers), "[titled long]")
	must(f.view().Fill(t.Context(), "R1_B1", filter, FillOptions{Limit: 1, Replace: true}))
	expect(t, fmt.Sprint(f.batch("R1_B1").Papers), "[titled]")
	expect(t, must(f.view().Fill(t.Context(), "R1_B1", filter, FillOptions{Unrelated: true})).Total, 3)
}

func TestABatchWithoutAPlanSuggestsByItsPapers(t *testing.T) {
	f := newFixture(t)
	f.take(shelf)
	f.add("mine", "c")
	expect(t, f.search(schemas.FilterSpec{SuggestFor: "mine"}), "c B a")
}
