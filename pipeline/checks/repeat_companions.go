package checks

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/shown"
)

// twice is a difference between two lines.
type twice struct {
	numbered.Difference
	a, b *numbered.Line
}

// differences gives one finding for each wrong number, either those of the abstract or the others.
func (r *repeats) differences(ofAbstract bool) (findings []finding) {
	var all []twice
	for a, b := range numbered.Pairs(r.lines) {
		if a.Sheet != nil || inAbstract(a) != ofAbstract || inAbstract(b) || numbered.Shared(a.Figures, b.Figures) < 2 {
			continue
		}
		for _, d := range numbered.Differences(a, b) {
			if t := (twice{d, a, b}); t.isLikely(b.Sheet != nil && r.overlap(a, b) == 1) && r.isOneResult(t) {
				all = append(all, t)
			}
		}
	}
	slices.SortStableFunc(all, func(x, y twice) int { return y.strength() - x.strength() })
	var told []twice
	for _, t := range slices.Concat(all, r.strays(ofAbstract)) {
		isTold := func(o twice) bool {
			return o.a == t.a && (o.b == t.b || o.A == t.A) || o.A.Alike(t.A) && o.B.Alike(t.B) || o.A.Alike(t.B) && o.B.Alike(t.A)
		}
		if !slices.ContainsFunc(told, isTold) && (t.Slip != numbered.LastPlace || t.A.Value == t.B.Value || r.isPrimary(t.a) || r.isPrimary(t.b)) {
			told, findings = append(told, t), append(findings, r.report(t))
		}
	}
	return findings
}

// isPrimary reports whether a line gives the primary result, in which even the last digit matters.
func (r *repeats) isPrimary(line *numbered.Line) bool {
	return slices.ContainsFunc(r.study.Shown().PrimaryFindings(), func(f shown.Finding) bool {
		return f.In.Block == line.Block && strings.Contains(line.Text, f.Words)
	})
}

func (t twice) strength() int { return 2*t.Inner + t.Outer + 2*int(t.Slip) - 4*lists.OneIf(t.Whole) }

// isLikely asks for more agreement the less the difference looks like a slip of the pen. A sentence that names a row in full needs less.
func (t twice) isLikely(namesRow bool) bool {
	if namesRow && (t.Inner >= 2 || t.SameP) {
		t.Outer += 2
	}
	run := t.Inner + t.Outer
	isSameShape := t.Members > 0 && t.A.IsWhole() == t.B.IsWhole() && max(t.A.Value, t.B.Value) <= 3*min(t.A.Value, t.B.Value)
	switch {
	case t.a.Block.SectionType == t.b.Block.SectionType && t.a.Block.ContentKind == t.b.Block.ContentKind && run < 6:
		return false // A section seldom gives one result twice.
	case t.A.Kind != t.B.Kind && t.A.IsP():
		return t.Outer >= 5
	case t.Whole:
		return isSameShape && !t.A.Tied && t.SameP && t.Outer >= 5
	case t.Broken && run < 6, t.A.Kind != numbered.P && run < 8 && t.testsDiffer():
		return false
	}
	return t.hasEnoughCompany(isSameShape)
}

func (t twice) hasEnoughCompany(isSameShape bool) bool {
	run := t.Inner + t.Outer
	switch {
	case t.A.Alike(t.B):
		return t.Inner >= 4 || t.SameP && t.A.Weight() >= 2
	case t.Slip == numbered.LastPlace:
		return run >= 6 && (inAbstract(t.a) || t.A.Kind == numbered.P)
	case t.Members >= 3 && t.Inner >= 4+lists.OneIf(t.A.IsWhole()):
		return true
	case t.Slip == numbered.MovedPoint:
		return run >= 3 || t.Shared >= 4 && t.SameP
	case t.Slip != numbered.NoSlip:
		return run+t.A.Weight() >= 7 || run >= 3 && t.A.Weight() >= 3 && (t.SameP || t.Inner >= 3 && !t.A.IsWhole()) || t.SameP && run >= 4
	case t.A.Kind == numbered.P:
		return t.Outer >= 5
	}
	return isSameShape && !t.Broken && (t.Inner >= 2 && run >= 6 || t.SameP && run >= 5)
}

// testsDiffer reports whether both lines have exact p-values, and none in common.
func (t twice) testsDiffer() bool {
	isExact := func(f numbered.Figure) bool { return f.Kind == numbered.P }
	ours, theirs := lists.Filter(t.a.Figures, isExact), lists.Filter(t.b.Figures, isExact)
	return len(ours) > 0 && len(theirs) > 0 && !slices.ContainsFunc(ours, t.b.Has)
}

var analyses = cue.Of(`adjusted|unadjusted|crude|adjustment|adjusting|multivaria*|univaria*|protocol|sensitivity|excluding|imputed|imputation`)

// analysesIn lists the words by which a text tells its analysis from others.
func analysesIn(raw string) (named []string) {
	text := cue.Split(raw)
	for m := range analyses.All(text) {
		named = append(named, words.Root(text.At(m.From)))
	}
	return lists.SortedSet(named)
}

// isOneResult is false where the paper shows the two numbers to be of different things.
func (r *repeats) isOneResult(t twice) bool {
	fewest := 0.25
	if t.b.Sheet != nil && t.Shared >= 8 {
		fewest = 0
	}
	if r.overlap(t.a, t.b) < fewest || isOthers(t.a) || isOthers(t.b) || t.labelsDiffer("ci", "day", "week", "month", "year", "hour", "h") ||
		t.b.Sheet == nil && !slices.Equal(analysesIn(t.a.Text), analysesIn(t.b.Text)) {
		return false
	}
	// Where one passage goes on to give the other's number, both are meant.
	gives := func(line *numbered.Line, f numbered.Figure) bool {
		return slices.ContainsFunc(r.byBlock[line.Block], func(l *numbered.Line) bool {
			at := slices.IndexFunc(l.Figures, func(g numbered.Figure) bool { return g.Alike(f) && g.Unit <= f.Unit && g.Negative == f.Negative })
			// Another row's number that the sentence prints in full is already spoken for.
			if at >= 0 && l.Sheet != nil && l != t.b && l.Figures[at].Unit < f.Unit && slices.ContainsFunc(t.a.Figures, func(g numbered.Figure) bool {
				return g.Value == l.Figures[at].Value
			}) {
				return false
			}
			return at >= 0 && (f.Weight() > 2 && (l.Sheet == nil || t.Shared < 6) || numbered.Shared(t.Companions, l.Figures) > 0 || r.overlap(l, t.a) >= 0.5)
		})
	}
	// An abstract is borne out by any line of the body that has its number in the same company.
	bearsOut := func(l *numbered.Line) bool {
		return !inAbstract(l) && l != t.b && l.Gives(t.A) && numbered.Shared(t.Companions, l.Figures) >= max(1, min(4, t.Inner+t.Outer))
	}
	return t.A.Kind != t.B.Kind && t.A.IsP() || !gives(t.b, t.A) && !gives(t.a, t.B) && (!inAbstract(t.a) || !slices.ContainsFunc(r.lines, bearsOut))
}

// labelsDiffer reports whether both lines number one of some things, and never alike.
func (t twice) labelsDiffer(things ...string) bool {
	return slices.ContainsFunc(things, func(thing string) bool {
		is := func(l numbered.Label) bool { return l.Of == thing }
		ours, theirs := lists.Filter(t.a.Labels, is), lists.Filter(t.b.Labels, is)
		return len(ours) > 0 && len(theirs) > 0 && !slices.ContainsFunc(ours, func(l numbered.Label) bool { return slices.Contains(theirs, l) })
	})
}
