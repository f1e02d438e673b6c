package pooling

import (
	"math"
	"strconv"

	"paperaudit/internal/lang/stats"
	"paperaudit/schemas"
)

// mostOffCentre is how far, as a share of its width, an interval's estimate may be
// from the centre. Further off, the interval gives no standard error, or holds a slip.
const mostOffCentre = 0.1

// mostSDsApart is a difference of means that few treatments reach.
const mostSDsApart = 3

// Printed takes an effect's variance from the width of its interval. A ratio becomes its logarithm.
func Printed(effect *schemas.Effect) (_ stats.Effect, usable bool) {
	if effect == nil {
		return stats.Effect{}, false
	}
	var numbers [4]float64
	for i, text := range []string{effect.Estimate, effect.Lower, effect.Upper, effect.Level} {
		number, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return stats.Effect{}, false
		}
		if numbers[i] = number; i < 3 && effect.Measure.IsRatio() {
			numbers[i] = math.Log(number)
		}
	}
	value, width, level := numbers[0], numbers[2]-numbers[1], numbers[3]
	// The comparisons also refuse the NaN and infinity of a ratio that is not positive.
	usable = width > 0 && !math.IsInf(width, 0) && level > 50 && level < 100 && math.Abs(value-(numbers[1]+numbers[2])/2) <= mostOffCentre*width
	se := width / 2 / stats.NormalCritical(1-level/100)
	return stats.Effect{Value: value, Variance: se * se}, usable
}

// vote is a study's effect in the measure that is pooled.
type vote struct {
	Study
	stats.Effect
	asPrinted bool
	notes     []string
}

// voteOf prefers the arms to the printed effect, which may be adjusted. Where there is no vote, it says why.
func voteOf(study Study, measure schemas.EffectMeasure) (v vote, why string) {
	v.Study = study
	a, b := study.Exposure, study.Comparator
	sized := a.N != nil && b.N != nil
	switch {
	case study.OverTime:
		why = "it sets a later period against an earlier one, and has no concurrent comparator"
	case sized && IsOfEvents(measure) && a.Events != nil && b.Events != nil:
		why = v.fromEvents(measure)
	case sized && IsOfMeans(measure) && a.Mean != nil && b.Mean != nil && a.SD != nil && b.SD != nil:
		why = v.fromMeans(measure)
	// A printed risk difference may be in per cent, and a standardised one may be over any SD.
	case study.Effect != nil && study.Effect.Measure == measure && (measure.IsRatio() || measure == schemas.MeasureMeanDifference):
		if v.Effect, v.asPrinted = Printed(study.Effect); !v.asPrinted {
			return v, "its printed interval gives no standard error"
		}
		v.notes = append(v.notes, "The effect is as printed, and may be adjusted.")
	default:
		why = "the numbers that were found do not give the " + Name(measure)
	}
	if why == "" && !(v.Variance > 0 && math.Abs(v.Value)+v.Variance < math.MaxFloat32) {
		why = "its numbers give no variance"
	}
	return v, why
}

// table is the events and the size of the exposure's arm, and then of the comparator's.
func (s Study) table() [4]float64 {
	return [4]float64{float64(*s.Exposure.Events), float64(*s.Exposure.N), float64(*s.Comparator.Events), float64(*s.Comparator.N)}
}

// fromEvents follows the Cochrane Handbook, 10.4.4, on empty cells.
func (v *vote) fromEvents(measure schemas.EffectMeasure) (why string) {
	t := v.table()
	a, b, c, d := t[0], t[1]-t[0], t[2], t[3]-t[2]
	switch {
	case min(a, b, c, d) < 0 || min(t[1], t[3]) == 0:
		return "an arm's events do not fit its size"
	case measure.IsRatio() && a+c == 0:
		return "neither arm had an event, which says nothing of a ratio"
	case measure.IsRatio() && b+d == 0:
		return "everyone in both arms had the event, which says nothing of a ratio"
	case a*b*c*d == 0:
		v.notes = append(v.notes, "A cell is empty, so 0.5 was added to all four.")
	}
	switch cells := (stats.Fourfold{A: a, B: b, C: c, D: d}).Corrected(); measure {
	case schemas.MeasureRiskRatio:
		v.Effect = cells.RiskRatio()
	case schemas.MeasureOddsRatio:
		v.Effect = cells.OddsRatio()
	default:
		v.Effect = cells.RiskDifference()
	}
	return ""
}

func (v *vote) fromMeans(measure schemas.EffectMeasure) (why string) {
	a, b := v.Exposure, v.Comparator
	n, m, difference := float64(*a.N), float64(*b.N), *a.Mean-*b.Mean
	varianceA, varianceB := *a.SD**a.SD, *b.SD**b.SD
	if min(n, m) < 2 {
		return "an arm has fewer than two subjects"
	}
	df := n + m - 2
	inSDs := difference / math.Sqrt(((n-1)*varianceA+(m-1)*varianceB)/df)
	if math.Abs(inSDs) > mostSDsApart {
		v.notes = append(v.notes, "Its means are unusually many SDs apart: check that the SDs are not standard errors.")
	}
	if measure == schemas.MeasureMeanDifference {
		v.Effect = stats.Effect{Value: difference, Variance: varianceA/n + varianceB/m}
		return ""
	}
	above, _ := math.Lgamma(df / 2)
	below, _ := math.Lgamma((df - 1) / 2)
	g := math.Exp(above-below) / math.Sqrt(df/2) * inSDs
	v.Effect = stats.Effect{Value: g, Variance: 1/n + 1/m + g*g/(2*(n+m))}
	return ""
}
