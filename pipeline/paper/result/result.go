// Package result reads what a sentence or a table row says of an outcome.
//
// A sentence is cut into clauses around its anchors, the words that compare
// ("lower", "reduced", "did not differ"). Each clause is then asked four
// things: of what outcome, between whom, whether it was significant, and which
// way. What a clause leaves unsaid it takes from its neighbours.
package result

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// Result is what one exposure did to some outcomes, against one comparator.
type Result struct {
	Contrast
	Outcomes []string
	// Direction is that of the outcome's value with the exposure.
	Direction           schemas.Direction
	Timepoint, Subgroup string
	// Quantities are as printed, and have no block yet.
	Quantities []schemas.Quantity
	Effect     *schemas.Effect
	// Groups has the numbers of each group that is compared, the exposure first.
	Groups []schemas.GroupValue
	// Tested is set when a p-value, an interval or the word "significant" backs the result.
	Tested bool
	// Plain is set when the clause itself says who is compared.
	Plain bool
	// Guessed is set when the outcome or the groups were not stated, and Doubtful when any part of the reading is unsure.
	Guessed, Doubtful bool
	// AtBaseline is set when the groups are compared as they were before the exposure.
	AtBaseline bool
	// Transitive is set when the exposure is said to do something: "aspirin reduced pain".
	Transitive bool
	// ByWorth is set when the direction only says "better" or "worse", of an outcome that may run either way.
	ByWorth bool
}

// Contrast is who is compared with whom.
type Contrast struct {
	Kind Kind
	// Comparator is empty where the paper names none.
	Exposure, Comparator, Dose string
	// OfArms is set when the exposure is one of the study's arms.
	OfArms bool
}

// Kind is the shape of a comparison.
type Kind int

// The kinds.
const (
	BetweenGroups Kind = iota
	// WithinGroup compares a group with its own baseline.
	WithinGroup
	Association
	DoseResponse
)

// Reader reads the results of one paper.
type Reader struct {
	Arms     *arms.Set
	Glossary phrase.Glossary
	measured vocabulary
	tables   []*typed.Table
	// level is the one confidence level that the paper names, or zero.
	level float64
}

// NewReader learns the words in which a paper speaks of its outcomes.
func NewReader(paper *study.Paper, compared *arms.Set, tables []*typed.Table) Reader {
	return Reader{compared, paper.Abbreviations, readVocabulary(paper, paper.Abbreviations), tables, onlyLevel(paper)}
}

// Context is what a sentence may refer back to.
type Context struct {
	// Outcomes are those last named in the paragraph, or else by its heading.
	Outcomes []string
	// headed are the heading's.
	headed []string
	// order is the arms as last listed, which "respectively" refers to.
	order []*arms.Arm
	// gap is what the values of the sentence before showed, for "this difference was significant".
	gap Result
}

// Under starts the context of a paragraph.
func (r Reader) Under(heading string) *Context {
	whole := r.newSentence(heading[strings.LastIndexByte(heading, ':')+1:]).whole()
	if nouns := whole.List(0, whole.To); len(nouns) > 0 && nouns[len(nouns)-1].To == whole.To {
		headed := r.names(whole.name(nouns))
		return &Context{Outcomes: headed, headed: headed}
	}
	return &Context{}
}

