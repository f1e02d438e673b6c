package excerpt

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/quote"
	"paperaudit/schemas"
)

// A stub is one word of a hidden row, and stands for a quote that cannot just be left out: a claim must have one, and
// an item with a vague location is placed by it. Being the paper's word, it still verifies if the paper comes back.

// needsStub takes the anchor of a hidden quote.
func needsStub(q schemas.Quotation, anchor schemas.Anchor, paper *schemas.Paper) bool {
	return strings.HasPrefix(q.Pointer, "/claims/") || anchor.Match != schemas.MatchVerified || placeOf(anchor, paper) != q.Location.Bare()
}

func placeOf(anchor schemas.Anchor, paper *schemas.Paper) schemas.Location {
	return paper.Blocks[anchor.Passages[0].Block].LocationAt(anchor.Passages[0].Start)
}

// addStubs follows every question, so that no stub reads as a quote does.
func (m *maker) addStubs(record schemas.Record) {
	for _, q := range record.Quotations() {
		stated := q.Location.Bare()
		at, asked := m.asked[question{*q.Quote, stated}]
		if !asked || !m.made.Quotes[at].Anchor.IsWithheld() || !needsStub(q, m.made.Quotes[at].Anchor, m.Paper) {
			continue
		}
		if stub := m.chooseStub(*q.Quote, at); stub != "" {
			m.made.Quotes[at].ShortSHA256, m.asked[question{stub, stated}] = sum(stub), at
		}
	}
}

// chooseStub wants a word that stands for no other quote, and then one that leads to the same place. It is "" if the paper has none of them.
func (m *maker) chooseStub(text string, at int) (best string) {
	kept, bestRank := m.made.Quotes[at], 0
	for word := range strings.FieldsSeq(text) {
		stub, rank := schemas.Stub(word), 1
		found := m.index.Find(stub, kept.Stated)
		if found.Match != schemas.MatchVerified {
			continue
		}
		if other, isTaken := m.asked[question{stub, kept.Stated}]; !isTaken || other == at {
			rank += 2
		}
		if placeOf(found.Anchor, m.Paper) == placeOf(kept.Anchor, m.Paper) {
			rank++
		}
		if rank > bestRank {
			best, bestRank = stub, rank
		}
	}
	return best
}

// stubOf finds again the word that was chosen, of which only the hash is kept. Without one it returns the quote.
func stubOf(text string, kept schemas.ExcerptQuote) string {
	for word := range strings.FieldsSeq(text) {
		if stub := schemas.Stub(word); sum(stub) == kept.ShortSHA256 {
			return stub
		}
	}
	return text
}

// stubFinder searches a paper, but recalls the stubs of rows that its abridged supplements lack.
type stubFinder struct {
	index   *quote.Index
	paper   *schemas.Paper
	earlier *StandIn
}

// NewFinder is [quote.NewIndex] for a paper that may have come from a snapshot without its supplements. Earlier may be nil.
func NewFinder(paper *schemas.Paper, earlier *StandIn) quote.Finder {
	return stubFinder{quote.NewIndex(paper), paper, earlier}
}

func (f stubFinder) Find(text string, stated schemas.Location) quote.Finding {
	if f.earlier == nil || !schemas.IsStub(text) {
		return f.index.Find(text, stated)
	}
	if found := f.earlier.Find(text, stated); found.IsWithheld() {
		was := f.earlier.Paper.Blocks[found.Passages[0].Block]
		at := slices.IndexFunc(f.paper.Blocks, func(block schemas.Block) bool { return block.BlockID == was.BlockID })
		if at >= 0 && f.paper.Supplement(was.File).Abridged {
			start := min(found.Passages[0].Start, len(f.paper.Blocks[at].Text))
			found.Passages = []schemas.Passage{{Block: at, Start: start, End: start}}
			return found
		}
	}
	return f.index.Find(text, stated)
}
