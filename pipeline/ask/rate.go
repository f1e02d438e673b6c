package ask

import (
	"cmp"
	"slices"
	"strings"

	"paperaudit/pipeline/paper/thesaurus"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/study"
)

var perProtocol = cue.Of(`per protocol, pp|completer*|sensitivity analysis|population|set`)

// rate scores a candidate by the best wording of the outcome.
func (a *asking) rate(c *candidate) {
	const sideAnalysis, untimedCost = 0.06, 0.1
	for _, o := range a.outcomes {
		scoreOf := a.scoreClause
		if c.table != nil {
			scoreOf = a.scoreCell
		}
		score, extra := scoreOf(c, o)
		wanted := cmp.Or(a.when, o.when)
		score -= weigh(c.isBase && c.parts[exposure][0].Beside == nil, sideAnalysis)
		if score <= 0 || c.when.Baseline != wanted.Baseline {
			continue
		}
		if perProtocol.In(cue.Split(strings.Join(slices.Concat(c.left, c.above, []string{c.context}), " "))) && !o.Has("protocol") {
			score -= sideAnalysis
		}
		if wanted.Text != "" && !wanted.Baseline && !slices.ContainsFunc(c.times, wanted.Meets) {
			isEarlier := a.upTo && c.when.Counted && c.when.Days < wanted.Days
			if !isEarlier && (c.when.Counted || !a.isFollowedTo(wanted)) {
				a.otherTimes = append(a.otherTimes, c.when.Text)
				continue
			}
			score -= untimedCost
		}
		if score > c.score {
			c.score, c.extra = score, extra
		}
	}
	if len(a.population) > 0 && a.population.ShareIn(a.Terms(c.words())) < 1 {
		if c.score -= untimedCost; !a.isAbout(a.population) {
			c.score = 0
		}
	}
}

// words are all that label a candidate.
func (c *candidate) words() string {
	return strings.Join(slices.Concat(c.left, c.above, []string{c.clause, c.context}), " ")
}

// isFollowedTo reports whether the methods or the results name a time, so that a result without one may be of it.
func (a *asking) isFollowedTo(when observed.When) bool {
	return slices.ContainsFunc(a.Sentences, func(s *study.Sentence) bool {
		isOwn := s.Part&(study.Methods|study.Results|study.Unlabelled) != 0 && strings.ContainsAny(s.Raw, "0123456789")
		return isOwn && slices.ContainsFunc(parts.Split(notation.Normalise(s.Raw).Plain, -1), func(clause string) bool {
			own,
				_ := observed.WhenIn(clause)
			return own.Meets(when)
		})
	})
}

// isAbout reports whether the whole study is of a population.
func (a *asking) isAbout(population terms) bool {
	said := slices.Concat(a.title, a.aims)
	if eligible := a.Eligibility(); eligible != nil {
		said = append(said, a.Terms(eligible.Raw)...)
	}
	if said.ShareIn(thesaurus.Stems("child children infants neonates paediatric adolescents")) == 0 {
		said = append(said, "adult")
	}
	return population.ShareIn(said) == 1
}
