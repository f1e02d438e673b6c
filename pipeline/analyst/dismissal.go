package analyst

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/schemas"
)

// loweredFor leads, in a rating's rationale, to the issues that lowered it.
const loweredFor = "Lowered for"

const wasLowered = "The rules had lowered this for a finding that a person has since dismissed."

// Reconsider takes back what the built-in analyst held against a paper for findings that are now out of its record.
//
// It goes by the record alone, since a workspace without the paper's text must come to the same. So it gives a judgement
// again only where the standing findings settle it, and otherwise gives none.
func Reconsider(record *schemas.Record, dismissed schemas.Dismissed) {
	a := &record.Assessment
	mayChangeVerdict := slices.ContainsFunc(dismissed.Issues, func(issue schemas.Issue) bool { return issue.Severity != schemas.SeverityMinor })
	for i, claim := range record.Claims {
		if len(loweredBy(claim, dismissed.Issues)) == 0 {
			continue
		}
		record.Claims[i].Support, mayChangeVerdict = rateAgain(claim, loweredBy(claim, record.Issues), record), true
		if record.Claims[i].Support.Rating == schemas.RatingNotAssessed {
			a.FragileClaimIDs = slices.DeleteFunc(a.FragileClaimIDs, func(id string) bool { return id == claim.ID })
		}
	}
	for i, dimension := range a.Scores.Dimensions() {
		scoreAgain(a.Scores.All()[i], dimension.Name, record, dismissed)
	}
	if mayChangeVerdict && (a.Verdict == schemas.VerdictWeaklySupported || a.Verdict == schemas.VerdictPartiallySupported) {
		judgeAgain(record)
	}
}

// loweredBy keeps the issues that a weak or partial rating gives as its reason.
func loweredBy(claim schemas.Claim, issues []schemas.Issue) []schemas.Issue {
	reason := claim.Support.Rationale[max(0, strings.LastIndex(claim.Support.Rationale, loweredFor+": ")):]
	isLow := claim.Support.Rating == schemas.RatingWeak || claim.Support.Rating == schemas.RatingPartial
	return lists.Filter(issues, func(issue schemas.Issue) bool {
		return isLow && (strings.Contains(reason, "("+issue.ID+")") || strings.Contains(reason, "("+issue.ID+schemas.DismissedMarkInBrackets+")"))
	})
}

func rateAgain(claim schemas.Claim, standing []schemas.Issue, record *schemas.Record) schemas.Support {
	if len(standing) == 0 {
		return rated(schemas.RatingNotAssessed, wasLowered, "It is now unrated, which does not count against the paper.")
	}
	mayRefute := func(issue schemas.Issue) bool {
		return slices.ContainsFunc(record.VerificationChecks, func(check schemas.Check) bool {
			return slices.Contains(issue.CheckIDs, check.ID) && (checks.MeaningOf(check).Refutes || checks.LosesSignificance(check))
		})
	}
	cited := func(issue schemas.Issue) string { return quoted(issue.Title) + " (" + issue.ID + ")" }
	rating := claim.Support.Rating
	if !slices.ContainsFunc(standing, mayRefute) {
		rating = schemas.RatingPartial
	}
	return rated(rating, labelled("Rests on", claim.EvidenceIDs), labelled(loweredFor, lists.Map(standing, cited)))
}

func scoreAgain(score *schemas.Score, dimension string, record *schemas.Record, dismissed schemas.Dismissed) {
	var worst []schemas.Issue
	var concerns []string
	lostConcern := false
	for _, c := range record.Assessment.Criteria {
		if c.Dimension != dimension {
			continue
		}
		lostConcern = lostConcern || slices.ContainsFunc(dismissed.Issues, func(issue schemas.Issue) bool {
			return !issue.IsQuery() && slices.Contains(dismissed.CitedBy[schemas.CriterionAnchor(c.ID)], issue.ID)
		})
		at := slices.IndexFunc(record.Issues, func(issue schemas.Issue) bool { return slices.Contains(c.ItemIDs, issue.ID) })
		if at >= 0 && c.Answer == schemas.CriterionConcern {
			worst, concerns = append(worst, record.Issues[at]), append(concerns, answered{Criterion: c}.cited())
		}
	}
	switch {
	case !lostConcern || score.Score == 0 || score.Score > 3:
	case len(worst) == 0:
		*score = schemas.Score{Rationale: wording.Join(" ", wasLowered, "There is now no score, which does not count against the paper.")}
	default:
		points, why := scoreOfConcerns(worst)
		*score = schemas.Score{Score: points, Rationale: wording.Join(" ", labelled("Concerns", concerns), why)}
	}
}

// judgeAgain stops short of the best verdict, which needs the paper's text.
func judgeAgain(record *schemas.Record) {
	a, thesis := &record.Assessment, record.Claims[0]
	overreaches := slices.ContainsFunc(record.Claims, func(claim schemas.Claim) bool {
		return claim.Role.IsCore() && slices.ContainsFunc(record.Issues, func(issue schemas.Issue) bool {
			return issue.Category == checks.Overreach && issue.Severity != schemas.SeverityMinor && slices.Contains(claim.IssueIDs, issue.ID)
		})
	})
	verdict, why := lowVerdict(record, overreaches)
	if verdict == "" {
		verdict, why = schemas.VerdictMostlySupported, "What had lowered the verdict has been dismissed by a person."
	}
	_, against, _ := strings.Cut(strings.TrimSuffix(a.VerdictRationale, ruleCaveat), foundAgainst)
	if against != "" {
		against = strings.TrimSpace(foundAgainst + against)
	}
	a.Verdict, a.VerdictRationale = verdict, wording.Join(" ", supportFor(thesis.ID, thesis.Support.Rating), why, against, ruleCaveat)
	if thesis.Support.Rating == schemas.RatingNotAssessed {
		a.Verdict = schemas.VerdictNotAssessed
		a.VerdictRationale = wording.Join(" ", wasLowered, "They no longer rate the thesis ("+thesis.ID+"), and so give no verdict. That is no pass.", against)
	}
}
