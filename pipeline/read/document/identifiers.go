package document

import (
	"strings"

	"paperaudit/internal/lang/pattern"
)

var (
	doiPrefix = pattern.MustCompile(`(?i)^(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:\s*)+`)
	doiInText = pattern.MustCompile(`\b10\.\d{4,9}/[^\s"“”|]+`)
	brokenDOI = pattern.MustCompile(`\b10\. ?(\d{4,9}) ?/ ?`)
)

// MendDOIs closes the spaces that a line break or letter-spacing left in the prefix of a DOI.
func MendDOIs(text string) string { return brokenDOI.ReplaceAllString(text, "10.$1/") }

// HasDOIPrefix reports whether text holds the start of a DOI, broken or not.
func HasDOIPrefix(text string) bool { return brokenDOI.MatchString(text) }

// NormaliseDOI drops a resolver's address or a "doi:" label, and lower-cases the rest.
func NormaliseDOI(doi string) string {
	return strings.ToLower(strings.TrimSpace(doiPrefix.ReplaceAllString(strings.TrimSpace(doi), "")))
}

// FindDOIs returns the normalised DOIs in text, without the punctuation that follows them.
func FindDOIs(text string) []string {
	found := doiInText.FindAllString(text, -1)
	for i, doi := range found {
		doi = strings.TrimRight(doi, ".,;:]'’>")
		if strings.Count(doi, ")") > strings.Count(doi, "(") {
			doi = strings.TrimRight(doi[:strings.LastIndexByte(doi, ')')], ".")
		}
		found[i] = NormaliseDOI(doi)
	}
	return found
}

// WithDOI adds to a reference that prints no DOI the one that its markup holds, if any.
func WithDOI(reference, doi string) string {
	if doi == "" || HasDOIPrefix(reference) {
		return reference
	}
	return reference + " doi:" + doi
}

// Citation writes raised numbers that cite references, so that they touch no word or number before them.
func Citation(numbers string) string {
	return " [" + strings.ReplaceAll(strings.Trim(numbers, "[]() "), ", ", ",") + "]"
}
