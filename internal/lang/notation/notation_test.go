package notation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"paperaudit/internal/lang/cue"
)

// expect holds what a reader makes of each text to what it should. An empty string stands for nothing.
func expect(t *testing.T, read func(string) string, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := read(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNormalFormHasOneSpellingOfEachSign(t *testing.T) {
	expect(t, func(text string) string { return Normalise(text).Plain }, map[string]string{
		"χ² = −0·5": "χ2 = -0.5", "p &lt; 3 × 10⁻⁶": "p < 3 × 10^-6", "p <= .05": "p ≤ .05", "4 +/- 1": "4 ± 1", `$\chi^2$`: "χ2",
	})
}

func TestASpanLeadsBackToThePrintedWords(t *testing.T) {
	text := Normalise("Rot fell (χ²(1) = 4·20, 95% CI [−3·1, −0·2]).")
	if got := text.Printed(text.Terms()[0].Span); got != "χ²(1) = 4·20" {
		t.Errorf("the term is %q", got)
	}
	if got := text.Printed(text.Bounds()[0].Span); got != "95% CI [−3·1, −0·2]" {
		t.Errorf("the interval is %q", got)
	}
}

func TestANumberKeepsItsPrecision(t *testing.T) {
	for _, c := range []struct {
		text         string
		decimalComma bool
		value, unit  float64
	}{
		{"2.50", false, 2.5, 0.01}, {"-.3", false, -0.3, 0.1}, {"1,214", false, 1214, 1}, {"1,214", true, 1.214, 0.001},
		{"1,214,000", true, 1214000, 1}, {"0,5", false, 0.5, 0.1}, {"3.2e-4", false, 0.00032, 0.00001}, {"3 × 10^-2", false, 0.03, 0.01},
	} {
		if got, ok := ParseNumber(c.text, c.decimalComma); !ok || got.Value != c.value || got.Unit != c.unit {
			t.Errorf("%q: got %+v", c.text, got)
		}
	}
	if got, ok := ParseNumber("1.2.3", false); ok {
		t.Errorf("a section's number gave %+v", got)
	}
}

func TestANumberStandsForAllThatRoundsToIt(t *testing.T) {
	n, _ := ParseNumber("0.25", false)
	if r := n.Range(); !r.Contains(0.245) || !r.Contains(0.255) || r.Contains(0.256) {
		t.Errorf("rounded from %+v", r)
	}
	if r := n.LooseRange(); !r.Contains(0.259) || r.Contains(0.26) || r.Contains(0.244) {
		t.Errorf("cut from %+v", r)
	}
	if share, _ := ParseNumber("66.6", false); !share.IsShareOf(2, 3) || share.IsShareOf(13, 20) || share.IsShareOf(0, 0) {
		t.Error("66.6% is 2 of 3, and neither 13 of 20 nor a share of nothing")
	}
}

func TestCountsInDigitsAndInWords(t *testing.T) {
	expect(t, func(text string) string { return fmt.Sprint(CountAt(cue.Split(text), 0)) }, map[string]string{
		"1,240 adults": "1240 1", "1 240 adults": "1240 2", "Twenty-six adults": "26 2", "one hundred and twenty adults": "120 4",
		"twelve and four": "12 1", "1.5 hours": "0 1", "some adults": "0 0",
	})
}

func TestADashIsAMinusOnlyWhereItJoinsNothing(t *testing.T) {
	expect(t, func(raw string) string {
		text := cue.Split(raw)
		number, start, _ := NumberAt(text, len(text.Words)-1)
		return fmt.Sprint(number.Value, " ", raw[start:])
	}, map[string]string{"fell by −2·5": "-2.5 −2·5", "-4": "-4 -4", "2–3": "3 3", "IL-6": "6 6", "was 0,125": "0.125 0,125", "7": "7 7"})
}

func TestTestStatistics(t *testing.T) {
	expect(t, func(text string) (found string) {
		for _, term := range Normalise(text).Terms() {
			if test, ok := term.Test(); ok {
				found += test.String()
			}
		}
		return found
	}, map[string]string{
		"t(38) = 2.10": "t(38) = 2.10", "t₂₃ = −2.1": "t(23) = −2.1", "F(2,117) = 4.5": "F(2, 117) = 4.5", "F 1, 38 < 1": "F(1, 38) < 1",
		"χ²(1, N = 96) = 5.13": "χ²(1) = 5.13", "Z = 1.96": "z = 1.96", "M = 4.1, SD = 1.2": "", "pseudo R = .3": "",
	})
}

func TestPValuesAndTheirSideOfAlpha(t *testing.T) {
	expect(t, func(text string) (found string) {
		for _, term := range Normalise(text).Terms() {
			if p, ok := term.P(); ok {
				found += strings.TrimSpace(fmt.Sprint(p.Significant(), p.NotSignificant(), p.Number.Value, " ", p.Label))
			}
		}
		return found
	}, map[string]string{
		"p = .03": "true false 0.03", "P-value < 0,05": "true false 0.05", "p = 0.05": "false false 0.05", "p < .1": "false false 0.1",
		"p’s > .2": "false true 0.2", "t = 1.1, ns": "false true 0.05", "padj = .01": "true false 0.01 adj", "pH = 7": "",
	})
	expect(t, func(cell string) string {
		p, ok := ParseP(cell)
		return map[bool]string{true: p.String()}[ok]
	}, map[string]string{"0.04": "p = 0.04", "<.001": "p < .001", "P>0.2": "p > 0.2", "n.s.": notSignificant.String(), "Ref": "", "": ""})
}

func TestIntervalsInASentence(t *testing.T) {
	expect(t, func(text string) string {
		var found []string
		for _, e := range Normalise(text).Estimates() {
			found = append(found, fmt.Sprint(e.Value, e.Low, e.High, e.Level, []string{"", " ratio", " difference"}[e.Scale]))
		}
		return strings.Join(found, "; ")
	}, map[string]string{
		"OR 1.8, 95% C.I. 1.2-2.7":                             "1.8 1.2 2.7 95 ratio",
		"a risk ratio of 1.8 (90% confidence limits 1.2, 2.7)": "1.8 1.2 2.7 90 ratio",
		"RR 2,00; IC 95% 1,20–3,33":                            "2.00 1.20 3.33 95 ratio",
		"difference −£448; 95% CI −£934 to £37":                "−448 −934 37 95 difference",
		"b = −3.0, SE = 1.0, CI −5.0–1.0":                      "−3.0 −5.0 1.0 0 difference",
		"HR 0.7 (0.5–0.9) and 40% (95% CI 25 to 56)":           "40 25 56 95; 0.7 0.5 0.9 0 ratio",
		"OR 4.0, 95% CI 1.2 to 2.7":                            "",
		"lower at 12 months (95% CI 1.5 to 2.5)":               "",
		"an IC50 of 3.0 and a median of 6 (IQR 4 to 11)":       "",
	})
}

func TestAnIntervalTakesOnlyItsOwnP(t *testing.T) {
	expect(t, func(raw string) string {
		text := Normalise(raw)
		if p := text.Intervals(text.Terms())[0].P; p != nil {
			return p.String()
		}
		return ""
	}, map[string]string{
		"(OR 2.0, 95% CI 1.2 to 3.3; p = .008)": "p = .008", "(b = 2.0, 95% CI 1.2 to 2.8, z = 4.9, p < .001)": "p < .001",
		"(OR 2.0, 95% CI 1.2 to 3.3; p = .4 for trend)": "", "(OR 2.0, 95% CI 1.2 to 3.3), unlike rust (p = .4)": "",
	})
}

func TestAnIntervalAlone(t *testing.T) {
	expect(t, func(cell string) string {
		v, ok := ParseInterval(cell, false)
		return map[bool]string{true: fmt.Sprint(v.Estimate, v.Bounds, v.P)}[ok]
	}, map[string]string{
		"0.8 (0.6 to 1.1)": "0.8 [[0.6 1.1]] <nil>", "0.8 [0.6, 1.1]; p=0.2": "0.8 [[0.6 1.1]] p = 0.2",
		"-2 (-3-1)": "−2 [[−3 1] [−3 −1]] <nil>", "12 (3.5)": "", "0.8 (0.6 to 1.1) 240": "",
	})
}

func FuzzSpansLieWithinTheText(f *testing.F) {
	f.Add("χ²(1, N = 96) = 5·13, p &lt; 10⁻³; OR 2,0 (IC 95% 1,2–3,3), n.s.")
	f.Fuzz(func(t *testing.T, raw string) {
		text := Normalise(raw)
		for _, v := range slices.Concat(text.Intervals(text.Terms()), text.Bounds()) {
			if printed := text.Printed(v.Span); printed == "" || !strings.Contains(raw, printed) {
				t.Errorf("%q is not in %q", printed, raw)
			}
		}
	})
}
