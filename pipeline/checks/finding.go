package checks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// finding is a check in the making. A mismatch stays inconsistent until it is settled.
type finding struct {
	schemas.Check
	// in is the sentence or table row, and offset where the statistic starts in it.
	in     prose.Sentence
	offset int
	// explanation is something in the paper that accounts for the mismatch, and doubt something that the paper does not establish.
	explanation, doubt string
	// guess is what had to be inferred for there to be any arithmetic.
	guess string
	// gross is set when the gap is worth the authors' time even if it cannot be called an error.
	gross bool
	// cause is shared by the queries that are one matter wherever they stand.
	cause string
	// refit reports whether the printed p of a t would fit other degrees of freedom.
	refit func(df float64) bool
}

// inPassage starts a finding on a span of a passage's normal form.
func inPassage(p *printed.Passage, span notation.Span) finding {
	f := finding{in: p.Sentence, offset: p.Offset + p.Normal.Original(span).Start}
	f.Reported, f.Quote, f.Location = p.Normal.Printed(span), p.Text, p.Block.LocationAt(p.Start+f.offset)
	if p.Sheet != nil {
		f.Location = p.Sheet.Locate(p.Sheet.Rows[p.Row], p.Column)
	}
	f.mark(f.offset, f.Reported)
	return f
}

// inSentence starts a finding on some words of a sentence, as they are printed.
func inSentence(in prose.Sentence, words string) finding {
	f := finding{in: in, offset: max(0, strings.Index(in.Text, words))}
	f.Reported, f.Quote, f.Location = words, in.Text, in.Block.LocationAt(in.Start+f.offset)
	f.mark(f.offset, words)
	return f
}

// inCells starts a finding on some cells of a row. The first of them names the column.
func inCells(t *printed.Sheet, r table.Row, columns ...int) finding {
	f := finding{in: r.Sentence, offset: r.Cells[columns[0]].Offset}
	f.Quote, f.Location = r.Text, t.Locate(r, columns[0])
	if r.Label != "" {
		f.input("row", r.Label)
	}
	if f.Location.Column != "" {
		f.input("column", f.Location.Column)
	}
	var texts []string
	for _, c := range lists.SortedSet(columns) {
		texts = append(texts, r.Cells[c].Text)
		f.mark(r.Cells[c].Offset, r.Cells[c].Text)
	}
	f.Reported = wording.Join("; ", texts...)
	return f
}

// mark marks a text where it first stands in the quote from an offset on, since spaces may lead up to it.
func (f *finding) mark(from int, text string) {
	from = min(from, len(f.Quote))
	if at := strings.Index(f.Quote[from:], text); at >= 0 && text != "" {
		f.Marks = append(f.Marks, schemas.Mark{from + at, from + at + len(text)})
	}
}

// place is where the finding stands, for another to list.
func (f *finding) place(role schemas.PlaceRole) schemas.Place {
	return schemas.Place{Role: role, Location: f.Location, Quote: f.Quote, Marks: f.Marks}
}

// cite lists a sentence that the finding relies on, unless it is its own.
func (f *finding) cite(role schemas.PlaceRole, in prose.Sentence) {
	if !strings.Contains(f.Quote, in.Text) && !slices.ContainsFunc(f.Places, func(p schemas.Place) bool { return p.Quote == in.Text }) {
		f.Places = append(slices.Clip(f.Places), schemas.Place{Role: role, Location: in.Location(), Quote: in.Text})
	}
}

// against notes where the other paper has its value. Nothing else in a check may hold anything of that paper, and a value
// is given only where that paper's own pages show it too, whatever its licence.
func (f *finding) against(at schemas.Location, value string) {
	f.Against = schemas.Counterpart{Page: at.Page, BlockID: at.BlockID, Table: schemas.ShortLabel(at.Table), Value: value}
}

// A finding is copied to try several readings, so that the copies must not share what they append.
func (f *finding) input(label, value string) {
	f.Inputs = append(slices.Clip(f.Inputs), schemas.KeyValue{Label: label, Value: value})
}

func (f *finding) step(label, format string, args ...any) {
	f.Working = append(slices.Clip(f.Working), schemas.KeyValue{Label: label, Value: fmt.Sprintf(format, args...)})
}

