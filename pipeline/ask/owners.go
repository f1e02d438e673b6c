package ask

import (
	"slices"

	"paperaudit/internal/lists"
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
		for to < len(s.figures) && s.figures[to].IsCounted() == s.figures[from].IsCounted() && s.between(to-1, to) == nil &&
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
