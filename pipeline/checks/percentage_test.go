package checks

import "testing"

func TestPercentagesInProse(t *testing.T) {
	var cases []string
	for _, form := range []string{
		"12/48 (@%)", "12 of 48 plots (@ %)", "12 out of the 48 plots [@%]", "@% (12/48)", "@% of plots (12 of 48)", "(12/48, @%)", "(n = 12/48; @%)", "12/48 = @%",
		"twelve of 48 (@%)", "12 (@%) of the 48 plots", "1,200 of 4,800 (@%)", "1 200/4 800 (@ per cent)",
	} {
		cases = append(cases, "+ Rot struck "+replaceAt(form, "25.0")+".", "- Rot struck "+replaceAt(form, "31.0")+".")
	}
	expect(t, "percentage", append(cases,
		"+ Rot struck 2 of 3 (66.6%).", "+ Rot struck 2 of 3 (66,7%).", "- Rot struck 2 of 3 (66.5%).",
		"++ Rot struck 25% (12/48) and 50% (24/48).", "++ Rot struck 12/48 (25%), 24/48 (50%).",
		"+ Of the 48 plots, 12 (25%) rotted.", "- Of the 48 plots, 12 (41%) rotted.", "? Of the 48 plots, 12 (26.1%) rotted.",
		"+ Of the 48 plots, 12 (25%) rotted, of which 6 (50%) died.",
		"? Rot struck 12 of 48 plots (31.0%), as weighted by area.", "? Rot struck 24/36 (40%).", "0 The split was 20/30 (40%).",
		"0 The pressure was 90/140 (18%).", "0 Rot fell by 30% (12/48 vs 17/48).", "0 We mixed 30/70 (0.1% acid).", "0 In 2 of 3 arms dropout was high (40%).",
	)...)
}

func TestPercentagesInTables(t *testing.T) {
	const head = "Trait, n (%)|Mulch (n = 40)|Bare (n = 50)\nClay|10 (25.0)|10 (20.0)\nShade|20 (50.0)|15 (30.0)\n"
	expect(t, "percentage",
		"++++++ "+head+"Slope|8 (20.0)|5 (10.0)",
		"++++-+ "+head+"Slope|8 (15.0)|5 (10.0)",
		"++++?+ "+head+"Slope|8 (21.1)|5 (10.0)",
		"++++ "+head+"Age, mean (SD)|8 (15.0)|5 (12.0)",
		"++++++ "+head+"Slope (n = 20)|8 (40.0)|5 (25.0)",
		"++++++++ "+head+"Loam|6 (60.0)|2 (40.0)\nSand|4 (40.0)|3 (60.0)",
		// The categories add up to the group, so no data are missing.
		"++-+++ Soil, n (%)|Mulch (n = 40)|Bare (n = 50)\nClay|10 (25.0)|10 (20.0)\nLoam|8 (21.1)|15 (30.0)\nSand|22 (55.0)|25 (50.0)",
		// Both percentages are off, and neither lends the other a base.
		"++ Soil, n (%)|Mulch (n = 11)|Bare (n = 9)\nClay|8 (40.0)|5 (55.6)\nLoam|3 (60.0)|4 (44.4)",
		"+++- Trait|n|%\nYes|30|75.0\nNo|10|25.0\nWet|24|60.0\nDry|16|45.0",
		"+- Trait|Mulch|Bare\nRot|5/20 (25%)|5/20 (35%)",
	)
}

func TestTotals(t *testing.T) {
	const head = "Trait|All (n = 90)|Mulch (n = 40)|Bare (n = 50)\nClay|20|10|10\nShade|35|20|15\n"
	expect(t, "total",
		"++++ "+head+"Slope|13|8|5",
		"+++- "+head+"Slope|15|8|5",
		"+++ "+head+"Age|7|8|5",
		"-++ Trait|All (n = 80)|Mulch (n = 40)|Bare (n = 50)\nClay|20|10|10\nShade|35|20|15",
		"+- Soil|Mulch|Bare\nClay|10|10\nLoam|20|15\nTotal|30|28",
		"0 Pest|Mulch|Bare\nRot|10|10\nRust|20|15\nTotal|24|21",
	)
}

func TestGroupComparisons(t *testing.T) {
	const means = "Values are mean ± SD.\nTrait|Mulch (n = 20)|Bare (n = 20)|p\nHeight|10.0 ± 2.0|11.5 ± 2.0|0.023\nWidth|5.0 ± 1.0|5.1 ± 1.0|0.75\nYield|8.0 ± 2.0|8.2 ± 2.0|0.01"
	const counts = "Trait, n (%)|Mulch (n = 40)|Bare (n = 40)|p\nRot|10 (25)|20 (50)|0.021\nRust|10 (25)|20 (50)|0.037\nScab|10 (25)|12 (30)|0.01"
	expect(t, "group_comparison",
		"++! methods:: We used Student's t-test. ¶ "+means,
		"++? "+means,
		"++q methods:: We used a t-test or the Mann-Whitney test. ¶ "+means,
		"++! methods:: We used the chi-square or Fisher's exact test. ¶ "+counts,
		"++? "+counts,
	)
}

func TestTheTextMayGiveACellItsBase(t *testing.T) {
	const table = "Pest, n (%)|Straw (n = 40)|Bark (n = 40)\nRot|10 (25)|20 (50)\nRust|8 (20)|12 (30)\nScab|7 (35)|10 (25)"
	expect(t, "percentage", "++++-+ "+table, "+++++?+ Scab struck 7 of 20 (35%) in the shade. ¶ "+table)
}

func TestASimilarResultIsNoNull(t *testing.T) {
	const interval = " (mean difference −5.1, 95% CI −7.8 to −2.4)."
	expect(t, "interval_words", "q Yield was similar in the two beds"+interval, "0 The gain was similar after wet plots were left out"+interval)
}
