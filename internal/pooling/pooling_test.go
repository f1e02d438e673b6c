package pooling

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"paperaudit/schemas"
)

func events(id string, a, n, c, m int) Study {
	return Study{AnswerRow: &schemas.AnswerRow{Paper: id, Exposure: schemas.ArmNumbers{Events: &a, N: &n}, Comparator: schemas.ArmNumbers{Events: &c, N: &m}}}
}

func means(id string, a, sdA float64, n int, b, sdB float64, m int) Study {
	return Study{AnswerRow: &schemas.AnswerRow{
		Paper: id, Exposure: schemas.ArmNumbers{Mean: &a, SD: &sdA, N: &n}, Comparator: schemas.ArmNumbers{Mean: &b, SD: &sdB, N: &m},
	}}
}

func hazard(id, estimate, lower, upper string) Study {
	effect := &schemas.Effect{Measure: schemas.MeasureHazardRatio, Estimate: estimate, Lower: lower, Upper: upper, Level: "95"}
	return Study{AnswerRow: &schemas.AnswerRow{Paper: id, Effect: effect}}
}

// The values are from metafor 3.8: escalc, rma with test = "knha" and with method = "EE", predict, and rma.mh. Ratios leave out study e.
func TestPoolingAgreesWithMetafor(t *testing.T) {
	binary := []Study{
		events("a", 12, 100, 20, 100), events("b", 8, 60, 21, 62), events("c", 30, 220, 28, 215),
		events("d", 0, 45, 6, 44), events("e", 0, 30, 0, 31), events("f", 14, 50, 33, 52),
	}
	continuous := []Study{
		means("a", 31.2, 15.1, 78, 39.9, 16.9, 76), means("b", 28, 18.2, 58, 37.6, 19, 57),
		means("c", 40.5, 14, 45, 41.2, 15.3, 45), means("d", 22.1, 9.5, 9, 41, 11, 8),
	}
	printed := []Study{hazard("a", "0.6", "0.45", "0.8"), hazard("b", "0.95", "0.8", "1.13"), hazard("c", "0.8", "0.5", "1.28")}
	for code, c := range map[string]struct {
		studies []Study
		want    []float64
	}{
		"RR": {binary, []float64{
			0.562208, 0.280377, 1.12733, 0.604741, 0.457261, 0.799789, 0.160656, 1.96742, 0.140747, 55.6368, 10.0027, 0.0403828, 22.0498, 0.596481, 0.452899, 0.785582,
		}},
		"OR": {binary, []float64{
			0.422583, 0.152716, 1.16934, 0.539245, 0.375859, 0.773656, 0.0554918, 3.21807, 0.400276, 67.7692, 13.5028, 0.00906329, 23.6005, 0.514827, 0.363206, 0.729741,
		}},
		"RD": {binary, []float64{
			-0.108868, -0.244801, 0.0270657, -0.0498443, -0.0858729, -0.0138157, -0.422675, 0.204939, 0.0121063, 84.2856, 23.5055, 0.000270144, 17.3014,
		}},
		"MD": {continuous, []float64{
			-8.79435, -20.0679, 2.47918, -7.75383, -10.9456, -4.56208, -30.4661, 12.8774, 33.8244, 75.0066, 10.5623, 0.0143444, 28.5423,
		}},
		"SMD": {continuous, []float64{
			-0.524784, -1.40254, 0.352974, -0.450485, -0.656482, -0.244488, -1.97585, 0.926279, 0.131826, 72.8427, 9.26628, 0.0259522, 31.3163,
		}},
		"HR": {printed, []float64{
			0.780152, 0.422835, 1.43942, 0.837332, 0.727058, 0.964333, 0.254388, 2.39256, 0.0475695, 69.0325, 7.24534, 0.0267112, 34.4017,
		}},
	} {
		measure, _ := ParseMeasure(code)
		p := Pool(c.studies, measure)
		got := []float64{
			p.Random.Value, p.Random.Lower, p.Random.Upper, p.Fixed.Value, p.Fixed.Lower, p.Fixed.Upper, p.Prediction.Lower, p.Prediction.Upper,
			p.Heterogeneity.TauSquared, p.Heterogeneity.ISquared, p.Heterogeneity.Q, p.Heterogeneity.P, p.Studies[0].Weight,
		}
		if mh := p.MantelHaenszel; mh != nil {
			got = append(got, mh.Value, mh.Lower, mh.Upper)
		}
		for i, want := range c.want {
			if len(got) != len(c.want) || !(math.Abs(got[i]-want) <= 2e-5*math.Abs(want)) {
				t.Fatalf("%s, figure %d:\n got %v\nwant %v", code, i, got, c.want)
			}
		}
	}
}

