package numbered

import (
	"iter"
	"slices"

	"paperaudit/internal/lists"
)

// Pairs yields each two lines of different blocks that print the same telling figure, the earlier in the list first.
// A figure that many lines print tells nothing, which keeps the cost linear.
func Pairs(lines []*Line) iter.Seq2[*Line, *Line] {
	const mostLines = 12
	return func(yield func(a, b *Line) bool) {
		printing := linesByValue(lines)
		for i, line := range lines {
			var others []int
			for _, f := range line.Figures {
				if known := printing[f.Value]; len(known) <= mostLines && slices.Contains(known, i) {
					others = append(others, known...)
				}
			}
			for _, j := range lists.SortedSet(others) {
				if j > i && lines[j].Block != line.Block && !yield(line, lines[j]) {
					return
				}
			}
		}
	}
}

func linesByValue(lines []*Line) map[float64][]int {
	const mostFigures = 40
	printing := map[float64][]int{}
	for i, line := range lines {
		for _, f := range line.Figures {
			if known := printing[f.Value]; f.Weight() >= 2 && len(line.Figures) <= mostFigures && (known == nil || known[len(known)-1] != i) {
				printing[f.Value] = append(known, i)
			}
		}
	}
	return printing
}

// Difference is a figure of each of two lines that stand in the same company, and are not the same.
type Difference struct {
	A, B Figure
	Slip Slip
	// Inner is the weight of what agrees in the figures' own bundles, Outer in the unbroken run of bundles around them, and Shared anywhere in the lines.
	Inner, Outer, Shared int
	// Members is the length of both bundles, or zero if they differ in length. Whole is set when more than the one figure differs in them.
	Members int
	Whole   bool
	// SameP is set when an exact p-value is in the run.
	SameP bool
	// Broken is set when a bundle of the same shape, or a p-value, stands next to both, and differs too.
	Broken bool
	// Companions are the figures that agree, as the first line has them.
	Companions []Figure
}

// Differences aligns two lines around each two figures of which neither line has the other's.
func Differences(a, b *Line) (found []Difference) {
	shared := Shared(a.Figures, b.Figures)
	for i, x := range a.Figures {
		inB := b.Has(x)
		for j, y := range b.Figures {
			onlySign := x.Alike(y) && x.Negative != y.Negative && x.Value > 0
			if !canStandFor(x, y, b.Sheet != nil) || !onlySign && (inB || a.Has(y)) {
				continue
			}
			if d, ok := align(a, b, i, j); ok && (!onlySign || d.Members == 3 && !d.Whole && x.Tied || x.Name == "r" && y.Name == "r") {
				d.Shared = shared
				found = append(found, d)
			}
		}
	}
	return found
}

// canStandFor reports whether two figures are of a kind. A table's cell seldom shows that it is a percentage.
func canStandFor(x, y Figure, inTable bool) bool {
	if x.IsP() || y.IsP() {
		return x.Kind == P && y.Kind == P || x.exceeds(y) || y.exceeds(x)
	}
	return (x.Kind == y.Kind || x.Tied == y.Tied || inTable) && (x.Name == y.Name || x.Name == "" || y.Name == "")
}

func align(a, b *Line, i, j int) (Difference, bool) {
	d := Difference{A: a.Figures[i], B: b.Figures[j], Slip: a.Figures[i].SlipTo(b.Figures[j])}
	fromA, toA := a.Bundle(i)
	fromB, toB := b.Bundle(j)
	if toA-fromA == toB-fromB {
		d.Members = toA - fromA
	}
	// A sentence may give only the share of a cell's count and share.
	if i-fromA != j-fromB {
		if min(toA-fromA, toB-fromB) > 1 || d.Slip == NoSlip || d.A.Kind != Percent {
			return d, false
		}
	}
	for k := range min(toA-fromA, toB-fromB) {
		switch x, y := a.Figures[fromA+k], b.Figures[fromB+k]; {
		case fromA+k == i || fromB+k == j:
		case x.Alike(y) && (x.Negative == y.Negative || !d.A.Alike(d.B)):
			d.Inner, d.Companions = d.Inner+min(x.Weight(), y.Weight()), append(d.Companions, x)
		default:
			d.Whole = true
		}
	}
	d.extend(a, b, fromA-1, fromB-1, -1)
	d.extend(a, b, toA, toB, +1)
	slices.SortFunc(d.Companions, func(x, y Figure) int { return x.Span.Start - y.Span.Start })
	return d, d.Inner+d.Outer > 0
}

// extend walks away from the difference for as long as one line's next bundle holds all of the other's.
func (d *Difference) extend(a, b *Line, i, j, step int) {
	for isNext := true; i >= 0 && j >= 0 && i < len(a.Figures) && j < len(b.Figures); isNext = false {
		fromA, toA := a.Bundle(i)
		fromB, toB := b.Bundle(j)
		ours, theirs := a.Figures[fromA:toA], b.Figures[fromB:toB]
		agreeing := slices.DeleteFunc(slices.Clone(ours), func(f Figure) bool { return !slices.ContainsFunc(theirs, f.Alike) })
		if len(agreeing) < min(len(ours), len(theirs)) {
			d.Broken = d.Broken || isNext && (d.Members > 1 && len(ours) == d.Members && len(theirs) == d.Members ||
				step > 0 && ours[0].Kind == P && theirs[0].Kind == P)
			return
		}
		weight := Shared(ours, theirs)
		d.Outer, d.SameP, d.Companions = d.Outer+weight, d.SameP || ours[0].Kind == P && weight >= 2, append(d.Companions, agreeing...)
		if i, j = toA, toB; step < 0 {
			i, j = fromA-1, fromB-1
		}
	}
}
