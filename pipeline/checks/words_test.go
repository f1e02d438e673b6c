package checks

import "testing"

func TestSignificanceAgainstItsP(t *testing.T) {
	expect(t, "significance_words",
		"- The survival of the seedlings differed significantly with the burn (P = 0.21).",
		"- The effect of the frame was not significant, F(1, 88) = 9.12, p = .003.",
		"- The fat of the milk was significantly (P > 0.05) higher with linseed.",
		"- A significant gap in the effect between May (wet) and June in the valley was found (P = 0.43).",
		"- The hens that did not moult were significantly heavier (p = 0.4).",
		"q The loss was lower with netting (p = 0.01), although this did not reach statistical significance.",
		"q The mulch significantly improved the height (p = 0.01), the mass (p = 0.18) and the yield (p = 0.02).",
		"q The aim improved significantly with practice (p = .02) but not with feedback (p = .01).",
		"q The plots were not significantly different (p < 0.05).",
		"q The yield of the plots was significantly higher (p = 0.052).",
		"q The yield was not associated with the rain (p = 0.001).",
		"0 The gap was clinically significant (p = 0.08).",
		"0 The gap was marginally significant (p = 0.08).",
		"0 The hens in the barn had significant lameness (p = 0.5).",
		"0 The significant gap in the age of the hens disappeared with matching (p = 0.48).",
		"0 The yield was significantly higher with drip (p = 0.01) and similar with furrows (p = 0.6).",
		"0 The pain fell significantly in both arms (p = 0.55).",
		"0 The gap was not significant for the men (p = 0.4), whereas the women gained (p = 0.002).",
		"0 No hen died and the yield was significantly higher (p = 0.002).",
		"0 The yield rose significantly, with no difference in the height (p = 0.01).",
		"0 The link (p = 0.02) was no longer significant after the Bonferroni correction.",
		"0 Against our cutoff of 0.01, the effect of the order was not significant (p = 0.03).",
		"0 The gain in reach was not formally significant (nominal p = 0.02).",
		"0 The rent is significant at ten percent (p = 0.08).",
		"0 The gap was statistically but not practically significant (p = 0.002).",
		"- With alpha at 0.05, the effect of the order was significant (p = 0.31).",
		"q The gain in yield was not commercially significant (p = 0.003).",
		"q The plots were too few for the gap to be significant (p = 0.24).",
		"0 Zinc was not significantly related to height (p = 0.008, q = 0.21).",
		"0 The means with the same letter are not significantly different (P < 0.05).",
		"0 methods:: The effects were declared significant at P < 0.10. ¶ The intake was significantly greater with pellets (P = 0.07).",
		"0 methods:: The significance level was set at 0.01. ¶ The effect of the order was not significant (p = 0.03).",
	)
}

func TestSignificanceAgainstItsInterval(t *testing.T) {
	expect(t, "interval_words",
		"q The frost was a significant predictor of the rot (OR 1.42, 95% CI 0.88–2.29).",
		"q The plots did not differ significantly in the rot (RR 0.61, 95% CI 0.44 to 0.85).",
		"q The mass fell significantly with the diet (mean difference −3.1 kg, 95% CI −7.0 to 0.8).",
		"0 The frost was a significant predictor of the rot (OR 1.42, 95% CI 1.00–2.02).",
		"0 The frost was a significant predictor of the rot (OR 1.42, 99% CI 0.88–2.29).",
		"0 The effect was significant in the ewes (HR 0.71, 95% CI 0.55–0.92) but not in the rams (HR 0.95, 95% CI 0.74–1.22).",
	)
}

