package header

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
)

// journalName is a capitalised name, perhaps abbreviated, or one like "eLife".
const journalName = `(\p{Ll}{0,3}\p{Lu}(?:\d+\p{Lu})?[\pL&.:' -]{2,70}?)`

var (
	// citationLines match a journal's name by what stands after it, the surest first.
	citationLines = []*pattern.Pattern{
		pattern.MustCompile(`\((?:19|20)\d\d\), ` + journalName + `, DOI`),
		pattern.MustCompile(`^(?:.*(?:et al\.?,?|/) |.* Publishing Corporation |\d+ )?` + journalName + `[,.]? ?(?:\| )?(?:\(?(?:19|20)\d\d\)?[,;]? ?(?:[Vv]ol|VOL|\d|\|)|\d+ ?\((?:19|20)\d\d\)|[Vv](?:ol|olume)?\.? ?\d|\d+ ?\(\d+\)|\d+: ?e?\d)`),
		pattern.MustCompile(`^` + journalName + ` (?:\| (?:www|https?|DOI)|\d+ [a-z]+\.(?:org|com)$)`),
		pattern.MustCompile(`\b(\p{Ll}+[Rr][Xx]iv)(?: preprint|:)`),
		pattern.MustCompile(`^(?:\S+\.(?:org|com) )?` + journalName + `(?:, \pL+,)? (?:\| \d+:|10\.\d{4}|v\. ?\d|\d+: ?e?\d|\d+/\d+ \d{4};)`),
		pattern.MustCompile(`^(?:.* et al\. )?((?:Proceedings of|\pL+ Workshop Proceedings)[^,]*?),? (?:pages )?\d+[–-]\d`),
	}
	// shortTitle matches a running title in capitals, where the journal shares its line.
	shortTitle = pattern.MustCompile(`^(?:\p{Lu}[\p{Lu}:,'’-]* ){3,}(\p{Lu}\p{Ll})`)
	// suggestedCitation matches the journal between the title and the volume.
	suggestedCitation = pattern.MustCompile(`[.?] (\p{Lu}[\pL&: -]{2,60}),? \d+(?:\(\d+\))?[,:] e?\d`)
	publisher         = pattern.MustCompile(`(?i)\bpublish(?:ing|ers)\b`)
	notJournal        = pattern.MustCompile(`(?i)^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b|` +
		`^doi|received|accepted|published|copyright|volume|citation|et al|page|article|regist`)
)

// longestCitationLine is in bytes.
const longestCitationLine = 200

// journal settles the journal's name. One in capitals is given as the first page spells it, if it does.
func journal(declared string, printed Printed, front []string) string {
	if declared != "" && !publisher.MatchString(declared) {
		return declared
	}
	name := printedJournal(printed, front)
	for _, text := range front {
		if words.IsCapitals(name) && strings.EqualFold(text, name) {
			name = text
		}
	}
	return name
}

// printedJournal reads the journal's name from the running heads and the first page.
func printedJournal(printed Printed, front []string) string {
	for _, expression := range citationLines {
		for _, text := range slices.Concat(printed.Furniture, front) {
			if len(text) > longestCitationLine {
				continue
			}
			match := expression.FindStringSubmatch(text)
			if match != nil && !notJournal.MatchString(match[1]) && !publisher.MatchString(match[1]) {
				return withoutAuthors(match[1], printed.Authors)
			}
		}
	}
	for _, text := range front {
		if match := suggestedCitation.FindStringSubmatch(text); match != nil && (citeAs.MatchString(text) || document.FindDOIs(text) != nil) &&
			!notJournal.MatchString(match[1]) {
			return match[1]
		}
	}
	// A running head that is neither the title nor the authors, and is on the first page too or says so, is the journal.
	own, page := words.Letters(printed.Title+strings.Join(printed.Authors, "")), words.Letters(strings.Join(front, ""))
	for _, head := range printed.Furniture {
		name := shortTitle.ReplaceAllString(strings.Trim(head, "0123456789 |"), "$1")
		if letters := words.Letters(name); len(letters) > 3 && !strings.ContainsAny(name, "0123456789/,") && !notJournal.MatchString(name) &&
			!strings.Contains(own, letters) && (strings.Contains(page, letters) || strings.Contains(letters, "journal")) &&
			withoutAuthors(name, printed.Authors) == name {
			return name
		}
	}
	return ""
}

// withoutAuthors drops the surnames that a running head puts before the journal.
func withoutAuthors(name string, authors []string) string {
	for _, author := range authors {
		surname := author[strings.LastIndexByte(author, ' ')+1:]
		if len(name) > len(surname) && strings.EqualFold(name[:len(surname)], surname) {
			surname = name[:len(surname)] // The byline may be in capitals.
		}
		if _, after, found := strings.Cut(name, surname); found && len(surname) > 1 && (after == "" || after[0] == ' ' || after[0] == '.') {
			name = after
		}
	}
	return strings.TrimLeft(strings.TrimSpace(name), ". ")
}
