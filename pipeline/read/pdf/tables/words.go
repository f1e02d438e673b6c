package tables

import (
	"strings"
	"unicode"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
)

var (
	plainNumber = pattern.MustCompile(`^[<>≤≥~−–+$€£-]? ?[.·]?\d[\d.,·]*%?[*∗†‡]*$`)
	listMarker  = pattern.MustCompile(`^(?:[•▪◦●►■]|\d{1,2}[.)])$`)
	// citedYear ends the name of a study.
	citedYear = pattern.MustCompile(`^\((?:19|20)\d\d[a-z]?\)`)
	// connectives may stand between the numbers of one value.
	connectives = pattern.MustCompile(`\^[\pL,]+|\bto\b|\d[eE][−+-]?\d`)
)

func isPlainNumber(text string) bool { return plainNumber.MatchString(text) }

// isNumeric reports whether text is a value, such as "12 (40%)" or "0.5 to 1.1", and not a label.
func isNumeric(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit) &&
		(!strings.ContainsFunc(text, unicode.IsLetter) || !strings.ContainsFunc(connectives.ReplaceAllString(text, ""), unicode.IsLetter))
}

// isValue reports whether text is a number, or what stands in for a missing one.
func isValue(text string) bool {
	switch strings.ToLower(strings.TrimRight(text, "*†‡")) {
	case "na", "n/a", "n.a.", "ns", "n.s.", "nd", "n.d.", "nr", "ref", "ref.", "reference":
		return true
	}
	return isDash(text) || isNumeric(text) && !listMarker.MatchString(text)
}

func isDash(text string) bool { return text == "-" || text == "–" || text == "—" || text == "−" }

func (p *phrase) isMostlyNumbers() bool {
	balance := 0
	for _, w := range p.words {
		for i := w.start; i < w.end; i++ {
			if r := p.page.Glyphs[i].Rune; unicode.IsDigit(r) {
				balance++
			} else if unicode.IsLetter(r) {
				balance--
			}
		}
	}
	return balance > 0
}

func closes(text string) bool { return notation.OpenBrackets(text) < 0 }

// isOpen reports whether a cell's text cannot end as it does.
func isOpen(text string) bool {
	if notation.OpenBrackets(text) > 0 {
		return true
	}
	last := text[strings.LastIndexByte(text, ' ')+1:]
	if last == text && !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return false // A dash for a missing value.
	}
	switch last {
	case "to", "and", "or", "of", "the", "in", "with", "for", "by", "vs", "vs.", "from", "at", "on", "per", "&", "+":
		return last != text
	}
	return strings.TrimRight(last, ",;±/=×") != last || len(last) > 3 && strings.TrimRight(last, "-–") != last
}
