package analyst

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/schemas"
)

// checksOf lists the checks that are known to bear on a claim: those of its own words, of its numbers printed elsewhere, and of its evidence.
func (r *review) checksOf(c *claim) []schemas.Check {
	own := notation.Magnitudes(c.sentence.Raw)
	return lists.Filter(r.checks, func(check schemas.Check) bool {
		if strings.HasSuffix(check.Quote, c.sentence.Raw) {
			return true
		}
		isOfEvidence := func(l link) bool {
			return l.holds(check) && (l.finding != nil && l.table == nil || !r.isInDoubt(check) || l.isOnlyOf(check))
		}
		return slices.ContainsFunc(c.links, isOfEvidence) || check.IsFlagged() && printsNumbers(own, check)
	})
}

// isOnlyOf reports whether a passage has no other result of a check's kind, which the claim might rest on instead.
func (l link) isOnlyOf(check schemas.Check) bool {
	return lists.Count(l.checks, func(other schemas.Check) bool { return other.Check == check.Check }) == 1 && checks.MeaningOf(check).TestsInference
}

// printsNumbers reports whether some numbers have the first two of a check's, in their order.
func printsNumbers(numbers []float64, check schemas.Check) bool {
	flagged := slices.DeleteFunc(notation.Magnitudes(check.Reported), func(n float64) bool { return n == 95 })
	numbers = slices.DeleteFunc(slices.Clone(numbers), func(n float64) bool { return n == 95 })
	for i := 0; len(flagged) > 1 && !check.Concern && i+1 < len(numbers); i++ {
		if numbers[i] == flagged[0] && numbers[i+1] == flagged[1] && max(flagged[0], flagged[1]) > 10 || slices.Equal(lists.First(numbers[i:], 3), lists.First(flagged, 3)) {
			return true
		}
	}
	return false
}

// weigh sets a slip's severity by what it does to the claims that rest on it.
func (r *review) weigh(found *issue, slips []schemas.Check, kind checks.Meaning) {
	crosses, claims := checks.CrossesSignificance(slips[0]), wording.List(lists.Map(found.claims, claimID)...)
	found.Severity = schemas.SeverityMinor
	switch {
	case crosses && len(found.claims) == 0:
		found.Severity = schemas.SeverityModerate
		found.Impact = "Whether this result is significant depends on which printed number is right. Whether a claim rests on it is not known."
	case len(found.claims) == 0:
		found.Impact = "Whether a claim rests on these numbers is not known."
	case crosses:
		found.Severity, found.lowered = schemas.SeverityModerate, lists.Filter(found.claims, func(c *claim) bool { return !c.isNull() })
		found.signal = "numbers on opposite sides of 0.05, " + excerpt(slips[0].Reported)
		found.Impact = "Whether the result behind " + claims + " is significant depends on which printed number is right."
		found.refuted = lists.Filter(found.lowered, func(c *claim) bool { return losesSignificance(c, slips) })
		if slices.Contains(found.refuted, r.claims[0]) {
			found.Severity = schemas.SeverityMajor
		}
	case kind.SizesEffect && slices.ContainsFunc(found.claims, isCore):
		found.Severity = schemas.SeverityModerate
		found.Impact = "The size of the result behind " + claims + " depends on which printed number is right."
	default:
		found.Impact = "The numbers stand behind " + claims + "."
	}
}

func isCore(c *claim) bool { return c.role.IsCore() }

// losesSignificance reports whether a claim's leading result is printed as significant and recomputes as not, and nothing else behind it recomputes.
func losesSignificance(c *claim, slips []schemas.Check) bool {
	return len(c.links) > 0 && slices.ContainsFunc(slips, func(slip schemas.Check) bool {
		isSound := func(other schemas.Check) bool { return confirmsTest(other) && other.Check == slip.Check }
		return checks.LosesSignificance(slip) && c.links[0].holds(slip) && !slices.ContainsFunc(c.checks, isSound)
	})
}

// byWeight puts first what does most to the main claim.
func (r *review) byWeight(a, b *issue) int {
	reach := func(i *issue) int {
		onThesis := len(r.claims) > 0 && slices.Contains(i.claims, r.claims[0])
		return 8*lists.OneIf(onThesis && !i.ofStudy) + 4*lists.OneIf(i.crosses) + 2*lists.OneIf(slices.ContainsFunc(i.claims, isCore)) + lists.OneIf(len(i.claims) > 0)
	}
	return cmp.Or(schemas.CompareIssues(a.Issue, b.Issue), reach(b)-reach(a))
}
