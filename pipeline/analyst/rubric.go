package analyst

import (
	"fmt"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/schemas"
)

// answered is a criterion with its answer for one paper.
type answered struct {
	schemas.Criterion
	against []*issue
	// counts is set where not finding the thing says something of the paper.
	counts bool
}

// answerCriteria leaves out the criteria of other designs.
func (r *review) answerCriteria() {
	if r.whyNotJudged() != "" {
		return
	}
	for _, c := range criteria {
		a := answered{Criterion: schemas.Criterion{ID: c.id, Dimension: c.dimension, Title: c.title}, counts: c.counts}
		a.against = lists.Filter(faults(r.issues), func(i *issue) bool { return slices.Contains(c.concerns, i.rule) })
		if c.designs&designOf(r.paper.Design) == 0 && len(a.against) == 0 {
			continue
		}
		if a.Answer, a.ItemIDs = schemas.CriterionConcern, lists.Map(a.against, issueID); len(a.against) > 0 {
			a.Remedy = a.against[0].remedy
		} else if a.Answer, a.ItemIDs = c.answer(r); a.Answer == schemas.CriterionNotFound {
			// A statement with a catch was found, so that it counts whatever our recall.
			a.Remedy, a.counts = c.remedy, a.counts || len(a.ItemIDs) > 0
		}
		r.criteria = append(r.criteria, a)
	}
}

func with(answer schemas.CriterionAnswer, all []answered) []answered {
	return lists.Filter(all, func(a answered) bool { return a.Answer == answer })
}

func (r *review) criteriaOf(dimension string) []answered {
	return lists.Filter(r.criteria, func(a answered) bool { return a.Dimension == dimension && a.Answer != schemas.CriterionNotApplicable })
}

func (r *review) scores() (scores schemas.Scores) {
	for i, dimension := range scores.Dimensions() {
		*scores.All()[i] = r.score(dimension.Name)
	}
	return scores
}

func (r *review) score(dimension string) schemas.Score {
	const fewestAnswered = 3
	if reason := r.whyNotJudged(); reason != "" {
		return schemas.Score{Rationale: reason}
	}
	all := r.criteriaOf(dimension)
	if len(all) == 0 {
		return schemas.Score{Rationale: "Rules cannot see whether a paper's terms are clear and used consistently, so they give no score."}
	}
	met, concerns, missing := with(schemas.CriterionMet, all), with(schemas.CriterionConcern, all), with(schemas.CriterionNotFound, all)
	lacking := lists.Filter(missing, func(a answered) bool { return a.counts })
	scored := func(score schemas.OptionalInt, why string) schemas.Score {
		tally := fmt.Sprintf("%d of %d criteria are met.", len(met), len(all))
		return schemas.Score{Score: score, Rationale: wording.Join(" ", tally, labelled("Concerns", lists.Map(concerns, answered.cited)),
			labelled("Not found or not met", lists.Map(missing, answered.cited)), why)}
	}
	switch {
	case len(met)+len(concerns)+len(lacking) < fewestAnswered:
		return scored(0, "Under three could be answered, which is too few for a score and does not count against the paper.")
	case len(concerns) > 0:
		return scored(scoreOfConcerns(lists.Map(concerns, func(a answered) schemas.Issue { return a.against[0].Issue })))
	case len(met) == len(all):
		return scored(5, "That gives 5.")
	case 4*len(met) >= 3*len(all):
		return scored(4, "Three quarters, with no concern, give 4.")
	case 4*len(met) < 3*(len(met)+len(lacking)):
		return scored(3, "Under three quarters, of those that the rules seldom miss, give 3.")
	}
	return scored(0, "The rules often miss what was not found here, so they give no score. That does not count against the paper.")
}

// scoreOfConcerns takes the worst issue of each criterion that is a concern.
func scoreOfConcerns(worst []schemas.Issue) (score schemas.OptionalInt, why string) {
	switch {
	case len(lists.Filter(worst, func(issue schemas.Issue) bool { return issue.Severity != schemas.SeverityMinor })) > 1:
		return 2, "Two concerns give 2."
	case slices.ContainsFunc(worst, isMajor):
		return 2, "A major concern gives 2."
	}
	return 3, "A concern gives 3."
}

func (a answered) cited() string {
	if name := wording.Spaced(a.ID); len(a.ItemIDs) > 0 {
		return name + " (" + someIDs(a.ItemIDs) + ")"
	}
	return wording.Spaced(a.ID)
}
