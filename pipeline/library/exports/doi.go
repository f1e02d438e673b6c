package exports

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"paperaudit/pipeline/read/document"
)

var (
	// anyDOI allows the prefixes that are too rare to look for in prose.
	anyDOI   = regexp.MustCompile(`^10\.[\d.]+/\S+$`)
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
	found := document.FindDOIs(text)
	if whole := document.NormaliseDOI(text); len(found) == 0 && anyDOI.MatchString(whole) {
		return []string{whole}
	}
	return found
}

// unescaped undoes percent-encoding, where that is what the text has.
func unescaped(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}
