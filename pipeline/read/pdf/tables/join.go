package tables

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/words"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/read/document"
)

// continuesOverleaf is a note or a row that only says that the table has several parts.
var continuesOverleaf = pattern.MustCompile(`(?i)^\W*(?:table \S+ )?(?:continued|continues|continua\pL*)(?: (?:on|in|from) (?:the )?(?:next|following|previous) (?:page|column)| overleaf)?\W*$`)

// Join merges each continuation, among a document's tables in order, into the
// table that it carries on, and drops its repeated header. A continuation with
// other columns or headings stays a table of its own.
func Join(all []Table) []Table {
	var joined []Table
	// open is set when the last part said that more would follow.
	open := false
	for _, t := range all {
		notes := len(t.Notes)
		t.Notes = slices.DeleteFunc(slices.Clone(t.Notes), continuesOverleaf.MatchString)
		promised := open
		open = len(t.Notes) < notes
		if n := len(joined); n > 0 && joined[n-1].isCarriedOnBy(t, promised) {
			if joined[n-1].extend(t) {
				continue
			}
			if t.Caption == "" {
				t.Caption = joined[n-1].Caption
			}
		}
		joined = append(joined, t)
	}
	return joined
}

func (t *Table) isCarriedOnBy(next Table, promised bool) bool {
	if next.Page > t.Parts[len(t.Parts)-1].Page+1 {
		return false
	}
	// A caption that stands under its table is printed with the last part only.
	if promised && (t.Caption == "" || next.Caption == "") && next.heading() == t.heading() {
		return true
	}
	if next.Caption == "" {
		return next.Continued
	}
	return labelOf(next.Caption) == labelOf(t.Caption)
}

func labelOf(caption string) string {
	rest, _, _ := document.CaptionLabel(caption)
	return words.Fold(strings.TrimSuffix(caption, rest))
}

// extend appends the rows of the next part, if they have the same columns.
func (t *Table) extend(next Table) bool {
	if len(next.Rows[0]) != len(t.Rows[0]) {
		return false
	}
	skipped := 0
	switch {
	case next.HeaderRows > 0 && next.heading() == t.heading():
		skipped = next.HeaderRows
	case next.HeaderRows > 0 && next.Caption != "" && len(next.heading()) > 0 && !slices.ContainsFunc(next.Rows[0], isNumeric) &&
		next.Rows[0][len(next.Rows[0])-1] != "":
		return false
	}
	if skipped < len(next.Rows) && continuesOverleaf.MatchString(strings.Join(next.Rows[skipped], "")) {
		skipped++
	}
	if t.Caption == "" {
		t.Caption, t.CaptionBox = next.Caption, next.CaptionBox
	}
	shift := len(t.Rows) - skipped
	t.Parts = append(slices.Clip(t.Parts), Part{Page: next.Page, Box: next.Box, Row: len(t.Rows)})
	t.Rows = slices.Concat(t.Rows, next.Rows[skipped:])
	t.Spans = slices.Clip(t.Spans)
	for _, s := range next.Spans {
		if s.Row >= skipped {
			s.Row += shift
			t.Spans = append(t.Spans, s)
		}
	}
	for _, note := range next.Notes {
		t.Notes = lists.AppendNew(t.Notes, note)
	}
	t.NotesBox = next.NotesBox
	return true
}

// heading is the header's text, column by column, however it was wrapped.
func (t *Table) heading() string {
	var text strings.Builder
	for column := range t.Rows[0] {
		for _, row := range t.Rows[:t.HeaderRows] {
			text.WriteString(strings.ReplaceAll(words.Fold(row[column]), " ", ""))
		}
	}
	return text.String()
}
