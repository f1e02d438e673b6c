package paper

import "paperaudit/schemas"

// statedAnalysis is what the paper says of how it analysed its data, as study.json holds it.
func (s *Study) statedAnalysis() (stated []schemas.StatedAnalysis) {
	for _, technique := range s.Techniques() {
		stated = append(stated, schemas.StatedAnalysis{Topic: technique.Name, Source: technique.Shown.Passage().Stated()})
	}
	return stated
}
