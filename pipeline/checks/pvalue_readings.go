package checks

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

// testedP is a printed p-value with what the paper says of how it was found.
type testedP struct {
	notation.P
	context analysis.Context
	// text is its sentence, or its table's caption and notes, in normal form.
	text string
}

// reading is one way to get from a statistic to a p-value.
type reading struct {
	recomputedP
	assumption string
	stated     *analysis.Statement
}

// readings lists those that the paper states. The first is the one to report if none fits.
func (p testedP) readings(t notation.Test, plain recomputedP) []reading {
	all := []reading{{plain, "Upper tail, with no correction.", nil}}
	if t.Signed {
		all[0].assumption = "Two-tailed, with no correction."
	}
	own := p.context.Own
	if stated := p.context.Find(analysis.OneTailed); stated != nil && hasDirection(t) && (own.Has(analysis.OneTailed) || !own.Has(analysis.TwoTailed)) {
		half := reading{plain.times(0.5), "One-tailed, as the paper states.", stated}
		against := reading{half.changed(func(p float64) float64 { return 1 - p }), "One-tailed, with the effect against the predicted direction.", stated}
		if all = append(all, half, against); own.Has(analysis.OneTailed) {
			all[0], all[1] = all[1], all[0]
		}
	}
	if stated := own.Find(analysis.TwoTailed); stated != nil && !hasDirection(t) {
		all = append(all, reading{plain.times(2), "Both tails, as in a test of variances.", stated})
	}
	if factor := p.context.BonferroniFactor(); factor > 1 {
		assumption := fmt.Sprintf("Multiplied by %d, as the stated Bonferroni correction requires.", factor)
		all = slices.Insert(all, 0, reading{all[0].times(float64(factor)), assumption, own.Find(analysis.Multiplicity)})
	}
	if epsilon := analysis.Epsilon(p.text); epsilon > 0 && t.Distribution == notation.Fisher {
		const rounding = 0.005
		value, allowed := t.PValues(epsilon)
		_, low := t.PValues(max(epsilon-rounding, epsilon/2))
		_, high := t.PValues(epsilon + rounding)
		corrected := recomputedP{value: value, rounding: allowed.Union(low).Union(high)}
		all = append(all, reading{corrected, fmt.Sprintf("Degrees of freedom multiplied by the stated ε of %g.", epsilon), nil})
	}
	return all
}

func hasDirection(t notation.Test) bool { return t.Signed || len(t.DF) > 0 && t.DF[0].Value == 1 }

// compareP tries each stated reading of a recomputed p against the printed one.
func (f *finding) compareP(from string, t notation.Test, p testedP, plain recomputedP) {
	readings := p.readings(t, plain)
	fitting := slices.IndexFunc(readings, func(r reading) bool { return p.Allows().Overlaps(r.allowed()) })
	chosen := readings[max(fitting, 0)]
	f.Assumption = chosen.assumption
	f.decide(fitting >= 0, "%s gives p = %s. The paper prints %s.", from, chosen.recomputedP, p.P)
	f.showWorking(p.P, chosen.recomputedP)
	if chosen.stated != nil {
		f.cite(schemas.PlaceMethod, chosen.stated.Sentence)
	}
	if fitting >= 0 {
		return
	}
	g := gap{p.P, plain.allowed()}
	f.DecisionError = p.ChangesDecision(chosen.allowed())
	f.gross = f.DecisionError || g.gross()
	f.explainByLabel(g)
	f.weigh(g, p.context, p.causes(t)...)
	if t.OfRanks && g.near() {
		f.explain("the p of a rank correlation is often found otherwise than from this approximation")
	}
	f.questionUnstated(t, p, plain)
}

// questionUnstated questions a p that a common method would give exactly, since the paper may name that in words that we do not know.
func (f *finding) questionUnstated(t notation.Test, p testedP, plain recomputedP) {
	const mostComparisons = 6
	fits := func(factor float64) bool { return p.Allows().Overlaps(plain.times(factor).allowed()) }
	isPrecise := p.Relation == notation.Equal && p.Number.Value >= 10*p.Number.Unit && p.Number.Value < 1
	if !p.context.Has(analysis.TwoTailed) && (t.Signed || hasDirection(t) && p.Relation == notation.Equal) && fits(0.5) {
		f.question("it would fit a one-tailed test, though no mention of one was found")
	}
	if t.Signed && isPrecise && p.Allows().Overlaps(stats.Exactly(1).Minus(plain.times(0.5).allowed())) {
		f.question("it would fit the chance of a smaller value, as in a one-tailed test the other way")
	}
	for factor := 2; factor <= mostComparisons && isPrecise && (t.Signed || factor == 2); factor++ {
		// Some factor fits one wrong p in three by chance, so the sentence must have the number too.
		if fits(float64(factor)) && (!t.Signed || printed.Mentions(strings.Replace(p.text, f.Reported, "", 1), factor)) {
			f.gross = true
			f.question(fmt.Sprintf("it would fit a correction for %d comparisons, though no mention of one was found", factor))
		}
	}
}

