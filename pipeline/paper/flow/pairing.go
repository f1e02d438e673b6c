package flow

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
)

var (
	// leads may stand between a count and the arm after it: "20 were randomly assigned to receive the".
	leads = words.Set(`were was had been being of whom them these who which remained randomly randomised randomized assigned allocated included enrolled
		recruited placed entered analysed analyzed served
		in into to from for on as by the a an receive received receiving undergo underwent undergoing treated given fed completed group arm formed
		comprised constituted took`)
	// holds may stand between an arm and the count after it: "the aspirin group consisted of".
	holds = cue.Of(`included|comprised|contained|had|comprising|containing|including|with, consisted|consisting|composed of, was|were composed of, there were`)
)

// pairNeighbours gives each count the arm that is named just after it or, for one in brackets, just before.
func (s *sentence) pairNeighbours() {
	for i := range s.counts {
		c := &s.counts[i]
		if c.each {
			continue
		}
		from := 0
		if i > 0 {
			from = s.counts[i-1].To
		}
		before, after := s.armBefore(*c, from), s.armAfter(*c)
		if c.arm = before; before == nil || after != nil && !c.labelled && s.At(c.To) != "" && !s.Pauses(c.To) {
			c.arm = after
		}
	}
}

var inSomeGroup = cue.Of(`in|to ~4 group|arm`)

// pairLast gives the second of two like counts to the second of two arms, which the sentence names in words that are not known.
func (s *sentence) pairLast(compared *arms.Set) {
	paired := lists.Filter(s.counts, func(c count) bool { return c.arm != nil })
	if len(compared.Arms) != 2 || !compared.Assigned || len(paired) != 1 {
		return
	}
	first := paired[0]
	isLike := func(c count) bool {
		sameForm := c.labelled && first.labelled && !isCounted(s.At(c.From-1)) || inSomeGroup.IsAt(s.Text.Text, c.To) && inSomeGroup.IsAt(s.Text.Text, first.To)
		return c.arm == nil && !c.each && c.base == first.base && sameForm && 2*c.n < 3*first.n && 2*first.n < 3*c.n
	}
	if lists.Count(s.counts, isLike) == 1 {
		last := &s.counts[slices.IndexFunc(s.counts, isLike)]
		last.arm, last.byElimination = compared.Opposite(first.arm), true
	}
}

var listGoesOn = cue.Of(`or|and|versus|vs ?to|in ?the|a|an`)

func (s *sentence) armAfter(c count) *arms.Arm {
	for at := c.To; at < len(s.Words); at++ {
		i := slices.IndexFunc(s.mentions, func(m arms.Mention) bool { return m.From == at })
		if i < 0 && !s.leadsToArm(at) || s.Pauses(at) && (at > c.To || c.share == 0 && !c.base && (!c.labelled || i >= 0)) {
			return nil
		}
		if i < 0 {
			continue
		}
		// In "40 were assigned to aspirin or placebo" the count is of both, and in "40 were assigned to aspirin (n = 20)" of more.
		m := s.mentions[i]
		listsOther := i+1 < len(s.mentions) && s.mentions[i+1].Arm != m.Arm && !s.countsBetween(m.To, s.mentions[i+1].From)
		if listsOther || s.hasOwnCount(m) {
			return nil
		}
		return m.Arm
	}
	return nil
}

// hasOwnCount reports whether a bracket after an arm's name gives its size.
func (s *sentence) hasOwnCount(m arms.Mention) bool {
	return slices.ContainsFunc(s.counts, func(c count) bool {
		isOthers := slices.ContainsFunc(s.mentions, func(other arms.Mention) bool { return other.Arm != m.Arm && m.To <= other.From && other.From <= c.From })
		return c.labelled && c.From >= m.To && !isOthers && s.isBracketOf(m, c) || c.From == m.To && s.standsApart(c) && (!c.named || s.Pauses(c.To))
	})
}

// standsApart tells the count of "aspirin (20) or".
func (s *sentence) standsApart(c count) bool {
	return s.Pauses(c.From) && (s.Pauses(c.To) || listGoesOn.IsAt(s.Text.Text, c.To))
}

