package checks

import (
	"strconv"
	"sync"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
	"paperaudit/pipeline/paper/phrase"
	"paperaudit/pipeline/paper/printed"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

var (
	countAndShare = pattern.MustCompile(`(?:^|[ (])(\d+)(?: \pL+)? \((\d+(?:\.\d+)?) ?%`)
	// narrows makes a count one of some of a row's people.
	narrows = cue.Of(`of whom|these|them|which|those, related|grade|severe|serious|only|remaining|other|more|least|without|not|no`)
)

// countsAgainstRows finds a "55 (73%) had a response" that no table gives, where a row of that name has nearly that count of the same people.
func (s *subject) countsAgainstRows() (findings []finding) {
	const fewest, reach = 10, 14
	cells := sync.OnceValue(s.countedCells)
	for _, passage := range s.Passages {
		plain, section := passage.Normal.Plain, passage.Block.SectionType
		if passage.Sheet != nil || passage.Block.ContentKind != schemas.KindParagraph || section != schemas.SectionResults && section != schemas.SectionAbstract {
			continue
		}
		for _, at := range countAndShare.FindAllStringSubmatchIndex(plain, -1) {
			count, _ := strconv.Atoi(plain[at[2]:at[3]])
			share, _ := notation.ParseNumber(plain[at[4]:at[5]], false)
			after := cue.Split(plain[at[1]:]).Slice(0, reach)
			if count < fewest || narrows.In(cue.Split(plain)) || len(after.Words) == 0 {
				continue
			}
			t, row, c := s.rowNearly(cells(), count, share, s.stemsOf(after.Printed(cue.Match{To: len(after.Words)})), plain)
			if t == nil {
				continue
			}
			f, other := inPassage(passage, notation.Span{Start: at[2], End: at[1]}), inCells(t, row, c)
			f.ask("the two may be of different times or definitions",
				"The text has %d (%s%%) where a table has %s, both of %d.", count, share, row.Cells[c].Text, row.Sizes[c])
			f.Places = append(f.Places, other.place(schemas.PlaceConflict))
			findings = append(findings, f)
		}
	}
	return findings
}

// countedCell is a table's cell that holds a count under a heading with a size.
type countedCell struct {
	sheet         *printed.Sheet
	row           table.Row
	column, count int
}

func (s *subject) countedCells() (cells []countedCell) {
	for _, t := range s.Sheets {
		for _, row := range t.Rows {
			for c := 1; c < len(row.Cells); c++ {
				if n := t.CountIn(row, c); n > 0 && row.Sizes[c] > 0 {
					cells = append(cells, countedCell{t, row, c, n})
				}
			}
		}
	}
	return cells
}

// rowNearly gives a nil sheet if any row of that name has the count, or the sentence has the row's count too.
func (s *subject) rowNearly(cells []countedCell, count int, share notation.Number, stems []string, sentence string) (found *printed.Sheet, near table.Row, column int) {
	const mostApart = 2
	for _, cell := range cells {
		if max(cell.count-count, count-cell.count) > mostApart || !share.IsShareOf(count, cell.row.Sizes[cell.column]) {
			continue
		}
		if cell.count == count {
			return nil, near, 0
		}
		if name := s.stemsOf(cell.row.Label); found == nil && len(name) > 0 && phrase.Within(name, stems) && !printed.Mentions(sentence, cell.count) {
			found, near, column = cell.sheet, cell.row, cell.column
		}
	}
	return found, near, column
}
