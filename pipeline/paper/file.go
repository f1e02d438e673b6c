package paper

import (
	"paperaudit/pipeline/paper/arms"
	"paperaudit/schemas"
)

// File is the study as it is stored.
func (s *Study) File() *schemas.Study {
	file := &schemas.Study{
		PaperID:  s.Source.PaperID,
		Design:   schemas.Design{Kind: string(s.Design.Kind), Name: s.Design.Name},
		Sample:   s.sizesOf(nil),
		Analysis: s.statedAnalysis(),
	}
	if s.Design.Shown != nil {
		file.Design.Source = new(s.Design.Shown.Passage().Stated())
	}
	for _, arm := range s.Arms().Arms {
		file.Arms = append(file.Arms, schemas.Arm{Name: arm.Name, Dose: arm.Dose, Control: arm.IsControl(), Sizes: s.sizesOf(arm)})
	}
	return file
}

func (s *Study) sizesOf(arm *arms.Arm) (sizes []schemas.GroupSize) {
	for _, size := range s.sizes() {
		if size.Arm == arm {
			sizes = append(sizes, schemas.GroupSize{Stage: size.Stage, N: size.N, Source: size.In.Source(size.Inferred)})
		}
	}
	return sizes
}
