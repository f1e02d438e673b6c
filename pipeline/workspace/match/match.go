// Package match tells whether two headers are those of one paper, and finds the catalogue entry that a file belongs to.
//
// A wrong match would publish one paper's faults under another's authors, so
// anything short of certain is handed back as candidates for a person to choose from.
package match

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

const (
	// minTitleWords keeps titles such as "Editorial" or "A reply" from deciding anything.
	minTitleWords = 4
	// alikeTitles is the share of words that two titles have in common when one lacks a subtitle or was misread.
	alikeTitles   = 0.6
	maxCandidates = 3
)

// companion matches the titles of documents that print another paper's DOI.
var companion = pattern.MustCompile(`^(supplement(ary|al)?|supporting information|online appendix|appendix|errat(um|a)|corrigendum|correction|retraction|` +
	`comment(ary)? on|(authors? (s )?)?reply|letter (to|regarding))\b`)

// Result is what matching one file came to.
type Result struct {
	// Entry is nil unless the match is sure.
	Entry *schemas.CatalogueEntry
	// Reason says what the match rests on, or why there is none.
	Reason string
	// Candidates are the entries that a doubtful file may be, likeliest first.
	Candidates []*schemas.CatalogueEntry
}

// Index looks entries up.
type Index struct {
	entries        []schemas.CatalogueEntry
	byDOI, byTitle map[string][]*schemas.CatalogueEntry
}

// NewIndex indexes entries, and returns pointers into them.
func NewIndex(entries []schemas.CatalogueEntry) *Index {
	x := &Index{entries, map[string][]*schemas.CatalogueEntry{}, map[string][]*schemas.CatalogueEntry{}}
	for i := range entries {
		entry := &entries[i]
		doi, title := entry.RegisteredDOI(), titleKey(entry.Title)
		x.byDOI[doi], x.byTitle[title] = append(x.byDOI[doi], entry), append(x.byTitle[title], entry)
	}
	delete(x.byDOI, "")
	delete(x.byTitle, "")
	return x
}

// titleKey ignores spaces too, since a PDF breaks words where a catalogue does not.
func titleKey(title string) string { return words.Compact(title) }

// Find matches a file that someone has offered as one of the catalogue's papers.
func (x *Index) Find(header schemas.Header) Result {
	result := x.exact(header)
	if result.Reason == "" {
		result = Result{Reason: "no entry has its DOI or its title", Candidates: x.alike(header.Title)}
	}
	return result
}

// Recognise is for a file that nobody has offered. It asks for more than [Index.Find]: the titles must agree as well. It returns nil in doubt.
func (x *Index) Recognise(header schemas.Header) *schemas.CatalogueEntry {
	if entry := x.exact(header).Entry; entry != nil && (header.Title == "" || TitlesAgree(header.Title, entry.Title)) {
		return entry
	}
	return nil
}

// exact has no reason when neither the DOI nor the title is in the catalogue.
func (x *Index) exact(header schemas.Header) Result {
	doi := document.NormaliseDOI(header.DOI)
	withDOI, withTitle := x.byDOI[doi], x.byTitle[titleKey(header.Title)]
	withBoth := slices.DeleteFunc(slices.Clone(withDOI), func(entry *schemas.CatalogueEntry) bool { return !slices.Contains(withTitle, entry) })
	doubt := func(reason string, candidates ...[]*schemas.CatalogueEntry) Result {
		return Result{Reason: reason, Candidates: slices.Concat(candidates...)}
	}
	switch {
	case len(withBoth) == 1:
		return Result{Entry: withBoth[0], Reason: "DOI"}
	case len(withDOI) > 1:
		return doubt("several entries have its DOI", withDOI)
	case len(withDOI) == 1 && len(withTitle) > 0:
		return doubt("its DOI is that of one entry and its title that of another", withDOI, withTitle)
	case len(withDOI) == 1 && isCompanion(header.Title) && !isCompanion(withDOI[0].Title):
		return doubt("it prints the entry's DOI, but looks like a supplement or a notice", withDOI)
	case len(withDOI) == 1:
		return Result{Entry: withDOI[0], Reason: "DOI"}
	case len(withTitle) == 0:
		return Result{}
	case len(withTitle) > 1:
		return doubt("several entries have its title", withTitle)
	case doi != "" && withTitle[0].RegisteredDOI() != "":
		return doubt("the title is the same but the DOI is not, as with a preprint", withTitle)
	case IsShort(header.Title):
		return doubt("the title is too short to go by", withTitle)
	}
	return Result{Entry: withTitle[0], Reason: "title"}
}

// IsShort reports whether a title is too short to go by. It counts letters too, for the scripts that have no spaces.
func IsShort(title string) bool {
	const bytesPerWord = 10
	folded := words.Fold(title)
	return len(strings.Fields(folded)) < minTitleWords && len(folded) < minTitleWords*bytesPerWord
}

func (x *Index) alike(title string) (found []*schemas.CatalogueEntry) {
	words, shares := wordsOf(title), map[*schemas.CatalogueEntry]float64{}
	for i := range x.entries {
		if share := commonShare(words, wordsOf(x.entries[i].Title)); share >= alikeTitles {
			found, shares[&x.entries[i]] = append(found, &x.entries[i]), share
		}
	}
	slices.SortStableFunc(found, func(a, b *schemas.CatalogueEntry) int { return cmp.Compare(shares[b], shares[a]) })
	return lists.First(found, maxCandidates)
}

// TitlesAgree reports whether two titles could be those of one paper.
func TitlesAgree(a, b string) bool {
	keyA, keyB := titleKey(a), titleKey(b)
	return keyA != "" && keyB != "" && (strings.HasPrefix(keyA, keyB) || strings.HasPrefix(keyB, keyA)) || commonShare(wordsOf(a), wordsOf(b)) >= alikeTitles
}

func wordsOf(title string) []string {
	return slices.Compact(slices.Sorted(strings.FieldsSeq(words.Fold(title))))
}

// commonShare takes sorted words.
func commonShare(a, b []string) float64 {
	return 2 * float64(lists.InBoth(a, b)) / float64(max(len(a)+len(b), 1))
}
