package ask

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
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
		if score <= 0 || c.when.Baseline != wanted.Baseline {
			continue
		}
		if perProtocol.In(cue.Split(strings.Join(slices.Concat(c.left, c.above, []string{c.context}), " "))) && !o.has("protocol") {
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
	if len(a.population) > 0 && a.population.shareIn(a.terms(c.words())) < 1 {
		if c.score -= untimedCost; !a.isAbout(a.population) {
			c.score = 0
		}
	}
}

// words are all that label a candidate.
func (c *candidate) words() string {
	return strings.Join(slices.Concat(c.left, c.above, []string{c.clause, c.context}), " ")
}

// isFollowedTo reports whether the abstract or the methods name a time, so that a result without one may be of it.
func (a *asking) isFollowedTo(when observed.When) bool {
	return slices.ContainsFunc(a.explanations(), func(text string) bool {
		return slices.ContainsFunc(parts.Split(text, -1), func(clause string) bool { own, _ := observed.WhenIn(clause); return own.Meets(when) })
	})
}

// isAbout reports whether the whole study is of a population.
func (a *asking) isAbout(population terms) bool {
	eligible := a.Eligibility()
	return population.shareIn(a.title, a.aims) == 1 || eligible != nil && population.shareIn(a.title, a.terms(eligible.Raw)) == 1
}

// primary returns what the paper names as its primary outcome, and when, if that is the outcome that is asked for.
func (a *asking) primary() (named terms, when observed.When) {
	if s := a.PrimaryOutcome(); s != nil {
		first, _, _ := strings.Cut(notation.Normalise(s.Raw).Plain, "econdary")
		if named = a.terms(first); slices.ContainsFunc(a.outcomes, func(o sought) bool { return a.recall(o, named, nil, nil) >= leastInProse }) {
			when, _ = observed.WhenIn(first)
			return named, when
		}
	}
	return nil, when
}

// answer is a candidate with its numbers worked out.
type answer struct {
	*candidate
	row   *schemas.AnswerRow
	place int
}

func (x answer) isWhole() bool { return x.row.Exposure.IsWhole() && x.row.Comparator.IsWhole() }

// choose takes the best of the answers that fit about equally well. Its rival is one that fits as well and is about something else.
func (a *asking) choose(all []answer) (best answer, rival *answer) {
	const margin, wholeWorth = 0.035, 0.2
	worth := func(x answer) float64 { return x.score + weigh(x.isWhole(), wholeWorth) }
	top := slices.MaxFunc(all, func(x, y answer) int { return cmp.Compare(worth(x), worth(y)) })
	peers := slices.DeleteFunc(slices.Clone(all), func(x answer) bool { return worth(x) < worth(top)-margin })
	// Of several things that fit alike, the one whose numbers the abstract gives is meant.
	if at := slices.IndexFunc(peers, a.isInAbstract); at >= 0 {
		meant := peers[at]
		peers = slices.DeleteFunc(peers, func(x answer) bool {
			return len(x.extra.without(meant.extra)) > 0 && len(meant.extra.without(x.extra)) > 0 && !a.isInAbstract(x)
		})
	}
	named, primaryTime := a.primary()
	wantsChange := slices.ContainsFunc(a.outcomes, func(o sought) bool { return o.change })
	holds := func(test func(answer) bool, x, y answer) int { return lists.OneIf(test(y)) - lists.OneIf(test(x)) }
	isPrimary := func(x answer) bool { return len(x.extra.without(named)) == 0 }
	slices.SortStableFunc(peers, func(x, y answer) int {
		return cmp.Or(
			holds(isPrimary, x, y),
			holds(func(x answer) bool { return x.extra.has("cluster") }, x, y), // Its sizes are of what was randomised.
			holds(func(x answer) bool { return primaryTime.Counted && x.when.Meets(primaryTime) }, x, y),
			holds(func(x answer) bool { return x.change == wantsChange }, x, y),
			holds(func(x answer) bool { return !x.when.Counted && stems(strings.Join(x.left, " ")).isTotal() }, x, y),
			holds(func(x answer) bool { return x.inAbstract }, x, y),
			laterFirst(x, y),
			holds(func(x answer) bool { return !strings.Contains(x.context, " before ") }, x, y),
			holds(func(x answer) bool { return a.isTotal(x) }, x, y),
		)
	})
	best = peers[0]
	for _, x := range peers[1:] {
		isOther := len(x.extra.without(best.extra)) > 0 && len(best.extra.without(x.extra)) > 0 && !isPrimary(best)
		isOther = isOther && x.table != nil && (x.parts[exposure][0].In.Start != best.parts[exposure][0].In.Start || (x.row.Exposure.Mean == nil) == (best.row.Exposure.Mean == nil))
		disagrees := x.table == nil && x.inAbstract == best.inAbstract && x.when == best.when && x.change == best.change && x.isWhole() && a.isTotal(x) == a.isTotal(best) && !agree(x.row, best.row)
		if (isOther || disagrees) && x.table == best.table && x.score > best.score-margin/4 {
			return best, &x
		}
	}
	for _, x := range all {
		isSame := x.score > best.score-margin && slices.Equal(x.extra, best.extra)
		if isSame && x.when.Text != "" && !x.when.Meets(best.when) && !slices.Contains(best.row.OtherTimes, x.when.Text) {
			best.row.OtherTimes = append(best.row.OtherTimes, x.when.Text)
		}
	}
	return best, nil
}

func (all terms) isTotal() bool {
	return len(all) > 0 && (all[len(all)-1] == "total" || all[len(all)-1] == "overall")
}

// laterFirst goes by the order of a table where the times are not counted. Of two periods that end together, the longer comes first.
func laterFirst(x, y answer) int {
	switch {
	case x.when.Counted && y.when.Counted:
		return cmp.Or(cmp.Compare(y.when.Days, x.when.Days), cmp.Compare(x.when.From, y.when.From))
	case x.table != nil && x.table == y.table && x.when.Text != "" && y.when.Text != "" && x.when.Text != y.when.Text:
		return y.place - x.place
	case x.table == nil && y.table == nil:
		return lists.OneIf(y.when.Counted) - lists.OneIf(x.when.Counted)
	}
	return 0
}

func agree(a, b *schemas.AnswerRow) bool {
	same := func(x, y schemas.ArmNumbers) bool {
		return x.Events != nil && y.Events != nil && *x.Events == *y.Events || x.Mean != nil && y.Mean != nil && math.Abs(*x.Mean-*y.Mean) <= 0.02*math.Abs(*x.Mean)
	}
	return same(a.Exposure, b.Exposure) && same(a.Comparator, b.Comparator)
}

func (a *asking) isTotal(x answer) bool {
	return a.terms(strings.Join(slices.Concat(x.left, x.above, []string{x.clause}), " ")).has("total")
}

func (a *asking) isInAbstract(x answer) bool {
	return slices.ContainsFunc(a.Abstract(study.Anywhere), func(s *study.Sentence) bool {
		printed := notation.Magnitudes(s.Raw)
		return a.mayName(s.Raw) && !slices.ContainsFunc(slices.Concat(x.parts[:]...), func(p part) bool { return !slices.Contains(printed, math.Abs(p.Value.Value)) })
	})
}
