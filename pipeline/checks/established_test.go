package checks

import "testing"

// Each group has a plain error, and then the same numbers where the paper leaves their meaning open.

func TestAStatisticNeedsAKnownDistribution(t *testing.T) {
	expect(t, "p_value",
		"! Snails headed north (z = 0.60, p = .01).",
		"! Snails headed north (Wald test, z = 0.60, p = .01).",
		"? Snails headed north (Rayleigh test, z = 0.60, p = .01).",
		"? Snails headed north (Okoro test, z = 0.60, p = .01).",
		"? By the Okoro test, snails headed north (z = 0.60, p = .01).",
		"! On the Okoro test, snails were slower, t(30) = 0.60, p = .01.",
		"? Snails were slower (Okoro's t(30) = 0.60, p = .01).",
		"! Shells and feet agreed (Pearson's r = 0.10, n = 30, p = .01).", "! Shells varied (G = 2.05, df = 3, p = .001).",
		"0 Shells were wide (Okoro's range t = 0.41, p > .05), and feet too (t = 0.72, p < .05).",
		"0 The model settled (convergence t = 0.04, p < .001).",
		"? Fish died at Z = 0.84 (95% CI 0.72 to 0.96; P < 0.001).", "q The chance of finishing was P = 0.88 (Z = 1.20).",
		"? Shells were wider (width z = 0.60, p = .01).",
		"? Shells were wider (z-score = 0.60, p = .01).",
		"? methods:: Headings were put to Rayleigh tests. ¶ Snails headed north (z = 0.60, p = .01).",
		"! methods:: Normality was assessed by Kolmogorov-Smirnov tests. ¶ Snails headed north (z = 0.60, p = .01).",
		"0 The change was small (Q3 = 0.60, p = .01).",
		"? The item was easy (p = .86, r = .41, N = 200).",
		"! Ranks agreed (rs = .10, n = 30, p = .001).", "? Ranks agreed (rs = .50, n = 12, p = .11).",
		"? Controlling for depth, they agreed (r = .60, n = 20, p = .09).",
		"+ The residuals were white (Q(12) = 10.4, df = 9, p = .319).",
		"+ The scales were equally precise (two-tailed, F(9, 9) = 2.60, p = .171).",
	)
}

func TestWordsAfterAResultPutItInDoubt(t *testing.T) {
	expect(t, "p_value",
		"! Moss grew (t(30) = 0.45, p = .02; Fig. 2b).", "! Moss grew, t(30) = 0.45, p = .02, and so did the ferns.",
		"! Moss grew (t(30) = 0.45, p = .02 in the shade).", "! Moss grew (t(30) = 0.45, p = .02, paired t test).",
		"q Moss grew, t(30) = 0.45, p = .02 for close agreement.", "q Moss grew (t(30) = 0.45, p = .02, by the lantern method).",
		"q Moss grew, t(30) = 0.45, p = .02 (lantern method).",
	)
	expect(t, "percentage", "- Rot struck 12 of 48 plots (41%; Table 2).", "q Rot struck 12 of 48 plots (41%, lantern method).")
	expect(t, "interval", "q Rot rose (OR 2.00, 95% CI 1.20 to 3.33; p = 0.40, lantern method).")
}

