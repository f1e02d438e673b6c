package checks

import (
	"strings"

	"paperaudit/pipeline/internal/checks/notation"
	"paperaudit/pipeline/internal/prose"
	"paperaudit/schemas"
)

// subject is a paper, prepared once for all checks.
type subject struct {
	// sentences are those that hold a digit, outside tables and references.
	sentences []*sentence
	// stated is what the paper says of its methods anywhere.
	stated statements
}

// sentence is a sentence with its statistics parsed.
type sentence struct {
	prose.Sentence
	normal notation.Text
	terms  []notation.Term
}

func newSubject(paper *schemas.Paper) *subject {
	s := &subject{}
	for i := range paper.Blocks {
		block := &paper.Blocks[i]
		if block.ContentKind == schemas.KindReference || block.SectionType == schemas.SectionReferences || block.Role == schemas.BlockFigureText {
			continue
		}
		if block.SectionType != schemas.SectionIntroduction && block.SectionType != schemas.SectionRelatedWork {
			s.stated.add(block.Text)
		}
		if block.ContentKind == schemas.KindTable {
			continue
		}
		for _, found := range prose.Sentences(block) {
			if strings.ContainsAny(found.Text, "0123456789") {
				normal := notation.Normalise(found.Text)
				s.sentences = append(s.sentences, &sentence{found, normal, normal.Terms()})
			}
		}
	}
	return s
}

// finding starts a finding on a span of the sentence's normal form.
func (s *sentence) finding(span notation.Span) finding {
	original := s.normal.Original(span)
	return finding{in: s.Sentence, offset: original.Start, Check: schemas.Check{Reported: balanced(s.Text, original)}}
}

// balanced returns the span's text, with the bracket that it opened and did not close.
func balanced(text string, span notation.Span) string {
	for span.End < len(text) && strings.IndexByte(")]", text[span.End]) >= 0 {
		inside := text[span.Start:span.End]
		if strings.Count(inside, "(")+strings.Count(inside, "[") <= strings.Count(inside, ")")+strings.Count(inside, "]") {
			break
		}
		span.End++
	}
	return strings.TrimSpace(text[span.Start:span.End])
}
