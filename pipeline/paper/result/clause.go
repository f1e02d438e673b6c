package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
)

// clause is a stretch of a sentence that makes one comparison. Its lists hold only what stands in it.
type clause struct {
	*sentence
	cue.Match
	anchors   []anchor
	mentions  []arms.Mention
	times     []phrase.Moment
	tests     []stance.PValue
	estimates []notation.Estimate

	Contrast
	sides    sides
	outcomes []outcome
	// lent is the anchors of the clause before, for "and so was nausea".
	lent []anchor
	// guessed is set when the outcome or the groups were not stated, and unsure when an arm has no name or is one of several.
	guessed, unsure bool
	// lenient lets an outcome be one that the paper's vocabulary lacks.
	lenient bool
	// listed is set for one of several outcomes that share the clause, whose values are then nobody's.
	listed bool
	// judgesGap is set for "this difference was significant", after a sentence that gives two arms' values.
	judgesGap bool
}

func (c *clause) holds(word int) bool { return c.From <= word && word < c.To }

func (c *clause) words() cue.Text { return c.Slice(c.From, c.To) }

var (
	contrasts    = cue.Of(`but !also, whereas|although|though|however|despite|yet|albeit|except|while|whilst`)
	subordinates = cue.Of(`whereas|while|whilst|although|though|despite|except`)
	significance = cue.Of(`significan*|nonsignifican*|insignifican*, no ?statistical|overall|group difference|differences, not ~1 differ|different, statistically different|higher|lower|greater, ^but not, no|not ~2 change|changes|maintained|sustained`)
)

// clauses cuts the sentence at its contrasts, and between anchors that each have a clause of their own.
func (s *sentence) clauses() (clauses []*clause) {
	from, opened := 0, subordinates.IsAt(s.Text.Text, 0)
	for at := 1; at <= len(s.Words); at++ {
		gap := s.Gap(at)
		resumes := s.At(from) == "except" && s.Pauses(at) && slices.ContainsFunc(s.anchors, func(a anchor) bool { return a.From == at })
		excepts := s.At(from) == "except" || s.At(from) == "despite"
		closes := resumes || opened && s.Pauses(at) && (s.hasVerb(from, at) || excepts) && s.hasVerb(at, len(s.Words)) && !s.continuesList(at)
		afterSemicolon := strings.Contains(gap[strings.LastIndexAny(gap, ")]")+1:], ";")
		if at == len(s.Words) || closes || s.contrastsAt(at) && at > from+1 || afterSemicolon && s.Names(s.SkipDeterminers(at)) {
			clauses = append(clauses, s.clause(from, at).divide()...)
			from, opened = at, subordinates.IsAt(s.Text.Text, at) && !s.hasVerb(0, at)
		}
	}
	return s.join(clauses)
}

// contrastsAt passes over "pain while walking".
func (s *sentence) contrastsAt(at int) bool {
	return contrasts.IsAt(s.Text.Text, at) && (s.At(at) != "while" || !strings.HasSuffix(s.At(at+1), "ing"))
}

func (s *sentence) continuesList(at int) bool {
	return s.At(at) == "and" || s.Words[at].IsNumber() && s.Words[at-1].IsNumber() || s.At(at) == "respectively"
}

func (c *clause) divide() (parts []*clause) {
	from := c.From
	marks := c.marks()
	for i := 1; i < len(marks); i++ {
		if cut := c.cutBetween(from, marks[i-1], marks[i]); cut > from {
			parts, from = append(parts, c.clause(from, cut)), cut
		}
	}
	return append(parts, c.clause(from, c.To))
}

// marks are the anchors, with an empty one for each p-value, since "pain was 3 and 5 (p = 0.01)" compares too.
func (c *clause) marks() []anchor {
	marks := slices.Clone(c.anchors)
	for _, t := range c.tests {
		at := c.IndexAt(t.At)
		marks = append(marks, anchor{Match: cue.Match{From: at, To: at}, kind: predicate})
	}
	slices.SortStableFunc(marks, func(a, b anchor) int { return a.From + a.To - b.From - b.To })
	return marks
}

