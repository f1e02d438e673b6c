package analyst

import (
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
)

// sharingNumbers gives the sentence of the body and the table row that have most of a passage's numbers, if chance would not explain it.
func (r *review) sharingNumbers(terms study.Terms, except string) []*result {
	const aboutTheSame = 0.3
	// A dose that names an arm is in all of its results.
	for _, arm := range r.paper.Arms().Arms {
		doses := r.lexicon.Terms(cue.Split(arm.Dose + " " + arm.Name)).Numbers
		terms.Numbers = lists.Filter(terms.Numbers, func(number string) bool { return !slices.Contains(doses, number) })
	}
	score := func(e *result) float64 {
		shared, subject := study.Shared(terms.Numbers, e.terms.Numbers), r.lexicon.Coverage(terms.Stems, e.terms.Stems)
		if e.table != nil {
			subject = r.lexicon.Coverage(e.terms.Stems, terms.Stems)
		}
		isSure := len(shared) > 2 || len(shared) == 2 && subject > 0 || len(shared) == 1 && subject >= 2*aboutTheSame ||
			len(shared) == 1 && isPrecise(shared[0]) && subject >= aboutTheSame
		// Among the many numbers of a wide row or a long list, a few are shared by chance.
		isFew := 2*len(shared) < min(len(terms.Numbers), len(e.terms.Numbers)) || e.table != nil && len(shared) < 4 && 4*len(shared) < len(e.terms.Numbers)
		// Two results have the same sizes of groups.
		isOnlySizes := !slices.ContainsFunc(shared, hasDecimals) && lists.Count(terms.Numbers, hasDecimals) > 2
		// Numbers as short as 0.09 recur throughout a table.
		isSure = isSure && (subject > 0 || slices.ContainsFunc(shared, func(number string) bool { return len(number) > len(".09") }))
		if !isSure || isFew || isOnlySizes || e.in.Text == except || e.sentence != nil && e.sentence.InAbstract {
			return 0
		}
		return float64(len(shared)) + subject - float64(lists.OneIf(e.repeatsResults))/2
	}
	return lists.Filter([]*result{best(r.results, score), best(r.rows, score)}, func(e *result) bool { return e != nil })
}

func hasDecimals(number string) bool { return strings.Contains(number, ".") }

// isPrecise reports whether a number is as long as 54.18, which two results do not share by chance.
func isPrecise(number string) bool { return len(number) >= len("54.18") }

// inSameWords finds, for a claim that no test bears on, a result with figures that has most of its words.
func (r *review) inSameWords(c *claim) *result {
	const mostWords, someWords, fewestStems = 0.55, 0.4, 3
	stems := c.terms.Stems
	if c.isFinding() && !c.sentence.InAbstract && stance.HasQuantity(c.sentence.Text) {
		return nil // It is itself the result.
	}
	if used := study.Shared(stems, r.reported); !c.isFinding() && 2*len(used) >= len(stems) {
		stems = used
	}
	return best(r.results, func(e *result) float64 {
		coverage := r.lexicon.Coverage(stems, e.terms.Stems)
		agrees := stance.ReportsNull(e.text) == stance.ReportsNull(c.sentence.Text) && !stance.ReadDirection(e.text).Opposes(stance.ReadDirection(c.sentence.Text))
		if e.in.Text == c.sentence.Raw || coverage < mostWords || r.lexicon.Coverage(c.terms.Stems, e.terms.Stems) < someWords ||
			len(study.Shared(stems, e.terms.Stems)) < min(fewestStems, len(c.terms.Stems)) ||
			c.isFinding() && !hasItsCount(c.sentence.Text, e.text) ||
			!agrees || e.stats.AllNotSignificant() || !stance.HasQuantity(e.text) || e.isBookkeeping() || !hasItsPercentage(c.sentence.Text, e.text) {
			return 0
		}
		return coverage
	})
}

// hasItsCount reports whether a claim that opens with a count has it in a result.
func hasItsCount(claim, result cue.Text) bool {
	return !claim.Words[0].IsNumber() || claim.At(1) == "%" || slices.ContainsFunc(result.Words, func(w cue.Word) bool { return w.Text == claim.At(0) })
}

var percentages = cue.Of(`# %`)

// hasItsPercentage reports whether a claim that gives percentages has one of them in a result, to the nearest point.
func hasItsPercentage(claim, result cue.Text) bool {
	own := percentagesIn(claim.WithoutAsides())
	return len(own) == 0 || slices.ContainsFunc(percentagesIn(result), func(given float64) bool {
		return slices.ContainsFunc(own, func(claimed float64) bool { return math.Abs(claimed-given) < 1 })
	})
}

func percentagesIn(text cue.Text) (values []float64) {
	for match := range percentages.All(text) {
		if number, _, ok := notation.NumberAt(text, match.From); ok {
			values = append(values, math.Abs(number.Value))
		}
	}
	return values
}
