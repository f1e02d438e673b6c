package paper

import (
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

// statedAnalysis is what the paper says of how it analysed its data, as study.json holds it.
func (s *Study) statedAnalysis() (stated []schemas.StatedAnalysis) {
	for _, technique := range s.Techniques() {
		stated = append(stated, schemas.StatedAnalysis{Topic: technique.Name, Source: technique.Shown.Passage().Stated()})
	}
	for _, named := range s.Printed().Analysis.Summary() {
		stated = append(stated, schemas.StatedAnalysis{Topic: named.Name, AppliesTo: named.AppliesTo, Source: study.Passage{Sentence: named.In}.Stated()})
	}
	return stated
}
