package ask

import (
	"math"
	"slices"
	"strings"

	"paperaudit/pipeline/paper/thesaurus"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/typed"
)

// candidate is the figures of both sides on one outcome at one time.
type candidate struct {
	parts [2][]part
	// table is nil for a sentence. Left and above label a cell, and clause is the words around a sentence's figures.
	table       *typed.Table
	left, above []string
	clause      string
	// context is the caption, or the start of the sentence.
	context string
	when    observed.When
	times   []observed.When
	change  bool
	// alone is set where the row or the sentence compares nothing else.
	alone      bool
	inAbstract bool
	// overTime is set where the comparator is an earlier period, and isBase where the figures are the sizes of other figures.
	overTime, isBase bool

	score float64
	// extra are the terms of the labels that the question lacks.
	extra terms
}

// part is one group's figure.
type part struct {
	observed.Figure
	name *name
}

// sought is one wording of the outcome.
type sought struct {
	wording string
	terms
	// aside are those of the terms that stand only in brackets.
	aside terms
	// weights are below one for the words of an abbreviation, which together count little more than one word.
	weights         map[string]float64
	when            observed.When
	change, isRatio bool
}

var brackets = pattern.MustCompile(`\([^()]*\)|\[[^\[\]]*\]`)

func (a *asking) seek(wording string) sought {
	when, rest := observed.WhenIn(wording)
	if !when.Counted && !when.Baseline {
		when = observed.When{}
	}
	all := a.Terms(rest)
	weights := map[string]float64{}
	for _, word := range thesaurus.Word.FindAllString(rest, -1) {
		if spelt := a.Terms(word); a.IsAbbreviation(word) {
			for _, term := range spelt {
				weights[term] = 1 / math.Sqrt(float64(len(spelt)))
			}
		}
	}
	return sought{wording, all, all.Without(a.Terms(brackets.ReplaceAllString(rest, " "))), weights, when, changed.In(cue.Split(wording)),
		all.Has("ratio") || strings.Contains(wording, "/")}
}

// labelTerms leaves out a label's time and size.
func (a *asking) labelTerms(label string) terms {
	_, rest := observed.WhenIn(sizeNote.ReplaceAllString(label, " "))
	return a.Terms(rest)
}

// core is what a label names: without its units and its asides.
func (a *asking) core(label string) terms {
	label = strings.TrimPrefix(label, "- ")
	if when, _ := observed.WhenIn(label); when.Counted && strings.HasSuffix(label, "("+when.Text+")") && period.MatchString(label) {
		return nil
	} else if negated.MatchString(label) {
		label = "non " + label
	} else if lasting.MatchString(label) {
		label = "duration " + label
	}
	label = criterion.ReplaceAllString(label, "")
	// An abbreviation that has nothing to do with the question counts against it as one word.
	label = thesaurus.Word.ReplaceAllStringFunc(label, func(word string) string {
		if a.IsAbbreviation(word) && !a.mayName(word) && len(a.Terms(word).Except(summaries).Without(a.shared, a.population)) > 1 {
			return words.Letters(word)
		}
		return word
	})
	if outside := a.labelTerms(brackets.ReplaceAllString(label, " ")).Except(summaries); len(outside) > 0 || !strings.HasPrefix(label, "(") {
		return outside
	}
	return a.labelTerms(label).Except(summaries)
}

var (
	negated = pattern.MustCompile(`^(?:No|Absent|None)(?:$| (?:[^o(]|o[^f]))`)
	// criterion defines the name before it.
	criterion = pattern.MustCompile(`[:,] [^<>≤≥]{0,12}[<>≤≥].*`)
	lasting   = pattern.MustCompile(`(?i)(?:^|\pL )(?:days|hours) (?:of|on|with)\b`)
	period    = pattern.MustCompile(`(?i)^(?:early|late|acute|delayed|overall|study end|follow-up|post\S*|end|visit \d|T\d)(?: (?:time|period|phase))? ?\(`)
)

// mayName is a quick test of whether a text has any word of the outcome.
func (a *asking) mayName(text string) bool {
	own := a.Terms(text)
	return slices.ContainsFunc(a.outcomes, func(o sought) bool { return o.ShareIn(own) > 0 })
}

var (
	either = pattern.MustCompile(`(?i) or |and/or`)
	joins  = pattern.MustCompile(`(?i) or | and |/`)
	// quotient is one measure over another, unlike a unit.
	quotient = pattern.MustCompile(`\pL{3}\+? ?/ ?[A-Z]{2}`)
)

// isOutcome reports whether a name says no more and no less than a wording of the outcome.
func (a *asking) isOutcome(name string, o sought) bool {
	named := a.core(name)
	return o.Except(summaries).Without(o.aside).ShareIn(named) == 1 && named.ShareIn(o.terms) == 1
}

// isLong tells a description, of which a label will have only some words, from a name.
func (o sought) isLong() bool { return len(o.Except(summaries).Without(o.aside)) > 4 }

// isComposite tells a short list such as "death or stroke", which no one of its parts answers.
func (o sought) isComposite() bool {
	const longest = 8
	return either.MatchString(brackets.ReplaceAllString(o.wording, " ")) && len(o.terms) <= longest
}
