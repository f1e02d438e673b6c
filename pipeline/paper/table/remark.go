package table

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/pattern"
	"paperaudit/internal/lang/prose"
	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

// remark is a sentence of the caption or the notes, with the footnote mark that ties it to cells, if it has one.
type remark struct {
	prose.Sentence
	mark string
}

const markPattern = `\^[\pL\d]{1,2}\b|\^\pL|[*∗]+|[†‡§¶#‖]+|[¹²³⁴⁵⁶⁷⁸⁹]`

var (
	noteMark = pattern.MustCompile(`(?:^|[ .;])(` + markPattern + `) ?[\pL\d(]`)
	cellMark = pattern.MustCompile(markPattern)
	// listedMarks are the further letters of "^a,b".
	listedMarks = pattern.MustCompile(`\^\pL(?:, ?\pL\b)+`)
)

// readRemarks takes a short paragraph just below the table for a note, since plain text cannot show that it is one.
func (t *Table) readRemarks(following []schemas.Block) {
	const longestNote = 400
	for _, text := range prose.Split(t.Block.Caption) {
		t.remarks = append(t.remarks, remark{Sentence: prose.Sentence{Block: t.Block, Text: strings.TrimSpace(text)}})
	}
	for i := range following {
		note := &following[i]
		isPlain := i == 0 && note.ContentKind == schemas.KindParagraph && note.Regions == nil && len(note.Text) < longestNote
		if note.Role != schemas.BlockTableNote && (!isPlain || note.SectionTitle != t.Block.SectionTitle) {
			break
		}
		for _, sentence := range prose.Sentences(note) {
			// A sentence after a marked one may well be about the whole table.
			start, mark := 0, ""
			cut := func(end int) {
				if text := strings.TrimSpace(sentence.Text[start:end]); text != "" {
					t.remarks = append(t.remarks, remark{prose.Sentence{Block: note, Start: sentence.Start + start, Text: text}, mark})
				}
			}
			for _, match := range noteMark.FindAllStringSubmatchIndex(sentence.Text, -1) {
				cut(match[2])
				start, mark = match[2], sentence.Text[match[2]:match[3]]
			}
			cut(len(sentence.Text))
		}
	}
	inUse := marksIn(t.Block.Text)
	for i := range t.remarks {
		if !slices.Contains(inUse, t.remarks[i].mark) {
			t.remarks[i].mark = "" // Its mark was lost in reading, or is in the caption.
		}
	}
}

func marksIn(text string) []string {
	marks := cellMark.FindAllString(text, -1)
	for _, list := range listedMarks.FindAllString(text, -1) {
		for letter := range strings.SplitSeq(list[1:], ",") {
			marks = append(marks, "^"+strings.TrimSpace(letter))
		}
	}
	return marks
}

// Remarks lists the sentences of the caption and the notes that speak of the whole table.
func (t *Table) Remarks() []prose.Sentence { return t.remarksMarked([]string{""}) }

// Footnotes lists those that a mark ties to one of the row's cells, to its label or that of its group, or to their headings.
func (t *Table) Footnotes(row Row, columns ...int) []prose.Sentence {
	cells := []Cell{row.Cells[0]}
	for _, c := range columns {
		cells = append(append(cells, row.Cells[c]), t.Columns[c].Headings...)
	}
	for _, above := range slices.Backward(t.Rows) {
		if above.Start < row.Start && above.Label == row.Group {
			cells = append(cells, above.Cells[0])
			break
		}
	}
	return t.remarksMarked(marksIn(strings.Join(lists.Map(cells, func(c Cell) string { return c.Printed }), " ")))
}

func (t *Table) remarksMarked(marks []string) (found []prose.Sentence) {
	for _, remark := range t.remarks {
		if slices.Contains(marks, remark.mark) {
			found = append(found, remark.Sentence)
		}
	}
	return found
}

// IsCommon reports whether a footnote's mark stands in so many cells that it sets none of them apart.
func (t *Table) IsCommon(note prose.Sentence) bool {
	const most = 8
	at := slices.IndexFunc(t.remarks, func(r remark) bool { return r.Sentence == note })
	return at >= 0 && strings.Count(t.Block.Text, t.remarks[at].mark) > most
}
