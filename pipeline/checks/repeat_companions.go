package checks

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var repeatCheck = check{
	id:    "repeat",
	title: "One result, printed twice in the body",
	doc: "Finds two sentences, or a sentence and a table row, that share a subject and several telling numbers in order, and differ in one. " +
		"It is an error where many digits agree around the difference and nothing tells the two analyses apart, and otherwise a query. " +
		"Also asks about a number of the discussion that the results nowhere give, but that is one slip of the pen from theirs, " +
		"and about two tables that repeat a column except in a few rows.",
	run: func(s *subject) []finding {
		r := newRepeats(s)
		return slices.Concat(r.differences(false), r.betweenTables())
	},
	meaning: Meaning{
		One: "One result is printed with two different numbers", Several: "results are printed with two different numbers",
		Question: "Which of two numbers is right?", SizesEffect: true,
	},
}

// repeats is a paper's own lines of numbers.
type repeats struct {
	*subject
	lines   []*numbered.Line
	byBlock map[*schemas.Block][]*numbered.Line
	stems   map[*numbered.Line][]string
}

var (
	ownSections = []schemas.SectionType{
		schemas.SectionAbstract, schemas.SectionMethods, schemas.SectionResults, schemas.SectionDiscussion, schemas.SectionConclusion, schemas.SectionUnknown,
	}
	hasLink = pattern.MustCompile(`(?i)\bdoi\b|https?:`)
)

func newRepeats(s *subject) *repeats {
	r := &repeats{subject: s, byBlock: map[*schemas.Block][]*numbered.Line{}, stems: map[*numbered.Line][]string{}}
	for _, line := range numbered.Read(s.Statistics) {
		isProse := line.Block.ContentKind == schemas.KindParagraph || line.Block.ContentKind == schemas.KindCaption || study.IsTablePart(line.Block)
		if line.Sheet != nil || isProse && slices.Contains(ownSections, line.Block.SectionType) && !hasLink.MatchString(line.Text) {
			r.lines, r.byBlock[line.Block] = append(r.lines, line), append(r.byBlock[line.Block], line)
		}
	}
	return r
}

func inAbstract(line *numbered.Line) bool { return line.Block.SectionType == schemas.SectionAbstract }

func isOthers(line *numbered.Line) bool {
	return line.Block.SectionType == schemas.SectionDiscussion && line.Sheet == nil && (otherWork.MatchString(line.Text) || cites.MatchString(line.Text))
}

