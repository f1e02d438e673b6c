// Package summary reads descriptive statistics, in sentences and in tables: a mean or a median with its SD, range, quartiles and scale.
package summary

import (
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stats"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
)

// Summary is what a paper prints of one variable in one group. What it does not print is nil.
type Summary struct {
	// Passage and Span place it in prose, and Sheet, Row and Columns in a table.
	Passage *printed.Passage
	Span    notation.Span
	Sheet   *printed.Sheet
	Row     table.Row
	Columns []int
	// Others are the further rows or sentences that it was read from.
	Others []prose.Sentence

	// Name is the words that say what was measured, and Setting those that say in whom and when.
	Name, Setting string
	// Centre is a value that is not said to be a mean or a median.
	Mean, Median, Centre *notation.Number
	// Spread follows a mean. It is surely an SD only if IsSD is set.
	Spread           *notation.Number
	IsSD             bool
	Range, Quartiles *Bounds
	// Scale is the values that can occur, where they are printed with the summary.
	Scale *Bounds
	// N is zero if it is not known.
	N int
	// Doubt says why the numbers may not belong together.
	Doubt string
}

// Bounds are two ends as printed.
type Bounds struct {
	Low, High notation.Number
	// Allows is all that may lie between them, if they were cut off as ages are, and whichever way a dash or a comma is read.
	Allows stats.Range
}

func (b Bounds) String() string { return b.Low.String() + " to " + b.High.String() }

// boundsOf returns nil unless there is a reading.
func boundsOf(readings ...[2]notation.Number) *Bounds {
	if readings == nil {
		return nil
	}
	b := &Bounds{readings[0][0], readings[0][1], readings[0][0].Range()}
	for _, ends := range readings {
		b.Allows = b.Allows.Union(ends[0].LooseRange()).Union(ends[1].LooseRange())
	}
	return b
}

// All lists the summaries of a paper's prose, and then those of its tables.
func All(s *printed.Statistics) (all []Summary) {
	for _, passage := range s.Passages {
		if passage.Sheet == nil {
			all = append(all, inProse(passage)...)
		}
	}
	for _, t := range s.Sheets {
		all = append(all, InSheet(t)...)
	}
	return all
}

const (
	quartileWords = `(?:\bIQRs?\b|\bIQ range|inter-? ?quartile(?: ranges?| intervals?)?|\bquartiles\b|\bQ1 ?(?:[-,;]|to) ?Q3|\bP25 ?[-,;] ?P75|` +
		`25(?:th|%)?(?: percentile)? ?(?:[-,;]|to|and) ?75(?:th|%)(?: (?:per)?centiles?)?)`
	rangeWords = `(?:\branges?\b|\bmin(?:imum|\.)? ?(?:[-,;/]|to|and) ?max(?:imum)?\b)`
	sdWords    = `(?:\bS\.? ?D\b\.?|\bstd\b\.?(?: ?dev\w*\.?)?|standard deviations?)`
)

var (
	namesMean   = pattern.MustCompile(`(?i:\b(?:means?|averaged?)\b)|\bM ?[(±]|^M$`)
	namesMedian = pattern.MustCompile(`(?i)\b(?:medians?|mdn)\b`)
	derived     = pattern.MustCompile(`(?i)chang|differ|\bdiff\b|[Δδ]|delta|\bgain|improv|reduc|increas|decreas|declin|\bfall\b|\bdrop\b|adjusted|` +
		`estimated|marginal|` +
		`least.squares?|\bLS\b|imputed|weighted|standardi[sz]ed|normali[sz]ed|transformed|geometric|\blog|\b[tz][ -]?scores?|\bAUC\b|area under|\bratio\b|` +
		`centred|centered|\brank|\bslope|coefficient|\beffect\b`)
)

// IsDerived reports whether the values are changes, or have been through a model or a transformation, so that their scale no longer binds them.
func (s Summary) IsDerived() bool { return derived.MatchString(s.Name + " " + s.Setting) }

// In is the sentence or the row.
func (s Summary) In() prose.Sentence {
	if s.Sheet != nil {
		return s.Row.Sentence
	}
	return s.Passage.Sentence
}
