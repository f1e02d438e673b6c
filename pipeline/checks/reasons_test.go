package checks

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/schemas"
)

// Without its rule, each of these would be an error.
func TestEachInnocentReasonIsGiven(t *testing.T) {
	const (
		tTests = "methods:: We used t tests. ¶ "
		means  = "Values are mean ± SD.\nTrait|Mulch (n = 200)|Bare (n = 200)|p\nHeight|10.0 ± 2.0|10.4 ± 2.0|0.046\nWidth|5.0 ± 1.0|5.1 ± 1.0|0.32\n"
		yield  = "Yield|8.00 ± 2.00|8.30 ± 2.00|"
		counts = "Trait, n (%)|Mulch (n = 40)|Bare (n = 50)|Straw (n = 20)\nClay|10 (25.0)|10 (20.0)|5 (25.0)\nShade|20 (50.0)|15 (30.0)|4 (20.0)\n"
		sums   = "Numbers caught\nKind|Wood|Meadow|Total\nAnts|120|80|200\nBees|64|91|155\nBugs|33|52|85\n"
		groups = "Trait|All (n = 95)|Mulch (n = 40)|Bare (n = 50)\nClay|20|10|10\nShade|35|20|15\nSlope|9|4|5\nWet|12|6|6\n"
		ratios = "Pest|OR (95% CI)|p\nRot|2.00 (1.20 to 3.33)|0.008\nRust|1.50 (1.10 to 2.05)|0.01\n"
		odd    = "Rot rose (OR 2.00, 95% CI 1.20 to 3.33; p = 0.20"
	)
	for _, c := range [][2]string{
		{"so small a gap", tTests + means + yield + "0.20"},
		{"uses one-tailed tests", "methods:: We used one-tailed t tests. ¶ " + means + "Yield|8.00 ± 2.00|8.01 ± 2.00|0.40"},
		{"one of the paper's models", "methods:: We used t tests and ANCOVA. ¶ " + means + "Yield|8.0 ± 2.0|12.0 ± 2.0|0.90"},
		{"values may be missing", tTests + means + yield + "0.42"},
		{"another test or missing data", tTests + means + yield + "0.80 ¶ Some data are missing."},

		{"corrected or approximated", "F(1.5, 30.5) = 5.00, p = .02, ηp² = .30"},
		{"a correlation of its own", "t(12) = 2.00, p = .07, r = .80"},
		{"Yates's correction", "χ²(1, N = 100) = 9.00, p = .003, φ = .34"},
		{"unequal size", "An independent samples test gave t(62) = 2.00, p = .05, d = 0.70"},

		{"can leave out its estimate", "By bootstrap, rot rose (OR 4.00, 95% CI 1.20 to 3.33)."},
		{"in its own units", "Straw helped (β = 0.20, 95% CI −9.2 to −1.2)."},
		{"uneven interval", "Rot rose (OR 2.00, 95% CI 1.20 to 3.33), as did rust (OR 1.50, 95% CI 1.10 to 2.05), scab (OR 3.00, 95% CI 2.00 to 4.50) " +
			"and mould (OR 0.50, 95% CI 0.30 to 0.83). ¶ discussion:: Blight is said to rise (OR 2.80, 95% CI 2.60 to 5.80)."},
		{"read as a difference", "Rot rose (RR 0.92, 95% CI 0.31 to 1.53; p = 0.003)."},
		{"a round limit", "Rot rose (OR 9.00, 95% CI 6.00 to 13.50; p = 0.001)."},
		{"this small", "Rot rose (OR 2.00, 95% CI 1.50 to 2.67; p = 1e-12)."},
		{"very few degrees of freedom", "Yield rose (difference 9.0, 95% CI 7.0 to 11.0; p = 0.02)."},
		{"the estimate before it", "Rot rose in clay (OR 2.00, 95% CI 1.20 to 3.33) and in loam (OR 2.00, 95% CI 1.30 to 3.08; p = 0.20)."},
		{"may not come from its intervals", ratios + "Scab|3.00 (2.00 to 4.50)|0.60\nMould|0.50 (0.30 to 0.83)|0.70"},
		{"an exact test need not", "By Fisher's exact test, " + odd + ")."},
		{"on transformed values", "On log-transformed counts, " + odd + ")."},
		{"a rank test need not", "By the Wilcoxon test, " + odd + ")."},
		{"interval may be corrected", "With Tukey's method, rot rose (OR 1.20, 95% CI 0.80 to 1.80; p = 0.01)."},
		{"of ranks or of transformed", "methods:: We used rank sum tests. ¶ Yield rose (difference 1.0, 95% CI −0.5 to 2.5; p = 0.90)."},

		{"need not be the plain share", "Rot struck 2 of 48 plots (40%), as weighted by area."},
		{"a base of 45", "Rot struck 12 of 48 plots (26.7%), as some were missing."},
		{"a base of 78", "We met 80 growers (52 women, 66.7%)."},
		{"two groups", "Trait|Mulch|Bare\nRot|5/20 (20%)|5/20 (25%)"},
		{"a base of 31", counts + "Slope|8 (25.8)|5 (10.0)|2 (10.0) ¶ Denominators vary."},
		{"a base of its own", counts + "Slope|8 (57.1)|5 (38.5)|2 (66.7)"},
		{"a base of 14", counts + "Slope|8 (57.1)|5 (38.5)|2 (10.0)"},

		{"a likelihood-ratio test", "b = 0.58, SE = 0.25, p = .012"},
		{"very few degrees of freedom", "It held (t = 4.80, p = 0.10)."},
		{"is marked", "t(30) = 0.45, permutation p = .01"},
		{"an exact test differs", "methods:: We used Fisher's exact test. ¶ χ²(1) = 1.52, p = .30"},
		{"a rank test differs", "methods:: We used the Wilcoxon test. ¶ z = 1.95, p = .065"},

		{"some who are missing", "With some missing, we randomised 240 plots: 118 to straw and 112 to bark."},
		{"belong to no group", groups},
		{"rounded or weighted", sums + "Flies|40|35|80 ¶ Counts are rounded to fives."},
		{"weighted counts are rounded", "methods:: Analyses were weighted. ¶ " + sums + "Flies|41|37|79"},
	} {
		results := run(strings.Split(c[1], " ¶ ")...)
		given := slices.ContainsFunc(results, func(r schemas.Check) bool {
			return r.Status == schemas.NotCheckable && strings.Contains(r.Result, c[0])
		})
		if !given || slices.ContainsFunc(results, func(r schemas.Check) bool { return r.Status == schemas.Inconsistent }) {
			t.Errorf("%s\n\tlacks %q, or has an error", c[1], c[0])
			for _, result := range results {
				t.Logf("\t%s: %s", result.Status, result.Result)
			}
		}
	}
}

func TestABaseIsFoundWhereTheTableGivesIt(t *testing.T) {
	for source, table := range map[string]string{
		"the sum across the row":              "Trait|Yes, n (%)|No, n (%)\nClay|10 (25.0%)|30 (75.0%)",
		"the n in the caption or notes":       "Plots (n = 80)\nTrait|All\nClay|10 (12.5%)",
		"the number at the top of the column": "Trait|All\nSown|80\nClay|10 (12.5%)",
	} {
		if got := run(table); len(got) == 0 || got[0].Status != schemas.Consistent || !strings.Contains(got[0].Assumption, source) {
			t.Errorf("%s: got %+v", source, got)
		}
	}
}
