package analyst

import (
	"math"
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/study"
)

// coverageBy counts the title's words as covered once the evidence bears on a conclusion, since results seldom repeat who was studied.
func (r *review) coverageBy(c *claim, covered []string) float64 {
	coverage := r.lexicon.Coverage(c.testable, covered)
	if !c.isFinding() && coverage >= leastCoverage {
		coverage = r.lexicon.Coverage(c.testable, study.Union(covered, r.subject))
	}
	return coverage
}

// isTraced reports whether the evidence has enough of a claim's words or numbers for the claim to be rated.
func (c *claim) isTraced() bool {
	switch {
	case c.sharedNumbers >= 2:
		return true
	case c.sharedNumbers == 1:
		return c.coverage >= ratedCoverage || len(c.terms.Numbers) == 1 && c.coverage >= leastCoverage
	}
	return c.coverage >= ratedCoverage && (!c.isFinding() || c.hasItsPercentage())
}

var percentages = cue.Of(`# %`)

// hasItsPercentage reports whether a finding that gives percentages has one of them in its evidence, to the nearest point.
func (c *claim) hasItsPercentage() bool {
	own := percentagesIn(c.sentence.WithoutAsides())
	return len(own) == 0 || slices.ContainsFunc(c.evidence, func(e *result) bool {
		return e.table != nil || slices.ContainsFunc(percentagesIn(e.text), func(given float64) bool {
			return slices.ContainsFunc(own, func(claimed float64) bool { return math.Abs(claimed-given) < 1 })
		})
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

// matchesClosely reports whether one result, taken alone, is about what a claim is about.
func (r *review) matchesClosely(c *claim, e *result) bool {
	return e.table != nil || len(study.Shared(c.terms.Numbers, e.terms.Numbers)) >= 2 || r.coverageBy(c, e.terms.Stems) >= ratedCoverage
}
