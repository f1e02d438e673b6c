package flow

import (
	"cmp"
	"slices"

	"paperaudit/internal/lists"
	"paperaudit/schemas"
)

var stages = []schemas.FlowStage{
	schemas.StageScreened, schemas.StageEnrolled, schemas.StageRandomised, schemas.StageBaseline,
	schemas.StageTreated, schemas.StageCompleted, schemas.StageAnalysed, schemas.StageUnspecified,
}

// Main picks from one group's sizes that which each stage is most often given, in the order of the flow.
// Outcomes are analysed in differing numbers, so that stage may have several.
func Main(sizes []Size) []Size {
	people := ofPeople(sizes)
	return slices.Concat(mainOf(people), mainOf(lists.Filter(sizes, func(s Size) bool { return s.Clusters })))
}

func mainOf(sizes []Size) (main []Size) {
	const mostAnalysed = 3
	// Inferred sizes only break ties between stated ones.
	support := func(size Size) (votes int) {
		for _, s := range sizes {
			if s.N == size.N {
				if votes++; !s.Inferred {
					votes += len(sizes)
				}
			}
		}
		return votes
	}
	for _, stage := range stages {
		given := lists.Filter(sizes, func(s Size) bool { return s.Stage == stage })
		if stated := lists.Filter(given, func(s Size) bool { return !s.Inferred }); len(stated) > 0 {
			given = stated
		}
		slices.SortStableFunc(given, func(a, b Size) int { return cmp.Or(support(b)-support(a), b.N-a.N) })
		given = slices.CompactFunc(given, func(a, b Size) bool { return a.N == b.N })
		if len(given) == 0 || stage == schemas.StageUnspecified && slices.ContainsFunc(main, func(s Size) bool { return s.Stage != schemas.StageScreened }) {
			continue
		}
		kept := 1
		if stage == schemas.StageAnalysed && !given[0].Inferred && given[0].Arm != nil {
			kept = min(mostAnalysed, len(given))
		}
		main = append(main, given[:kept]...)
	}
	return lists.Filter(main, func(s Size) bool {
		return !slices.ContainsFunc(main, func(other Size) bool { return (grows(s, other) || grows(other, s)) && support(other) > support(s) })
	})
}

// grows reports whether a group has over a tenth more at a later stage than had been let in, so that one count is of something else.
// A smaller rise may be the authors' slip, and is left for the reader to see.
func grows(earlier, later Size) bool {
	at := slices.Index(stages, earlier.Stage)
	return at <= slices.Index(stages, schemas.StageRandomised) && at < slices.Index(stages, later.Stage) && 10*later.N > 11*earlier.N
}
