package flow

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
)

// count is a whole number that may be a size. Its match takes in what it counts, and any "n =" and percentage.
type count struct {
	cue.Match
	n int
	// labelled is set by "n = 40", named by "40 patients", clusters by "40 schools", and each by "40 in each group".
	labelled, named, clusters, each bool
	// base is set for the 40 of "12/40" and "12 of 40", and aside for a count in brackets.
	base, aside bool
	// byElimination is set when its arm is only the one left over.
	byElimination bool
	// share is the percentage after it, or zero.
	share float64
	arm   *arms.Arm
}

var (
	clusterNouns = words.Set(`clusters schools preschools villages communities practices centres centers clinics hospitals sites wards classes
		classrooms districts facilities pharmacies teams homes`)
	otherUnits = words.Set(`cases controls eyes teeth knees couples dyads families pairs households goats horses cats hens chicks birds fish ewes
		monkeys pupils teachers donors completers`)
	beforeNoSize = words.Set(`group groups arm table tables fig figs figure figures type phase grade stage week weeks day days month months visit study
		experiment period class aged age sd version level than
		january february march april may june july august september october november december`)
	afterNoSize  = words.Set(`groups arms conditions times sessions visits doses ratio fold treatment treatments different equal parallel`)
	notAdjective = words.Set(`in to of and or for the were was with from on at by per each received who as had`)
	eachGroup    = cue.Of(`per ?treatment|study|intervention group|arm|condition, in|to|for|into each ~3 group|arm|condition|groups|arms,
		each in|to ~5 groups|arms,
		were ?randomly included|enrolled|assigned|allocated|randomi*|analysed|analyzed|recruited in|to|into each ~1 group|arm`)
	groupsOf = cue.Of(`groups|arms of $, each group|arm ?with|of|comprising|containing|consisting|consisted|included|comprised|contained|had ?of $,
		groups|arms each with|of|comprising|containing|consisting ?of $`)
	groups = cue.Of(`groups|arms`)
)

func isCounted(word string) bool {
	return phrase.IsSubjects(word) || otherUnits()[word] || clusterNouns()[word]
}

func (s *sentence) readCounts() {
	for at := 0; at < len(s.Words); at++ {
		n, end := notation.CountAt(s.Text.Text, at)
		if n == 0 {
			continue
		}
		if c, ok := s.countAt(at, end, n); ok {
			s.counts, end = append(s.counts, c), c.To
		}
		at = end - 1
	}
}

func (s *sentence) countAt(at, end, n int) (count, bool) {
	c := count{Match: cue.Match{From: at, To: end}, n: n, aside: notation.OpenBrackets(s.printed[:s.Words[at].Start]) > 0}
	gap := s.Gap(at)
	c.labelled = s.At(at-1) == "n" && strings.ContainsAny(gap, "=:")
	c.base = at > 1 && (gap == "/" && s.Words[at-1].IsNumber() || isPartOf.In(s.Slice(at-6, at)))
	switch {
	case c.labelled:
		c.From--
	case s.Joined(at) && !c.base, strings.ContainsAny(gap, "=<>≤≥±−"), beforeNoSize()[s.At(at-1)] && gap == " ", s.inMention(at):
		return c, false
	case s.At(at-1) == "to" && at > 1 && s.Words[at-2].IsNumber(), s.At(at-1) == "and" && beforeNoSize()[s.At(at-3)] && s.Words[at-2].IsNumber() && n < 10:
		return c, false
	}
	endsRange := s.At(end) == "to" && end+1 < len(s.Words) && s.Words[end+1].IsNumber() && !phrase.IsUnit(s.At(end+2))
	if endsRange || s.Joined(end) || strings.Contains(s.Gap(end), "±") || !s.Pauses(end) && (phrase.IsUnit(s.At(end)) || afterNoSize()[s.At(end)]) {
		return c, false
	}
	s.takeShare(&c)
	s.takeNoun(&c)
	endsEach := s.At(c.To) == "each" && s.Pauses(c.To+1) && groups.In(s.Slice(c.From-6, c.From))
	c.each = !c.base && (eachGroup.IsAt(s.Text.Text, c.To) || endsEach ||
		groupsOf.In(s.Slice(c.From-5, c.From)) && (c.named || s.Pauses(c.To) || s.At(c.To) == "each"))
	return c, true
}

var isPartOf = cue.Of(`# ?% ?out of ?the $`)

func (s *sentence) takeNoun(c *count) {
	const mostAdjectives = 4
	for noun := c.To; noun <= c.To+mostAdjectives && noun < len(s.Words) && (!s.Pauses(noun) || noun == c.To && c.share > 0); noun++ {
		if notAdjective()[s.At(noun)] || s.Words[noun].IsNumber() {
			return
		}
		if isCounted(s.At(noun)) && !s.Joined(noun+1) {
			if c.named, c.clusters = true, clusterNouns()[s.At(noun)]; !s.inMention(noun) {
				c.To = noun + 1
				s.takeShare(c)
			}
			return
		}
	}
}

// takeShare takes in the "(45%)" after a count.
func (s *sentence) takeShare(c *count) {
	if s.At(c.To+1) == "%" && s.Pauses(c.To) {
		share, _, _ := notation.NumberAt(s.Text.Text, c.To)
		c.share, c.To = share.Value, c.To+2
	}
}

func (s *sentence) inMention(at int) bool {
	return slices.ContainsFunc(s.mentions, func(m arms.Mention) bool { return m.From <= at && at < m.To })
}

func hasCount(text cue.Text) bool {
	for at := range text.Words {
		if n, end := notation.CountAt(text, at); n > 1 && !phrase.IsUnit(text.At(end)) {
			return true
		}
	}
	return false
}