func TestDirectionAgainstItsNumbers(t *testing.T) {
	const arms = "methods:: The patients were randomly assigned to the yoga group or the control group. ¶ "
	const scores = " ¶ Table 2. Scores, mean ± SD\nScale|Yoga group (n=30)|Control group (n=30)|p\n" +
		"Anxiety score|12.4 ± 3.1|15.9 ± 3.6|0.03\nStress|9.1 ± 2.2|9.5 ± 2.6|0.61"
	expect(t, "direction_words",
		"q The cover of the moss increased from 30 to 20.",
		"q The mass of the lambs decreased from 7.1 ± 0.9 to 8.3 ± 1.1 (p < 0.001).",
		"q The costs of the farms were reduced from 10% to 25%.",
		"q The grip was higher in the men (24.1 kg) than in the women (38.5 kg).",
		"q The rot was more common with straw than with bark (4/50 (8%) vs 12/50 (24%)).",
		"q The ewes with bells had a lower risk of the rot (HR 1.38, 95% CI 1.12–1.70).",
		"q "+arms+"The anxiety score was higher in the yoga group than in the control group (p = 0.03)."+scores,
		"0 "+arms+"The anxiety score was lower in the yoga group than in the control group (p = 0.03)."+scores,
		"0 "+arms+"The anxiety score was lower in the yoga group (15.9 vs 12.4)."+scores,
		"0 The porosity of the soil decreased from 10 to 30 cm depth.",
		"0 The stock rose from 800 thousand to 1.1 million.",
		"q The acuity of the eyes increased from 0.7 to 0.2 logMAR.",
		"0 The delay of the reply rose from 800 ms to 1.2 s.",
		"0 Compared with the controls, the patients had higher scores (12.1 vs 18.4).",
		"0 The gain was greater with the diet (−5.2 vs −1.1 kg).",
		"0 The death rate was higher in the small herds (12 of 40 vs 20 of 400).",
		"0 Older ewes had a loss of 12% vs 18% in the trial.",
	)
}

func TestAStatedResultAgainstItsTestElsewhere(t *testing.T) {
	const (
		trial = "methods:: The plots of the farm were randomly assigned to the treatments in this randomised trial. ¶ "
		stays = " ¶ Table 2. Outcomes\nOutcome|Pathway|Usual care|p\nLength of stay (days)|5.1 ± 2.0|5.6 ± 2.3|0.27\nCost|410 ± 90|520 ± 95|0.001"
		herbs = "Thyme and sage significantly reduced the mould (p < 0.01). Mint had no significant effect on the mould (p = 0.4). ¶ conclusion:: "
	)
	expect(t, "stated_result",
		"q "+trial+"Length of stay was significantly shorter with the pathway than with usual care (Table 2)."+stays,
		"0 "+trial+"Cost was significantly lower with the pathway than with usual care (Table 2)."+stays,
		"0 "+trial+"Length of stay was significantly shorter than at baseline (Table 2)."+stays,
		"q abstract:: Rot was significantly less frequent with straw (11.4% vs 17.9%). ¶ "+trial+"Rot struck 11.4% and 17.9% of the plots (p = 0.19).",
		"q abstract:: The beans had fewer pods than the controls (p = 0.12). ¶ "+trial+"The pods were counted.",
		"0 abstract:: The beans had slightly fewer pods than the controls (p = 0.12). ¶ "+trial+"The pods were counted.",
		"q "+trial+herbs+"Thyme, sage and mint significantly reduced the mould.",
		"0 "+trial+herbs+"Thyme and sage significantly reduced the mould.",
	)
}

func TestLegendsAgainstWhatTheyMark(t *testing.T) {
	const yields = "Table 2. Yields (*P < 0.05, **P < 0.01)\nTrait|Mulch|Bare|P\nHeight|31.2|28.4|"
	expect(t, "stars", "- "+yields+"0.21*", "- "+yields+"0.03**", "0 "+yields+"0.03*", "0 "+yields+"0.01**", "0 "+yields+"0.21")
	const weights = " ¶ Table 1. Weights (mean ± SEM)\nWeek|A|B\nFirst|20.1 ± 1.2|20.4 ± 1.3"
	expect(t, "spread_words",
		"q methods:: The data are presented as the mean ± SD."+weights,
		"0 methods:: The data are presented as the mean ± SEM."+weights,
		"0 methods:: The data are presented as the mean ± SD unless stated otherwise."+weights,
	)
}
