package builtin

import (
	"fmt"
	"strings"
	"testing"
)

const (
	gingerTitle    = "Ginger in adults after surgery: a randomised placebo-controlled trial"
	gingerAbstract = "We randomly assigned 80 adults to ginger or placebo. " +
		"We measured pain, nausea, vomiting, sleep quality, the Harlow score and overall survival in the ginger group and the placebo group."
	gingerMethods = "Patients were randomly assigned to ginger or placebo. We give 95% confidence intervals."
)

func TestWordingsOfAComparison(t *testing.T) {
	const lower, same, own = "pain | decrease", "pain | no_effect", "ginger | baseline | pain | "
	for results, want := range map[string]string{
		"In the ginger group, pain was lower during period 2 compared to period 1 (p = 0.01).":                            own + "decrease",
		"Significant intergroup differences were not found in pain.":                                                      same,
		"In the ginger group we saw a significant reduction in pain.":                                                     own + "decrease",
		"In the ginger group we saw a significant reduction in pain compared with placebo.":                               lower,
		"The reduction in pain was significant only in the placebo group (p < 0.05).":                                     "placebo | baseline | pain | decrease",
		"There was a significant reduction in pain in the ginger and placebo groups.":                                     own + "decrease",
		"There was a reduction in pain in the ginger group, but the difference was not significant.":                      same,
		"Pain decreased in both groups, but more so in the ginger group (p = 0.02).":                                      lower,
		"Ginger significantly prevented the rise in pain.":                                                                lower,
		"Pain was lower with ginger than with placebo (NS).":                                                              same,
		"Pain differed between the groups (placebo: 4.5 ± 1.0; ginger: 3.1 ± 1.1; p = 0.01).":                             lower,
		"Pain in the ginger group was significantly below that in the placebo group.":                                     lower,
		"Three of 40 in the ginger group and 12 of 40 in the placebo group had pain (p = 0.01).":                          lower,
		"Mean pain was 4.5 in the placebo group, whereas it was 3.1 in the ginger group (p = 0.01).":                      lower,
		"Mean pain was 3.1 in the ginger group and 4.5 in the placebo group. This difference was significant (p = 0.01).": lower + "?",
		"Pain was significantly low in the ginger group as compared to the placebo group.":                                lower,
		"Ginger had a significant beneficial effect on pain (p = 0.01).":                                                  lower,
		"Ginger was as effective as placebo for pain.":                                                                    same,
		"The ginger group had less pain and higher sleep quality than placebo (both p < 0.01).":                           lower + "; sleep quality | increase",
		"Ginger significantly improved the Harlow score compared with placebo.":                                           "improvement in harlow score | increase?",
		"Overall survival differed between the ginger and placebo groups (HR 0.6, 95% CI 0.4 to 0.9).":                    "overall survival | increase",
		"Patients with a dose <60% had lower pain than those with a dose ≥60% (p = 0.01).":                                "",
	} {
		if got := strings.ReplaceAll(readings(t, gingerTitle, gingerAbstract, gingerMethods, results), "ginger | placebo | ", ""); got != want {
			t.Errorf("%s\n got %s\nwant %s", results, got, want)
		}
	}
}

func TestEffectsAndSubgroups(t *testing.T) {
	table := func(caption, heading, row string) string {
		return "Table 2. " + caption + "\n\n| Outcome | Ginger (n = 40) | Placebo (n = 40) | " + heading + " |\n|---|---|---|---|\n| " + row + " |\n"
	}
	const difference = "Difference (95% CI)"
	for results, want := range map[string]string{
		table("Outcomes", difference, "Pain, mean (SD) | 3.1 (1.0) | 4.5 (1.1) | −1.4 (−1.9 to −0.9)"):                         "mean_difference -1.4",
		table("Outcomes", "Difference or ratio (95% CI)", "Pain, mean (SD) | −11.4 (1.0) | −7.5 (1.1) | −3.94 (−7.77, −0.12)"): "mean_difference -3.94",
		"Median pain was lower with ginger than with placebo (3 vs 5; difference −2, 95% CI −3 to −1).":                        "none",
		table("Outcomes", difference, "Vomiting, n (%) | 4 (10.0) | 14 (35.0) | −25.0 (−42.5 to −7.5)"):                        "risk_difference -25.0",
		table("Pain by subgroup", difference, "Heavy smoking | 3.1 (1.0) | 4.5 (1.1) | −1.4 (−1.9 to −0.9)"):                   "",
		"Overall survival was longer with ginger than with placebo (HR 0.6, CI 0.4 to 0.9).":                                   "hazard_ratio 0.6",
		"Overall survival was longer with ginger than with placebo (HR 1.6, CI 1.1 to 2.4).":                                   "none",
		"Ginger reduced nausea (OR 0.5, 95% CI 0.3 to 0.8) and vomiting (OR 0.4, 95% CI 0.2 to 0.7) against placebo.":          "odds_ratio 0.5; odds_ratio 0.4",
		"Ginger reduced nausea against placebo (crude OR 0.5, 95% CI 0.3 to 0.8; adjusted OR 0.6, 95% CI 0.4 to 0.9).":         "odds_ratio 0.6",
		"Pain was similar with ginger and placebo when the patients had a weight >90 kg (p = 0.6).":                            "none in patients with a weight >90 kg",
	} {
		var got []string
		paper := fmt.Sprintf("# %s\n\n## Abstract\n\n%s\n\n## Methods\n\n%s\n\n## Results\n\n%s", gingerTitle, gingerAbstract, gingerMethods, results)
		for _, f := range extract(t, read(t, paper)) {
			line := "none"
			if f.Effect != nil {
				line = string(f.Effect.Measure) + " " + f.Effect.Estimate
			}
			if f.Subgroup != "" {
				line += " in " + string(f.Subgroup)
			}
			got = append(got, line)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %q\nwant %s", results, got, want)
		}
	}
}

func TestALabelMustReadAsWords(t *testing.T) {
	for label, want := range map[string]bool{"AbAbCC_C": false, "BtBtKKK": false, "40 and": false, "12 or 13": false, "HbA1c": true, "CD4": true, "3 h": true} {
		if readsAsWords(label) != want {
			t.Errorf("%s: want %v", label, want)
		}
	}
}
