package ask

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/study"
)

// recall is the share of an outcome's weight that some terms have. The further from the figures they stand, the less they count.
func (a *asking) recall(o sought, near, middle, far terms) float64 {
	const byMiddle, byFar, light = 0.9, 0.7, 0.15
	var found, total float64
	for _, term := range o.terms {
		weight := cmp.Or(o.weights[term], 1)
		if summaries()[term] || changed.In(cue.Split(term)) {
			weight = light
		} else if o.aside.Has(term) {
			weight = 2 * light
		}
		total += weight
		found += weight * max(weigh(near.Has(term), 1), weigh(middle.Has(term), byMiddle), weigh(far.Has(term), byFar))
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
	near, context := slices.Concat(a.labelTerms(row), a.labelTerms(column)), a.Terms(c.context)
	own, wanted := slices.Concat(a.core(row), a.core(column)), slices.Concat(o.terms, a.population, a.shared)
	recall := a.recall(o, near, slices.Concat(all, a.measuredBy(row, o)), context)
	isNamed := len(own) == 0 || o.Except(summaries).ShareIn(near, a.measuredBy(row, o)) > 0 || len(o.Except(summaries)) == 0 || a.population.ShareIn(near) > 0
	// A label may be a few of the words of a description.
	isBrief := o.isLong() && !joins.MatchString(o.wording) && !strings.Contains(o.wording, ",") &&
		len(own) > 1 && own.ShareIn(o.terms) == 1 && recall > leastInTable/2
	if recall < leastInTable && !isBrief || !isNamed || a.narrows(o, own.Without(wanted), slices.Concat(all, context)) || a.isComposite(row, o) {
		return 0, nil
	}
	// "Systolic pressure" is not "diastolic pressure", though half of its words are.
	missing := o.Except(summaries).Without(all, context, o.aside)
	isOtherRow := len(a.core(row)) > 0 && a.core(row).ShareIn(wanted) == 0 && a.measuredBy(row, o) == nil
	if len(missing) > 0 && o.isComposite() || isOtherRow && len(o.Except(summaries).Without(all, o.aside)) > 0 {
		return 0, nil
	} else if len(missing) > 0 && len(own) > 0 && recall < mostly && (own.ShareIn(wanted) < mostly || !o.isLong() &&
		missing.ShareIn(a.Terms(c.table.Block.Text)) > 0) {
		return 0, nil
	}
	if len(own) > 0 && own.ShareIn(wanted) < 0.4 && o.Except(summaries).ShareIn(all, a.measuredBy(row, o)) < 0.5 {
		return 0, nil
	}
	extra = cores.Without(wanted)
	// A question that shares with a row only what the caption says too is about the table, and not about that row.
	if named := a.core(row); len(o.Except(summaries).Without(all)) > 0 && len(named.Without(wanted)) > 0 && named.Without(context).ShareIn(wanted) == 0 {
		recall -= ownCost / 2
	}
	score = recall - ownCost*weigh(len(own) > 0, 1-own.ShareIn(wanted)) - outerCost*min(2, float64(len(extra.Without(own))))
	score -= weigh(quotient.MatchString(row) && !o.isRatio, ownCost)
	// The words in a row's brackets cost nothing, but may be all that tells it from another.
	const longestUnit = 4
	aside := slices.DeleteFunc(a.labelTerms(row).Except(summaries).Without(wanted, extra), func(term string) bool { return len(term) <= longestUnit })
	return score, append(extra, aside...)
}

var instrument = cue.Of(`scale|questionnaire|inventory|survey|checklist`)

// measuredBy returns the outcome's terms if a label is only the name of a scale, and the paper says that it measured the outcome.
func (a *asking) measuredBy(label string, o sought) terms {
	named, wanted := a.labelTerms(brackets.ReplaceAllString(label, " ")).Except(summaries), o.Except(summaries)
	if !instrument.In(cue.Split(a.Spell(label))) || len(named) == 0 {
		return nil
	}
	for _, s := range a.Body(study.Methods) {
		for _, clause := range parts.Split(s.Raw, -1) {
			if said := a.Terms(clause); named.ShareIn(said) == 1 && wanted.ShareIn(said) == 1 {
				return wanted
			}
		}
	}
	return nil
}

// narrows reports whether only one of the question and the paper has a word such as "serious".
func (a *asking) narrows(o sought, extra, printed terms) bool {
	lacking := o.Without(printed, o.aside.Without(terms{"non"}))
	return len(extra.Except(narrowing)) < len(extra) || !o.isLong() && len(lacking.Except(narrowing)) < len(lacking)
}

// isComposite tells "death or stroke" from "death".
func (a *asking) isComposite(label string, o sought) bool {
	joiner := either
	if len(o.Except(summaries)) == 1 {
		joiner = joins
	}
	members := joiner.Split(brackets.ReplaceAllString(label, " "), -1)
	return len(members) > 1 && len(o.Except(summaries)) <= 2 && slices.ContainsFunc(members, func(member string) bool {
		return slices.ContainsFunc(a.core(member), func(term string) bool { return len(term) > 3 }) && a.core(member).ShareIn(o.terms) == 0
	})
}

// scoreClause asks more of a sentence than of a table, since its other words cannot be held against it.
func (a *asking) scoreClause(c *candidate, o sought) (score float64, extra terms) {
	const proseCost, neighbourCost = 0.25, 0.03
	recall := a.recall(o, a.Terms(c.clause), nil, a.Terms(c.context))
	text, wanted := phrase.Read(c.clause), slices.Concat(o.terms, a.population)
	for i, word := range text.Words {
		if a.Terms(c.clause[word.Start:word.End]).Except(summaries).ShareIn(o.terms) == 0 {
			continue
		}
		run := cue.Match{From: text.RunBefore(i).From, To: max(i+1, text.Run(i).To)}
		if run.From >= i || text.Pauses(i) {
			run.From = i
		}
		extra = append(extra, a.core(text.Print(run)).Without(wanted, extra)...)
		if after := text.At(run.To); after == "or" && len(o.Except(summaries)) == 1 || text.At(run.From-1) == "or" && len(o.Except(summaries)) == 1 ||
			after == "due" || after == "from" && text.At(run.To+1) != "any" && text.At(run.To+1) != "baseline" && o.Has("death") {
			return 0, nil
		}
	}
	if a.outcomeOf(c) == "" {
		extra = a.core(c.clause).Without(wanted) // The outcome is in other words, whose neighbours are not known.
	}
	if underCurve.In(text.Text) && !o.Has("curve") && !o.Has("auc") {
		return 0, nil
	}
	isNamed := o.Except(summaries).ShareIn(a.Terms(c.clause)) > 0 || c.when.Text != "" && !c.alone
	isPart := o.isComposite() && o.Except(summaries).Without(o.aside).ShareIn(a.Terms(c.clause)) < 1
	if recall < leastInProse || !isNamed || isPart || a.narrows(o, extra, a.Terms(c.context+" "+c.clause)) {
		return 0, nil
	}
	if inSubgroup.In(text.Text) && len(a.population) == 0 {
		extra = append(extra, "subgroup")
		recall -= proseCost
	}
	return recall - proseCost - neighbourCost*min(4, float64(len(extra))), extra
}

var underCurve = cue.Of(`auc|iauc, area under`)

var inSubgroup = cue.Of(`subgroup*|subset, ^among|in|for ?the patients|those|participants|women|men with|who|aged|without`)
