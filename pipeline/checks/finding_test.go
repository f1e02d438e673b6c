package checks

import (
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper"
	"paperaudit/schemas"
)

func run(parts ...string) []schemas.Check { return Run(paper.Read(paperOf(parts...))) }

func marked(quote string, marks []schemas.Mark) string {
	var shown strings.Builder
	end := 0
	for _, mark := range marks {
		shown.WriteString(quote[end:mark[0]] + "«" + quote[mark[0]:mark[1]] + "»")
		end = mark[1]
	}
	return shown.String() + quote[end:]
}

func TestTheWorkingNamesEveryStepAndTolerance(t *testing.T) {
	got := run("Rot rose (OR 1.54, 95% CI 1.34 to 2.08, p = 0.006).")[0]
	want := []string{
		"scale: logarithm of the ratio", "level: 95%, for which z is 1.960", "standard error: (ln 2.08 − ln 1.34) / (2 × 1.960) = 0.1122",
		"z: ln 1.54 / 0.1122 = 3.849", "p: 0.000118", "allowing for rounding: 8.4 × 10^−5 to 0.000165",
		"allowing for an uneven interval, by its arm towards no effect: 1.1 × 10^−10 to 9.0 × 10^−9", "the printed p stands for: 0.00545 to 0.007",
		"allowing for a related test: z may differ by 0.4 plus 15% of the smaller z",
	}
	if steps := lists.Map(got.Working, func(step schemas.KeyValue) string { return step.Label + ": " + step.Value }); !slices.Equal(steps, want) {
		t.Errorf("got %q", steps)
	}
	if !strings.Contains(got.Result, "0.000118 (8.4 × 10^−5 to 0.000165, allowing for rounding)") || got.Status != schemas.Inconsistent {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyWhatRecomputesNothingIsASanityTest(t *testing.T) {
	for text, want := range map[string]bool{
		"Rot rose (OR 2.00, 95% CI 1.20 to 3.33).": true, "Rot rose (OR 2.00, 95% CI 1.20 to 3.33; p = 0.008).": false,
		"Rot rose (OR 4.00, 95% CI 1.20 to 3.33).": false, "Taste was a single 7-point item (M = 4.33, n = 12).": true, "Rot struck 12 of 48 (25%).": false,
	} {
		if got := run(text)[0]; got.Sanity != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestAFindingIsPlacedInItsOwnCell(t *testing.T) {
	results := run("Table 4. Pests\n|Rot OR (95% CI)|Rust OR (95% CI)\nClay||\nCrude|2.0 (1.0–4.0)|2.0 (1.0–4.0)\nLoam||\n|Scab|Mould\nCrude|3.0 (1.0–9.0)|3.0 (1.0–9.0)")
	var got []string
	for _, result := range results {
		got = append(got, strings.Join([]string{result.Location.Table, result.Location.Row, result.Location.Column, marked(result.Quote, result.Marks)}, "|"))
	}
	want := []string{
		"Table 4|Clay: Crude|Rot OR (95% CI)|Crude\t«2.0 (1.0–4.0)»\t2.0 (1.0–4.0)", "Table 4|Clay: Crude|Rust OR (95% CI)|Crude\t2.0 (1.0–4.0)\t«2.0 (1.0–4.0)»",
		"Table 4|Loam: Crude|Scab|Crude\t«3.0 (1.0–9.0)»\t3.0 (1.0–9.0)", "Table 4|Loam: Crude|Mould|Crude\t3.0 (1.0–9.0)\t«3.0 (1.0–9.0)»",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func placesOf(check schemas.Check) []string {
	return lists.Map(check.Places, func(p schemas.Place) string { return string(p.Role) + ": " + marked(p.Quote, p.Marks) })
}

func TestAFindingListsWhatItRestsOn(t *testing.T) {
	for _, c := range []struct{ paper, places []string }{
		{[]string{"methods:: We sowed beans. We used Holm's method.", "Moss grew, t(30) = 2.45, p = .08."}, []string{"method: We used Holm's method."}},
		{[]string{"Moss grew, t(30) = 0.45, p = .02.", "So it did (t(30) = 0.45, p = .02)."}, []string{"repeat: So it did («t(30) = 0.45, p = .02»)."}},
		{[]string{"Source|F|p\nRain|6.00|.02", "All tests have df = 1, 30."}, []string{"input: All tests have df = 1, 30."}},
		{
			[]string{"Scores were 63% (95% CI 7 to 17). They rose to 96% (95% CI 16 to 20)."},
			[]string{"same_cause: They rose to «96% (95% CI 16 to 20)»."},
		},
	} {
		if got := placesOf(run(c.paper...)[0]); !slices.Equal(got, c.places) {
			t.Errorf("%q: got %q", c.paper, got)
		}
	}
}

func TestPValuesThatShareOtherDegreesOfFreedomAreOneQuery(t *testing.T) {
	const first, second = "Oats beat rye, t(10) = 2.171, p = .034.", "Rye beat peas, t(10) = 1.724, p = .090."
	expect(t, "p_value", "q?? "+first+" ¶ "+second+" ¶ Peas beat beans, t(10) = 2.900, p = .005.", "!- "+first+" ¶ "+second)
}
