package analyst

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/shown"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

func (r *review) rateClaims() {
	for _, c := range r.claims {
		c.support = r.rate(c)
	}
}

func rated(rating schemas.Rating, reasons ...string) schemas.Support {
	return schemas.Support{Rating: rating, Rationale: wording.Join(" ", reasons...)}
}

func (r *review) rate(c *claim) schemas.Support {
	if c.kind == schemas.ClaimNormative {
		return rated(schemas.RatingNotApplicable, "A recommendation, which results can motivate but not establish.")
	}
	if reason := r.whyNotJudged(); reason != "" {
		return rated(schemas.RatingNotAssessed, reason)
	}
	rests := labelled("Rests on", lists.Map(c.links, link.cited))
	if against := lists.Filter(c.issues, func(i *issue) bool { return i.lowers(c) }); len(against) > 0 {
		rating := schemas.RatingPartial
		if slices.ContainsFunc(against, func(i *issue) bool { return slices.Contains(i.refuted, c) }) {
			rating = schemas.RatingWeak
		}
		return rated(rating, rests, labelled(loweredFor, lists.Map(against, (*issue).cited)))
	}
	if reason := r.whyNotRated(c); reason != "" {
		return rated(schemas.RatingNotAssessed, reason, "That is a limit of the rules, and does not count against the paper.")
	}
	if reason := r.whyPartial(c); reason != "" {
		return rated(schemas.RatingPartial, rests, reason)
	}
	recomputed := lists.Map(lists.Filter(c.checks, confirmsTest), checkID)
	if len(recomputed) > 0 {
		rests += " Recomputed from other numbers: " + someIDs(recomputed) + "."
	}
	if caveat := r.whyNotStrong(c); caveat != "" {
		return rated(schemas.RatingAdequate, rests, caveat)
	}
	if c.kind == schemas.ClaimEmpiricalCausal {
		rests += " Cause can be inferred from the " + r.signalOn(string(study.Randomisation)).cited() + "."
	}
	return rated(schemas.RatingStrong, rests)
}

// isTested reports whether a passage prints a test, or says what one came to.
func (l link) isTested() bool { return l.finding != nil || l.stats.Inferential() }

func (r *review) whyNotRated(c *claim) string {
	switch {
	case c.beside != nil:
	case c.kind == schemas.ClaimPredictive:
		return "A prediction, which rules cannot weigh."
	case !c.isFinding() && stance.LooksAhead(c.sentence.Text) && c.cause.Class == stance.NoRelation && len(c.links) == 0:
		return "It says what the work may lead to, which rules cannot weigh."
	case len(c.links) == 0 && c.contested:
		return "No result on its outcome was read as going the way that it says."
	case len(c.links) == 0:
		return "No result could be tied to it by its outcome or its numbers."
	case !c.isFinding() && c.claimsEffect() && slices.ContainsFunc(c.parts, isPlainBenefit) && !slices.ContainsFunc(c.links, link.mayDiffer):
		return "A result was found for what it says did not differ, but none for the benefit that it claims."
	case !c.isFinding() && !slices.ContainsFunc(c.links, link.isOverall) && !slices.ContainsFunc(c.parts, isOfOneArm):
		return "The results that were found for it were read as changes within an arm or as subgroups, and that reading is not sure."
	}
	return ""
}

func isPlainBenefit(part shown.Conclusion) bool { return part.Says == shown.Benefit && !part.Hedged }

// mayDiffer is false for a passage that holds only a null result.
func (l link) mayDiffer() bool {
	return l.finding == nil || l.finding.Answer != shown.Null || l.stats.AnySignificant()
}

func isOfOneArm(part shown.Conclusion) bool { return part.Scope == shown.WithinArm }

// groupsChanged tells what happened to the arms, and credits no treatment with it.
var groupsChanged = cue.Of(`both|all ~2 groups|arms ?significantly improved|increased|decreased|reduced|gained|lost|showed|had|experienced`)

// restsOnChangeAlone reports whether a claim credits a treatment with a change over time, and no significant result behind it compares the arms.
func (c *claim) restsOnChangeAlone() bool {
	if c.kind != schemas.ClaimEmpiricalCausal || groupsChanged.In(c.sentence.Text) {
		return false
	}
	significant := lists.Filter(c.links, func(l link) bool { return l.finding != nil && l.finding.Answer&shown.Differs != 0 })
	return len(significant) > 0 && !slices.ContainsFunc(significant, link.isOverall) &&
		slices.ContainsFunc(c.parts, func(part shown.Conclusion) bool { return part.Says == shown.Benefit && isOfOneArm(part) })
}

