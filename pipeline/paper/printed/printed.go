// Package printed finds the statistics that a paper prints, in its sentences, captions, notes and tables.
//
// It says which numbers belong together, and how plainly the wording shows it. Whether they agree is for the checks.
package printed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/analysis"
	"paperaudit/pipeline/paper/table"
	"paperaudit/schemas"
)

// Statistics is all that a paper prints of its numbers and of how it found them.
type Statistics struct {
	// Passages are the sentences that hold a digit, and the table cells that read like one.
	Passages []*Passage
	Sheets   []*Sheet
	Analysis analysis.Statements
}

// Passage is a sentence, or a table's cell, with its statistics parsed.
type Passage struct {
	// Sentence is what a finding quotes: for a cell, its whole row.
	prose.Sentence
	// Offset is where the text that was parsed starts in the quote.
	Offset int
	// Sheet is nil for prose. Row and Column place a cell in it.
	Sheet       *Sheet
	Row, Column int

	Normal    notation.Text
	Reports   []Report
	Intervals []notation.Interval
	Fractions []Fraction
	Means     []WholeMean
}

// Read finds a paper's statistics, given its tables.
func Read(source *schemas.Paper, tables []*table.Table) *Statistics {
	s := &Statistics{}
	for i := range source.Blocks {
		block := &source.Blocks[i]
		if block.ContentKind == schemas.KindReference || block.SectionType == schemas.SectionReferences || block.Role == schemas.BlockFigureText {
			continue
		}
		if at := slices.IndexFunc(tables, func(t *table.Table) bool { return t.Block == block }); at >= 0 {
			s.addSheet(newSheet(tables[at]))
			continue
		}
		previous := ""
		for _, sentence := range prose.Sentences(block) {
			passage := &Passage{Sentence: sentence}
			s.add(passage, sentence.Text, previous)
			isTables := block.Role == schemas.BlockTableNote || block.Role == schemas.BlockTableCaption
			if statement, ok := analysis.Read(sentence, passage.hasResult()); ok && !isTables {
				s.Analysis = append(s.Analysis, statement)
			}
			previous = sentence.Text
		}
	}
	return s
}

func (s *Statistics) addSheet(t *Sheet) {
	s.Sheets = append(s.Sheets, t)
	for r, row := range t.Rows {
		for c, cell := range row.Cells {
			if strings.Count(cell.Plain, "=") > 1 || strings.Contains(cell.Plain, "CI") || strings.Contains(cell.Plain, " of ") {
				s.add(&Passage{Sentence: row.Sentence, Offset: cell.Offset, Sheet: t, Row: r, Column: c}, cell.Text, "")
			}
		}
	}
}

// add parses a passage's text. Previous is the sentence before it in its paragraph.
func (s *Statistics) add(p *Passage, text, previous string) {
	if !strings.ContainsAny(text, "0123456789") {
		return
	}
	p.Normal = notation.Normalise(text)
	terms := p.Normal.Terms()
	p.Reports, p.Intervals = findReports(p.Normal.Plain, terms), p.Normal.Intervals(terms)
	p.Fractions, p.Means = findFractions(p.Normal), findMeans(p.Normal.Plain, previous)
	s.Passages = append(s.Passages, p)
}

func (p *Passage) hasResult() bool {
	return p.Intervals != nil || slices.ContainsFunc(p.Reports, func(r Report) bool { return r.P != nil && (r.Test != nil || r.P.Relation == notation.Equal) })
}

// Context is what the paper says that bears on the passage's results.
func (s *Statistics) Context(p *Passage) analysis.Context {
	if p.Sheet == nil {
		return analysis.Context{Own: analysis.Beside(p.Sentence), Wider: s.Analysis.Covering(p.Block)}
	}
	return s.CellContext(p.Sheet, p.Sheet.Rows[p.Row], p.Column)
}

// CellContext is [Statistics.Context] for some cells of a row: their footnotes, the row, their headings, and then the table's caption and notes.
func (s *Statistics) CellContext(t *Sheet, row table.Row, columns ...int) analysis.Context {
	own := analysis.Beside(append(t.Footnotes(row, columns...), row.Sentence)...)
	for _, c := range columns {
		own = append(own, t.headings[c]...)
	}
	return analysis.Context{Own: append(own, t.remarks...), Wider: s.Analysis.Covering(t.Block)}
}
