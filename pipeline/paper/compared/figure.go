package compared

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/result"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// figure is what is printed of one group.
type figure struct {
	form form
	// counts has one for a count, and several for categories.
	counts                []int
	percent, mean, spread notation.Number
	fromInterval          bool
	// n is zero unless it is printed with the figure or above it.
	n   int
	arm *arms.Arm
}

type form int

const (
	noFigure form = iota
	meanAndSpread
	categories
	countAndPercent
	countOnly
	percentOnly
)

// sized is false if the figure cannot be of so many.
func (f figure) sized(n int) (Group, bool) {
	switch f.form {
	case meanAndSpread:
		return Group{Mean: f.mean, Spread: f.spread, N: n}, n > 1
	case categories:
		return Group{Counts: f.counts, N: sum(f.counts)}, sum(f.counts) > 0
	case percentOnly:
		f.counts = []int{int(math.Round(f.percent.Value * float64(n) / 100))}
	case noFigure, countAndPercent, countOnly:
	}
	count := f.counts[0]
	return Group{Counts: []int{count, n - count}, N: n}, n > 1 && count >= 0 && count <= n && (f.form == countOnly || f.percent.IsShareOf(count, n))
}

func sum(counts []int) int { return lists.Total(counts, func(n int) int { return n }) }

func areAlike(figures []figure) bool {
	return len(figures) > 1 && !slices.ContainsFunc(figures, func(f figure) bool {
		first := figures[0]
		return f.form == noFigure || (f.form == meanAndSpread) != (first.form == meanAndSpread) || max(2, len(f.counts)) != max(2, len(first.counts))
	})
}

// read gives the comparison its readings. It is false if the figures are not alike, or fit no sizes.
func (r reader) read(c *Comparison, figures []figure) bool {
	const mostReadings = 12
	if !areAlike(figures) {
		return false
	}
	var extend func(groups []Group, taken []*arms.Arm)
	extend = func(groups []Group, taken []*arms.Arm) {
		if len(groups) == len(figures) {
			c.Readings = append(c.Readings, slices.Clone(groups))
			return
		}
		f := figures[len(groups)]
		if f.n > 0 || f.form == categories {
			if group, fits := f.sized(f.n); fits {
				extend(append(groups, group), taken)
			}
			return
		}
		for _, arm := range r.armsOf(f, len(figures), taken) {
			for _, size := range r.sizes[arm] {
				if group, fits := f.sized(size.N); fits && len(c.Readings) < mostReadings {
					c.borrowSize(size.In.Sentence)
					extend(append(groups, group), append(taken, arm))
				}
			}
		}
	}
	extend(nil, nil)
	if slices.ContainsFunc(figures, func(f figure) bool { return f.form == percentOnly }) {
		c.doubt("the counts are worked out from the percentages")
	}
	return len(c.Readings) > 0
}

// armsOf lists the arms that a figure may be of. One that names none is of an arm only in an experiment with few.
func (r reader) armsOf(f figure, compared int, taken []*arms.Arm) []*arms.Arm {
	const mostArms = 4
	switch {
	case f.arm != nil:
		return []*arms.Arm{f.arm}
	case !r.Arms.Assigned || len(r.Arms.Arms) > mostArms || compared > 2 && compared != len(r.Arms.Arms):
		return nil
	}
	return lists.Filter(r.Arms.Arms, func(arm *arms.Arm) bool { return !slices.Contains(taken, arm) })
}

// borrowSize notes that a group's size was taken from another passage, which is an input of the first reading.
func (c *Comparison) borrowSize(from prose.Sentence) {
	c.doubt("the groups are taken to have the sizes that the paper gives elsewhere")
	if len(c.Readings) == 0 && !slices.Contains(c.Inputs, from) {
		c.Inputs = append(c.Inputs, from)
	}
}

func (c *Comparison) doubt(reason string) {
	if c.Doubt == "" {
		c.Doubt = reason
	}
}

var presents = cue.Of(`expressed|presented|reported|given|shown|described|summari*|are|as ~6 mean|means`)

// SpreadIn takes the word of the first label that names any spread. One that names both says nothing.
func SpreadIn(labels ...string) Spread {
	for _, label := range labels {
		switch sd, se := notation.SpreadsIn(label); {
		case sd && se:
			return Unnamed
		case sd:
			return Deviation
		case se:
			return StandardError
		}
	}
	return Unnamed
}

// UsualSpread is the one that the methods say that means are given with.
func UsualSpread(paper *study.Paper) Spread {
	var said []string
	for _, s := range paper.Body(study.Methods) {
		if presents.In(s.Text) {
			said = append(said, s.Raw)
		}
	}
	return SpreadIn(strings.Join(said, " "))
}

var (
	adjusted = pattern.MustCompile(`\b[aA](?:OR|RR)\b|(?i:\badj(?:usted|\b)|multivari|\bmodel|least.squares|\bLSM?\b|pooled|standardi[sz]ed|geometric|median)`)
	crude    = pattern.MustCompile(`\b[cC](?:OR|RR)\b|(?i:\b(?:crude|un-?adjusted|univaria|bivaria))`)
)

// effectOf is nil unless the interval is of a measure that two groups' numbers give.
func effectOf(v notation.Interval, label string, ofCounts bool) *Effect {
	estimate, settled := v.Settled()
	effect := &Effect{Estimate: estimate, Measure: result.MeasureIn(label), Crude: crude.MatchString(label)}
	effect.Adjusted = !effect.Crude && adjusted.MatchString(label)
	switch isRatio := effect.Measure == schemas.MeasureOddsRatio || effect.Measure == schemas.MeasureRiskRatio; {
	case !settled || v.Standardised || v.Qualifier != "" || effect.Measure == schemas.MeasureStandardisedMeanDifference:
		return nil
	case isRatio && ofCounts && estimate.Low.Value > 0:
	case v.Scale == notation.Ratio || isRatio:
		return nil
	case ofCounts:
		effect.Measure = schemas.MeasureRiskDifference
	default:
		effect.Measure = schemas.MeasureMeanDifference
	}
	return effect
}
