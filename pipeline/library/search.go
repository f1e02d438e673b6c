package library

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"paperaudit/internal/lists"
	"paperaudit/internal/suggest"
	"paperaudit/schemas"
)

// Found is what a filter finds.
type Found struct {
	// Papers are in order of score, highest first, and then of citekey.
	Papers []schemas.LibraryPaper
	// Scored is set when the filter's batch gave words to score by.
	Scored bool
	// Notes tell of conditions that may be slips.
	Notes []string
}

// Suggestions leaves out what a batch has already, and what shares no word with it.
func (f Found) Suggestions(batch string) []schemas.LibraryPaper {
	return slices.DeleteFunc(f.Papers, func(paper schemas.LibraryPaper) bool {
		return paper.Score == 0 || slices.Contains(paper.Batches, batch)
	})
}

// Search applies a filter to the catalogue.
func (v *View) Search(filter schemas.FilterSpec) (found Found, err error) {
	if err := checkYears(filter); err != nil {
		return found, err
	}
	found.Notes = v.doubts(filter)
	keywords, err := v.summaryKeywords()
	if err != nil {
		return found, err
	}
	var scorer *scorer
	if filter.SuggestFor != "" {
		if scorer, err = v.newScorer(filter.SuggestFor, keywords); err != nil {
			found.Notes = append(found.Notes, fmt.Sprintf("Nothing is suggested: %v", err))
		}
	}
	terms, batches := parseTerms(filter.Q), v.batchesByKey()
	for i := range v.Entries {
		entry := &v.Entries[i]
		if !passes(entry, filter) || !terms.match(entry, keywords[entry.Citekey]) {
			continue
		}
		paper := listed(entry, batches)
		if scorer != nil {
			paper.Score, paper.Matched = scorer.score(entry)
		}
		found.Papers = append(found.Papers, paper)
	}
	slices.SortStableFunc(found.Papers, func(a, b schemas.LibraryPaper) int { return cmp.Compare(b.Score, a.Score) })
	found.Scored = scorer != nil
	return found, nil
}

func checkYears(filter schemas.FilterSpec) error {
	if filter.YearTo != 0 && filter.YearFrom > filter.YearTo {
		return fmt.Errorf("no year is both from %d and up to %d; swap the two", filter.YearFrom, filter.YearTo)
	}
	return nil
}

func passes(entry *Entry, filter schemas.FilterSpec) bool {
	switch {
	case entry.Year < filter.YearFrom, filter.YearTo != 0 && (entry.Year == 0 || entry.Year > filter.YearTo),
		differ(filter.ItemType, cmp.Or(entry.ItemType, "document")), filter.OnlyWithPDF && namedPDF(entry) == "":
		return false
	}
	return len(filter.Collection) == 0 || slices.ContainsFunc(entry.Collections, func(path schemas.CollectionPath) bool {
		return slices.ContainsFunc(filter.Collection, func(name string) bool { return len(within(path, name)) > 0 })
	})
}

// within returns the part of a path that ends in the named collection, or nothing.
// The name may start with those of parents, as in "Methods/Trials", and with a slash for the top.
func within(path schemas.CollectionPath, name string) schemas.CollectionPath {
	for end := range path {
		for start := range end + 1 {
			if part := path[start : end+1].String(); part == name || start == 0 && "/"+part == name {
				return path[:end+1]
			}
		}
	}
	return nil
}

// Collection is a collection that holds papers, itself or below it.
type Collection struct {
	Path schemas.CollectionPath `json:"path"`
	// Papers counts those below it too.
	Papers int `json:"papers"`
}

// Collections lists the collections that hold papers, each after its parent.
func (c *Catalogue) Collections() (collections []Collection) {
	const separator = "\x00" // No name holds it, and it sorts first.
	counts := map[string]int{}
	for _, entry := range c.Entries {
		var holders []string
		for _, path := range entry.Collections {
			for end := range path {
				holders = append(holders, strings.Join(path[:end+1], separator))
			}
		}
		for _, holder := range distinct(holders) {
			counts[holder]++
		}
	}
	for _, holder := range slices.Sorted(maps.Keys(counts)) {
		collections = append(collections, Collection{strings.Split(holder, separator), counts[holder]})
	}
	return collections
}

// doubts names the collections and the item type that no entry has, and the names that several collections share.
func (c *Catalogue) doubts(filter schemas.FilterSpec) (notes []string) {
	if len(c.Entries) == 0 {
		return []string{"The catalogue is empty; `paperaudit library import FILE` fills it."}
	}
	collections := c.Collections()
	for _, name := range filter.Collection {
		var names, paths []string
		for _, collection := range collections {
			if names = append(names, collection.Path[len(collection.Path)-1]); len(within(collection.Path, name)) == len(collection.Path) {
				paths = append(paths, "/"+collection.Path.String())
			}
		}
		if len(paths) == 0 {
			notes = append(notes, fmt.Sprintf("No paper is in a collection %q. %s", name, suggest.Remedy(name, names, "`paperaudit library collections` lists them.")))
		} else if len(paths) > 1 {
			notes = append(notes, fmt.Sprintf("Several collections are called %q. For one alone, write its path: %s", name, strings.Join(paths, ", ")))
		}
	}
	types := distinct(lists.Map(c.Entries, func(entry Entry) string { return entry.ItemType }))
	if filter.ItemType != "" && !slices.Contains(types, filter.ItemType) {
		notes = append(notes, fmt.Sprintf("No paper has the type %q. %s", filter.ItemType,
			suggest.Remedy(filter.ItemType, types, "The catalogue has: "+strings.Join(types, ", ")+".")))
	}
	return notes
}

// shortWord is the most letters of a word that must stand alone, since as a part of others it is everywhere.
const shortWord = 2

// terms is a filter's text. It matches as one phrase, or else when each of its parts does.
type terms struct {
	literal, phrase string
	parts           []string
}

func parseTerms(q string) terms {
	t := terms{literal: strings.ToLower(strings.TrimSpace(q)), phrase: fold(q)}
	for i, span := range strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(q), `"`) {
		if quoted := i%2 == 1; quoted {
			t.parts = append(t.parts, fold(span))
			continue
		}
		// Punctuation binds: the parts of "phase-field" or of a DOI must stand together.
		for word := range strings.FieldsSeq(span) {
			if word = fold(word); word != "" && utf8.RuneCountInString(word) <= shortWord {
				word = " " + word + " "
			}
			t.parts = append(t.parts, word)
		}
	}
	return t
}

func (t terms) match(entry *Entry, keywords string) bool {
	if t.literal == "" {
		return true
	}
	text := strings.Join(slices.Concat([]string{entry.Citekey, entry.Title}, inverted(entry.Authors), inverted(entry.Editors), []string{keywords},
		entry.Tags, []string{entry.Abstract, entry.Venue, entry.DOI, entry.LongDOI}, entry.FormerKeys), " ")
	if t.phrase == "" {
		return strings.Contains(strings.ToLower(text), t.literal)
	}
	text = " " + fold(text) + " "
	return strings.Contains(text, t.phrase) || !slices.ContainsFunc(t.parts, func(part string) bool { return !strings.Contains(text, part) })
}
