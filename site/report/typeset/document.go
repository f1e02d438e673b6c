// Package typeset writes one document as Markdown or as LaTeX, with its charts and references.
//
// Every string in a [Document] is plain text, and may be a paper's. Markup comes only from this package.
package typeset

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// Document lies one folder below report/, as drafts and exports do.
type Document struct {
	Title string
	// Preface stands under the title.
	Preface  string
	Sections []Section
	// Works are those that may be cited, by key.
	Works map[string]schemas.PoolCitation
}

// Section is a heading and what follows it.
type Section struct {
	Title  string
	Blocks []Block
}

// Block is a subheading, a paragraph, a list and a figure, in that order. Any may be absent.
type Block struct {
	Heading   string
	Paragraph []Statement
	List      []Statement
	Figure    *Chart
}

// Statement is a sentence or a few, with the works that they cite and the id of their ledger claim, if any.
type Statement struct {
	Text  string
	Cites []Cite
	Claim string
}

// Cite is a work, and its page if that is known.
type Cite struct {
	Key  string
	Page int
}

// Statements lists a section's statements in order.
func (s Section) Statements() (all []Statement) {
	for _, block := range s.Blocks {
		all = append(append(all, block.Paragraph...), block.List...)
	}
	return all
}

// cited lists the works in the order in which they are first cited.
func (d Document) cited() (works []schemas.PoolCitation) {
	seen := map[string]bool{}
	for _, section := range d.Sections {
		for _, statement := range section.Statements() {
			for _, cite := range statement.Cites {
				if !seen[cite.Key] {
					seen[cite.Key], works = true, append(works, d.Works[cite.Key])
				}
			}
		}
	}
	return works
}

// oneLine drops what does not print, and joins the lines, so that no text can open a block of its own.
func oneLine(text string) string {
	visible := strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(wording.OneLine(visible))
}

// FullStop ends a text as a sentence, unless it is empty or already does so.
func FullStop(text string) string {
	text = strings.TrimSpace(text)
	if bare := strings.TrimRight(text, `”’"`); bare == "" || strings.ContainsAny(bare[len(bare)-1:], ".?!") {
		return text
	}
	return text + "."
}

func each[T any](items []T, separator string, write func(T) string) string {
	return strings.Join(lists.Map(items, write), separator)
}

// paragraphs joins the parts that are not empty with blank lines.
func paragraphs(parts ...string) string { return wording.Join("\n\n", parts...) }
