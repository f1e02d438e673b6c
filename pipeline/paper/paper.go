// Package paper builds the one model of a paper that the checks, the evidence and the analyst read.
//
// Its children each read one part. A [Study] holds their answers, and works out each when it is first asked for.
package paper

import (
	"sync"

	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/result"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Study is a paper with what has been understood of it. What its methods return is shared, and must not be changed.
type Study struct {
	*study.Paper

	arms   func() *arms.Set
	sizes  func() []arms.Size
	reader func() result.Reader
}

// Read divides a paper into sentences and tables, and leaves the rest until it is needed.
func Read(source *schemas.Paper) *Study {
	s := &Study{Paper: study.Read(source)}
	s.arms = sync.OnceValue(func() *arms.Set { return arms.Find(s.Paper) })
	s.sizes = sync.OnceValue(func() []arms.Size { return s.Arms().Sizes(s.Paper) })
	s.reader = sync.OnceValue(func() result.Reader { return result.NewReader(s.Paper, s.Arms()) })
	return s
}

// Arms are the groups or conditions that the study compares.
func (s *Study) Arms() *arms.Set { return s.arms() }

// GroupSizes lists every size that the paper states of an arm or of the whole sample, each with its sentence or row.
func (s *Study) GroupSizes() []arms.Size {
	return study.Filter(s.sizes(), func(size arms.Size) bool { return !size.Inferred })
}

// Reader reads results in the paper's own terms.
func (s *Study) Reader() result.Reader { return s.reader() }
