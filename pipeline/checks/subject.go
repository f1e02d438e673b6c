package checks

import (
	"strings"

	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

// subject is a paper, prepared once for all checks.
type subject struct {
	// sentences are those that hold a digit, and the table cells that read like one.
	sentences []*sentence
	tables    []*table
	// stated is what the paper says of its methods anywhere.
	stated statements
}

// sentence is a sentence, or a table's cell, with its statistics parsed.
type sentence struct {
	// Sentence is what a finding quotes: for a cell, its whole row.
	prose.Sentence
	// own is the text that was parsed, and offset where it starts in the quote.
	own    string
	offset int
	// previous is the sentence before it in its paragraph.
	previous string
	// table is nil for prose.
	table *table

	normal    notation.Text
	terms     []notation.Term
	intervals []interval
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
			s.addTable(newTable(block, paper.Blocks[i+1:]))
			continue
		}
		if block.SectionType != schemas.SectionIntroduction && block.SectionType != schemas.SectionRelatedWork {
			s.stated.add(block.Text)
		}
		previous := ""
		for _, found := range prose.Sentences(block) {
			s.addSentence(&sentence{Sentence: found, own: found.Text, previous: previous})
			previous = found.Text
		}
	}
	return s
}

func (s *subject) addTable(t *table) {
	s.tables = append(s.tables, t)
	for _, row := range t.rows {
		for _, cell := range row.cells {
			if strings.Count(cell.plain, "=") > 1 || strings.Contains(cell.plain, "CI") || strings.Contains(cell.plain, " of ") {
				s.addSentence(&sentence{Sentence: row.Sentence, own: cell.text, offset: cell.offset, table: t})
			}
		}
	}
}

func (s *subject) addSentence(next *sentence) {
	if !strings.ContainsAny(next.own, "0123456789") {
		return
	}
	next.normal = notation.Normalise(next.own)
	next.terms = next.normal.Terms()
	next.intervals, next.fractions = next.findIntervals(), next.findFractions()
	s.sentences = append(s.sentences, next)
}

// context is the text in which the paper would say how this sentence's statistics were found.
func (s *sentence) context() string {
	if s.table != nil {
		return s.normal.Plain + " " + s.table.notes
	}
	return s.normal.Plain
}

// finding starts a finding on a span of the sentence's normal form.
func (s *sentence) finding(span notation.Span) finding {
	original := s.normal.Original(span)
	return finding{in: s.Sentence, offset: s.offset + original.Start, Check: schemas.Check{Reported: balanced(s.own, original)}}
}

// balanced returns the span's text, with whatever directly follows it to close its brackets.
func balanced(text string, span notation.Span) string {
	for span.End < len(text) && strings.IndexByte("%)]", text[span.End]) >= 0 && openBrackets(text[span.Start:span.End]) > 0 {
		span.End++
	}
	return strings.TrimSpace(text[span.Start:span.End])
}

// openBrackets is how many more brackets the text opens than it closes.
func openBrackets(text string) int {
	return strings.Count(text, "(") + strings.Count(text, "[") - strings.Count(text, ")") - strings.Count(text, "]")
}

// tail is the end of a text, of at most so many bytes, from the start of a word.
func tail(text string, size int) string {
	if len(text) <= size {
		return text
	}
	_, rest, _ := strings.Cut(text[len(text)-size:], " ")
	return rest
}
