package checks

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/summary"
	"paperaudit/schemas"
)

var widthCheck = check{
	id: "interval_width", title: "The width of an interval against the sample",
	doc: "The 95% interval of a percentage of people implies how many were counted. It is a query if that is over three times the largest count " +
		"of participants. So is one percentage that is given with two intervals, and an interval of a mean that runs two printed SDs to each side.",
	run:     func(s *subject) []finding { return slices.Concat(checkRates(s), checkSpreadAsInterval(s)) },
	meaning: Meaning{Question: "Is this a 95% confidence interval of this estimate?", SizesEffect: true},
}

var z95 = stats.NormalCritical(notation.Alpha)

// placedRate is a rate with its sentence.
type placedRate struct {
	printed.Rate
	in *printed.Passage
}

// impliedSize is the fewest people whose Wald interval could be rounded to the printed one.
func (r placedRate) impliedSize() float64 {
	half := (r.High.Range().High - r.Low.Range().Low) / 2
	return z95 * z95 * r.Value.Value * (100 - r.Value.Value) / (half * half)
}

func checkRates(s *subject) []finding {
	if kind := s.study.Design.Kind; !kind.IsFirstHand() || kind == study.Computational {
		return nil
	}
	var rates []placedRate
	for _, passage := range s.Passages {
		for _, r := range passage.Rates() {
			if f := inPassage(passage, r.Span); !f.isBackground() {
				rates = append(rates, placedRate{r, passage})
			}
		}
	}
	return slices.Concat(tooNarrow(s, rates), twoIntervals(rates))
}

func tooNarrow(s *subject, rates []placedRate) []finding {
	const excess, mostListed = 3, 6
	sizes := peopleIn(s)
	n := float64(flow.Sum(sizes))
	narrow := lists.Filter(rates, func(r placedRate) bool {
		// A larger count in the sentence may be of eyes, lesions or visits.
		isLarger := func(other notation.Number) bool { return other.IsWhole() && other.Value > max(n, 100) }
		return n > 0 && r.impliedSize() > excess*n && !slices.ContainsFunc(notation.NumbersIn(r.in.Normal.Plain), isLarger)
	})
	if len(narrow) == 0 {
		return nil
	}
	r := narrow[0]
	f, half := inPassage(r.in, r.Span), z95*math.Sqrt(r.Value.Value*(100-r.Value.Value)/n)
	f.ask("the bounds may be a standard error to each side, or other things than people may have been counted",
		"An interval of %s to %s around %s%% needs at least %.0f people. With all %.0f it would be about %.0f to %.0f.",
		r.Low, r.High, r.Value, r.impliedSize(), n, max(0, r.Value.Value-half), min(100, r.Value.Value+half))
	f.citeSizes(sizes)
	for _, other := range narrow[1:min(len(narrow), mostListed)] {
		f.cite(schemas.PlaceSameCause, other.in.Sentence)
	}
	return []finding{f}
}

// twoIntervals asks that the words before the two are much the same, since two outcomes may share a percentage.
func twoIntervals(rates []placedRate) []finding {
	const mostRates, leadWords = 200, 5
	// The abstract has a check of its own.
	rates = lists.Filter(rates[:min(len(rates), mostRates)], func(r placedRate) bool { return r.in.Block.SectionType != schemas.SectionAbstract })
	for i, a := range rates {
		for _, b := range rates[i+1:] {
			differ := !a.Low.LooseRange().Overlaps(b.Low.LooseRange()) || !a.High.LooseRange().Overlaps(b.High.LooseRange())
			if a.Value.Text != b.Value.Text || a.in.Block.SectionType == b.in.Block.SectionType || !differ || lastWords(a.Lead, leadWords) != lastWords(b.Lead, leadWords) {
				continue
			}
			f := inPassage(a.in, a.Span)
			f.ask("the two may be of different groups", "%s%% has the interval %s to %s here, and %s to %s elsewhere.", a.Value, a.Low, a.High, b.Low, b.High)
			f.cite(schemas.PlaceConflict, b.in.Sentence)
			return []finding{f}
		}
	}
	return nil
}

func lastWords(lead string, n int) string {
	all := words.Split(strings.ToLower(strings.ReplaceAll(lead, "-", " ")))
	return strings.Join(all[max(0, len(all)-n):], " ")
}

// checkSpreadAsInterval finds the intervals of a table that hold most of the values, and not the uncertainty of their mean.
func checkSpreadAsInterval(s *subject) []finding {
	const fewest = 2
	withSD := lists.Filter(s.summaries(), func(v summary.Summary) bool { return v.Mean != nil && v.Spread != nil && v.IsSD })
	for _, t := range s.Sheets {
		var found []finding
		for _, v := range slices.Concat(t.Intervals...) {
			e, ok := v.Settled()
			half := stats.Range{Low: e.High.Range().Low - e.Low.Range().High, High: e.High.Range().High - e.Low.Range().Low}.Times(0.5)
			at := slices.IndexFunc(withSD, func(m summary.Summary) bool {
				twice := m.Spread.Range().Times(z95).Union(m.Spread.Range().Times(2.1))
				return ok && math.Abs(m.Mean.Value) == math.Abs(e.Value.Value) && m.Spread.Value >= 20*m.Spread.Unit && half.Overlaps(twice)
			})
			if at >= 0 {
				f := inCells(t, v.Row, v.Columns...)
				f.ask("the SD may be a standard error",
					"The interval runs two SDs (%s) to each side of the mean. That spans the values, and is too wide for their mean.", withSD[at].Spread)
				f.cite(schemas.PlaceInput, withSD[at].In())
				found = append(found, f)
			}
		}
		if len(found) >= fewest {
			return found[:1]
		}
	}
	return nil
}
