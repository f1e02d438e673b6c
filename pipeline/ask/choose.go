package ask

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/pipeline/paper/thesaurus"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/observed"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// primary returns what the paper names as its primary outcome, and when, if that is the outcome that is asked for.
func (a *asking) primary() (named terms, when observed.When) {
	if s := a.PrimaryOutcome(); s != nil {
		first, _, _ := strings.Cut(notation.Normalise(s.Raw).Plain, "econdary")
		if named = a.Terms(first); slices.ContainsFunc(a.outcomes, func(o sought) bool { return a.recall(o, named, nil, nil) >= leastInProse }) {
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

// margin is the difference in score that does not tell two answers apart.
const margin = 0.035

// choose takes the best of the answers that fit about equally well. Its rival is one that fits as well and is about something else.
func (a *asking) choose(all []answer) (best answer, rival *answer) {
	const wholeWorth = 0.2
	worth := func(x answer) float64 { return x.score + weigh(x.isWhole(), wholeWorth) }
	top := slices.MaxFunc(all, func(x, y answer) int { return cmp.Compare(worth(x), worth(y)) })
	peers := lists.Filter(all, func(x answer) bool { return worth(x) >= worth(top)-margin })
	// Of several things that fit alike, the one whose numbers the abstract gives is meant.
	if at := slices.IndexFunc(peers, a.isInAbstract); at >= 0 {
		meant := peers[at]
		peers = slices.DeleteFunc(peers, func(x answer) bool { return x.namesOther(meant) && !a.isInAbstract(x) })
	}
	named, primaryTime := a.primary()
	isPrimary := func(x answer) bool { return len(x.extra.Without(named)) == 0 }
	slices.SortStableFunc(peers, a.preference(isPrimary, primaryTime))
	best = peers[0]
	for _, x := range peers[1:] {
		if x.table == best.table && x.score > best.score-margin/4 && (x.rivalsInTable(best, isPrimary(best)) || a.rivalsInProse(x, best)) {
			return best, &x
		}
	}
	best.offer(all, peers[1:])
	return best, nil
}

// preference orders answers that fit alike.
func (a *asking) preference(isPrimary func(answer) bool, primaryTime observed.When) func(x, y answer) int {
	wantsChange := slices.ContainsFunc(a.outcomes, func(o sought) bool { return o.change })
	return func(x, y answer) int {
		holds := func(test func(answer) bool) int { return lists.OneIf(test(y)) - lists.OneIf(test(x)) }
		return cmp.Or(
			holds(isPrimary),
			holds(func(x answer) bool { return x.extra.Has("cluster") }), // Its sizes are of what was randomised.
			holds(func(x answer) bool { return primaryTime.Counted && x.when.Meets(primaryTime) }),
			holds(func(x answer) bool { return x.change == wantsChange }),
			holds(func(x answer) bool { return !x.when.Counted && endsInTotal(thesaurus.Stems(strings.Join(x.left, " "))) }),
			holds(func(x answer) bool { return x.inAbstract }),
			laterFirst(x, y),
			holds(func(x answer) bool { return !strings.Contains(x.context, " before ") }),
			holds(a.isTotal),
		)
	}
}

func (x answer) namesOther(y answer) bool {
	return len(x.extra.Without(y.extra)) > 0 && len(y.extra.Without(x.extra)) > 0
}

// rivalsInTable is true of another thing, or of other numbers under the very same labels. A row's count and its mean are no rivals.
func (x answer) rivalsInTable(best answer, isPrimary bool) bool {
	isAlike := (x.row.Exposure.Mean == nil) == (best.row.Exposure.Mean == nil)
	isSameRow := x.parts[exposure][0].In.Start == best.parts[exposure][0].In.Start
	isTwin := isAlike && !isSameRow && slices.Equal(x.left, best.left) && slices.Equal(x.above, best.above) && x.when == best.when && !agree(x.row, best.row)
	return x.table != nil && (isTwin || x.namesOther(best) && !isPrimary && (isAlike || !isSameRow))
}

func (a *asking) rivalsInProse(x, best answer) bool {
	return x.table == nil && x.inAbstract == best.inAbstract && x.when == best.when && x.change == best.change && x.isWhole() &&
		a.isTotal(x) == a.isTotal(best) && !agree(x.row, best.row)
}

// offer tells of the same outcome at other times, and with other numbers.
func (x answer) offer(all, peers []answer) {
	for _, other := range all {
		isSame := other.score > x.score-margin && slices.Equal(other.extra, x.extra)
		if isSame && other.when.Text != "" && !other.when.Meets(x.when) && !slices.Contains(x.row.OtherTimes, other.when.Text) {
			x.row.OtherTimes = append(x.row.OtherTimes, other.when.Text)
		}
	}
	for _, other := range peers {
		isElsewhere := other.table != x.table && other.when.Meets(x.when) && other.change == x.change && slices.Equal(other.extra, x.extra)
		if isElsewhere && other.isWhole() && !agree(other.row, x.row) {
			x.row.Quotes = append(x.row.Quotes, other.row.Quotes[0])
			x.row.Notes = append(x.row.Notes, fmt.Sprintf("Quote %d has other numbers under much the same name.", len(x.row.Quotes)))
			return
		}
	}
}

func endsInTotal(all terms) bool {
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
		return x.Events != nil && y.Events != nil && *x.Events == *y.Events || x.Mean != nil && y.Mean != nil &&
			math.Abs(*x.Mean-*y.Mean) <= 0.02*math.Abs(*x.Mean)
	}
	return same(a.Exposure, b.Exposure) && same(a.Comparator, b.Comparator)
}

func (a *asking) isTotal(x answer) bool {
	return a.Terms(strings.Join(slices.Concat(x.left, x.above, []string{x.clause}), " ")).Has("total")
}

func (a *asking) isInAbstract(x answer) bool {
	return slices.ContainsFunc(a.Abstract(study.Anywhere), func(s *study.Sentence) bool {
		printed := notation.Magnitudes(s.Raw)
		return a.mayName(s.Raw) && !slices.ContainsFunc(slices.Concat(x.parts[:]...), func(p part) bool {
			return !slices.Contains(printed,
				math.Abs(p.Value.Value))
		})
	})
}
