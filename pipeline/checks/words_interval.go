package checks

import (
	"slices"
	"sync"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/said"
)

var intervalWordsCheck = check{
	id:    "interval_words",
	title: "“Significant” against the interval beside it",
	doc: "Where a clause calls a ratio or a difference significant and gives no p-value, its 95% interval should leave out no effect, and the reverse. " +
		"A bound that is printed as exactly no effect fits both. Other thresholds, corrections, one-sided tests and margins are allowed for. " +
		"Since the word may rest on another test, this is a query.",
	run: checkIntervalWords,
	meaning: Meaning{
		Several:  "results are worded against their intervals",
		Question: "Does this interval bear out what is said of it?", SizesEffect: true,
	},
}

func checkIntervalWords(s *subject) (findings []finding) {
	levels := sync.OnceValue(func() []float64 { return said.Levels(s.Statistics) })
	for _, w := range s.verdicts() {
		if len(w.Tests) > 0 || w.TestsAssumption() {
			continue
		}
		against := lists.Filter(w.Intervals, w.contradicts)
		if len(against) == 0 || len(against) < len(w.Intervals) && (w.Verdict != said.Significant || against[0].Span.Start < w.Cue.Start) {
			continue
		}
		v, context, affirms := against[0], s.Context(w.in), w.Verdict == said.Significant
		otherLevel := slices.ContainsFunc(levels(), func(level float64) bool { return level != notation.Alpha && level > notation.Alpha == affirms })
		if context.Own.Has(analysis.ShiftedNull|analysis.OneTailed) || !affirms && (context.Own.Has(analysis.Multiplicity) || w.Loose && afterwards.In(w.Text)) {
			continue
		}
		found := inPassage(w.in, w.Cue.Union(v.Span))
		found.input("words", w.words())
		found.decide(false, "The text says “%s”, but the interval from %s to %s %s %g, which is no effect.", w.words(), v.Bounds[0][0], v.Bounds[0][1],
			map[bool]string{true: "includes", false: "leaves out"}[affirms], v.Scale.Null())
		found.gross = true
		switch {
		case otherLevel || context.Has(analysis.OneTailed|analysis.ShiftedNull) || !affirms && context.Has(analysis.Multiplicity):
			found.question("the verdict may use another threshold than the interval does")
		case len(w.Intervals) > 1 || w.Loose || v.Span.Start < w.Cue.Start:
			found.question("the words may be meant of another of the sentence's results")
		default:
			found.question("the verdict may rest on another test than the interval, or a minus sign may be misplaced")
		}
		findings = append(findings, found)
	}
	return findings
}

func (w worded) contradicts(v notation.Interval) bool {
	e, ok := v.Settled()
	if !ok || v.Scale == notation.UnknownScale && e.Low.Value >= 0 || v.Qualifier != "" || v.Level != 0 && v.Level != 95 || e.Low != v.Bounds[0][0] {
		return false
	}
	null := v.Scale.Null()
	if w.Verdict == said.Significant {
		return e.Low.Value < null && null < e.High.Value
	}
	return v.Scale != notation.UnknownScale && (null < e.Low.Value || e.High.Value < null)
}
