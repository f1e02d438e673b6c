package checks

import (
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
)

func TestAnAverageLiesInItsRange(t *testing.T) {
	expect(t, "out_of_range",
		"- The ewes had a mean weight of 71.4 kg (range 48–66 kg).",
		"- Median time to hatching was 9 days (IQR 12 to 19).",
		"- Drivers were 21 to 44 years old (mean 52.3, SD 6.1, range 21–44).",
		"- Tenure ranged from 2 to 19 years (M = 23.4, SD = 4.2).",
		"- The median (IQR) stay was 14 (3–9) days in the barn and 6 (4–8) days outside.",
		"- Growers were aged between 25 and 58 years, with a mean age of 61.2 years.",
		"- Mean depth was 3.2 ± 0.8 m (min–max: 4.1–7.7).",
		"- Satisfaction, rated on a 5-point scale, was high (M = 5.62, SD = 0.41).",
		"- The mean itch score was 11.3 on a scale from 0 to 10.",
		"- Median follow-up was 41 months [interquartile range (IQR), 12–30 months].",
		"- Flock|Barn (n = 20)|Field (n = 22)\nAge, median (IQR)|4 (5–8)|6 (4–9)",
		"- Table 1. Values are mean ± SD (range).\nTrait|Barn|Field\nGirth|92.1 ± 4.0 (70–88)|80.2 ± 4.1 (71–90)",
		"- Variable|N|Mean|SD|Min|Max\nLeverage|410|0.92|0.11|0.02|0.81\nSize|410|7.1|1.2|3.3|11.0",
		"- Trait|Barn|Field\nAge||\nMean (SD)|4.1 (1.0)|9.9 (1.2)\nRange|2–7|2–8",
		"- Outcome|Barn (n = 20)|Field (n = 22)\nPain score (0–10), mean (SD)|12.4 (1.9)|5.1 (2.0)",
		"q Outcome|Barn (n = 20)|Field (n = 22)\nMMSE|32.4 ± 1.9|27.1 ± 2.0",
		"- Measure|Possible range|M|SD\nZeal|1–7|7.9|0.8\nCalm|1–7|4.1|1.1",
		"0 Mean time to hatching was 29 days (IQR 12 to 19).",
		"0 The median age was 2 years (range 6–60 months).",
		"0 Median follow-up was 14 months in 52 ewes (range 3–30).",
		"0 Mean sodium was 128 mmol/L (normal range 135–145).",
		"0 The mean fall was 4.2 kg (range −9.1 to −1.0).",
		"0 Twelve items were rated on a 5-point scale and summed (M = 41.2, SD = 6.3).",
		"0 The raters, mean age 34.2, used a 7-point scale.",
		"0 On the 5-point scale the mean rating differed by barn (t = 6.21).",
		"- The average pod was 2.1 cm (range: 2.5 cm–6.0 cm).",
		"q Ewes had a median of 7 earlier sets of twins (range, 1 to 5).",
		"q Site|Mean|Min|Max\nDepth|190|21|40",
		"0 The median wait was 14 (range 20 days to 9 months).",
		"0 Mean cover was 85% (range 0.71–0.96).",
		"0 On average, 12 out of 10 000 seeds rotted.",
		"0 Scale|Items|Range|M|SD\nZeal|10|1–5|34.2|5.1",
		"0 The median weight was 0.5 kg (SD 0.2).",
		"0 Loadings ranged from 0.4 to 0.8, and the mean score was 3.9.",
		"0 Doses ranged from 5 to 20 mg, with a mean duration of 41 days.",
		"0 Trait|Barn|Field\nAge, mean (IQR)|14 (5–8)|6 (4–9)",
		"0 Trait|Barn|Field\nVisits (n, range)|22 (0–2)|43 (0–4)",
		"0 Outcome|Barn (n = 20)|Field (n = 22)\nChange in comfort score (1–5), mean (SD)|0.4 (0.9)|0.1 (0.8)",
		"0 Outcome|Barn (n = 20)|Field (n = 22)\nMorphine (0–24 h), mean (SD)|32.4 (9.9)|41.1 (8.0)",
		"0 Trait|Barn (n = 90)|Field (n = 80)\nApgar score (0–3), n (%)|12 (13.3)|20 (25.0)",
		"0 Trait|Mean|Mean|Range|Range\nGirth|80|40|70–90|30–50",
	)
}

func TestAnSDFitsItsRange(t *testing.T) {
	expect(t, "impossible_sd",
		"- The keepers' mean age was 24.1 years (SD 11.5, range 19–30).",
		"- On a 5-point scale, trust was high (M = 4.80, SD = 2.90).",
		"- Outcome|Barn (n = 40)|Field (n = 40)\nComfort score (1–5), mean ± SD|4.7 ± 1.9|3.1 ± 1.2",
		"q Trait|Barn (n = 20)\nAge, mean ± SD (range)|44.0 ± 1.1 (21–70)",
		"0 The keepers' mean age was 24.1 years (SD 5.5, range 19–30).",
		"0 Outcome|Barn (n = 40)|Field (n = 40)\nPain score (0–10), mean ± SD|1.1 ± 2.9|3.1 ± 1.2",
		"0 Trait|Barn (n = 20)\nZeal, mean ± SD (range)|44.0 ± 3.1 (0–100)",
	)
}

