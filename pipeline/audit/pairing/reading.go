package pairing

import (
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/schemas"
)

// reading is an item cut into the units that are compared.
type reading struct {
	Item
	quote, text sentence
	// statistics are a check's own, or those of the checks that an issue reports.
	statistics []statistic
	// inputs are the numbers that went into the arithmetic, by their label.
	inputs    map[string]figures
	complaint complaint
}

// statistic is one kind of arithmetic on some printed numbers.
type statistic struct {
	// kind is only letters, since analysts join its words as they like.
	kind    string
	figures figures
}

func statisticOf(kind, reported string) statistic {
	return statistic{words.Letters(kind), figuresOf(fold(reported))}
}

func read(item Item) reading {
	r := reading{Item: item, quote: readSentence(item.Quote), text: readSentence(item.Text), inputs: map[string]figures{}}
	for line := range strings.Lines(item.Inputs) {
		label, value, _ := strings.Cut(fold(line), labelEnd)
		r.inputs[label] = append(r.inputs[label], figuresOf(value)...)
	}
	for line := range strings.Lines(item.Checks) {
		kind, reported, _ := strings.Cut(line, labelEnd)
		r.statistics = append(r.statistics, statisticOf(kind, reported))
	}
	if item.Kind == schemas.TargetCheck {
		r.statistics = []statistic{statisticOf(item.Name, item.Text)}
	}
	if item.Kind == schemas.TargetIssue {
		r.complaint = complaintOf(r.text, readSentence(item.Name))
		r.complaint.slip = r.complaint.slip || item.Checks != ""
	}
	return r
}

// keys include one that any two items that can be the same have in common.
func (r reading) keys() []string {
	var keys []string
	for _, s := range r.statistics {
		keys = append(keys, s.figures...)
	}
	if r.Kind == schemas.TargetCheck && len(keys) > 0 {
		return keys
	}
	return slices.Concat(keys, r.quote.stems, r.text.stems, r.text.figures, []string{strings.Join(r.text.words, " ")})
}

// cutAlike shortens a quote or a statement if the other's is the part of it that may be published of a withheld paper.
func (r reading) cutAlike(other reading) reading {
	if r.Quote != other.Quote && schemas.ShortQuote(r.Quote) == other.Quote {
		r.quote = other.quote
	}
	if r.Text != other.Text && schemas.ShortQuote(r.Text) == other.Text {
		r.text = other.text
	}
	return r
}

func (r reading) hasQuote() bool { return len(r.quote.words) > 0 }

func (r reading) isRow() bool { return strings.Contains(r.Quote, "\t") }

// named are the figures of its quote that an issue is about; none if it does not say.
func (r reading) named() figures {
	if len(r.statistics) > 0 {
		return r.statistics[0].figures
	}
	inTitle := r.text.figures
	if r.counted() > 0 && len(inTitle) > 0 {
		inTitle = inTitle[1:]
	}
	return slices.DeleteFunc(slices.Clone(inTitle), func(figure string) bool { return !slices.Contains(r.quote.figures, figure) })
}

// counted is the number that a title such as "3 percentages do not match" starts with, or zero.
func (r reading) counted() int {
	first, _, _ := strings.Cut(r.Text, " ")
	count, _ := strconv.Atoi(first)
	return count
}
