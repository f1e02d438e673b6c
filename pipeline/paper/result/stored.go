package result

import (
	"cmp"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// Estimate is the result's one estimate with its interval, as printed, or "".
func (r Result) Estimate() string { return notation.Closed(r.only(estimateLabel)) }

// P is its one p-value as printed, without any footnote mark, or "".
func (r Result) P() string {
	printed, _, _ := strings.Cut(r.only(pLabel), "^")
	return strings.TrimRight(printed, "*†‡§¶# ")
}

func (r Result) only(label string) string {
	if given := lists.Filter(r.Quantities, func(q schemas.Quantity) bool { return q.Label == label }); len(given) == 1 && len(r.Outcomes) == 1 {
		return given[0].Value
	}
	return ""
}

var (
	margins = cue.Of(`noninferior*|equivalence, non inferior*`)
	trends  = cue.Of(`p ?for trend, ptrend, test for trend`)
	kinds   = map[Kind]schemas.ContrastKind{
		BetweenGroups: schemas.ContrastBetween, WithinGroup: schemas.ContrastWithin, Association: schemas.ContrastAssociation, DoseResponse: schemas.ContrastTrend,
	}
)

// Stored is the result as study.json holds it. Each number is that of the first place that gives it.
func (r *Reported) Stored() schemas.StudyResult {
	first := r.Places[0]
	stored := schemas.StudyResult{
		Outcome: r.Outcome, Kind: kinds[first.Kind], Exposure: first.Exposure, Comparator: first.Comparator, Subgroup: first.Subgroup,
		Direction: schemas.DirectionUnclear,
	}
	for _, p := range r.Places {
		stored.Time, stored.Estimate, stored.P = cmp.Or(stored.Time, p.Timepoint), cmp.Or(stored.Estimate, p.Estimate()), cmp.Or(stored.P, p.P())
		if stored.Groups == nil {
			stored.Groups = p.Groups
		}
		// A gap that nobody tested is no direction.
		if stored.Direction == schemas.DirectionUnclear && p.Tested {
			stored.Direction = p.Direction
		}
		if text := cue.Split(p.In.Text); margins.In(text) && first.Kind == BetweenGroups {
			stored.Kind = schemas.ContrastMargin
		} else if trends.In(text) {
			stored.Kind = schemas.ContrastTrend
		}
		stored.Places = append(stored.Places, p.In.Source(p.Guessed || p.Doubtful))
	}
	return stored
}
