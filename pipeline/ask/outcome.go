package ask

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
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
	terms
	// aside are those of the terms that stand only in brackets.
	aside terms
	// weights are below one for the words of an abbreviation, which together count little more than one word.
	weights map[string]float64
	when    observed.When
	change  bool
}

var brackets = pattern.MustCompile(`\([^()]*\)|\[[^\[\]]*\]`)

func (a *asking) seek(wording string) sought {
	when, rest := observed.WhenIn(wording)
	if !when.Counted && !when.Baseline {
		when = observed.When{}
	}
	all := a.terms(rest)
	weights := map[string]float64{}
	for _, word := range shortForm.FindAllString(rest, -1) {
		if spelt := a.terms(word); a.long[word] != "" {
			for _, term := range spelt {
				weights[term] = 1 / math.Sqrt(float64(len(spelt)))
			}
		}
	}
	return sought{all, all.without(a.terms(brackets.ReplaceAllString(rest, " "))), weights, when, changed.In(cue.Split(wording))}
}

// labelTerms leaves out a label's time and size.
func (a *asking) labelTerms(label string) terms {
	_, rest := observed.WhenIn(sizeNote.ReplaceAllString(label, " "))
	return a.terms(rest)
}

// core is what a label names: without its units and its asides.
func (a *asking) core(label string) terms {
	if when, _ := observed.WhenIn(label); when.Counted && strings.HasSuffix(label, "("+when.Text+")") && period.MatchString(label) {
		return nil
	} else if negated.MatchString(label) {
		label = "non " + label
	} else if lasting.MatchString(label) {
		label = "duration " + label
	}
	label = criterion.ReplaceAllString(label, "")
	// An abbreviation that has nothing to do with the question counts against it as one word.
	label = shortForm.ReplaceAllStringFunc(label, func(word string) string {
		if a.long[word] != "" && !a.mayName(word) && len(a.terms(word).except(summaries).without(a.shared, a.population)) > 1 {
			return words.Letters(word)
		}
		return word
	})
	if outside := a.labelTerms(brackets.ReplaceAllString(label, " ")).except(summaries); len(outside) > 0 || !strings.HasPrefix(label, "(") {
		return outside
	}
	return a.labelTerms(label).except(summaries)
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
	own := a.terms(text)
	return slices.ContainsFunc(a.outcomes, func(o sought) bool { return o.shareIn(own) > 0 })
}

// recall is the share of an outcome's weight that some terms have. The further from the figures they stand, the less they count.
func (a *asking) recall(o sought, near, middle, far terms) float64 {
	const byMiddle, byFar, light = 0.9, 0.7, 0.15
	var found, total float64
	for _, term := range o.terms {
		weight := cmp.Or(o.weights[term], 1)
		if summaries()[term] || changed.In(cue.Split(term)) {
			weight = light
		} else if o.aside.has(term) {
			weight = 2 * light
		}
		total += weight
		found += weight * max(weigh(near.has(term), 1), weigh(middle.has(term), byMiddle), weigh(far.has(term), byFar))
	}
	return found / max(total, light)
}

// The least recall of a cell's labels and of a clause.
const leastInTable, leastInProse = 0.5, 0.66

// scoreCell is zero for a cell that is not of the outcome.
func (a *asking) scoreCell(c *candidate, o sought) (score float64, extra terms) {
	const ownCost, outerCost, mostly = 0.35, 0.04, 0.72
	innermost := func(labels []string) string {
		for _, label := range slices.Backward(labels) {
			if len(a.core(label)) > 0 {
				return label
			}
		}
		return ""
	}
	row, column := innermost(c.left), innermost(c.above)
	var all, cores terms
	for _, label := range slices.Concat(c.left, c.above) {
		all, cores = append(all, a.labelTerms(label)...), append(cores, a.core(label)...)
	}
	near, context := slices.Concat(a.labelTerms(row), a.labelTerms(column)), a.terms(c.context)
	own, wanted := slices.Concat(a.core(row), a.core(column)), slices.Concat(o.terms, a.population, a.shared)
	recall := a.recall(o, near, slices.Concat(all, a.measuredBy(row, o)), context)
	isNamed := len(own) == 0 || o.except(summaries).shareIn(near, a.measuredBy(row, o)) > 0 || len(o.except(summaries)) == 0 || a.population.shareIn(near) > 0
	if recall < leastInTable || !isNamed || a.narrows(o, own.without(wanted), slices.Concat(all, context)) || a.isComposite(row, o) {
		return 0, nil
	}
	// "Systolic pressure" is not "diastolic pressure", though half of its words are.
	missing := o.except(summaries).without(all, context, o.aside)
	if len(missing) > 0 && len(own) > 0 && recall < mostly && (own.shareIn(wanted) < mostly || !o.isLong() && missing.shareIn(a.terms(c.table.Block.Text)) > 0) {
		return 0, nil
	}
	extra = cores.without(wanted)
	score = recall - ownCost*weigh(len(own) > 0, 1-own.shareIn(wanted)) - outerCost*min(2, float64(len(extra.without(own))))
	// The words in a row's brackets cost nothing, but may be all that tells it from another.
	const longestUnit = 4
	aside := slices.DeleteFunc(a.labelTerms(row).except(summaries).without(wanted, extra), func(term string) bool { return len(term) <= longestUnit })
	return score, append(extra, aside...)
}

