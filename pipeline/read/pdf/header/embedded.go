package header

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"html"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/read/document"
	"paperaudit/pipeline/read/rights"
	"paperaudit/schemas"
)

// junkTitle matches what typesetting programs leave in place of a title.
var junkTitle = pattern.MustCompile(`(?i)^(?:untitled|microsoft word|doi:)|\.(?:docx?|pdf|dvi|tex|indd|qxd|fm|rtf)$|\d+\.\.\d+|^\S*$`)

// Embedded reads what a PDF declares about itself, in its XMP packet and its
// information dictionary. Any of it may be stale or belong to a template.
func Embedded(info map[string]string, xmp []byte) schemas.Metadata {
	properties := readXMP(xmp)
	first := func(names ...string) string {
		for _, name := range names {
			if values := properties[name]; len(values) > 0 {
				return values[0]
			}
		}
		return ""
	}
	meta := schemas.Metadata{
		Journal: first("publicationName"),
		Year:    firstYear(first("coverDate", "publicationDate", "coverDisplayDate")),
	}
	for _, title := range []string{first("title"), info["Title"]} {
		if title = words.Clean(html.UnescapeString(title)); meta.Title == "" && !junkTitle.MatchString(title) {
			meta.Title = title
		}
	}
	meta.Authors = creators(cmp.Or(strings.Join(properties["creator"], ";"), info["Author"]))
	if dois := document.FindDOIs(strings.Join([]string{first("doi"), first("identifier"), info["doi"], info["Subject"], info["Title"]}, " ")); len(dois) > 0 {
		meta.DOI = dois[0]
	}
	return meta
}

// Terms returns what a PDF's XMP packet declares about its rights.
func Terms(xmp []byte) []rights.Passage {
	properties := readXMP(xmp)
	return rights.At(rights.Imprint, slices.Concat(properties["rights"], properties["UsageTerms"], properties["license"], properties["WebStatement"])...)
}

// creators reads a list of names. Where semicolons part them, a comma follows a surname.
func creators(list string) []string {
	entries := strings.Split(list, ";")
	for i, entry := range entries {
		if surname, given, inverted := strings.Cut(entry, ","); inverted && len(entries) > 1 {
			entries[i] = given + " " + surname
		}
	}
	names, _ := document.SplitNames(strings.Join(entries, ";"))
	return names
}

// readXMP lists the values of each property, by its name without a namespace.
// A damaged packet gives what precedes the damage.
func readXMP(packet []byte) map[string][]string {
	properties := map[string][]string{}
	add := func(name, value string) {
		if value = words.Clean(value); value != "" {
			properties[name] = append(properties[name], value)
		}
	}
	decoder := xml.NewDecoder(bytes.NewReader(packet))
	decoder.Strict = false
	property := ""
	for {
		token, err := decoder.Token()
		if err != nil {
			return properties
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !strings.Contains(token.Name.Space, "rdf") {
				property = token.Name.Local
			}
			for _, attr := range token.Attr {
				if attr.Name.Local == "resource" {
					add(property, attr.Value)
				} else if attr.Name.Space != "xmlns" {
					add(attr.Name.Local, attr.Value)
				}
			}
		case xml.CharData:
			add(property, string(token))
		}
	}
}
