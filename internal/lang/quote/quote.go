// Package quote finds quotes in a paper's text.
//
// A quote is verified when it equals a run of whole tokens of the paper once
// white space, hyphenation, ligatures, dashes, quotation marks and the case of
// its first letter are set aside. An ellipsis joins fragments that stand in
// order. A quote that differs in a few other words is approximate. One that
// differs in a number, an operator, a negation or a direction is not found,
// however close it comes.
package quote

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paperaudit/internal/lang/pattern"
	"paperaudit/schemas"
)

// Index is a paper prepared for searching.
type Index struct {
	paper  *schemas.Paper
	tokens []token
	// joined is the tokens run together; starts has each one's offset in it, and then its length.
	joined string
	starts []int
	// frequency counts each byte in joined.
	frequency [256]int
	// long is nil unless the paper has more than maxScannedTokens.
	long *concordance
}

// NewIndex prepares a paper.
func NewIndex(paper *schemas.Paper) *Index {
	index := &Index{paper: paper}
	for i, block := range paper.Blocks {
		index.tokens = append(index.tokens, tokenise(block.Text, i)...)
	}
	index.joined, index.starts = join(index.tokens)
	for i := range len(index.joined) {
		index.frequency[index.joined[i]]++
	}
	if len(index.tokens) > maxScannedTokens {
		index.long = newConcordance(index.joined, index.tokens)
	}
	return index
}

// join runs tokens together. Only two numbers stay apart, since 1 2 is not 12.
func join(tokens []token) (joined string, starts []int) {
	var text strings.Builder
	for i, token := range tokens {
		if i > 0 && token.kind == number && tokens[i-1].kind == number {
			text.WriteByte(' ')
		}
		starts = append(starts, text.Len())
		text.WriteString(token.text)
	}
	return text.String(), append(starts, text.Len())
}

// Finding is the outcome of a search.
type Finding struct {
	schemas.Anchor
	// Nearest is the paper's wording of a quote that is not verified, if anything comes close.
	Nearest string
	// LastPage is where the quote ends.
	LastPage schemas.OptionalInt
}

// IsNearRow reports whether the nearest wording runs across the cells of a table.
func (f Finding) IsNearRow() bool { return strings.Contains(f.Nearest, "\t") }

// Finder tells where quotes stand in one paper.
type Finder interface {
	Find(quote string, stated schemas.Location) Finding
}

// run is the tokens from first up to, and without, end.
type run struct{ first, end int }

var ellipsis = pattern.MustCompile(`\[\s*(?:…|\.\s?\.\s?\.)\s*\]|…|\.\s?\.\s?\.(?:\s?\.)?`)

// Find looks for a quote. Of several occurrences it takes the one that best fits the stated location.
func (x *Index) Find(quote string, stated schemas.Location) Finding {
	found := x.find(quote, stated)
	if count := len(found.Passages); count > 0 {
		last := found.Passages[count-1]
		found.LastPage = x.paper.Blocks[last.Block].PageAt(last.End - 1)
	}
	return found
}

// Has reports whether the paper has a quote word for word.
func (x *Index) Has(quote string) bool {
	return x.find(quote, schemas.Location{}).Match == schemas.MatchVerified
}

func (x *Index) find(quote string, stated schemas.Location) Finding {
	whole := tokenise(quote, 0)
	if !slices.ContainsFunc(whole, func(t token) bool { return t.kind != sign || strings.ContainsFunc(t.text, unicode.IsLetter) }) {
		return Finding{Anchor: schemas.Anchor{Match: schemas.MatchNotFound}}
	}
	// The paper may print an ellipsis itself.
	if runs := x.findExactly([][]token{whole}, stated); runs != nil {
		return Finding{Anchor: x.anchor(schemas.MatchVerified, runs)}
	}
	var fragments [][]token
	for _, text := range ellipsis.Split(quote, -1) {
		if tokens := tokenise(text, 0); len(tokens) > 0 {
			fragments = append(fragments, tokens)
		}
	}
	if runs := x.findExactly(fragments, stated); runs != nil {
		return Finding{Anchor: x.anchor(schemas.MatchVerified, runs)}
	}
	return x.findApproximately(fragments, stated.Page)
}

func (x *Index) findExactly(fragments [][]token, stated schemas.Location) (best []run) {
	occurrences := make([][]run, len(fragments))
	for i, fragment := range fragments {
		occurrences[i] = x.occurrences(fragment)
	}
	bestFit := -1
	for _, first := range occurrences[0] {
		if runs := x.chain(first, occurrences[1:]); runs != nil {
			if fit := x.fit(runs, stated); fit > bestFit {
				best, bestFit = runs, fit
			}
		}
	}
	return best
}

