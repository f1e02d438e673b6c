package checks

import (
	"cmp"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/numbered"
	"paperaudit/schemas"
)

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
		telling := lists.Filter(t.Companions, func(f numbered.Figure) bool { return f.Weight() > 0 })
		found.Result += " They seem to be one result, since both have " + wording.List(lists.Map(lists.First(telling, 5), numbered.Figure.String)...) + "."
	}
	isFirm := t.Members >= 3 && t.Inner >= 4 && t.A.Weight() >= 2 || t.Slip > numbered.LastPlace && t.Inner+t.Outer >= 6
	switch {
	case t.Slip == numbered.LastPlace:
		found.question("the two may have been rounded differently")
	case t.A.Alike(t.B):
		found.question("a minus sign may have been lost in typesetting")
	case t.b.Sheet != nil && !slices.Equal(analysesIn(t.a.Text), analysesIn(other.Location.Column+" "+t.b.Row.Label)):
		found.question("one of the two may be adjusted, and the other not")
	case !isFirm || t.Whole || r.overlap(t.a, t.b) < 0.4 || t.labelsDiffer("study", "trial", "experiment", "model", "group", "cohort", "wave"):
		found.question("the two may be of different analyses, times or groups")
	}
	return found
}
