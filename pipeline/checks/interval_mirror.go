package checks

import (
	"fmt"
	"math"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/schemas"
)

var mirrorCheck = check{
	id:    "interval_symmetry",
	title: "An interval that is significant only by its short side",
	doc: "An ordinary interval is symmetric about its estimate, on the log scale for a ratio, so the estimate and the far bound imply the near one. " +
		"Flags an interval that leaves out no effect although the implied bound would take it in, and whose far side is longer than an exact or " +
		"profile method would make it: by 10% plus 12% of the logarithm of the bounds' ratio, or by half for a difference. " +
		"It is an error for a ratio where four of the paper's others are symmetric for each such one; otherwise a query. " +
		"Medians, and intervals that are said to be exact, bootstrap, profile or credible, are left alone.",
	run: checkMirrors,
	meaning: Meaning{
		One:      "A result is significant only by a bound that does not fit its estimate",
		Question: "Significance depends on a bound that does not fit its estimate. Is it right?", SizesEffect: true,
	},
}

func checkMirrors(s *subject) (findings []finding) {
	var odd []mirror
	centres := centreCheck{tolerance: offCentreInProse}
	try := func(start func() finding, v notation.Interval, labels string, context func() analysis.Context) {
		m, isOdd := mirrorOf(v)
		if !isOdd && v.Scale == notation.Ratio {
			centres.add(0, v, labels)
		}
		if isOdd && !unevenQuantity.MatchString(labels) && !context().Own.Has(uneven|analysis.ExactTest) && !context().Has(analysis.UnusualInterval) {
			findings, odd = append(findings, m.judge(start())), append(odd, m)
		}
	}
	for _, passage := range s.Passages {
		for _, v := range passage.Intervals {
			const nameReach = 30
			if passage.Block.SectionType == schemas.SectionResults || !stance.Cites(cue.Split(passage.Text)) && !stance.SpeaksOfOthers(cue.Split(passage.Text)) {
				try(func() finding { return inPassage(passage, v.Span) }, v, words.Tail(passage.Normal.Plain[:v.Span.End], v.Span.End-v.Span.Start+nameReach),
					func() analysis.Context { return s.Context(passage) })
			}
		}
	}
	for _, t := range s.Sheets {
		for _, v := range slices.Concat(t.Intervals...) {
			try(func() finding { return inCells(t, v.Row, v.Columns...) }, v.Interval, t.Columns[v.Columns[0]].Leaf,
				func() analysis.Context { return s.CellContext(t, v.Row, v.Columns...) })
		}
	}
	distinct := len(lists.Groups(odd, func(m mirror) float64 { return m.implied }))
	for i := range findings {
		if odd[i].null == 0 || !findings[i].isOwnResult() || centres.centred < centredPerOdd*distinct {
			findings[i].question("it may come from a method that gives uneven intervals")
		} else {
			findings[i].Result += fmt.Sprintf(" %d other intervals of ratios in the paper are symmetric.", centres.centred)
		}
	}
	return findings
}

// mirror is an interval whose near bound is short of the mirror image of its far one.
type mirror struct {
	notation.Estimate
	near, far notation.Number
	// uneven is the far side over the near one.
	uneven, allowed, implied, null float64
}

// mirrorOf is false unless that gap alone makes the result significant. Rounding is taken in the paper's favour throughout.
func mirrorOf(v notation.Interval) (m mirror, isOdd bool) {
	e, settled := v.Settled()
	w := wald{scale: v.Scale}
	if !settled || v.Scale == notation.UnknownScale || v.Qualifier != "" || v.Standardised || otherReadingIsCentred(v) ||
		w.onScale(e.Low.Value)*w.onScale(e.High.Value) <= 0 || v.Scale == notation.Ratio && e.Low.Range().Low <= 0 {
		return m, false
	}
	if m = (mirror{Estimate: e, near: e.Low, far: e.High}); w.onScale(e.Value.Value) < 0 {
		m.near, m.far = e.High, e.Low
	}
	size := e.Value.LooseRange().Map(w.onScale).Abs().High
	long, short := m.far.Range().Map(w.onScale).Abs().Low-size, size-m.near.LooseRange().Map(w.onScale).Abs().Low
	if m.uneven, m.allowed, m.implied = long/short, 1.5, 2*e.Value.Value-m.far.Value; v.Scale == notation.Ratio {
		m.allowed, m.implied, m.null = 1.1+0.12*math.Log(e.High.Value/e.Low.Value), e.Value.Value*e.Value.Value/m.far.Value, 1
	}
	mayBeRatio := v.Scale == notation.Difference && e.Low.Value > 0 && e.Value.Near(math.Sqrt(e.Low.Value*e.High.Value))
	return m, long > size && m.uneven > m.allowed && !mayBeRatio
}

func (m mirror) judge(f finding) finding {
	f.input("estimate", m.Value.String())
	f.input("interval", m.Low.String()+" to "+m.High.String())
	f.recomputed(m.implied)
	f.step("far side against near side", "%s to 1, where %s is allowed", show(m.uneven), show(m.allowed))
	f.Assumption = "The interval is symmetric about its estimate, on the log scale for a ratio."
	f.decide(false, "The estimate, %s, and the bound %s imply that the other bound is %s, not %s. The interval would then include %g, and the result "+
		"would not be significant.", m.Value, m.far, notation.Format(m.implied, max(2, m.near.Decimals()-1)), m.near, m.null)
	if m.far.IsWhole() && !m.near.IsWhole() {
		f.Result = fmt.Sprintf("The bound %s is out of scale with the estimate, %s, and may have lost its decimal point.", m.far, m.Value)
	}
	f.gross, f.OppositeSides = true, true
	return f
}