var (
	// beforeAnchor may stand between "and" and the anchor that it brings in.
	beforeAnchor = cue.Of(`a|an|with|also|significantly|significant|statistically|was|were|had|showed|tended|to|be|no|not|did|slightly|much|markedly|non|trend|towards|toward|for|there`)
	newClauses   = cue.Of(`and|with|giving|which|resulting|leading|so|indicating|as|nor`)
)

// cutBetween returns where the clause of the second mark starts, or zero if both are in one.
func (c *clause) cutBetween(from int, first, second anchor) int {
	if second.To > second.From {
		at := second.From
		for at > first.To && !c.Pauses(at) && beforeAnchor.IsAt(c.Text.Text, at-1) {
			at--
		}
		if at > first.To && c.At(at-1) == "and" {
			return at - 1
		}
		if c.Pauses(at) && at >= first.To && !c.IsVerb(at) && c.hasVerb(0, at) && at > from {
			return at
		}
	}
	plain := 0
	for at := first.To; at < second.From; at++ {
		if c.At(at) == "that" && c.IsVerb(at-1) {
			from = at
		}
		complete := c.hasVerb(from, at) && (c.hasVerb(at, second.To) || second.isNoun() && c.Pauses(at))
		if !complete || !newClauses.IsAt(c.Text.Text, at) || c.joinsPair(at) {
			continue
		}
		if c.Pauses(at) {
			return at
		}
		if plain == 0 && c.At(at) == "and" && !c.Joined(at) {
			plain = at
		}
	}
	return plain
}

// joinsPair tells the "and" of "groups A and B" or "3.1 and 4.2".
func (c *clause) joinsPair(at int) bool {
	next := c.SkipDeterminers(at + 1)
	return next < len(c.Words) && (c.claimed[at] || c.Words[next].IsNumber() || c.claimed[next] && c.claimed[max(at-1, 0)] && !c.Pauses(at))
}

func (c *clause) compares() bool {
	return len(c.anchors) > 0 || c.verdict().tested
}

