package analyst

import (
	"slices"
	"strings"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

const (
	// sharedResultWorth is what resting on the same result counts for beside the share of words.
	sharedResultWorth = 0.3
	// leastKinship is what a claim needs to hang under another; below it, it hangs weakly under the thesis.
	leastKinship = 0.15
	// closeKinship makes a relation strong.
	closeKinship = 0.6
	// thesisHandicap sends a finding to the thesis only when no conclusion is nearly as close, since the thesis shares words with everything.
	thesisHandicap = 0.5
)

// relations hang each claim under the closest one in a layer above it. That makes a tree, so support cannot run in a circle.
func (r *review) relations(concepts []schemas.Concept) (relations []schemas.Relation) {
	for _, c := range r.claims[min(1, len(r.claims)):] {
		thesis := r.claims[0]
		parent := best(r.layersAbove(c), func(above *claim) float64 {
			kinship := r.kinship(c, above)
			switch {
			case kinship < leastKinship:
				return 0
			case above == thesis:
				return kinship * thesisHandicap
			}
			return kinship
		})
		if parent == nil {
			parent = thesis
		}
		relations = append(relations, r.relate(c, parent))
	}
	for _, concept := range concepts {
		term := strings.ToLower(concept.Term)
		if i := slices.IndexFunc(r.claims, func(c *claim) bool { return strings.Contains(strings.ToLower(c.sentence.Raw), term) }); i >= 0 {
			relations = append(relations, schemas.Relation{From: concept.ID, To: r.claims[i].id, Type: schemas.RelationDefines, Strength: schemas.StrengthModerate})
		}
	}
	return relations
}

func (r *review) layersAbove(c *claim) []*claim {
	above := r.inRole(schemas.RoleThesis)
	if c.role != schemas.RoleConclusion {
		mayRestOn := func(other *claim) bool { return !c.isFinding() || other.kind != schemas.ClaimNormative }
		// A finding is no ground for advice except by way of a conclusion.
		above = append(above, lists.Filter(r.inRole(schemas.RoleConclusion), mayRestOn)...)
	}
	if c.role == schemas.RoleSupporting {
		above = append(above, lists.Filter(r.inRole(schemas.RoleMain), func(other *claim) bool { return r.kinship(c, other) >= closeKinship })...)
	}
	return above
}

func (r *review) kinship(c, above *claim) float64 {
	kinship := (r.lexicon.Coverage(c.terms.Stems, above.terms.Stems) + r.lexicon.Coverage(above.terms.Stems, c.terms.Stems)) / 2
	if len(study.Shared(c.terms.Stems, above.terms.Stems)) > 0 && slices.ContainsFunc(c.evidence(), above.rests) {
		kinship += sharedResultWorth
	}
	return kinship
}

func (r *review) relate(c, parent *claim) schemas.Relation {
	relation := schemas.Relation{From: c.id, To: parent.id, Type: schemas.RelationSupports, Strength: schemas.StrengthModerate}
	switch kinship := r.kinship(c, parent); {
	case kinship >= closeKinship:
		relation.Strength = schemas.StrengthStrong
	case kinship < leastKinship:
		relation.Strength = schemas.StrengthWeak
	}
	switch {
	case c.kind == schemas.ClaimNormative && parent.kind != schemas.ClaimNormative && r.paper.Design.Kind.HasResults():
		relation.From, relation.To, relation.Type = parent.id, c.id, schemas.RelationMotivates
	case r.paper.Design.Kind.HasResults() && c.isNull() && !parent.isNull():
		relation.Type = schemas.RelationQualifies
	}
	return relation
}