// chain follows first with the earliest occurrence of each later fragment.
func (x *Index) chain(first run, later [][]run) []run {
	runs := []run{first}
	for _, occurrences := range later {
		after := runs[len(runs)-1].end
		next, _ := slices.BinarySearchFunc(occurrences, after, func(r run, after int) int { return r.first - after })
		if next == len(occurrences) || hidesNegation(x.tokens[after:occurrences[next].first]) {
			return nil
		}
		runs = append(runs, occurrences[next])
	}
	return runs
}

// fit ranks occurrences: the file counts most, then the page, the block, then the section.
func (x *Index) fit(runs []run, stated schemas.Location) int {
	start := x.tokens[runs[0].first]
	found := x.paper.Blocks[start.Block].LocationAt(start.Start)
	fit := 0
	for _, agrees := range []bool{found.File == stated.File, found.Page == stated.Page, found.BlockID == stated.BlockID, found.Section == stated.Section} {
		if fit *= 2; agrees {
			fit++
		}
	}
	return fit
}

// occurrences lists, in order, the runs of whole tokens that spell the fragment.
func (x *Index) occurrences(fragment []token) (runs []run) {
	text, _ := join(fragment)
	for _, spelling := range withEitherInitial(text) {
		for _, from := range x.offsetsOf(spelling) {
			first, startsToken := slices.BinarySearch(x.starts, from)
			end, _ := slices.BinarySearch(x.starts, from+len(spelling))
			endsToken := x.starts[end-1]+len(x.tokens[end-1].text) == from+len(spelling)
			if startsToken && endsToken && !x.dropsPrefix(first) {
				runs = append(runs, run{first, end})
			}
		}
	}
	slices.SortFunc(runs, func(a, b run) int { return a.first - b.first })
	return runs
}

// offsetsOf lists where the joined text has the wanted one, in any order.
func (x *Index) offsetsOf(wanted string) (offsets []int) {
	if x.long != nil {
		return x.long.suffixes.Lookup([]byte(wanted), -1)
	}
	for from := 0; ; from++ {
		found := x.index(from, wanted)
		if found < 0 {
			return offsets
		}
		from += found
		offsets = append(offsets, from)
	}
}

func withEitherInitial(text string) []string {
	initial, size := utf8.DecodeRuneInString(text)
	return slices.Compact([]string{string(unicode.ToLower(initial)) + text[size:], string(unicode.ToUpper(initial)) + text[size:]})
}

// dropsPrefix reports whether starting at this token would cut off a minus sign or the "non" of "non-significant".
func (x *Index) dropsPrefix(first int) bool {
	if first == 0 || x.tokens[first-1].Block != x.tokens[first].Block {
		return false
	}
	before, start := x.tokens[first-1], x.tokens[first]
	if start.kind == number {
		followsToken := first > 1 && x.tokens[first-2].kind != sign && x.tokens[first-2].End == before.Start
		return before.text == "-" && before.End == start.Start && !followsToken
	}
	return strings.EqualFold(before.text, "non")
}

func (x *Index) anchor(match schemas.Match, runs []run) schemas.Anchor {
	anchor := schemas.Anchor{Match: match}
	for _, r := range runs {
		for i, token := range x.tokens[r.first:r.end] {
			if last := len(anchor.Passages) - 1; i > 0 && anchor.Passages[last].Block == token.Block {
				anchor.Passages[last].End = token.End
			} else {
				anchor.Passages = append(anchor.Passages, token.Passage)
			}
		}
	}
	first := anchor.Passages[0]
	anchor.Page = x.paper.Blocks[first.Block].PageAt(first.Start)
	return anchor
}

// index is [strings.Index] in the joined text from an offset on. It looks for the wanted text from its rarest byte, since few places have that.
func (x *Index) index(from int, wanted string) int {
	rarest := 0
	for i := range len(wanted) {
		if x.frequency[wanted[i]] < x.frequency[wanted[rarest]] {
			rarest = i
		}
	}
	for start := from; start+len(wanted) <= len(x.joined); start++ {
		found := strings.Index(x.joined[start+rarest:], wanted[rarest:])
		if found < 0 {
			break
		}
		if start += found; strings.HasPrefix(x.joined[start:], wanted) {
			return start - from
		}
	}
	return -1
}
