package webcheck

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
)

// Identifier names a paper. Exactly one field is set.
type Identifier struct{ DOI, PMID, PMCID string }

func (id Identifier) String() string {
	if id.PMID != "" {
		return "PMID " + id.PMID
	}
	return id.DOI + id.PMCID
}

var (
	// spacedLabel stands before an identifier as a word of its own.
	spacedLabel = pattern.MustCompile(`(?i)\b(doi|pmid|pmcid|pmc|pubmed(?: id)?)\s*[:#=]?\s+`)
	// nextInList is a comma or a semicolon that starts another identifier. A DOI may hold either.
	nextInList = pattern.MustCompile(`(?i)[,;](10\.\d{4,9}/|pm|doi|https?:|\d{6,9}\b)`)
	pmcidForm  = pattern.MustCompile(`(?i)(?:(?:^|/)(?:pmcid:)?pmc[:/]?|^pmcid:|/pmc/articles/)0*([1-9]\d{0,8})(?:\.\d+)?(?:$|[/?#])`)
	pmidForm   = pattern.MustCompile(`(?i)(?:^|^(?:pmid|pubmed(?: id)?):?|pubmed(?:\.ncbi\.nlm\.nih\.gov|\.gov)?/(?:\?term=)?|/med/)0*([1-9]\d{0,8})(?:$|/$|/?[?#])`)
	// pageOfDOI is what a publisher's address adds after the DOI.
	pageOfDOI = pattern.MustCompile(`(?i)(?:/(?:full|abstract|fulltext(?:\.html)?|e?pdf|html|meta)|\.full|\.pdf)*/?$`)
)

// ParseIdentifiers reads DOIs, PMIDs and PMCIDs as people paste them: bare, labelled, listed or in addresses. Each is returned once.
func ParseIdentifiers(text string) (ids []Identifier, err error) {
	text = strings.NewReplacer("–", "-", "‐", "-", "‑", "-", "−", "-").Replace(words.Clean(text))
	text = nextInList.ReplaceAllString(spacedLabel.ReplaceAllStringFunc(text, func(label string) string {
		return strings.Fields(spacedLabel.FindStringSubmatch(label)[1])[0] + ":"
	}), " $1")
	for word := range strings.FieldsSeq(text) {
		bare := strings.TrimRight(strings.TrimLeft(word, `<[("'“‘`), `.,;>]"'”’`)
		if bare == "" {
			continue
		}
		id := parseIdentifier(bare)
		if id == (Identifier{}) {
			return nil, fmt.Errorf("%.80q is no DOI, PMID or PMCID; they look like 10.5555/demo.2021.014, 12345678 and PMC1234567", word)
		}
		ids = lists.AppendNew(ids, id)
	}
	if ids == nil {
		return nil, errors.New("name a paper by its DOI, PMID or PMCID")
	}
	return ids, nil
}

func parseIdentifier(word string) Identifier {
	plain := word
	if !strings.HasPrefix(document.NormaliseDOI(word), "10.") || strings.Contains(word, "doi.org/") {
		plain, _, _ = strings.Cut(plain, "#")
		// The DOI is in the path or in one parameter.
		parts := strings.FieldsFunc(plain, func(r rune) bool { return r == '?' || r == '&' })
		if i := slices.IndexFunc(parts, func(part string) bool { return strings.Contains(part, "10.") }); i >= 0 {
			plain = pageOfDOI.ReplaceAllString(parts[i], "")
		}
	}
	if unescaped, err := url.PathUnescape(plain); err == nil {
		plain = unescaped
	}
	if dois := document.FindDOIs(plain); len(dois) > 0 {
		return Identifier{DOI: dois[0]}
	}
	word = strings.TrimRight(word, ").")
	if match := pmcidForm.FindStringSubmatch(word); match != nil {
		return Identifier{PMCID: "PMC" + match[1]}
	}
	if match := pmidForm.FindStringSubmatch(word); match != nil {
		return Identifier{PMID: match[1]}
	}
	return Identifier{}
}
