package typeset

import (
	"fmt"
	"strconv"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

var citationKey = pattern.MustCompile(`^[\pL\pN_][\pL\pN_:./+-]*$`)

// IsKey reports whether a citation key can stand in Markdown, LaTeX and BibTeX alike.
func IsKey(key string) bool { return citationKey.MatchString(key) }

// BibTeX writes an entry for each work, whose key must pass [IsKey].
func BibTeX(works []schemas.PoolCitation) string { return each(works, "\n", bibEntry) }

func bibEntry(work schemas.PoolCitation) string {
	kind, year := "misc", ""
	if work.Venue != "" {
		kind = "article"
	}
	if work.Year != 0 {
		year = strconv.Itoa(work.Year)
	}
	// Styles print these two as they are, so they cannot be escaped.
	verbatim := strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C", " ", "%20")
	var entry strings.Builder
	fmt.Fprintf(&entry, "@%s{%s,\n", kind, work.Key)
	for _, field := range [][2]string{
		{"author", each(work.Authors, " and ", bibName)},
		{"title", "{" + latexText(work.Title) + "}"}, // The inner braces keep its capitals.
		{"journal", latexText(work.Venue)},
		{"year", year},
		{"doi", verbatim.Replace(oneLine(work.DOI))},
		{"url", verbatim.Replace(oneLine(work.URL))},
		{"note", latexText(doiNote(work))}, // The standard styles print no doi field.
	} {
		if field[1] != "" {
			fmt.Fprintf(&entry, "  %s = {%s},\n", field[0], field[1])
		}
	}
	return entry.String() + "}\n"
}

// bibName shields a name that BibTeX would split in two or refuse, as that of a group may be.
func bibName(name string) string {
	text := latexText(name)
	if strings.Contains(strings.ToLower(" "+text+" "), " and ") || strings.Count(text, ",") > 1 || strings.HasSuffix(text, ",") {
		return "{" + text + "}"
	}
	return hyphenInName.ReplaceAllString(text, "{-}$1")
}

// hyphenInName is one that BibTeX would drop, taking the rest of "Hong-xiang" for a particle like "von".
var hyphenInName = pattern.MustCompile(`-(\p{Ll})`)
