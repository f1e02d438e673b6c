package plaintext

import (
	"regexp"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/document"
	"paperaudit/schemas"
)

var (
	yearLabel = regexp.MustCompile(`(?i)(?:©|copyright|published|year|date)\D{0,20}(?:\d{1,2} \pL+ )?((?:19|20)\d\d)\b`)
	// masthead matches the lines that a journal prints above a title.
	masthead = regexp.MustCompile(`(?i)https?:|www\.|\bdoi\b|\bjournal\b|\d[:–]\d|^(?:open access|(?:\pL+ ){0,2}(?:article|paper|report|protocol|review)|research)$`)
)

// titlePageLength is how many lines, or parts, a title page may have.
const titlePageLength = 60

// printedHeader finds a byline of several names, and the title above it. It
// serves text taken from a typeset page, where the title is seldom the first line.
func printedHeader(lines []line) schemas.Metadata {
	var header schemas.Metadata
	var run, title []string
	for _, l := range lines[:min(len(lines), titlePageLength)] {
		text := document.Clean(l.text)
		names, others := document.SplitNames(text)
		switch {
		case len(names) > max(1, others) && title != nil, header.Authors != nil && len(names) > others:
			header.Authors = append(header.Authors, names...)
		case header.Authors != nil || document.StandardHeading(text) != schemas.SectionUnknown:
			if header.Authors != nil {
				header.Title = strings.TrimPrefix(vocabulary(lines).Join(title), "Title: ")
			}
			return header
		case text == "", isRule(text), masthead.MatchString(text):
			run = nil
		default:
			if run = append(run, strings.TrimLeft(text, "# ")); len(run) > 1 || title == nil || len(text) > len(title[0]) {
				title = run
			}
		}
	}
	return schemas.Metadata{}
}

// longestFrontPart, in bytes, is the length at which a paragraph is surely prose.
const longestFrontPart = 300

// frontLength counts the parts that make the title page. A snippet has none.
func frontLength(parts []part) int {
	abstract := slices.IndexFunc(parts[:min(len(parts), titlePageLength)], func(p part) bool {
		return p.level > 0 && document.StandardHeading(p.Text) != schemas.SectionUnknown || abstractLabel.MatchString(p.Text)
	})
	if abstract >= 0 && (parts[abstract].level == 0 || document.StandardHeading(parts[abstract].Text) == schemas.SectionAbstract) {
		return abstract
	}
	if len(parts) < 2 || parts[0].ContentKind != schemas.KindParagraph || len(parts[0].Text) > longestFrontPart || document.IsCaption(parts[0].Text) ||
		strings.ContainsAny(parts[0].Text, "=<") || document.StandardHeading(parts[0].Text) != schemas.SectionUnknown {
		return 0
	}
	if parts[0].level == 0 && strings.HasSuffix(parts[0].Text, ".") {
		return 0
	}
	for i, p := range parts[1:] {
		names, others := document.SplitNames(p.Text)
		number, _ := document.SplitNumbering(p.Text)
		switch {
		case p.level > 0 && (number != "" || document.StandardHeading(p.Text) != schemas.SectionUnknown), abstractLabel.MatchString(p.Text):
			return i + 1
		case len(names) > others:
		case p.level > 0, p.ContentKind != schemas.KindParagraph, len(p.Text) > longestFrontPart, strings.ContainsAny(p.Text, "=<%"), document.IsCaption(p.Text):
			return i + 1
		}
	}
	return 1
}

// readFrontPart takes what it can from the title page's part at that position.
func readFrontPart(header *schemas.Metadata, text string, position int) {
	if position == 0 && header.Title == "" {
		header.Title = strings.TrimPrefix(text, "Title: ")
		return
	}
	if names, others := document.SplitNames(text); header.Authors == nil && len(names) > others && text != header.Title {
		header.Authors = names
	}
	if dois := document.FindDOIs(text); header.DOI == "" && len(dois) > 0 {
		header.DOI = dois[0]
	}
	if journal, found := strings.CutPrefix(text, "Journal: "); found {
		header.Journal = journal
	}
	if match := yearLabel.FindStringSubmatch(text); header.Year == 0 && match != nil {
		setField(header, "year", match[1])
	}
	if header.Licence == "" {
		header.Licence = document.FindLicence(text)
	}
}