// Sentence reads a sentence, and leaves in the context what the next may need. Comparisons between groups come first.
func (r Reader) Sentence(raw string, context *Context) []Result {
	head := withoutGloss(raw)
	s := r.newSentence(head)
	// In "the odds ratio was 4.8, indicating a higher risk with X" only the gloss says which way it went.
	if len(s.anchors) == 0 && len(s.estimates) > 0 && head != raw {
		s = r.newSentence(raw)
	}
	var results []Result
	var earlier *clause
	var gap Result
	guessed := false
	for _, c := range s.clauses() {
		if !c.compares() {
			if named := r.names(c.subject()); len(named) > 0 && len(c.values()) > 0 || len(named) > 0 && !c.hasVerb(c.From, c.To) {
				context.Outcomes, gap = named, c.untestedGap(context)
			}
			continue
		}
		c.inherit(earlier, context)
		guessed = guessed || c.guessed && len(c.outcomes) > 0 && c.outcomes[0].end == 0
		results, earlier = append(results, c.results(context)...), c
	}
	// "Pain fell more at first and at the end, though not significantly" claims no early effect.
	nulls := lists.Filter(results, func(r Result) bool { return r.Tested && r.Direction == schemas.DirectionNoEffect })
	results = slices.DeleteFunc(results, func(r Result) bool {
		return !r.Tested && slices.ContainsFunc(nulls, func(null Result) bool { return null.Contrast == r.Contrast && slices.Equal(null.Outcomes, r.Outcomes) })
	})
	// An outcome that was itself taken from the context is too far away for the next sentence to mean.
	if context.gap = gap; guessed {
		context.Outcomes = context.headed
	}
	if order := arms.Named(s.mentions); len(order) > 1 {
		context.order = order
	}
	slices.SortStableFunc(results, func(a, b Result) int { return int(a.Kind - b.Kind) })
	return results
}

// results gives one result for the clause's significant outcomes and one for the others.
func (c *clause) results(context *Context) (results []Result) {
	if len(c.outcomes) == 0 || c.Exposure == "" || strings.EqualFold(c.Exposure, c.Comparator) || c.isEffectOfTime() {
		return nil
	}
	if parts := c.byEstimate(); parts != nil {
		for _, part := range parts {
			results = append(results, part.results(context)...)
		}
		return results
	}
	for i, found := range c.outcomes {
		if slices.Equal(phrase.Stems(found.name), phrase.Stems(c.Exposure)) {
			continue
		}
		verdict := c.verdictOn(i)
		found.name = c.asImprovement(found.name)
		direction, guessed := schemas.DirectionNoEffect, false
		if !verdict.null {
			direction, guessed = c.direction(found.name, context)
		}
		at := slices.IndexFunc(results, func(r Result) bool { return r.Direction == direction })
		if at < 0 {
			at, results = len(results), append(results, c.newResult(direction, context))
		}
		r := &results[at]
		r.ByWorth = guessed && direction != schemas.DirectionUnclear && c.speaksOfWorth()
		r.Tested = r.Tested || verdict.tested
		r.Doubtful = r.Doubtful || guessed || verdict.conflicts || !verdict.tested && !verdict.null
		r.Outcomes = lists.AppendNew(r.Outcomes, found.name)
	}
	if len(results) == 1 && len(c.outcomes) == 1 {
		results[0].Effect = c.effect(results[0], context)
	}
	return results
}

func (c *clause) newResult(direction schemas.Direction, context *Context) Result {
	return Result{
		Contrast:   c.Contrast,
		Direction:  direction,
		Timepoint:  c.timepoint(),
		Subgroup:   c.subgroup(),
		Quantities: c.quantities(context),
		Groups:     c.groups(context),
		Plain:      c.isPlain(direction == schemas.DirectionNoEffect),
		Guessed:    c.guessed,
		Doubtful:   c.guessed || c.unsure,
		AtBaseline: c.isAtBaseline(),
		Transitive: c.isTransitive(),
	}
}

func (c *clause) isPlain(null bool) bool {
	words := c.words()
	switch {
	case !c.OfArms || references.In(words) && (len(c.mentions) > 0 || c.sides.referenceName != ""):
		return true
	case null:
		return len(c.mentions) > 0 || byGroup.In(words) || allGroups.In(words)
	}
	return len(c.mentions) > 0 && (c.hasValues() || c.isTransitive() || favouring.In(words) || likelihood.In(words))
}

var likelihood = cue.Of(`as|more|less likely`)

func (r Reader) names(outcomes []outcome) (names []string) {
	for _, found := range outcomes {
		names = append(names, found.name)
	}
	return names
}