func TestAMethodCoversOnlyItsResultsAndItsGap(t *testing.T) {
	const result = " ¶ Moss grew, t(30) = 2.45, p = .03."
	expect(t, "p_value",
		"? methods:: We found p-values by permutation tests."+result,
		"- methods:: Cards were drawn by resampling the pack."+result,
		"- methods:: We give bootstrap confidence intervals."+result,
		"- introduction:: Others have used permutation tests."+result,
		"- methods:: We made no correction for multiple comparisons."+result,
		"! methods:: We found p-values by permutation tests. ¶ Moss grew, t(30) = 0.45, p = .001.",
		"? methods:: Degrees of freedom were reduced by the lantern method."+result,
		"q methods:: P values were obtained by the lantern method. ¶ Moss grew, t(30) = 0.45, p = .001.",
		"! methods:: P values were obtained from Wald tests. ¶ Moss grew, t(30) = 0.45, p = .001.",
		"q methods:: We used Holm's method. ¶ Moss grew, t(300) = 9.00, p = .40.",
		"q Over the three beds, moss grew, t(30) = 2.45, p = .061.", "! Moss grew, t(30) = 2.45, p = .061.",
	)
	const table = "Values are mean ± SD.\nTrait|Mulch (n = 200)|Bare (n = 200)|p\nHeight|10.0 ± 2.0|10.4 ± 2.0|0.046\nWidth|5.0 ± 1.0|5.1 ± 1.0|0.32\n"
	const ranks, models = "methods:: We used t tests or Mann-Whitney tests. ¶ ", "methods:: We used t tests, and ANCOVA for yields. ¶ "
	expect(t, "group_comparison",
		"++? "+ranks+table+"Yield|8.0 ± 2.0|8.5 ± 2.0|0.40", "++q "+ranks+table+"Yield|8.0 ± 2.0|10.0 ± 2.0|0.40",
		"++? "+models+table+"Yield|8.0 ± 2.0|8.2 ± 2.0|0.001", "++q "+models+"Table 1. Baseline characteristics. "+table+"Yield|8.0 ± 2.0|8.2 ± 2.0|0.001",
		"++q methods:: We used t tests. ¶ "+table+"Yield†|8.0 ± 2.0|9.0 ± 2.0|0.40 ¶ †Test of equal spread.",
		"++! methods:: We used t tests. ¶ "+table+"Yield†|8.0 ± 2.0|9.0 ± 2.0|0.40 ¶ †Compared by Student's t test.",
		"++q methods:: We used t tests. ¶ "+table+"Yield (8 a group)|8.0 ± 2.0|9.0 ± 2.0|0.40",
		"++q methods:: We used t tests. ¶ "+table+"Yield (clay only)|8.0 ± 2.0|9.0 ± 2.0|0.40",
		"++q methods:: We used t tests. ¶ "+table+"Yield|8.0 ± 2.0|9.0 ± 2.0|0.40 ¶ Yield was weighed in autumn by the farmers.",
	)
}

func TestAPNeedsItsNull(t *testing.T) {
	const small, large = " (difference 0.5, 95% CI −2.5 to 3.5; p = 0.001).", " (difference 6.0, 95% CI 3.0 to 9.0; p = 0.51)."
	expect(t, "interval",
		"- Straw raised the yield"+small, "? Straw was non-inferior to bark"+small, "q Straw was as good as bark"+small,
		"? methods:: The non-inferiority margin was 5 kg. ¶ Straw did well"+small,
		"- Straw made no difference"+large, "? The gain was near the 5 kg that we hoped for"+large, "q The gain did not differ from last year's"+large,
		"- methods:: The non-inferiority margin was 5 kg. ¶ Straw made no difference"+large,
		"q Any gain was under the 5 kg that matter"+small, "- Straw raised the yield at 5 weeks"+small,
		"+? Yield rose under straw (difference 5.5, 95% CI 2.5 to 8.5) and under bark (difference 6.0, 95% CI 3.0 to 9.0; p = 0.82).",
		"? Deaths were as expected (SMR 109, 95% CI 82 to 142; p = 0.55).",
		"q Rot rose (excess RR 0.92, 95% CI 0.31 to 1.53; p < 0.01).",
		"+ methods:: We give 99% confidence intervals. ¶ Rot fell (RR 0.72, CI 0.56 to 0.93; p = 0.001).",
		"? Rot rose (RR 10.00, 95% CI 2.44 to 40.91; p = 0.000002).",
		"? Rot rose (OR 1.20, 95% CI 0.80 to 1.80; p = 0.85).",
	)
	expect(t, "p_value", "! Shade mattered (b = 0.95, SE = 0.07, p = .80).", "? Shade was passed on in full (b = 0.95, SE = 0.07, p = .48).")
}