var instrument = cue.Of(`scale|questionnaire|inventory|survey|checklist`)

// measuredBy returns the outcome's terms if a label is only the name of a scale, and the methods say that it measured the outcome.
func (a *asking) measuredBy(label string, o sought) terms {
	named, wanted := a.labelTerms(brackets.ReplaceAllString(label, " ")).except(summaries), o.except(summaries)
	if !instrument.In(cue.Split(a.spell(label))) || len(named) == 0 {
		return nil
	}
	for _, s := range a.Body(study.Methods) {
		for _, clause := range parts.Split(s.Raw, -1) {
			if said := a.terms(clause); named.shareIn(said) == 1 && wanted.shareIn(said) == 1 {
				return wanted
			}
		}
	}
	return nil
}

// narrows reports whether only one of the question and the paper has a word such as "serious".
func (a *asking) narrows(o sought, extra, printed terms) bool {
	lacking := o.without(printed, o.aside)
	return len(extra.except(narrowing)) < len(extra) || !o.isLong() && len(lacking.except(narrowing)) < len(lacking)
}

var either = pattern.MustCompile(`(?i) or |and/or`)

// isComposite tells "death or stroke" from "death".
func (a *asking) isComposite(label string, o sought) bool {
	members := either.Split(brackets.ReplaceAllString(label, " "), -1)
	return len(members) > 1 && len(o.except(summaries)) <= 2 && slices.ContainsFunc(members, func(member string) bool {
		return len(a.core(member)) > 0 && a.core(member).shareIn(o.terms) == 0
	})
}

// scoreClause asks more of a sentence than of a table, since its other words cannot be held against it.
func (a *asking) scoreClause(c *candidate, o sought) (score float64, extra terms) {
	const proseCost, neighbourCost = 0.25, 0.03
	recall := a.recall(o, a.terms(c.clause), nil, a.terms(c.context))
	text, wanted := phrase.Read(c.clause), slices.Concat(o.terms, a.population)
	for i, word := range text.Words {
		if a.terms(c.clause[word.Start:word.End]).except(summaries).shareIn(o.terms) == 0 {
			continue
		}
		run := cue.Match{From: text.RunBefore(i).From, To: max(i+1, text.Run(i).To)}
		if run.From >= i || text.Pauses(i) {
			run.From = i
		}
		extra = append(extra, a.core(text.Print(run)).without(wanted, extra)...)
		if after := text.At(run.To); after == "or" && len(o.except(summaries)) == 1 || text.At(run.From-1) == "or" && len(o.except(summaries)) == 1 ||
			after == "due" || after == "from" && text.At(run.To+1) != "any" && text.At(run.To+1) != "baseline" && o.has("death") {
			return 0, nil
		}
	}
	if underCurve.In(text.Text) && !o.has("curve") && !o.has("auc") {
		return 0, nil
	}
	isNamed := o.except(summaries).shareIn(a.terms(c.clause)) > 0 || c.when.Text != "" && !c.alone
	if recall < leastInProse || !isNamed || a.narrows(o, extra, a.terms(c.context+" "+c.clause)) {
		return 0, nil
	}
	if inSubgroup.In(text.Text) && len(a.population) == 0 {
		extra = append(extra, "subgroup")
		recall -= proseCost
	}
	return recall - proseCost - neighbourCost*float64(len(extra)), extra
}

var underCurve = cue.Of(`auc|iauc, area under`)

var inSubgroup = cue.Of(`subgroup*|subset, ^among|in|for ?the patients|those|participants|women|men with|who|aged|without`)

// isOutcome reports whether a name says no more and no less than a wording of the outcome.
func (a *asking) isOutcome(name string, o sought) bool {
	named := a.core(name)
	return o.except(summaries).without(o.aside).shareIn(named) == 1 && named.shareIn(o.terms) == 1
}

// isLong tells a description, of which a label will have only some words, from a name.
func (o sought) isLong() bool { return len(o.except(summaries).without(o.aside)) > 4 }
