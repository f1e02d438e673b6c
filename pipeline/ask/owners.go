package ask

import (
	"slices"

	"paperaudit/pipeline/paper/thesaurus"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/observed"
)

// between lists the groups that are named after one figure and before the next, each once.
func (s sentence) between(before, after int) (found []mention) {
	from, to := 0, len(s.plain)
	if before >= 0 {
		from = s.figures[before].Start
	}
	if after < len(s.figures) {
		to = s.figures[after].Start
	}
	for _, m := range s.mentions {
		if m.Start >= from && m.Start < to && !slices.ContainsFunc(found, func(other mention) bool { return other.name == m.name }) {
			found = append(found, m)
		}
	}
	return found
}

func (s sentence) gap(from, to int) string { return s.plain[min(from, to):to] }

// owners gives each figure its group, or nil.
func (s sentence) owners() []*name {
	owners := make([]*name, len(s.figures))
	claimed := -1
	for from := 0; from < len(s.figures); {
		to := from + 1
		for to < len(s.figures) && areAlike(s.figures[to], s.figures[from]) && s.between(to-1, to) == nil &&
			listsFigures.MatchString(s.gap(s.figures[to-1].End, s.figures[to].Start)) {
			to++
		}
		before, after := s.between(from-1, from), s.between(to-1, to)
		before = slices.DeleteFunc(before, func(m mention) bool { return m.Start <= claimed })
		switch {
		case to-from > 1:
			copy(owners[from:], s.listed(from, to, before, after))
		case after != nil && !parts.MatchString(s.gap(s.figures[from].End, after[0].Start)):
			owners[from], claimed = after[0].name, after[0].Start
		case len(before) > 0:
			owners[from] = before[len(before)-1].name
		}
		from = to
	}
	return owners
}

// listed gives the groups of figures that stand in a list, in the order in which the sentence names them.
func (s sentence) listed(from, to int, before, after []mention) []*name {
	names := func(mentions []mention) []*name { return lists.Map(mentions, func(m mention) *name { return m.name }) }
	for earlier := from - 1; len(before) == 0 && earlier >= 0; earlier-- {
		before = s.between(earlier-1, earlier)
	}
	isOnly := len(s.between(-1, len(s.figures))) == 1 && len(s.all) == 2 && opposes.MatchString(s.gap(s.figures[from].End, s.figures[to-1].Start))
	switch count := to - from; {
	case len(before) == count && !setAgainst.MatchString(s.plain[:before[0].Start]):
		return names(before)
	case len(after) == count:
		return names(after)
	case len(before) == 1 && len(after) == 1 && count == 2 && !parts.MatchString(s.gap(s.figures[to-1].End, after[0].Start)):
		return names(slices.Concat(before, after))
	case isOnly && count == 2 && len(before) == 1 && !setAgainst.MatchString(s.plain[:before[0].Start]):
		return []*name{before[0].name, s.all[1-max(0, slices.Index(s.all, before[0].name))]}
	}
	return nil
}

// roundEnd is the index of the first figure after one that has no group, or a group that has had its figure.
func roundEnd(owners []*name, from int) int {
	to := from + 1
	for owners[from] != nil && to < len(owners) && owners[to] != nil && !slices.Contains(owners[from:to], owners[to]) {
		to++
	}
	if to == from+3 && to < len(owners) && owners[to] == owners[from+1] {
		return to - 1 // Each treatment has its own control.
	}
	return to
}

// clauseEnd is where the words about the figures before an index stop.
func (s sentence) clauseEnd(next int) int {
	end := s.figures[next-1].End
	if next < len(s.figures) {
		return end + append(parts.FindStringIndex(s.gap(end, s.figures[next].Start)), 0)[0]
	} else if cut := goesOn.FindStringIndex(s.plain[end:]); cut != nil {
		return end + cut[0]
	}
	return len(s.plain)
}

var dosed = pattern.MustCompile(`(?i)\b(?:\d+[- ](?:day|week|mg|g|μg)|(?:low|high)[- ]dose) \pL+|\pL+ \d+ ?(?:mg|g|μg)\b`)

// dosesIn finds the doses of an exposure that was asked for without one. The study model may have taken them for one arm.
func (a *asking) dosesIn(plain string) (doses []mention) {
	asked := a.Terms(a.sides[exposure][0]).Except(roles)
	if slices.ContainsFunc(asked, thesaurus.IsNumber) || len(asked.Except(dosing)) < len(asked) {
		return nil
	}
	for _, at := range dosed.FindAllStringIndex(plain, -1) {
		n := a.nameOf(plain[at[0]:at[1]], nil)
		if asked.ShareIn(n.own) == 1 && !slices.ContainsFunc(doses, func(m mention) bool { return slices.Equal(m.name.own, n.own) }) {
			doses = append(doses, mention{notation.Span{Start: at[0], End: at[1]}, n})
		}
	}
	return doses
}

func areAlike(a, b observed.Said) bool {
	return a.IsCounted() == b.IsCounted() && (a.Beside == nil) == (b.Beside == nil)
}
