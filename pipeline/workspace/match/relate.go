package match

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
	"paperaudit/schemas"
)

// Relation is how surely two headers are those of one paper. Each use asks for as much as a mistake would cost.
type Relation int

// The relations.
const (
	// Other papers have a DOI or authors that tell them apart.
	Other Relation = iota
	// Unknown have nothing in common, and nothing against them.
	Unknown
	// Alike have most words of a title in common, as the parts of a series do too.
	Alike
	// Related have that and their authors, or only a DOI or their numbers.
	Related
	// Likely have one title, and nothing else to go by.
	Likely
	// Same agree in two of DOI, title and authors, or in their numbers and the DOI or the authors.
	Same
)

// agreement is that of one field. It is silent when either side lacks the field.
type agreement int

const (
	silent agreement = iota
	differs
	resembles
	agrees
)

// Relate compares the headers of two files.
func Relate(a, b schemas.Header) Relation {
	doi, title, authors := compareDOIs(a.DOI, b.DOI), compareTitles(a.Title, b.Title), compareAuthors(a.Authors, b.Authors)
	numbers := sameNumbers(a.Sketch, b.Sketch)
	switch {
	case title != silent && isCompanion(a.Title) != isCompanion(b.Title):
		return Other
	case doi == agrees && authors == differs && titleKey(a.Title) != titleKey(b.Title) && !numbers:
		return Other // A letter prints the DOI, and much of the title, of the paper that it is about.
	case doi == agrees && (title >= resembles || authors == agrees || numbers):
		return Same
	case authors == agrees && (title == agrees || numbers): // A preprint has a DOI of its own.
		return Same
	case doi == differs || authors == differs:
		return Other
	case titleKey(a.Title) == titleKey(b.Title) && !IsShort(a.Title):
		return Likely
	case doi == agrees || numbers || title >= resembles && authors == agrees:
		return Related
	case title >= resembles:
		return Alike
	}
	return Unknown
}

// Keys returns the words to file a header under, and those to look it up by. Looking one up finds all that are at least [Likely].
// A main title leads only to a whole title, since a series of thousands may share it.
func Keys(header schemas.Header) (filed, sought []string) {
	title, main := titleKey(header.Title), titleKey(mainTitle(header.Title))
	if main == title || main == "" {
		return keysWith(header, title), keysWith(header, title, title+":")
	}
	return keysWith(header, title, main+":"), keysWith(header, title, main, title+":")
}

func keysWith(header schemas.Header, titles ...string) []string {
	keys := append([]string{document.NormaliseDOI(header.DOI)}, titles...)
	// Sketches that agree differ in at most a quarter of their lowest hashes.
	lowest := strings.Fields(header.Sketch)
	keys = append(keys, lists.First(lowest, sketchSize/4+1)...)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == "" || key == noSketch })
}

func compareDOIs(a, b string) agreement {
	switch a, b = document.NormaliseDOI(a), document.NormaliseDOI(b); {
	case a == "" || b == "":
		return silent
	case a == b:
		return agrees
	}
	return differs
}

// sequel matches the subtitles that make another paper of a main title.
var sequel = pattern.MustCompile(`\d|\b(part|protocol|rationale|secondary|post hoc|subgroup|follow up|update|reply|response|comment|replication|re ?analysis)`)

func compareTitles(a, b string) agreement {
	keyA, keyB := titleKey(a), titleKey(b)
	onlyAddsSubtitle := func(title, shorterKey string) bool {
		main := mainTitle(title)
		return titleKey(main) == shorterKey && !sequel.MatchString(words.Fold(title[len(main):]))
	}
	switch {
	case keyA == "" || keyB == "":
		return silent
	case keyA == keyB || onlyAddsSubtitle(a, keyB) || onlyAddsSubtitle(b, keyA):
		return agrees
	case TitlesAgree(a, b):
		return resembles
	}
	return differs
}

func mainTitle(title string) string { return title[:strings.IndexAny(title+":", ":?")] }

func isCompanion(title string) bool {
	return strings.HasPrefix(strings.ToLower(title), "re:") || companion.MatchString(words.Fold(title))
}

// AuthorsAgree reports whether most of the shorter list are in the other.
func AuthorsAgree(a, b []string) bool { return compareAuthors(a, b) == agrees }

// compareAuthors allows for authors who join between versions, and for a list that was read only in part.
func compareAuthors(a, b []string) agreement {
	if len(a) == 0 || len(b) == 0 {
		return silent
	}
	people := lists.Map(b, personOf)
	shared := lists.Count(a, func(name string) bool { return slices.ContainsFunc(people, personOf(name).mayBe) })
	switch {
	case shared == 0:
		return differs
	case 2*shared > min(len(a), len(b)):
		return agrees
	}
	return resembles
}

// person is the words of a name, in whichever order they were printed.
type person []string

// personOf takes initials apart, as in "Quill AB".
func personOf(name string) (parts person) {
	const mostInitials = 3
	for _, word := range words.Split(name) {
		if folded := words.Fold(word); len(folded) <= mostInitials && word == strings.ToUpper(word) && name != strings.ToUpper(name) {
			parts = append(parts, strings.Split(folded, "")...)
		} else {
			parts = append(parts, folded)
		}
	}
	return parts
}

// mayBe wants a whole word in common and, unless that is all of either name, a second word or its initial.
func (p person) mayBe(other person) bool {
	whole, fitting := false, 0
	for _, word := range p {
		whole = whole || len(word) > 1 && slices.Contains(other, word)
		if slices.ContainsFunc(other, func(theirs string) bool {
			return theirs == word || isInitialOf(word, theirs) || isInitialOf(theirs, word)
		}) {
			fitting++
		}
	}
	return whole && fitting >= min(2, len(p), len(other))
}

func isInitialOf(initial, word string) bool {
	return len(initial) == 1 && strings.HasPrefix(word, initial)
}