var correctedLabel = pattern.MustCompile(`adj|corr|bonf|holm|tukey|fdr|fwe`)

func (f *finding) explainByLabel(g gap) {
	switch label := g.printed.Label; {
	case label == "" || strings.HasPrefix(label, "unc") || label == "raw" || strings.Contains(label, "tailed"):
	case !correctedLabel.MatchString(label):
		f.explain(fmt.Sprintf("the p is marked %q, and need not belong to this statistic", label))
	case g.larger():
		f.explain("the p is said to be adjusted, by a method that cannot be recomputed")
	}
}

// causes are the methods that could part a p from this statistic.
func (p testedP) causes(t notation.Test) []cause {
	causes := []cause{
		{analysis.OwnDistribution, "the test that the paper names has a distribution of its own", always, nil},
		{analysis.ResampledP, "the paper finds p-values by resampling", always, gap.near},
		{analysis.ExactTest, "the p of an exact test differs somewhat from this approximation", gap.reordered, nil},
		{analysis.AlteredP, "the paper corrects its p-values or their degrees of freedom", gap.larger, multiplied},
	}
	switch t.Distribution {
	case notation.Normal:
		causes[0].wider, causes[2].wider = always, gap.near
		causes = append(causes, cause{analysis.RankTest, "the p of a rank test differs somewhat from this approximation", gap.near, gap.near})
	case notation.ChiSquare:
		causes[2].wider = gap.near
	case notation.Correlation:
		causes[0].wider, causes[1].wider = always, gap.reordered
		causes = append(causes,
			cause{analysis.RankCorrelation, "the p of a rank correlation is often found otherwise than from this approximation", gap.near, gap.near},
			cause{analysis.PartialCorrelation, "a partial or pooled correlation has other degrees of freedom", always, gap.near})
	}
	if t.Distribution != notation.Fisher || t.DF[0].Value == 1 {
		if p.context.BonferroniFactor() > 1 {
			return causes
		}
		return append(causes, corrections)
	}
	_, lowerBound := t.PValues(1 / t.DF[0].Value)
	fitsSome := func(g gap) bool {
		return analysis.Epsilon(p.text) == 0 && p.Allows().Overlaps(g.recomputed.Union(lowerBound))
	}
	return append(causes,
		cause{analysis.Multiplicity, corrections.reason, gap.larger, nil}, // The methods' corrections are for the pairs that follow such a test.
		cause{analysis.Sphericity, "the paper corrects for sphericity, and the p fits a correction of these degrees of freedom", fitsSome, fitsSome})
}

var anotherNull = cause{analysis.ShiftedNull, "the test seems to be against a margin or another value than no effect", always, gap.smaller}

// explainByAnotherNull looks for the value that the p does test: one that the sentence prints, a slope of 1, or an index of 100.
// The estimate and its standard error are on the scale of the test.
func (f *finding) explainByAnotherNull(in *printed.Passage, estimate, se stats.Range, scale notation.Scale, p notation.P) {
	// A "p <" fits any value that is far enough off, so that must be one that could be a margin.
	const furthestMargin = 10
	if !f.isOpen() {
		return
	}
	loose := in.LooseNumbers()
	for i, null := range append(loose, notation.Whole(1), notation.Whole(100)) {
		at := null.Value
		if scale == notation.Ratio {
			at = math.Log(at)
		}
		z := estimate.Minus(stats.Exactly(at)).Abs().Over(se)
		switch tested := z.Map(stats.NormalP); {
		case p.Relation == notation.Equal && p.Number.Value > 0 && tested.Overlaps(p.Number.Range()):
			f.explain("it fits a test against " + null.String())
		case i < len(loose) && z.Low < furthestMargin && tested.Union(tested.Times(0.5)).Overlaps(p.Allows()):
			f.question("it would fit a test against " + null.String())
		}
	}
}
