package study

import (
	"paperaudit/internal/lang/prose"
	"paperaudit/schemas"
)

// Passage is the sentence, or the row of a table, that a value was read from.
type Passage struct{ prose.Sentence }

// Passage is the sentence as a source.
func (s *Sentence) Passage() Passage {
	return Passage{prose.Sentence{Block: s.Block, Start: s.Start, Text: s.Raw}}
}

// Stated is the source of a value that the passage gives in so many words.
func (p Passage) Stated() schemas.StudySource { return p.Source(false) }

// Source is the passage as study.json holds it.
func (p Passage) Source(inferred bool) schemas.StudySource {
	source := schemas.StudySource{Basis: schemas.BasisStated, Location: p.Location(), Quote: p.Text}
	if inferred {
		source.Basis = schemas.BasisInferred
	}
	return source
}

// IsTablePart reports whether a block is a table, or the caption or a note of one.
func IsTablePart(block *schemas.Block) bool {
	return block.ContentKind == schemas.KindTable || block.Role == schemas.BlockTableCaption || block.Role == schemas.BlockTableNote
}
