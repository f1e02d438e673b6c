package exports

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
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
		return oneLine(text)
	}
	for range 2 { // Some publishers escape twice.
		text = entity.ReplaceAllStringFunc(text, html.UnescapeString)
	}
	text = scriptTag.ReplaceAllStringFunc(text, func(element string) string {
		match := scriptTag.FindStringSubmatch(element)
		inner := inlineTag.ReplaceAllString(match[2], "")
		if strings.EqualFold(match[1], "sup") {
			return words.Superscript(inner)
		}
		return words.Subscript(inner)
	})
	return oneLine(inlineTag.ReplaceAllString(blockTag.ReplaceAllString(text, " "), ""))
}

// oneLine changes no character that shows: a title stays as its owner typed it, and scripts keep the joiners that they need.
func oneLine(text string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) || strings.ContainsRune("\u00ad\u200b\ufeff", r) {
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(wording.OneLine(visible))
}

func tidyKey(key string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, key))
}

func tidyTags(tags []string) []string {
	return lists.SortedSet(lists.Filter(lists.Map(tags, plain), func(tag string) bool { return tag != "" }))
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
