package schemas

import (
	"slices"
	"strconv"
	"strings"
)

// SiteQuestion is a [[question]] of the settings.
type SiteQuestion struct {
	// ID is made of the name, and names the question's files.
	ID         string        `toml:"-"`
	Name       string        `toml:"name"`
	Exposure   []string      `toml:"exposure"`
	Comparator []string      `toml:"comparator"`
	Outcome    []string      `toml:"outcome"`
	Population string        `toml:"population"`
	Time       string        `toml:"time"`
	Measure    EffectMeasure `toml:"measure"`
}

// Asked is all of the question that a paper's reply depends on.
func (q SiteQuestion) Asked() ReviewQuestion {
	return ReviewQuestion{Exposure: q.Exposure, Comparator: q.Comparator, Outcome: q.Outcome, Population: q.Population, Time: q.Time}
}

// Includes reports whether another question has only wordings of this one.
func (q SiteQuestion) Includes(other ReviewQuestion) bool {
	within := func(ours, theirs []string) bool {
		return !slices.ContainsFunc(theirs, func(wording string) bool {
			return !slices.ContainsFunc(ours, func(own string) bool { return strings.EqualFold(own, wording) })
		})
	}
	return within(q.Exposure, other.Exposure) && within(q.Comparator, other.Comparator) && within(q.Outcome, other.Outcome) &&
		strings.EqualFold(q.Population, other.Population) && strings.EqualFold(q.Time, other.Time)
}

// Reply is what one paper says to a question.
type Reply struct {
	// Key is the SHA-256 of what was asked, with the synonyms.
	Key string `json:"key"`
	// Row is nil if there is no answer, and Why then gives the reason.
	Row   *AnswerRow `json:"row"`
	Why   string     `json:"why,omitempty"`
	Trial Trial      `json:"trial"`
	// Anchors place the row's quotes, in their order.
	Anchors []Anchor `json:"anchors"`
}

// PaperAnswer is a reply in an audit, after corrections.
type PaperAnswer struct {
	Question SiteQuestion
	Reply
	// Barred is set for a duplicate or a retracted paper, which no correction can give a row.
	Barred bool
}

// AnswerFields name what a correction can mend in an answer.
func AnswerFields() (fields []string) {
	for _, arm := range []string{"exposure.", "comparator."} {
		fields = append(fields, arm+"events", arm+"n", arm+"mean", arm+"sd")
	}
	return append(fields, "units", "design")
}

// Number writes the arm's "events", "n", "mean" or "sd". It is empty for one that the arm lacks.
func (a ArmNumbers) Number(field string) string {
	if count := map[string]*int{"events": a.Events, "n": a.N}[field]; count != nil {
		return strconv.Itoa(*count)
	}
	if value := map[string]*float64{"mean": a.Mean, "sd": a.SD}[field]; value != nil {
		return strconv.FormatFloat(*value, 'f', -1, 64)
	}
	return ""
}
