package result

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
)

// verdict is whether a difference was found.
type verdict struct {
	null, tested bool
	// conflicts is set when the words and the tests disagree, or the tests disagree among themselves.
	conflicts bool
}

var (
	sameness = cue.Of(`similar|similarly|comparable|equivalent|identical|equal|equally|noninferior|stable|evenly, the same, as effective|efficacious as, unable to detect|find|show|demonstrate,
significance was not, difference|differences was|were not found|observed|seen|detected, ^but|and not, no|not ~2 maintained|sustained|more|less|superior|better|worse|higher|lower|greater|seen|observed|evident|apparent|alter*,
		^nor|neither|none, little ~1 effect|difference|evidence|change, disappeared`)
	flatDenial = cue.Of(`no|not|non|without ?a|any|reach|achieve|longer ?statistically|statistical significan*|differ*, nonsignifican*|insignifican*`)
	affirmed   = cue.Of(`significant|significantly`)
)

// wording is the clause without its names, so that "non-smokers" and "the no-treatment group" deny nothing.
func (c *clause) wording() cue.Text {
	text := cue.Text{Raw: c.Raw}
	for at := c.From; at < c.To; at++ {
		if !c.claimed[at] && (!c.Names(at) || !c.Joined(at) && !c.Joined(at+1)) {
			text.Words = append(text.Words, c.Words[at])
		}
	}
	return text
}

func (c *clause) verdict() verdict { return c.judge(c.tests, c.estimates) }

func (c *clause) judge(tests []stance.PValue, estimates []notation.Estimate) verdict {
	significant, not := countTests(tests, estimates)
	words := c.wording()
	directs := slices.ContainsFunc(c.anchors, anchor.isComparative)
	denies := stance.ReportsNull(words) || sameness.In(words) && (!directs || cue.Negated(c.Text.Text, c.anchors[0].Match))
	affirms := affirmed.Affirms(words)
	_, nearly := stance.Trend(words)
	v := verdict{tested: len(tests)+significant+not > 0 || significance.In(words)}
	// In "significantly less pain and fewer falls" one word covers both.
	if affirmed.Affirms(c.Slice(0, c.From)) && directs && !c.hasVerb(c.From, c.To) {
		v.tested = true
	}
	if own := len(tests) + len(estimates); own == 0 {
		marked := markedNull.MatchString(c.Raw[c.offset(c.From):c.offset(c.To)]) && !affirms
		denies, v.tested = denies || marked, v.tested || marked || directs && c.sharesTest()
	}
	switch {
	case significant > 0 && not > 0:
		v.null, v.conflicts = denies, true
	case significant > 0:
		v.null = (flatDenial.In(words) || butNotIn.IsAt(c.Text.Text, c.From)) && !affirms
		v.conflicts = v.null
	case not > 0:
		v.null = denies || nearly || !affirms
		v.conflicts = !v.null
	default:
		v.null = denies || nearly
	}
	return v
}

var (
	markedNull = pattern.MustCompile(`[(,;] ?(?:[pP] ?= ?)?(?:NS|n\.s\.?|ns)\)`)
	forAll     = cue.Of(`both|all|each p|ps, for both|all|each ?comparisons $`)
)

// sharesTest reports whether the sentence's one test is significant and stands for all its clauses: "(both p < 0.01)".
func (s *sentence) sharesTest() bool {
	return len(s.tests) == 1 && s.tests[0].Significant() && forAll.In(s.Whole)
}

// countTests goes by the p-values or, where there is none, by whether the intervals hold the null value.
func countTests(tests []stance.PValue, estimates []notation.Estimate) (significant, not int) {
	for _, t := range tests {
		if t.Significant() {
			significant++
		} else if t.NotSignificant() {
			not++
		}
	}
	for _, e := range estimates {
		if null, known := nullValue(e); known && len(tests) == 0 && e.Low.Value <= null && null <= e.High.Value {
			not++
		} else if known && len(tests) == 0 {
			significant++
		}
	}
	return significant, not
}

func nullValue(e notation.Estimate) (value float64, known bool) {
	return e.Scale.Null(), e.Scale != notation.UnknownScale || e.Low.Value < 0
}

// verdictOn judges one outcome by its own tests, if each has some: "pain (p = 0.01) and nausea (p = 0.4)".
func (c *clause) verdictOn(i int) verdict {
	whole := c.verdict()
	if len(c.outcomes) < 2 || !whole.conflicts {
		return whole
	}
	end := c.outcomes[i].end
	own := lists.Filter(c.tests, func(t stance.PValue) bool { return end > 0 && c.Words[end-1].End <= t.At && t.At < c.offset(end) })
	if len(c.tests) == len(c.outcomes) {
		own = c.tests[i : i+1]
	}
	if significant, not := countTests(own, nil); (significant > 0) != (not > 0) {
		return verdict{null: not > 0, tested: true}
	}
	return whole
}