func TestAnIntervalNeedsItsEstimate(t *testing.T) {
	expect(t, "interval",
		"- The share of rot stood at 54% (95% CI 41% to 47%).", "- Fit was poor, η² = .58, 95% CI [.11, .39].",
		"0 Rot struck 38/140 (95% CI 20.5 to 35.0) of the plots.", "0 We found 57 of 60 nests (95% CI 86 to 99).",
		"0 Yield was 62% under straw, 48% without (95% CI 4 to 24).",
		"? Straw helped, t(58) = 2.60, d = 0.67, 95% CI [1.20, 9.20].", "- Straw helped, d = 0.67, 95% CI [1.20, 9.20].",
		"- Yield fell (difference 5.1 kg, 95% CI −7.9 to −2.3).", "? Yield fell (difference 5.1 kg lower, 95% CI −7.9 to −2.3).",
		"? Stays were shorter (median difference −4, 95% CI −2 to 0).",
		"0 Rot doubled at a dose of 40 mg (95% CI 1.4 to 2.8).", "q Rot doubled at a dose of 40.5 mg (95% CI 1.4 to 2.8).",
		"+- Term|Difference|Lower 95%|Upper 95%\nRain|2.1|0.9|3.3\nSun|4.4|0.3|2.5",
		"+ Shoots weighed 1 250 g (95% CI 980 to 1 520).", "+ Shoots weighed 950 g (95% CI 880 to 1.020).",
		"q Yield fell (difference 2.0, 95% CI 30.0 to −4.0).",
		"q?? Scores rose from 63% (95% CI 7.0 to 17.0) to 96% (95% CI 16.9 to 20.1), and stayed at 90% (95% CI 16.0 to 19.0).",
		"++ Term|Coefficient|SE|Price|95% CI\nRain|0.48|0.11|1.20|0.61 to 1.79\nSun|0.26|0.10|0.65|0.14 to 1.16",
		"+++++?++ Pest|Crude OR (95% CI)|Adjusted OR (95% CI)|p\nRust|1.5 (1.1 to 2.0)|1.5 (1.1 to 2.0)|0.008\nScab|2.0 (1.2 to 3.3)|2.0 (1.2 to 3.3)|0.008\n"+
			"Rot|2.10 (1.42 to 3.11)|1.20 (0.78 to 1.85)|<0.001\nMould|0.5 (0.3 to 0.8)|0.5 (0.3 to 0.8)|0.006",
	)
}

func TestASlashNeedsToMeanOf(t *testing.T) {
	expect(t, "percentage",
		"- Rot was found in 16/48 (61%).", "- Rot was found in 3/4 plots (61%).", "- Thirty-one of 86 nests (46.0%) failed.",
		"0 Most plots were class 1/2 (88%).", "0 Most had the gene PEA1/2 (14%).", "0 Most were of strain QV 16/48 (61%).", "0 Rot peaked in 18/19 (71%).",
		"- We sowed 48 plots (n = 48). ¶ Rot struck under QV 16/48 (61%).",
		"q The shutter took 3/250 (36.5%).", "0 Titres were 1/160 (41.0%), followed by 1/320 (27.5%).", "- Hats were worn by 72.5% (210/400) of growers.",
		"0 The largest 50 of 5,000 farms (31.4% of land) had bees.",
		"0 Rot struck rows 16/26 (44.8%) and 36/46 (39.1%).",
		"+ Rot struck 1.250 of 5.000 plots (25%).", "+ Rot struck 1.250/5.000 (25,0%).", "+ Rot struck 1'250 of 5'000 (25%).", "+ Rot struck 25,000 of 1,00,000 (25%).",
		"- Forty-two per cent of the plots (21 of 70) rotted.", "0 Most named 9/11 (46%).",
		"q Only 18 of 24 plots were sprayed with copper (0.5%).", "- Rot struck 18 of 45 plots (60.0%).", "0 All but 9 of 180 seeds (95%) came up.",
		"q Survival was 60.0% (18 of 45 died).",
	)
}

