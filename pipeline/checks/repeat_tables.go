package checks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/schemas"
)

// columnPair is a column of each of two tables.
type columnPair struct {
	a, b             *printed.Sheet
	columnA, columnB int
}

// sameRows pairs the cells of the rows that two tables label alike.
func (r *repeats) sameRows() (pairs []twice) {
	const mostAlike, mostFigures = 6, 24
	rows := lists.Filter(r.lines, func(l *numbered.Line) bool {
		return l.Sheet != nil && len(l.Figures) <= mostFigures && rowName(l) != ""
	})
	for _, alike := range lists.Groups(rows, rowName) {
		// A label that a table has twice, such as "Yes", names no one thing.
		if len(alike) > mostAlike || len(lists.Groups(alike, func(l *numbered.Line) *printed.Sheet { return l.Sheet })) < len(alike) {
			continue
		}
		for i, a := range alike {
			for _, b := range alike[i+1:] {
				pairs = append(pairs, cellPairs(a, b)...)
			}
		}
	}
	return pairs
}

// betweenTables finds the rows in which a column fails to repeat another, though it does in most, or though the spread is the same.
func (r *repeats) betweenTables() (findings []finding) {
	var all []twice
	for _, column := range lists.Groups(r.sameRows(), func(t twice) columnPair { return columnPair{t.a.Sheet, t.b.Sheet, t.A.Column, t.B.Column} }) {
		agreeing := lists.Count(column, func(t twice) bool { return t.A.Alike(t.B) && min(t.A.Weight(), t.B.Weight()) >= 3 })
		differing := lists.Filter(column, func(t twice) bool { return !t.A.Alike(t.B) })
		isRepeated := agreeing >= 3 && agreeing >= 2*len(differing)
		all = append(all, lists.Filter(differing, func(t twice) bool {
			hasSameSpread := t.Slip > numbered.LastPlace && !t.isOfOtherPeople() && (t.Inner >= 3 && t.Shared >= 7 || t.Inner >= 2 && agreeing > 0)
			return (isRepeated || hasSameSpread) && t.Slip != numbered.LastPlace && !t.b.Has(t.A)
		})...)
	}
	gap := func(t twice) float64 { return math.Abs(t.A.Value-t.B.Value) / max(t.A.Value, t.B.Value) }
	slices.SortStableFunc(all, func(x, y twice) int { return cmp.Compare(gap(y), gap(x)) })
	for _, group := range lists.Groups(all, func(t twice) columnPair { return columnPair{a: t.a.Sheet, b: t.b.Sheet} }) {
		findings = append(findings, reportRows(group))
	}
	return findings
}

// isOfOtherPeople reports whether two cells' columns state sizes too far apart for a few to have dropped out, as a subgroup's and the whole's are.
func (t twice) isOfOtherPeople() bool {
	a, b := t.a.Row.Sizes[t.A.Column], t.b.Row.Sizes[t.B.Column]
	return min(a, b) > 0 && 5*min(a, b) < 4*max(a, b)
}

// rowName is a row's label without its units and marks.
func rowName(line *numbered.Line) string {
	label := line.Row.Label
	for _, mark := range []string{" (", " [", ", ", "^"} {
		if end := strings.Index(label, mark); end > 0 {
			label = label[:end]
		}
	}
	if words.Letters(label) == "" {
		return ""
	}
	return words.Fold(label)
}

// cellPairs pairs the leading value of each cell of one row with that of each cell of another. Inner is the weight of a spread that agrees.
func cellPairs(a, b *numbered.Line) (pairs []twice) {
	shared := numbered.Shared(a.Figures, b.Figures)
	for i, x := range a.Figures {
		for j, y := range b.Figures {
			if x.Tied || y.Tied || x.IsP() || y.IsP() {
				continue
			}
			_, endA := a.Bundle(i)
			_, endB := b.Bundle(j)
			inner := numbered.Shared(a.Figures[i+1:endA], b.Figures[j+1:endB])
			pairs = append(pairs, twice{numbered.Difference{A: x, B: y, Slip: x.SlipTo(y), Inner: inner, Shared: shared}, a, b})
		}
	}
	return pairs
}

func reportRows(group []twice) finding {
	const mostListed = 4
	first := group[0]
	found := onFigure(first.a, first.A)
	var listed []string
	for i, t := range lists.First(group, mostListed) {
		listed = append(listed, fmt.Sprintf("%s against %s (%s)", t.A, t.B, wording.Shorten(strings.TrimLeft(t.a.Row.Label, "·• "), 30)))
		if own := onFigure(t.a, t.A); i > 0 {
			found.Places = append(found.Places, own.place(schemas.PlaceSameCause))
		}
		other := onFigure(t.b, t.B)
		found.Places = append(found.Places, other.place(schemas.PlaceConflict))
	}
	found.ask("the two tables may be of slightly different people or times", "%s and %s print the same values, except for %s.",
		wording.Capitalised(placeName(first.a)), placeName(first.b), wording.List(listed...))
	return found
}
