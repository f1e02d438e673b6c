package printed

import (
	"math"
	"slices"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lists"
)

// statesShift is a difference in per cent, which is neither group's proportion.
var statesShift = pattern.MustCompile(`(?i)` + amount + `( ?%)(?: absolute| relative)? (?:difference|reduction|increase|decrease|improvement|lower|` +
	`higher|fewer)\b|` +
	`(?:\bby|(?:difference|reduction|increase|decrease|improvement) of(?: at least)?) ` + amount + `( ?%)|` + amount + `( ?%| percentage)[ -]points?`)

var namesRate = pattern.MustCompile(`(?i)proportion|\brates?\b|incidence|prevalence|\bp[12]\b`)

func (plan *PowerPlan) readShares(shares, shifts []float64) {
	switch {
	case len(shares) == 2 && plan.SDs != nil && plan.Differences == nil:
		plan.Differences = []float64{100 * math.Abs(shares[0]-shares[1])} // Means in per cent.
	case len(shares) == 2 && plan.SDs == nil && isGap(shifts, shares):
		plan.Proportions = [][2]float64{{shares[0], shares[1]}}
	case len(shares) == 1 && len(shifts) == 1 && plan.SDs == nil:
		rate, shift := shares[0], shifts[0]
		for _, other := range []float64{rate - shift, rate + shift, rate * (1 - shift), rate * (1 + shift)} {
			if other > 0 && other < 1 {
				plan.Proportions = append(plan.Proportions, [2]float64{rate, other})
			}
		}
	default:
		plan.Unread += len(shares) + len(shifts)
	}
}

// isGap reports whether every shift is that between two proportions, in points or as a share of one of them.
func isGap(shifts, pair []float64) bool {
	gap := math.Abs(pair[0] - pair[1])
	return !slices.ContainsFunc(shifts, func(shift float64) bool {
		return min(math.Abs(shift-gap), math.Abs(shift-gap/pair[0]), math.Abs(shift-gap/pair[1])) > 0.011
	})
}

var timeUnit = pattern.MustCompile(`\d[ -]?(h|min|day|week|month|year)(?:s|ours?|utes?)?\b`)

// mixesTimes reports whether a difference and its SD may be in different units of time.
func mixesTimes(text string) bool {
	return len(lists.Groups(timeUnit.FindAllStringSubmatch(noInput.ReplaceAllString(text, ""), -1), func(match []string) string { return match[1] })) > 1
}
