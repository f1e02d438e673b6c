// Package observed lists each group's own numbers in a paper's tables and sentences, with the words that label them.
//
// It does not say which label is the arm and which the outcome. That depends on what is asked.
package observed

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/compared"
	"paperaudit/schemas"
)

// Form is what a figure gives.
type Form int

// The forms.
const (
	None Form = iota
	// Count may have a percentage, and Percent has no count.
	Count
	Percent
	Mean
	Median
	// CountOrMean is "12 (30)", which only the group's size can settle.
	CountOrMean
)

// Figure is what is printed of one group.
type Figure struct {
	Form Form
	// Value is the count, the percentage, the mean or the median.
	Value notation.Number
	// Beside is a count's percentage or a mean's spread, or nil.
	Beside *notation.Number
	Spread compared.Spread
	// Interval is a mean's confidence interval, or nil.
	Interval *notation.Estimate
	// N is zero unless a size is printed with the figure or heads it. OwnN is set in the first case.
	N    int
	OwnN bool
	// In is where the figure stands, SpreadIn its spread or interval, and SizeIn its size.
	In, SpreadIn, SizeIn Place
}

// Place is a sentence, or a row with the location of one cell.
type Place struct {
	prose.Sentence
	At schemas.Location
}

// IsCounted reports whether the figure is of how many had an outcome.
func (f Figure) IsCounted() bool { return f.Form == Count || f.Form == Percent }

var (
	namesMean   = cue.Of(`mean|means|average|sd|sem|lsm, standard deviation*|error*, m sd|se`)
	namesMedian = cue.Of(`median|medians|mdn|iqr|interquartile|geometric|quartile*`)
	namesCount  = pattern.MustCompile(`(?i)\b(?:n|no\.?|number|frequency)s?(?: of \pL+)?,? ?[(\[,;/—-]? ?(?:%|percent|proportion)|\bn ?/ ?N\b|% ?\((?:n|` +
		`no\.?)\)`)
)

// formIn takes the word of the first label that names any form. One that names several says nothing.
func formIn(labels ...string) Form {
	for _, label := range labels {
		text := cue.Split(label)
		switch mean, median, count := namesMean.In(text), namesMedian.In(text), namesCount.MatchString(label); {
		case median && !count && (!mean || text.At(0) == "geometric"):
			return Median
		case mean && !median && !count:
			return Mean
		case count && !mean && !median:
			return Count
		case mean || median:
			return None
		}
	}
	return None
}