func TestWhoIsLeftOut(t *testing.T) {
	pain := func(id string, sd float64, trial schemas.Trial, change bool) Study {
		s := means(id, 3, sd, 20+len(id), 4, sd, 20)
		s.Trial, s.Change = trial, change
		return s
	}
	in := func(id, units string) Study { return pain(id, 2, schemas.Trial{Units: units}, false) }
	of := func(id, number string) Study { return pain(id, 2, schemas.Trial{Registration: number}, false) }
	change, wide := pain("z", 2, schemas.Trial{}, true), pain("z", 21, schemas.Trial{}, false)
	for _, c := range []struct {
		asked, want string
		studies     []Study
	}{
		{"MD", "MD 2 [{z it is in hours", []Study{in("z", "hours"), in("a", "min"), in("b", "Minutes")}},
		{"", "SMD 3 []", []Study{in("z", "hours"), in("a", "min"), in("b", "Minutes")}},
		{"", "MD 3 []", []Study{in("a", "min"), in("b", ""), change}},
		{"MD", "MD 2 [{z its SD of 21", []Study{in("a", ""), in("b", ""), wide}},
		{"MD", "MD 1 [{z its SD of 21", []Study{in("a", "kg"), wide, wide}},
		{"Hedges' g", "SMD 2 [{z it gives changes", []Study{in("a", ""), in("b", ""), change}},
		{"", "MD 2 [{a it reports the same registered trial, ftr 1, as larger", []Study{of("a", "ftr 1"), of("larger", "FTR1"), of("c", "FTR2")}},
		{"", "MD 1 [{z it is an observational", []Study{in("a", ""), pain("z", 2, schemas.Trial{Observational: true}, false)}},
		{"", "MD 1 []", []Study{pain("z", 2, schemas.Trial{Observational: true}, false)}},
		{"", "RR 1 [{z neither arm had an event", []Study{events("a", 1, 9, 2, 9), events("z", 0, 9, 0, 9)}},
		{"odds_ratio", "OR 0 [{z everyone", []Study{events("z", 9, 9, 8, 8)}},
		{"RR", "RR 0 [{z an arm's events do not fit", []Study{events("z", 10, 9, 8, 8)}},
		{"RR", "RR 2 []", []Study{events("a", 0, 9, 2, 9), events("b", 0, 9, 2, 9)}},
		{"SMD", "SMD 0 [{z its numbers give no variance", []Study{means("z", 1, 0, 9, 2, 0, 9)}},
		{"", "HR 1 [{z its printed interval", []Study{hazard("a", "0.6", "0.45", "0.8"), hazard("z", "0.6", "0.58", "2")}},
		{"", " 0 [{z the numbers that were found give no effect", []Study{hazard("z", "0", "0", "2")}},
		{"", " 0 []", nil},
	} {
		measure, _ := ParseMeasure(c.asked)
		p := Pool(c.studies, measure)
		if got := fmt.Sprintf("%s %d %v", Code(p.Measure), len(p.Studies), p.LeftOut); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
		if _, err := schemas.Encode(&p); err != nil {
			t.Errorf("%s: %v", c.want, err)
		}
	}
}

func TestMeansFarApartAreNoted(t *testing.T) {
	p := Pool([]Study{means("a", 8.5, 0.1, 50, 5, 0.1, 50), means("b", 8.5, 2, 50, 5, 2, 50)}, schemas.MeasureStandardisedMeanDifference)
	if len(p.Studies[0].Notes) != 1 || len(p.Studies[1].Notes) != 0 {
		t.Errorf("got %+v", p.Studies)
	}
}
