package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"paperaudit/internal/lang/cue"
	"paperaudit/internal/lang/stats"
	"paperaudit/internal/lists"
	"paperaudit/internal/wording"
	"paperaudit/pipeline/paper/design"
	"paperaudit/pipeline/paper/flow"
	"paperaudit/pipeline/paper/study"
	"paperaudit/schemas"
)

var attritionCheck = check{
	id: "attrition", title: "Heavy or unequal loss",
	doc: "Compares how many began with how many completed or were analysed, in all and by arm, and reads the losses that the paper states. " +
		"A loss of a fifth is a concern, as is a gap of 15 points between arms that chance does not explain. " +
		"It is a query if the smaller number is only that of a table, or the larger may include people who were never allocated.",
	run: checkAttrition,
	meaning: Meaning{
		One: "Enough participants were lost to bias the result", Question: "What became of the participants who are not in the analysis?",
		Category: Methods, Severity: schemas.SeverityModerate, OfStudy: true, Biases: true,
		Impact: "Those who leave a study often differ from those who stay, so the result may not hold for all who began.",
		Remedy: "Give the reasons for the losses by arm, and show how the result changes under other assumptions about the missing outcomes.",
	},
}

// The losses that matter, in per cent. A fifth is the usual mark of a serious threat to a trial.
const (
	heavyLoss   = 20
	unequalLoss = 15
	notableLoss = 10
	fewestLost  = 4
)