// leadsToArm also allows the "oral" of "20 received oral aspirin", a dose, and the verb of "20 were seen in".
func (s *sentence) leadsToArm(at int) bool {
	word, before := s.At(at), s.At(at-1)
	_, isDose := arms.Doses.Find(s.Slice(at-1, at+2))
	return leads()[word] || isDose || s.Names(at) && leads()[before] || word == "with" && before == "treated" || before == "were" && s.IsVerb(at)
}

func (s *sentence) countsBetween(from, to int) bool {
	return slices.ContainsFunc(s.counts, func(c count) bool { return c.From >= from && c.From < to })
}

// armBefore looks no further back than the count before.
func (s *sentence) armBefore(c count, from int) *arms.Arm {
	var named []arms.Mention
	for _, m := range s.mentions {
		if m.From >= from && m.To <= c.From {
			named = append(named, m)
		}
	}
	if len(named) == 0 {
		return nil
	}
	m := named[len(named)-1]
	if len(named) > 1 && named[len(named)-2].Arm != m.Arm && m.From-named[len(named)-2].To <= 2 {
		return nil // "aspirin or placebo (n = 40)"
	}
	if link, found := holds.At(s.Text.Text, m.To); found && link.To == c.From && c.named {
		s.describes = true
		return m.Arm
	}
	isBare := m.To == c.From && s.standsApart(c) && (c.named || len(s.events) > 0 && s.hasLikeBracket(c))
	if isBare || c.labelled && s.isBracketOf(m, c) {
		return m.Arm
	}
	return nil
}

// isBracketOf reports whether a count follows an arm's name, or stands in a bracket that opens within a few words of it.
func (s *sentence) isBracketOf(m arms.Mention, c count) bool {
	const reach = 5
	opens := c.From
	if c.aside {
		bracket := strings.LastIndexAny(s.printed[:s.Words[c.From].Start], "([")
		opens = slices.IndexFunc(s.Words, func(w cue.Word) bool { return w.Start > bracket })
	}
	between := s.Slice(m.To, opens)
	return (len(between.Words) == 0 || c.aside) && len(between.Words) <= reach && !breaksOff.In(between) &&
		!slices.ContainsFunc(between.Words, func(w cue.Word) bool { return isCounted(w.Text) })
}

var breaksOff = cue.Of(`were|was|had|than|whereas|while|but|or|who`)

// mostItems is the highest number that "(3)" is taken to give an item of a list.
const mostItems = 6

// hasLikeBracket tells "aspirin (20) or placebo (20)" from a citation, which no second arm has after it.
func (s *sentence) hasLikeBracket(c count) bool {
	return slices.ContainsFunc(s.counts, func(other count) bool {
		return other.From != c.From && c.n > mostItems && 2*other.n > c.n && other.n < 2*c.n &&
			slices.ContainsFunc(s.mentions, func(m arms.Mention) bool { return m.To == other.From })
	})
}

// pairRespectively reads "20, 19 and 21 patients in groups A, B and C". It reports false unless a list of counts is as long as that of the arms.
func (s *sentence) pairRespectively() (paired bool) {
	order := arms.Named(s.mentions)
	for from := 0; from < len(s.counts) && len(order) >= 2; {
		to := from + 1
		for to < len(s.counts) && s.listsOn(s.counts[to-1], s.counts[to]) {
			to++
		}
		if list := s.counts[from:to]; len(list) == len(order) && s.At(list[len(list)-1].From-1) == "and" &&
			!s.countsBetween(s.mentions[0].To, s.mentions[len(order)-1].From) {
			for i := range list {
				list[i].arm, list[i].named, list[i].clusters, paired = order[i], list[len(list)-1].named, list[len(list)-1].clusters, true
			}
		}
		from = to
	}
	return paired
}

func (s *sentence) listsOn(c, next count) bool {
	sameNoun := !c.named || s.At(c.To-1) == s.At(next.To-1)
	return sameNoun && (next.From == c.To && s.Pauses(next.From) || next.From == c.To+1 && s.At(c.To) == "and")
}
