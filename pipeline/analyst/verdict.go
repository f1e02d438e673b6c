package analyst

import (
	"fmt"
	"slices"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

const ruleCaveat = "This verdict comes from rules that match wording and recompute numbers. It says whether the paper's claims agree with its own results, " +
	"not whether they are true or the study is sound."

// The core indices that a verdict must keep to, so that it never stands at odds with the ratings.
const (
	lowestForMostly     = 55
	highestForPartially = 85
	lowestForPartially  = 30
	highestForWeakly    = 60
)

func (r *review) assessment(concepts []schemas.Concept) schemas.Assessment {
	serious := aboveMinor(r.issues)
	assessment := schemas.Assessment{
		EvaluationFrame: r.frame(), Scores: r.scores(concepts), Strengths: r.strengths(),
		Weaknesses:      lists.Map(serious, func(i *issue) string { return wording.Capitalised(i.cited()) + "." }),
		RobustClaimIDs:  lists.Map(r.withRating(schemas.RatingStrong), claimID),
		FragileClaimIDs: lists.Map(r.withRating(schemas.RatingPartial, schemas.RatingWeak), claimID),
		WouldStrengthen: lists.Map(serious, func(i *issue) string { return i.remedy }),
	}
	if data := r.signalOn(string(study.DataAvailability)); data.answer == study.Restricted {
		assessment.WouldStrengthen = append(assessment.WouldStrengthen, "Deposit the data in a repository, as far as consent and law allow ("+data.ID+").")
	}
	assessment.Verdict, assessment.VerdictRationale = r.verdict()
	return assessment
}

func (r *review) frame() string {
	if reason := r.whyNotJudged(); reason != "" {
		return reason + " Its claims are listed but not rated."
	}
	return "Read by rules as: " + r.paper.Design.Name + ". Each claim is held against the results that share its words and numbers. " +
		"Only something found in the paper lowers a rating or a score; what the rules could not find is left unjudged."
}

func (r *review) strengths() (strengths []string) {
	if r.whyNotJudged() != "" {
		return nil
	}
	if strong := r.withRating(schemas.RatingStrong); len(strong) > 0 {
		strengths = append(strengths, "The tests behind "+wording.List(lists.Map(strong, claimID)...)+" recompute from the printed numbers.")
	}
	if guards := study.Filter(r.signals, func(s signal) bool { return s.safeguard && s.isStated() }); len(guards) > 0 {
		strengths = append(strengths, labelled("Safeguards stated", lists.Map(guards, signal.named)))
	}
	if open := study.Filter(r.signals, func(s signal) bool {
		return s.isStated() && (s.Topic == string(study.DataAvailability) || s.Topic == string(study.CodeAvailability))
	}); len(open) > 0 {
		strengths = append(strengths, "Material is said to be shared: see "+wording.List(lists.Map(open, signal.named)...)+".")
	}
	if limitations := r.limitations(); len(limitations) > 0 {
		strengths = append(strengths, "The authors acknowledge limitations ("+someIDs(lists.Map(limitations, func(s signal) string { return s.ID }))+").")
	}
	return strengths
}

func isCore(c *claim) bool { return c.role.IsCore() }

func (r *review) verdict() (schemas.Verdict, string) {
	const fewestRated = 2
	if len(r.claims) == 0 {
		return schemas.VerdictNotAssessed, "No sentence that states a conclusion was found."
	}
	if reason := r.whyNotJudged(); reason != "" {
		return schemas.VerdictNotAssessed, reason
	}
	core, judged := study.Filter(r.claims, isCore), study.Filter(r.ratedClaims(), isCore)
	if len(judged) < fewestRated {
		return schemas.VerdictNotAssessed, "Fewer than two core claims could be tied to figures or tests, which is too few for a verdict. That does not count against the paper."
	}
	thesis := r.claims[0]
	grounds := fmt.Sprintf("%d of the %d core claims could be rated.", len(judged), len(core))
	if _, isRated := thesis.support.Rating.Points(); isRated {
		grounds += fmt.Sprintf(" Support for the thesis (%s) is %s.", thesis.id, thesis.support.Rating)
	} else {
		grounds += " The thesis (" + thesis.id + ") is not among them, so the verdict is on the findings beneath it."
	}
	grounds = prose.Paragraph(grounds, labelled("Against the claims", lists.Map(aboveMinor(r.issues), (*issue).cited)), r.checkTally())
	verdict := r.verdictOn(core, judged)
	if verdict == schemas.VerdictNotAssessed {
		return verdict, grounds + " The claims that could be rated are too few to stand for the rest."
	}
	return verdict, grounds + " " + ruleCaveat
}

// verdictOn counts a lowered claim against all core claims, rated or not, so that a claim without evidence never tips the balance.
func (r *review) verdictOn(core, judged []*claim) schemas.Verdict {
	const fewestStrong = 3
	index := (&schemas.Record{Claims: lists.Map(judged, (*claim).record)}).CoreIndex().Value
	thesis := r.claims[0].support.Rating
	mostLowered := 2*len(study.Filter(r.withRating(schemas.RatingPartial, schemas.RatingWeak), isCore)) > len(core)
	inDoubt := thesis == schemas.RatingPartial || thesis == schemas.RatingWeak || mostLowered
	unblemished := len(aboveMinor(r.issues)) == 0 && !slices.ContainsFunc(core, func(c *claim) bool { return len(faults(c.issues)) > 0 })
	switch {
	case thesis == schemas.RatingWeak && mostLowered && index <= highestForWeakly:
		return schemas.VerdictWeaklySupported
	case inDoubt && index <= highestForPartially && index >= lowestForPartially:
		return schemas.VerdictPartiallySupported
	case index < lowestForMostly, thesis == schemas.RatingNotAssessed && 2*len(judged) < len(core):
		return schemas.VerdictNotAssessed
	case thesis == schemas.RatingStrong && !r.paper.Design.Observational && unblemished &&
		len(study.Filter(r.withRating(schemas.RatingStrong), isCore)) >= min(fewestStrong, len(judged)):
		return schemas.VerdictWellSupported
	}
	return schemas.VerdictMostlySupported
}