func (f *finding) recomputed(value float64) {
	if !math.IsNaN(value) && !math.IsInf(value, 0) {
		f.Recomputed = new(stats.SixDigits(value))
	}
}

// decide gives the status, and the arithmetic that led to it.
func (f *finding) decide(agrees bool, format string, args ...any) {
	f.Status, f.Result = schemas.Inconsistent, fmt.Sprintf(format, args...)
	if agrees {
		f.Status = schemas.Consistent
	}
}

// concern gives a finding in which nothing is wrong but what the paper says. [finding.question] makes it a query, and [finding.explain] withdraws it.
func (f *finding) concern(format string, args ...any) {
	f.decide(false, format, args...)
	f.Concern, f.gross = true, true
}

// ask gives a query outright. The innocent reason is a clause: "the two may be of different visits".
func (f *finding) ask(innocent, format string, args ...any) {
	f.concern(format, args...)
	f.question(innocent)
}

// agree gives a match for which nothing was recomputed.
func (f *finding) agree(result string) {
	f.Status, f.Sanity, f.Result = schemas.Consistent, true, result
}

// leaveOpen gives a comparison that comes to nothing either way.
func (f *finding) leaveOpen(result string) { f.Status, f.Result = schemas.NotCheckable, result }

// cannotCheck gives a result for which there is no arithmetic.
func (f *finding) cannotCheck(reason string) {
	f.Status, f.Result, f.Recomputed, f.DecisionError = schemas.NotCheckable, "Not recomputed, because "+reason+".", nil, false
}

// isOpen reports whether the finding is a mismatch that nothing explains.
func (f *finding) isOpen() bool { return f.Status == schemas.Inconsistent && f.explanation == "" }

// explain accounts for a mismatch by what the paper prints, for a reason that completes "not counted as an error, because".
// An empty reason, or a result that is no open mismatch, changes nothing.
func (f *finding) explain(reason string, shown ...prose.Sentence) {
	if reason == "" || !f.isOpen() {
		return
	}
	f.explanation = reason
	for _, sentence := range shown {
		f.cite(schemas.PlaceMethod, sentence)
	}
}

// question says what would have to be established for a mismatch to be an error, as an innocent reason that is possible.
func (f *finding) question(reason string) {
	if f.isOpen() && f.doubt == "" {
		f.doubt = reason
	}
}

// settle gives a mismatch its final status.
func (f *finding) settle() {
	f.Sanity = f.Sanity && f.Status == schemas.Consistent
	reason := cmp.Or(f.explanation, f.doubt)
	if f.Concern {
		f.Status, f.Concern, f.Query = schemas.NotCheckable, reason == "", f.explanation == "" && f.doubt != ""
		if f.Query {
			f.Result += " This is only a question, because " + reason + "."
		}
	}
	if f.Status != schemas.Inconsistent || reason == "" {
		return
	}
	f.Status, f.DecisionError, f.OppositeSides, f.Query = schemas.NotCheckable, false, false, f.explanation == "" && f.gross
	f.Result += " This is not counted as an error, because " + reason + "."
}

// firstThatFits tries each reading on a copy of the finding, and settles for the first if none is consistent.
func firstThatFits[T any](f *finding, readings []T, compare func(*finding, T)) {
	blank := *f
	for i, reading := range readings {
		attempt := blank
		if compare(&attempt, reading); i == 0 || attempt.Status == schemas.Consistent {
			*f = attempt
		}
		if f.Status == schemas.Consistent {
			return
		}
	}
}

// questionQualifier questions a mismatch that is followed by words which may change what it means.
func (f *finding) questionQualifier(in *printed.Passage, span notation.Span) {
	if f.isOpen() && in.Qualifier(span) != "" {
		f.question("the words “" + wording.Shorten(in.Qualifier(span), 60) + "” may give it another meaning")
	}
}

// questionByNote questions a mismatch in a row of which the table's notes say something that we cannot read.
func (f *finding) questionByNote(t *printed.Sheet, row table.Row, columns ...int) {
	if !f.isOpen() {
		return
	}
	if note, found := t.NoteOn(row, columns...); found {
		f.question("a note on this row may change how it was counted or tested")
		f.cite(schemas.PlaceMethod, note)
	}
}
