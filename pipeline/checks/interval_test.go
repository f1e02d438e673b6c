package checks

import (
	"strings"
	"testing"

	"paperaudit/pipeline/paper"
)

func TestIntervalsInProse(t *testing.T) {
	expect(t, "interval",
		"+ Rot rose (OR 2.00, 95% CI 1.20 to 3.33).", "- Rot rose (OR 4.00, 95% CI 1.20 to 3.33).", "+ Rot rose (OR 2.00, 95% CI 3.33 to 1.20).",
		"? Rot rose (difference 0.19, 95% CI 20.82 to 1.21).", "? Rot fell (difference 20.02, 95% CI 20.26 to 0.22).",
		"+ Rot rose (hazard ratio [HR], 2.00; 95% confidence interval [CI], 1.20-3.33; P = .008).",
		"- Rot rose (aOR = 2.00 [CI95%: 1.20; 3.33], p = 0.40).",
		"+ Rot rose (RR 2,00; IC 95% 1,20–3,33; p = 0,008).",
		"+ Rot rose (OR 2.00, 95% CI 1.20 to 3.33; p = 0.015).",
		"+ Rot rose (ratio 1.50, 90% CI 1.02 to 2.21; p = 0.085).",
		"- Rot rose (ratio 1.50, 99.9% CI 1.02 to 2.21; p = 0.085).",
		"? Rot rose (OR 2.00, exact 95% CI 1.20 to 3.33; p = 0.40).",
		"? Rot rose (OR 2.00, 95% bootstrap CI 1.20 to 3.33; p = 0.40).",
		"+ Rot rose (OR 2.00, 95% CI 1.20 to 3.33; p for trend = 0.40).",
		"+ Rot rose (OR 2.00, 95% CI 1.20 to 3.33, I² = 10%, p = 0.40).",
		"+ Rot rose (HR 2·00 [1·20–3·33]; p=0·008).", "- Rot rose, OR = 4.00 (1.20, 3.33).", "0 Rot rose, OR = 4.00 [12, 17].",
		"+ It fell (difference −3.0 kg, 95% CI −5.0–−1.0).", "+ It fell (difference -3.0, 95% CI -5.0 -1.0, p = .003).",
		"+ It cost less (difference −£448; 95% CI −£934 to £37; p = 0·07).",
		"- It fell (b = −0.90, SE = 0.10, 95% CI [−0.60, −0.20]).",
		"? It fell by 3.0 kg (95% CI −5.0 to −1.0).", "+ It fell (difference −3.0, 95% CI −1.0 to −5.0).",
		"+ Yield was 40% (95% CI, 25-56%), more than before (p = .40).", "- Yield was 70% (95% CI, 25-56%).",
		"0 Yield was 12.0 vs 30.5 (95% CI 14.0 to 23.0).", "0 It was lower at 12 months (95% CI 1.5 to 2.5).",
		"0 Beans had an IC50 of 3.0 and peas a median of 6 (IQR 8 to 11).",
	)
}

func TestUnevenIntervalCountsOnlyAmongSymmetricOnes(t *testing.T) {
	const even = "Rot rose (OR 2.00, 95% CI 1.20 to 3.33). Rust rose (OR 1.50, 95% CI 1.10 to 2.05). Mould fell (OR 0.50, 95% CI 0.30 to 0.83). Scab rose (OR 3.00, 95% CI 2.00 to 4.50). "
	const uneven = "Blight rose (OR 2.80, 95% CI 2.60 to 5.80)."
	expect(t, "interval", "+ "+uneven, "++++- "+even+uneven, "+++++ methods:: We give profile likelihood intervals. ¶ "+even+uneven)
}

func TestSignificanceByTheShortSide(t *testing.T) {
	const even = "Rot rose (OR 2.00, 95% CI 1.20 to 3.33). Rust rose (OR 1.50, 95% CI 1.10 to 2.05). Mould fell (OR 0.50, 95% CI 0.30 to 0.83). " +
		"Scab rose (OR 3.00, 95% CI 2.00 to 4.50). "
	const odd = "Blight fell (RR 0.77, 95% CI 0.56 to 0.98)."
	expect(t, "interval_symmetry", "q "+odd, "- "+even+odd, "0 methods:: We give bootstrap intervals. ¶ "+odd,
		"0 Blight fell (OR 0.20, 95% CI 0.02 to 0.95).", "0 Blight fell (RR 0.77, 95% CI 0.60 to 0.98).",
		"q Yield rose (mean difference 5.2, 95% CI 2.9 to 13.3).", "0 Term|EXP(B)|95% CI\nSun|0.85|0.35 to 2.06")
}

func TestIntervalsInTables(t *testing.T) {
	expect(t, "interval",
		"+- Pest|OR (95% CI)\nRot|2.00 (1.20–3.33)\nRust|2.50 (1.10–2.05)*",
		"+- pest|or|95% ci\nRot|2.00|1.20 to 3.33\nRust|2.50|1.10 to 2.05",
		"0 Pest|Median (IQR)\nRot|2 (3–4)",
		"+++- Pest|HR|95% CI|p\nRot|2.00|1.20 to 3.33|0.008\nRust|1.50|1.10 to 2.05|0.01\nMould|0.50|0.30 to 0.83|0.008\nScab|3.00|2.00 to 4.50|0.60",
		"+++ Pest|HR|95% CI|p\nRot|2.00|1.20 to 3.33|0.6\nRust|1.50|1.10 to 2.05|0.7\nMould|0.50|0.30 to 0.83|0.008",
		"++- Term|B|β|95% CI lower|95% CI upper\nRain|3.0|0.2|1.0|5.0\nSun|−2.0|−0.1|−3.0|−1.0\nSoil|9.0|0.3|2.0|4.0",
	)
}

func TestAPInItsIntervalsCellIsCompared(t *testing.T) {
	expect(t, "interval", "+++- Pest|HR (95% CI)\nRot|2.00 (1.20 to 3.33); p=0.008\nRust|1.50 (1.10 to 2.05); p=0.01\n"+
		"Mould|0.50 (0.30 to 0.83); p=0.008\nScab|3.00 (2.00 to 4.50); p=0.60")
}

func TestAnIntervalAndItsPCrossSignificanceOnlyWithoutAnExcuse(t *testing.T) {
	for text, want := range map[string]bool{
		"Rot rose (OR 2.00, 95% CI 1.20 to 3.33; p = 0.40).":       true,
		"Rot rose (OR 9.00, 95% CI 5.00 to 16.20; p = 0.04).":      false,
		"Rot rose (OR 2.00, exact 95% CI 1.20 to 3.33; p = 0.40).": false,
	} {
		if got := Run(paper.Read(paperOf(text)))[0]; CrossesSignificance(got) != want || got.OppositeSides != want || got.DecisionError {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestReversedBoundsAreNotHeldToOneArmsValue(t *testing.T) {
	results := Run(paper.Read(paperOf("The change was -13.8 vs 8.2 kg; 95% CI [32.6, -4.1], p = 0.012.")))
	if want := "The bounds, 32.6 and −4.1, are printed from high to low."; outcomes("interval", results) != "q" || !strings.HasPrefix(results[0].Result, want) {
		t.Errorf("got %+v", results)
	}
}
