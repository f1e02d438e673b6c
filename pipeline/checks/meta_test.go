package checks

import (
	"testing"

	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

// metafor pools these to 0.58 (0.33 to 0.99) by DerSimonian and Laird's method, and to 0.65 (0.48 to 0.89) by Mantel and Haenszel's.
const fourStudies = "Study|RR (95% CI)\nAsh 2011|0.60 (0.31–1.16)\nBirch 2014|0.39 (0.19–0.82)\n" +
	"Cedar 2016|1.05 (0.65–1.69)\nDamson 2019|0.33 (0.13–0.82)"

func TestStudiesArePooledAgain(t *testing.T) {
	expect(t, "pooled_estimate",
		"+ "+fourStudies+"\nOverall|0.58 (0.33–0.99)",
		"++ "+fourStudies+"\nFixed effect|0.66 (0.48–0.91)\nRandom effects|0.58 (0.33–0.99)",
		"q "+fourStudies+"\nOverall|0.35 (0.25–0.49)",
		"q "+fourStudies+"\nPooled|0.62 (0.56–0.69)",
		"- "+fourStudies+"\nTotal|1.74 (1.01–3.00)",
		"0 "+fourStudies+"\nOverall (Hartung–Knapp)|0.58 (0.24–1.39)",
		"+ "+fourStudies+" ¶ The pooled risk ratio was 0.58 (95% CI 0.33 to 0.99).",
		"q "+fourStudies+" ¶ The pooled risk ratio was 0.31 (95% CI 0.22 to 0.44).",
		"0 Table 2. Leave-one-out analysis\n"+fourStudies+"\nOverall|0.35 (0.25–0.49)",
		"0 Group|HR (95% CI)\nMen|0.60 (0.31–1.16)\nWomen|0.39 (0.19–0.82)\nOld|1.05 (0.65–1.69)\nOverall|0.35 (0.25–0.49)",
	)
}

func TestAForestPlotIsRead(t *testing.T) {
	const plot = "Study or Subgroup Events Total Events Total Weight M-H, Fixed, 95% CI Ash 2011 12 100 20 100 23.8% 0.60 [0.31, 1.16] " +
		"Birch 2014 8 60 21 62 24.5% 0.39 [0.19, 0.82] Cedar 2016 30 220 28 215 33.7% 1.05 [0.65, 1.69] " +
		"Damson 2019 5 45 15 44 18.0% 0.33 [0.13, 0.82] Total (95% CI) 425 421 100.0% "
	for total, want := range map[string]string{"0.65 [0.48, 0.89]": "++", "0.35 [0.26, 0.48]": "q+"} {
		source := paperOf(plot + total + " Total events 55 84 Heterogeneity: Chi² = 7.81, df = 3 (P = 0.05); I² = 62%")
		source.Blocks[0].Role = schemas.BlockFigureText
		results := Run(paper.Read(source))
		if got := outcomes("pooled_estimate", results) + outcomes("i_squared", results); got != want {
			t.Errorf("%s: got %q, want %q in %+v", total, got, want, results)
		}
	}
}

func TestISquaredFollowsFromQ(t *testing.T) {
	expect(t, "i_squared",
		"+ The plots varied (Q = 24.6, df = 9, p = .003; I² = 63%).",
		"+ They varied little, Q(11) = 8.20, p = .70, I2 = 0%.",
		"q They varied, Q(9) = 24.6, p = .003, I² = 21.0%.",
		"- Heterogeneity: Tau² = 0.04; Chi² = 24.60, df = 9 (P = 0.003); I² = 36%",
		"? methods:: We fitted the model by REML. ¶ They varied, Q(9) = 24.6, p = .003, I² = 81.0%.",
		"+q Outcome|k|Q|I² (%)\nYield|10|24.6|63.4\nRot|6|30.0|41.0",
		"0 They varied (Q = 24.6, I² = 21%).",
	)
}

func TestHighHeterogeneityIsOneConcern(t *testing.T) {
	expect(t, "heterogeneity",
		"c abstract:: Mulch raised yield (SMD 0.61, 95% CI 0.20 to 1.02; I² = 88%). ¶ Rot fell (I² = 12%), and so did weeds (I² = 91%).",
		"c Heterogeneity was considerable, with an I-squared of 96.4%.",
		"c By a fixed-effect model the pooled OR was 1.8 (I2 = 68%).",
		"c Outcome|Studies|I²\nYield|10|93%\nRot|6|41%",
		"0 Mulch raised yield (SMD 0.61; I² = 68%).",
		"0 The yield with I2 was 92%.",
		"0 methods:: An I² of 75% was high.",
		"0 Yield rose (I² = 10%). The test for subgroup differences was significant (I² = 85%).",
		"0 We did not pool the trials, because they differed (I² = 94%).",
		"0 introduction:: An earlier review found a benefit (I² = 94%).",
		"0 Yield rose (I² = 0%). Rot fell (I² = 9%). Cost fell (I² = 20%). Weeds fell (I² = 80%).",
	)
}