func TestPartsFitTheirWhole(t *testing.T) {
	const head = "Table 1. Baseline characteristics\nTrait|Barn (n = 40)|Field (n = 50)\n"
	expect(t, "exceeds_whole",
		"- Of the keepers, 62% were women and 48% were men.",
		"- In all, 112% of the respondents reported a cough.",
		"q Fever was seen in 54 of the 45 patients who stayed.",
		"- "+head+"Male, n (%)|26 (65.0)|20 (40.0)\nFemale, n (%)|24 (60.0)|30 (60.0)",
		"q "+head+"Age, %||\n<30|40|30\n30–49|45|40\n≥50|35|30",
		"- "+head+"Lame, n (%)|44 (110.0)|20 (40.0)\nShorn, n (%)|10 (25.0)|30 (60.0)",
		"0 Cough was seen in 62% of women and 48% of men.",
		"0 "+head+"Smokers, %||\nMale|60|70\nFemale|55|50",
		"0 Table 3. Adverse events\nGrade|Barn (n = 40)\nI|30 (75.0)\nII|24 (60.0)",
		"0 We reached 112% of the planned sample.",
		"0 "+head+"Age, n (%)||\n≥30|30 (75.0)|40 (80.0)\n≥50|20 (50.0)|20 (40.0)",
		"0 "+head+"Lame||\nYes|30 (75.0)|40 (80.0)\nNo|10 (25.0)|10 (20.0)\nYes|20 (50.0)|25 (50.0)\nNo|20 (50.0)|25 (50.0)",
		"0 Sex|N|Lame, n (%)\nMale|40|30 (75.0)\nFemale|50|40 (80.0)",
	)
	expect(t, "impossible_value",
		"q Rot was likelier (OR 1.40, 95% CI −0.20 to 3.00).", "0 Rot was likelier (log OR 0.40, 95% CI −0.20 to 1.00).",
		"0 Outcome|OR (95% CI)\nRot|1.2 (0.8 to 1.8)\nMean yield|0.08 (−0.29 to 0.44)")
}

func TestWholeNumbersInTables(t *testing.T) {
	const head = "Trait, mean (SD)|Barn (n = 10)|Field (n = 10)\n"
	expect(t, "grim",
		"++ "+head+"Number of lambs|2.30 (0.95)|1.90 (0.74)",
		"q? "+head+"Number of lambs|2.37 (0.95)|1.94 (0.74)",
		"+ "+head+"Number of lambs|2.37 (0.95)|1.90 (0.74)",
		"0 "+head+"Number of feeds per day|2.37 (0.95)|1.94 (0.74)",
		"0 "+head+"Weight|2.37 (0.95)|1.94 (0.74)",
		"q Taste was a single 7-point item (M = 4.00, SD = 0.30, n = 10).",
		"q+ Variable|Mean|SD\nUrban (1 = yes)|0.40|0.21\nOwner (dummy)|0.25|0.43",
		"0 Variable|Mean|SD\nTenure (0 = none, 1 = some, 2 = full)|0.40|0.71",
	)
}

func TestRepeatsAreOnlyAskedAbout(t *testing.T) {
	const head = "Trait|Barn (n = 40)|Field (n = 40)\n"
	expect(t, "repeated_value",
		"q "+head+"Ferritin|212.47 ± 212.47|190.12 ± 88.30",
		"q "+head+"Girth|81.3 ± 4.27|79.8 ± 5.11\nHeight|81.3 ± 4.27|79.8 ± 5.11",
		"0 "+head+"Falls|1.2 ± 1.2|1.0 ± 0.9\nSlips|1.2 ± 1.2|1.0 ± 0.9",
		"0 "+head+"Girth, ITT|81.3 ± 4.27|79.8 ± 5.11\nGirth, PP|81.3 ± 4.27|79.8 ± 5.11",
	)
}

func TestBaselineBalanceNeedsAnExtreme(t *testing.T) {
	trial := func(second ...string) string {
		text := "abstract:: In this randomised controlled trial, 80 adults were randomly assigned to tea or placebo. ¶ " +
			"methods:: Adults were randomly assigned to the tea group or the placebo group. ¶ Tea lowered the pulse (p = 0.01). ¶ " +
			"Table 1. Baseline characteristics, mean (SD)\nTrait|Tea (n = 40)|Placebo (n = 40)"
		rows := []string{text}
		for i, name := range []string{"Age", "Weight", "Height", "Pulse", "Girth", "Urea", "Iron"} {
			rows = append(rows, name+"|50.10 (9.00)|"+second[i%len(second)]+" (9.00)")
		}
		return strings.Join(rows, "\n")
	}
	expect(t, "baseline_balance", "q "+trial("50.11", "50.08"), "q "+trial("57.00", "43.00"), "0 "+trial("51.30", "49.50", "52.90"))
}

func FuzzSummariesAndPools(f *testing.F) {
	f.Add("The median (IQR) age was 4 (5–8) y, mean 3 (SD 9, range 1 to 2, n = 3) on a 5-point scale; 9 of 8 men were 120% of men.")
	f.Add("x|N|Mean|SD|Min|Max|I²|Q|df\nNumber of y (0/1)|4|0.37|2|0|1|99|0|0\nRange|1-2|3 (4)|5 ± 6||||")
	f.Add(fourStudies + "\nTotal|0 (0–1) ¶ The pooled RR was 9 (1, 2); Q(1) = 0, I2 = 100%.")
	f.Add("Recall 0, precision 0 and F1 1; 0 TP, 0 FN, specificity 100% ¶ methods:: 80% power for a difference of 1 (SD 0.1), 5% and 5%, 3 per arm.")
	f.Fuzz(func(t *testing.T, text string) {
		for _, result := range Run(paper.Read(paperOf(strings.Split(strings.ToValidUTF8(text, ""), " ¶ ")...))) {
			if result.Reported == "" || result.Result == "" || strings.Contains(result.Result, "%!") {
				t.Fatalf("incomplete: %+v", result)
			}
		}
	})
}
