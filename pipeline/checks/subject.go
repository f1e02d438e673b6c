package checks

import (
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// subject is a paper, prepared once for all checks.
type subject struct {
	// sentences are those that hold a digit, and the table cells that read like one.
	sentences []*sentence
	tables    []*sheet
	// stated is what the paper says of its methods anywhere.
	stated statement
}

// sentence is a sentence, or a table's cell, with its statistics parsed.
type sentence struct {
	// Sentence is what a finding quotes: for a cell, its whole row.
	prose.Sentence
	// offset is where the text that was parsed starts in the quote.
	offset int
	// previous is the sentence before it in its paragraph.
	previous string
	// table is nil for prose.
	table *sheet

	normal    notation.Text
	terms     []notation.Term
	intervals []notation.Interval
	fractions []fraction
}

func newSubject(paper *schemas.Paper) *subject {
	s := &subject{}
	for i := range paper.Blocks {
		block := &paper.Blocks[i]
		if block.ContentKind == schemas.KindReference || block.SectionType == schemas.SectionReferences || block.Role == schemas.BlockFigureText {
			continue
		}
		if block.ContentKind == schemas.KindTable {
			s.addTable(newSheet(table.Read(block, paper.Blocks[i+1:])))
			continue
		}
		if block.SectionType != schemas.SectionIntroduction && block.SectionType != schemas.SectionRelatedWork {
			s.stated |= statementsIn(block.Text)
		}
		previous := ""
		for _, found := range prose.Sentences(block) {
			s.addSentence(found.Text, &sentence{Sentence: found, previous: previous})
			previous = found.Text
		}
	}
	return s
}

func (s *subject) addTable(t *sheet) {
	s.tables = append(s.tables, t)
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			if strings.Count(cell.Plain, "=") > 1 || strings.Contains(cell.Plain, "CI") || strings.Contains(cell.Plain, " of ") {
				s.addSentence(cell.Text, &sentence{Sentence: row.Sentence, offset: cell.Offset, table: t})
			}
		}
	}
}

func (s *subject) addSentence(text string, next *sentence) {
	if !strings.ContainsAny(text, "0123456789") {
		return
	}
	next.normal = notation.Normalise(text)
	next.terms = next.normal.Terms()
	next.intervals, next.fractions = next.normal.Intervals(next.terms), next.findFractions()
	s.sentences = append(s.sentences, next)
}

// context is the text in which the paper would say how this sentence's statistics were found.
func (s *sentence) context() string {
	if s.table != nil {
		return s.normal.Plain + " " + s.table.Notes
	}
	return s.normal.Plain
}

// finding starts a finding on a span of the sentence's normal form.
func (s *sentence) finding(span notation.Span) finding {
	return finding{in: s.Sentence, offset: s.offset + s.normal.Original(span).Start, Check: schemas.Check{Reported: s.normal.Printed(span)}}
}