func TestTheWholeSampleIsNoBaseForASubgroup(t *testing.T) {
	expect(t, "percentage",
		"- Of 200 plots, 18 (28.0%) rotted.", "- We sowed 150 plots, of which 45 (60%) rotted.", "- We met 80 growers (52 women, 75%).",
		"- Among 620 plots, 530 (95.5%) were harvested.",
		"0 Of 150 farms, two thirds were small, and 40 (40.0%) had bees.",
		"? Of 200 growers, 18 (18.0%) of the men used straw.", "? Of 64 trees, 41 (51.3%) branches bore fruit.",
		"? Of 200 plots, 18 (18.0%) rotted under straw and 9 (9.0%) under bark.",
		"+ Of 500 sown, 320 (64.0%) came up; after 40 were eaten, 140 (50.0%) flowered.",
		"+-+ Of 210 trees, 120 (57.1%) were oaks, 45 (31.4%) elms and 45 (21.4%) limes.",
		"? methods:: Percentages exclude missing values. ¶ Of 240 growers, 96 (50.5%) used straw.", "- Of 240 growers, 96 (50.5%) used straw.",
		"+++? Of 600 trees, 100 (16.7%) were oaks, 100 (16.7%) elms, 100 (16.7%) limes and 300 (49.9%) firs.",
	)
}

func TestAnEstimatedShareIsNoPlainOne(t *testing.T) {
	const deaths = " ¶ In all, 40 of 400 trees (12.8%) died."
	expect(t, "percentage",
		"? methods:: All percentages are weighted."+deaths, "? methods:: We drew Kaplan-Meier curves."+deaths,
		"- methods:: Scores were age-standardised."+deaths, "- methods:: We drew Kaplan-Meier curves. ¶ In all, 40 of 400 trees (12.8%) were oaks.",
		"? methods:: Percentages are projected by the lantern method."+deaths,
		"- methods:: All percentages are weighted. ¶ In all, 40 of 400 trees (42.8%) died.",
		"? Rot struck 12 of 47 plots (26.0%).",
	)
}

func TestACellNeedsItsColumnsBase(t *testing.T) {
	const head = "Trait, n (%)|Mulch (n = 40)|Bare (n = 50)\nClay|10 (25.0)|10 (20.0)\nShade|20 (50.0)|15 (30.0)\n"
	expect(t, "percentage",
		"++++-+ "+head+"Slope|8 (37.0)|5 (10.0)",
		"++++?+ "+head+"Slope|8 (10.0)|5 (10.0) ¶ Mulched slopes were counted in 80 strips.",
		"++++-+ "+head+"Slope|8 (10.0)|5 (10.0) ¶ Plots were 80% level.",
		"++++q+ "+head+"Slope|8 (37.0)^a|5 (10.0) ¶ ^a By the farmer's word.",
		"++++-+ "+head+"Slope|8 (37.0)^a|5 (10.0) ¶ ^a p < 0.05 by χ² test.",
		"++++-- "+head+"Slope|16 (10.0)|5 (40.0)",
		"++++?+ Number of events (% of plots)\n"+head+"Slope|12 (20.0)|5 (10.0)",
		"++++?+ Counts are rounded to the nearest five.\n"+head+"Slope|10 (20.0)|5 (10.0)",
		"++++ "+head+"Pests, n (grade)||\nSlugs|1 (3)|1 (1)",
		"++++++ Soil|Plots, n (%) (n = 100)|Rotten, n (%)\nClay|50 (50.0)|10 (20.0)\nLoam|30 (30.0)|3 (10.0)\nSand|20 (20.0)|5 (25.0)",
		"+++- Soil|n|Rotten, n (%)\nClay|50|10 (20.0)\nLoam|30|3 (10.0)\nSand|20|5 (25.0)\nPeat|40|8 (37.0)",
		"++-+ Nest|Eggs|Hatched|Hatched (%)\nBox|120|96|80.0\nHole|80|52|65.0\nLedge|50|21|62.0\nGround|64|16|25.0",
		"++q Soil, n (%)|All (n = 400)\nClay|352 (88.0)\nWet|328 (82.0)\nSteep|54 (90.0)", "++- Soil, n (%)|All (n = 400)\nClay|352 (88.0)\nWet|328 (82.0)\nSteep|200 (67.0)",
		"+++? Soil, n (%)|All (n = 600)\nClay|100 (16.7)\nLoam|100 (16.7)\nSand|100 (16.7)\nPeat|300 (49.9)",
		"++++ Trait, n (%)|Mulch (n = 4.000)|Bare (n = 5.000)\nClay|1.000 (25,0)|1.000 (20,0)\nShade|2.000 (50,0)|1.500 (30,0)",
	)
}

