package arms

import (
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// Size is how many an arm, or the whole sample, had at one stage.
type Size struct {
	// Arm is nil for the whole sample.
	Arm   *Arm
	Stage schemas.FlowStage
	N     int
	In    study.Passage
	// Inferred is set when the passage does not print N as this group's size.
	Inferred bool
}

// Sizes lists the sizes that a paper gives.
func (s *Set) Sizes(paper *study.Paper) (sizes []Size) {
	if sample, found := paper.Sample(); found {
		sizes = append(sizes, Size{Stage: schemas.StageEnrolled, N: sample.Size, In: sample.Shown.Passage()})
	}
	for _, t := range paper.Tables {
		for _, column := range t.Columns {
			if arm := s.InHeading(column.Heading); arm != nil && column.Size > 0 {
				sizes = append(sizes, Size{Arm: arm, Stage: schemas.StageUnspecified, N: column.Size, In: study.Passage{Sentence: t.Header[0].Sentence}})
			}
		}
	}
	return sizes
}
