package excerpt

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/quote"
	"paperaudit/internal/lists"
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

// AddStubs gives a stub to each of a record's hidden quotes that has none, as in the first release's excerpts.
// Without the paper it takes the free word with most digits besides 0, as the least likely to lead to another row if the paper comes back.
// A row that a correction holds stays whole, since the correction finds its target by it.
func (s *StandIn) AddStubs(record schemas.Record, corrections []schemas.Correction) {
	uses := func(stub string) int { return len(s.quotes[sum(stub)]) }
	digits := func(stub string) int {
		return lists.Count([]rune(stub), func(r rune) bool { return '1' <= r && r <= '9' })
	}
	for _, q := range record.Quotations() {
		text, kept := *q.Quote, s.recall(*q.Quote, *q.Location)
		if !kept.Anchor.IsWithheld() || !needsStub(q, kept.Anchor, s.Paper) || schemas.IsStub(stubOf(text, kept)) ||
			slices.ContainsFunc(corrections, func(c schemas.Correction) bool { return c.Target.Quote == text }) {
			continue
		}
		stub := slices.MinFunc(lists.Map(strings.Fields(text), schemas.Stub), func(a, b string) int { return cmp.Or(uses(a)-uses(b), digits(b)-digits(a)) })
		at := slices.IndexFunc(s.Quotes, func(other schemas.ExcerptQuote) bool {
			return other.SHA256 == kept.SHA256 && other.Stated == kept.Stated
		})
		s.Quotes[at].SHA256, s.Quotes[at].ShortSHA256 = sum(text), sum(stub)
		*s = *NewStandIn(s.Excerpts)
	}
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

// stubFinder searches a paper, but looks for a stub where it stood, and recalls one whose row an abridged supplement lacks.
type stubFinder struct {
	index   *quote.Index
	paper   *schemas.Paper
	earlier *StandIn
}

// NewFinder is [quote.NewIndex] for a paper that may have come back to a snapshot, or from one without its supplements. Earlier may be nil.
func NewFinder(paper *schemas.Paper, earlier *StandIn) quote.Finder {
	return stubFinder{quote.NewIndex(paper), paper, earlier}
}

func (f stubFinder) Find(text string, stated schemas.Location) quote.Finding {
	if f.earlier == nil || !schemas.IsStub(text) {
		return f.index.Find(text, stated)
	}
	found := f.earlier.Find(text, stated)
	if len(found.Passages) > 0 {
		stated = placeOf(found.Anchor, f.earlier.Paper)
	}
	if found.IsWithheld() {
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