func (l link) isOverall() bool { return l.finding == nil || l.finding.Scope == shown.Overall }

var ofAGroup = cue.Of(`group|groups|arm|arms|after|following`)

// comparesArms is false for "the walking group improved", which may be against its own baseline.
func (l link) comparesArms() bool {
	return l.finding != nil && (l.finding.NamesArms || l.table == nil && !ofAGroup.In(cue.Split(l.finding.Words)))
}

// isDecisive reports whether a passage has a p that would survive the correction for fifty tests.
func (l link) isDecisive() bool {
	const corrected = 0.001
	return slices.ContainsFunc(l.stats.PValues, func(p stance.PValue) bool { return p.Significant() && p.Number.Value <= corrected })
}

// whyPartial gives the reason why a conclusion goes further than a sound result can carry it, or "".
func (r *review) whyPartial(c *claim) string {
	if c.beside != nil {
		narrow := map[shown.Scope]string{shown.WithinArm: "a change within an arm", shown.Subgroup: "a subgroup or a further analysis"}[c.beside.Support.Scope]
		return "For an outcome that it speaks of, the significant result is " + narrow + " (" + r.resultAt(c.beside.Support.In).id +
			"), and the arms as a whole did not differ significantly (" + r.resultAt(c.beside.Null.In).id + ")."
	}
	if r.paper.Arms().Assigned && !c.isFinding() && c.restsOnChangeAlone() {
		return "It rests only on changes within the arms, which time or other care could also bring about."
	}
	many := slices.IndexFunc(r.issues, func(i *issue) bool { return i.rule == "multiplicity" && !i.IsQuery() })
	isPrimary := r.primary.declared && slices.ContainsFunc(c.parts, r.paper.Shown().NamesPrimary)
	if many >= 0 && !c.isFinding() && c.claimsEffect() && !isPrimary && !slices.ContainsFunc(c.links, link.isDecisive) {
		return "It rests on one of many tests that were not corrected (" + r.issues[many].ID + ")."
	}
	// The thesis is lowered by a check, and only where the conclusion leaves the null result out.
	if c.role != schemas.RoleConclusion || r.paper.Shown().NullPrimary() == nil || r.paper.TestsEquivalence() || !r.paper.Design.Kind.Intervenes() ||
		len(c.parts) == 0 || slices.ContainsFunc(c.parts, func(part shown.Conclusion) bool { return !isPlainBenefit(part) || r.paper.Shown().NamesPrimary(part) }) {
		return ""
	}
	return "It rests on a secondary outcome, beside a null primary one (" + r.primary.links[0].id + ")."
}

// whyNotStrong names what keeps a claim with evidence at adequate, or returns "".
func (r *review) whyNotStrong(c *claim) string {
	switch {
	case len(c.issues) > 0:
		return labelled("Noted", lists.Map(c.issues, (*issue).cited))
	case slices.ContainsFunc(c.links, func(l link) bool { return slices.ContainsFunc(l.checks, r.isInDoubt) }):
		return "Another number in the same sentence or row is in doubt."
	case !slices.ContainsFunc(c.checks, confirmsTest):
		return "No test behind it could be recomputed, so it is taken as reported."
	case c.saysMore || !c.isFinding() && stance.IsHedged(c.sentence.Text):
		return "The claim says more than these results do, and rules cannot judge the rest."
	case c.isNull() && !slices.ContainsFunc(c.links, link.hasInterval):
		return "The result is null and has no interval, which leaves the size of any effect open."
	case r.paper.Arms().Assigned && !c.isFinding() && !slices.ContainsFunc(c.links, link.comparesArms):
		return "The result does not say in so many words that it compares the groups."
	case c.kind == schemas.ClaimEmpiricalCausal && !r.states(study.Randomisation):
		return "The claim speaks of cause, and rules can confirm that only from random allocation."
	case slices.ContainsFunc(r.issues, func(i *issue) bool { return i.ofStudy && i.Severity == schemas.SeverityMajor }):
		return "A major concern stands on the design."
	}
	return ""
}

// labelled writes "Label: a, b and c.", or nothing for no items.
func labelled(label string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return label + ": " + wording.List(items...) + "."
}

func (r *review) withRating(ratings ...schemas.Rating) []*claim {
	return lists.Filter(r.claims, func(c *claim) bool { return slices.Contains(ratings, c.support.Rating) })
}

func (c *claim) isRated() bool { _, isRated := c.support.Rating.Points(); return isRated }
