package ground

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

const withheld = "The model's wording was left out, because it rested on a number, a quotation or an item that is not in the paper or the record."

// Prune drops whatever a model's record still cannot ground, and leaves it valid.
// It returns what it dropped, in words that repeat none of it.
func (p *Paper) Prune(r *schemas.Record) (dropped []string) {
	r.Claims = dropUnquoted(p, r.Claims, "claim", &dropped, func(c *schemas.Claim) *string { return &c.Quote })
	r.Evidence = dropUnquoted(p, r.Evidence, "piece of evidence", &dropped, func(e *schemas.Evidence) *string { return &e.Quote })
	r.Concepts = dropUnquoted(p, r.Concepts, "concept", &dropped, func(c *schemas.Concept) *string { return &c.Quote })
	r.Issues = dropUnquoted(p, r.Issues, "issue", &dropped, func(i *schemas.Issue) *string { return &i.Quote })
	// An accusation that rests on a made-up number or quotation goes as a whole.
	before := len(r.Issues)
	r.Issues = slices.DeleteFunc(r.Issues, func(i schemas.Issue) bool {
		return len(p.Inventions(mention.ReplaceAllString(i.Title+" . "+i.Description, ""), nil)) > 0
	})
	if gone := before - len(r.Issues); gone > 0 {
		dropped = append(dropped, fmt.Sprintf("Issues dropped for a statistic or a quotation that is not in the paper: %d.", gone))
	}
	dropDanglingReferences(r)
	if changed := p.pruneProse(r); changed > 0 {
		dropped = append(dropped, fmt.Sprintf("Passages shortened for a statistic, a quotation or an id that does not exist: %d.", changed))
	}
	withdrawUnfoundedJudgements(r)
	return dropped
}

// dropUnquoted keeps the items whose quote is in the paper. One that is nearly there gets the paper's own wording.
func dropUnquoted[T any](p *Paper, items []T, noun string, dropped *[]string, quoteOf func(*T) *string) []T {
	var kept []T
	for _, item := range items {
		text := quoteOf(&item)
		if found := p.Index.Find(*text, schemas.Location{}); found.Match == schemas.MatchApproximate {
			*text = found.Nearest
		}
		if p.Index.Has(*text) {
			kept = append(kept, item)
		}
	}
	if gone := len(items) - len(kept); gone > 0 {
		*dropped = append(*dropped, fmt.Sprintf("Dropped, since the quote is not in the paper: %d × %s.", gone, noun))
	}
	return kept
}

func dropDanglingReferences(r *schemas.Record) {
	exists := map[string]bool{}
	for _, item := range r.Items() {
		exists[item.ID] = true
	}
	keep := func(ids *[]string, prefix string) {
		*ids = slices.Compact(slices.DeleteFunc(*ids, func(id string) bool { return !exists[id] || !strings.HasPrefix(id, prefix) }))
	}
	for i := range r.Claims {
		keep(&r.Claims[i].EvidenceIDs, "E")
		keep(&r.Claims[i].IssueIDs, "I")
	}
	for i := range r.Issues {
		keep(&r.Issues[i].ClaimIDs, "C")
		keep(&r.Issues[i].CheckIDs, "V")
	}
	keep(&r.Assessment.RobustClaimIDs, "C")
	keep(&r.Assessment.FragileClaimIDs, "C")
	r.Assessment.Unlink(func(id string) bool { return !exists[id] })
	isNode := func(id string) bool { return exists[id] && strings.ContainsAny(id[:1], "CK") }
	r.Relations = slices.DeleteFunc(r.Relations, func(relation schemas.Relation) bool {
		return !isNode(relation.From) || !isNode(relation.To) || relation.From == relation.To || relation.Type == "" || relation.Strength == ""
	})
}

// pruneProse leaves out each sentence with an invention, and returns how many fields it changed.
func (p *Paper) pruneProse(r *schemas.Record) (changed int) {
	exists := p.ids(r)
	for _, field := range proseOf(r) {
		if pruned := p.Without(*field.Text, exists); pruned != *field.Text {
			*field.Text, changed = cmp.Or(pruned, withheld), changed+1
		}
	}
	return changed
}

// withdrawUnfoundedJudgements says "not assessed" where the grounds for a judgement have gone.
func withdrawUnfoundedJudgements(r *schemas.Record) {
	for i := range r.Claims {
		claim := &r.Claims[i]
		if claim.Statement == withheld {
			claim.Statement = prose.Literal(claim.Quote)
		}
		points, _ := claim.Support.Rating.Points()
		adequate, _ := schemas.RatingAdequate.Points()
		if claim.Type.IsEmpirical() && points >= adequate && len(claim.EvidenceIDs) == 0 {
			claim.Support.Rating, claim.Support.Rationale = schemas.RatingNotAssessed, "The model cited no evidence that could be found in the paper."
		} else if claim.Support.Rationale == withheld {
			claim.Support.Rating = schemas.RatingNotAssessed
		}
	}
	for _, score := range r.Assessment.Scores.All() {
		if score.Rationale == withheld {
			score.Score = 0
		}
	}
	if _, found := r.Thesis(); !found {
		r.Assessment.Verdict, r.Assessment.VerdictRationale = schemas.VerdictNotAssessed, "The model named no thesis that could be found in the paper."
	} else if r.Assessment.VerdictRationale == withheld {
		r.Assessment.Verdict = schemas.VerdictNotAssessed
	}
}
