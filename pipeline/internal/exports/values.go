package exports

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paperaudit/pipeline/internal/document"
	"paperaudit/schemas"
)

// Only known tags are markup, so that "List<T>" and "a<b and c>d" stay.
var (
	scriptTag = regexp.MustCompile(`(?i)<(?:jats:)?(sup|sub|inf)>(.*?)</(?:jats:)?(?:sup|sub|inf)>`)
	blockTag  = regexp.MustCompile(`(?i)</?(?:jats:)?(?:p|br|div|h\d|li|ul|ol|sec|title)` + tagEnd)
	inlineTag = regexp.MustCompile(`(?i)</?(?:[ibua]|em|strong|span|sc|scp|tt|su[bp]|font|italic|bold|small|(?:jats|mml):[\w-]+)` + tagEnd)
	entity    = regexp.MustCompile(`&#?\w+;`)
)

const tagEnd = `(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>`

// plain is text without the HTML that managers allow in it and publishers leave in it.
func plain(text string) string {
	if !strings.ContainsAny(text, "<&") {
		return document.Clean(text)
	}
	for range 2 { // Some publishers escape twice.
		text = entity.ReplaceAllStringFunc(text, html.UnescapeString)
	}
	text = scriptTag.ReplaceAllStringFunc(text, func(element string) string {
		match := scriptTag.FindStringSubmatch(element)
		inner := inlineTag.ReplaceAllString(match[2], "")
		if strings.EqualFold(match[1], "sup") {
			return document.Superscript(inner)
		}
		return document.Subscript(inner)
	})
	return document.Clean(inlineTag.ReplaceAllString(blockTag.ReplaceAllString(text, " "), ""))
}

func tidyKey(key string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, key))
}

func tidyTags(tags []string) (tidy []string) {
	for _, tag := range tags {
		if tag = plain(tag); tag != "" {
			tidy = append(tidy, tag)
		}
	}
	slices.Sort(tidy)
	return slices.Compact(tidy)
}

// SortedCollections puts collections in order, each once.
func SortedCollections(collections []schemas.CollectionPath) []schemas.CollectionPath {
	slices.SortFunc(collections, slices.Compare)
	return slices.CompactFunc(collections, slices.Equal)
}

// noted returns the value of the first line of the form "label: value".
func noted(notes string, labels ...string) string {
	for line := range strings.Lines(notes) {
		if label, value, _ := strings.Cut(line, ":"); slices.Contains(labels, strings.ToLower(strings.TrimSpace(label))) {
			return tidyKey(value)
		}
	}
	return ""
}

var (
	// A year stands alone, as in "22-26 June 2015" and "c2015a", or starts a date such as 20150622.
	yearInDate = regexp.MustCompile(`(?:^|\D)(1\d{3}|2[01]\d\d)(?:\D|$|[01]\d(?:[0-3]\d)?(?:\D|$))`)
	earlyYear  = regexp.MustCompile(`^(\d{3})$`)
)

func firstYear(dates []string) schemas.OptionalInt {
	for _, date := range dates {
		for _, pattern := range []*regexp.Regexp{yearInDate, earlyYear} {
			if match := pattern.FindStringSubmatch(date); match != nil {
				year, _ := strconv.Atoi(match[1])
				return schemas.OptionalInt(year)
			}
		}
	}
	return 0
}

var (
	shortDOI = regexp.MustCompile(`(?i)(?:^|doi\.org/|doi:?\s*)(10/[a-z0-9]+)\.?(?:\s|$)`)
	// A DOI in a note counts only at the start of a line, or under its label. After "Erratum in" it is another paper's.
	notedDOI  = regexp.MustCompile(`(?im)(?:^|[;.,]\s+)(?:\{:)?(?:(?:short|tex\.)?doi\b\W*|https?://(?:dx\.)?doi\.org/)\S+|^10\.\d{4,9}/\S+$`)
	otherWork = regexp.MustCompile(`(?i)\b(?:errat\w+|correction|corrigendum|retract\w+|comments? (?:in|on)|update (?:in|of)|see|references|cf)\b`)
	// Publishers' addresses hold the DOI under /doi/, /article/ or /chapter/, and then perhaps the page's name.
	doiInAddress = regexp.MustCompile(`(?i)(?:doi[.-]org[^/]*/|/doi/(?:[a-z]+/)?|/(?:articles?|chapter|book)/|[?&](?:id|doi)=)(10\.\d{4,9}/[^?#&\s]+)`)
	pageOfDOI    = regexp.MustCompile(`(?i)(?:/(?:abstract|full|fulltext\.html|pdf|epdf|html|meta|summary)|\.pdf)?/?$`)
	// Oxford's addresses put an article's number and name after its DOI.
	pathAfterDOI = regexp.MustCompile(`^https?://academic\.oup\.com/`)
)

// findDOI returns the first DOI in the fields that are meant for one, in notes or
// in addresses. If that is a short one, long is the first that is not.
func findDOI(fields []string, notes string, urls []string) (doi, long string) {
	var found []string
	for _, field := range fields {
		found = append(found, doisIn(field)...)
	}
	for line := range strings.Lines(notes) {
		if at := notedDOI.FindStringIndex(strings.TrimSpace(line)); at != nil && !otherWork.MatchString(line) {
			found = append(found, doisIn(strings.TrimRight(strings.TrimSpace(line)[at[0]:at[1]], "}"))...)
		}
	}
	for _, address := range urls {
		if match := doiInAddress.FindStringSubmatch(unescaped(address)); match != nil && !pathAfterDOI.MatchString(address) {
			found = append(found, doisIn(pageOfDOI.ReplaceAllString(match[1], ""))...)
		}
	}
	doi = cmp.Or(found...)
	isLong := func(doi string) bool { return !strings.HasPrefix(doi, "10/") }
	if at := slices.IndexFunc(found, isLong); at > 0 {
		long = found[at]
	}
	return doi, long
}

func doisIn(text string) []string {
	text = unescaped(entity.ReplaceAllStringFunc(strings.TrimSpace(text), html.UnescapeString))
	if match := shortDOI.FindStringSubmatch(text); match != nil {
		return []string{strings.ToLower(match[1])}
	}
	return document.FindDOIs(text)
}

// unescaped undoes percent-encoding, where that is what the text has.
func unescaped(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

var (
	webAddress = regexp.MustCompile(`(?i)^(?:https?|ftp)://`)
	fileURL    = regexp.MustCompile(`(?i)^file:(?://localhost|//)?`)
	// A drive follows a slash in a file URL.
	slashedDrive = regexp.MustCompile(`^/([A-Za-z]:[/\\])`)
)

// pdfAttachments keeps the files that are named as PDFs, as paths.
func pdfAttachments(files []string) (attachments []schemas.Attachment) {
	seen := map[string]bool{}
	for _, file := range files {
		if file = strings.TrimSpace(file); fileURL.MatchString(file) {
			file = slashedDrive.ReplaceAllString(unescaped(fileURL.ReplaceAllString(file, "")), "$1")
		}
		// These stand for EndNote's folder of PDFs, and for Zotero's base and storage folders.
		for _, prefix := range []string{"internal-pdf://", "attachments:", "storage:"} {
			file = strings.TrimPrefix(file, prefix)
		}
		if isPDFName(file) && !webAddress.MatchString(file) && !seen[file] {
			attachments, seen[file] = append(attachments, schemas.Attachment{Path: file}), true
		}
	}
	return attachments
}

func isPDFName(file string) bool { return strings.HasSuffix(strings.ToLower(file), ".pdf") }
