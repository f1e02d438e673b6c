package plaintext

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

const (
	// LabelLevel is that of a structured abstract's parts, below every printed heading's.
	LabelLevel = deepestLevel - 1
	// shortestAbstract is in bytes.
	shortestAbstract = 400
	// longestAbstract is in bytes. It tells an abstract's labelled parts from the paper's sections.
	longestAbstract = 5000
)

// withAbstract nests the labels of a structured abstract under it. A typeset
// paper that prints no heading for its abstract gets one.
func withAbstract(parts []Part, typeset bool) []Part {
	opening := parts[:min(len(parts), 2*titlePageLength)]
	if at := slices.IndexFunc(opening, func(p Part) bool { return p.standard() == schemas.SectionAbstract }); at >= 0 {
		nestLabels(parts[at+1:])
		return parts
	}
	body := slices.IndexFunc(opening, func(p Part) bool { return p.standard() == schemas.SectionIntroduction })
	if !typeset || body < 0 || slices.ContainsFunc(parts[:body], func(p Part) bool { return abstractLabel.MatchString(p.Text) }) {
		return parts
	}
	best, length := -1, shortestAbstract
	for i, p := range parts[:body] {
		if p.ContentKind == schemas.KindParagraph && len(p.Text) > length && isProse(p.Text) && !document.IsImprint(p.Text) {
			best, length = i, len(p.Text)
		}
	}
	if best < 0 {
		return parts
	}
	heading := Part{Block: schemas.Block{Text: document.AbstractTitle}, Level: 1}
	return slices.Concat(parts[:best], parts[best+1:body], []Part{heading, parts[best]}, parts[body:])
}

// isProse tells sentences from lists of names and addresses, in which most words have capitals.
func isProse(text string) bool {
	parts := strings.Fields(text)
	return 2*lists.Count(parts, words.StartsLower) > len(parts)
}

// nestLabels lowers the headings that follow "Abstract", if they soon reach a conclusion and the paper then begins.
func nestLabels(parts []Part) {
	length, concluded := 0, false
	for i, p := range parts {
		if concluded && p.standard() == schemas.SectionIntroduction {
			for n := range parts[:i] {
				if section := parts[n].standard(); parts[n].Level > 0 && document.IsBody(section) {
					parts[n].Level = LabelLevel
				}
			}
			return
		}
		concluded = concluded || p.standard() == schemas.SectionConclusion
		if length += len(p.Text); length > longestAbstract {
			return
		}
	}
}
