package analyst

import (
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/checks"
	"paperaudit/schemas"
)

func (r *review) conclusions() []*claim { return r.inRole(schemas.RoleThesis, schemas.RoleConclusion) }

// causalWording is the id of the analyst's own rule, which needs to know what the conclusions are.
const causalWording = "causal_wording"

// causalOverreach finds conclusions that say, without a hedge, that one observed thing changes another.
func (r *review) causalOverreach() []*issue {
	// A conclusion that no result bears on is more likely an aside than the study's own finding.
	claims := lists.Filter(r.conclusions(), func(c *claim) bool {
		isOwn := len(c.links) > 0 || c.role == schemas.RoleThesis || c.sentence.Raw == r.paper.Title.Raw
		return c.cause.Plain && c.kind == schemas.ClaimEmpiricalCausal && isOwn && !stance.Cites(c.sentence.Text)
	})
	if !r.paper.Design.Observational || len(claims) == 0 {
		return nil
	}
	design, words := r.citeSignal(topicDesign), quoted(claims[0].cause.Words)
	first := claims[0].sentence
	found := &issue{rule: causalWording, claims: claims, lowered: claims, Issue: schemas.Issue{
		Title: "A conclusion is worded as cause and effect, but the design is observational",
		Description: claims[0].id + " says " + words + ". The paper describes its design as observational: " + design + ". Such data show an association; " +
			"confounding or reverse causation could also produce it.",
		Severity: schemas.SeverityModerate, Kind: schemas.IssueConcern, Category: checks.Overreach, Location: first.Location(), Quote: first.Raw,
	}}
	found.Impact = "The association may stand as reported. That it is causal does not follow from this design alone."
	found.signal = "causal wording, " + words + ", from an observational design"
	found.remedy = "Word " + wording.List(lists.Map(claims, claimID)...) + " as an association, or give the grounds for reading it as a cause."
	return []*issue{found}
}
