package analyst

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper/shown"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// primary is the result that the study was built for, in each place that prints it.
type primary struct {
	links          []link
	declared, null bool
}

// findPrimary takes the finding on the declared outcome, or else the thesis's own evidence.
func (r *review) findPrimary() {
	leading := r.paper.Shown().PrimaryFindings()
	lead := r.paper.Shown().NullPrimary()
	if lead == nil && len(leading) > 0 {
		lead = shown.Best(leading, leading[0].Answer)
	}
	switch {
	case lead != nil && r.resultAt(lead.In) != nil:
		r.primary = primary{[]link{{r.resultAt(lead.In), lead}}, true, lead.Answer == shown.Null}
		for _, twin := range r.sharingNumbers(r.lexicon.Terms(cue.Split(lead.Words)), lead.In.Text) {
			r.primary.links = append(r.primary.links, link{twin, r.findingIn(twin, lead)})
		}
	case len(r.claims) > 0 && len(r.claims[0].links) > 0:
		first := r.claims[0].links[0]
		r.primary = primary{links: r.claims[0].links, null: first.finding != nil && first.finding.Answer == shown.Null}
		if first.finding != nil {
			// Only the same result, in another place: a thesis may rest on several.
			r.primary.links = lists.Filter(r.primary.links, func(l link) bool { return l == first || len(study.Shared(l.terms.Numbers, first.terms.Numbers)) > 1 })
		}
	default:
		return
	}
	r.cite(r.primary.links[0].result)
}

// checksOn lists the checks of some linked clauses and rows.
func checksOn(links []link) (found []schemas.Check) {
	for _, l := range links {
		found = append(found, lists.Filter(l.checks, l.holds)...)
	}
	return found
}

// recomputesTest reports whether a check came to an answer on an inference, and not just on a percentage, a sum or a sanity test.
func recomputesTest(check schemas.Check) bool {
	return (check.Outcome() == schemas.OutcomeConsistent || check.Status == schemas.Inconsistent) && checks.MeaningOf(check).TestsInference
}

func confirmsTest(check schemas.Check) bool {
	return recomputesTest(check) && check.Status == schemas.Consistent
}

func (r *review) isPrimaryConfirmed() bool {
	found := checksOn(r.primary.links)
	return slices.ContainsFunc(found, confirmsTest) && !slices.ContainsFunc(found, r.isInDoubt)
}

func (p primary) record() *schemas.PrimaryResult {
	if len(p.links) == 0 {
		return nil
	}
	recomputed := lists.Filter(checksOn(p.links), recomputesTest)
	return &schemas.PrimaryResult{EvidenceID: p.links[0].id, Declared: p.declared, Null: p.null, CheckIDs: lists.Map(recomputed, checkID)}
}
