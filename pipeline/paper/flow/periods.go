package flow

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/notation"
	"paperaudit/internal/lang/prose"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var (
	earlier = cue.Of(`pre|preintervention|pretest|pretreatment|before`)
	later   = cue.Of(`post|postintervention|posttest|posttreatment|after`)
	sizeOf  = cue.Of(`n #`)
)

// Periods finds how many were measured before and after, in a study that compares two times and no groups.
// Both sizes must stand in one table's caption or headings, each just after the word for its time.
func Periods(paper *study.Paper) (sizes [2]Size, found bool) {
	const reach = 4
	for _, t := range paper.Tables {
		lines := []prose.Sentence{{Block: t.Block, Text: t.Block.Caption}}
		for _, row := range t.Header {
			lines = append(lines, row.Sentence)
		}
		for _, line := range lines {
			text := cue.Split(line.Text)
			matches := slices.Collect(sizeOf.All(text))
			if len(matches) < len(sizes) {
				continue
			}
			for i, match := range matches[:len(sizes)] {
				sizes[i] = Size{Stage: schemas.StageAnalysed, In: study.Passage{Sentence: line}}
				if []*cue.List{earlier, later}[i].In(text.Slice(match.From-reach, match.From)) {
					sizes[i].N, _ = notation.CountAt(text, match.To-1)
				}
			}
			if sizes[0].N > 0 && sizes[1].N > 0 {
				return sizes, true
			}
		}
	}
	return sizes, false
}
