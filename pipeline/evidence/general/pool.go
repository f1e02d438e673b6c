package general

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/stats"
	"paperaudit/schemas"
)

const (
	fewestToPool = 3
	pooledLabel  = "Automatic and exploratory: nobody has checked that these studies are fit to be combined."
	// mostOffCentre is how far, as a share of its width, an interval's estimate may be
	// from the centre. Further off, the interval gives no standard error, or holds a slip.
	mostOffCentre = 0.1
)

// effect is one paper's estimate on an additive scale.
type effect struct {
	schemas.Projection
	value, variance float64
}

// pool combines the kind of effect that the most papers give, taking from each paper its best-ranked one. It is nil if too few do.
func pool(projections []schemas.Projection) *schemas.PooledEstimate {
	byKind, commonest := map[string][]effect{}, ""
	for _, p := range slices.SortedStableFunc(slices.Values(projections), func(a, b schemas.Projection) int {
		return cmp.Or(cmp.Compare(a.PaperID, b.PaperID), cmp.Compare(a.EvidenceRank, b.EvidenceRank))
	}) {
		next, ok := effectOf(p)
		if !ok || p.ProjectionStatus != schemas.ReviewAccepted {
			continue
		}
		kind := string(p.Effect.Measure)
		if p.Effect.Measure == schemas.MeasureMeanDifference || p.Effect.Measure == schemas.MeasureRiskDifference {
			kind += " " + unitsKey(string(p.Effect.Units))
		}
		if same := byKind[kind]; len(same) == 0 || same[len(same)-1].PaperID != p.PaperID {
			if byKind[kind] = append(same, next); len(byKind[kind]) > len(byKind[commonest]) {
				commonest = kind
			}
		}
	}
	if len(byKind[commonest]) < fewestToPool {
		return nil
	}
	return randomEffects(byKind[commonest])
}

var unitSpellings = map[string]string{"minute": "min", "hour": "h", "hr": "h", "second": "s", "sec": "s", "day": "d", "kilogram": "kg", "percentagepoint": "%"}

func unitsKey(units string) string {
	key := strings.ToLower(strings.Join(strings.Fields(units), ""))
	if len(key) > 2 {
		key = strings.TrimSuffix(key, "s")
	}
	return cmp.Or(unitSpellings[key], key)
}

func effectOf(p schemas.Projection) (effect, bool) {
	if p.Effect == nil {
		return effect{}, false
	}
	var numbers [4]float64
	var errs [4]error
	for i, text := range []string{p.Effect.Estimate, p.Effect.Lower, p.Effect.Upper, p.Effect.Level} {
		if numbers[i], errs[i] = strconv.ParseFloat(text, 64); i < 3 && p.Effect.Measure.IsRatio() {
			numbers[i] = math.Log(numbers[i])
		}
	}
	value, width, level := numbers[0], numbers[2]-numbers[1], numbers[3]
	// The comparisons also refuse the NaN and infinity of a ratio that is not positive.
	usable := width > 0 && !math.IsInf(width, 0) && level > 50 && level < 100 && math.Abs(value-(numbers[1]+numbers[2])/2) <= mostOffCentre*width
	se := width / 2 / stats.NormalCritical(1-level/100)
	return effect{p, value, se * se}, usable && errors.Join(errs[:]...) == nil
}

// randomEffects is the method of DerSimonian and Laird.
func randomEffects(effects []effect) *schemas.PooledEstimate {
	weightedMean := func(between float64) (mean, totalWeight float64) {
		for _, e := range effects {
			weight := 1 / (e.variance + between)
			mean, totalWeight = mean+weight*e.value, totalWeight+weight
		}
		return mean / totalWeight, totalWeight
	}
	fixedMean, fixedWeight := weightedMean(0)
	var q, squaredWeights float64
	for _, e := range effects {
		q += (e.value - fixedMean) * (e.value - fixedMean) / e.variance
		squaredWeights += 1 / (e.variance * e.variance)
	}
	excess := max(0, q-float64(len(effects)-1))
	between := excess / (fixedWeight - squaredWeights/fixedWeight)
	mean, totalWeight := weightedMean(between)

	first := effects[0].Effect
	interval := func(value, variance float64) (estimate, lower, upper float64) {
		margin, back := stats.NormalCritical(0.05)*math.Sqrt(variance), stats.SixDigits
		if first.Measure.IsRatio() {
			back = func(log float64) float64 { return stats.SixDigits(math.Exp(log)) }
		}
		return back(value), back(value - margin), back(value + margin)
	}
	pooled := &schemas.PooledEstimate{
		Label: pooledLabel, Method: "DerSimonian-Laird random effects", Measure: first.Measure, Units: first.Units, TauSquared: stats.SixDigits(between),
	}
	if excess > 0 {
		pooled.ISquared = stats.SixDigits(100 * excess / q)
	}
	pooled.Estimate, pooled.Lower, pooled.Upper = interval(mean, 1/totalWeight)
	for _, e := range effects {
		study := schemas.PooledStudy{PaperID: e.PaperID, ProjectionID: e.ProjectionID, Weight: stats.SixDigits(100 / (e.variance + between) / totalWeight)}
		study.Estimate, study.Lower, study.Upper = interval(e.value, e.variance)
		pooled.Studies = append(pooled.Studies, study)
	}
	return pooled
}
