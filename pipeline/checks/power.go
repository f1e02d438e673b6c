package checks

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var powerCheck = check{
	id:    "power",
	title: "A sample size against its power calculation",
	doc: "The size of two equal groups is recomputed from the stated power and alpha, with a difference and its SD, an effect size, or two proportions. " +
		"Papers leave much of such a calculation unsaid, so a mismatch is only a query, and only where the paper's size is below 70% of what is needed. " +
		"Paired, clustered, adjusted, survival and non-inferiority designs get no query.",
	run: checkPower,
	meaning: Meaning{
		Question: "How was the sample size calculated?", Category: Methods, OfStudy: true,
	},
}

// need is the size of each group that one reading of a plan calls for.
type need struct {
	n      float64
	inputs string
}

func needsOf(plan printed.PowerPlan, alpha float64) (needs []need) {
	for _, d := range plan.Effects {
		needs = append(needs, need{stats.SizeForMeans(d, alpha, plan.Power), fmt.Sprintf("an effect size of %g", d)})
	}
	for _, difference := range plan.Differences {
		for _, sd := range plan.SDs {
			needs = append(needs, need{stats.SizeForMeans(difference/sd, alpha, plan.Power), fmt.Sprintf("a difference of %.6g with an SD of %g", difference, sd)})
		}
	}
	for _, p := range plan.Proportions {
		needs = append(needs, need{stats.SizeForProportions(p[0], p[1], alpha, plan.Power), fmt.Sprintf("%.4g%% against %.4g%%", 100*p[0], 100*p[1])})
	}
	return needs
}

func checkPower(s *subject) (findings []finding) {
	for _, plan := range s.PowerPlans() {
		if found, ok := comparePlan(plan, s.study.Design.Kind == study.RandomisedTrial && !s.study.SharesSubjects()); ok {
			findings = append(findings, found)
		}
	}
	return findings
}

// comparePlan is false unless the sizes agree, or the paper's is plainly too small.
func comparePlan(plan printed.PowerPlan, isParallel bool) (found finding, ok bool) {
	const fewest, most, tooFew = 0.95, 1.12, 0.7 // Formulas differ, and a correction for continuity adds some.
	alpha, sides := cmp.Or(plan.Alpha, 0.05), "two-sided"
	needs := needsOf(plan, alpha)
	if plan.OneSided {
		needs, sides = needsOf(plan, 2*alpha), "one-sided"
	}
	halved := func(n float64) float64 { return n / 2 }
	sizes := slices.Concat(plan.PerGroup, plan.Sizes, lists.Map(slices.Concat(plan.Totals, plan.Sizes), halved))
	if needs == nil || len(sizes) == 0 {
		return found, false
	}
	say := func(fits bool, needed need, size float64) {
		found = inPassage(plan.In, plan.Span)
		found.input("to detect", needed.inputs)
		found.input("power", fmt.Sprintf("%.4g%%", 100*plan.Power))
		found.input("alpha", fmt.Sprintf("%g, %s", alpha, sides))
		found.recomputed(math.Ceil(needed.n))
		found.Assumption = "Two independent groups of equal size are compared once."
		found.decide(fits, "To detect %s with %.4g%% power at a %s alpha of %g takes %.0f in each group; the paper's figure comes to %g.", needed.inputs,
			100*plan.Power, sides, alpha, math.Ceil(needed.n), size)
		for _, other := range plan.Others {
			found.cite(schemas.PlaceInput, other)
		}
	}
	for _, needed := range needs {
		if at := slices.IndexFunc(sizes, func(n float64) bool { return n+1 >= fewest*needed.n && n-1 <= most*needed.n }); at >= 0 {
			say(true, needed, sizes[at])
			return found, true
		}
	}
	// A size that may be of each group or of all is given the benefit of the doubt.
	largest := slices.Max(sizes)
	if plan.PerGroup != nil {
		largest = slices.Max(plan.PerGroup)
	}
	least := slices.MinFunc(needs, func(a, b need) int { return cmp.Compare(a.n, b.n) })
	const misread = 10 // A size this many times too small shows that the numbers mean something else.
	if plan.IsOther || plan.Unread > 1 || plan.PerGroup == nil && !isParallel || largest+1 >= tooFew*least.n || misread*largest < least.n {
		return found, false
	}
	say(false, least, largest)
	found.gross = true
	found.question("the calculation may rest on a design or on inputs that the paper does not state")
	return found, true
}
