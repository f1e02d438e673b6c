package schemas

import "slices"

// ReviewQuestion is what a reviewer asks of each paper. Each list holds wordings of one thing.
type ReviewQuestion struct {
	Name       string   `json:"name,omitempty"`
	Exposure   []string `json:"exposure"`
	Comparator []string `json:"comparator"`
	Outcome    []string `json:"outcome"`
	Population string   `json:"population,omitempty"`
	// Time is such as "12 weeks". Without one, a paper answers for its primary time point, else its last.
	Time string `json:"time,omitempty"`
}

// Answers is what the papers say to a question. Each paper is in one of the two lists.
type Answers struct {
	Question   ReviewQuestion `json:"question"`
	Rows       []AnswerRow    `json:"rows"`
	Unanswered []NoAnswer     `json:"unanswered"`
}

// AnswerRow is one paper's answer.
type AnswerRow struct {
	Paper string `json:"paper"`
	// Outcome and Time are in the paper's words.
	Outcome string `json:"outcome"`
	Time    string `json:"time,omitempty"`
	// Change is set where the means are of changes from baseline.
	Change bool `json:"change,omitempty"`
	// OverTime is set where the comparator is an earlier period. Such a row is never pooled.
	OverTime bool `json:"over_time,omitempty"`
	// Model names the language model that read the numbers, where the rules found none.
	Model      string     `json:"model,omitempty"`
	Exposure   ArmNumbers `json:"exposure"`
	Comparator ArmNumbers `json:"comparator"`
	// Effect is as printed, and is of the exposure against the comparator.
	Effect *Effect `json:"effect"`
	// Quotes are the rows and sentences that the numbers come from.
	Quotes []AnswerQuote `json:"quotes"`
	// OtherTimes are those at which the paper gives the same outcome.
	OtherTimes []string `json:"other_times,omitempty"`
	// Notes say what to know before pooling the row.
	Notes []string `json:"notes,omitempty"`
}

// IsSourced reports whether each source of a stored row leads to one of its quotes.
func (r AnswerRow) IsSourced() bool {
	return !slices.ContainsFunc(slices.Concat(r.Exposure.Sources, r.Comparator.Sources), func(s NumberSource) bool { return s.Quote >= len(r.Quotes) })
}

// ArmNumbers is one arm's events and size, or its mean, SD and size. What the paper does not give is nil.
type ArmNumbers struct {
	// Name is in the paper's words.
	Name   string   `json:"name"`
	Events *int     `json:"events"`
	N      *int     `json:"n"`
	Mean   *float64 `json:"mean"`
	SD     *float64 `json:"sd"`
	// Sources has an entry for each number, and several for one that combines arms.
	Sources []NumberSource `json:"sources"`
}

// IsWhole reports whether the numbers are enough to pool.
func (a ArmNumbers) IsWhole() bool {
	return a.N != nil && (a.Events != nil || a.Mean != nil && a.SD != nil)
}

// NumberSource leads from a number to the paper's words.
type NumberSource struct {
	// Field is "events", "n", "mean" or "sd".
	Field string `json:"field"`
	// Quote is an index into the row's quotes.
	Quote int `json:"quote"`
	// Derived says how the number was worked out. It is empty for one that is printed with the result.
	Derived string `json:"derived,omitempty"`
}

// AnswerQuote is a sentence, or a table's row with the place of one cell in it.
type AnswerQuote struct {
	Location Location `json:"location"`
	Quote    string   `json:"quote"`
}

// NoAnswer is a paper that has no row, with the reason.
type NoAnswer struct {
	Paper  string         `json:"paper"`
	Reason NoAnswerReason `json:"reason"`
	// Detail is the reason in words.
	Detail string `json:"detail"`
}

// NoAnswerReason is why a paper has no row. It says what was not found, never that the paper lacks it.
type NoAnswerReason string

// The reasons.
const (
	NoAnswerNotRead      NoAnswerReason = "not_read"
	NoAnswerDuplicate    NoAnswerReason = "duplicate"
	NoAnswerRetracted    NoAnswerReason = "retracted"
	NoAnswerNotAStudy    NoAnswerReason = "not_primary_research"
	NoAnswerNoPopulation NoAnswerReason = "no_such_population"
	NoAnswerNoArm        NoAnswerReason = "no_such_arm"
	NoAnswerNoOutcome    NoAnswerReason = "no_such_outcome"
	NoAnswerNoTime       NoAnswerReason = "no_such_time"
	NoAnswerOnlyMedians  NoAnswerReason = "only_medians"
	NoAnswerWithinArm    NoAnswerReason = "only_within_one_arm"
	NoAnswerNoNumbers    NoAnswerReason = "no_numbers"
	NoAnswerExcluded     NoAnswerReason = "excluded"
	NoAnswerAmbiguous    NoAnswerReason = "ambiguous"
)
