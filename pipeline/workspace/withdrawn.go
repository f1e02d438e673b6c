package workspace

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/paths"
	"paperaudit/internal/textenc"
	"paperaudit/pipeline/workspace/match"
	"paperaudit/schemas"
)

// Mentions finds the names of withdrawn papers in what is about to go out.
type Mentions struct {
	// codes are ids, citekeys, DOIs and files, in lower case. titles are folded.
	codes, titles []string
}

// WithdrawnMentions leaves out each name that a paper which still stands has too, as a duplicate's title is.
func (c *Contents) WithdrawnMentions() (m Mentions) {
	standing := map[string]bool{"": true}
	codesOf := func(e schemas.RegistryEntry) []string {
		return strings.Split(strings.ToLower(strings.Join(append([]string{e.ID, e.Citekey, e.DOI, e.File}, e.FormerFiles...), "\n")), "\n")
	}
	withdrawn, titles := c.Withdrawn(), ""
	if len(withdrawn) == 0 {
		return m
	}
	for _, id := range c.IDs() {
		for _, code := range codesOf(c.Registry[id]) {
			standing[code] = true
		}
		titles += c.Registry[id].Title + " | "
	}
	titles = words.Fold(titles)
	for _, id := range withdrawn {
		entry := c.Registry[id]
		m.codes = append(m.codes, slices.DeleteFunc(codesOf(entry), func(code string) bool { return standing[code] })...)
		for _, title := range append([]string{entry.Title}, entry.FormerTitles...) {
			if title = words.Fold(title); !match.IsShort(title) && !strings.Contains(titles, title) {
				m.titles = append(m.titles, title)
			}
		}
	}
	return m
}

// None reports whether there is nothing to look for.
func (m Mentions) None() bool { return len(m.codes)+len(m.titles) == 0 }

// In reports whether a text names a withdrawn paper.
func (m Mentions) In(text string) bool {
	if m.None() {
		return false
	}
	text = strings.ToLower(textenc.Unescaped(text))
	folded := words.Fold(text)
	return slices.ContainsFunc(m.titles, func(title string) bool { return strings.Contains(folded, title) }) ||
		slices.ContainsFunc(m.codes, func(code string) bool { return codePattern(code).MatchString(text) })
}

// codePattern takes a plain word or number, such as "download" or "2020", for an id only in a path, a citation or a field for one.
func codePattern(code string) *regexp.Regexp {
	if strings.ContainsFunc(code, unicode.IsLetter) && strings.ContainsAny(code, "-./_0123456789") {
		return regexp.MustCompile(`(?:^|[^\w-])` + regexp.QuoteMeta(code) + `(?:$|[^\w-])`)
	}
	return regexp.MustCompile(`(?:(?:papers?|paper_id|key)": ?"|(?:papers|json|text|corrections|evidence)/|@)` + regexp.QuoteMeta(code) + `(?:$|[^\w-])`)
}

// SortOut keeps apart the diagnostics that name a withdrawn paper, or a private folder.
func (c *Contents) SortOut(diagnostics []schemas.Diagnostic) (public, private []schemas.Diagnostic) {
	if len(diagnostics) == 0 {
		return nil, nil
	}
	mentions, names := c.WithdrawnMentions(), c.PublicNames()
	private, public = lists.Split(diagnostics, func(d schemas.Diagnostic) bool {
		return mentions.In(d.File+" "+d.Message+" "+d.Remedy) || c.namesSubfolder(d, names)
	})
	return public, private
}

// SynthesisNamesWithdrawn reports whether the corpus synthesis names or cites a withdrawn paper.
func (c *Contents) SynthesisNamesWithdrawn() bool {
	synthesis, err := c.files.Read(paths.Corpus)
	return err == nil && (c.WithdrawnMentions().In(string(synthesis)) || c.citesWithdrawnAuthor(words.Fold(string(synthesis))))
}

// citesWithdrawnAuthor looks for "Quill et al.", "Quill and colleagues" or "Quill (2020)", unless a paper that stands has that first author too.
func (c *Contents) citesWithdrawnAuthor(folded string) bool {
	firstAuthor := func(id string) string {
		name, _, _ := strings.Cut(append(slices.Clone(c.Registry[id].Authors), "")[0], ",")
		name = words.Fold(name)
		return name[strings.LastIndexByte(name, ' ')+1:]
	}
	return slices.ContainsFunc(c.Withdrawn(), func(id string) bool {
		surname := firstAuthor(id)
		citation := regexp.MustCompile(`\b` + regexp.QuoteMeta(surname) + ` (?:et al|and (?:colleagues|\pL+ \d{4})|\d{4})\b`)
		return surname != "" && citation.MatchString(folded) && !slices.ContainsFunc(c.IDs(), func(other string) bool { return firstAuthor(other) == surname })
	})
}

// Stands reports whether the workspace has the paper, and has not withdrawn it.
func (c *Contents) Stands(id string) bool {
	return c.Registry[id].ID != "" && !c.Registry[id].Withdrawn
}
