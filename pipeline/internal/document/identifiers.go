package document

import (
	"strings"

	"paperaudit/pipeline/internal/pattern"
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

var (
	licenceAddress = pattern.MustCompile(`creativecommons\.org/(?:licenses/(by(?:-?n[cd]|-?sa)*)|publicdomain/zero)(?:/(\d\.\d))?`)
	licenceName    = pattern.MustCompile(`\b(?:creative commons (?:licen[cs]e )?(?:attribution|atribuicao|atribucion)|cc by)\b` +
		`((?: (?:non ?commercial|no ?deriv\w*|share ?alike|nc|nd|sa|licen[cs]e|cc by))*)(?: (\d) (\d)\b)?`)
)

// FindLicence names the Creative Commons licence that text grants, such as "CC BY-NC 4.0", or returns "".
func FindLicence(text string) string {
	addresses := licenceAddress.FindAllStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), "")), -1)
	for _, match := range addresses {
		if match[1] != "" {
			return licence(match[1], match[2])
		}
	}
	folded := Fold(text)
	if match := licenceName.FindStringSubmatch(folded); match != nil {
		terms := strings.NewReplacer("noncommercial", "nc", "commercial", "nc", "deriv", "nd", "alike", "sa", "licence", "").Replace(match[1])
		return licence(terms, strings.Trim(match[2]+"."+match[3], "."))
	}
	// A waiver comes last, since articles under CC BY often add one for their data.
	if len(addresses) > 0 || strings.Contains(folded, "creative commons cc0") || strings.Contains(folded, "cc0 1 0") {
		return "CC0 1.0"
	}
	return ""
}

func licence(terms, version string) string {
	parts := []string{"CC BY"}
	for _, term := range []string{"nc", "nd", "sa"} {
		if strings.Contains(terms, term) {
			parts = append(parts, strings.ToUpper(term))
		}
	}
	return strings.TrimSpace(strings.Join(parts, "-") + " " + version)
}