// join reads each clause's own parts, and puts a bare verdict ("but not significantly so") back with what it judges.
func (s *sentence) join(parts []*clause) (joined []*clause) {
	for i := range parts {
		c := parts[i].read()
		if next := i + 1; next < len(parts) && c.takes(parts[next].read()) {
			parts[next] = s.clause(c.From, parts[next].To)
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

func (c *clause) read() *clause {
	if c.outcomes == nil && !c.sides.read {
		c.sides = c.readSides()
		// The paper's vocabulary chooses between readings, but a tested comparison of groups is not lost for want of it.
		if c.outcomes = c.findOutcomes(); c.outcomes == nil && len(c.tests)+len(c.estimates) > 0 &&
			(len(c.mentions) > 0 || byGroup.In(c.words()) || c.measured.isThin()) && !pointsBack.In(c.words()) && c.From == 0 {
			c.lenient = true
			c.outcomes = c.findOutcomes()
			c.unsure = c.outcomes != nil && !c.measured.isThin()
		}
	}
	return c
}

// takes reports whether one of two neighbours only judges the other.
func (c *clause) takes(next *clause) bool {
	if c.From == 0 && subordinates.IsAt(c.Text.Text, 0) && c.isBareVerdict() {
		return len(next.tests) == 0
	}
	// "Pain was 4.5 with placebo, whereas it was 3.1 with ginger (p = 0.01)" is one comparison.
	if c.givesOneArm() && next.givesOneArm() && c.mentions[0].Arm != next.mentions[0].Arm && len(c.tests) == 0 && len(next.tests) == 1 && len(next.outcomes) == 0 {
		return true
	}
	if !next.isBareVerdict() || !next.compares() {
		return false
	}
	own := c.verdict()
	return !own.tested || own.null == next.verdict().null && !c.isWithin()
}

func (c *clause) givesOneArm() bool {
	return len(c.anchors) == 0 && len(c.mentions) == 1 && len(c.values()) == 1
}

func (c *clause) isBareVerdict() bool {
	directs := slices.ContainsFunc(c.anchors, func(a anchor) bool { return a.sign != 0 && a.kind != changeNoun })
	timed := slices.ContainsFunc(c.times, func(m phrase.Moment) bool { return !m.Baseline })
	return len(c.outcomes) == 0 && !directs && !timed && !c.exceptsAnother() && c.subgroup() == "" && (c.sides.subject == nil || c.sides.reference != nil)
}

var butNotIn = cue.Of(`but not in|for|on`)

// exceptsAnother tells "but not in diet", which denies nothing of the outcomes before it.
func (c *clause) exceptsAnother() bool {
	match, found := butNotIn.At(c.Text.Text, c.From)
	return found && len(c.mentions)+len(c.times) == 0 && c.subgroup() == "" && c.outcomeName(c.Print(c.Noun(match.To))) != ""
}

// namesAnother reports whether the clause has words of its own that the outcomes before it do not explain, and does not point back to them.
func (c *clause) namesAnother(context *Context) bool {
	const mostStrange = 1
	known, strange := phrase.Stems(strings.Join(context.Outcomes, " ")), 0
	for at := c.From; at < c.To; at++ {
		if c.Names(at) && c.outcomeName(c.At(at)) != "" && !phrase.Within(phrase.Stems(c.At(at)), known) {
			strange++
		}
	}
	own := strange > mostStrange && (len(c.tests) == 0 || len(c.mentions) == 0) || c.hasOwnSubject(known) || anyResult.In(c.words())
	return own && !pointsBack.In(c.words()) && c.From == 0
}

// hasOwnSubject reports whether something other than the known stems "was lower" or "did not differ".
func (c *clause) hasOwnSubject(known []string) bool {
	if len(c.anchors) == 0 || c.anchors[0].isNoun() || c.isTransitive() {
		return false
	}
	noun := c.Noun(c.subjectStart(c.anchors[0].From))
	name := c.outcomeName(c.Print(noun))
	return noun.From < c.To && name != "" && !slices.ContainsFunc(phrase.Stems(name), func(stem string) bool { return slices.Contains(known, stem) })
}

// anyResult speaks of outcomes at large, and not of the last one named.
var anyResult = cue.Of(`in|for|on ?any ?of ?the ?other ?secondary outcome|outcomes|endpoints, other ?secondary outcomes|measures|variables|parameters`)

var pointsBack = cue.Of(`this|these|the ?group difference|differences|effect|effects|association|reduction|increase|improvement|change|changes`)

var (
	likewise = cue.Of(`so|as was|were|did, ^and|but not`)
	moreSo   = cue.Of(`more|less so|in|with|markedly, greater|lesser extent|degree`)
)

// inherit fills in what the clause leaves to its neighbours, and settles who is compared.
func (c *clause) inherit(earlier *clause, context *Context) {
	c.judgesGap = context.gap.Exposure != "" && len(c.outcomes) == 0 && pointsBack.In(c.words())
	// "More alert" says which way alertness went, and nothing of an outcome named before.
	ownQuality := slices.ContainsFunc(c.anchors, func(a anchor) bool { return (c.At(a.To-1) == "more" || c.At(a.To-1) == "less") && c.Names(a.To) })
	if len(c.outcomes) == 0 && !ownQuality && !c.exceptsAnother() && (earlier != nil || !c.namesAnother(context)) {
		for _, name := range context.Outcomes {
			c.outcomes = append(c.outcomes, outcome{name: name})
		}
		c.guessed = earlier == nil && !pointsBack.In(c.words())
	}
	if context.Outcomes = c.names(c.outcomes); len(c.outcomes) == 0 {
		context.Outcomes = context.headed
	}
	if earlier != nil && len(c.anchors) == 0 && (likewise.In(c.words()) || c.At(c.From) == "which" || !c.hasVerb(c.From, c.To)) {
		c.lent = earlier.anchors
	}
	// "Pain fell in both groups, but more so with ginger" measures the fall.
	if earlier != nil && !c.changes() && moreSo.In(c.words()) {
		c.lent = earlier.anchors
	}
	c.settleContrast(earlier)
}