// stemsOf is what a text is about, with its abbreviations spelt out as well.
func (s *subject) stemsOf(text string) (stems []string) {
	for _, word := range words.Split(text) {
		for _, part := range words.Split(strings.ToLower(word + " " + s.study.Abbreviations[word])) {
			if len(part) > 1 && !study.IsFunctionWord(part) && !unicode.IsDigit(rune(part[0])) && !reportingWords()[part] {
				stems = append(stems, words.Root(part))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(stems)))
}

func (r *repeats) stemsOfLine(line *numbered.Line) []string {
	if _, known := r.stems[line]; !known {
		r.stems[line] = r.stemsOf(line.Subject())
	}
	return r.stems[line]
}

// overlap is the share of the shorter subject that the other line has too.
func (r *repeats) overlap(a, b *numbered.Line) float64 {
	ours, theirs := r.stemsOfLine(a), r.stemsOfLine(b)
	return float64(len(study.Shared(ours, theirs))) / float64(max(1, min(len(ours), len(theirs))))
}

// twice is a difference between two lines.
type twice struct {
	numbered.Difference
	a, b *numbered.Line
}

// differences gives one finding for each wrong number, either those of the abstract or the others.
func (r *repeats) differences(ofAbstract bool) (findings []finding) {
	var all []twice
	for a, b := range numbered.Pairs(r.lines) {
		if a.Sheet != nil || inAbstract(a) != ofAbstract || inAbstract(b) || numbered.Shared(a.Figures, b.Figures) < 3 {
			continue
		}
		for _, d := range numbered.Differences(a, b) {
			if t := (twice{d, a, b}); t.isLikely() && r.isOneResult(t) {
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
		if !slices.ContainsFunc(told, isTold) {
			told, findings = append(told, t), append(findings, r.report(t))
		}
	}
	return findings
}

func (t twice) strength() int { return 2*t.Inner + t.Outer + 2*int(t.Slip) - 4*lists.OneIf(t.Whole) }

// isLikely asks for more agreement the less the difference looks like a slip of the pen.
func (t twice) isLikely() bool {
	run := t.Inner + t.Outer
	switch {
	case t.a.Block.SectionType == t.b.Block.SectionType && t.a.Block.ContentKind == t.b.Block.ContentKind && run < 6:
		return false // A section seldom gives one result twice.
	case t.A.Kind != t.B.Kind && t.A.IsP():
		return t.Outer >= 5
	case t.Whole:
		return t.Members > 0 && !t.A.Tied && t.SameP && t.Outer >= 5
	case t.Broken && run < 6, t.A.Kind != numbered.P && run < 8 && t.testsDiffer():
		return false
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
	isSameShape := t.Members > 0 && t.A.IsWhole() == t.B.IsWhole() && max(t.A.Value, t.B.Value) <= 3*min(t.A.Value, t.B.Value)
	return isSameShape && !t.Broken && (t.Inner >= 2 && run >= 6 || t.SameP && run >= 5)
}

// testsDiffer reports whether both lines have exact p-values, and none in common.
func (t twice) testsDiffer() bool {
	isExact := func(f numbered.Figure) bool { return f.Kind == numbered.P }
	ours, theirs := study.Filter(t.a.Figures, isExact), study.Filter(t.b.Figures, isExact)
	return len(ours) > 0 && len(theirs) > 0 && !slices.ContainsFunc(ours, t.b.Has)
}

var analyses = cue.Of(`adjusted|unadjusted|crude|adjustment|adjusting|multivaria*|univaria*|protocol|sensitivity|excluding|imputed|imputation`)

// isOneResult is false where the paper shows the two numbers to be of different things.
func (r *repeats) isOneResult(t twice) bool {
	fewest := 0.25
	if t.b.Sheet != nil && t.Inner+t.Outer >= 8 {
		fewest = 0
	}
	if r.overlap(t.a, t.b) < fewest || isOthers(t.a) || isOthers(t.b) || t.labelsDiffer("ci", "day", "week", "month", "year", "hour", "h") ||
		t.b.Sheet == nil && analyses.In(cue.Split(t.a.Text)) != analyses.In(cue.Split(t.b.Text)) {
		return false
	}
	// Where one passage goes on to give the other's number, both are meant.
	gives := func(line *numbered.Line, f numbered.Figure) bool {
		return slices.ContainsFunc(r.byBlock[line.Block], func(l *numbered.Line) bool {
			at := slices.IndexFunc(l.Figures, func(g numbered.Figure) bool { return g.Alike(f) && g.Unit <= f.Unit && g.Negative == f.Negative })
			return at >= 0 && (f.Weight() > 2 && (l.Sheet == nil || t.Inner+t.Outer < 6) || numbered.Shared(t.Companions, l.Figures) > 0 || r.overlap(l, t.a) >= 0.5)
		})
	}
	return t.A.Kind != t.B.Kind && t.A.IsP() || !gives(t.b, t.A) && !gives(t.a, t.B) && (!inAbstract(t.a) || !slices.ContainsFunc(r.lines, func(l *numbered.Line) bool {
		return !inAbstract(l) && l != t.b && l.Has(t.A) && numbered.Shared(t.Companions, l.Figures) >= min(4, t.Inner+t.Outer)
	}))
}

// labelsDiffer reports whether both lines number one of some things, and never alike.
func (t twice) labelsDiffer(things ...string) bool {
	return slices.ContainsFunc(things, func(thing string) bool {
		is := func(l numbered.Label) bool { return l.Of == thing }
		ours, theirs := study.Filter(t.a.Labels, is), study.Filter(t.b.Labels, is)
		return len(ours) > 0 && len(theirs) > 0 && !slices.ContainsFunc(ours, func(l numbered.Label) bool { return slices.Contains(theirs, l) })
	})
}

func onFigure(line *numbered.Line, f numbered.Figure) finding {
	if line.Sheet != nil {
		return inCells(line.Sheet, line.Row, f.Column)
	}
	return inPassage(line.Passage, f.Span)
}

// placeName says where a line stands, in words that can open a clause.
func placeName(line *numbered.Line) string {
	switch section := line.Block.SectionType; {
	case line.Sheet != nil:
		return cmp.Or(line.Sheet.Name(), "a table")
	case line.Block.ContentKind != schemas.KindParagraph:
		return "a caption or note"
	case section == schemas.SectionAbstract || section == schemas.SectionDiscussion || section == schemas.SectionConclusion:
		return "the " + string(section)
	}
	return "the text"
}

func (r *repeats) report(t twice) finding {
	found, other := onFigure(t.a, t.A), onFigure(t.b, t.B)
	found.Places, found.Assumption, found.gross = []schemas.Place{other.place(schemas.PlaceConflict)}, "Both passages report the same result.", true
	found.input("in "+placeName(t.b), t.B.String())
	found.decide(false, "%s has %s where %s has %s.", wording.Capitalised(placeName(t.a)), t.A, placeName(t.b), t.B)
	if t.Inner+t.Outer > 0 {
		found.Result += " Both print " + wording.List(lists.Map(lists.First(study.Filter(t.Companions, func(f numbered.Figure) bool { return f.Weight() > 0 }), 5), numbered.Figure.String)...) + " with it."
	}
	isFirm := t.Members >= 3 && t.Inner >= 4 && t.A.Weight() >= 2 || t.Slip > numbered.LastPlace && t.Inner+t.Outer >= 6
	switch {
	case t.Slip == numbered.LastPlace:
		found.question("the two may have been rounded differently")
	case t.A.Alike(t.B):
		found.question("a minus sign may have been lost in typesetting")
	case !isFirm || t.Whole || r.overlap(t.a, t.b) < 0.4 || t.labelsDiffer("study", "trial", "experiment", "model", "group", "cohort", "wave"):
		found.question("the two may be of different analyses, times or groups")
	}
	return found
}
