package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/result"
	"paperaudit/schemas"
)

// whyNot says only what was not found, since the paper may have it in words or in a layout that the rules do not read.
func (a *asking) whyNot() (schemas.NoAnswerReason, string) {
	const mostNamed = 3
	var between, within bool
	var near []string
	for _, reported := range a.Results() {
		if slices.ContainsFunc(a.outcomes, func(o sought) bool { return a.isOutcome(reported.Outcome, o) }) {
			within, between = within || reported.Places[0].Kind == result.WithinGroup, between || reported.Places[0].Kind != result.WithinGroup
		} else if len(a.core(reported.Outcome)) > 0 && a.core(reported.Outcome).ShareIn(a.outcomes[0].terms) > 0 && !slices.Contains(near,
			"“"+reported.Outcome+"”") {
			near = append(near, "“"+reported.Outcome+"”")
		}
	}
	times := slices.DeleteFunc(lists.SortedSet(a.otherTimes), func(text string) bool { return text == "" })
	switch {
	case a.asksForBaseline():
		return schemas.NoAnswerNoNumbers, "no table was found that has this outcome at baseline and later"
	case a.isOverTime(), within && !between && (a.hasArms || len(a.Arms().Arms) == 0):
		return schemas.NoAnswerWithinArm, "only a change within one arm was found, which is no comparison"
	case !a.hasArms && a.tied != nil:
		return schemas.NoAnswerAmbiguous, fmt.Sprintf("the question fits both “%s” and “%s”", a.tied[0], a.tied[1])
	case !a.hasArms && len(a.Arms().Arms) > 0:
		labels := lists.Map(a.Arms().Arms, func(arm *arms.Arm) string { return cmp.Or(arm.Label(), "an unnamed comparator") })
		return schemas.NoAnswerNoArm, "no such pair of arms was found; its arms were read as " + strings.Join(labels, "; ")
	case !a.hasArms:
		return schemas.NoAnswerNoArm, "no arms were found"
	case len(a.population) > 0 && !a.isAbout(a.population):
		return schemas.NoAnswerNoPopulation, "no result in this population was found"
	case len(a.otherTimes) > 0:
		return schemas.NoAnswerNoTime, wording.Join("; it has ", "the outcome was not found at this time", strings.Join(times, ", "))
	case between:
		return schemas.NoAnswerNoNumbers, "it speaks of this outcome, but the numbers of these two arms were not found"
	}
	return schemas.NoAnswerNoOutcome, wording.Join("; it has ", "no result on this outcome was found", strings.Join(lists.First(near, mostNamed), ", "))
}
