package checks

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/outcome"
	"paperaudit/pipeline/paper/summary"
	"paperaudit/schemas"
)

var outOfRangeCheck = check{
	id:    "out_of_range",
	title: "A mean or median against its range and scale",
	doc: "A mean or a median must lie within its printed range and on its scale, and a median between its quartiles. They may stand in a sentence, " +
		"in one cell, across a row or down a column. A scale that is known only from the methods, or from the name of a published score, gives a query. " +
		"Changes and transformed scores are not held to a scale. Only mismatches are listed.",
	run: func(s *subject) []finding { return checkSummaries(s, (*finding).compareCentre) },
	meaning: Meaning{
		One: "An average lies outside its range or scale", Several: "averages lie outside their ranges or scales",
		Question: "Does this average fit its range or scale?",
	},
}

var impossibleSDCheck = check{
	id:    "impossible_sd",
	title: "A standard deviation against its range and scale",
	doc: "Values between a and b with mean m have a variance of at most (m − a)(b − m) × n/(n − 1). The bound is taken at half the printed n, " +
		"in case values are missing. An SD too small to reach both ends of its range is a query, since it may be a standard error. " +
		"Only mismatches are listed.",
	run: func(s *subject) []finding { return checkSummaries(s, (*finding).compareSpread) },
	meaning: Meaning{
		One: "A standard deviation is too large for its range or scale", Several: "standard deviations are too large for their ranges or scales",
		Question: "Does this standard deviation fit its range or scale?",
	},
}

// limit is two ends between which a summary's values lie.
type limit struct {
	*summary.Bounds
	name, doubt string
	source      *schemas.StudySource
}

const (
	ownRange     = "its range"
	ownQuartiles = "its quartiles"
)

func checkSummaries(s *subject, compare func(*finding, summary.Summary, limit)) (findings []finding) {
	for _, v := range s.summaries() {
		for _, l := range s.limitsOf(v) {
			if !breaks(v, l, compare) {
				continue
			}
			found := inSummary(v)
			found.input(l.name, l.String())
			found.Assumption, found.gross = "These numbers describe the same values, in the same units.", true
			compare(&found, v, l)
			found.question(cmp.Or(v.Doubt, l.doubt))
			if v.Sheet != nil && l.name != ownRange && l.name != ownQuartiles {
				found.questionByNote(v.Sheet, v.Row, v.Columns...)
			}
			if l.source != nil {
				found.Places = append(found.Places, schemas.Place{Role: schemas.PlaceMethod, Location: l.source.Location, Quote: l.source.Quote})
			}
			findings = append(findings, found)
			break
		}
	}
	questionIfCommon(findings)
	return findings
}

// breaks tries a comparison without the cost of placing it.
func breaks(v summary.Summary, l limit, compare func(*finding, summary.Summary, limit)) bool {
	var trial finding
	compare(&trial, v, l)
	return trial.isOpen()
}

// questionIfCommon questions three or more mismatches of one table or paragraph, since slips are rare.
func questionIfCommon(findings []finding) {
	counts := map[*schemas.Block]int{}
	for _, f := range findings {
		counts[f.in.Block]++
	}
	for i := range findings {
		if counts[findings[i].in.Block] > 2 {
			findings[i].doubt = "several values here do not fit, so the labels may mean something else"
		}
	}
}

func inSummary(v summary.Summary) (f finding) {
	if v.Sheet == nil {
		return inPassage(v.Passage, v.Span)
	}
	f = inCells(v.Sheet, v.Row, v.Columns...)
	for _, other := range v.Others {
		f.cite(schemas.PlaceInput, other)
	}
	return f
}

