package checks

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/analysis"
)

var effectSizeCheck = check{
	id:    "effect_size",
	title: "An effect size against its test statistic",
	doc: "Partial η² follows from F and its degrees of freedom, and plain η² cannot exceed it. Cohen's d and r follow from t, and φ from χ² and N. " +
		"A gap of 0.01 beyond rounding is let pass. Since d depends on the design and on which SD was used, a mismatch counts only for a test that is " +
		"said to be on independent samples.",
	run: checkEffectSizes,
	meaning: Meaning{
		One: "An effect size does not match its test statistic", Several: "effect sizes do not match their test statistics",
		Question: "How was this effect size obtained?",
	},
}

// effectSlack is how far an effect size may be off before it matters to anyone.
const effectSlack = 0.01

var (
	partialEta = pattern.MustCompile(`^(?:[ηɳƞ](?:p\^?2|2p|p|2partial|partial2)|pη2|(?i:partialeta(?:2|squared?)))$`)
	plainEta   = pattern.MustCompile(`^(?:[ηɳƞ]2|(?i:eta(?:2|squared?)))$`)
)

func checkEffectSizes(s *subject) (findings []finding) {
	for _, passage := range s.Passages {
		for _, report := range passage.Reports {
			test, span := report.Test, report.TestSpan
			if test == nil || test.DF == nil || test.Relation != notation.Equal || test.Doubt != "" {
				continue
			}
			for _, term := range report.Terms {
				if term.Relation != notation.Equal || term.Overlaps(span) {
					continue
				}
				found := inPassage(passage, span.Union(term.Span))
				if found.compareEffectSize(*test, term, passage.Normal.Plain[span.Start:span.End], s.Context(passage)) {
					found.questionQualifier(passage, term.Span)
					findings = append(findings, found)
				}
			}
		}
	}
	return findings
}

// compareEffectSize returns false if the term is no effect size of this test.
func (f *finding) compareEffectSize(t notation.Test, effect notation.Term, printedTest string, context analysis.Context) bool {
	name, value := effect.Symbol(), math.Abs(t.Value.Value)
	compare := func(label string, formula func(float64) float64) {
		allowed := t.Sizes().Map(formula)
		f.input(t.Symbol, t.Value.Text)
		f.input("df", t.DegreesText())
		f.input(label, effect.Number.Text)
		f.recomputed(formula(value))
		f.step("allowing for rounding", "%s to %s", show(allowed.Low), show(allowed.High))
		f.step("allowing for a gap that matters to no one", "%g", effectSlack)
		f.decide(effect.Number.Range().Abs().Overlaps(stats.Range{Low: allowed.Low - effectSlack, High: allowed.High + effectSlack}),
			"%s gives %s = %s. The paper prints %s.", t, label, notation.Format(formula(value), max(effect.Number.Decimals(), 2)+1), effect.Number)
	}
	df := t.DF[len(t.DF)-1].Value
	switch {
	case t.Distribution == notation.Fisher && (partialEta.MatchString(name) || plainEta.MatchString(name)):
		compare("partial η²", func(f float64) float64 { return f * t.DF[0].Value / (f*t.DF[0].Value + df) })
		f.Assumption = "Partial η² is F × df₁ / (F × df₁ + df₂)."
		if !partialEta.MatchString(name) && effect.Qualifier != "partial" && effect.Number.Value < *f.Recomputed {
			f.explain("an η² that is not partial is smaller whenever the model has other effects")
		}
		if stated := context.Find(analysis.Multivariate); stated != nil && t.DF[0].Value > 1 {
			f.explain("the η² of a multivariate test is found otherwise", stated.Sentence)
		}
		if !t.DF[1].IsWhole() {
			f.explain("the degrees of freedom are corrected or approximated")
		}
	case t.Distribution == notation.Student && name == "d":
		f.compareCohensD(t, effect, context, compare)
	case t.Distribution == notation.Student && name == "r":
		compare("r", func(t float64) float64 { return t / math.Sqrt(t*t+df) })
		f.Assumption = "r is t / √(t² + df)."
		f.explain("the r may be a correlation of its own rather than this test's effect size")
	case t.Distribution == notation.ChiSquare && df == 1 && slices.Contains([]string{"φ", "ϕ", "Φ", "phi", "V"}, name):
		sample := notation.SizesIn(printedTest)
		if sample == nil {
			return false
		}
		compare("φ", func(x float64) float64 { return math.Sqrt(x / float64(sample[0])) })
		f.Assumption = "φ is √(χ² / N)."
		if f.Recomputed != nil && math.Abs(effect.Number.Value) > *f.Recomputed && math.Abs(effect.Number.Value) < *f.Recomputed+0.1 {
			f.explain("the χ² may have Yates's correction, which φ does not")
		}
	default:
		return false
	}
	return true
}

func (f *finding) compareCohensD(t notation.Test, effect notation.Term, context analysis.Context, compare func(string, func(float64) float64)) {
	df, d := t.DF[0].Value, effect.Number
	paired := func(t float64) float64 { return t / math.Sqrt(df+1) }
	if !context.Own.Has(analysis.IndependentSamples) && d.Range().Abs().Overlaps(t.Sizes().Map(paired)) {
		compare("d", paired)
		f.Assumption = "One sample or paired values, for which d is t / √n."
		return
	}
	compare("d", func(t float64) float64 { return 2 * t / math.Sqrt(df+2) })
	f.Assumption = "Two independent groups of equal size, for which d is 2t / √N."
	// Groups as unequal as nine to one raise d by this factor, and nothing lowers it much.
	const mostUnequal, leastShare = 1.67, 0.9
	switch size := math.Abs(d.Value); {
	case !context.Own.Has(analysis.IndependentSamples) || !t.DF[0].IsWhole() || strings.HasPrefix(effect.Qualifier, "glass"):
		f.explain("d depends on the design and on which SD was used, and the sentence does not say")
	case f.Recomputed != nil && size > *f.Recomputed*leastShare && size < *f.Recomputed*mostUnequal:
		f.explain("groups of unequal size would explain it")
	}
}
