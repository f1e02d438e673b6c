package analyst

import (
	"slices"

	"paperaudit/internal/lang/stance"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// answerer answers a criterion that no issue stands against, with the ids of the items that show it.
type answerer func(*review) (schemas.CriterionAnswer, []string)

func metBy(ids ...string) (schemas.CriterionAnswer, []string) {
	if len(ids) == 0 {
		return schemas.CriterionNotFound, nil
	}
	return schemas.CriterionMet, ids
}

func metIf(holds bool, ids ...string) (schemas.CriterionAnswer, []string) {
	return metBy(ids[:len(ids)*lists.OneIf(holds)]...)
}

// states goes by a signal. One with a catch, such as data on request, is listed but does not meet the criterion.
func states(topic string) answerer {
	return func(r *review) (schemas.CriterionAnswer, []string) {
		switch s := r.signalOn(topic); s.answer {
		case study.Yes:
			return metBy(s.ID)
		case study.NotApplicable:
			return schemas.CriterionNotApplicable, nil
		case study.Restricted, study.No:
			return schemas.CriterionNotFound, []string{s.ID}
		default:
			return metBy()
		}
	}
}

func recomputes(kinds ...string) answerer {
	const enough = 3
	return func(r *review) (schemas.CriterionAnswer, []string) {
		agreeing := lists.Filter(r.checks, func(check schemas.Check) bool {
			return check.Outcome() == schemas.OutcomeConsistent && slices.Contains(kinds, check.Check)
		})
		return metIf(len(agreeing) >= enough, lists.Map(lists.First(agreeing, enough), checkID)...)
	}
}

func (r *review) countsAddUp() (schemas.CriterionAnswer, []string) {
	if answer, ids := recomputes("percentage", "total")(r); answer == schemas.CriterionMet {
		return answer, ids
	}
	return schemas.CriterionNotApplicable, nil // Not every paper counts things.
}

// firstTie answers with the first claim that has a link of some kind, and that link.
func firstTie(claims []*claim, wanted func(*claim, link) bool) (schemas.CriterionAnswer, []string) {
	for _, c := range claims {
		if at := slices.IndexFunc(c.links, func(l link) bool { return wanted(c, l) }); at >= 0 && c.isRated() {
			return metBy(c.id, c.links[at].id)
		}
	}
	return metBy()
}

func (r *review) thesisIsTraced() (schemas.CriterionAnswer, []string) {
	return firstTie(r.inRole(schemas.RoleThesis), func(c *claim, _ link) bool { return c.support.Rating != schemas.RatingWeak })
}

func (r *review) abstractIsRepeated() (schemas.CriterionAnswer, []string) {
	return firstTie(r.claims, func(c *claim, l link) bool {
		return c.sentence.InAbstract && l.sentence != c.sentence && len(study.Shared(c.terms.Numbers, l.terms.Numbers)) > 1
	})
}

func (r *review) wordsFitTests() (schemas.CriterionAnswer, []string) {
	return firstTie(r.claims, func(_ *claim, l link) bool { return l.finding != nil && l.finding.HasFigures })
}

func (r *review) primaryHas(wanted func(link) bool) (schemas.CriterionAnswer, []string) {
	if at := slices.IndexFunc(r.primary.links, wanted); at >= 0 {
		r.cite(r.primary.links[at].result)
		return metBy(r.primary.links[at].id)
	}
	return metBy()
}

func (r *review) primaryIsTested() (schemas.CriterionAnswer, []string) {
	return r.primaryHas(func(l link) bool {
		return l.finding == nil && l.stats.Inferential() || l.finding != nil && l.finding.HasFigures
	})
}

func (r *review) primaryHasInterval() (schemas.CriterionAnswer, []string) {
	if len(r.primary.links) > 0 && !slices.ContainsFunc(r.checks, func(check schemas.Check) bool { return check.Check == "interval" }) &&
		!slices.ContainsFunc(r.primary.links, link.hasInterval) {
		return schemas.CriterionNotFound, []string{r.primary.links[0].id} // The paper has no interval anywhere.
	}
	return r.primaryHas(link.hasInterval)
}

// abstractGivesSize lists a finding of the abstract even where none has an interval, since that was seen.
func (r *review) abstractGivesSize() (schemas.CriterionAnswer, []string) {
	claims := lists.Filter(r.claims, func(c *claim) bool { return c.sentence.InAbstract })
	hasInterval := func(s *study.Sentence) bool { return len(s.Statistics.Intervals)+len(s.Statistics.Estimates) > 0 }
	if at := slices.IndexFunc(claims, func(c *claim) bool { return hasInterval(c.sentence) }); at >= 0 {
		return metBy(claims[at].id)
	} else if slices.ContainsFunc(r.paper.Abstract(study.Anywhere), hasInterval) {
		return metBy()
	}
	return schemas.CriterionNotFound, lists.Map(lists.First(lists.Filter(claims, (*claim).isFinding), 1), claimID)
}

func (l link) hasInterval() bool {
	return l.finding == nil && len(l.stats.Intervals) == 1 || l.finding != nil && l.finding.HasInterval
}

func (r *review) primaryIsRecomputed() (schemas.CriterionAnswer, []string) {
	return metIf(r.isPrimaryConfirmed(), lists.Map(lists.Filter(checksOn(r.primary.links), confirmsTest), checkID)...)
}

func (r *review) fewAreMissing() (schemas.CriterionAnswer, []string) {
	if analysed := r.signalOn(topicAnalysed); analysed.isStated() {
		return metBy(analysed.ID)
	}
	return states("intention_to_treat")(r)
}

func (r *review) primaryWasFixed() (schemas.CriterionAnswer, []string) {
	registration, named := r.signalOn(string(study.Registration)), r.signalOn(topicPrimaryOutcome)
	return metIf(registration.isStated() && named.isStated() && r.primary.declared, registration.ID, named.ID)
}

func (r *review) thesisFitsPrimary() (schemas.CriterionAnswer, []string) {
	return firstTie(r.inRole(schemas.RoleThesis), func(c *claim, l link) bool {
		return l.isTested() && slices.ContainsFunc(r.primary.links, func(other link) bool { return other.result == l.result }) &&
			c.support.Rating != schemas.RatingWeak && c.support.Rating != schemas.RatingPartial
	})
}

func (r *review) wordingFitsDesign() (schemas.CriterionAnswer, []string) {
	thesis, random := r.inRole(schemas.RoleThesis), r.signalOn(string(study.Randomisation))
	switch {
	case len(thesis) == 0:
		return metBy()
	case thesis[0].cause.Class == stance.Correlational:
		return metBy(thesis[0].id)
	}
	return metIf(random.isStated() && !slices.ContainsFunc(r.issues, func(i *issue) bool { return i.rule == "allocation" }), thesis[0].id, random.ID)
}

// fewLost returns the passage that shows nine tenths of each arm, or of the sample, to have been analysed.
func (r *review) fewLost() *study.Passage {
	var shownBy *study.Passage
	for _, group := range lists.Groups(r.paper.GroupSizes(), func(size flow.Size) *arms.Arm { return size.Arm }) {
		at := func(stages ...schemas.FlowStage) []flow.Size {
			return lists.Filter(flow.Main(group), func(size flow.Size) bool { return !size.Clusters && slices.Contains(stages, size.Stage) })
		}
		first, last := slices.Concat(at(schemas.StageRandomised), at(schemas.StageEnrolled)), at(schemas.StageCompleted, schemas.StageAnalysed)
		if len(first) == 0 || len(last) == 0 {
			continue
		}
		fewest := slices.MinFunc(last, func(a, b flow.Size) int { return a.N - b.N })
		if 10*fewest.N < 9*first[0].N {
			return nil
		}
		shownBy = &fewest.In
	}
	return shownBy
}
