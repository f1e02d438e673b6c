// Package header settles a paper's title, authors, DOI, journal and
// year. What is printed is trusted over what the file declares, and each
// fills the other's gaps.
package header

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Printed is what the pages show.
type Printed struct {
	Title   string
	Authors []string
	// Furniture is the text of the running heads, once for each page that has it.
	Furniture []string
	Blocks    []schemas.Block
}

// Merge returns the header for which the pages and the file's declarations speak together.
func Merge(printed Printed, embedded schemas.Metadata) schemas.Metadata {
	var front, notes []string
	for _, block := range printed.Blocks {
		switch {
		case block.SectionType == schemas.SectionFrontMatter, block.SectionType == schemas.SectionAbstract:
			front = append(front, block.Text)
		case strings.Contains(block.Text, "©"), citeAs.MatchString(block.Text):
			notes = append(notes, block.Text)
		case block.ContentKind == schemas.KindReference, block.ContentKind == schemas.KindTable:
		case block.ContentKind == schemas.KindMetadata, !document.IsBody(block.SectionType):
			notes = append(notes, block.Text)
		}
	}
	meta := schemas.Metadata{
		Title:    cmp.Or(printed.Title, embedded.Title),
		Authors:  printed.Authors,
		Abstract: document.AbstractText(printed.Blocks),
		DOI:      ownDOI(embedded.DOI, printed.Furniture, front, notes),
		Journal:  journal(embedded.Journal, printed, front),
		Year:     cmp.Or(year(printed.Furniture, front), embedded.Year),
	}
	// The declared title has the same words in their own case, and without the page's line breaks.
	if words.Letters(embedded.Title) == words.Letters(meta.Title) && words.IsCapitals(meta.Title) {
		meta.Title = embedded.Title
	}
	page := words.Letters(strings.Join(front, ""))
	unprinted := func(name string) bool { return !strings.Contains(page, words.Letters(name)) }
	if len(embedded.Authors) > len(meta.Authors) && !slices.ContainsFunc(embedded.Authors, unprinted) {
		meta.Authors = embedded.Authors
	}
	return meta
}

var (
	// runOnDOI matches a sentence that follows a DOI without a space.
	runOnDOI = pattern.MustCompile(`(\d)[.;]([Tt]h(?:is|e) )`)
	citeAs   = pattern.MustCompile(`(?i)cite this (?:article|paper)|please cite|^citation|^como citar`)
)

// ownDOI tells the paper's DOI from those of its data, its figures and the works it cites.
func ownDOI(declared string, furniture, front, notes []string) string {
	var candidates []string
	votes := map[string]int{}
	vote := func(text string, weight int) {
		for _, doi := range document.FindDOIs(runOnDOI.ReplaceAllString(document.MendDOIs(text), "$1 $2")) {
			if votes[doi] == 0 {
				candidates = append(candidates, doi)
			}
			votes[doi] += weight
		}
	}
	vote(declared, 5)
	for _, text := range furniture {
		vote(text, 3)
	}
	for _, text := range front {
		// A DOI on a line of its own, or in the suggested citation, is the paper's.
		if len(strings.Fields(text)) <= 12 || citeAs.MatchString(text) {
			vote(text, 2)
		}
		vote(text, 1)
	}
	for _, text := range notes {
		// The suggested citation may have been read as the tail of the last reference.
		if at := citeAs.FindStringIndex(text); at != nil {
			before := strings.Fields(text[:at[0]])
			vote(strings.Join(append(before[max(0, len(before)-1):], text[at[0]:]), " "), 2)
		}
	}
	best := ""
	for _, doi := range candidates {
		if votes[doi] > votes[best] {
			best = doi
		}
	}
	return best
}

var (
	anyYear = pattern.MustCompile(`(?:^|[\s(,©])((?:19|20)\d\d)(?:$|[\s),;:]|\.(?:\s|$)|-[01]\d\b)`)
	// datedBy are the phrases that date a paper, the surest first.
	datedBy = []*pattern.Pattern{
		pattern.MustCompile(`(?i)\b(?:published|posted|available online|publicado)\b.{0,30}`),
		pattern.MustCompile(`(?i)(?:©|copyright).{0,40}`),
		pattern.MustCompile(`(?i)\b(?:accepted|aceito|proceedings)\b.{0,120}`),
	}
)

// year prefers the running head's, which is the year that the paper is cited by.
func year(furniture, front []string) schemas.OptionalInt {
	for _, head := range furniture {
		if found := firstYear(head); found != 0 && !strings.Contains(strings.ToLower(head), "download") {
			return found
		}
	}
	page := strings.Join(front, " ")
	for _, expression := range datedBy {
		for _, phrase := range expression.FindAllString(page, -1) {
			if found := firstYear(phrase); found != 0 {
				return found
			}
		}
	}
	return 0
}

func firstYear(text string) schemas.OptionalInt {
	match := anyYear.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	found, _ := strconv.Atoi(match[1]) // The expression admits only digits.
	return schemas.OptionalInt(found)
}
