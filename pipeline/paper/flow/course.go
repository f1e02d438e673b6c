package flow

import (
	"slices"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lists"
	"paperaudit/pipeline/paper/arms"
	"paperaudit/schemas"
)

// Stated keeps the counts of people that the paper prints for one group at any of some stages.
func Stated(sizes []Size, arm *arms.Arm, at ...schemas.FlowStage) []Size {
	return lists.Filter(sizes, func(s Size) bool { return s.Arm == arm && !s.Clusters && !s.Inferred && slices.Contains(at, s.Stage) })
}

// ByN orders sizes from the smallest.
func ByN(a, b Size) int { return a.N - b.N }

// InTable reports whether the size was read from a table.
func (s Size) InTable() bool { return s.In.Block.ContentKind == schemas.KindTable }

// AtEntry reports whether the size is of those who came into the study.
func (s Size) AtEntry() bool {
	return s.Stage == schemas.StageRandomised || s.Stage == schemas.StageEnrolled
}

// OfAnimals reports whether a text speaks of animals.
func OfAnimals(text cue.Text) bool { return animals.In(text) }

// Course is how many of a group began, and how many were left.
type Course struct{ Start, End Size }

// Lost is how many were not left.
func (c Course) Lost() int { return c.Start.N - c.End.N }

// ofTreatment tells those who took all of a treatment from those who stayed in the study.
var ofTreatment = cue.Of(`complet*|finished ~4 treatment|therapy|chemotherapy|cycles|intervention|program*|sessions|course|modules`)

// CourseOf takes the counts that show the least loss, since any smaller one may be of a part. It reports false unless both ends are stated.
func CourseOf(sizes []Size, arm *arms.Arm) (course Course, found bool) {
	for _, stage := range []schemas.FlowStage{schemas.StageRandomised, schemas.StageBaseline, schemas.StageEnrolled} {
		if given := Stated(sizes, arm, stage); len(given) > 0 {
			course.Start = slices.MinFunc(given, ByN)
			break
		}
	}
	for _, stage := range []schemas.FlowStage{schemas.StageAnalysed, schemas.StageCompleted} {
		given := lists.Filter(Stated(sizes, arm, stage), func(s Size) bool { return s.Stage == schemas.StageAnalysed || !ofTreatment.In(cue.Split(s.In.Text)) })
		if len(given) == 0 {
			continue
		}
		if most := slices.MaxFunc(given, ByN); course.End.N == 0 || most.N < course.End.N || most.N == course.End.N && course.End.InTable() {
			course.End = most
		}
	}
	return course, course.Start.N > 0 && course.End.N > 0 && course.Lost() >= 0
}

// Most is the largest count of the sample or, where there is none or it falls far short of them, that of each arm. It is empty if there is neither.
func Most(sizes []Size, compared *arms.Set, sharesSubjects bool) (most []Size) {
	largest := func(arm *arms.Arm) []Size {
		given := lists.Filter(Of(ofPeople(sizes), arm), func(s Size) bool { return s.Stage != schemas.StageScreened && !s.Inferred })
		if len(given) == 0 {
			return nil
		}
		return []Size{slices.MaxFunc(given, ByN)}
	}
	for _, arm := range compared.Arms {
		most = append(most, largest(arm)...)
	}
	if whole := largest(nil); sharesSubjects || len(most) < len(compared.Arms) || 5*Sum(whole) >= 4*Sum(most) || slices.ContainsFunc(whole, Size.AtEntry) {
		return whole
	}
	return most
}

// Sum adds up some sizes.
func Sum(sizes []Size) int { return lists.Total(sizes, func(s Size) int { return s.N }) }
