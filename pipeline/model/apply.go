package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

const noAnswer = "The model gave no judgement of this."

func clone(r *schemas.Record) *schemas.Record {
	var copied schemas.Record
	data, _ := json.Marshal(r) // A record holds nothing that JSON cannot.
	_ = json.Unmarshal(data, &copied)
	return &copied
}

func notAssessed() schemas.Assessment {
	a := schemas.Assessment{Verdict: schemas.VerdictNotAssessed, VerdictRationale: noAnswer}
	for _, score := range a.Scores.All() {
		score.Rationale = noAnswer
	}
	return a
}

// nextID follows the highest in use, since pruning leaves gaps.
func nextID(r *schemas.Record, prefix string) string {
	highest := 0
	for _, item := range r.Items() {
		if number, err := strconv.Atoi(item.ID[1:]); err == nil && item.ID[:1] == prefix {
			highest = max(highest, number)
		}
	}
	return prefix + strconv.Itoa(highest+1)
}

// applyDescription adds to what earlier parts of the paper gave.
func applyDescription(r *schemas.Record, d *description) []string {
	add := func(to *[]string, items []string) {
		for _, item := range items {
			if item != "" && !slices.Contains(*to, item) {
				*to = append(*to, item)
			}
		}
	}
	s, m := &r.Summary, &r.Methodology
	s.Contribution = cmp.Or(s.Contribution, d.Contribution)
	m.Approach, m.Design, m.Scope = cmp.Or(m.Approach, d.Approach), cmp.Or(m.Design, d.Design), cmp.Or(m.Scope, d.Scope)
	add(&s.ResearchQuestions, d.ResearchQuestions)
	add(&s.ArgumentOutline, d.ArgumentOutline)
	add(&m.Methods, d.Methods)
	add(&m.TransparencyNotes, d.TransparencyNotes)
	add(&m.AcknowledgedLimitations, d.AcknowledgedLimitations)
	for _, source := range d.DataSources {
		if source.Name != "" && !slices.ContainsFunc(m.DataSources, func(known schemas.DataSource) bool { return known.Name == source.Name }) {
			m.DataSources = append(m.DataSources, schemas.DataSource{ID: nextID(r, "D"), Name: source.Name, Description: source.Description})
		}
	}
	for _, c := range d.Concepts {
		isKnown := slices.ContainsFunc(r.Concepts, func(known schemas.Concept) bool { return known.Term == c.Term })
		if c.Term != "" && c.Definition != "" && c.Origin != "" && !isKnown {
			r.Concepts = append(r.Concepts, schemas.Concept{ID: nextID(r, "K"), Term: c.Term, Definition: c.Definition, Origin: c.Origin, Quote: c.Quote})
		}
	}
	return nil
}

// applyArgument numbers the items itself, since each part of a paper counts from 1.
func applyArgument(r *schemas.Record, a *argument) (problems []string) {
	ids := map[string]string{}
	for _, e := range a.Evidence {
		ids[e.ID] = nextID(r, "E")
		r.Evidence = append(r.Evidence, schemas.Evidence{
			ID: ids[e.ID], Kind: cmp.Or(e.Kind, "excerpt"), Description: cmp.Or(e.Description, "An excerpt."), Quote: e.Quote,
		})
	}
	for i, c := range a.Claims {
		if c.Type == "" || slices.ContainsFunc(r.Claims, func(known schemas.Claim) bool { return known.Quote == c.Quote && known.Statement == c.Statement }) {
			continue
		}
		claim := schemas.Claim{
			ID: nextID(r, "C"), Statement: cmp.Or(c.Statement, prose.Literal(c.Quote)), Type: c.Type, Role: cmp.Or(c.Role, schemas.RoleSupporting), Quote: c.Quote,
			Support: schemas.Support{Rating: schemas.RatingNotAssessed, Rationale: noAnswer},
		}
		for _, id := range c.EvidenceIDs {
			if ids[id] == "" {
				problems = append(problems, fmt.Sprintf("/claims/%d/evidence_ids: there is no %.20q", i, id))
			} else {
				claim.EvidenceIDs = append(claim.EvidenceIDs, ids[id])
			}
		}
		r.Claims = append(r.Claims, claim)
	}
	if len(r.Claims) == 0 {
		problems = append(problems, "/claims: name the paper's claims")
	}
	return problems
}

func applyJudgement(r *schemas.Record, j *judgement) (problems []string) {
	rated := map[string]bool{}
	for i, rating := range j.Ratings {
		at := slices.IndexFunc(r.Claims, func(c schemas.Claim) bool { return c.ID == rating.ClaimID })
		if at < 0 {
			problems = append(problems, fmt.Sprintf("/ratings/%d: there is no claim %.20q", i, rating.ClaimID))
		} else if claim := &r.Claims[at]; rating.Rating != "" && rating.Rationale != "" {
			claim.Role, rated[claim.ID] = cmp.Or(rating.Role, claim.Role), true
			claim.Support = schemas.Support{Rating: rating.Rating, Rationale: rating.Rationale, Obviousness: rating.Obviousness}
			isListed := func(id string) bool { return slices.Contains(claim.EvidenceIDs, id) }
			claim.EvidenceIDs = append(claim.EvidenceIDs, slices.DeleteFunc(slices.Clone(rating.EvidenceIDs), isListed)...)
		}
	}
	for _, claim := range r.Claims {
		if !rated[claim.ID] {
			problems = append(problems, "/ratings: rate "+claim.ID+", with a rationale")
		}
	}
	for _, relation := range j.Relations {
		r.Relations = append(r.Relations, schemas.Relation(relation))
	}
	for _, issue := range j.Issues {
		if issue.Title != "" && issue.Description != "" && issue.Severity != "" {
			r.Issues = append(r.Issues, schemas.Issue{
				ID: nextID(r, "I"), Title: issue.Title, Description: issue.Description, Severity: issue.Severity, Kind: issue.Kind,
				Category: cmp.Or(issue.Category, "other"), Quote: cmp.Or(issue.Quote, "(no quote)"),
				ClaimIDs: slices.Clone(issue.ClaimIDs), CheckIDs: slices.Clone(issue.CheckIDs), Impact: issue.Impact,
			})
		}
	}
	return problems
}

func applyAssessment(r *schemas.Record, a *assessment) (problems []string) {
	to := &r.Assessment
	to.EvaluationFrame, to.Strengths, to.Weaknesses, to.WouldStrengthen = a.EvaluationFrame, a.Strengths, a.Weaknesses, a.WouldStrengthen
	to.RobustClaimIDs, to.FragileClaimIDs = a.RobustClaimIDs, a.FragileClaimIDs
	if a.Verdict != "" && a.VerdictRationale != "" {
		to.Verdict, to.VerdictRationale = a.Verdict, a.VerdictRationale
	}
	const highestScore = 5
	for i, dimension := range to.Scores.Dimensions() {
		score := to.Scores.All()[i]
		for _, given := range a.Scores {
			if given.Dimension == dimension.Name && given.Rationale != "" && given.Score >= 0 && given.Score <= highestScore {
				*score = schemas.Score{Score: schemas.OptionalInt(given.Score), Rationale: given.Rationale}
			}
		}
		if score.Rationale == noAnswer {
			problems = append(problems, "/scores: score "+dimension.Name+" from 1 to 5, or 0, with a rationale")
		}
	}
	return problems
}
