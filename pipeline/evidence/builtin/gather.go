package builtin

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/result"
	"paperaudit/schemas"
)

// record is one result and every passage that gives it. The first passage is its primary finding.
type record struct {
	passages []result.Passage
	packet   int
	// stems has those of each outcome.
	stems [][]string
	words int
}

func (r *record) main() *result.Passage { return &r.passages[0] }

// mostQuoted is how many words a record may quote, so that a reader can check it at a glance.
const mostQuoted = 130

// gather makes records of passages: the results' prose first, then their tables, then the discussion.
// holders lists the packets that hold each block, since a record may quote only its own.
func gather(passages []result.Passage, holders map[string][]int, packets []schemas.Packet) (records []*record) {
	passages = slices.Clone(passages)
	slices.SortStableFunc(passages, func(a, b result.Passage) int {
		return cmp.Or(standing(a.In.Block)-standing(b.In.Block), a.In.Block.Order-b.In.Block.Order)
	})
	byStem := map[string][]*record{}
	for _, p := range passages {
		next := &record{passages: []result.Passage{p}, packet: holders[p.In.Block.BlockID][0], words: len(strings.Fields(p.In.Text))}
		for _, outcome := range p.Outcomes {
			next.stems = append(next.stems, phrase.Stems(outcome))
		}
		repeated, merged := false, false
		for _, known := range byStem[strings.Join(next.stems[0], " ")] {
			// A record of several outcomes has no place for an effect.
			if p.Effect != nil && len(known.stems) > 1 {
				continue
			}
			if packets[known.packet].StudyID == packets[next.packet].StudyID && known.repeatedBy(next) {
				repeated, merged = true, merged || slices.Contains(holders[p.In.Block.BlockID], known.packet) && known.absorb(next)
			}
		}
		// A row or a sentence of the discussion that has no test only supports what the results say, unless they say nothing of it.
		concludes := p.In.Block.SectionType == schemas.SectionConclusion && p.Plain && p.Kind == result.BetweenGroups &&
			len(byStem[strings.Join(next.stems[0], " ")]) == 0
		if merged || standing(p.In.Block) > 0 && !p.Tested && !concludes || repeated && p.In.Block.ContentKind == schemas.KindTable {
			continue
		}
		records = append(records, next)
		for _, stems := range next.stems {
			key := strings.Join(stems, " ")
			byStem[key] = append(byStem[key], next)
		}
	}
	return joinNullRows(records)
}

func standing(block *schemas.Block) int {
	switch {
	case block.ContentKind == schemas.KindTable:
		return 1
	case block.SectionType == schemas.SectionResults:
		return 0
	}
	return 2
}

func (r *record) repeatedBy(other *record) bool {
	a, b := r.main(), other.main()
	alike := func(x, y string) bool { return x == "" || y == "" || slices.Equal(phrase.Stems(x), phrase.Stems(y)) }
	undirected := func(p, q *result.Passage) bool {
		return p.Direction == schemas.DirectionUnclear && q.Direction != schemas.DirectionNoEffect
	}
	untestedRow := b.In.Block.ContentKind == schemas.KindTable && !b.Tested
	agrees := a.Direction == b.Direction || undirected(a, b) && len(a.Outcomes) == 1 || undirected(b, a) || untestedRow && a.Direction == schemas.DirectionNoEffect
	agrees = agrees || overrules(b, a)
	covered := !slices.ContainsFunc(other.stems, func(stems []string) bool {
		return !slices.ContainsFunc(r.stems, func(own []string) bool { return slices.Equal(own, stems) })
	})
	sameContrast := a.Kind == b.Kind && a.AtBaseline == b.AtBaseline && a.Exposure == b.Exposure && a.Comparator == b.Comparator
	return agrees && covered && sameContrast && a.Subgroup == b.Subgroup && alike(a.Timepoint, b.Timepoint)
}

// overrules reports whether a row's test found nothing in a gap that a sentence gives without one.
func overrules(row, said *result.Passage) bool {
	isNullRow := row.In.Block.ContentKind == schemas.KindTable && row.Tested && row.Direction == schemas.DirectionNoEffect
	return isNullRow && !said.Tested && len(said.Outcomes) == 1 && said.Timepoint == row.Timepoint
}

// absorb adds a repeat to the record, which takes from it what it lacked. It reports false if there is no room.
func (r *record) absorb(other *record) bool {
	repeat := other.main()
	if !slices.ContainsFunc(r.passages, func(p result.Passage) bool { return p.In.Text == repeat.In.Text }) {
		if r.words+other.words > mostQuoted {
			return false
		}
		r.passages, r.words = append(r.passages, *repeat), r.words+other.words
	}
	main := r.main()
	if main.Direction == schemas.DirectionUnclear && repeat.Direction != schemas.DirectionUnclear || overrules(repeat, main) {
		main.Direction, main.Doubtful, main.ByWorth = repeat.Direction, repeat.Doubtful, repeat.ByWorth
	}
	if len(main.Outcomes) == 1 && repeat.Direction == main.Direction {
		main.Doubtful = main.Doubtful && (repeat.Doubtful || !repeat.Tested)
		main.ByWorth = main.ByWorth && repeat.ByWorth
		main.Timepoint = cmp.Or(main.Timepoint, repeat.Timepoint)
		main.Effect = cmp.Or(main.Effect, repeat.Effect)
	}
	return true
}

// joinNullRows makes one record of a table's rows that found no effect at one time, as a sentence that listed them would give.
// A row with an estimate keeps its own record, since only that can be pooled.
func joinNullRows(records []*record) (joined []*record) {
	var open *record
	for _, r := range records {
		row := r.main()
		if row.In.Block.ContentKind != schemas.KindTable || row.Direction != schemas.DirectionNoEffect || row.Effect != nil || len(r.passages) > 1 {
			joined = append(joined, r)
			continue
		}
		if open == nil || open.main().In.Block != row.In.Block || open.main().Contrast != row.Contrast ||
			open.main().Timepoint != row.Timepoint || open.words+r.words > mostQuoted {
			open, joined = r, append(joined, r)
			continue
		}
		open.passages, open.words = append(open.passages, *row), open.words+r.words
		if main := open.main(); !slices.Contains(main.Outcomes, row.Outcomes[0]) {
			main.Outcomes = append(slices.Clip(main.Outcomes), row.Outcomes[0])
		}
	}
	return joined
}
