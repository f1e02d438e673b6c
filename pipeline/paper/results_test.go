package paper

import (
	"fmt"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

func TestEachArmsNumbers(t *testing.T) {
	for _, test := range [][2]string{
		{"Relapse was 5 of 40 (12.5%) in the ginger group and 14 of 42 (33.3%) in the placebo group (p = 0.03).", "n=40 events=5 percent=12.5"},
		{"Pain was lower in the ginger group than in the placebo group (3.1 (SD 1.2) vs 4.6 (SD 1.4), p = 0.01).", "mean=3.1 sd=1.2"},
		{"Pain was lower in the ginger group than in the placebo group (3.1 ± 1.2 vs 4.6 ± 1.4, p = 0.01).", "mean=3.1"},
		{"Pain fell by 2 points more in the ginger group than in the placebo group (p = 0.01), at a cost of 95.", "none"},
		{tableOf("Outcomes, as mean ± SE", " |Ginger|Placebo|p;Pain|3.1 ± 0.2|4.6 ± 0.3|0.01"), "mean=3.1 se=0.2"},
		{tableOf("Outcomes, as mean with SD or SE", " |Ginger|Placebo|p;Pain|3.1 (0.2)|4.6 (0.3)|0.01"), "mean=3.1"},
		{tableOf("Outcomes", " |Ginger|Placebo|p;Pain, median (IQR)|3 (2–5)|5 (3–6)|0.01"), "median=3"},
		{tableOf("Outcomes, as means", " |Ginger|Placebo|p;Relapse|3|9|0.01"), ""},
		{tableOf("Outcomes", " |Ginger (n = 40)|Placebo (n = 42)|p;Relapse|18/22|30/12|0.01"), "n=40"},
	} {
		got := "none"
		if results := trialOf(t, "", test[0]).Results; len(results) == 1 && len(results[0].Groups) == 2 {
			first := results[0].Groups[0]
			first.Group, first.Printed = "", ""
			got = strings.Trim(strings.TrimPrefix(plain(first), "{group= printed="), " }")
		}
		if got != test[1] {
			t.Errorf("%s\n got %q\nwant %q", test[0], got, test[1])
		}
	}
}

func TestAResultHasEveryPlaceWhereItIsPrinted(t *testing.T) {
	byTime := tableOf("Outcomes", " |Ginger|Placebo|p;Pain (4 weeks)|4.1|4.9|0.04;Pain (8 weeks)|3.2|4.6|0.01")
	for _, test := range [][2]string{
		{byTime + "Pain was lower with ginger than with placebo at week 8 (p = 0.01).", "between 4 weeks 1, between 8 weeks 2"},
		{byTime + "Pain was lower in the ginger group than in the placebo group (4.1 vs 4.9, p = 0.04).", "between 4 weeks 2, between 8 weeks 1"},
		{byTime + "Pain was lower with ginger than with placebo (p = 0.02).", "between 4 weeks 1, between 8 weeks 1, between  1"},
		{byTime + "Among women, pain was lower with ginger than with placebo at week 8 (p = 0.03).", "between 4 weeks 1, between 8 weeks 1, between week 8 1"},
		{"Ginger was noninferior to placebo for sleep (p = 0.01).", "margin  1"},
		{"Pain decreased from baseline in the ginger group (p = 0.01).", "within  1"},
		{"Pain was lower with ginger than with placebo in a test for trend (p = 0.01).", "trend  1"},
		{"## Discussion\n\nIn our study, sleep was significantly longer in the ginger group than in the placebo group.", ""},
	} {
		describe := func(r schemas.StudyResult) string { return fmt.Sprint(r.Kind, " ", r.Time, " ", len(r.Places)) }
		if got := strings.Join(lists.Map(trialOf(t, "", test[0]).Results, describe), ", "); got != test[1] {
			t.Errorf("%s\n got %q\nwant %q", test[0], got, test[1])
		}
	}
}

// spanned is a table with two rows of headings, of which the upper spans its columns.
func spanned(caption string, spans []schemas.CellSpan, rows ...string) schemas.Block {
	block := schemas.Block{ContentKind: schemas.KindTable, SectionType: schemas.SectionResults, Caption: caption, HeaderRows: 2, Spans: spans}
	block.Rows = lists.Map(rows, func(row string) []string { return strings.Split(row, "|") })
	block.Text = schemas.TableText(block.Rows)
	return block
}

func TestColumnsUnderTwoRowsOfHeadings(t *testing.T) {
	source := trialPaper(t, "", "")
	source.Blocks = append(source.Blocks,
		spanned("Outcomes", []schemas.CellSpan{{Column: 1, Columns: 3}, {Column: 4, Columns: 3}},
			"|Ginger|||Placebo|||t|p", "|n|Mean|SD|n|Mean|SD||", "Pain score (0–10)|40|3.1|1.2|42|4.6|1.4|5.2|0.01", "Sleep|40|7.0|1.0|42|6.9|1.1|0.4|0.7"),
		spanned("Outcomes", []schemas.CellSpan{{Column: 1, Columns: 2}, {Column: 3, Columns: 2}},
			"|Ginger||Placebo|", "|Before|Week 4|Before|After", "Nausea|5|3|5|4"))
	study := Read(source).File()
	describe := func(c schemas.StudyColumn) string {
		return strings.TrimSpace(fmt.Sprint(c.Role, " ", c.Arm, " ", c.Time))
	}
	for i, want := range []string{
		"label, size ginger, group ginger, spread ginger, size placebo, group placebo, spread placebo, statistic, p",
		"label, group ginger baseline, group ginger Week 4, group placebo baseline, group placebo After",
	} {
		if got := strings.Join(lists.Map(study.Tables[i].Columns, describe), ", "); got != want {
			t.Errorf("got %q\nwant %q", got, want)
		}
	}
	pain, group := study.Outcomes[0], study.Results[0].Groups[0]
	if flowOf(study) != "|40 analysed|42 analysed" || pain.Range == nil || pain.Range.Max != 10 || group.N != 40 || group.Mean != "3.1" || group.SD != "1.2" {
		t.Errorf("got %s, %+v and %+v", flowOf(study), pain, group)
	}
}