func TestATotalNeedsPartsThatAdd(t *testing.T) {
	const head = "Numbers caught\nKind|Wood|Meadow|Total\nAnts|120|80|200\nBees|64|91|155\nBugs|33|52|85\n"
	expect(t, "total",
		"+++- "+head+"Flies|41|37|98", "+++? "+head+"Species|41|37|52", "+++q "+head+"Flies|41|37|58", "+++- "+head+"Flies|141|137|287",
		"+++? "+head+"Flies|41|37|98 ¶ Totals include those of the hedge.",
		"+++-+++- "+head+"Flies|41|37|58\nTotal|258|260|518",
		"++? Salts in mg\nSalt|Clay|Loam|Sand\nSodium|210|185|100\nPotash|301|291|100\nTotal|511|476|201",
		"- Kind|Number\nAnts|128\nBees|77\nBugs|35\nTotal|270", "0 The commonest kinds\nKind|Number\nAnts|128\nBees|77\nBugs|35\nTotal|270",
		"+++ Trait|All (n = 10, 460)|Mulch (n = 5230)|Bare (n = 5230)\nClay|5200|2610|2590\nLoam|5260|2620|2640",
		"+ We randomised 240 plots: 118 to straw and 122 to bark.", "- We randomised 240 plots: 118 to straw and 112 to bark.",
		"? We randomised 240 plots: 118 to straw and 112 to bark. Ten were flooded first.",
		"- We met 80 growers (52 women and 38 men).", "? We met 80 growers (52 women and 27 men).",
		"- In all, 86 plots were randomised to straw (n = 41) or bark (n = 35).", "0 Plots of 86 farms were randomised to straw (n = 41) or bark (n = 35).",
		"- Kind|Caught\nAnts|112\nBees|86\nOther|19\nTotal|315",
		"- The orchard comprised 150 trees: 70 pears, 45 plums and 25 figs.", "0 The orchard comprised 150 trees: 70 in flower and 45 in fruit.",
		"? We visited 40 schools: 12 teachers and 5 cooks.",
		"0 We counted 240 plots: 118 in shade and 112 in clay.",
	)
}

func TestComparisonsInProse(t *testing.T) {
	expect(t, "group_comparison",
		"+ Rot was rarer (10/40 vs 20/40; chi-square test, p = 0.021).", "! Rot was rarer (12/100 vs 14/100; chi-square test, p = 0.003).",
		"q methods:: We used chi-square tests. ¶ Rot was rarer (12/100 vs 14/100; p = 0.003).", "0 Rot was rarer (12/100 vs 14/100; p = 0.003).",
		"0 Rot struck 12/100 before and 14/100 later (chi-square test, p = 0.003).",
		"+ Shoots were 10.0 ± 2.0 cm and 11.5 ± 2.0 cm (n = 20 per group; t test, p = 0.023).",
		"! Shoots were 21.0 ± 5.0 cm and 20.5 ± 5.0 cm (n = 20 per group; t test, p < 0.001).",
		"+ Shoots were 10.0 ± 1.0 cm and 12.0 ± 1.0 cm (n = 20 per group; t test, p = 0.165).",
		"0 Shoots were 21.0 ± 5.0 cm and 20.5 ± 5.0 cm (n = 20 per group; nested t test, p < 0.001).",
	)
}

