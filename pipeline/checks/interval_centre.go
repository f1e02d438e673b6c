package checks

import (
	"math"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/schemas"
)

// An interval need not be symmetric. But where a paper's other intervals all
// are, it uses a method that makes them so, and the odd one out holds a slip.
const (
	// fewestCentred of the others must be symmetric, and centredPerOdd for each one that is not.
	fewestCentred = 3
	centredPerOdd = 4
	// An estimate is off centre beyond these shares of the interval's width. Prose mixes methods more than a table does.
	offCentreInTable = 0.03
	offCentreInProse = 0.08
)

// unevenQuantity names what is bounded or ranked, and so rightly has an uneven interval.
var unevenQuantity = pattern.MustCompile(`(?i)median|indirect|mediat|proportion|prevalence|incidence|\brates?\b(?:[^ ]| [^r])|sensitivity|specificity|` +
	`correlation|\bAUC\b|\bICC\b|kappa|\bNNT\b|\bcosts?\b|survival \(`)

// centreCheck gathers the intervals of one table, or of a paper's prose.
type centreCheck struct {
	tolerance float64
	// ofMeans is set for a table that says that it gives means.
	ofMeans bool
	centred int
	odd     []oddInterval
}

type oddInterval struct {
	// index is the interval's place among the findings.
	index  int
	centre string
	// named is set for a ratio, a mean or what can be negative, which have a scale on which to expect symmetry.
	named bool
}

// add notes how the interval of findings[index] lies about its estimate. Labels are the words that describe it.
func (c *centreCheck) add(index int, v notation.Interval, labels string) {
	low, high := v.Bounds[0][0], v.Bounds[0][1]
	mayBeShare := v.Scale == notation.UnknownScale && low.Value >= 0 && high.Value <= 100
	if _, hasOwnCheck := mirrorOf(v); hasOwnCheck || v.Doubt != "" || low.Value >= high.Value || unevenQuantity.MatchString(labels) {
		return
	}
	offset, blur, centre := offCentre(v.Estimate, low, high, func(x float64) float64 { return x })
	if low.Range().Low > 0 && v.Estimate.LooseRange().Low > 0 {
		logOffset, logBlur, logCentre := offCentre(v.Estimate, low, high, math.Log)
		if offset = min(offset, logOffset); v.Scale == notation.Ratio {
			blur, centre = logBlur, math.Exp(logCentre)
		}
	} else if v.Scale == notation.Ratio {
		return
	}
	const sharpEnough = 0.2
	tolerance := c.tolerance
	if v.Scale == notation.UnknownScale {
		tolerance = offCentreInProse
	}
	switch {
	case offset == 0 && blur < sharpEnough:
		c.centred++
	case offset > tolerance && !mayBeShare && !otherReadingIsCentred(v):
		c.odd = append(c.odd, oddInterval{index, notation.Format(centre, v.Estimate.Decimals()), v.Scale != notation.UnknownScale || c.ofMeans ||
			low.Value < 0})
	}
}

func otherReadingIsCentred(v notation.Interval) bool {
	for _, bounds := range v.Bounds[1:] {
		if bounds[0].Range().Union(bounds[1].Range()).Middle().Overlaps(v.Estimate.Range()) {
			return true
		}
	}
	return false
}

// offCentre returns how far the estimate is from the centre beyond what rounding
// explains, and how much rounding blurs that, both as shares of the width.
func offCentre(estimate, low, high notation.Number, onScale func(float64) float64) (offset, blur, centre float64) {
	lower, upper, at := low.Range().Map(onScale), high.Range().Map(onScale), estimate.LooseRange().Map(onScale)
	centres := stats.Range{Low: (lower.Low + upper.Low) / 2, High: (lower.High + upper.High) / 2}
	width, gap := onScale(high.Value)-onScale(low.Value), at.Minus(centres)
	return gap.Abs().Low / width, (gap.High - gap.Low) / 2 / width, centres.Centre()
}

// flag marks the odd intervals among the findings, if enough of the others are symmetric.
func (c *centreCheck) flag(findings []finding, others string) {
	if c.centred < max(fewestCentred, centredPerOdd*len(c.odd)) {
		return
	}
	for _, odd := range c.odd {
		if found := &findings[odd.index]; found.Status == schemas.Consistent {
			found.decide(false, "%s But the interval is centred on %s, not on its estimate, so one of the three numbers seems to be a slip.",
				found.Result, odd.centre)
			found.step("centre", "%s, where %g%% of the width is allowed beyond rounding", odd.centre, 100*c.tolerance)
			if found.gross = true; !odd.named || !found.isOwnResult() {
				found.question("this measure, or the study that it comes from, may rightly have an uneven interval")
			}
			found.Assumption = "The interval is symmetric about its estimate (on the log scale for a ratio), as " + others + " are."
		}
	}
}
