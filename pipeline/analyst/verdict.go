package analyst

import (
	"fmt"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

const ruleCaveat = "This verdict comes from rules that read wording and recompute numbers. It says whether the paper bears out its own claims, " +
	"not whether they are true."

const foundAgainst = "Found against the paper"

// The core indices below which validation finds a verdict too kind.
const lowestForWell, lowestForMostly, lowestForPartially = 70, 55, 30

func (r *review) assessment() schemas.Assessment {
	serious := aboveMinor(r.issues)
	assessment := schemas.Assessment{
		EvaluationFrame: r.frame(), Scores: r.scores(), Strengths: r.strengths(), PrimaryResult: r.primary.record(),
		Criteria:        lists.Map(r.criteria, func(a answered) schemas.Criterion { return a.Criterion }),
		Weaknesses:      lists.Map(serious, func(i *issue) string { return wording.Capitalised(i.cited()) + "." }),
		RobustClaimIDs:  lists.Map(r.withRating(schemas.RatingStrong), claimID),
		FragileClaimIDs: lists.Map(r.withRating(schemas.RatingPartial, schemas.RatingWeak), claimID),
		WouldStrengthen: slices.Compact(lists.Map(serious, func(i *issue) string { return i.remedy })),
	}
	assessment.Verdict, assessment.VerdictRationale = r.verdict()
	return assessment
}

func aboveMinor(issues []*issue) []*issue {
	return lists.Filter(issues, func(i *issue) bool { return !i.isMinor() })
}

func (r *review) frame() string {
	if reason := r.whyNotJudged(); reason != "" {
		return reason + " Its claims are listed but not rated."
	}
	return "Read by rules as: " + r.paper.Design.Name + ". Each claim is held against the results on its outcome, and each score against the " +
		"checklist for this design."
}

func (r *review) strengths() (strengths []string) {
	if strong := r.withRating(schemas.RatingStrong); len(strong) > 0 {
		strengths = append(strengths, "The tests behind "+wording.List(lists.Map(strong, claimID)...)+" recompute from the printed numbers.")
	}
	for _, a := range with(schemas.CriterionMet, r.criteria) {
		if a.Dimension == rigour || a.ID == string(study.DataAvailability) || a.ID == string(study.CodeAvailability) || a.ID == topicLimitation {
			strengths = append(strengths, a.Title+" ("+someIDs(a.ItemIDs)+").")
		}
	}
	return strengths
}

func (r *review) verdict() (schemas.Verdict, string) {
	if len(r.claims) == 0 {
		return schemas.VerdictNotAssessed, "No sentence that states a conclusion was found."
	}
	if reason := r.whyNotJudged(); reason != "" {
		return schemas.VerdictNotAssessed, reason
	}
	thesis, against := r.claims[0], labelled(foundAgainst, lists.Map(aboveMinor(r.issues), (*issue).cited))
	if !thesis.isRated() {
		return schemas.VerdictNotAssessed, wording.Join(" ", "The thesis ("+thesis.id+") could not be rated, so there is no verdict. "+
			"That is a limit of the rules, and no pass.", against)
	}
	verdict, why := r.verdictOn(thesis)
	return verdict, wording.Join(" ", supportFor(thesis.id, thesis.support.Rating), why, against, ruleCaveat)
}

func supportFor(thesisID string, rating schemas.Rating) string {
	return fmt.Sprintf("Support for the thesis (%s) is %s.", thesisID, rating)
}

// verdictOn follows the thesis and the primary result, and then the worst issue.
func (r *review) verdictOn(thesis *claim) (schemas.Verdict, string) {
	record := &schemas.Record{Claims: lists.Map(r.claims, (*claim).record), Issues: lists.Map(r.issues, (*issue).record)}
	index, rating, serious := record.CoreIndex().Value, thesis.support.Rating, aboveMinor(r.issues)
	overreaches := slices.ContainsFunc(serious, func(i *issue) bool { return i.Category == checks.Overreach && slices.ContainsFunc(i.lowered, isCore) })
	if verdict, why := lowVerdict(record, overreaches); verdict != "" {
		return verdict, why
	}
	isHonestNull := thesis.isNull() && r.primary.null && len(thesis.issues) == 0 && slices.ContainsFunc(r.primary.links, link.hasInterval)
	rigourConcerns := with(schemas.CriterionConcern, r.criteriaOf(rigour))
	switch {
	case !r.isPrimaryConfirmed():
		return schemas.VerdictMostlySupported, "The primary result is taken as reported."
	case rating != schemas.RatingStrong && !isHonestNull || len(serious)+len(rigourConcerns) > 0 || index < lowestForWell:
		return schemas.VerdictMostlySupported, "The primary result recomputes."
	case r.paper.Design.Observational:
		return schemas.VerdictMostlySupported, "The primary result recomputes, but rules cannot weigh confounding."
	}
	return schemas.VerdictWellSupported, "The primary result recomputes, and no concern was found in the design."
}

// lowVerdict is empty unless the record, whose first claim is the thesis, is less than mostly supported.
func lowVerdict(record *schemas.Record, overreaches bool) (schemas.Verdict, string) {
	switch index, rating := record.CoreIndex().Value, record.Claims[0].Support.Rating; {
	case rating == schemas.RatingWeak || index < lowestForPartially:
		return schemas.VerdictWeaklySupported, ""
	case rating == schemas.RatingPartial:
		return schemas.VerdictPartiallySupported, ""
	case slices.ContainsFunc(record.Issues, isMajor):
		return schemas.VerdictPartiallySupported, "A major issue lowers the verdict."
	case overreaches:
		return schemas.VerdictPartiallySupported, "Another of its conclusions goes beyond the results or the design."
	case index < lowestForMostly:
		return schemas.VerdictPartiallySupported, "Most of the other core claims are lowered."
	}
	return "", ""
}

func isMajor(issue schemas.Issue) bool { return issue.Severity == schemas.SeverityMajor }
