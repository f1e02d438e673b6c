// Package cited reads a paper's list of references, and finds the sentences that cite each.
package cited

import (
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Reference is an entry of the list.
type Reference struct {
	Block *schemas.Block
	// Number is the one that it is listed under, or zero. Text is without it.
	Number  int
	Text    string
	CitedIn []prose.Sentence
}

// References lists a paper's references in order.
func References(paper *schemas.Paper) (references []Reference) {
	for i := range paper.Blocks {
		if block := &paper.Blocks[i]; block.ContentKind == schemas.KindReference && block.Text != "" {
			number, text := SplitNumber(block.Text)
			references = append(references, Reference{Block: block, Number: number, Text: text})
		}
	}
	if len(references) > 0 {
		addCitations(paper, references)
	}
	return references
}

var (
	// Year matches one of publication, and captures it without the letter of "2020a".
	Year       = pattern.MustCompile(`\b((?:1[6-9]|20)\d\d)[a-z]?\b`)
	listNumber = pattern.MustCompile(`^(?:[\[(](\d{1,4})[\])]|(\d{1,3})(?:[.)–-]|\s))\s*`)
	// selfCitation is the paper's own DOI and title, which some journals print straight after the last reference.
	selfCitation = pattern.MustCompile(`(?i)(?:doi:\S+\s*)?(?:how to )?cite this (?:article|paper).*`)
)

// longestReference, in bytes, holds a consortium's list of authors. It bounds the work on a list that was read as one block.
const longestReference = 3000

// SplitNumber parts a printed reference into the number that it is listed under, or zero, and its own text.
func SplitNumber(printed string) (number int, text string) {
	text = selfCitation.ReplaceAllString(strings.ToValidUTF8(printed[:min(len(printed), longestReference)], ""), "")
	if match := listNumber.FindStringSubmatch(text); match != nil && !document.HasDOIPrefix(text[:min(len(text), len("10.123456789/"))]) {
		number, _ = strconv.Atoi(match[1] + match[2])
		text = text[len(match[0]):]
	}
	return number, text
}

// firstAuthorEnd follows the first author's family name in every style: "Smith J, ", "Smith, J.", "Jo Smith and".
var firstAuthorEnd = pattern.MustCompile(`[,;&(:]|\sand\s|\set al\b|\d|$`)

// FirstAuthor returns the start of a reference, up to the end of the first name in it.
func FirstAuthor(byline string) string { return byline[:firstAuthorEnd.FindStringIndex(byline)[0]] }
