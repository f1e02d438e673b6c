package checks

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/printed"
)

var standardErrorCheck = check{
	id:    "standard_error",
	title: "A standard error against its estimate, interval or SD",
	doc: "An estimate over its standard error gives t or z, the width of its interval gives the standard error (with 10 or more degrees of freedom), " +
		"and so does an SD over the root of n. A gap of more than a quarter beyond rounding is a query: in a table where three quarters of the other rows " +
		"agree, and in a sentence unless the estimate may be standardised or the interval is said to be of another kind.",
	run:     checkStandardErrors,
	meaning: Meaning{Question: "How was this standard error obtained?", Several: "standard errors"},
}

func checkStandardErrors(s *subject) (findings []finding) {
	for _, passage := range s.Passages {
		for _, report := range passage.Reports {
			findings = append(findings, errorsInProse(s, passage, report)...)
		}
	}
	for _, t := range s.Sheets {
		for _, cells := range t.Errors() {
			var byStatistic, byInterval, byDeviation []finding
			for _, cell := range cells {
				start := func() finding { return inCells(t, cell.Row, cell.Column) }
				if cell.Estimate != nil && cell.Statistic != nil {
					byStatistic = append(byStatistic, errorByStatistic(start(), cell.SE, *cell.Estimate, *cell.Statistic)...)
				}
				if cell.Interval != nil {
					byInterval = append(byInterval, errorByInterval(start(), cell.SE, cell.Interval.Interval)...)
				}
				if cell.SD != nil {
					root := math.Sqrt(float64(cell.N))
					byDeviation = append(byDeviation, compareError(start(), cell.SE, cell.SD.Value/root, cell.SD.Range().Times(1/root), "The SD over the root of n"))
				}
			}
			findings = slices.Concat(findings, keepIfConfirmed(byStatistic), keepIfConfirmed(byInterval), keepIfConfirmed(byDeviation))
		}
	}
	return findings
}

// errorsInProse lists only what is far off, since the p of the same result has a check of its own.
func errorsInProse(s *subject, in *printed.Passage, report printed.Report) (findings []finding) {
	se, hasSE := report.Find("se", "seb", "stderr", "error")
	at := slices.IndexFunc(report.Terms, printed.IsCoefficient)
	if !hasSE || at < 0 || se.Relation != notation.Equal || se.Number.Value <= 0 || report.Terms[at].Name == "β" || strings.EqualFold(report.Terms[at].Name, "beta") {
		return nil
	}
	estimate := report.Terms[at]
	if test := report.Test; test != nil && test.Relation == notation.Equal && test.Doubt == "" && !in.TestsSomethingElse(true) &&
		(test.Distribution == notation.Student || test.Distribution == notation.Normal) && !s.Context(in).Has(analysis.ShiftedNull) {
		findings = errorByStatistic(inPassage(in, estimate.Union(se.Span).Union(report.TestSpan)), se.Number, estimate.Number, test.Value)
	}
	for _, v := range in.Intervals {
		if v.Span.Overlaps(se.Span) && v.Estimate.Value == estimate.Number.Value && !s.Context(in).Has(uneven) {
			findings = append(findings, errorByInterval(inPassage(in, v.Span), se.Number, v)...)
		}
	}
	return lists.First(lists.Filter(findings, func(f finding) bool { return f.isOpen() && f.gross }), 1)
}

func errorByStatistic(found finding, se, estimate, statistic notation.Number) []finding {
	if statistic.Value == 0 || estimate.Value == 0 {
		return nil
	}
	implied := estimate.LooseRange().Abs().Over(statistic.LooseRange().Abs())
	return []finding{compareError(found, se, math.Abs(estimate.Value/statistic.Value), implied, estimate.String()+" over the statistic "+statistic.String())}
}

func errorByInterval(found finding, se notation.Number, v notation.Interval) []finding {
	e, settled := v.Settled()
	w := wald{v.Scale, e.Value, e.Low, e.High, analysis.Level{Percent: cmp.Or(v.Level, 95)}}
	if !settled || v.Scale == notation.Ratio || !w.isPossible() {
		return nil // Programs give a ratio's standard error on either scale.
	}
	implied := w.halfWidth().Over(stats.Spanning(w.critical(), stats.StudentCritical(w.tails(), usualDF)))
	return []finding{compareError(found, se, w.standardError(), implied, "The interval "+e.Low.String()+" to "+e.High.String())}
}

func compareError(f finding, se notation.Number, value float64, allowed stats.Range, source string) finding {
	const widest = 1.25
	f.input("SE", se.String())
	f.recomputed(value)
	f.step("allowing for rounding", "%s to %s", show(allowed.Low), show(allowed.High))
	f.Assumption = "The numbers are of one estimate, on one scale."
	f.decide(se.LooseRange().Overlaps(allowed), "%s gives a standard error of %s. The paper prints %s.", source, show(value), se)
	f.gross = !se.LooseRange().Overlaps(stats.Range{Low: allowed.Low / widest, High: allowed.High * widest})
	f.guess = "the numbers may come from different methods"
	f.question(f.guess)
	return f
}
