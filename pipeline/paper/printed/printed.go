// Package printed finds the statistics that a paper prints, in its sentences, captions, notes and tables.
//
// It says which numbers belong together, and how plainly the wording shows it. Whether they agree is for the checks.
package printed

import (
	"slices"
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/pattern"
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

// aside is a citation or a pointer to a table, which is none of a sentence's own numbers.
var aside = pattern.MustCompile(`\[[\d,; -]+\]|(?i:\b(?:table|figure|fig\.?) S?\d+)`)

var unsignedNumber = pattern.MustCompile(notation.Unsigned)

// Numbers lists the sizes of a text's numbers, and the text before, between and after them.
func Numbers(text notation.Text) (numbers []notation.Number, between []string) {
	plain := aside.ReplaceAllString(text.Plain, "")
	from := 0
	for _, at := range unsignedNumber.FindAllStringIndex(plain, -1) {
		number, _ := notation.ParseNumber(plain[at[0]:at[1]], text.DecimalComma)
		numbers, between, from = append(numbers, number), append(between, plain[from:at[0]]), at[1]
	}
	return numbers, append(between, plain[from:])
}

var noCountAfter = pattern.MustCompile(`^(?:-| ?%| (?:hour|day|week|month|year)s?\b| m?[gl]\b)`)

// Counts lists a text's whole numbers that may be bases: no percentages, times or parts of names.
func Counts(text string) (counts []int) {
	numbers, between := Numbers(notation.Normalise(strings.ReplaceAll(text, "\t", " | ")))
	for i, number := range numbers {
		isYear := len(number.Text) == len("2000") && number.Value > 1900 && number.Value < 2100 && !strings.HasSuffix(between[i], "= ")
		if number.IsWhole() && !isYear && !noCountAfter.MatchString(between[i+1]) && !strings.HasSuffix(between[i], "-") {
			counts = append(counts, int(number.Value))
		}
	}
	return counts
}

var timeOrSize = pattern.MustCompile(`(?i)\d+[ -](?:hour|day|week|month|year|patient|participant)|\b(?:day|week|month|year|model|study) \d+|\bn ?= ?\d+`)

// LooseNumbers lists the passage's numbers that belong to none of its intervals and terms, and are no times or sizes.
func (p *Passage) LooseNumbers() []notation.Number {
	plain := []byte(p.Normal.Plain)
	blank := func(span notation.Span) { copy(plain[span.Start:span.End], strings.Repeat(" ", span.End-span.Start)) }
	for _, v := range p.Intervals {
		blank(v.Span)
	}
	for _, report := range p.Reports {
		for _, term := range report.Terms {
			if report.P != nil {
				blank(term.Span)
			}
		}
	}
	numbers, _ := Numbers(notation.Text{Plain: timeOrSize.ReplaceAllString(string(plain), ""), DecimalComma: p.Normal.DecimalComma})
	return numbers
}
