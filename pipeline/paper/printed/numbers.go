package printed

import (
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

// aside is a citation or a pointer to a table, which is none of a sentence's own numbers.
var aside = pattern.MustCompile(`\[[\d,; -]+\]|(?i:\b(?:table|figure|fig\.?) S?\d+)`)

var unsignedNumber = pattern.MustCompile(notation.Unsigned)

// Numbers lists the sizes of a text's numbers, and the text before, between and after them.
func Numbers(text notation.Text) (numbers []notation.Number, between []string) {
	plain := aside.ReplaceAllString(text.Plain, "")
	from := 0
	for _, at := range unsignedNumber.FindAllStringIndex(plain, -1) {
		number, _ := notation.ParseNumber(plain[at[0]:at[1]], text.DecimalComma)
		numbers, between, from = append(numbers, number), append(between, plain[from:at[0]]), at[1]
	}
	return numbers, append(between, plain[from:])
}

var noCountAfter = pattern.MustCompile(`^(?:-| ?%| (?:hour|day|week|month|year)s?\b| m?[gl]\b)`)

// Counts lists a text's whole numbers that may be bases: no percentages, times or parts of names.
func Counts(text string) (counts []int) {
	numbers, between := Numbers(notation.Normalise(strings.ReplaceAll(text, "\t", " | ")))
	for i, number := range numbers {
		isYear := len(number.Text) == len("2000") && number.Value > 1900 && number.Value < 2100 && !strings.HasSuffix(between[i], "= ")
		if number.IsWhole() && !isYear && !noCountAfter.MatchString(between[i+1]) && !strings.HasSuffix(between[i], "-") {
			counts = append(counts, int(number.Value))
		}
	}
	return counts
}

var timeOrSize = pattern.MustCompile(`(?i)\d+[ -](?:hour|day|week|month|year|patient|participant)|\b(?:day|week|month|year|model|study) \d+|\bn ?= ?\d+`)

// LooseNumbers lists the passage's numbers that belong to none of its intervals and terms, and are no times or sizes.
func (p *Passage) LooseNumbers() []notation.Number {
	plain := []byte(p.Normal.Plain)
	blank := func(span notation.Span) { copy(plain[span.Start:span.End], strings.Repeat(" ", span.End-span.Start)) }
	for _, v := range p.Intervals {
		blank(v.Span)
	}
	for _, report := range p.Reports {
		for _, term := range report.Terms {
			if report.P != nil {
				blank(term.Span)
			}
		}
	}
	numbers, _ := Numbers(notation.Text{Plain: timeOrSize.ReplaceAllString(string(plain), ""), DecimalComma: p.Normal.DecimalComma})
	return numbers
}

// Mentions reports whether a text has a count, in digits or in words.
func Mentions(raw string, count int) bool {
	text := cue.Split(raw)
	for at := range text.Words {
		if found, _ := notation.CountAt(text, at); found == count {
			return true
		}
	}
	return false
}
