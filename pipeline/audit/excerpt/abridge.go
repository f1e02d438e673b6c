package excerpt

import (
	"slices"

	"paperaudit/internal/lang/quote"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Abridge returns a stand-in for a paper that goes out whole but for some of its supplements. Those have only their
// excerpts, and are treated as a withheld paper is. The paper's own blocks keep their indices.
func (s *StandIn) Abridge(whole *schemas.Paper, withheld []string) *StandIn {
	paper := *whole
	paper.Blocks, paper.Supplements = slices.Clone(whole.Main().Blocks), slices.Clone(whole.Supplements)
	moved := map[int]int{}
	for i, supplement := range paper.Supplements {
		if !slices.Contains(withheld, supplement.Name) {
			paper.Blocks = append(paper.Blocks, whole.Part(supplement.Name).Blocks...)
			continue
		}
		paper.Supplements[i].Abridged = true
		for at, block := range s.Paper.Blocks {
			if block.File == supplement.Name {
				block.PaperID, block.Order = paper.PaperID, len(paper.Blocks)
				moved[at], paper.Blocks = len(paper.Blocks), append(paper.Blocks, block)
			}
		}
	}
	abridged := &StandIn{Excerpts: s.Excerpts, Paper: &paper, quotes: map[string][]schemas.ExcerptQuote{}, rest: quote.NewIndex(&paper)}
	for _, kept := range s.Quotes {
		kept.Anchor.Passages = slices.DeleteFunc(slices.Clone(kept.Anchor.Passages), func(p schemas.Passage) bool {
			_, isWithheld := moved[p.Block]
			return !isWithheld
		})
		if lists.Edit(&kept.Anchor.Passages, func(p *schemas.Passage) { p.Block = moved[p.Block] }); len(kept.Anchor.Passages) > 0 {
			abridged.remember(kept)
		}
	}
	return abridged
}

// IsAbridgement reports whether the stand-in came from [StandIn.Abridge], and so has the paper's whole text.
func (s *StandIn) IsAbridgement() bool { return s.rest != nil }

// TrimChecks returns our own checks as they may go out.
func (s *StandIn) TrimChecks(checks []schemas.Check) []schemas.Check {
	if !s.IsAbridgement() {
		return s.Checks
	}
	ours := recordOf(checks)
	s.Trim(&ours)
	return ours.VerificationChecks
}

// Supplements is what a snapshot keeps of an abridged paper's supplements, given its checks: enough to give the same audit again.
func (s *StandIn) Supplements(checks []schemas.Check) *schemas.Supplements {
	isMade := func(check schemas.Check) bool { return !s.Paper.Supplement(check.Location.File).Abridged }
	return &schemas.Supplements{
		PaperID: s.PaperID, Supplements: s.Paper.Supplements, Checks: slices.DeleteFunc(s.TrimChecks(checks), isMade),
		Blocks: slices.DeleteFunc(slices.Clone(s.Paper.Blocks), func(block schemas.Block) bool { return block.File == "" || block.Text == "" }),
	}
}
