package checks

import (
	"maps"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
)

// isListOfLabels reports whether a sentence has several pairs with a slash, all small, of which none fits its percentage.
func isListOfLabels(in *printed.Passage) bool {
	mayBeFraction := func(v printed.Fraction) bool { return v.Fits() || !v.MayBeLabel }
	return len(in.Fractions) > 1 && !slices.ContainsFunc(in.Fractions, mayBeFraction)
}

func (f *finding) weighInProse(s *subject, in *printed.Passage, v printed.Fraction) {
	context := s.Context(in)
	f.weighEstimate(v, context)
	f.weighSurvival(v, context)
	if notation.OpenBrackets(in.Normal.Plain[:v.Span.End]) > 0 {
		f.questionQualifier(in, v.Span)
	}
	switch {
	case v.Percent.IsShareOf(v.Base-v.Count, v.Base) && (v.Distant || !strings.HasSuffix(strings.TrimRight(f.Reported, ")]"), "%")):
		f.question("the percentage fits the rest of the base, and may describe them")
	case v.Percent.IsShareOf(v.Count, v.Base+v.Count) && strings.Contains(f.Reported, "/"):
		f.explain("the two numbers may be two groups, and the percentage the first one's share of both")
	case isForced(v, lists.Filter(in.Fractions, func(other printed.Fraction) bool { return other.Base == v.Base })):
		f.explain(forcedReason)
	case v.Bare && (v.Percent.Value > 2*shareOf(v) || shareOf(v) > 2*v.Percent.Value) && !s.isBase(v.Base):
		f.question("the two numbers may be a name or a setting, and no count")
	case v.Distant && f.gross && !s.isBase(v.Base):
		f.question("the percentage may be of something else that the sentence names")
	}
	smaller := smallerBase(v)
	if stated := context.Own.Find(analysis.OwnBase); stated != nil && (lacks(v, smaller, mostMissingIfStated) || smaller > 0 && v.Earlier != nil) {
		f.explain(missingData(smaller), stated.Sentence)
	}
	switch {
	case v.Earlier == nil:
	case !v.Earlier.Adjoins:
		f.weighEarlierBase(s, in, v, context)
	case lacks(v, smaller, 0):
		f.explain(missingData(smaller))
	}
}

// weighEarlierBase looks for the base that a percentage does have, since the sentence does not print one beside it.
func (f *finding) weighEarlierBase(s *subject, in *printed.Passage, v printed.Fraction, context analysis.Context) {
	if !v.Earlier.Subgroup && slices.ContainsFunc(in.Fractions, func(other printed.Fraction) bool { return other.Fits() && other.Base == v.Base }) {
		f.explainByBase(v, "which the sentence also mentions", printed.Counts(in.Text), in.Sentence)
	} else {
		f.explainByBase(v, "which the paragraph also mentions", printed.Counts(in.Block.Text), in.Sentence)
	}
	for _, base := range slices.Sorted(maps.Keys(s.bases())) {
		if v.Earlier.Subgroup && base < v.Base {
			f.explainByBase(v, "which is the size of a group", []int{base}, s.bases()[base])
		}
	}
	own := lists.Filter(in.Fractions, func(other printed.Fraction) bool { return other.Earlier != nil && !other.Fits() })
	if len(own) > 1 && impliedBases(own).Contains(float64(v.Base)) {
		f.explain("the sentence's percentages fit subgroups that add up to its base")
	}
	smaller := smallerBase(v)
	if stated := context.Wider.Find(analysis.OwnBase); stated != nil && lacks(v, smaller, mostMissingIfStated) {
		f.explain(missingData(smaller), stated.Sentence)
	} else if lacks(v, smaller, mostMissing) {
		f.explain(missingData(smaller))
	}
	if v.Earlier.OtherUnit || v.Earlier.Subgroup && v.Percent.Value > shareOf(v) {
		f.explain("the count seems to be of a subgroup, or of other things than the base")
	}
}

// impliedBases is every sum of the bases that the fractions' counts and percentages allow.
func impliedBases(fractions []printed.Fraction) (sum stats.Range) {
	for _, v := range fractions {
		base := stats.Exactly(100 * float64(v.Count)).Over(v.Percent.LooseRange())
		sum = stats.Range{Low: sum.Low + base.Low, High: sum.High + base.High}
	}
	return sum
}