func (s *subject) limitsOf(v summary.Summary) (limits []limit) {
	if v.Range != nil {
		limits = append(limits, limit{Bounds: v.Range, name: ownRange})
	}
	if v.Quartiles != nil && v.Mean == nil && v.Quartiles.Low.Value <= v.Quartiles.High.Value {
		limits = append(limits, limit{Bounds: v.Quartiles, name: ownQuartiles})
	}
	if v.Centre != nil || v.Value().Value < 0 || v.IsDerived() {
		return limits
	}
	if scale := v.StatedScale(); scale != nil {
		stated := limit{Bounds: scale, name: "its scale"}
		if value := v.Value().Value; value < scale.Low.Value || value > 2*scale.High.Value {
			stated.doubt = "the value may be a change, a sum of several items or a rescaled score"
		}
		return append(limits, stated)
	}
	if known := v.Instrument(); known != nil {
		return append(limits, limit{Bounds: known.Scale, name: "the usual scale of this score", doubt: "the paper may use another version of the score"})
	}
	if declared := outcome.RangeOf(s.study.Outcomes(), v.Name); declared != nil && v.Sheet != nil {
		limits = append(limits, limit{summary.Between(declared.Min, declared.Max), "the scale in the methods", "the score may have been rescaled or summed",
			&declared.Source})
	}
	return limits
}

func (f *finding) compareCentre(v summary.Summary, l limit) {
	value, name := *v.Value(), "value"
	if v.Mean != nil {
		name = "mean"
	} else if v.Median != nil {
		name = "median"
	}
	// A fall may be given as a size, and its range with signs.
	fits := func(n notation.Number) bool {
		values := stats.Exactly(n.Value)
		if n.Unit > min(l.Low.Unit, l.High.Unit) {
			values = n.LooseRange() // With the same digits, rounding keeps the order.
		}
		return l.Allows.Overlaps(values) || l.Allows.Low < 0 && l.Allows.Overlaps(values.Times(-1))
	}
	// A share may stand beside per cents, and millions beside units.
	inOtherUnits := func(factor float64) bool {
		return v.Sheet == nil && l.name == ownRange && l.Allows.Contains(value.Value*factor)
	}
	isSumOfItems := l.name == ownRange && l.Low.Value <= 1 && l.High.IsWhole() && l.High.Value <= 10 && value.Value > 2*l.High.Value
	if slices.ContainsFunc(value.Readings(), fits) || slices.ContainsFunc([]float64{0.001, 0.01, 100, 1e3, 1e6}, inOtherUnits) || isSumOfItems {
		return
	}
	f.input(name, value.String())
	f.decide(false, "The %s, %s, lies outside %s, %s.", name, value, l.name, l.Bounds)
	if v.IsDerived() && l.name != ownQuartiles {
		f.question("the value may be a change or an estimate, and the range that of the measurements")
	}
	const far = 4
	if l.Low.Value > 0 && (value.Value > far*l.High.Value || far*value.Value < l.Low.Value) {
		f.question("a decimal point may be misplaced, or the two may be of different things")
	}
	if v.Centre != nil || l.Low.Value > l.High.Value {
		f.question("the bracket may hold something else than a range of the same values")
	}
}

func (f *finding) compareSpread(v summary.Summary, l limit) {
	const fewest = 4 // The n to assume where none is known.
	if v.Spread == nil || v.Mean == nil || !l.Allows.Contains(v.Mean.Value) {
		return
	}
	n := float64(max(2, cmp.Or((v.N+1)/2, fewest)))
	largest := stats.LargestSD(v.Mean.Range(), l.Allows, n)
	smallest := (l.High.Range().Low - l.Low.Range().High) / math.Sqrt(2*float64(v.N-1))
	switch sd := v.Spread.AsSmall(); {
	case sd.Range().Low > largest:
		f.recomputed(largest)
		f.decide(false, "Values with a mean of %s within %s, %s, have an SD of at most %s, not %s.", v.Mean, l.name, l.Bounds, show(largest), sd)
		if !v.IsSD {
			f.question("the number after the mean may be something else than an SD")
		}
	// A range from 0 or 1 may be that of the scale, which the values need not reach.
	case v.IsSD && v.N > 2 && l.name == ownRange && l.Low.Value > 1 && v.Spread.Range().High < 0.9*smallest:
		f.input("n", strconv.Itoa(v.N))
		f.recomputed(smallest)
		f.decide(false, "%d values that run from %s have an SD of at least %s, not %s.", v.N, l.Bounds, show(smallest), v.Spread)
		f.question("it may be a standard error, or the range that of the possible values")
	default:
		return
	}
	f.input("mean", v.Mean.String())
	f.input("SD", v.Spread.String())
}
