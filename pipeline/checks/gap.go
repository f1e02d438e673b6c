package checks

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/schemas"
)

// recomputedP is the p-value of the printed numbers, and what is allowed besides.
type recomputedP struct {
	value float64
	// rounding is the range that the rounding of the inputs leaves open.
	rounding stats.Range
	others   []tolerance
}

// tolerance is a range of p-values that is allowed for a reason of its own.
type tolerance struct {
	name    string
	allowed stats.Range
}

func (p recomputedP) allowed() stats.Range {
	allowed := p.rounding
	for _, other := range p.others {
		allowed = allowed.Union(other.allowed)
	}
	return allowed
}

// changed applies a function that only rises, or only falls, to every p.
func (p recomputedP) changed(change func(float64) float64) recomputedP {
	others := lists.Map(p.others, func(t tolerance) tolerance { return tolerance{t.name, t.allowed.Map(change)} })
	return recomputedP{change(p.value), p.rounding.Map(change), others}
}

func (p recomputedP) times(factor float64) recomputedP {
	return p.changed(func(value float64) float64 { return min(1, value*factor) })
}

// String gives the range of rounding alone. The working has the other tolerances.
func (p recomputedP) String() string {
	if showP(p.rounding.Low) == showP(p.rounding.High) {
		return showP(p.value)
	}
	return fmt.Sprintf("%s (%s, allowing for rounding)", showP(p.value), showPs(p.rounding))
}

// showWorking ends the working of a p-value, and says by which tolerance it agrees, if rounding alone is not enough.
func (f *finding) showWorking(printed notation.P, p recomputedP) {
	f.recomputed(p.value)
	f.step("p", "%s", showP(p.value))
	for _, t := range slices.Concat([]tolerance{{"rounding", p.rounding}}, p.others) {
		f.step("allowing for "+t.name, "%s", showPs(t.allowed))
	}
	f.step("the printed p stands for", "%s", showPs(printed.Allows()))
	at := slices.IndexFunc(p.others, func(t tolerance) bool { return printed.Allows().Overlaps(t.allowed.Union(p.rounding)) })
	if at >= 0 && !printed.Allows().Overlaps(p.rounding) {
		f.Result += " That fits, allowing for " + p.others[at].name + "."
	}
}

// showP writes a p-value with enough digits to compare it with a printed one.
func showP(p float64) string {
	switch {
	case p <= 0:
		return "0"
	case p < 1e-300:
		return "nearly 0"
	case p < 0.0001:
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(p, 'e', 1, 64), "e-")
		return mantissa + " × 10^−" + strings.TrimLeft(exponent, "0")
	}
	return strconv.FormatFloat(min(p, 1), 'g', 3, 64)
}

func showPs(r stats.Range) string {
	if low, high := showP(r.Low), showP(r.High); low != high {
		return low + " to " + high
	}
	return showP(r.Low)
}

// show writes a step of the working to four digits.
func show(value float64) string {
	if value == 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return notation.Format(value, 0)
	}
	return notation.Format(value, max(0, 3-int(math.Floor(math.Log10(math.Abs(value))))))
}

// gap is how a printed p stands to a recomputed one. It is measured between their z-scores, where a step means the same at any size.
type gap struct {
	printed    notation.P
	recomputed stats.Range
}

// A related test, such as a log-rank or a likelihood-ratio test beside a Wald interval, stays within zSlack plus zShare of the smaller z.
const (
	zSlack = 0.4
	zShare = 0.15
)

var relatedTest = fmt.Sprintf("z may differ by %g plus %g%% of the smaller z", zSlack, 100*zShare)

// within reports whether the two are no further apart than slack plus a share of the smaller z.
func (g gap) within(slack, share float64) bool {
	const smallestP = 1e-15 // Below this the inverse of the normal distribution has no digits left.
	a, b := g.printed.Allows(), g.recomputed
	if a.Low > b.Low {
		a, b = b, a
	}
	larger, smaller := stats.NormalCritical(max(min(a.High, 1), smallestP)), stats.NormalCritical(max(min(b.Low, 1), smallestP))
	return a.Overlaps(b) || larger-smaller <= slack+share*smaller
}

func (g gap) fits() bool    { return g.printed.Allows().Overlaps(g.recomputed) }
func (g gap) near() bool    { return g.within(zSlack, zShare) }
func (g gap) larger() bool  { return g.printed.Allows().Low > g.recomputed.High }
func (g gap) smaller() bool { return !g.larger() }
func (g gap) crosses() bool { return g.printed.ChangesDecision(g.recomputed) }

// wide is twice what a related test would explain. Between two very small p-values no gap matters to a reader.
func (g gap) wide() bool {
	const verySmall = 0.01
	return !g.within(2*zSlack, 2*zShare) && max(g.printed.Allows().Low, g.recomputed.Low) > verySmall
}

func (g gap) gross() bool { return g.wide() || g.crosses() && !g.near() }

// reordered is how far a test of ranks, or of transformed values, can be from one of means: outliers hide an effect, and seldom make one.
func (g gap) reordered() bool { return g.within(2.5, 0.6) }

// cause is a method that makes a p differ from the one that we recompute.
type cause struct {
	topics analysis.Topic
	reason string
	// own and wider say whether it could cause the gap when it is stated with the result, and elsewhere. Nil is never.
	own, wider func(gap) bool
}

func always(gap) bool { return true }

// multiplied is a correction that is only known from the methods: a thousand comparisons would be mentioned with the result.
func multiplied(g gap) bool { return g.larger() && g.printed.Allows().Low <= 1000*g.recomputed.High }

var corrections = cause{analysis.Multiplicity | analysis.AlteredP, "the paper corrects its p-values, which makes them larger", gap.larger, multiplied}

// weigh explains a mismatch by the first cause that is stated for it and could reach it.
func (f *finding) weigh(g gap, context analysis.Context, causes ...cause) {
	for _, c := range causes {
		own, wider := context.Own.Find(c.topics), context.Wider.Find(c.topics)
		switch {
		case own != nil && c.own != nil && c.own(g):
			f.explain(c.reason, own.Sentence)
		case wider != nil && c.wider != nil && c.wider(g):
			f.explain(c.reason, wider.Sentence)
		}
	}
	if g.larger() && context.Has(corrections.topics) && slices.ContainsFunc(causes, func(c cause) bool { return c.topics == corrections.topics }) {
		f.question("the p may be corrected for a great many comparisons")
	}
	if stated := context.Find(analysis.OtherP); stated != nil && f.isOpen() {
		f.question("the paper says how it found its p-values, in a way that was not understood")
		f.cite(schemas.PlaceMethod, stated.Sentence)
	}
}
