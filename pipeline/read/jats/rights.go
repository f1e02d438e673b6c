package jats

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/rights"
)

// terms returns what the article's own permissions say. Those of a supplement or a figure stand deeper.
func terms(meta *node) (passages []rights.Passage) {
	var permissions []*node
	for _, n := range meta.Elements() {
		if n.Name == "permissions" {
			permissions = append(permissions, n.Elements()...)
		}
	}
	for _, n := range slices.Concat(meta.Elements(), permissions) {
		switch n.Name {
		case "copyright-statement":
			passages = append(passages, rights.At(rights.Imprint, textOf(n))...)
		case "license":
			passages = append(passages, licenceTerms(n, published(meta))...)
		}
	}
	return passages
}

func licenceTerms(licence *node, published string) (passages []rights.Passage) {
	place := rights.Imprint
	addresses := []string{licence.Attr("href")}
	for _, n := range append(licence.All("license_ref"), licence) {
		// No clock may decide, so a licence is in force if it was when the article came out.
		if start := n.Attr("start_date"); start[:min(len(start), len(isoDate))] > published || !isForArticle(n) {
			place = rights.Aside
		}
	}
	for _, n := range licence.Elements() {
		if n.Name == "license_ref" {
			addresses = append(addresses, textOf(n))
			continue
		}
		passages = append(passages, rights.Passage{Text: textOf(n), Place: place, IsLicence: true})
		for _, link := range n.All("ext-link", "uri") {
			addresses = append(addresses, link.Attr("href"))
		}
	}
	if passages == nil {
		passages = []rights.Passage{{Text: textOf(licence), Place: place, IsLicence: true}}
	}
	// An address is the licence of whatever the text begins by speaking of.
	opening, _, _ := strings.Cut(passages[0].Text, ". ")
	for _, address := range addresses {
		passages = append(passages, rights.Passage{Text: address, Place: place, Heading: opening})
	}
	return passages
}

// isForArticle is false for a licence that is marked as that of another version, or of a part.
func isForArticle(n *node) bool {
	use := strings.ToLower(n.Attr("specific-use") + " " + n.Attr("content-type") + " " + n.Attr("license-type"))
	isOther := func(word string) bool {
		return slices.Contains([]string{"am", "aam", "accepted", "preprint", "data", "metadata", "abstract", "supplement", "supplementary", "embargo"}, word)
	}
	return slices.Contains([]string{"", "vor"}, n.Attr("applies_to")) && !slices.ContainsFunc(words.Split(use), isOther)
}

const isoDate = "2006-01-02"

// published is the first day on which the article was surely out, as in [isoDate]; "" if it has no date.
func published(meta *node) string {
	var own, ofVolume []string
	for _, date := range meta.All("pub-date") {
		part := func(name string, missing int) int {
			if n, err := strconv.Atoi(textOf(date.Child(name))); err == nil {
				return n
			}
			return missing
		}
		day := fmt.Sprintf("%04d-%02d-%02d", part("year", 0), part("month", 12), part("day", 31))
		if date.Attr("pub-type") == "collection" || date.Attr("date-type") == "collection" {
			ofVolume = append(ofVolume, day)
		} else {
			own = append(own, day)
		}
	}
	slices.Sort(own)
	return cmp.Or(append(own, ofVolume...)...)
}
