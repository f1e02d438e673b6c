package analyst

import (
	"slices"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

const (
	// ratedCoverage is the share of a claim's words, by weight, that its evidence must have for the claim to be rated.
	ratedCoverage = 0.4
	// closeCoverage is the share from which the evidence is taken to say the same as the claim.
	closeCoverage = 0.55
)

func (r *review) rateClaims() {
	for _, c := range r.claims {
		c.support = r.rate(c)
	}
}

func rated(rating schemas.Rating, reasons ...string) schemas.Support {
	return schemas.Support{Rating: rating, Rationale: prose.Paragraph(reasons...)}
}

func (r *review) rate(c *claim) schemas.Support {
	if c.kind == schemas.ClaimNormative {
		return rated(schemas.RatingNotApplicable, "A recommendation, which results can motivate but not establish.")
	}
	if reason := r.whyNotJudged(); reason != "" {
		return rated(schemas.RatingNotAssessed, reason)
	}
	rests := "Rests on " + wording.List(lists.Map(c.evidence, (*result).cited)...) + "."
	if len(c.evidence) == 0 {
		rests = ""
	}
	if against := study.Filter(c.issues, func(i *issue) bool { return i.lowers }); len(against) > 0 {
		rating := schemas.RatingPartial
		if against[0].Severity == schemas.SeverityMajor {
			rating = schemas.RatingWeak
		}
		return rated(rating, rests, "Lowered for "+wording.List(lists.Map(against, (*issue).cited)...)+".")
	}
	if reason := r.whyNotRated(c); reason != "" {
		return rated(schemas.RatingNotAssessed, reason, "That is a limit of the rules, and does not count against the paper.")
	}
	recomputed := lists.Map(study.Filter(c.checks, confirmsTest), checkID)
	caveat := r.whyNotStrong(c, len(recomputed) > 0)
	switch {
	case len(recomputed) > 0 && slices.ContainsFunc(c.checks, r.isInDoubt):
		rests += " Some of the statistics recompute (" + someIDs(recomputed) + ")."
	case len(recomputed) > 0:
		rests += " The statistics recompute (" + someIDs(recomputed) + ")."
	}
	if caveat != "" {
		return rated(schemas.RatingAdequate, rests, caveat)
	}
	if c.kind == schemas.ClaimEmpiricalCausal {
		rests += " Cause can be inferred from the " + r.signalOn(string(study.Randomisation)).cited() + "."
	}
	return rated(schemas.RatingStrong, rests)
}

// confirmsTest reports whether a check bore out an inference, and not just a percentage, a sum or a sanity test.
func confirmsTest(check schemas.Check) bool {
	return check.Outcome() == schemas.OutcomeConsistent && checks.MeaningOf(check).TestsInference
}

func (e *result) confirmsEffect() bool {
	return e.outcome.found != null && slices.ContainsFunc(e.checks, confirmsTest)
}

// isMostlyNull reports whether most of a result's p-values are not significant.
func (e *result) isMostlyNull() bool {
	return 2*len(study.Filter(e.stats.PValues, stance.PValue.NotSignificant)) > len(e.stats.PValues)
}

func (r *review) whyNotRated(c *claim) string {
	related := wording.List(lists.Map(c.evidence, func(e *result) string { return e.id })...)
	switch {
	case c.kind == schemas.ClaimPredictive:
		return "A prediction, which rules cannot weigh."
	case !c.isFinding() && stance.LooksAhead(c.sentence.Text) && c.cause.Class == stance.NoRelation:
		return "It says what the work may lead to, which rules cannot weigh."
	case len(c.evidence) == 0:
		return "No result that shares this claim's words or numbers was found."
	case !slices.ContainsFunc(c.evidence, (*result).hasFigures):
		return "The results that were found (" + related + ") are in words, and any figure behind them was not read."
	case !c.isTraced(), c.coverage < closeCoverage && !c.isFinding() && stance.IsHedged(c.sentence.Text):
		return "The results that were found (" + related + ") bear on too little of what the claim says to rate it."
	}
	return ""
}

// whyNotStrong names what keeps a claim with evidence at adequate, or returns "".
func (r *review) whyNotStrong(c *claim, recomputes bool) string {
	switch {
	case len(c.issues) > 0:
		return "Noted: " + wording.List(lists.Map(c.issues, (*issue).cited)...) + "."
	case slices.ContainsFunc(c.evidence, func(e *result) bool { return slices.ContainsFunc(e.checks, isInconsistent) }):
		return "A check failed in its evidence, on numbers that the claim may not rest on."
	case slices.ContainsFunc(c.evidence, func(e *result) bool { return slices.ContainsFunc(e.checks, r.isInDoubt) }):
		return "A question is open on its evidence, about numbers that the claim may not rest on."
	case !recomputes:
		return "No test behind it could be recomputed, so it is taken as reported."
	case c.outcome.found != positive || c.evidence[0].isMostlyNull() || !slices.ContainsFunc(c.evidence, (*result).confirmsEffect):
		return "The claim or its recomputed results are null, at least in part, which leaves a small effect open."
	case !slices.ContainsFunc(c.evidence, func(e *result) bool { return e.confirmsEffect() && r.matchesClosely(c, e) }),
		c.coverage < closeCoverage && c.sharedNumbers < 2, !c.isFinding() && stance.IsHedged(c.sentence.Text):
		return "The claim says more than these results do, and rules cannot judge the rest."
	case c.kind == schemas.ClaimEmpiricalCausal && !r.states(study.Randomisation):
		return "The claim speaks of cause, and rules can confirm that only from random allocation."
	}
	return ""
}
