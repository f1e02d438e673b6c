package printed

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
)

// unread is the words of a plan that have not yet been given a meaning.
type unread struct{ text string }

// take removes each match whose number passes a test, and lists the distinct numbers, with per cents as shares.
func (u *unread) take(p *pattern.Pattern, passes func(value float64, isPercent bool) bool) (values []float64) {
	u.text = p.ReplaceAllStringFunc(u.text, func(words string) string {
		groups := slices.DeleteFunc(p.FindStringSubmatch(words), func(group string) bool { return group == "" })
		if len(groups) < 2 {
			return words
		}
		number, _ := notation.ParseNumber(groups[1], false)
		if !passes(number.Value, len(groups) > 2) {
			return words
		}
		if len(groups) > 2 {
			number.Value /= 100
		}
		values = lists.AppendNew(values, number.Value)
		return " ; "
	})
	return values
}

// read is false unless the text gives one power, and one alpha at most.
func (plan *PowerPlan) read(text string) bool {
	rest := &unread{text}
	powers := rest.take(statesPower, func(value float64, isPercent bool) bool {
		return isPercent && value >= 50 && value < 100 || value >= 0.5 && value < 1
	})
	if beta := statesBeta.FindStringSubmatch(text); powers == nil && beta != nil {
		powers = []float64{0.8 + 0.1*float64(lists.OneIf(strings.Contains(beta[1], "1")))}
	}
	rest.text = noInput.ReplaceAllString(rest.text, " ")
	alphas := rest.take(statesAlpha, func(value float64, isPercent bool) bool {
		return value > 0 && (isPercent && value <= 10 || value <= 0.2)
	})
	if len(powers) != 1 || len(alphas) > 1 {
		return false
	}
	plan.Power, plan.Alpha, plan.OneSided = powers[0], cmp.Or(alphas...), oneSided.MatchString(text)
	isSize := func(value float64, _ bool) bool { return value >= 3 && value == math.Trunc(value) }
	plan.PerGroup, plan.Totals, plan.Sizes = rest.take(statesPerGroup, isSize), rest.take(statesTotal, isSize), rest.take(statesSize, isSize)
	plan.readMeans(rest)
	isShare := func(value float64, _ bool) bool { return value > 0 && value < 100 }
	shifts, shares := rest.take(statesShift, isShare), rest.take(statesShare, isShare)
	if shares == nil && shifts == nil && plan.SDs == nil && namesRate.MatchString(text) {
		shares = rest.take(anyAmount, func(value float64, _ bool) bool { return value > 0 && value < 1 })
	}
	plan.Unread = len(anyAmount.FindAllString(rest.text, -1))
	plan.readShares(shares, shifts)
	return true
}

func (plan *PowerPlan) readMeans(rest *unread) {
	plan.Effects = rest.take(statesEffect, func(value float64, isPercent bool) bool { return value > 0 && value < 3 && !isPercent })
	plan.SDs = rest.take(statesSD, func(value float64, _ bool) bool { return value > 0 })
	// A difference in per cent goes only with an SD in per cent, whose sign is left behind.
	inPercent := plan.SDs != nil && strings.Contains(rest.text, "; %")
	plan.Differences = rest.take(statesDifference, func(value float64, isPercent bool) bool { return value > 0 && isPercent == inPercent })
	if inPercent && plan.Differences != nil {
		plan.Differences = lists.Map(plan.Differences, func(share float64) float64 { return 100 * share })
	}
	if pair := statesMeans.FindStringSubmatch(rest.text); pair != nil && pair[3] == "" && plan.SDs != nil {
		first, _ := notation.ParseNumber(pair[1], false)
		second, _ := notation.ParseNumber(pair[2], false)
		if gap := stats.SixDigits(math.Abs(first.Value - second.Value)); gap > 0 && !slices.Contains(plan.Differences, gap) {
			plan.Differences = append(plan.Differences, gap)
		}
		rest.text = strings.Replace(rest.text, pair[0], " ; ", 1)
	}
}

// mayBeOther looks a little before the plan's own text too, since a sentence without digits may name the design.
func (plan *PowerPlan) mayBeOther(text string) bool {
	const reach = 200
	before := plan.In.Block.Text[max(0, plan.Others[0].Start-reach):plan.In.Start]
	return otherDesign.MatchString(text+before) || plan.Proportions != nil && ofMeans.MatchString(text) ||
		len(plan.Proportions) > 1 && !namesRate.MatchString(text) || plan.SDs != nil && mixesTimes(text) ||
		plan.Effects != nil && mayBeF.MatchString(text) && !namesD.MatchString(text)
}
