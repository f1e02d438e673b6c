package analyst

import (
	"slices"

	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

func (r *review) concepts() (concepts []schemas.Concept) {
	const most = 8
	for i, definition := range lists.First(lists.Filter(r.paper.Definitions(), func(d study.Definition) bool { return isWhole(d.Shown) }), most) {
		origin := schemas.OriginOperational
		if definition.Coined {
			origin = schemas.OriginCoined
		} else if stance.Cites(definition.Shown.Text) {
			origin = schemas.OriginBorrowed
		}
		concepts = append(concepts, schemas.Concept{
			ID: idAt("K", i), Term: definition.Term, Definition: prose.Literal(definition.Shown.Raw), Origin: origin,
			Location: definition.Shown.Location(), Quote: definition.Shown.Raw,
		})
	}
	return concepts
}

// aims returns the abstract's statement of purpose or, failing that, the last ones in the introduction.
func (r *review) aims() []*study.Sentence {
	const most = 2
	isAim := func(s *study.Sentence) bool {
		return isWhole(s) && stance.IsAim(s.Text) && !stance.SpeaksOfOthers(s.Text) && !stance.IsFutureWork(s.Text)
	}
	if found := lists.Filter(r.paper.Abstract(study.Introduction|study.Unlabelled), isAim); len(found) > 0 {
		return lists.First(found, most)
	}
	found := lists.Filter(r.paper.Body(study.Introduction), isAim)
	return found[max(0, len(found)-most):]
}

func (r *review) summary() schemas.Summary {
	summary := schemas.Summary{
		Abstract:          prose.Literal(r.paper.Source.Metadata.Abstract),
		ResearchQuestions: lists.Map(r.aims(), func(s *study.Sentence) string { return quoted(s.Raw) }),
	}
	if len(r.claims) == 0 {
		return summary
	}
	summary.Contribution = quoted(r.claims[0].sentence.Raw) + " (" + r.claims[0].id + ")"
	const stepsOfAKind, words = 3, 30
	steps := slices.Concat(
		lists.First(r.inRole(schemas.RolePremise, schemas.RoleMain), stepsOfAKind), lists.First(r.inRole(schemas.RoleConclusion), stepsOfAKind), r.claims[:1])
	leads := map[schemas.ClaimRole]string{schemas.RolePremise: "Argues", schemas.RoleMain: "Finds", schemas.RoleConclusion: "Concludes", schemas.RoleThesis: "Thesis"}
	summary.ArgumentOutline = lists.Map(steps, func(c *claim) string {
		return leads[c.role] + ": " + quoted(shorten(c.sentence.Raw, words)) + " (" + c.id + ")"
	})
	return summary
}
