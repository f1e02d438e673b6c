package audit

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// ownVoice marks a sentence in which the authors speak of their own work.
var ownVoice = pattern.MustCompile(`(?i)\b(we|our|here|(this|present|current) (study|paper|trial|work|analysis))\b`)

// restsOnCitations is false for a paper's own finding: that a cited abstract says
// what is attributed to it, or does not, tells nothing of whether the finding holds.
func restsOnCitations(claim schemas.Claim) bool {
	return claim.Type == schemas.ClaimBackground || len(claim.EvidenceIDs) == 0 && !claim.Role.IsCore() && !ownVoice.MatchString(claim.Quote)
}

// citedStatuses has, by claim id, what came of each work that the claim's sentence cites.
type citedStatuses map[string][]schemas.ExternalStatus

func (c citedStatuses) add(reference schemas.WorkCheck, checks []schemas.CitationCheck) {
	_, retracted := reference.Retraction()
	for _, check := range checks {
		if retracted { // A retracted work is evidence neither way.
			check.Status = schemas.ExternalNotChecked
		}
		for _, id := range check.ClaimIDs {
			c[id] = append(c[id], check.Status)
		}
	}
}

// apply gives a status to each claim that rests on its citations and has none from the analyst. It returns a sentence on those.
func (c citedStatuses) apply(claims []schemas.Claim) string {
	var changes []string
	for i, claim := range claims {
		if status := overall(c[claim.ID]); !claim.ExternalStatus.IsChecked() && status.IsChecked() && restsOnCitations(claim) {
			claims[i].ExternalStatus = status
			changes = append(changes, claim.ID+" "+wording.Spaced(status))
		}
	}
	if len(changes) == 0 {
		return ""
	}
	return "Claims that rest on the works they cite take their external status from those citation checks: " + strings.Join(changes, ", ") + "."
}

// overall contradicts a claim only if every work that it cites says otherwise, since one that was not read may bear it out.
func overall(statuses []schemas.ExternalStatus) schemas.ExternalStatus {
	has := func(status schemas.ExternalStatus) bool { return slices.Contains(statuses, status) }
	switch agrees := has(schemas.ExternalCorroborated); {
	case has(schemas.ExternalPartiallyCorroborated), agrees && has(schemas.ExternalContradicted):
		return schemas.ExternalPartiallyCorroborated
	case agrees:
		return schemas.ExternalCorroborated
	case len(slices.Compact(slices.Clone(statuses))) == 1:
		return statuses[0]
	}
	return schemas.ExternalNotChecked
}
