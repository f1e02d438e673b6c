package header

import (
	"regexp"
	"slices"
	"strings"

	"paperaudit/pipeline/internal/document"
)

// journalName is a capitalised name, perhaps abbreviated, or one like "eLife".
const journalName = `(\p{Ll}{0,3}\p{Lu}[\pL&.:' -]{2,70}?)`

var (
	// citationLines match a journal's name by what stands after it, the surest first.
	citationLines = []*regexp.Regexp{
		regexp.MustCompile(`\((?:19|20)\d\d\), ` + journalName + `, DOI`),
		regexp.MustCompile(`^(?:.*(?:et al\.?,?|/) |.* Publishing Corporation |\d+ )?` + journalName + `[,.]? ?(?:\| )?(?:\(?(?:19|20)\d\d\)?[,;]? ?(?:[Vv]ol|VOL|\d|\|)|\d+ ?\((?:19|20)\d\d\)|[Vv](?:ol|olume)?\.? ?\d|\d+ ?\(\d+\)|\d+: ?e?\d)`),
		regexp.MustCompile(`^` + journalName + ` (?:\| (?:www|https?|DOI)|\d+ [a-z]+\.(?:org|com)$)`),
		regexp.MustCompile(`\b(\p{Ll}+[Rr][Xx]iv)(?: preprint|:)`),
	}
	notJournal = regexp.MustCompile(`(?i)^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b|` +
		`received|accepted|published|copyright|volume|citation|et al|page|article|regist`)
)

// longestCitationLine is in bytes.
const longestCitationLine = 200

// journal reads the journal's name from the running heads and the first page.
func journal(printed Printed, front []string) string {
	for _, pattern := range citationLines {
		for _, text := range slices.Concat(printed.Furniture, front) {
			if len(text) > longestCitationLine {
				continue
			}
			match := pattern.FindStringSubmatch(text)
			if match != nil && !notJournal.MatchString(match[1]) {
				return withoutAuthors(match[1], printed.Authors)
			}
		}
	}
	// A running head that is neither the title nor the authors, and is on the first page too, is the journal.
	own, page := document.Letters(printed.Title+strings.Join(printed.Authors, "")), document.Letters(strings.Join(front, ""))
	for _, head := range printed.Furniture {
		name := strings.Trim(head, "0123456789 |")
		if letters := document.Letters(name); len(letters) > 3 && !strings.ContainsAny(name, "0123456789/:,") && !notJournal.MatchString(name) &&
			!strings.Contains(own, letters) && strings.Contains(page, letters) && withoutAuthors(name, printed.Authors) == name {
			return name
		}
	}
	return ""
}

// withoutAuthors drops the surnames that a running head puts before the journal.
func withoutAuthors(name string, authors []string) string {
	for _, author := range authors {
		surname := author[strings.LastIndexByte(author, ' ')+1:]
		if _, after, found := strings.Cut(name, surname); found && len(surname) > 1 && (after == "" || after[0] == ' ' || after[0] == '.') {
			name = after
		}
	}
	return strings.TrimLeft(strings.TrimSpace(name), ". ")
}
