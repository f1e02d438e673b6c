package result

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/table"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// trialReader has the arms "ginger" and "placebo".
func trialReader() Reader {
	const abstract = "We randomly assigned 80 adults to ginger or placebo. We measured pain, nausea, sleep, grip strength, remission, relapse, surgery, smoking, " +
		"the Northmere scale and body mass index (BMI). The ginger group did well. The placebo group did not. Few left the ginger group or the placebo group."
	paper := study.Read(&schemas.Paper{
		Metadata: schemas.Metadata{Title: "Ginger for pain: a randomised trial", Abstract: abstract},
		Blocks:   []schemas.Block{{SectionType: schemas.SectionAbstract, ContentKind: schemas.KindParagraph, Text: abstract}},
	})
	paper.Design.Kind = study.RandomisedTrial
	return NewReader(paper, arms.Find(paper), nil)
}

func readParagraph(reader Reader, text string) (results []Result) {
	context := reader.Under("Results")
	for _, sentence := range prose.Sentences(&schemas.Block{Text: text}) {
		results = append(results, reader.Sentence(sentence.Text, context)...)
	}
	return results
}

// brief leaves out the contrast when it is the trial's own.
func brief(results ...Result) string {
	var parts []string
	for _, r := range results {
		part := fmt.Sprintf("%s %s", strings.Join(r.Outcomes, "+"), r.Direction)
		if r.Exposure != "ginger" || r.Comparator != "placebo" {
			part = fmt.Sprintf("%s/%s: %s", r.Exposure, r.Comparator, part)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func TestSentences(t *testing.T) {
	reader := trialReader()
	for kind, cases := range map[string][][2]string{
		"direction is the exposure's, whichever is named first": {
			{"Pain was lower in the ginger group than in the placebo group (p = 0.01).", "pain decrease"},
			{"Pain was lower in the placebo group than in the ginger group (p = 0.01).", "pain increase"},
			{"Comparisons with placebo showed significant advantages of ginger for pain.", "pain decrease"},
			{"Compared with ginger, the control group had significantly more nausea.", "nausea decrease"},
			{"Ginger significantly increased BMI.", "body mass index (BMI) increase"},
		},
		"direction is the measured value's": {
			{"Ginger significantly improved pain compared with placebo.", "pain decrease"},
			{"Ginger significantly improved the relief of pain.", "relief of pain increase"},
			{"Ginger significantly improved grip strength compared with placebo.", "grip strength increase"},
			{"The reduction in pain was greater with ginger than with placebo (p = 0.02).", "pain decrease"},
			{"The placebo group had a smaller increase in grip strength (p = 0.02).", "grip strength increase"},
			{"The improvement in the Northmere scale was greater with ginger (p = 0.02).", "improvement in northmere scale increase"},
		},
		"numbers decide where words do not": {
			{"Pain was 5.1 ± 1.2 in the placebo group and 3.0 ± 4.1 in the ginger group (p = 0.01).", "pain decrease"},
			{"Relapse differed between the ginger and placebo groups (9/90 (10%) vs 8/20 (40%), p = 0.01).", "relapse decrease"},
			{"Sleep differed between the groups (p = 0.01).", "sleep unclear"},
		},
		"what is not significant is no effect": {
			{"There was no significant difference in pain or nausea between the groups.", "pain+nausea no_effect"},
			{"Pain was lower with ginger than with placebo (p = 0.21).", "pain no_effect"},
			{"Pain was lower with ginger, but the difference was not significant.", "pain no_effect"},
			{"Pain tended to be lower with ginger (p = 0.07).", "pain no_effect"},
			{"Relapse was less common with ginger (risk ratio 0.80, 95% CI 0.55 to 1.16).", "relapse no_effect"},
			{"Ginger not only reduced pain significantly (p = 0.01).", "pain decrease"},
		},
		"each result of a sentence is its own": {
			{"With ginger, pain was lower (p = 0.01) and sleep was longer (p = 0.03), whereas nausea did not differ.", "pain decrease; sleep increase; nausea no_effect"},
			{"The ginger group had significantly less pain and higher grip strength than the placebo group.", "pain decrease; grip strength increase"},
			{"Pain (p = 0.01) and nausea (p = 0.40) were lower with ginger.", "pain decrease; nausea no_effect"},
		},
		"a count of people is named by what they did": {
			{"More patients in the ginger group achieved remission (p = 0.01).", "remission increase"},
			{"Fewer patients in the ginger group required surgery (p = 0.01).", "need for surgery decrease"},
		},
		"a change over time is not a comparison of arms": {
			{"In the placebo group, pain decreased significantly from baseline.", "placebo/baseline: pain decrease"},
			{"There was a significant reduction in pain with ginger versus placebo, in both trial groups.", "pain decrease"},
			{"There was a main effect of time on pain (p = 0.01).", ""},
		},
		"other groups are not the arms": {
			{"Pain was higher in women than in men (p = 0.01).", "women/men: pain increase"},
			{"Smoking was inversely associated with grip strength (p = 0.01).", "smoking/: grip strength decrease"},
			{"Smoking did not significantly affect these end points.", ""},
			{"Pain did not differ significantly between the income groups.", ""},
		},
		"a sentence may point back": {
			{"Mean pain was 4.1 overall. This difference between the groups was not significant.", "pain no_effect"},
		},
	} {
		t.Run(kind, func(t *testing.T) {
			for _, test := range cases {
				if got := brief(readParagraph(reader, test[0])...); got != test[1] {
					t.Errorf("%s\n got %q\nwant %q", test[0], got, test[1])
				}
			}
		})
	}
}

func TestAResultKeepsItsTimeSubgroupAndNumbers(t *testing.T) {
	got := readParagraph(trialReader(), "At 12 weeks, among older women, pain was 5.2 points in the placebo group and −1.5 points in the ginger group (p < 0.001).")
	want := []schemas.Quantity{{Label: "ginger", Value: "−1.5", Units: "points"}, {Label: "placebo", Value: "5.2", Units: "points"}, {Label: pLabel, Value: "p < 0.001"}}
	if len(got) != 1 || got[0].Timepoint != "12 weeks" || got[0].Subgroup != "older women" || got[0].Doubtful || !slices.Equal(got[0].Quantities, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWordsThatContradictTheirTestAreDoubtful(t *testing.T) {
	got := readParagraph(trialReader(), "Pain was significantly lower with ginger than with placebo (p = 0.30).")
	if len(got) != 1 || !got[0].Doubtful {
		t.Errorf("got %+v", got)
	}
}

func TestAnEffectIsGivenOnlyWhenItsOrientationIsSure(t *testing.T) {
	reader := trialReader()
	for text, want := range map[string]string{
		"Ginger reduced pain compared with placebo (mean difference −1.20 points, 95% CI −2.00 to −0.40).":                               "{mean_difference -1.20 -2.00 -0.40 95 points}",
		"Relapse did not differ between the groups (HR 0.91, 95% CI 0.60 to 1.38).":                                                      "{hazard_ratio 0.91 0.60 1.38 95 }",
		"Pain was 5.0 in the placebo group and 3.8 in the ginger group (mean difference 1.2, 95% CI 0.4 to 2.0; p = 0.004).":             "{mean_difference -1.2 -2.0 -0.4 95 }",
		"Relapse was more common with placebo than with ginger (odds ratio 2.0, 95% CI 1.2 to 3.3).":                                     "",
		"Ginger reduced pain compared with placebo (mean difference 1.2, 95% CI 0.4 to 2.0).":                                            "",
		"Ginger reduced pain and nausea compared with placebo (mean difference −1.2, 95% CI −2.0 to −0.4).":                              "",
		"Pain decreased from baseline in the ginger group (mean difference −1.2, 95% CI −2.0 to −0.4).":                                  "",
		"Ginger reduced relapse compared with placebo (OR 0.5, 95% CI 0.3 to 0.8; adjusted OR 0.6, 95% CI 0.4 to 0.9; both p < 0.05).":   "",
		"Ginger was associated with lower relapse compared with placebo (OR 0.5 per 1 unit increase in dose, 95% CI 0.3 to 0.8; p<0.01)": "",
	} {
		results, got := readParagraph(reader, text), ""
		if len(results) == 1 && results[0].Effect != nil {
			got = fmt.Sprint(*results[0].Effect)
		}
		if len(results) != 1 || got != want {
			t.Errorf("%s\n got %q from %d results, want %q", text, got, len(results), want)
		}
	}
}

func tableOf(caption, text string) *typed.Table {
	block := &schemas.Block{ContentKind: schemas.KindTable, Caption: caption, HeaderRows: 1}
	for line := range strings.SplitSeq(text, "\n") {
		block.Rows = append(block.Rows, strings.Split(line, "|"))
	}
	block.Text = schemas.TableText(block.Rows)
	return typed.All(&study.Paper{Source: &schemas.Paper{}, Tables: []*table.Table{table.Read(block, nil)}}, trialReader().Arms)[0]
}

func TestTables(t *testing.T) {
	reader := trialReader()
	for _, test := range []struct{ name, caption, rows, want string }{
		{"comparator first", "Outcomes", "|Placebo|Ginger|p\nPain, points|5.1 (1.0)|3.2 (1.1)|0.01\nSleep (h)|7.0|7.2|NS", "pain decrease; sleep no_effect"},
		{"groups of unequal size", "Outcomes", "|Ginger (n = 100)|Placebo (n = 20)|P value\nRelapse|20 (20)|12 (60)|<0.001", "relapse decrease"},
		{"times under an outcome", "Outcomes", "|Ginger|Placebo|p\nPain|||\nBaseline|5|5|0.9\nWeek 4|2|4|0.02", "pain decrease"},
		{"an interval for a test", "Outcomes", "|Ginger|Placebo|Risk ratio (95% CI)\nRelapse|5|6|0.83 (0.28 to 2.50)", "relapse no_effect"},
		{"baseline", "Characteristics of the sample", "|Ginger|Placebo|p\nAge|40|41|0.7\nPain|5|4|0.04", ""},
		{"no arms", "Outcomes", "|Women|Men|p\nPain|5|4|0.04", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			var results []Result
			for _, row := range reader.Table(tableOf(test.caption, test.rows)) {
				results = append(results, row.Result)
			}
			if got := brief(results...); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestATableGivesItsEffectWithTheRowsUnits(t *testing.T) {
	rows := trialReader().Table(tableOf("Outcomes at 8 weeks", "|Placebo|Ginger|Mean difference (95% CI)\nSleep, min|380.0|400.0|−20.0 (−35.0 to −5.0)"))
	if len(rows) != 1 || rows[0].Timepoint != "8 weeks" || fmt.Sprint(rows[0].Effect) != "&{mean_difference 20.0 5.0 35.0 95 min}" {
		t.Errorf("got %+v", rows)
	}
}

func FuzzQuantitiesArePrintedInTheirText(f *testing.F) {
	f.Add("At week 2, pain was 5 (1–9) vs −3.0 ± 1 in the ginger and placebo groups, but not between men and women (OR 0.5, 95% CI 0.3 to 0.8; p = .01).")
	f.Add("Although more patients who received ginger were likely to smoke, the association between BMI and the rise in pain was not; except for it")
	f.Add("|Ginger (n = 9)|Placebo|Mean difference (95% CI)|p\nPain, mm|1/2|3 (4%)|1 (0 to 2)|<0.1^a\nWeek 1||||")
	reader := trialReader()
	f.Fuzz(func(t *testing.T, text string) {
		results := reader.Sentence(text, reader.Under(text))
		for _, row := range reader.Table(tableOf("", text)) {
			results = append(results, row.Result)
		}
		for _, r := range results {
			for _, quantity := range r.Quantities {
				if quantity.Value == "" || !strings.Contains(text, quantity.Value) {
					t.Errorf("%q is not printed in %q", quantity.Value, text)
				}
			}
		}
	})
}

func TestAnEffectIsReadWhereverItsHeadingPutsTheLevel(t *testing.T) {
	rows := trialReader().Table(tableOf("Outcomes", "|Ginger|Placebo|Odds ratio (CI 95%)\nRelapse|1 000/5 000|600/2 000|0·58 (0·52–0·66)"))
	if len(rows) != 1 || rows[0].Direction != schemas.DirectionDecrease || fmt.Sprint(rows[0].Effect) != "&{odds_ratio 0.58 0.52 0.66 95 }" {
		t.Errorf("got %+v", rows)
	}
}

func TestADiscussionStaysWithAnotherStudyUntilItNamesItsOwn(t *testing.T) {
	const found = "pain was significantly lower in the ginger group than in the placebo group."
	for text, want := range map[string]int{"Reed et al. gave ginger to sailors. There " + found: 0, "Reed et al. gave ginger to sailors. In our trial " + found: 1} {
		block := &schemas.Block{SectionType: schemas.SectionDiscussion, ContentKind: schemas.KindParagraph, Text: text}
		if got := trialReader().Block(block); len(got) != want {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}
