package plaintext

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

var (
	yearLabel = pattern.MustCompile(`(?i)(?:©|copyright|published|year|date)\D{0,20}(?:\d{1,2} \pL+ )?((?:19|20)\d\d)\b`)
	// masthead matches the lines that a journal prints above a title.
	masthead = pattern.MustCompile(`(?i)https?:|www\.|\bdoi\b|\bjournal\b|\d[:–]\d|^(?:open access|(?:\pL+ ){0,2}(?:article|paper|report|protocol|review)|research)$`)
)

// titlePageLength is how many lines, or parts, a title page may have.
const titlePageLength = 60

// markedName matches a surname and the number of its affiliation.
var markedName = pattern.MustCompile(`\p{Lu}\pL*\p{Ll},? ?\d(?:[,*†‡ ]|$)`)

// printedHeader finds a byline, and the title above it. It serves text taken from
// a typeset page, where the title is seldom the first line.
func printedHeader(lines []line) schemas.Metadata {
	var texts []string
	for _, l := range lines[:min(len(lines), titlePageLength)] {
		text := words.Clean(l.text)
		if section := document.StandardHeading(text); section == schemas.SectionAbstract || section != schemas.SectionUnknown && document.IsBody(section) {
			break
		}
		texts = append(texts, text)
	}
	// A title in title case also reads as names, but has no affiliations.
	words := vocabulary(lines)
	if header := headerAt(texts, words, func(text string, names, others int) bool { return names > others && markedName.MatchString(text) }); header.Title != "" {
		return header
	}
	return headerAt(texts, words, func(_ string, names, others int) bool { return names > max(1, others) })
}

// headerAt reads the first byline that has a title above it.
func headerAt(texts []string, vocabulary document.Vocabulary, isByline func(text string, names, others int) bool) schemas.Metadata {
	const fewestWords = 3
	var run, title []string
	for i, text := range texts {
		names, others := document.SplitNames(text)
		switch {
		case title != nil && isByline(text, len(names), others):
			header := schemas.Metadata{Title: strings.TrimPrefix(vocabulary.Join(title), "Title: ")}
			for _, next := range texts[i:] {
				if names, others = document.SplitNames(next); len(names) <= others {
					break
				}
				header.Authors = append(header.Authors, names...)
			}
			return header
		case words.Letters(text) == "", masthead.MatchString(text), document.IsArticleType(text), document.IsImprint(text):
			run = nil
		default:
			if run = append(run, strings.TrimLeft(text, "# ")); len(strings.Fields(strings.Join(run, " "))) >= fewestWords &&
				(len(run) > 1 || title == nil || len(text) > len(title[0])) {
				title = run
			}
		}
	}
	return schemas.Metadata{}
}

// longestFrontPart, in bytes, is the length at which a paragraph is surely prose.
const longestFrontPart = 300

// frontLength counts the parts that make the title page. A snippet has none.
func frontLength(parts []Part) int {
	abstract := slices.IndexFunc(parts[:min(len(parts), titlePageLength)], func(p Part) bool {
		// A margin's "Open access" or "Funding" may come before the abstract.
		section := p.standard()
		return section != schemas.SectionUnknown && !document.IsStatement(section) || abstractLabel.MatchString(p.Text)
	})
	if abstract >= 0 && (parts[abstract].Level == 0 || document.StandardHeading(parts[abstract].Text) == schemas.SectionAbstract) {
		return abstract
	}
	if len(parts) < 2 || parts[0].ContentKind != schemas.KindParagraph || len(parts[0].Text) > longestFrontPart || document.IsCaption(parts[0].Text) ||
		strings.ContainsAny(parts[0].Text, "=<") || document.StandardHeading(parts[0].Text) != schemas.SectionUnknown {
		return 0
	}
	if parts[0].Level == 0 && strings.HasSuffix(parts[0].Text, ".") {
		return 0
	}
	for i, p := range parts[1:] {

		number, _ := document.SplitNumbering(p.Text)
		switch {
		case p.Level > 0 && (number != "" || document.StandardHeading(p.Text) != schemas.SectionUnknown), abstractLabel.MatchString(p.Text):
			return i + 1
		case document.IsByline(p.Text):
		case p.Level > 0, p.ContentKind != schemas.KindParagraph, len(p.Text) > longestFrontPart, strings.ContainsAny(p.Text, "=<%"), document.IsCaption(p.Text):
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
}