func percentOf(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

func onSize(size flow.Size) finding { return inSentence(size.In.Sentence, strconv.Itoa(size.N)) }

// courses are those of the arms, if each has one, and of the sample.
type courses struct{ arms, whole []flow.Course }

func coursesOf(s *subject) (c courses) {
	if whole, found := flow.CourseOf(s.study.Sizes(), nil); found {
		c.whole = []flow.Course{whole}
	}
	for _, arm := range s.study.Arms().Arms {
		course, found := flow.CourseOf(s.study.Sizes(), arm)
		if !found || s.study.SharesSubjects() {
			return courses{whole: c.whole}
		}
		c.arms = append(c.arms, course)
	}
	return c
}

func totalOf(courses []flow.Course) (began, lost int) {
	for _, c := range courses {
		began, lost = began+c.Start.N, lost+c.Lost()
	}
	return began, lost
}

// areUnequal asks for a gap that is both wide and unlikely by chance.
func areUnequal(courses []flow.Course) bool {
	const chance = 0.1
	for _, a := range courses {
		for _, b := range courses {
			if percentOf(a.Lost(), a.Start.N)-percentOf(b.Lost(), b.Start.N) < unequalLoss {
				continue
			}
			if stats.ChiSquareP(stats.NewContingency([][]int{{a.Lost(), a.End.N}, {b.Lost(), b.End.N}}).Yates(), 1) < chance {
				return true
			}
		}
	}
	return false
}

func checkAttrition(s *subject) []finding { return lossOf(s, heavyLoss) }

// lossOf finds a loss of at least some per cent, by the counts or else in the paper's words.
func lossOf(s *subject, least float64) []finding {
	if !s.study.Design.Kind.IsFirstHand() {
		return nil
	}
	counted, stated := countedLoss(s, least), statedLoss(s, least)
	if len(counted) > 0 && (counted[0].doubt == "" || len(stated) == 0) {
		return counted
	}
	return stated
}

func countedLoss(s *subject, least float64) []finding {
	c := coursesOf(s)
	all := c.whole
	switch began, lost := totalOf(c.arms); {
	case len(all) == 0 || len(c.arms) > 0 && all[0].Start.Stage != schemas.StageRandomised:
		all = c.arms
	case began != all[0].Start.N || lost != all[0].Lost():
		c.arms = nil // They are of another time than the sample's counts.
	}
	began, lost := totalOf(all)
	if lost < fewestLost || percentOf(lost, began) < least && !areUnequal(c.arms) {
		return nil
	}
	start, end := all[0].Start, all[0].End
	// Outside experiments, those who are not analysed were mostly never eligible. A count far short of the enrolled is mostly of a stratum.
	mayBeIneligible := start.Stage == schemas.StageEnrolled && end.Stage == schemas.StageAnalysed && start.Arm == nil
	if !s.study.Design.Kind.Intervenes() && end.Stage != schemas.StageCompleted || mayBeIneligible && 3*lost > began {
		return nil
	}
	f := onSize(end)
	verbs := map[schemas.FlowStage]string{schemas.StageBaseline: "at baseline", schemas.StageAnalysed: "were analysed"}
	f.concern("Of %d %s, %d %s: %d fewer (%.0f%%).", began, cmp.Or(verbs[start.Stage], string(start.Stage)), began-lost,
		cmp.Or(verbs[end.Stage], string(end.Stage)), lost, percentOf(lost, began))
	if len(c.arms) > 0 {
		f.Result += " By arm, the loss is " + wording.List(lists.Map(c.arms, func(c flow.Course) string {
			return fmt.Sprintf("%d of %d (%.0f%%) with %s", c.Lost(), c.Start.N, percentOf(c.Lost(), c.Start.N), c.Start.Arm.Label())
		})...) + "."
	}
	for _, course := range slices.Concat(all, c.arms) {
		f.cite(schemas.PlaceInput, course.Start.In.Sentence)
		f.cite(schemas.PlaceInput, course.End.In.Sentence)
	}
	switch {
	case end.InTable():
		f.question("the table may be of a part of the sample")
	case start.InDiagram() || end.InDiagram():
		f.question(misreadFigure)
	case mayBeIneligible:
		f.question("some may have been found ineligible before they were allocated")
	}
	return []finding{f}
}

func statedLoss(s *subject, least float64) []finding {
	sample := flow.Sum(peopleIn(s))
	for _, loss := range flow.Losses(s.study.Paper) {
		f := inSentence(loss.In.Passage().Sentence, loss.Words)
		switch {
		case loss.N > 0 && loss.N < fewestLost, loss.ByArm && len(loss.Percents) == 1 && loss.Percents[0] < least+unequalLoss/2:
			continue
		case len(loss.Percents) > 0 && isHeavy(loss.Percents, least):
			f.concern("The paper reports a loss of %s.", wording.List(lists.Map(loss.Percents, func(p float64) string { return fmt.Sprintf("%.0f%%", p) })...))
		case len(loss.Percents) == 0 && loss.N < sample && percentOf(loss.N, sample) >= least:
			f.concern("The paper reports the loss of %d, which is %.0f%% of %d.", loss.N, percentOf(loss.N, sample), sample)
			f.citeSizes(peopleIn(s))
		default:
			continue
		}
		return []finding{f}
	}
	return nil
}

// isHeavy takes the shares for those of arms of one size.
func isHeavy(percents []float64, least float64) bool {
	low, high := slices.Min(percents), slices.Max(percents)
	return (low+high)/2 >= least || high >= least && high-low >= unequalLoss
}

// lostButCounted finds results that are given for all who began, though some left and nothing is said of how their outcomes were filled in.
func lostButCounted(s *subject) []finding {
	arms := coursesOf(s).arms
	losses := lists.Filter(flow.Losses(s.study.Paper), func(l flow.Loss) bool { return l.N > 0 })
	isWhole := func(c flow.Course) bool {
		later := flow.Stated(s.study.Sizes(), c.Start.Arm, afterEntry...)
		return c.End.InTable() && c.Start.Stage == schemas.StageRandomised && !slices.ContainsFunc(later, func(z flow.Size) bool { return z.N != c.Start.N })
	}
	if len(arms) == 0 || len(losses) == 0 || lists.Count(arms, isWhole) < len(arms) || design.AllAnalysed(s.study.Paper).Is(study.Yes) ||
		keepsEverybody.In(cue.Split(arms[0].End.In.Block.Caption+" "+losses[0].In.Block.Text)) {
		return nil
	}
	began, _ := totalOf(arms)
	f := inSentence(losses[0].In.Passage().Sentence, losses[0].Words)
	f.ask("they may have been replaced, or measured all the same", "Some left the study, but a table of results counts all %d who began.", began)
	f.cite(schemas.PlaceConflict, arms[0].End.In.Sentence)
	f.cite(schemas.PlaceInput, arms[0].Start.In.Sentence)
	return []finding{f}
}

var keepsEverybody = cue.Of(`safety|adverse|survival|replaced|baseline|characteristics|events|before`)