func TestAMeanNeedsToBeOfOneItem(t *testing.T) {
	expect(t, "grim",
		"? Three judges scored taste on a single 7-point item (M = 4.37, n = 12).",
		"? On a single 7-point item, the 12 tasters gave a mean of 4.37; one left it blank.",
		"? Of 15 guests, the 12 who ate rated it on a single 7-point item (M = 4.36).",
		"? The 12 tasters answered a single 7-point item; the norm is a mean of 4.37.",
		"? Taste was a single 7-point item, rated after three bites (M = 4.37, n = 12).",
		"0 Taste was a single 7-point item. The 12 tasters took a mean of 4.37 minutes.",
		"0 Taste was a single 7-point item. The 12 tasters had a mean height of 1.71.",
	)
	expect(t, "effect_size",
		"? By Pillai's trace, F(6, 112) = 3.29, p = .005, ηp² = .30", "? An independent samples test gave t(62) = 2.00, p = .05, Glass's d = 0.30")
	expect(t, "impossible_value",
		"- Heights did not differ (p = 1.46).", "0 The tank was full (P = 1.46).", "- It was reliable (Cronbach's α = 1.87).",
		"- The fit was linear (R² = 1.98).", "0 With n = 100, p = 20 and r = 0.5.", "0 Numbers grew fast (r = 1.42, p = .01).",
		"0 We sowed 120 of 100 planned plots (120%).", "0 On day 30 of 28 (50%).")
}

func TestTheAbstractNeedsTheSameResult(t *testing.T) {
	expect(t, "abstract",
		"- abstract:: Rot struck 45 of 300 mulched plots (15.0%). ¶ Rot struck 54 of 300 mulched plots (18.0%).",
		"0 abstract:: Rot struck 45 of 300 mulched plots (15.0%). ¶ Rot struck 54 of 300 fallow plots (18.0%).",
		"0 abstract:: Mulch cut the rot (adjusted HR 0.70, 95% CI 0.55 to 0.89). ¶ Mulch cut the rot (HR 0.70, 95% CI 0.55 to 0.91).",
		"0 abstract:: Mulch cut the rot (HR 0.70, 97.5% CI 0.55 to 0.89). ¶ Mulch cut the rot (HR 0.70, 95% CI 0.55 to 0.87).",
		"q abstract:: In Trial 2 mulched beans grew taller, t(98) = 2.61, p = .010. ¶ In Trial 1 mulched beans grew taller, t(98) = 2.63, p = .010.",
		"q abstract:: Losses from the storm were 412 tonnes across 31 valley farms. ¶ Net losses from the storm were 262 tonnes across 31 valley farms.",
		"q abstract:: Water moved 31.4 metres from clay beds to sand beds. ¶ Water moved 27.9 metres from sand beds to clay beds.",
		"- abstract:: Frost raised germination (OR 2.15, 95% CI 1.40 to 3.30). ¶ Frost raised germination (OR 2.51, 95% CI 1.41 to 4.50).",
		"0 abstract:: Frost raised germination on day 3 (OR 2.15, 95% CI 1.40 to 3.30). ¶ Frost raised germination on day 9 (OR 2.51, 95% CI 1.41 to 4.50).",
		"0 abstract:: On clay soil the mean yield of mulched beans rose by 2.4 kilos. ¶ On sandy soil the mean yield of mulched beans rose by 1.6 kilos.",
	)
}
