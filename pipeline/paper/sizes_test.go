package paper

import (
	"fmt"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// flowOf gives the sizes of the sample and of each arm, as in "84 randomised | 43 randomised | 41 randomised".
func flowOf(study *schemas.Study) string {
	word := func(sizes []schemas.GroupSize) string {
		return strings.Join(lists.Map(sizes, func(s schemas.GroupSize) string {
			text := fmt.Sprint(s.N, " ", s.Stage)
			if s.Clusters {
				text += " clusters"
			}
			if s.Source.Basis == schemas.BasisInferred {
				text += "?"
			}
			return text
		}), ", ")
	}
	return strings.Join(append([]string{word(study.Sample)}, lists.Map(study.Arms, func(arm schemas.Arm) string { return word(arm.Sizes) })...), "|")
}

func TestSizesInProse(t *testing.T) {
	const none, allocated = "||", "We assigned them to ginger (n = 40) or placebo (n = 42). "
	for _, test := range [][2]string{
		{allocated, "|40 randomised|42 randomised"},
		{"Eighty-two adults were randomised to ginger (40) or placebo (42).", "82 randomised|40 randomised|42 randomised"},
		{"The volunteers (n = 82) were randomised into a ginger group (GG) (n = 40) and a placebo group (PG) (n = 42).",
			"82 randomised|40 randomised|42 randomised"},
		{"In all, 40 and 42 patients were allocated to the ginger and placebo groups, respectively.", "|40 randomised|42 randomised"},
		{"In the placebo and ginger groups, 42 and 40 men were enrolled and 39 and 38 men completed the study.",
			"|40 enrolled, 38 completed|42 enrolled, 39 completed"},
		{"Ten patients received oral ginger, and 12 were treated with placebo.", "|10 treated|12 treated"},
		{"The ginger group comprised 40 women and the placebo group comprised 42 women.", "|40 unspecified|42 unspecified"},
		{"Twenty patients were allocated to each group.", "|20 randomised|20 randomised"},
		{"They were randomised into two groups of 24 each.", "|24 randomised|24 randomised"},
		{"A total of 513(251 in the ginger group and 262 in the placebo group) were analysed.", "|251 analysed|262 analysed"},
		{"We traced 82 adults (40 in the ginger group and 42 in the placebo group).", "|40 unspecified|42 unspecified"},
		{"Of them, 30 (37%) were seen in the ginger group and 52 (63%) in the placebo group.", "|30 unspecified|52 unspecified"},
		{"Relapse occurred in 5 of 40 patients in the ginger group and 9/42 in the placebo group.", "|40 analysed?|42 analysed?"},
		{"Thirty adults were allocated to two equal groups.", "30 randomised|15 randomised?|15 randomised?"},
		{"Villages were assigned to ginger (n = 6) or placebo (n = 7).", "|6 randomised clusters|7 randomised clusters"},
		{"We enrolled a total of 90 adults, and 82 were randomised.", "90 enrolled, 82 randomised||"},
		{allocated + "Forty adults were randomised to ginger (n = 40) or placebo (n = 42), and were analysed.", "|40 randomised|42 randomised"},
		{"Forty patients were assigned to the ginger group. Forty-two patients were assigned to the placebo group.", "|40 randomised|42 randomised"},
		{"They were assigned to the root (n = 40) or to placebo (n = 42).", "|40 randomised?|42 randomised"},
		{"They were assigned consecutively to ginger (n = 40) or placebo (n = 42).", "|40 enrolled|42 enrolled"},
		{"Sixteen adults (8 male and 8 female) were enrolled in a crossover design.", "16 enrolled|16 enrolled?|16 enrolled?"},
		{"In all, n = 40 men of the ginger group and n = 42 men of the placebo group were analysed.", "|40 analysed|42 analysed"},

		{"Thirty adults were allocated to two groups.", "30 randomised||"},
		{"Forty patients were assigned to ginger or placebo.", "40 randomised||"},
		{"To reach 80% power, 36 patients were needed in each group.", none},
		{"In a subgroup, 12 patients were assigned to ginger and 14 to placebo.", none},
		{"Five patients in the ginger group and 7 in the placebo group withdrew.", none},
		{"Nausea occurred in 12 patients (5 in the ginger group and 7 in the placebo group).", none},
		{"Other drugs included aspirin (8 patients in the ginger group and 4 in the placebo group).", none},
		{"They were assigned to groups (n = 15 to 17 per group).", none},
		{"They were randomised into four groups of 12 each.", none},
		{"They were assigned to (1) ginger (2) placebo (3) both.", none},
		{"They were assigned to 40 mg ginger or 40 mg placebo.", none},
		{"Four patients were randomised to the ginger group in error.", none},
		{"Patients seen in August 2006 were invited.", none},
		{allocated + "Only 6 patients in the ginger group and 5 in the placebo group were analysed for DNA.", "|40 randomised|42 randomised"},
		{allocated + "The first 12 patients were enrolled in Oslo.", "|40 randomised|42 randomised"},
	} {
		if got := flowOf(trialOf(t, test[0], "")); got != test[1] {
			t.Errorf("%s\n got %q\nwant %q", test[0], got, test[1])
		}
	}
}

// tableOf writes rows, apart by semicolons, as a table under a caption.
func tableOf(caption, rows string) string {
	header, body, _ := strings.Cut(rows, ";")
	return "Table 1. " + caption + "\n\n|" + header + "|\n|" + strings.Repeat("-|", strings.Count(header, "|")+1) + "\n|" + strings.ReplaceAll(body, ";",
		"|\n|") + "|\n\n"
}

func TestSizesInTables(t *testing.T) {
	for _, test := range [][3]string{
		{"Baseline", " |Ginger (n = 40)|Placebo (n = 42)|All (n = 82);Age|50|51|50", "82 baseline|40 baseline|42 baseline"},
		{"Outcomes", " |Ginger|Placebo;n|40|42;Pain|3.1|4.0", "|40 analysed|42 analysed"},
		{"Baseline", " |Ginger|Placebo;Total|40 (100)|42 (100);Age|50|51", "|40 baseline|42 baseline"},
		{"Disposition", " |Ginger|Placebo;Randomised|40|42;Withdrew|2|3;Completed|38 (95%)|39 (93%)", "|40 randomised, 38 completed|42 randomised, 39 completed"},
		{"Outcomes", "Group|n|Pain;Ginger|40|3.1;Placebo|42|4.0", "|40 analysed|42 analysed"},
		{"Outcomes", "Group|Pain;Ginger (n = 40)|3.1;Placebo (n = 42)|4.0", "|40 analysed|42 analysed"},
		{"Outcomes", " |Mean| ; |Ginger (n = 40)|Placebo (n = 42);Pain|3.1|4.0", "|40 analysed|42 analysed"},
		{"Changes with ginger (n = 40) and placebo (n = 42)", "Measure|Difference;Pain|0.9", "|40 analysed|42 analysed"},
		{"Baseline", " |Ginger|Placebo;Women|21 (52.5)|20 (47.6);Smokers|7 (17.5)|5 (11.9)", "|40 baseline?|42 baseline?"},
		{"Outcomes", " |Ginger, baseline (n = 40)|Placebo, baseline (n = 42);Pain|3|4", "|40 baseline|42 baseline"},
		{"Baseline", " |Ginger|Placebo;Women|20 (50)|21 (50);Smokers|4 (10)|4 (10)", "|40 baseline?|42 baseline?"},
		{"Baseline", " |Ginger|Placebo;Women|200 (50)|210 (50);Smokers|40 (10)|42 (10)", "||"},
		{"Outcomes", " |Ginger|Placebo;Pain|21 (52.5)|20 (47.6);Sleep|7 (17.5)|5 (11.9)", "||"},
		{"Outcomes in the subgroup of smokers", " |Ginger (n = 12)|Placebo (n = 11);Pain|3.1|4.0", "||"},
		{"Outcomes", " |Ginger, men (n = 20)|Placebo, men (n = 22)|Ginger, women (n = 25)|Placebo, women (n = 21);Pain|3|4|3|4", "||"},
	} {
		if got := flowOf(trialOf(t, "", tableOf(test[0], test[1]))); got != test[2] {
			t.Errorf("%s: %s\n got %q\nwant %q", test[0], test[1], got, test[2])
		}
	}
}

func TestTheTableThatListsTheArmsSettlesThem(t *testing.T) {
	for headings, want := range map[string]string{
		"Ginger (n = 9)|Turmeric (n = 8)|Placebo (n = 7)":              "ginger, turmeric, placebo",
		"Ginger (n = 9)|No ginger (n = 7)|p":                           "ginger, placebo",
		"Ginger 1 g (n = 9)|Ginger 2 g (n = 8)|Placebo (n = 7)":        "ginger 2 g, ginger 1 g, placebo",
		"Ginger|Placebo|GPX":                                           "ginger, GPX, placebo",
		"Ginger, stayed (n = 9)|Ginger, went (n = 8)|Placebo (n = 20)": "ginger, placebo",
	} {
		study := trialOf(t, "", tableOf("Baseline", " |"+headings+";Age|50|51|52"))
		if got := strings.Join(lists.Map(study.Arms, func(arm schemas.Arm) string { return arm.Name }), ", "); got != want {
			t.Errorf("%s\n got %q\nwant %q", headings, got, want)
		}
	}
}

func TestGroupSizesAreOnlyThoseStated(t *testing.T) {
	study := Read(trialPaper(t, "Thirty adults were allocated to two equal groups.", ""))
	if stated := study.GroupSizes(); len(study.Sizes()) != 3 || len(stated) != 1 || stated[0].N != 30 || stated[0].Arm != nil {
		t.Errorf("of %+v, %+v are stated", study.Sizes(), stated)
	}
}

func TestHeadingsNameWhatTheProseLeftUnnamed(t *testing.T) {
	const opening = "# Rest after surgery: a randomised trial\n\n## Methods\n\nPatients were randomised. %s\n\n## Results\n\n"
	for _, test := range [][3]string{
		{"", tableOf("Baseline", " |3 h group|20 h group;Age|50|51"), "3 h, 20 h"},
		{"", tableOf("Baseline", " |Group H1 (n = 9)|Group H2 (n = 8);Age|50|51"), "H1, H2"},
		{"The intervention group rested. The control group did not.", tableOf("Baseline", " |Intervention (n = 9)|No intervention (n = 8);Age|50|51"),
			"rest, no intervention"},
		{
			"The voucher group and the outing group were compared with the control group. The voucher group and the outing group were paid.",
			tableOf("Baseline", " |Outing (n = 9)|Control (n = 8);Age|50|51") + tableOf("Baseline", " |Voucher (n = 7)|Control (n = 8);Age|50|51"),
			"voucher, outing, control",
		},
	} {
		study := fileOf(t, fmt.Sprintf(opening, test[0])+test[1])
		if got := strings.Join(lists.Map(study.Arms, func(arm schemas.Arm) string { return arm.Name }), ", "); got != test[2] {
			t.Errorf("%s\n got %q\nwant %q", test[1], got, test[2])
		}
	}
}

func TestABeforeAndAfterStudyComparesItsTwoTimes(t *testing.T) {
	const paper = "# A walking club\n\n## Methods\n\nMembers walked daily.\n\n## Results\n\nTable 1. %s\n\n| Measure | First | Last |\n|---|---|---|\n| Steps | 40 | 52 |\n"
	for caption, want := range map[string]string{
		"Steps before (n = 26) and after the club (n = 24)": "|26 analysed|24 analysed", "Steps of men (n = 26) and after-school walkers": "",
	} {
		if got := flowOf(fileOf(t, fmt.Sprintf(paper, caption))); got != want {
			t.Errorf("%s: got %q", caption, got)
		}
	}
}
