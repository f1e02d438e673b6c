// Package flow reads how many subjects each arm, and the whole sample, had at each stage of a study.
//
// A wrong size is worse than none. A count is taken only where the words tie it to a group and to the flow,
// and one far from the arm's other sizes is taken to be of some part of it.
package flow

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/pipeline/paper/diagram"
	"paperaudit/pipeline/paper/study"
	"paperaudit/pipeline/paper/typed"
	"paperaudit/schemas"
)

// Size is how many an arm, or the whole sample, had at one stage.
type Size struct {
	// Arm is nil for the whole sample.
	Arm   *arms.Arm
	Stage schemas.FlowStage
	N     int
	In    study.Passage
	// Clusters is set when N counts schools, villages or the like, and not their people.
	Clusters bool
	// Inferred is set when the passage does not print N as this group's size.
	Inferred bool

	// lone is set when its sentence sizes no other arm.
	lone bool
}

// Read lists every size that a paper gives: those of its prose first, then of its diagrams and tables, then those that follow from them.
func Read(paper *study.Paper, compared *arms.Set, tables []*typed.Table, diagrams []*diagram.Diagram) []Size {
	var sizes []Size
	for _, passage := range passages(paper) {
		sizes = append(sizes, readProse(passage, compared)...)
	}
	for _, d := range diagrams {
		sizes = append(sizes, readDiagram(d, compared)...)
	}
	for i, size := range sizes {
		if size.Stage == schemas.StageRandomised && !isRandom(paper, cue.Split(size.In.Text)) {
			sizes[i].Stage = schemas.StageEnrolled
		}
	}
	if layout, _ := paper.Layout(); layout.Name != study.Cluster {
		sizes = lists.Filter(sizes, func(s Size) bool { return !s.Clusters || s.Arm != nil })
	}
	if !slices.ContainsFunc(ofPeople(sizes), func(s Size) bool { return s.Arm == nil && s.Stage != schemas.StageScreened }) {
		sizes = append(sizes, firstCount(paper, compared)...)
	}
	for _, t := range tables {
		sizes = append(sizes, readTable(t, compared)...)
	}
	sizes = withoutParts(withoutStrays(sizes, len(compared.Arms)), paper.SharesSubjects())
	return append(sizes, infer(paper, compared, tables, sizes)...)
}

// Of returns the sizes of one arm, or with nil of the whole sample.
func Of(sizes []Size, arm *arms.Arm) []Size {
	return lists.Filter(sizes, func(s Size) bool { return s.Arm == arm })
}

func ofPeople(sizes []Size) []Size {
	return lists.Filter(sizes, func(s Size) bool { return !s.Clusters })
}

// withoutStrays drops an arm's lone count unless another passage gives some arm one like it, and a count of no stage that is far short of the sample.
func withoutStrays(sizes []Size, armCount int) []Size {
	const shortfall = 3
	sample := usualSize(Of(ofPeople(sizes), nil))
	return lists.Filter(sizes, func(s Size) bool {
		backs := func(other Size) bool {
			return other.Arm != nil && other.In != s.In && other.N < 2*s.N && s.N < 2*other.N
		}
		isShort := s.Arm != nil && !s.Clusters && s.Stage == schemas.StageUnspecified && shortfall*armCount*s.N < sample
		return !isShort && (!s.lone || slices.ContainsFunc(sizes, backs))
	})
}

// ofTheStudy marks those who stayed to the end, of whom there may well be few.
var ofTheStudy = cue.Of(`completed|finished ~3 study|trial|follow|followup, remained in the study|trial, study|trial was completed, final|primary|main analysis`)

// isOfAnArm reports whether a count that seems to be of the sample is an arm's elsewhere.
func isOfAnArm(sizes []Size, whole Size) bool {
	return slices.ContainsFunc(sizes, func(s Size) bool { return s.Arm != nil && s.N == whole.N })
}

// withoutParts drops the counts of less than half of a group, and those of an arm that has doubled since it began.
func withoutParts(sizes []Size, sharesSubjects bool) []Size {
	people, inArms := ofPeople(sizes), 0
	usual := map[*arms.Arm]int{}
	for _, s := range people {
		if _, known := usual[s.Arm]; !known {
			if usual[s.Arm] = usualSize(Of(people, s.Arm)); s.Arm != nil {
				inArms += usual[s.Arm]
			}
		}
	}
	return lists.Filter(sizes, func(s Size) bool {
		switch {
		case s.Clusters:
			return true
		case (s.Stage == schemas.StageCompleted || s.Stage == schemas.StageAnalysed) && !s.InTable() && ofTheStudy.In(cue.Split(s.In.Text)) && (s.Arm == nil || !s.lone):
			return 4*s.N >= usual[s.Arm] && (s.Arm == nil || s.N < 2*usual[s.Arm]) && (s.Arm != nil || !isOfAnArm(people, s))
		case s.Arm == nil && inArms > 0 && !sharesSubjects:
			return 3*s.N > 2*inArms
		case s.Arm == nil || s.Stage == schemas.StageRandomised || s.Stage == schemas.StageEnrolled:
			return 2*s.N >= usual[s.Arm]
		}
		return 2*s.N >= usual[s.Arm] && s.N < 2*usual[s.Arm]
	})
}

// usualSize is the one given most often, with the start of the study counting double. A tie goes to the first.
func usualSize(sizes []Size) (usual int) {
	votes := map[int]int{}
	for _, s := range sizes {
		if votes[s.N]++; s.Stage == schemas.StageBaseline || s.Stage == schemas.StageRandomised {
			votes[s.N]++
		}
		if votes[s.N] > votes[usual] && s.Stage != schemas.StageScreened {
			usual = s.N
		}
	}
	return usual
}
