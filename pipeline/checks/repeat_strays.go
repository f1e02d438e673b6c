package checks

import (
	"math"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/schemas"
)

// retells reports whether a line stands where results are told again, and not first given.
func retells(line *numbered.Line) bool {
	section := line.Block.SectionType
	return line.Block.ContentKind == schemas.KindParagraph &&
		(inAbstract(line) || section == schemas.SectionDiscussion || section == schemas.SectionConclusion)
}

// strays finds numbers that their source nowhere gives, and that are one slip from a number which it gives on the same subject.
// The source of the abstract and the discussion is the results, and that of the results is the tables.
func (r *repeats) strays(ofAbstract bool) (found []twice) {
	const mostLines = 150
	given := lists.Filter(r.lines, func(l *numbered.Line) bool { return !retells(l) })
	rows := lists.Filter(given, func(l *numbered.Line) bool { return l.Sheet != nil })
	telling := lists.Filter(r.lines, func(l *numbered.Line) bool {
		isResult := l.Sheet == nil && l.Block.ContentKind == schemas.KindParagraph && l.Block.SectionType == schemas.SectionResults
		return (retells(l) || isResult) && inAbstract(l) == ofAbstract
	})
	for _, a := range lists.First(telling, mostLines) {
		source := rows
		if retells(a) {
			source = given
		}
		strays := lists.Filter(a.Figures, func(x numbered.Figure) bool {
			// A long paper prints most numbers of three digits somewhere, so for the abstract only lines on its subject count.
			return x.Weight() >= 2 && !slices.ContainsFunc(source, func(l *numbered.Line) bool {
				return l.Gives(x) && (!ofAbstract || x.Weight() != 3 || r.overlap(a, l) > 0.25 || numbered.Shared(a.Figures, l.Figures) >= x.Weight()+3)
			})
		})
		if len(strays) > 0 && len(strays) <= 3 && !isOthers(a) {
			found = append(found, r.nearest(a, strays, source)...)
		}
	}
	return found
}

// nearest gives the likeliest number that one of a line's strays was meant to be, if there is any.
func (r *repeats) nearest(a *numbered.Line, strays []numbered.Figure, source []*numbered.Line) (best []twice) {
	from, to := a.Bundle(slices.Index(a.Figures, strays[0]))
	mayBeRevised := inAbstract(a) && len(strays) > 1 && slices.Contains(a.Figures[from:to], strays[len(strays)-1])
	most := 0.0
	for _, b := range source {
		for j, y := range b.Figures {
			for _, x := range strays {
				t := twice{numbered.Difference{A: x, B: y}, a, b}
				if t.Whole = mayBeRevised && isRevised(a.Figures[from:to], b, j); t.Whole {
					t.A = a.Figures[from]
				} else if !t.isSlip() {
					continue
				}
				t.Slip, t.Shared = t.A.SlipTo(y), numbered.Shared(a.Figures, b.Figures)
				overlap := r.overlap(a, b)
				if score := overlap + float64(t.Shared)/10; score > most && !a.Has(y) && t.isBorneOut(overlap, len(strays) == 1 || t.Whole) && r.isOneResult(t) {
					best, most = []twice{t}, score
				}
			}
		}
	}
	return best
}

// isRevised reports whether a bundle starts at a figure, and is close to another in every number, as when an analysis was run again.
func isRevised(stated []numbered.Figure, line *numbered.Line, at int) bool {
	const near = 0.15
	from, to := line.Bundle(at)
	return from == at && slices.EqualFunc(stated, line.Figures[from:to], func(x, y numbered.Figure) bool {
		return x.Unit == y.Unit && math.Abs(x.Signed()-y.Signed()) <= near*x.Value
	})
}

// isSlip needs three digits, since most numbers of two are one slip from some other.
func (t twice) isSlip() bool {
	x, y := t.A, t.B
	switch {
	case x.Kind != y.Kind && (x.IsP() || y.IsP() || t.b.Sheet == nil), x.Name != y.Name && x.Name != "" && y.Name != "":
		return false
	case x.Unit != y.Unit:
		return x.SlipTo(y) == numbered.MovedPoint && (x.Kind == numbered.P || !x.IsWhole() && x.Weight() >= 3)
	}
	return x.Weight() >= 3 && y.Weight() >= 2 && len(x.Text) == len(y.Text) && x.SlipTo(y) > numbered.LastPlace
}

// isBorneOut weighs the words and the other numbers that two lines share. The results have many numbers of their own, and need more of both.
func (t twice) isBorneOut(overlap float64, isOnlyStray bool) bool {
	isKin := t.A.Tied == t.B.Tied && t.A.Negative == t.B.Negative
	switch {
	case !retells(t.a):
		isMostOfRow := 5*t.Shared >= 2*numbered.Shared(t.b.Figures, t.b.Figures)
		return isOnlyStray && isMostOfRow && !t.A.IsP() && (t.Shared >= 6 || t.Shared >= 3 && overlap >= 0.66)
	case t.Shared >= 6 || t.Shared >= 3 && overlap >= 0.3:
		return isOnlyStray && (isKin || t.b.Sheet == nil || t.Shared >= 6) || isKin && t.Shared >= 6
	case !isOnlyStray || !isKin || !t.Whole && t.A.Kind == numbered.Plain && (t.A.IsWhole() || t.Slip == numbered.MovedPoint) && t.A.Next != t.B.Next:
		return false
	case t.Slip == numbered.MovedPoint && t.A.Weight() >= 3:
		return overlap > 0.2
	}
	return overlap > 0.55 && (t.b.Sheet == nil || inAbstract(t.a) && len(t.b.Figures) <= 6)
}
