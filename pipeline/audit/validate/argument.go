package validate

import (
	"fmt"
	"slices"
	"strings"

	"paperaudit/schemas"
)

func selfRelations(p *pass) {
	for i, relation := range p.record.Relations {
		if relation.From != "" && relation.From == relation.To {
			p.report(fmt.Sprintf("/relations/%d", i), "Correct one end, or delete the relation.", "%.20s is related to itself", relation.From)
		}
	}
}

func theses(record *schemas.Record) (ids []string) {
	for _, claim := range record.Claims {
		if claim.Role == schemas.RoleThesis {
			ids = append(ids, claim.ID)
		}
	}
	return ids
}

func noThesis(p *pass) {
	if len(theses(p.record)) == 0 && p.record.Assessment.Verdict != schemas.VerdictNotAssessed {
		p.report("/claims", `Give the paper's central claim the role "thesis", or set the verdict to "not_assessed".`, "no claim is the thesis")
	}
}

func missingEvidence(p *pass) {
	for i, claim := range p.record.Claims {
		rating := claim.Support.Rating
		if claim.Type.IsEmpirical() && (rating == schemas.RatingStrong || rating == schemas.RatingAdequate) && len(claim.EvidenceIDs) == 0 {
			p.report(fmt.Sprintf("/claims/%d/evidence_ids", i), "List the evidence that it rests on, or change the rating.",
				"%s is empirical and rated %s, but cites no evidence", claim.ID, rating)
		}
	}
}

func circularSupport(p *pass) {
	outgoing := map[string][]int{}
	for i, relation := range p.record.Relations {
		if relation.Type == schemas.RelationSupports && relation.From != relation.To {
			outgoing[relation.From] = append(outgoing[relation.From], i)
		}
	}
	visited := map[string]bool{}
	var walk func(path []string)
	walk = func(path []string) {
		from := path[len(path)-1]
		if visited[from] {
			return
		}
		visited[from] = true
		for _, i := range outgoing[from] {
			to := p.record.Relations[i].To
			if start := slices.Index(path, to); start >= 0 {
				p.report(fmt.Sprintf("/relations/%d", i), "Delete the weakest link; if the paper itself argues in a circle, record that as an issue.",
					"support runs in a circle: %s → %s", strings.Join(path[start:], " → "), to)
			} else {
				walk(append(path, to))
			}
		}
	}
	for _, relation := range p.record.Relations {
		walk([]string{relation.From})
	}
}

func needsThesis(p *pass) string {
	if len(theses(p.record)) == 0 {
		return "the record has no thesis"
	}
	return ""
}

func unconnectedClaims(p *pass) {
	neighbours := map[string][]string{}
	for _, relation := range p.record.Relations {
		neighbours[relation.From] = append(neighbours[relation.From], relation.To)
		neighbours[relation.To] = append(neighbours[relation.To], relation.From)
	}
	connected := map[string]bool{}
	for queue := theses(p.record); len(queue) > 0; queue = queue[1:] {
		if !connected[queue[0]] {
			connected[queue[0]] = true
			queue = append(queue, neighbours[queue[0]]...)
		}
	}
	for i, claim := range p.record.Claims {
		if claim.Role.IsCore() && !connected[claim.ID] {
			p.report(fmt.Sprintf("/claims/%d", i), `Add a relation that joins it to the argument, or give it the role "supporting".`,
				"no chain of relations joins %s to the thesis", claim.ID)
		}
	}
}

// plausibleIndex is the range of the core index that each verdict can go with.
// The ranges overlap widely, because a verdict is a judgement and not a formula.
var plausibleIndex = map[schemas.Verdict]struct{ low, high float64 }{
	schemas.VerdictWellSupported:      {70, 100},
	schemas.VerdictMostlySupported:    {55, 100},
	schemas.VerdictPartiallySupported: {30, 85},
	schemas.VerdictWeaklySupported:    {0, 60},
	schemas.VerdictUnsupported:        {0, 40},
}

func needsVerdict(p *pass) string {
	if _, judged := plausibleIndex[p.record.Assessment.Verdict]; !judged {
		return "the record gives no verdict"
	}
	return ""
}

func verdictMismatch(p *pass) {
	const pointer = "/assessment/verdict"
	verdict, index := p.record.Assessment.Verdict, p.record.CoreIndex()
	critical := slices.IndexFunc(p.record.Issues, func(issue schemas.Issue) bool { return issue.Standing() == schemas.SeverityCritical })
	if critical >= 0 && (verdict == schemas.VerdictWellSupported || verdict == schemas.VerdictMostlySupported) {
		p.report(pointer, "Lower the verdict, or the issue's severity.", "the verdict is %s although %s is critical", verdict, p.record.Issues[critical].ID)
	}
	// The index is only a mean of ratings, so these can fairly pull a verdict below them.
	isGrave := func(issue schemas.Issue) bool { return issue.Standing() == schemas.SeverityMajor }
	hasOtherGrounds := critical >= 0 || slices.ContainsFunc(p.record.Issues, isGrave) || slices.ContainsFunc(p.record.Claims, func(claim schemas.Claim) bool {
		points, isRated := claim.Support.Rating.Points()
		adequate, _ := schemas.RatingAdequate.Points()
		return claim.ExternalStatus == schemas.ExternalContradicted || claim.Role == schemas.RoleThesis && isRated && points < adequate
	})
	if plausible := plausibleIndex[verdict]; index.Known() && (index.Value < plausible.low || index.Value > plausible.high && !hasOtherGrounds) {
		p.report(pointer, "Look again at the verdict and at the ratings of the core claims.",
			"the verdict %s goes with a core index of %.0f to %.0f, not %.0f", verdict, plausible.low, plausible.high, index.Value)
	}
}
